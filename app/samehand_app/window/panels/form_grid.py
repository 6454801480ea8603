"""Like forms as tiles to tick: a row for each questioned item and writer, with the most alike at the left."""

import html
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from samehand.cases.like_forms import Form, Range
from samehand.cases.records import Id
from samehand_app.presentation.colours import MARK, ON_PAPER
from samehand_app.window.pages.overlays import screen_pen
from samehand_app.window.widgets import icons, theme
from samehand_app.window.widgets.table import Index

Role = Qt.ItemDataRole
BORDER = 4
"""Of a tile, around its picture."""
_TICK, _WIDEST_NAME = 16, 170
_ROOT = QModelIndex()


class FormModel(QAbstractTableModel):
    ticks_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.ranges: Sequence[Range] = ()
        self.ticked: set[Form] = set()
        self.pictures: dict[Form, QImage] = {}
        self._labels: Mapping[Id, str] = {}
        self._columns = 0

    @property
    def forms(self) -> list[Form]:
        return [form for each in self.ranges for form in each.forms]

    def set_ranges(self, ranges: Sequence[Range], labels: Mapping[Id, str]) -> None:
        """`labels` name the pages."""
        self.beginResetModel()
        self.ranges, self._labels = ranges, labels
        self._columns = max((len(each.forms) for each in ranges), default=0)
        self.endResetModel()

    def form(self, index: Index) -> Form | None:
        forms = self.ranges[index.row()].forms if index.isValid() else ()
        return forms[index.column()] if 0 <= index.column() < len(forms) else None

    def set_ticked(self, ticked: Iterable[Form]) -> None:
        self.ticked = set(ticked)
        self.ticks_changed.emit()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.ranges)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return self._columns

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.ToolTipRole, Role.AccessibleTextRole) or not (form := self.form(index)):
            return None
        words = (
            f"Form {index.column() + 1}, in {self._labels[form.page.id]}{', ticked' * (form in self.ticked)}"
        )
        return f"<p>{html.escape(words)}</p>" if role == Role.ToolTipRole else words

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Vertical or section >= len(self.ranges):
            return None
        column = self.ranges[section].column
        if role == Role.ForegroundRole:
            return QColor(getattr(theme.colours(), column.role))
        if role == Role.ToolTipRole:
            return f"<p>{html.escape(column.title)} ({column.role})</p>"
        return column.title if role == Role.DisplayRole else None


class FormGrid(QTableView):
    """A click or Space ticks a form. A double click or Enter asks to see it on its page."""

    look_at = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.tiles = FormModel()
        self.setModel(self.tiles)
        self.setItemDelegate(_Tile(self))
        self.setAccessibleName("Like forms")
        self.setAccessibleDescription("Space ticks a form, and Enter shows it on its page")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().hide()
        self.verticalHeader().setMaximumWidth(_WIDEST_NAME)
        self.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.verticalHeader().setSectionsClickable(False)
        for header in self.horizontalHeader(), self.verticalHeader():
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.clicked.connect(self._tick)
        self.doubleClicked.connect(self._tick)  # Takes back what its first click did.
        self.doubleClicked.connect(self._look_at)
        self.tiles.ticks_changed.connect(self.viewport().update)

    def set_tile_size(self, picture: QSize) -> None:
        self.horizontalHeader().setDefaultSectionSize(picture.width() + 2 * BORDER)
        self.verticalHeader().setDefaultSectionSize(picture.height() + 2 * BORDER)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._tick(self.currentIndex())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._look_at(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _tick(self, index: Index) -> None:
        if form := self.tiles.form(index):
            self.tiles.set_ticked(self.tiles.ticked ^ {form})

    def _look_at(self, index: Index) -> None:
        if form := self.tiles.form(index):
            self.look_at.emit(form)


class _Tile(QStyledItemDelegate):
    def __init__(self, grid: FormGrid) -> None:
        super().__init__(grid)
        self._tiles = grid.tiles
        self._tick = icons.drawing("tick", ON_PAPER.on_accent, 2 * _TICK)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if not (form := self._tiles.form(index)):
            return
        tile, ticked = QRectF(option.rect).adjusted(2, 2, -2, -2), form in self._tiles.ticked
        painter.save()
        painter.fillRect(tile, QColor(ON_PAPER.panel))
        if picture := self._tiles.pictures.get(form):
            place = QRectF(tile.topLeft(), picture.deviceIndependentSize())
            place.moveCenter(tile.center())
            painter.drawImage(place.topLeft().toPoint(), picture)
        painter.setPen(screen_pen(MARK, 2) if ticked else screen_pen(ON_PAPER.border))
        painter.drawRect(tile)
        if ticked:
            box = QRectF(tile.right() - _TICK, tile.top(), _TICK, _TICK)
            painter.fillRect(box, QColor(MARK))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawPixmap(box.toRect(), self._tick)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(screen_pen(theme.colours().accent, dashed=True))
            painter.drawRect(option.rect.adjusted(0, 0, -1, -1))
        painter.restore()
