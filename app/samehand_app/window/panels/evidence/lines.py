"""The questioned lines one by one, where a second hand stands out."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from samehand.evidence.explain.traits import TRAITS, with_unit
from samehand.evidence.explain.values import LineEvidence
from samehand.evidence.sides import LEAST_CHARACTERS
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.table import Index

_KIND = 1
_KNOWN, _REST = 3, 4
"""The columns that hold bars."""
_SHARE = Qt.ItemDataRole.UserRole


class LinesView(QTreeWidget):
    chosen = Signal(object)
    """The `LineEvidence` that was clicked or reached by keyboard."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[LineEvidence] = ()
        self.setAccessibleName("Questioned lines")
        self.setHeaderLabels(
            [
                "Line",
                "Kind",
                "Characters",
                "Unlike or like the known writer",
                "Unlike or like the other lines",
                *(name for name, _ in TRAITS),
                "Hand",
            ]
        )
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        for column in _KNOWN, _REST:
            self.headerItem().setTextAlignment(column, Qt.AlignmentFlag.AlignCenter)
            self.setItemDelegateForColumn(column, _Bar(self))
            self.header().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        self.header().setStretchLastSection(False)
        self.currentItemChanged.connect(self._choose)

    def set_lines(self, lines: Sequence[LineEvidence]) -> None:
        self.clear()
        self.lines = lines
        several_pages = any(line.sample for line in lines)
        longest = max(
            (abs(score or 0) for line in lines for score in (line.score, line.with_rest)), default=0
        )
        self.setColumnHidden(_KIND, len({line.kind for line in lines}) < 2)
        self.setColumnHidden(_KNOWN, all(line.score is None for line in lines))
        self.setColumnHidden(self.columnCount() - 1, not any(line.second_hand for line in lines))
        for line in lines:
            item = QTreeWidgetItem(
                [
                    f"Page {line.sample + 1}, {line.line + 1}" if several_pages else str(line.line + 1),
                    line.kind,
                    f"{line.characters:.0f}",
                    "",
                    "",
                    *(with_unit(value, unit) for value, (_, unit) in zip(line.traits, TRAITS, strict=True)),
                    "a second hand?" if line.second_hand else "",
                ]
            )
            for column in range(_KIND + 1, item.columnCount() - 1):
                item.setTextAlignment(column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            for column, score in (_KNOWN, line.score), (_REST, line.with_rest):
                if score is None:
                    left_out = column == _KNOWN and line.characters >= LEAST_CHARACTERS
                    item.setData(
                        column, Qt.ItemDataRole.AccessibleTextRole, "other kind" if left_out else "too short"
                    )
                else:
                    share = score / (longest or 1)
                    words = f"{'Like' if share > 0 else 'Unlike'}: {abs(share):.0%} of the longest bar"
                    item.setData(column, _SHARE, share)
                    item.setData(column, Qt.ItemDataRole.AccessibleTextRole, words)
            self.addTopLevelItem(item)
        if second := [row for row, line in enumerate(lines) if line.second_hand]:
            QTimer.singleShot(0, self, partial(self._bring_up, second[0]))

    def _bring_up(self, row: int) -> None:
        self.scrollTo(self.model().index(row, 0), self.ScrollHint.PositionAtCenter)

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item and self.isVisible():
            self.chosen.emit(self.lines[self.indexOfTopLevelItem(item)])


class _Bar(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        share, colours, cell = index.data(_SHARE), theme.colours(), QRectF(option.rect)
        middle = cell.center().x()
        if share is None:
            painter.setPen(QColor(colours.muted))
            painter.drawText(
                cell, Qt.AlignmentFlag.AlignCenter, index.data(Qt.ItemDataRole.AccessibleTextRole)
            )
            return
        bar = QRectF(middle, cell.top() + 3, share * (cell.width() / 2 - 8), cell.height() - 6)
        painter.fillRect(bar.normalized(), QColor(colours.same if share > 0 else colours.different))
        painter.fillRect(QRectF(middle, cell.top(), 1, cell.height()), QColor(colours.muted))
