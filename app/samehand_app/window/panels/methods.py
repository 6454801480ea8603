"""Every method's finding on the same ink, side by side. Each one that is shown is logged."""

from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from samehand.cases.examine import Examination, examine
from samehand.evidence.finding import Finding
from samehand.methods import NAMES
from samehand_app.presentation import wording
from samehand_app.window.controllers.method_choice import MethodChoice
from samehand_app.window.controllers.results import Results
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.table import Table

_COLUMNS = (
    "Method",
    "Decision",
    "Distance",
    "Threshold",
    "Likelihood ratio",
    "Equal error rate",
    "False “same”",
    "False “different”",
    "Remarks",
)
_ABOUT = (
    "The methods read the same ink, so their agreement is no further evidence. Each row is logged. "
    "Open one to use its method."
)


class MethodsTable(QWidget):
    def __init__(self, results: Results, method_choice: MethodChoice) -> None:
        super().__init__()
        self._results, self._method_choice = results, method_choice
        self._examination: Examination | None = None
        self.findings: dict[str, Finding] = {}
        self.table = Table("All methods", _COLUMNS)
        footer = QHBoxLayout()
        footer.setContentsMargins(10, 0, 10, 6)
        footer.addWidget(theme.label(_ABOUT, "muted"))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.table)
        layout.addLayout(footer)
        self.table.itemActivated.connect(self._use)
        results.state.opened.connect(self._forget)
        results.changed.connect(self._follow)
        self._empty()

    def showEvent(self, event: QShowEvent) -> None:
        self._compare()

    def hideEvent(self, event: QHideEvent) -> None:
        self._results.worker.cancel(*map(_topic, NAMES))
        self._log_chosen()

    def _forget(self) -> None:
        self._examination = None
        self._empty()

    def _use(self) -> None:
        self._method_choice.use_method(NAMES[self.table.row])

    def _follow(self) -> None:
        state = self._results.state
        shown = state.comparison.complete and not state.case.hides(state.question)
        examination = self._results.current if shown else None
        if examination is not self._examination:
            self._examination = examination
            self._empty()
            self._compare()

    def _empty(self) -> None:
        self._results.worker.cancel(*map(_topic, NAMES))
        self.findings = {}
        for row, name in enumerate(NAMES):
            item, font = self.table.set_row(row, [name]), self.font()
            font.setBold(name == self._results.state.case.settings.method)
            item.setFont(0, font)

    def _compare(self) -> None:
        if not self._examination or not self.isVisible():
            return
        switch, reader = self._method_choice.switcher(), self._results.reader
        question = self._examination.comparison.question
        for name in NAMES:
            if name not in self.findings:
                job = partial(lambda name, progress: examine(switch(name), reader, progress, question), name)
                done, failed = partial(self._show, name), partial(self._show_failure, name)
                self._results.worker.submit(_topic(name), job, done, failed, background=True)

    def _show(self, name: str, examination: Examination) -> None:
        if finding := examination.finding:
            self.findings[name] = finding
            if name != self._results.state.case.settings.method:
                self._results.log(examination)
            why = " ".join(finding.reasons) if finding.log10_lr is None else ""
            decision = wording.decision_of(finding, finding.kind)
            self.table.set_row(NAMES.index(name), [name, decision, *_figures(finding), why])
            self.table.fit_columns()
        self._conclude()

    def _show_failure(self, name: str, message: str) -> None:
        self.table.set_row(NAMES.index(name), [name, *[wording.NONE] * (len(_COLUMNS) - 2), message])
        self._conclude()

    def _conclude(self) -> None:
        if not set(map(_topic, NAMES)) & set(self._results.worker.topics):
            self._log_chosen()

    def _log_chosen(self) -> None:
        """The log ends with the finding that the case stands on, as it does after `--all-methods`."""
        self._results.log(self._examination)


def _topic(method: str) -> str:
    return f"table {method}"


def _figures(finding: Finding) -> list[str]:
    rates = finding.reliability
    if finding.log10_lr is None or rates is None:
        return [wording.NONE] * (len(_COLUMNS) - 3)
    return [
        wording.figure(finding.distance),
        wording.figure(finding.threshold),
        wording.ratio_of(finding),
        wording.NONE if finding.equal_error is None else wording.percent(finding.equal_error),
        wording.percent(rates.false_same.rate),
        wording.percent(rates.false_different.rate),
    ]
