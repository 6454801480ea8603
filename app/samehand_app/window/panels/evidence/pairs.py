"""Pairs of letter forms as cards that can be ticked for the report."""

from collections.abc import Collection, Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionButton,
    QStyleOptionViewItem,
)

from samehand.evidence.explain.exhibit import caption
from samehand.evidence.explain.pictures import pair_pictures
from samehand.evidence.explain.values import Pair
from samehand.ink.values import Ink
from samehand_app.presentation.painting import image_of
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.table import Index

_ROOT = QModelIndex()
_PADDING = 4
_WIDEST_CAPTION = "88 of 88 others have it"
_SQUARE_LINES = 3.6
"""The side of a form's square, in lines of text."""


class PairModel(QAbstractListModel):
    ticked = Signal(str, bool)
    """The user ticked the pair of this key, or took the tick away."""

    def __init__(self) -> None:
        super().__init__()
        self.pairs: Sequence[Pair] = ()
        self.writers = 0
        self.in_report: Collection[str] = ()
        self._sides: tuple[Sequence[Ink], Sequence[Ink]] = ((), ())
        self._images: dict[int, list[QImage]] = {}

    def set_pairs(
        self, pairs: Sequence[Pair], writers: int, questioned: Sequence[Ink], known: Sequence[Ink]
    ) -> None:
        self.beginResetModel()
        self.pairs, self.writers, self._sides, self._images = pairs, writers, (questioned, known), {}
        self.endResetModel()

    def set_in_report(self, keys: Collection[str]) -> None:
        self.in_report = keys
        if self.pairs:
            self.dataChanged.emit(self.index(0), self.index(len(self.pairs) - 1))

    def images(self, row: int) -> list[QImage]:
        if row not in self._images:
            asked, found = self.pairs[row].questioned, self.pairs[row].known
            pictures = pair_pictures(self._sides[0][asked.sample], asked, self._sides[1][found.sample], found)
            self._images[row] = [image_of(picture).copy() for picture in pictures]
        return self._images[row]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.pairs)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        pair = self.pairs[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return "; ".join(caption(pair, self.writers))
        if role == Qt.ItemDataRole.CheckStateRole:
            return Qt.CheckState.Checked if pair.key in self.in_report else Qt.CheckState.Unchecked
        if role == Qt.ItemDataRole.ToolTipRole:
            return (
                "Left: questioned. Right: the closest known form that reads as the same letters.\n"
                f"Other places on its page where the questioned form occurs: {pair.repeats}.\n"
                f"Background writers who have it within some 300 characters: {pair.shared_by}.\n"
                "Tick it, or press Space, for the report."
            )
        return None

    def toggle(self, index: Index) -> None:
        key = self.pairs[index.row()].key
        self.ticked.emit(key, key not in self.in_report)


class PairList(QListView):
    chosen = Signal(object)
    """The `Pair` that was clicked or reached by keyboard."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.pairs = PairModel()
        self.pairs.setParent(self)
        self.setModel(self.pairs)
        self.setItemDelegate(_Card(self))
        self.setAccessibleName(name)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumSize(self.card_size() + QSize(20, 2))
        self.selectionModel().currentChanged.connect(self._choose)
        self.clicked.connect(self._choose)

    def square(self) -> int:
        metrics = self.fontMetrics()
        return max(round(_SQUARE_LINES * metrics.height()), metrics.horizontalAdvance(_WIDEST_CAPTION) // 2)

    def card_size(self) -> QSize:
        return QSize(
            2 * self.square() + 3 * _PADDING, self.square() + 2 * self.fontMetrics().height() + 3 * _PADDING
        )

    def tick_box(self, card: QRect) -> QRect:
        side = self.fontMetrics().height()
        return QRect(card.left() + _PADDING, card.top() + 2 * _PADDING + self.square(), side, side)

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid():
            self.chosen.emit(self.pairs.pairs[index.row()])


class _Card(QStyledItemDelegate):
    def __init__(self, view: PairList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.card_size()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours, card = self._view, theme.colours(), option.rect
        model, pair, side = view.pairs, view.pairs.pairs[index.row()], view.square()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(card, QColor(colours.selection))
        for place, (image, colour) in enumerate(
            zip(model.images(index.row()), (colours.questioned, colours.known), strict=True)
        ):
            square = QRect(card.left() + _PADDING + place * (side + 1), card.top() + _PADDING, side, side)
            painter.drawImage(square, image)
            painter.setPen(QColor(colours.border))
            painter.drawRect(square)
            painter.fillRect(square.left(), square.bottom(), side + 1, 2, QColor(colour))

        tick = QStyleOptionButton()
        tick.rect, tick.palette = view.tick_box(card).adjusted(0, 1, -2, -1), option.palette
        tick.state = QStyle.StateFlag.State_On if pair.key in model.in_report else QStyle.StateFlag.State_Off
        view.style().drawPrimitive(QStyle.PrimitiveElement.PE_IndicatorCheckBox, tick, painter)
        painter.setPen(QColor(colours.muted))
        painter.drawRect(tick.rect.adjusted(0, 0, -1, -1))
        times, rarity = caption(pair, model.writers)
        row = view.tick_box(card)
        row.setRight(card.right())
        painter.setPen(QColor(colours.text))
        painter.drawText(row.adjusted(row.height() + 3, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, times)
        painter.setPen(QColor(colours.muted))
        painter.drawText(row.translated(0, row.height()), Qt.AlignmentFlag.AlignVCenter, rarity)
        painter.restore()

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        clicked = (
            isinstance(event, QMouseEvent)
            and event.type() == QEvent.Type.MouseButtonRelease
            and self._view.tick_box(option.rect).adjusted(-4, -4, 4, 4).contains(event.position().toPoint())
        )
        if clicked or (isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space):
            self._view.pairs.toggle(index)
            return True
        return False
