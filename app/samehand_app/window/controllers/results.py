"""What the worker has made of the open case, kept in step with it."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from samehand.cases.case import CasePage
from samehand.cases.examine import Examination, examine
from samehand.cases.log import logged
from samehand.cases.reader import Reader
from samehand.cases.records import ROLES, Role
from samehand.methods import method_named
from samehand.progress import Progress
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.drawn_page import DrawnPage, drawn_page

FINDING = "finding"


class Results(QObject):
    changed = Signal()
    """Follows every change of the case too, so a view needs no other signal."""

    def __init__(self, state: CaseState, worker: Worker) -> None:
        super().__init__(state)
        self.state, self.worker = state, worker
        self.reader = Reader()
        self.sheets: dict[Role, DrawnPage] = {}
        self.last: Examination | None = None
        self.problem = ""
        """Why the last attempt at a finding failed."""
        self._asked_inputs: object = None
        self._asked_pages: dict[Role, CasePage | None] = {}
        state.opened.connect(self._forget)
        state.changed.connect(self._follow)

    @property
    def current(self) -> Examination | None:
        """The examination, unless the case has changed since."""
        last = self.last
        return last if last and last.case.inputs == self.state.case.inputs else None

    def retry(self) -> None:
        """Ask again for whatever was cancelled or failed."""
        self._asked_inputs, self._asked_pages = None, {}
        self._follow()

    def log(self, examination: Examination | None) -> None:
        """Put a finding that is shown on record."""
        if examination:
            self.state.record(logged(self.state.case, examination))

    def _forget(self) -> None:
        self.worker.clear()
        self.reader, self.sheets, self.last = Reader(), {}, None
        self._asked_inputs, self._asked_pages = None, {}

    def _follow(self) -> None:
        for role in ROLES:
            self._follow_page(role)
        case, reader = self.state.case, self.reader
        if case.inputs != self._asked_inputs:
            self._asked_inputs, self.problem = case.inputs, ""
            self.worker.submit(
                FINDING, lambda progress: examine(case, reader, progress), self._examined, self._failed
            )
        self.changed.emit()

    def _follow_page(self, role: Role) -> None:
        page, reader = self.state.shown(role), self.reader
        if page == self._asked_pages.get(role):
            return
        self._asked_pages[role] = page
        if page is None:
            self.worker.cancel(role)
            self.sheets.pop(role, None)
        else:
            self.worker.submit(role, lambda _: drawn_page(page, reader), self._drawn)

    def _drawn(self, sheet: DrawnPage) -> None:
        self.sheets[sheet.source.role] = sheet
        self.changed.emit()

    def _examined(self, examination: Examination) -> None:
        self.last = examination
        if examination.finding is None:
            self.worker.submit("ahead", partial(_measure_ahead, examination), lambda _: None, background=True)
        case = logged(self.state.case, examination)
        if case is self.state.case:
            self.changed.emit()
        self.state.record(case)

    def _failed(self, message: str) -> None:
        self.problem = message
        self.changed.emit()


def _measure_ahead(examination: Examination, progress: Progress) -> None:
    """While one side waits for the other, its lines are measured, so that the finding has half the work."""
    method = method_named("default")  # Whatever the case's method, the checks need this one.
    lines = [line for ink in examination.kept.values() for line in ink.lines]
    for done, line in enumerate(lines):
        progress("Measuring", done, len(lines))
        method.tally(line)
