"""The kind of each line of a page, which the examiner can overrule."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QComboBox, QDialog, QGridLayout, QLabel, QVBoxLayout, QWidget

from samehand.cases.parts import with_line_kinds
from samehand.cases.records import Id
from samehand.ink.values import Line, Reading
from samehand.measurement.values import KINDS, Kind
from samehand_app.presentation.painting import image_of
from samehand_app.window import dialogs
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import scrolling

_ABOUT = (
    "A finding covers one kind of writing, and leaves out lines of another. To overrule a line's kind, or to "
    "compare it apart, move it to a new item of the kind that it is."
)
_PICTURE, _SCALE = QSize(380, 44), 0.3


class LineKindsForm(QDialog):
    def __init__(
        self, parent: QWidget, state: CaseState, page_id: Id, reading: Reading, kinds: Sequence[Kind]
    ) -> None:
        """`kinds` are those recognised for the lines of `reading`."""
        super().__init__(parent)
        self._state, self._page_id, self._reading = state, page_id, reading
        self.setWindowTitle("Kind of each line")
        self.choices: list[QComboBox] = []
        table = QWidget()
        grid = QGridLayout(table)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(12)
        for column, name in enumerate(("Line", "Ink", "Recognised as", "Compare")):
            grid.addWidget(theme.label(name, "heading", wrap=False), 0, column)
        for number, (line, kind) in enumerate(zip(reading.ink.lines, kinds, strict=True), 1):
            self.choices.append(choice := QComboBox())
            choice.setAccessibleName(f"Line {number}, recognised as {kind}")
            choice.addItems(["with this item", *(f"apart, as {each}" for each in KINDS)])
            cells = (
                theme.label(str(number), wrap=False),
                _picture(line),
                theme.label(kind, wrap=False),
                choice,
            )
            for column, cell in enumerate(cells):
                grid.addWidget(cell, number, column)
        layout = QVBoxLayout(self)
        layout.addWidget(theme.label(_ABOUT))
        layout.addWidget(scrolling(table, "Lines"), 1)
        layout.addWidget(dialogs.buttons(self, "Apply"))
        self.accepted.connect(self._apply)
        self.resize(table.sizeHint().width() + 80, min(table.sizeHint().height() + 140, 620))

    def _apply(self) -> None:
        chosen = {
            n: KINDS[each.currentIndex() - 1] for n, each in enumerate(self.choices) if each.currentIndex()
        }
        if chosen:
            case = with_line_kinds(self._state.case, self._page_id, self._reading, chosen)
            self._state.change("Set the kind of lines", case)


def _picture(line: Line) -> QLabel:
    """The start of the line."""
    scale = min(_PICTURE.height() / line.box.height, _SCALE)
    pixels = line.grey[:, : round(_PICTURE.width() / scale)].copy()
    start = image_of(pixels).copy()
    small = start.scaledToHeight(
        max(round(scale * start.height()), 1), Qt.TransformationMode.SmoothTransformation
    )
    label = QLabel()
    label.setPixmap(QPixmap.fromImage(small))
    label.setFixedSize(_PICTURE)
    label.setStyleSheet("background: white")
    return label
