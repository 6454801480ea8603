"""Tools that draw an outline (an exclusion, the one region, ink to restore) or pick a colour."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from samehand.ink.values import Polygon
from samehand_app.presentation.colours import ON_PAPER
from samehand_app.presentation.painting import corners_of, polygon_of
from samehand_app.window.controllers.corrections import Corrections
from samehand_app.window.pages.overlays import Outlines
from samehand_app.window.pages.page_view import PageView
from samehand_app.window.pages.tools.base import DELETE_KEYS, DragTool


class OutlineTool(DragTool):
    """A drag gives a rectangle, or a freehand outline with Shift. A click selects an outline to delete."""

    def __init__(
        self, view: PageView, corrections: Corrections, use: Callable[[Polygon], None], freehand: bool = False
    ) -> None:
        super().__init__(view, corrections)
        self._use, self._freehand = use, freehand
        self._selected: Polygon | None = None

    def begin(self, point: QPointF) -> None:
        self._selected = None

    def dragged(self) -> None:
        outline = self._outline()
        if len(outline) > 2 and not polygon_of(outline).boundingRect().isEmpty():
            self._use(outline)

    def clicked(self, point: QPointF) -> None:
        rule = Qt.FillRule.OddEvenFill
        under = (outline for outline in self._drawn() if polygon_of(outline).containsPoint(point, rule))
        self._selected = next(under, None)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in DELETE_KEYS and self._selected:
            self.corrections.remove(self._selected)
            return True
        return super().key(event)

    def draw(self, painter: QPainter) -> None:
        if self.path:
            Outlines([self._outline()], ON_PAPER.text, 1.5, fill=0.1, dashed=True).paint(painter)
        elif self._selected and self._selected in self._drawn():
            Outlines([self._selected], ON_PAPER.accent, 3).paint(painter)

    def _drawn(self) -> list[Polygon]:
        edits = self.corrections.edits
        return [*reversed(edits.exclusions), *reversed(edits.restored), *filter(None, [edits.region])]

    def _outline(self) -> Polygon:
        points = self.path
        if not (self._freehand or self.modifiers & Qt.KeyboardModifier.ShiftModifier):
            points = corners_of(QRectF(self.path[0], self.path[-1]))
        return tuple(dict.fromkeys((float(round(point.x())), float(round(point.y()))) for point in points))


class ColourTool(DragTool):
    def clicked(self, point: QPointF) -> None:
        self.corrections.pick_colour(point.x(), point.y())
