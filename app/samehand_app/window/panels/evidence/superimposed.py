"""The questioned signature in a grid of the specimens, and laid over the chosen one. So is a copy."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QFrame,
    QGraphicsScene,
    QGraphicsView,
    QGridLayout,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from samehand.cases.items import Comparison
from samehand.evidence.explain.pictures import form_picture
from samehand.evidence.explain.values import Superimposition
from samehand.ink.values import Ink
from samehand.progress import Progress
from samehand_app.presentation.colours import ON_PAPER
from samehand_app.presentation.painting import image_of
from samehand_app.presentation.superimposed import counterpart_names, how_to_read, laid_image, paint_places
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import row
from samehand_app.window.widgets.table import Index

_PADDING, _TILE_LINES = 4, (9, 3.6)
"""A tile's width and height, in lines of text."""
_ZOOM_STEP, _CLOSEST = 1.25, 8.0


@dataclass(frozen=True, eq=False)
class Superimposed:
    """With its pictures, which the worker makes."""

    found: Superimposition
    names: Sequence[str]
    tiles: Sequence[QImage]
    """The questioned writing first; none where there is only a copy to show."""
    laid: Sequence[QImage]


def pictured(
    found: Superimposition,
    comparison: Comparison,
    questioned: Sequence[Ink],
    known: Sequence[Ink],
    progress: Progress,
) -> Superimposed:
    laid = []
    for place in range(len(found.counterparts)):
        progress("Laying one over the other", place, len(found.counterparts))
        laid.append(laid_image(found, place, questioned, known))
    forms = [(questioned, found.questioned), *((known, each.form) for each in found.counterparts)]
    forms *= len(laid) > 1 or not found.copy
    tiles = [image_of(form_picture(inks[form.sample], form)).copy() for inks, form in forms]
    return Superimposed(found, counterpart_names(found, comparison.known), tiles, laid)


