"""The open case's finding, or why there is none to show."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from samehand.cases.case import Case
from samehand.cases.records import ROLES
from samehand_app.window import dialogs
from samehand_app.window.controllers.results import FINDING, Results
from samehand_app.window.panels.finding import FindingView
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import column, scrolling

STALE = "Out of date"


class LiveFinding(QWidget):
    opinion_wanted = Signal()
    shipped_wanted = Signal()
    log_wanted = Signal()

    def __init__(self, results: Results) -> None:
        super().__init__()
        self._results = results
        self.view = FindingView()
        self.stale = theme.label(STALE, "notice", wrap=False)
        self.title, self.advice = theme.label(style="title"), theme.label(style="muted")
        self.again = dialogs.button("Compare again", results.retry, primary=True)
        self.record = dialogs.button("Record my opinion…", self.opinion_wanted.emit, primary=True)
        self.shipped = dialogs.button("Use the shipped calibration", self.shipped_wanted.emit)
        self.stored = dialogs.button("Read the stored findings", self.log_wanted.emit)
        self._absent = column(self.title, self.advice, spacing=8)
        self._area = scrolling(
            column(self._absent, self.again, self.shipped, self.stored, self.record, self.view, spacing=12),
            "Finding",
        )
        heading = theme.label("Finding", "heading", wrap=False)
        heading.setMinimumHeight(self.stale.sizeHint().height())
        top = QHBoxLayout()
        top.setContentsMargins(14, 5, 14, 0)
        top.addWidget(heading, 1)
        top.addWidget(self.stale)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(top)
        layout.addWidget(self._area)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 52)
        results.changed.connect(self._refresh)
        results.worker.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        results, case = self._results, self._results.state.case
        finding = results.last.finding if results.last else None
        stale = results.current is None
        stopped = stale and case.comparable and FINDING not in results.worker.topics
        if not case.comparable or case.hidden or results.problem:
            finding = None
        if finding:
            self.view.set_finding(finding)
            self._area.setAccessibleDescription(STALE if stale else finding.statement)
        else:
            title, advice = _absence(case, results.problem, stopped)
            self.title.setText(title)
            self.advice.setText(advice)
            self._area.setAccessibleDescription(title)
        self._absent.setVisible(finding is None)
        self.view.setVisible(finding is not None)
        self.view.setEnabled(not stale)
        self.stale.setVisible(finding is not None and stale)
        self.again.setVisible(stopped)
        self.shipped.setVisible(bool(results.problem and case.calibration))
        self.stored.setVisible(bool(results.problem and case.log))
        self.record.setVisible(case.hidden and case.comparable)


def _absence(case: Case, problem: str, stopped: bool) -> tuple[str, str]:
    if problem:
        return "No finding", problem
    if not case.comparable:
        lacking = [
            f"{'switch in' if case.side(role) else 'open'} {thing}"
            for role, thing in zip(ROLES, ("the questioned writing", "a known sample"), strict=True)
            if not case.used(role)
        ]
        return "Nothing to compare yet", f"To get a finding, {', then '.join(lacking)}."
    if case.hidden:
        return (
            "The finding is hidden",
            "Examine the writing first. Once your opinion is recorded, it appears.",
        )
    return ("Cancelled", "The pages have not been compared.") if stopped else ("Comparing…", "")
