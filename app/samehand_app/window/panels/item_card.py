"""How the list of items draws a row: an item with a few of its words, or a group with its count."""

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QRect,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from samehand.cases.page_images import GLIMPSE as GLIMPSE_SIZE
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.table import Index

GLIMPSE = Qt.ItemDataRole.UserRole + 1
FOLD = 34
"""The width of a heading's end, which folds its group."""
_PICTURE, _GAP = 30, 4


class ItemCard(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        if _is_item(index):
            return QSize(0, 3 * option.fontMetrics.height() + _PICTURE + 3 * _GAP)
        return super().sizeHint(option, index)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        words, colours, rect = QStyleOptionViewItem(option), theme.colours(), option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, QColor(colours.selection))
        painter.save()
        if _is_item(index):
            words.rect = self._words(rect)
            self._picture(
                painter, QRect(rect.left() + 2, words.rect.bottom() + 1, rect.width() - 6, _PICTURE), index
            )
        elif _is_item(index.model().index(0, 0, index)):
            words.rect = rect.adjusted(0, 0, -FOLD, 0)
            arrow = "▾" if option.state & QStyle.StateFlag.State_Open else "▸"
            painter.setPen(QColor(colours.muted))
            at_end = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(
                rect.adjusted(0, 0, -_GAP, 0), at_end, f"{index.model().rowCount(index)} {arrow}"
            )
        painter.restore()
        super().paint(painter, words, index)

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        words = QStyleOptionViewItem(option)
        words.rect = self._words(option.rect)
        return super().editorEvent(event, model, words, index)

    def _words(self, rect: QRect) -> QRect:
        return rect.adjusted(0, 0, 0, -_PICTURE - 2 * _GAP)

    def _picture(self, painter: QPainter, rect: QRect, index: Index) -> None:
        if isinstance(picture := index.data(GLIMPSE), QImage):
            painter.setOpacity(1 if index.data(Qt.ItemDataRole.CheckStateRole) else 0.4)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(rect, Qt.GlobalColor.white)
            painter.setClipRect(rect)
            scale = max(rect.width() / GLIMPSE_SIZE[0], 0.5)
            target = QRectF(rect.left(), 0, picture.width() * scale, picture.height() * scale)
            target.moveTop(rect.center().y() - target.height() / 2)
            painter.drawImage(target, picture)
        painter.setPen(QColor(theme.colours().border))
        painter.drawRect(rect.adjusted(0, 0, -1, -1))


def _is_item(index: Index) -> bool:
    return index.parent().isValid() and bool(index.data(Qt.ItemDataRole.UserRole))
