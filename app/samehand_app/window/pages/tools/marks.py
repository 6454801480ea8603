"""The tools that make clips, arrows, numbers and labels, and that move any observation."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QKeyEvent, QPainter

from samehand.cases.bench_records import POINTS, Shape
from samehand_app.presentation.marks import paint_mark
from samehand_app.presentation.painting import corners_of
from samehand_app.window import dialogs
from samehand_app.window.controllers.corrections import Corrections
from samehand_app.window.pages.mark_overlay import MarkOverlay, PlacedMark
from samehand_app.window.pages.page_view import PageView
from samehand_app.window.pages.tools.base import DELETE_KEYS, DragTool

MARKS = "marks"
"""The name of their overlay."""


def marks_of(view: PageView) -> MarkOverlay:
    overlay = None if view.bare or MARKS in view.hidden else view.overlays.get(MARKS)
    return overlay if isinstance(overlay, MarkOverlay) else MarkOverlay([])


class MarkTool(DragTool):
    """A click on a mark chooses it. A drag of the chosen mark moves it, or the point that was taken."""

    def __init__(self, view: PageView, corrections: Corrections, shape: Shape) -> None:
        super().__init__(view, corrections)
        self._shape, self._bench = shape, corrections.bench
        self._held: tuple[PlacedMark, int | None] | None = None

    def begin(self, point: QPointF) -> None:
        marks = marks_of(self.view)
        under = marks.under(point, self.view.to_screen())
        movable = under and (under.observation.id == marks.chosen or len(under.points) == 1)
        self._held = marks.handle(point, self.view.zoom) or ((under, None) if under and movable else None)

    def clicked(self, point: QPointF) -> None:
        under = marks_of(self.view).under(point, self.view.to_screen())
        if POINTS[self._shape] > 1 or (under and len(under.points) == 1):
            self._bench.choose(under.observation.id if under else 0)
        else:
            self._place(point)

    def dragged(self) -> None:
        shape, points = self._drawn()
        if not (drawn := self.corrections.drawn):
            return
        if self._held:
            self._bench.move(self._held[0].observation, drawn, points)
        elif len(points) == 1:
            self._place(points[0])
        elif shape != "clip" or min((points[2] - points[0]).x(), (points[2] - points[0]).y()) >= 2:
            self._bench.add(drawn, shape, points)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in DELETE_KEYS:
            self._bench.remove()
            return True
        return super().key(event)

    def draw(self, painter: QPainter) -> None:
        if len(self.path) > 1:
            shape, points = self._drawn()
            painter.resetTransform()
            on_screen = [self.view.to_screen().map(point) for point in points]
            paint_mark(
                painter, shape, on_screen, self._held[0].text if self._held else "", QRectF(self.view.rect())
            )

    def _place(self, point: QPointF) -> None:
        if drawn := self.corrections.drawn:
            add = partial(self._bench.add, drawn, self._shape, [point])
            if self._shape == "label":
                dialogs.ask_text(self.view, "Add a label", "What the label reads", "", add)
            else:
                add()

    def _drawn(self) -> tuple[Shape, list[QPointF]]:
        start, end = self.path[0], self.path[-1]
        if self._held is None:
            ends = [start, end][-POINTS[self._shape] :]
            return self._shape, corners_of(QRectF(start, end)) if self._shape == "clip" else ends
        mark, index = self._held
        shape, points = mark.observation.shape, mark.points
        if index is None:
            points = [point + end - start for point in points]
            return shape, corners_of(QRectF(points[0], points[2])) if shape == "clip" else points
        if shape == "clip":
            return shape, corners_of(QRectF(points[index - 2], end))
        return shape, [end if at == index else point for at, point in enumerate(points)]
