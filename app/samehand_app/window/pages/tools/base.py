"""What all tools share: a drag, which the keyboard can make as well as the mouse."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QApplication

from samehand_app.presentation.colours import ON_PAPER
from samehand_app.window.controllers.corrections import Corrections
from samehand_app.window.pages.overlays import screen_pen
from samehand_app.window.pages.page_view import ARROWS, PageView, Tool

_KEY_STEP, _CROSSHAIR = 16, 12
"""In screen pixels."""
DELETE_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


class DragTool(Tool):
    """Arrow keys move a crosshair (finely with Control), Space presses and releases it, Escape gives up."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, view: PageView, corrections: Corrections) -> None:
        self.view, self.corrections = view, corrections
        self.path: list[QPointF] = []
        """The drag so far; empty between drags."""
        self.modifiers = Qt.KeyboardModifier.NoModifier
        self._crosshair: QPointF | None = None

    def begin(self, point: QPointF) -> None:
        """A drag starts."""

    def dragged(self) -> None:
        """The drag in `path` is complete."""

    def clicked(self, point: QPointF) -> None:
        """A drag ended without having gone anywhere."""

    def draw(self, painter: QPainter) -> None:
        """Paint the tool's own marks."""

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        if not self.corrections.drawn:
            return False
        self.path, self.modifiers = [point], modifiers
        self.begin(point)
        return True

    def move(self, point: QPointF, dragging: bool) -> None:
        if self.path:
            self.path.append(point)
            self.view.update()

    def release(self, point: QPointF) -> None:
        if self.path and self.corrections.drawn:
            self.path.append(point)
            reach = max(QLineF(self.path[0], other).length() for other in self.path) * self.view.zoom
            if reach < QApplication.startDragDistance() / 2:
                self.clicked(point)
            else:
                self.dragged()
        self.path = []

    def key(self, event: QKeyEvent) -> bool:
        here = self.view.centre if self._crosshair is None else self._crosshair
        if event.key() in ARROWS:
            step = 1 if event.modifiers() & Qt.KeyboardModifier.ControlModifier else _KEY_STEP
            self._crosshair = here = self.view.on_page(here + ARROWS[event.key()] * (step / self.view.zoom))
            if not QRectF(self.view.rect()).contains(self.view.to_screen().map(here)):
                self.view.place(here, self.view.zoom)
            self.move(here, bool(self.path))
        elif event.key() == Qt.Key.Key_Space and self.path:
            self.release(here)
        elif event.key() == Qt.Key.Key_Space:
            self._crosshair = here
            self.press(here, event.modifiers())
        elif event.key() == Qt.Key.Key_Escape:
            self.path, self._crosshair = [], None
        else:
            return False
        return True

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw(painter)
        if self._crosshair is not None and self.view.hasFocus():
            painter.setTransform(self.view.to_screen())
            painter.setPen(screen_pen(ON_PAPER.text, 2))
            for direction in ARROWS.values():
                arm = direction * (_CROSSHAIR / self.view.zoom)
                painter.drawLine(self._crosshair + arm / 3, self._crosshair + arm)
