"""A view of one page with another laid over it."""

from functools import cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform, qRgb

from samehand.cases.alignment import Alignment
from samehand.cases.clips import shades
from samehand.remembered import remembered
from samehand_app.presentation.colours import LOWER, UPPER, rgb_of
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.close_up import CloseUp
from samehand_app.window.pages.picture import Picture
from samehand_app.window.pages.scan_view import ScanView


class StackedView(ScanView):
    """The view's own page is the lower one."""

    def __init__(self, viewer: Worker) -> None:
        super().__init__("One page over another", viewer)
        self.upper = CloseUp(self, viewer)
        self.upper.changed.connect(self.update)
        self.alignment, self.opacity, self.coloured = Alignment(), 0.5, True

    @property
    def placed(self) -> QTransform:
        """From the upper page's pixels to the lower's."""
        return QTransform(*(float(each) for each in self.alignment.matrix[:2].T.ravel()))

    @property
    def in_view(self) -> QRectF:
        """The part of the lower page that is on show."""
        seen = self.to_screen().inverted()[0].mapRect(QRectF(self.rect()))
        return seen.intersected(self.picture.rect) if self.picture else QRectF()

    def paint_picture(self, painter: QPainter, picture: Picture) -> None:
        layers = (
            (self.close_up, QTransform(), LOWER, 1 - self.opacity),
            (self.upper, self.placed, UPPER, self.opacity),
        )
        if self.coloured:
            painter.fillRect(picture.rect, Qt.GlobalColor.white)
        for close_up, transform, colour, share in layers:
            painter.save()
            if self.coloured:
                layer = self._layer(close_up, transform * painter.transform(), colour)
                painter.resetTransform()
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
                painter.setOpacity(min(2 * share, 1))
                painter.drawImage(0, 0, layer)
            else:
                painter.setOpacity(share if close_up is self.upper else 1)
                painter.setTransform(transform, True)
                _paint(painter, close_up)
            painter.restore()

    def _layer(self, close_up: CloseUp, transform: QTransform, colour: str) -> QImage:
        """The page in shades of one colour."""
        layer = QImage(self.size() * self.devicePixelRatioF(), QImage.Format.Format_RGB32)
        layer.setDevicePixelRatio(self.devicePixelRatioF())
        layer.fill(Qt.GlobalColor.white)
        with QPainter(layer) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setTransform(transform)
            _paint(painter, close_up)
        grey = layer.convertToFormat(QImage.Format.Format_Grayscale8)
        shaded = QImage(
            grey.constBits(), grey.width(), grey.height(), grey.bytesPerLine(), QImage.Format.Format_Indexed8
        )
        shaded.setColorTable(
            _colour_table(colour, _paper_of(close_up.drawn.picture) if close_up.drawn else 255)
        )
        layer = shaded.convertToFormat(QImage.Format.Format_RGB32)
        layer.setDevicePixelRatio(self.devicePixelRatioF())
        return layer


@remembered
def _paper_of(picture: Picture) -> int:
    return int(np.median(picture.levels[-1]))


@cache
def _colour_table(colour: str, paper: int) -> list[int]:
    return [qRgb(*shade) for shade in shades(rgb_of(colour), paper).tolist()]


def _paint(painter: QPainter, close_up: CloseUp) -> None:
    if close_up.drawn:
        close_up.paint_page(painter, close_up.drawn.picture)
