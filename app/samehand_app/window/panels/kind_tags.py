"""On a page that holds several kinds of writing, a tag with each line's."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from samehand.cases.parts import line_kinds_of
from samehand.cases.records import Id
from samehand.ink.values import Box
from samehand.measurement.values import Kind
from samehand_app.presentation.colours import ON_PAPER, tinted
from samehand_app.presentation.marks import font_of
from samehand_app.window.controllers.results import Results
from samehand_app.window.pages.panes import Panes

KINDS = "kinds of lines"
"""The overlay's name."""


@dataclass(frozen=True)
class KindTags:
    """Each stands at the top right of its line's box, and keeps its size on the screen."""

    boxes: Sequence[Box]
    kinds: Sequence[Kind]

    def paint(self, painter: QPainter) -> None:
        to_screen = painter.transform()
        painter.resetTransform()
        painter.setFont(font_of(10))
        painter.setPen(QColor(ON_PAPER.text))
        for box, kind in zip(self.boxes, self.kinds, strict=True):
            rect = to_screen.mapRect(QRectF(*box))
            tag = QRectF(rect.right() + 2, rect.top(), painter.fontMetrics().horizontalAdvance(kind) + 6, 13)
            if rect.left() < painter.window().width() < tag.right():
                tag.moveRight(painter.window().width() - 2)
            painter.fillRect(tag, tinted(ON_PAPER.desk, 0.9))
            painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, kind)


class KindTagger(QObject):
    """Keeps the tags on the open question's pages. An item whose kind was set has none."""

    def __init__(self, results: Results, panes: Panes) -> None:
        super().__init__(panes)
        self._results, self._panes = results, panes
        self._shown: dict[Id, KindTags] = {}
        results.changed.connect(self._follow)

    def _follow(self) -> None:
        current, case = self._results.current, self._results.state.case
        wanted = {
            page_id: KindTags(side.pages[page_id].lines, kinds)
            for side in (current.measured.values() if current else ())
            for page_id, kinds in line_kinds_of(side).items()
            if len(set(kinds)) > 1 and not case.item_of(page_id).kind
        }
        for page_id in self._shown.keys() | wanted.keys():
            if self._shown.get(page_id) != wanted.get(page_id):
                self._panes.set_overlay(page_id, KINDS, wanted.get(page_id))
        self._shown = wanted
