"""The scan's own pixels for the part of a page that is in view, fetched once the view has come to rest."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QRectF, QTimer, Signal
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from samehand.cases.native_pixels import native_pixels
from samehand.ink.anchoring import from_scan
from samehand.ink.values import DPI
from samehand.progress import Progress
from samehand_app.presentation.painting import image_of
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.drawn_page import DrawnPage
from samehand_app.window.pages.picture import Picture

_REST_MS = 60
_SQUARES = 4
"""From so many screen pixels to one of the scan's, it is drawn as a square: smoothing would invent detail."""


@dataclass(frozen=True)
class _Part:
    rect: QRectF
    """In the page's pixels."""
    zoom: float


class CloseUp(QObject):
    changed = Signal()

    def __init__(self, view: QWidget, viewer: Worker) -> None:
        super().__init__(view)
        self._view = view
        self._viewer, self._topic = viewer, f"close-up {id(self)}"
        self.drawn: DrawnPage | None = None
        self.problem = ""
        self._wanted: _Part | None = None
        self._held: tuple[_Part, QImage] | None = None
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._fetch)

    @property
    def is_shown(self) -> bool:
        """Whether all that is in view is the scan's own pixels."""
        return self._held is not None and self._held[0] == self._wanted

    @property
    def is_awaited(self) -> bool:
        return self._wanted is not None and not (self.is_shown or self.problem)

    def set_page(self, drawn: DrawnPage | None) -> None:
        if (drawn and drawn.picture) is not (self.drawn and self.drawn.picture):
            self._wanted, self._held, self.problem = None, None, ""
            self._viewer.cancel(self._topic)
        self.drawn = drawn

    def paint_page(self, painter: QPainter, picture: Picture) -> None:
        """In the page's pixels. Up to its own resolution, its picture has all that a screen can show."""
        to_device, wanted = painter.deviceTransform(), None
        zoom = math.hypot(to_device.m11(), to_device.m12())
        if self.drawn and zoom > 1:
            in_view = painter.worldTransform().inverted()[0].mapRect(QRectF(self._view.rect()))
            rect = in_view.intersected(self.drawn.picture.rect)
            wanted = None if rect.isEmpty() else _Part(rect, zoom)
        if wanted != self._wanted:
            self._wanted = wanted
            self._rest.start()
        if not self.is_shown:
            picture.paint(painter, picture.rect)
        if wanted and self._held:
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not self.is_shown)
            painter.drawImage(self._held[0].rect, self._held[1])
            painter.restore()

    def _fetch(self) -> None:
        if self.drawn and self._wanted and not self.problem:
            self._viewer.submit(self._topic, partial(_seen, self.drawn, self._wanted), self._show, self._fail)

    def _show(self, seen: tuple[_Part, QImage]) -> None:
        self._held = seen
        self.changed.emit()

    def _fail(self, message: str) -> None:
        self.problem = message
        self._viewer.failed.emit(message)
        self.changed.emit()


def _seen(drawn: DrawnPage, part: _Part, progress: Progress) -> tuple[_Part, QImage]:
    page, rect, native = drawn.reading.page, part.rect, native_pixels(drawn.source)
    size = max(round(rect.width() * part.zoom), 1), max(round(rect.height() * part.zoom), 1)
    across, down = size[0] / rect.width(), size[1] / rect.height()
    shift = (0.5 - rect.x()) * across - 0.5, (0.5 - rect.y()) * down - 0.5
    to_part = np.array([[across, 0, shift[0]], [0, down, shift[1]], [0, 0, 1]])
    pixels = native.seen_through(to_part @ from_scan(page), size, part.zoom * DPI / page.dpi >= _SQUARES)
    if drawn.negative:
        pixels = 255 - pixels
    return part, image_of(pixels).convertToFormat(QImage.Format.Format_RGB32)
