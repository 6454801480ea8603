"""Every questioned item against every writer and against each other. A cell opens its comparison."""

import html

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor, QFont, QShowEvent
from PySide6.QtWidgets import QFrame, QTableView, QVBoxLayout, QWidget

from samehand.cases.case import Case
from samehand.cases.items import Side
from samehand.cases.log import relied_on_as_they_stand
from samehand.cases.matrix import Matrix
from samehand.cases.opinions import changes_since, standing
from samehand.cases.records import Id, Question
from samehand.cases.summary import hands
from samehand.evidence.verdicts import Verdict
from samehand_app.presentation import case_words, wording
from samehand_app.window.controllers.results import Results
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.table import Index

DataRole = Qt.ItemDataRole
_ROOT = QModelIndex()
_WIDEST = "copy or tracing, relied on"
_ABOUT = "Add questioned items, or a folder with a folder for each writer. A cell opens its comparison."


class MatrixModel(QAbstractTableModel):
    """The columns are the writers and then, if there are several, the questioned items."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Side] = []
        self.columns: list[Side] = []
        self._case = Case()
        self._matrix: Matrix | None = None
        self._fresh: set[Id] = set()
        self._marks: dict[Question, str] = {}

    def follow(self, case: Case, matrix: Matrix | None) -> None:
        """Of a matrix that is out of date, the cells whose sides are unchanged still stand."""
        rows = case.in_use("questioned")
        columns = case.in_use("known") + rows * (len(rows) > 1)
        reshaped = [each.id for each in (*rows, *columns)] != [
            each.id for each in (*self.rows, *self.columns)
        ]
        if reshaped:
            self.beginResetModel()
        self.rows, self.columns, self._case, self._matrix = rows, columns, case, matrix
        sides = matrix.sides if matrix and matrix.judged_as(case) else {}
        self._fresh = {key for key, each in sides.items() if each.side == case.sides.get(key)}
        self._marks = dict.fromkeys(relied_on_as_they_stand(case), "relied on") | {
            each.question: "old opinion" if changes_since(each, case) else "opinion"
            for each in standing(case)
        }
        if reshaped:
            self.endResetModel()
        elif rows and columns:
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(columns) - 1))
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(columns) - 1)
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(rows) - 1)

    def question(self, index: Index) -> Question | None:
        """None where an item meets itself. A pair of items is one question, whichever is the row."""
        row, other = index.row(), index.column() - len(self.columns) + len(self.rows)
        if not index.isValid():
            return None
        if self.columns[index.column()].is_writer:
            return Question(self.rows[row].id, self.columns[index.column()].id)
        return (
            None if row == other else Question(self.rows[min(row, other)].id, self.rows[max(row, other)].id)
        )

    def index_of(self, question: Question) -> QModelIndex:
        row = next((at for at, side in enumerate(self.rows) if side.id == question.questioned), -1)
        return self.index(
            row, next((at for at, s in enumerate(self.columns) if s.id == question.against), -1)
        )

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = DataRole.DisplayRole
    ) -> object:
        across = orientation == Qt.Orientation.Horizontal
        side = (self.columns if across else self.rows)[section]
        if role == DataRole.ForegroundRole:
            return QColor(theme.colours().known if side.is_writer else theme.colours().questioned)
        if role == DataRole.ToolTipRole:
            return f"<p>{html.escape(side.name)}</p>"
        if role != DataRole.DisplayRole:
            return None
        if not side.is_writer:
            return side.name + "\nquestioned" * across
        checked = self._matrix if side.id in self._fresh and not self._case.hidden else None
        mixed = checked and len(hands(checked, side.id)) > 1
        return f"{side.name}\n{'samples disagree' if mixed else wording.counted(len(side.items), 'sample')}"

    def data(self, index: Index, role: int = DataRole.DisplayRole) -> object:
        question, colours = self.question(index), theme.colours()
        if question is None:
            return QColor(colours.window) if role == DataRole.BackgroundRole else None
        verdict = self._verdict(question)
        colour = {"same": colours.same, "different": colours.different}.get(
            verdict.decision if verdict else ""
        )
        if role == DataRole.DisplayRole:
            mark = f", {self._marks[question]}" if question in self._marks else ""
            if verdict is None:
                return "hidden" if self._case.hides(question) else "…"
            return f"{wording.decision_of(verdict, verdict.kind)}{mark}\n{wording.ratio_of(verdict)}"
        if role == DataRole.ToolTipRole:
            names = case_words.against(
                *(self._case.sides[key].name for key in (question.questioned, question.against))
            )
            lines = [names, *([f"Judged as {verdict.kind}.", *verdict.reasons] if verdict else [])]
            return "".join(f"<p>{html.escape(line)}</p>" for line in lines)
        if role == DataRole.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role == DataRole.ForegroundRole:
            return QColor(colour or colours.muted)
        if (
            verdict
            and wording.decision_of(verdict, verdict.kind) in ("same", wording.COPY)
            and role == DataRole.FontRole
        ):
            bold = QFont()
            bold.setBold(True)
            return bold
        return None

    def _verdict(self, question: Question) -> Verdict | None:
        shown = {question.questioned, question.against} <= self._fresh and not self._case.hides(question)
        return self._matrix.verdict(question) if self._matrix and shown else None


class MatrixPanel(QWidget):
    def __init__(self, results: Results) -> None:
        super().__init__()
        self._results, self._state = results, results.state
        self._following = False
        self.cells, self.table, self.note = MatrixModel(), QTableView(), theme.label(_ABOUT, "muted")
        self.table.setAccessibleName("Matrix of comparisons")
        self.table.setModel(self.cells)
        self.table.setFrameShape(QFrame.Shape.NoFrame)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.setTabKeyNavigation(False)
        self.table.setCornerButtonEnabled(False)
        metrics = self.fontMetrics()
        across, down = self.table.horizontalHeader(), self.table.verticalHeader()
        across.setDefaultSectionSize(metrics.horizontalAdvance(_WIDEST) + 12)
        down.setDefaultSectionSize(2 * metrics.height() + 8)
        down.setMaximumWidth(2 * across.defaultSectionSize())
        for header in across, down:
            header.setTextElideMode(Qt.TextElideMode.ElideMiddle)
            header.setSectionsClickable(False)
        self.note.setContentsMargins(10, 0, 10, 6)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.table)
        layout.addWidget(self.note)
        self.table.selectionModel().selectionChanged.connect(self._open)
        results.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _open(self) -> None:
        chosen = self.table.selectionModel().selectedIndexes()
        if chosen and not self._following and (question := self.cells.question(chosen[0])):
            self._state.ask(question)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        matrix, self._following = self._results.matrix, True
        self.cells.follow(self._state.case, matrix)
        if self.cells.question(self.table.currentIndex()) != self._state.question:
            self.table.setCurrentIndex(self.cells.index_of(self._state.question))
        self._following = False
        risk = case_words.risk_in_words(matrix.risk) if matrix and matrix.risk else _ABOUT
        self.note.setText(self._results.matrix_problem or risk)
        self._results.log_matrix()
