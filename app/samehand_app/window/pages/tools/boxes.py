"""The tool that moves, resizes, adds, deletes, splits and merges line boxes."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from samehand.ink.editing import split_box
from samehand.ink.values import Box
from samehand_app.presentation.colours import ON_PAPER
from samehand_app.window.controllers.corrections import Corrections
from samehand_app.window.pages.overlays import Outlines
from samehand_app.window.pages.page_view import ARROWS, PageView
from samehand_app.window.pages.tools.base import DELETE_KEYS, DragTool

Grip = tuple[bool, bool, bool, bool]
"""Which of a box's edges follow the pointer: left, top, right, bottom."""
_WHOLE: Grip = (True, True, True, True)
_CORNER: Grip = (False, False, True, True)
_REACH, _HANDLE = 5, 6
"""In screen pixels."""
_NUDGE = 4
_EXTENDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
_STEPS: dict[int, int] = {Qt.Key.Key_PageDown: 1, Qt.Key.Key_PageUp: -1}


class BoxTool(DragTool):
    def __init__(self, view: PageView, corrections: Corrections) -> None:
        super().__init__(view, corrections)
        self._chosen: list[Box] = []
        self._held: tuple[Box, Grip] | None = None

    @property
    def selected(self) -> list[Box]:
        boxes = self.corrections.boxes
        return [box for box in self._chosen if box in boxes]

    def begin(self, point: QPointF) -> None:
        self._held = None if self.modifiers & _EXTENDING else self._under(point)
        if self._held:
            self._chosen = [self._held[0]]

    def clicked(self, point: QPointF) -> None:
        under = self._under(point)
        kept = self.selected if self.modifiers & _EXTENDING else []
        self._chosen = list(set(kept) ^ {under[0]}) if under else kept

    def dragged(self) -> None:
        if self._held:
            text = "Move line box" if self._held[1] == _WHOLE else "Resize line box"
            self._exchange(text, [self._held[0]], [self._dragged_box()])
        else:
            self._exchange("Add line box", [], [self._dragged_box()])

    def move(self, point: QPointF, dragging: bool) -> None:
        if not self.path:
            under = self._under(point)
            self.view.setCursor(_cursor(under[1]) if under else self.cursor)
        super().move(point, dragging)

    def delete(self) -> None:
        if self._has(1, "Select a line box to delete."):
            self._exchange("Delete line box", self.selected, [])

    def merge(self) -> None:
        if self._has(2, "Select two or more line boxes to merge: click them with Shift held."):
            self._exchange("Merge line boxes", self.selected, [Box.around(self.selected)])

    def split(self) -> None:
        if self._has(1, "Select a line box to split.") and (drawn := self.corrections.drawn):
            parts = [part for box in self.selected for part in split_box(drawn.reading.ink.lines, box)]
            self._exchange("Split line box", self.selected, parts)

    def key(self, event: QKeyEvent) -> bool:
        selected, shift = self.selected, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.key() in _STEPS:
            self._step(_STEPS[event.key()], extend=shift)
        elif event.key() in DELETE_KEYS:
            self.delete()
        elif event.key() in ARROWS and selected and not self.path:
            grip, offset = _CORNER if shift else _WHOLE, ARROWS[event.key()] * _NUDGE
            nudged = [self._pulled(box, grip, offset) for box in selected]
            self._exchange("Nudge line box", selected, nudged, continues=True)
        else:
            if event.key() == Qt.Key.Key_Escape:
                self._chosen = []
            return super().key(event)
        return True

    def draw(self, painter: QPainter) -> None:
        Outlines(self.corrections.boxes, ON_PAPER.muted, 1.2).paint(painter)
        active = [self._dragged_box()] if len(self.path) > 1 else self.selected
        Outlines(active, ON_PAPER.accent, 2, fill=0.1).paint(painter)
        side = _HANDLE / self.view.zoom
        for x, y, width, height in active:
            for across, down in ((0, 0), (0.5, 0), (1, 0), (0, 0.5), (1, 0.5), (0, 1), (0.5, 1), (1, 1)):
                handle = QRectF(x + across * width - side / 2, y + down * height - side / 2, side, side)
                painter.fillRect(handle, QColor(ON_PAPER.accent))

    def _has(self, count: int, advice: str) -> bool:
        if len(self.selected) < count:
            self.corrections.tell(advice)
        return len(self.selected) >= count

    def _step(self, by: int, extend: bool) -> None:
        boxes, selected = self.corrections.boxes, self.selected
        if boxes:
            box = boxes[(boxes.index(selected[-1]) + by) % len(boxes) if selected else min(by, 0)]
            self._chosen = [*(other for other in selected if extend and other != box), box]
            if not self.view.fitted:
                self.view.look_at(box, self.view.zoom)

    def _exchange(self, text: str, old: list[Box], new: Iterable[Box], continues: bool = False) -> None:
        self._chosen = list(new)
        if self._chosen != old:
            others = [box for box in self.corrections.boxes if box not in old]
            self.corrections.set_boxes(text, dict.fromkeys(others + self._chosen), continues=continues)
        self.view.update()

    def _under(self, point: QPointF) -> tuple[Box, Grip] | None:
        """The box at a point: a selected one first, else the one whose middle is nearest."""
        selected, x, y = self.selected, point.x(), point.y()
        reach = _REACH / self.view.zoom
        near = [
            box
            for box in self.corrections.boxes
            if QRectF(*box).adjusted(-reach, -reach, reach, reach).contains(point)
        ]
        if not near:
            return None
        box = min(near, key=lambda box: (box not in selected, abs(box.y + box.height / 2 - y)))
        across, down = min(reach, box.width / 4), min(reach, box.height / 4)
        grip = (
            x < box.x + across,
            y < box.y + down,
            x > box.x + box.width - across,
            y > box.y + box.height - down,
        )
        return box, grip if any(grip) else _WHOLE

    def _dragged_box(self) -> Box:
        box, grip = self._held or (Box(round(self.path[0].x()), round(self.path[0].y()), 0, 0), _CORNER)
        return self._pulled(box, grip, self.path[-1] - self.path[0])

    def _pulled(self, box: Box, grip: Grip, offset: QPointF) -> Box:
        shifts = (offset.x(), offset.y()) * 2
        rect = QRectF(*box).adjusted(*(shift * held for shift, held in zip(shifts, grip, strict=True)))
        rect = QRectF(self.view.on_page(rect.topLeft()), self.view.on_page(rect.bottomRight())).normalized()
        return Box(
            round(rect.x()), round(rect.y()), max(round(rect.width()), 1), max(round(rect.height()), 1)
        )


def _cursor(grip: Grip) -> Qt.CursorShape:
    left, top, right, bottom = grip
    if grip == _WHOLE:
        return Qt.CursorShape.SizeAllCursor
    if not (top or bottom):
        return Qt.CursorShape.SizeHorCursor
    if not (left or right):
        return Qt.CursorShape.SizeVerCursor
    return Qt.CursorShape.SizeFDiagCursor if left == top else Qt.CursorShape.SizeBDiagCursor
