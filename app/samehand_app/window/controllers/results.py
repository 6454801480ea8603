"""What the worker has made of the open case, kept in step with it."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from samehand.cases.entries import Run
from samehand.cases.examine import Examination, examine_comparison
from samehand.cases.items import CasePage, Comparison
from samehand.cases.log import line_of, logged, logged_matrix, not_relying_on, relying_on
from samehand.cases.matrix import Matrix, matrix_of
from samehand.cases.opinions import outcome_of
from samehand.cases.reader import Reader
from samehand.cases.records import ROLES, Id, Question
from samehand.ink.values import Ink
from samehand.measurement.values import Item
from samehand.progress import Progress
from samehand_app.window.controllers.bench import Bench
from samehand_app.window.controllers.state import CaseState, Slot
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.drawn_page import DrawnPage, drawn_page

FINDING, MATRIX = "finding", "matrix"
Inks = dict[CasePage, tuple[Ink, Ink]]
"""A page's ink before and after the wipe."""


class Results(QObject):
    changed = Signal()
    """Follows every change of the case too, so a view needs no other signal."""
    retried = Signal()
    """Whatever was cancelled or failed is wanted again; `changed` follows."""

    def __init__(self, state: CaseState, worker: Worker) -> None:
        super().__init__(state)
        self.state, self.worker = state, worker
        self.reader, self.bench = Reader(), Bench(state)
        self.drawn_pages: dict[Slot, DrawnPage] = {}
        self.last: Examination | None = None
        self.inks: Inks = {}
        """Of the last examination's sides that are wiped, or whose items have several pages."""
        self.problem = ""
        """Why the last attempt at a finding failed."""
        self.matrix: Matrix | None = None
        """The last one made, which the case may have left behind."""
        self.matrix_problem = ""
        self._asked: dict[str, object] = {}
        """By topic, what the last request was for."""
        self._first_question = Question()
        self._logged_matrix: tuple[object, ...] = ()
        state.opened.connect(self._forget)
        state.changed.connect(self._follow)

    @property
    def current(self) -> Examination | None:
        """The open question's examination, unless the case has changed since."""
        return self.last if self.last and self.last.comparison == self.state.comparison else None

    @property
    def current_matrix(self) -> Matrix | None:
        return self.matrix if self.matrix and self.matrix.inputs == self.state.case.inputs else None

    @property
    def stored(self) -> Run | None:
        """The open question's last run, if its finding reads otherwise than the new one that is on show."""
        run, current = self.state.case.last_run(self.state.question), self.current
        differs = (
            run and current and current.finding and outcome_of(run.finding) != outcome_of(current.finding)
        )
        return run if differs else None

    def measured_item(self, item_id: Id) -> Item | None:
        """An item in use, as it was last measured."""
        return self.matrix.items.get(item_id) if self.matrix else None

    def retry(self) -> None:
        """Ask again for whatever was cancelled or failed."""
        self._asked = {}
        self.retried.emit()
        self._follow()

    def log(self, examination: Examination | None) -> None:
        """Put a finding that is shown on record, unless it is the last one there on its question."""
        if examination and not line_of(self.state.case, examination):
            self.state.record(logged(self.state.case, examination))

    def log_matrix(self) -> None:
        """Put the matrix on record as shown, unless it is that of a case which was only opened."""
        case, opened, matrix = self.state.case, self.state.as_opened, self.current_matrix
        if (
            matrix
            and (matrix, case.blind) != self._logged_matrix
            and not (opened and opened.inputs == case.inputs)
        ):
            self._logged_matrix = matrix, case.blind
            self.state.record(logged_matrix(case, matrix))

    def rely(self, relied: bool) -> None:
        """On the finding that is on show, or on none for its question."""
        if current := self.current:
            case = self.state.case
            self.state.record(
                relying_on(case, current) if relied else not_relying_on(case, self.state.question)
            )

    def _forget(self) -> None:
        self.worker.clear()
        self.reader, self.drawn_pages, self.last, self.inks, self.matrix = Reader(), {}, None, {}, None
        self._asked, self._first_question, self._logged_matrix = {}, self.state.question, ()

    def _is_new(self, topic: str, request: object) -> bool:
        new = topic not in self._asked or self._asked[topic] != request
        self._asked[topic] = request
        return new

    def _follow(self) -> None:
        slots: tuple[Slot, ...] = (*ROLES, *self.state.beside)
        for slot in slots:
            self._follow_page(slot)
        case, comparison, reader = self.state.case, self.state.comparison, self.reader
        if self._is_new(FINDING, comparison):
            self.problem = ""
            self.worker.submit(FINDING, partial(_examine, comparison, reader), self._examined, self._failed)
        if self._is_new(MATRIX, case.inputs):
            self.matrix_problem, job = "", partial(matrix_of, case, reader, earlier=self.matrix)
            self.worker.submit(MATRIX, job, self._compared_all, self._matrix_failed, background=True)
        self.changed.emit()

    def _follow_page(self, role: Slot) -> None:
        page, reader = self.state.shown(role), self.reader
        if not self._is_new(str(role), page):
            return
        if page is None:
            self.worker.cancel(str(role))
            self.drawn_pages.pop(role, None)
        else:
            self.worker.submit(str(role), lambda _: drawn_page(page, reader), partial(self._drawn, role))

    def _drawn(self, role: Slot, drawn: DrawnPage) -> None:
        self.drawn_pages[role] = drawn
        self.changed.emit()

    def _examined(self, result: tuple[Examination, Inks]) -> None:
        (self.last, self.inks), before = result, self.state.case
        if not self._only_opened():
            self.log(self.last)
        if self.state.case is before:
            self.changed.emit()

    def _only_opened(self) -> bool:
        """Whether this is the first finding that an opened case shows, or one that it had stored."""
        opened, question = self.state.as_opened, self.state.question
        if opened is None or opened.comparison(question) != self.state.comparison:
            return False
        stored = opened.last_run(question)
        return stored is self.state.case.last_run(question) and bool(
            stored or question == self._first_question
        )

    def _failed(self, message: str) -> None:
        self.problem = message
        self.changed.emit()

    def _compared_all(self, matrix: Matrix) -> None:
        self.matrix = matrix
        self.changed.emit()

    def _matrix_failed(self, message: str) -> None:
        self.matrix_problem = message
        self.changed.emit()


def _examine(comparison: Comparison, reader: Reader, progress: Progress) -> tuple[Examination, Inks]:
    inks: Inks = {}
    for side in map(comparison.side, ROLES):
        if side.wipe.characters or len(side.pages) > len(side.items):
            inks |= zip(side.pages, zip(*reader.inks(side, progress), strict=True), strict=True)
    return examine_comparison(comparison, reader, progress), inks
