"""A document as a PDF. Qt's `QTextDocument` sets the text and tables and breaks the pages."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPyTextObject,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextOption,
    QTextTable,
    QTextTableCellFormat,
    QTextTableFormat,
)

from samehand.progress import Progress, silent
from samehand_app.report.document import (
    BOTTOM,
    CAPTION,
    INK,
    RULE,
    SMALL,
    TINT,
    TOP,
    Content,
    Document,
    PageOf,
    Part,
    Picture,
    Points,
    Style,
    Table,
    Text,
    Together,
)
from samehand_app.report.fonts import font_of, printable, start_qt, write

RESOLUTION = 254
"""Dots an inch, which makes a dot a tenth of a millimetre."""
_PICTURE, _INDEX = int(QTextFormat.ObjectTypes.UserObject), int(QTextFormat.Property.UserProperty)
_BREAK = QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore
_AROUND_PICTURE = Style(4, 4, below=10)
_AFTER_TABLE, _BULLET = 16, 36
_FEW_LINES = 6
"""A paragraph no longer than this is not split between sheets."""


def pdf_of(document: Document, progress: Progress = silent) -> bytes:
    start_qt()
    (width, height), room = document.sheet, document.text_width
    left = (width - room) / 2
    flow = _Flow(width, height, left)
    for done, part in enumerate(document.parts):
        progress("Laying out the pages", done, len(document.parts))
        flow.add(part)
    flow.number_contents()

    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId[document.paper]))
    if document.sideways:
        writer.setPageOrientation(QPageLayout.Orientation.Landscape)
    writer.setPageMargins(QMarginsF())
    writer.setResolution(RESOLUTION)
    writer.setTitle(document.title)
    writer.setCreator(document.maker)
    count = flow.page_count()
    with QPainter(writer) as painter:
        for page in range(count):
            progress("Writing the pages", page, count)
            if page:
                writer.newPage()
            flow.draw(painter, page)
            foot = height - BOTTOM * 0.6
            write(painter, document.title, CAPTION, left, foot, room=room - 300)
            write(painter, f"Page {page + 1} of {count}", CAPTION, left + room, foot, anchor=1)
    return bytes(buffer.data().data())


class _Pictures(QPyTextObject):
    """Gives pictures their room, and notes where they fall. An error in Qt's own call would be lost."""

    def __init__(self) -> None:
        super().__init__()
        self.all: list[Picture] = []
        self.placed: list[tuple[Picture, QRectF]] = []

    def intrinsicSize(self, doc: QTextDocument, position: int, form: QTextFormat, /) -> QSizeF:
        picture = self.all[form.intProperty(_INDEX)]
        return QSizeF(picture.width, picture.height)

    def drawObject(
        self, painter: QPainter, rect: QRectF | QRect, doc: QTextDocument, position: int, form: QTextFormat, /
    ) -> None:
        self.placed.append((self.all[form.intProperty(_INDEX)], QRectF(rect)))


