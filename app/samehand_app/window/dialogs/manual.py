"""The manual, read from the files that ship with the program."""

import itertools
import re
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QImage, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from samehand_app.window.widgets import theme
from samehand_resources import FOLDER

CONTENTS = "README.md"
_IMAGE_WIDTH = 760


def manual_folder() -> Path:
    """A wheel carries docs/ among the resources; a checkout has it at its root."""
    shipped = FOLDER / "docs"
    return shipped if shipped.is_dir() else FOLDER.parents[1] / "docs"


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("SameHand manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.contents, self.search, self.page = QListWidget(), QLineEdit(), _Page()
        self.contents.setAccessibleName("Contents")
        self.contents.setWordWrap(True)
        self.contents.setSpacing(2)
        self.files: dict[int, Path] = {}
        """By their rows in the contents. The other rows name the parts."""
        listed = (manual_folder() / CONTENTS).read_text(encoding="utf-8")
        for part, title, name in re.findall(r"^## (.+)|^\| \[(.+?)\]\((.+?)\)", listed, re.MULTILINE):
            entry = QListWidgetItem(part or f"    {title}", self.contents)
            if part:
                font = self.font()
                font.setBold(True)
                entry.setFont(font)
                entry.setFlags(Qt.ItemFlag.NoItemFlags)
            else:
                self.files[self.contents.row(entry)] = manual_folder() / name
        self.search.setAccessibleName("Find on this page")
        self.search.setPlaceholderText(self.search.accessibleName())
        side = QVBoxLayout()
        side.addWidget(self.contents)
        side.addWidget(self.search)
        row = QHBoxLayout(self)
        row.addLayout(side, 1)
        row.addWidget(self.page, 4)
        self.resize(1080, 680)
        self.contents.currentRowChanged.connect(self._turn_to)
        self.search.returnPressed.connect(self._find)
        self.page.anchorClicked.connect(self._follow)
        self.contents.setCurrentRow(min(self.files))

    def open_page(self, name: str) -> None:
        for row, path in self.files.items():
            if path.name == name:
                self.contents.setCurrentRow(row)

    def go_to(self, heading: str) -> None:
        """Scroll to a heading, given as its text or as a link's fragment."""
        block = self.page.document().begin()
        while block.isValid() and not (
            block.blockFormat().headingLevel() and _slug(block.text()) == _slug(heading)
        ):
            block = block.next()
        if block.isValid():
            top = self.page.document().documentLayout().blockBoundingRect(block).top()
            self.page.verticalScrollBar().setValue(round(top))

    def _turn_to(self, row: int) -> None:
        self.page.read(self.files[row])

    def _follow(self, link: QUrl) -> None:
        """Only links within the manual lead anywhere: the program opens no connection."""
        if link.isRelative():
            self.open_page(link.fileName())
            self.go_to(link.fragment())

    def _find(self) -> None:
        if not self.page.find(self.search.text()):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(self.search.text())


class _Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Page of the manual")
        self.setOpenLinks(False)

    def read(self, path: Path) -> None:
        document = self.document()
        document.setMarkdown(path.read_text(encoding="utf-8"))
        document.setDocumentMargin(20)
        cursor = QTextCursor(document)
        cursor.beginEditBlock()
        _space_headings(document)
        _shade_tables(document)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        image = QImage(str(manual_folder() / QUrl(name).path()))
        if image.width() > _IMAGE_WIDTH:
            ratio = self.devicePixelRatioF()
            image = image.scaledToWidth(
                round(_IMAGE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation
            )
            image.setDevicePixelRatio(ratio)
        return image


def _space_headings(document: QTextDocument) -> None:
    block = document.begin().next()
    while block.isValid():
        if (form := block.blockFormat()).headingLevel():
            form.setTopMargin(20)
            form.setBottomMargin(6)
            QTextCursor(block).setBlockFormat(form)
        block = block.next()


def _shade_tables(document: QTextDocument) -> None:
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            form = table.format()
            form.setBorder(0)
            form.setCellSpacing(0)
            form.setCellPadding(5)
            form.setTopMargin(8)
            form.setBottomMargin(8)
            table.setFormat(form)
            for row, column in itertools.product(range(0, table.rows(), 2), range(table.columns())):
                cell = table.cellAt(row, column)
                shaded = cell.format()
                shaded.setBackground(QColor(theme.colours().window))
                cell.setFormat(shaded)


def _slug(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
