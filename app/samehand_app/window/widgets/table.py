"""A table of plain text to read and pick rows from."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex
from PySide6.QtWidgets import QFrame, QTreeWidget, QTreeWidgetItem

Index = QModelIndex | QPersistentModelIndex


class Table(QTreeWidget):
    def __init__(self, name: str, columns: Sequence[str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHeaderLabels(list(columns))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAlternatingRowColors(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.header().setResizeContentsPrecision(0)

    @property
    def row(self) -> int:
        """The current row, or -1."""
        return self.currentIndex().row()

    def set_row(self, row: int, cells: Sequence[str]) -> QTreeWidgetItem:
        """Fill a row, which may be the one after the last."""
        item = self.topLevelItem(row) or QTreeWidgetItem(self)
        for index in range(self.columnCount()):
            item.setText(index, cells[index] if index < len(cells) else "")
        return item

    def fit_columns(self) -> None:
        for index in range(self.columnCount() - 1):
            self.resizeColumnToContents(index)
            self.setColumnWidth(index, self.columnWidth(index) + 12)