class _Flow:
    """Parts put into a `QTextDocument`, which by itself keeps no heading with its text."""

    def __init__(self, width: int, height: int, margin: float) -> None:
        self._text, self._size, self._pictures = QTextDocument(), QSizeF(width, height), _Pictures()
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        self._text.setDefaultTextOption(option)
        self._text.setDefaultFont(font_of(_AROUND_PICTURE))
        self._text.setUndoRedoEnabled(False)
        self._text.setPageSize(self._size)
        margins = QTextFrameFormat()
        margins.setMargin(margin)
        margins.setTopMargin(TOP)
        margins.setBottomMargin(BOTTOM)
        self._text.rootFrame().setFrameFormat(margins)
        self._layout = self._text.documentLayout()
        self._layout.registerHandler(_PICTURE, self._pictures)
        self._end = QTextCursor(self._text)
        self._last: list[QTextBlock] = []
        """The last block that holds anything, or the last of each cell in a table's last row."""
        self._starts: list[tuple[list[QTextBlock], Callable[[], None]]] = []
        """For each part since a sheet could last end: its top blocks, and how to break before it."""
        self._headings: dict[str, QTextBlock] = {}
        self._references: list[tuple[QTextBlock, str]] = []

    def add(self, part: Part) -> None:
        self._end.beginEditBlock()
        reach = self._insert(part)
        self._end.endEditBlock()
        if not reach or (isinstance(part, Text) and (part.style.level or part.style.leads)):
            return
        firsts, break_before = self._starts[0]
        top, bottom = min(map(self._y, firsts)), max(map(self._end_of_start, reach))
        height = self._size.height()
        if top // height != bottom // height and top % height > 2 * TOP:
            break_before()
        self._starts.clear()

    def number_contents(self) -> None:
        for block, heading in self._references:
            page = self._y(self._headings[heading]) // self._size.height()
            QTextCursor(block).insertText(f"{page + 1:.0f}", _characters(SMALL))

    def page_count(self) -> int:
        """Up to the last that holds anything: a table's margin may spill over."""
        block = self._text.lastBlock()
        while not block.text() and block.previous().isValid():
            block = block.previous()
        self._layout.blockBoundingRect(block)
        return int(self._y(block, block.layout().lineCount() - 1) // self._size.height()) + 1

    def draw(self, painter: QPainter, page: int) -> None:
        sheet = QRectF(0, page * self._size.height(), self._size.width(), self._size.height())
        painter.save()
        painter.translate(0, -sheet.top())
        self._text.drawContents(painter, sheet)
        for picture, place in self._pictures.placed:
            if sheet.contains(place.center()):
                painter.save()
                painter.translate(place.topLeft())
                picture.paint(painter)
                painter.restore()
        self._pictures.placed.clear()
        painter.restore()

    def _y(self, block: QTextBlock, line: int = 0) -> float:
        top = self._layout.blockBoundingRect(block).top()
        return top + (block.layout().lineAt(line).rect().center().y() if block.layout().lineCount() else 0)

    def _end_of_start(self, block: QTextBlock) -> float:
        """Where a short paragraph ends, or a long one's second line stands."""
        self._layout.blockBoundingRect(block)
        lines = block.layout().lineCount()
        return self._y(block, lines - 1 if lines <= _FEW_LINES else 1)

    def _insert(self, part: Part) -> list[QTextBlock]:
        """Returns the last blocks that must share a sheet with the part's start; none if it is empty."""
        if isinstance(part, Together):
            filled = [each for each in part.parts if self._insert(each)]
            return self._last if filled else []
        if isinstance(part, Table):
            return self._table(part) if part.rows else []
        if isinstance(part, Points):
            style = replace(part.style, below=10)
            contents: list[Content] = [Text(" ".join(item.split()), style) for item in part.items]
        else:
            contents = [part]
        if not contents:
            return []
        blocks = self._fill(self._end, contents, self._text.isEmpty())
        self._last = [self._end.block()]
        for block in blocks if isinstance(part, Points) else ():
            _hang_bullet(block)
        self._starts.append((blocks[:1], partial(_break_before_block, blocks[0])))
        return blocks[:1]

    def _fill(self, cursor: QTextCursor, contents: Sequence[Content], unused: bool) -> list[QTextBlock]:
        """Returns each content's first block."""
        firsts = []
        for content in contents:
            style, lines = replace(SMALL, right=True, below=0), [""]
            if isinstance(content, Text):
                style, lines = content.style, printable(content.words)
            elif isinstance(content, Picture):
                style = _AROUND_PICTURE
            characters = _characters(style)
            for number, line in enumerate(lines):
                if not unused:
                    cursor.insertBlock()
                unused = False
                cursor.setBlockFormat(_paragraph(style, number == 0, number == len(lines) - 1))
                if not line:
                    cursor.mergeBlockCharFormat(characters)
                cursor.insertText(line, characters)
                firsts += [cursor.block()] * (number == 0)
            if isinstance(content, Picture):
                characters.setObjectType(_PICTURE)
                characters.setProperty(_INDEX, len(self._pictures.all))
                self._pictures.all.append(content)
                cursor.insertText("\ufffc", characters)
            elif isinstance(content, PageOf):
                self._references.append((firsts[-1], content.heading))
            elif style.level:
                self._headings[content.words] = firsts[-1]
        return firsts

    def _table(self, table: Table) -> list[QTextBlock]:
        form = QTextTableFormat()
        form.setBorder(0)
        form.setBorderCollapse(False)
        form.setCellSpacing(0)
        form.setTopMargin(16 if table.look == "panel" else 4)
        form.setBottomMargin(_AFTER_TABLE)
        form.setHeaderRowCount(bool(table.header))
        form.setColumnWidthConstraints(
            [QTextLength(QTextLength.Type.FixedLength, w) for w in table.column_widths()]
        )
        made = self._end.insertTable(len(table.rows) + bool(table.header), len(table.widths), form)
        for row, column, contents in table.cells():
            made.cellAt(row, column).setFormat(_cell(table, row, column))
            self._fill(made.cellAt(row, column).firstCursorPosition(), contents, unused=True)
        self._end.movePosition(QTextCursor.MoveOperation.End)
        self._end.setBlockFormat(QTextBlockFormat())
        self._end.setBlockCharFormat(_characters(_AROUND_PICTURE))
        self._last = _ends(made, made.rows() - 1)
        tops = [made.cellAt(0, column).firstCursorPosition().block() for column in range(made.columns())]
        self._starts.append((tops, partial(_break_before_table, made)))
        return _ends(made, min(made.rows() - 1, 2))


def _ends(table: QTextTable, row: int) -> list[QTextBlock]:
    return [table.cellAt(row, column).lastCursorPosition().block() for column in range(table.columns())]


def _characters(style: Style) -> QTextCharFormat:
    form = QTextCharFormat()
    form.setFont(font_of(style))
    form.setForeground(QColor(style.colour))
    return form


def _paragraph(style: Style, first: bool, last: bool) -> QTextBlockFormat:
    form, side = (
        QTextBlockFormat(),
        Qt.AlignmentFlag.AlignRight if style.right else Qt.AlignmentFlag.AlignLeft,
    )
    form.setAlignment(side | Qt.AlignmentFlag.AlignAbsolute)
    form.setLineHeight(style.leading, QTextBlockFormat.LineHeightTypes.MinimumHeight.value)
    form.setTopMargin(style.above * first)
    form.setBottomMargin(style.below * last)
    if style.new_sheet and first:
        form.setPageBreakPolicy(_BREAK)
    return form


def _cell(table: Table, row: int, column: int) -> QTextTableCellFormat:
    form, (left, top, right, bottom) = QTextTableCellFormat(), table.padding(row, column)
    form.setLeftPadding(left)
    form.setTopPadding(top)
    form.setRightPadding(right)
    form.setBottomPadding(bottom)
    if table.look == "panel":
        form.setBackground(QColor(TINT))
    elif table.look == "ruled":
        form.setBottomBorder(1.5)
        form.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        form.setBottomBorderBrush(QColor(INK if table.header and not row else RULE))
    return form


def _hang_bullet(block: QTextBlock) -> None:
    """Qt's own lists set the bullet hard against the text."""
    cursor, form = QTextCursor(block), block.blockFormat()
    form.setLeftMargin(_BULLET)
    form.setTextIndent(-_BULLET)
    form.setTabPositions([QTextOption.Tab(_BULLET, QTextOption.TabType.LeftTab)])
    cursor.setBlockFormat(form)
    cursor.insertText("•\t", cursor.charFormat())


def _break_before_block(block: QTextBlock) -> None:
    form = block.blockFormat()
    form.setPageBreakPolicy(_BREAK)
    QTextCursor(block).setBlockFormat(form)


def _break_before_table(table: QTextTable) -> None:
    form = table.format()
    form.setPageBreakPolicy(_BREAK)
    table.setFormat(form)
