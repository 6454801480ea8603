"""A page to pan and zoom, with overlays, and a tool that may take the left button."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from samehand.ink.values import Box
from samehand_app.window.pages.overlays import Overlay, screen_pen
from samehand_app.window.pages.picture import Picture
from samehand_app.window.widgets import theme

ZOOM_STEP = 1.25
_ZOOM_RANGE = (0.02, 64.0)
_MARGIN = 12
_ARROW_STEP = 48
_WHEEL_NOTCH = 120
ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}


class Tool:
    """What the left button and the keys do on a page. This one does nothing, which leaves them to pan.

    Points are in the page's pixels.
    """

    cursor = Qt.CursorShape.OpenHandCursor

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        """Whether the tool takes the drag that starts here."""
        return False

    def move(self, point: QPointF, dragging: bool) -> None:
        """The pointer moved."""

    def release(self, point: QPointF) -> None:
        """The drag that the tool took has ended."""

    def key(self, event: QKeyEvent) -> bool:
        """Whether the tool used the key."""
        return False

    def paint(self, painter: QPainter) -> None:
        """Draw the work in progress."""


class PageView(QWidget):
    clicked = Signal(QPointF)
    """A click that was no drag and that the tool left alone, in the page's pixels."""
    zoomed = Signal(float)
    """The user changed the zoom."""
    delete_wanted = Signal()
    """Delete was pressed, and the tool left it alone."""
    refitted = Signal()
    """The page was fitted again, at the user's wish or to a new size."""

    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.picture: Picture | None = None
        self.overlays: dict[str, Overlay] = {}
        self.hidden: set[str] = set()
        self.bare = False
        """Whether all overlays are off for now."""
        self.tool = Tool()
        self.zoom = 1.0
        """Screen pixels to one of the page's. Pages share one resolution, so equal zoom is equal scale."""
        self.centre = QPointF()
        self.top = 0
        """Where the writing starts."""
        self.fitted = True
        """Whether the view follows the widget's size, as it does until the user moves it."""
        self._levels: dict[str, int] = {}
        self._pressed_at = QPointF()
        self._grabbed: QPointF | None = None
        self._tool_drags = False
        self.setAccessibleName(name)
        self.setAccessibleDescription("Arrow keys pan, plus and minus zoom, 0 fits the page")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setMinimumSize(160, 120)
        self.setCursor(self.tool.cursor)

    def set_picture(self, picture: Picture | None) -> None:
        """Show a page. One of another size is fitted; one of the same size keeps the view."""
        same_size = picture and self.picture and picture.rect == self.picture.rect
        self.picture = picture
        if not same_size:
            self.fit()
        self.update()

    def set_overlay(self, name: str, overlay: Overlay | None, level: int = 10) -> None:
        """Add, replace or remove an overlay. Higher levels are drawn later."""
        if overlay is None:
            self.overlays.pop(name, None)
        else:
            self.overlays[name], self._levels[name] = overlay, level
        self.update()

    def set_tool(self, tool: Tool) -> None:
        self.tool, self._tool_drags = tool, False
        self.setCursor(tool.cursor)
        self.update()

    def to_screen(self) -> QTransform:
        shift = QRectF(self.rect()).center() - self.centre * self.zoom
        return QTransform(self.zoom, 0, 0, self.zoom, shift.x(), shift.y())

    def to_page(self, position: QPointF) -> QPointF:
        return self.centre + (position - QRectF(self.rect()).center()) / self.zoom

    def zoom_to_fit(self, rect: QRectF) -> float:
        return min((self.width() - 2 * _MARGIN) / rect.width(), (self.height() - 2 * _MARGIN) / rect.height())

    def fit(self, zoom: float | None = None) -> None:
        """Show the whole page, or at a given `zoom` as much as fits from `top` down."""
        if self.picture:
            page = self.picture.rect
            zoom = zoom or self.zoom_to_fit(page)
            half = (self.height() / 2 - _MARGIN) / zoom
            y = max(min(self.top + half, page.height() - half), min(half, page.center().y()))
            self.place(QPointF(page.center().x(), y), zoom)
        self.fitted = True

    def look_at(self, box: Box, zoom: float | None = None) -> None:
        """Centre a box, close enough to study and with some writing around it."""
        self.place(QRectF(*box).center(), zoom or min(1.0, 0.8 * self.zoom_to_fit(QRectF(*box))))

    def place(self, centre: QPointF, zoom: float) -> None:
        self.zoom = min(max(zoom, _ZOOM_RANGE[0]), _ZOOM_RANGE[1])
        self.centre, self.fitted = self.on_page(centre), False
        self.update()

    def on_page(self, point: QPointF) -> QPointF:
        """The nearest point of the page."""
        page = self.picture.rect if self.picture else QRectF()
        return QPointF(min(max(point.x(), 0), page.width()), min(max(point.y(), 0), page.height()))

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """Zoom, keeping the page's point `about` where it is on the screen."""
        fixed, before, offset = self.centre, self.zoom, QPointF()
        if about is not None:
            fixed, offset = about, self.centre - about
        self.place(self.centre, before * factor)
        self.place(fixed + offset * (before / self.zoom), self.zoom)
        self.zoomed.emit(self.zoom)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.colours().desk))
            if self.picture:
                self._paint_page(painter, self.picture)
            if self.hasFocus():
                painter.resetTransform()
                painter.setPen(screen_pen(theme.colours().accent))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def paint_picture(self, painter: QPainter, picture: Picture) -> None:
        picture.paint(painter, picture.rect)

    def _paint_page(self, painter: QPainter, picture: Picture) -> None:
        painter.setTransform(self.to_screen())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.paint_picture(painter, picture)
        names = sorted(self.overlays.keys() - self.hidden, key=lambda name: (self._levels[name], name))
        for overlay in (*(self.overlays[name] for name in names if not self.bare), self.tool):
            painter.save()
            overlay.paint(painter)
            painter.restore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.fitted:
            self.fit()
            self.refitted.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / _WHEEL_NOTCH), self.to_page(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.picture or self._tool_drags:
            return
        point, self._pressed_at = self.to_page(event.position()), event.position()
        left = event.button() == Qt.MouseButton.LeftButton
        self._tool_drags = left and self.tool.press(self.on_page(point), event.modifiers())
        self._grabbed = None if self._tool_drags else point
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self.to_page(event.position())
        if self._grabbed is not None and event.buttons():
            self.place(self.centre + self._grabbed - point, self.zoom)
        else:
            self.tool.move(self.on_page(point), self._tool_drags)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point, left = self.to_page(event.position()), event.button() == Qt.MouseButton.LeftButton
        still = (event.position() - self._pressed_at).manhattanLength() < QApplication.startDragDistance()
        if left and self._tool_drags:
            self._tool_drags = False
            self.tool.release(self.on_page(point))
        elif left and still and self._grabbed is not None:
            self.clicked.emit(point)
        self._grabbed = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.picture and self.tool.key(event):
            self.update()
        elif event.key() in ARROWS:
            self.place(self.centre + ARROWS[event.key()] * (_ARROW_STEP / self.zoom), self.zoom)
        elif event.key() in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom_by(1 / ZOOM_STEP if event.key() == Qt.Key.Key_Minus else ZOOM_STEP)
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_wanted.emit()
        elif event.key() == Qt.Key.Key_0:
            self.fit()
            self.zoomed.emit(self.zoom)
        else:
            super().keyPressEvent(event)
