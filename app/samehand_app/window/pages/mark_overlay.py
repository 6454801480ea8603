"""The observations on a page, and finding the one under the pointer."""

from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker, QPolygonF, QTransform

from samehand.cases.bench_records import Observation
from samehand.cases.case import Case
from samehand.cases.records import Id
from samehand.ink.anchoring import on_page
from samehand_app.presentation.colours import MARK
from samehand_app.presentation.marks import paint_mark, tag_of
from samehand_app.presentation.observation_words import reading_of
from samehand_app.window.pages.drawn_page import DrawnPage

REACH = 7
"""In screen pixels."""


@dataclass(frozen=True)
class PlacedMark:
    observation: Observation
    points: list[QPointF]
    """In the page's pixels, whose corners are whole numbers."""
    text: str


@dataclass(frozen=True)
class MarkOverlay:
    marks: list[PlacedMark]
    chosen: Id = 0

    def paint(self, painter: QPainter) -> None:
        to_screen, view = painter.transform(), QRectF(painter.window())
        painter.resetTransform()
        for mark in self.marks:
            points, shape = [to_screen.map(point) for point in mark.points], mark.observation.shape
            if not QPolygonF(points).boundingRect().adjusted(-40, -40, 40, 40).intersects(view):
                continue
            paint_mark(painter, shape, points, self._text(mark), view, mark.observation.id == self.chosen)
            for point in points if mark.observation.id == self.chosen and len(points) > 1 else ():
                painter.setPen(QColor(MARK))
                painter.setBrush(Qt.GlobalColor.white)
                painter.drawRect(QRectF(point.x() - 3, point.y() - 3, 6, 6))

    def under(self, point: QPointF, to_screen: QTransform) -> PlacedMark | None:
        """The newest whose line or text is at a point of the page."""
        at, stroker = to_screen.map(point), QPainterPathStroker()
        stroker.setWidth(2 * REACH)
        for mark in reversed(self.marks):
            points, shape, path = (
                [to_screen.map(each) for each in mark.points],
                mark.observation.shape,
                QPainterPath(),
            )
            path.addPolygon(QPolygonF([*points, points[0]] if shape == "clip" else points))
            if stroker.createStroke(path).contains(at) or (
                self._text(mark) and tag_of(shape, points, mark.text).contains(at)
            ):
                return mark
        return None

    def _text(self, mark: PlacedMark) -> str:
        """A clip's would hide the line above, so it shows only while the clip is chosen."""
        return "" if mark.observation.shape == "clip" and mark.observation.id != self.chosen else mark.text

    def handle(self, point: QPointF, zoom: float) -> tuple[PlacedMark, int] | None:
        """The chosen mark and the index of its point that is here."""
        for mark in (each for each in self.marks if each.observation.id == self.chosen):
            for index, each in enumerate(mark.points):
                if QLineF(each, point).length() * zoom <= REACH:
                    return mark, index
        return None


def marks_on(
    case: Case, shown: list[Observation], drawn: DrawnPage, earlier: list[PlacedMark]
) -> list[PlacedMark]:
    """Those made in any item that is on this sheet. `earlier` were placed on this page, and save time."""
    pages = {page.id for page in case.pages if page.image == drawn.source.image}
    placed = {mark.observation: mark for mark in earlier}

    def place(each: Observation) -> PlacedMark:
        points = [QPointF(x + 0.5, y + 0.5) for x, y in on_page(each.points, drawn.reading.page)]
        return PlacedMark(each, points, reading_of(case, each))

    return [placed.get(each) or place(each) for each in shown if each.page in pages]
