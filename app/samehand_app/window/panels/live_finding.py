"""The open case's finding, or why there is none to show."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from samehand.cases.examine import Examination
from samehand.cases.log import relies_on
from samehand.cases.opinions import changes_since, standing
from samehand.cases.parts import is_better_parted, may_be_signed
from samehand.cases.records import ROLES
from samehand_app.presentation.case_words import cautions_on, staleness
from samehand_app.window import dialogs
from samehand_app.window.controllers.parts import FIND_SIGNATURES, find_signatures
from samehand_app.window.controllers.results import FINDING, Results
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.dialogs.stored import StoredFinding
from samehand_app.window.panels.finding import FindingView
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import column, scrolling

STALE = "Out of date"
_APART = "The questioned item seems to hold more than one signature, or a signature and other writing."
_OVERLAY = "Evidence (F6) lays one over the other."
_PARTS = "signatures on show"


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
        self.signatures = dialogs.button(FIND_SIGNATURES, self._find_signatures, primary=True)
        self._apart = column(theme.label(_APART, "notice"), self.signatures)
        self._overlay = theme.label(_OVERLAY, "muted")
        self._searched: Examination | None = None
        self._apart.hide()
        self.rely = QCheckBox("Rely on this")
        self.rely.setToolTip("The log marks this run as relied on, and the report gives it in full")
        self.rely.clicked.connect(results.rely)
        self.cautions, self.earlier = theme.label(style="notice"), theme.label(style="notice")
        self.read_earlier = dialogs.button("Read the stored finding", self._read_stored)
        self._absent = column(self.title, self.advice, spacing=8)
        self._area = scrolling(
            column(
                self._absent,
                self.again,
                self.shipped,
                self.stored,
                self.record,
                self.earlier,
                self.read_earlier,
                self.cautions,
                self._apart,
                self.view,
                self._overlay,
                spacing=12,
            ),
            "Finding",
        )
        heading = theme.label("Finding", "heading", wrap=False)
        heading.setMinimumHeight(self.stale.sizeHint().height())
        top = QHBoxLayout()
        top.setContentsMargins(14, 5, 14, 0)
        top.addWidget(heading, 1)
        top.addWidget(self.stale)
        top.addWidget(self.rely)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(top)
        layout.addWidget(self._area)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 48)
        results.changed.connect(self._refresh)
        results.worker.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        results, case = self._results, self._results.state.case
        comparison, last = results.state.comparison, results.last
        finding = last.finding if last and last.comparison.question == comparison.question else None
        hidden = case.hides(comparison.question)
        stale = results.current is None
        stopped = stale and comparison.complete and FINDING not in results.worker.topics
        if not comparison.complete or hidden or results.problem:
            finding = None
        if finding:
            self.view.set_finding(finding)
            self._area.setAccessibleDescription(STALE if stale else finding.statement)
        else:
            title, advice = _absence(results.state, results.problem, stopped)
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
        self.record.setVisible(hidden and comparison.complete)
        self._overlay.setVisible(bool(finding and finding.copy))
        self._show_record(results.current if finding else None)
        self._offer_parts(results.current if finding else None)

    def _offer_parts(self, shown: Examination | None) -> None:
        if shown is self._searched:
            return
        self._searched, worker = shown, self._results.worker
        self._apart.hide()
        if shown and may_be_signed(shown):
            worker.submit(_PARTS, partial(is_better_parted, shown), self._apart.setVisible, background=True)
        elif _PARTS in worker.topics:
            worker.cancel(_PARTS)

    def _show_record(self, shown: Examination | None) -> None:
        """What the case has on record about the finding on show."""
        case, question = self._results.state.case, self._results.state.question
        self.rely.setVisible(shown is not None)
        self.rely.setChecked(bool(shown and relies_on(case, shown)))
        stored = self._results.stored if shown else None
        if stored:
            self.earlier.setText(
                f"The finding stored on {stored.time.astimezone():%Y-%m-%d} was otherwise. "
                f"{stored.finding.statement} The one below is new. Relying on it puts it in the log."
            )
        for part in self.earlier, self.read_earlier:
            part.setVisible(stored is not None)
        cautions = cautions_on(case, question) if shown else []
        for opinion in standing(case, question) if shown else ():
            if changes := changes_since(opinion, case, shown.finding if shown else None):
                cautions.append(
                    f"{opinion.examiner or 'The examiner'}'s opinion is out of date. {staleness(changes)}"
                )
        self.cautions.setText("\n\n".join(cautions))
        self.cautions.setVisible(bool(cautions))

    def _find_signatures(self) -> None:
        state = self._results.state
        find_signatures(self._results, state.case.item(state.question.questioned))

    def _read_stored(self) -> None:
        if stored := self._results.stored:
            dialogs.show(StoredFinding(self, stored))


def _absence(state: CaseState, problem: str, stopped: bool) -> tuple[str, str]:
    if problem:
        return "No finding", problem
    if not state.comparison.complete:
        lacking = [
            f"{'switch in' if state.items_on(role) else 'open'} {thing}"
            for role, thing in zip(ROLES, ("the questioned writing", "a known sample"), strict=True)
            if not state.comparison.side(role).items
        ]
        return "Nothing to compare yet", f"To get a finding, {', then '.join(lacking)}."
    if state.case.hides(state.question):
        return (
            "The finding is hidden",
            "Examine the writing first. Once your opinion is recorded, it appears.",
        )
    return ("Cancelled", "The pages have not been compared.") if stopped else ("Comparing…", "")