class SuperimposedView(QWidget):
    chosen = Signal(object)
    """The `Counterpart` that was clicked or reached by keyboard."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: Superimposed | None = None
        self.grid, self.overlay = _Grid(), _Overlay()
        self.heading, self.note = theme.label(style="heading", wrap=False), theme.label(style="muted")
        self.name = theme.label(wrap=False)
        self.name.setMinimumWidth(1)
        key = row(theme.swatch(ON_PAPER.questioned), "Questioned, with", theme.swatch(ON_PAPER.known))
        key.addWidget(self.name, 1)
        self._layout = QGridLayout(self)
        self._layout.setContentsMargins(8, 4, 8, 2)
        self._layout.setVerticalSpacing(3)
        self._layout.addWidget(self.heading, 0, 0)
        self._layout.addLayout(key, 0, 1)
        self._layout.addWidget(self.grid, 1, 0)
        self._layout.addWidget(self.overlay, 1, 1)
        self._layout.addWidget(self.note, 2, 0, 1, 2)
        self._layout.setColumnStretch(1, 2)
        self.grid.currentRowChanged.connect(self._choose)
        self.grid.itemClicked.connect(lambda item: self._choose(self.grid.row(item)))

    def set_shown(self, shown: Superimposed) -> None:
        self.shown = None
        self.grid.set_tiles(shown.tiles, ["Questioned", *shown.names])
        self.grid.setCurrentRow(shown.found.closest + 1)
        self.shown = shown
        self.heading.setText(f"Among the specimens ({len(shown.names)}), at one scale")
        for part in self.heading, self.grid:
            part.setVisible(bool(shown.tiles))
        self._layout.setColumnStretch(0, 3 * bool(shown.tiles))
        self._lay(shown, shown.found.closest)

    def _choose(self, tile: int) -> None:
        if self.shown and tile > 0:
            self._lay(self.shown, tile - 1)
            self.chosen.emit(self.shown.found.counterparts[tile - 1])

    def _lay(self, shown: Superimposed, place: int) -> None:
        found = shown.found
        remark = " (stroke for stroke)" if found.copy else " (the closest)" * (len(shown.names) > 1)
        self.name.setText(shown.names[place] + remark * (place == found.closest))
        self.note.setText(how_to_read(found, place))
        self.overlay.set_image(shown.laid[place], found)


class _Grid(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tiles: Sequence[QImage] = ()
        self.setAccessibleName("The questioned signature and the specimens")
        self.setItemDelegate(_Tile(self))
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setFrameShape(QFrame.Shape.NoFrame)

    def set_tiles(self, tiles: Sequence[QImage], names: Sequence[str]) -> None:
        self.clear()
        self.tiles = tiles
        self.addItems(list(names[: len(tiles)]))
        if tiles:
            self.item(0).setFlags(Qt.ItemFlag.NoItemFlags)

    def picture_size(self) -> QSize:
        """As large as lets all tiles fit, and never too small to read."""
        line, room = (
            self.fontMetrics().height(),
            self.size() - QSize(self.verticalScrollBar().sizeHint().width() + 4, 2),
        )
        width, height = (lines * line for lines in _TILE_LINES)
        extra = QSize(2 * _PADDING, 2 * _PADDING + line)
        fitting = (
            min(
                (room.width() / across - extra.width()) / width,
                (room.height() / -(-len(self.tiles) // across) - extra.height()) / height,
            )
            for across in range(1, len(self.tiles) + 1)
        )
        zoom = max([0.6, *fitting])
        return QSize(int(zoom * width), int(zoom * height))


class _Tile(QStyledItemDelegate):
    def __init__(self, grid: _Grid) -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._grid.picture_size() + QSize(2 * _PADDING, 2 * _PADDING + option.fontMetrics.height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        tiles, colours, line = self._grid.tiles, theme.colours(), option.fontMetrics.height()
        frame = QRectF(option.rect).adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING - line)
        scale = min(
            frame.width() / max(each.width() for each in tiles),
            frame.height() / max(each.height() for each in tiles),
        )
        size = (tiles[index.row()].size().toSizeF() * scale * self._grid.devicePixelRatioF()).toSize()
        small = tiles[index.row()].scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        target = QRectF(frame.topLeft(), tiles[index.row()].size().toSizeF() * scale)
        target.moveCenter(frame.center())
        side = QColor(colours.known if index.row() else colours.questioned)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.selection))
        painter.fillRect(frame, Qt.GlobalColor.white)
        painter.drawImage(target, small)
        painter.setPen(QColor(colours.border) if index.row() else side)
        painter.drawRect(frame)
        painter.fillRect(QRectF(frame.left(), frame.bottom() - 1, frame.width() + 1, 2), side)
        painter.setPen(QColor(colours.text) if index.row() else side)
        name = option.fontMetrics.elidedText(index.data(), Qt.TextElideMode.ElideLeft, int(frame.width()))
        painter.drawText(QRectF(frame.left(), frame.bottom() + 2, frame.width(), line), name)
        painter.restore()


class _Overlay(QGraphicsView):
    def __init__(self) -> None:
        super().__init__()
        self._found: Superimposition | None = None
        self._fitted = True
        self.setScene(QGraphicsScene(self))
        self.picture = self.scene().addPixmap(QPixmap())
        self.picture.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self.setAccessibleName("One laid over the other")
        self.setToolTip("The wheel zooms and dragging pans. Double-click to see all of it.")
        self.setBackgroundBrush(Qt.GlobalColor.white)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorUnderMouse)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def set_image(self, image: QImage, found: Superimposition) -> None:
        """The zoom stays while one specimen follows another."""
        self._fitted |= found is not self._found
        self._found = found
        self.picture.setPixmap(QPixmap.fromImage(image))
        self.setSceneRect(QRectF(image.rect()))
        self._fit()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self._found:
            paint_places(painter, self._found, self.sceneRect(), 1.5 / self.transform().m11())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._fitted = True
        self._fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        step = min(_ZOOM_STEP ** (event.angleDelta().y() / 120), _CLOSEST / self.transform().m11())
        self.scale(step, step)
        self._fitted = self.mapToScene(self.viewport().rect()).boundingRect().contains(self.sceneRect())
        self._fit()

    def _fit(self) -> None:
        if self._fitted:
            self.fitInView(self.sceneRect(), Qt.AspectRatioMode.KeepAspectRatio)
