"""A lab's limits for deciding, and the rule for the threshold."""

import math

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QWidget,
)

from samehand.cases.calibrations import calibration_of
from samehand.errors import InputError
from samehand.evidence.limits import MOST_BALANCE, Limits
from samehand.evidence.reliability import limits_for
from samehand_app.window import dialogs
from samehand_app.window.controllers.new_case import remember_limits
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.widgets import theme

_TOPIC = "limits"
_RULES = {
    "own": "This writer's own (recommended)",
    "parzen": "Brink: Parzen windows, at a balance of errors",
    "two-sample": "Kore and Apte: between two known samples",
}
_LARGEST_RATIO = 1_000_000


class LimitsForm(QDialog):
    def __init__(self, parent: QWidget, state: CaseState, worker: Worker) -> None:
        super().__init__(parent)
        self._state, self._worker = state, worker
        self.setWindowTitle("Limits and threshold")
        self.same = _number(1, _LARGEST_RATIO, 1, "", " or more")
        self.different = _number(1, _LARGEST_RATIO, 1, "1/", " or less")
        self.false_same = _number(0.01, 50, 2, "", "%")
        self.false_different = _number(0.01, 50, 2, "", "%")
        self.false_same.setValue(0.2)
        self.false_different.setValue(3)
        self.derive = dialogs.button("Work out the &limits", self._derive)
        self.rule = QComboBox()
        for rule, title in _RULES.items():
            self.rule.addItem(title, rule)
        self.balance = _number(
            1 / MOST_BALANCE, MOST_BALANCE, 2, "", " false “different” to each false “same”"
        )
        self.for_new_cases = QCheckBox("Start &new cases with these")
        self.problem = theme.label(style="notice")
        self.problem.hide()
        self.buttons = dialogs.buttons(self, "Apply")
        defaults = self.buttons.addButton(QDialogButtonBox.StandardButton.RestoreDefaults)
        self._lay_out()
        defaults.clicked.connect(lambda: self._show(Limits()))
        self.rule.currentIndexChanged.connect(self._enable_balance)
        self._show(state.case.settings.limits)

    def done(self, result: int) -> None:
        if result == QDialog.DialogCode.Accepted:
            try:
                limits = Limits(
                    self.same.value(),
                    1 / self.different.value(),
                    self.rule.currentData(),
                    self.balance.value(),
                )
                if self.for_new_cases.isChecked():
                    remember_limits(limits)
            except InputError as error:
                self._complain(str(error))
                return
            self._state.change("Set limits", self._state.case.with_settings(limits=limits))
        self._worker.cancel(_TOPIC)
        super().done(result)

    def _lay_out(self) -> None:
        form = QFormLayout(self)
        form.addRow(theme.label("The likelihood ratio that a decision needs", "heading"))
        form.addRow("&Same writer", self.same)
        form.addRow("&Different writers", self.different)
        form.addRow(theme.label("Or start from the error rates that the lab accepts", "heading"))
        form.addRow("False “s&ame”", self.false_same)
        form.addRow("False “d&ifferent”", self.false_different)
        form.addRow("", self.derive)
        form.addRow(theme.label("The threshold", "heading"))
        form.addRow("&Rule", self.rule)
        form.addRow("", theme.label("A paper's threshold must agree with the likelihood ratio.", "muted"))
        form.addRow("&Balance", self.balance)
        form.addRow(self.problem)
        form.addRow(self.for_new_cases)
        form.addRow(self.buttons)

    def _show(self, limits: Limits) -> None:
        self._show_ratios(limits)
        self.rule.setCurrentIndex(self.rule.findData(limits.threshold))
        self.balance.setValue(limits.balance)
        self._enable_balance()

    def _show_ratios(self, limits: Limits) -> None:
        for box, ratio in (self.same, limits.same), (self.different, 1 / limits.different):
            box.setValue(math.ceil(round(10 * ratio, 6)) / 10)  # Rounded to the stricter side.
        self.problem.hide()

    def _enable_balance(self) -> None:
        self.balance.setEnabled(self.rule.currentData() == "parzen")

    def _derive(self) -> None:
        case, rates = self._state.case, (self.false_same.value() / 100, self.false_different.value() / 100)
        self._worker.submit(
            _TOPIC, lambda _: limits_for(calibration_of(case), *rates), self._show_ratios, self._complain
        )

    def _complain(self, message: str) -> None:
        self.problem.setText(message)
        self.problem.show()


def _number(least: float, most: float, decimals: int, prefix: str, suffix: str) -> QDoubleSpinBox:
    box = QDoubleSpinBox()
    box.setDecimals(decimals)
    box.setRange(least, most)
    box.setStepType(QDoubleSpinBox.StepType.AdaptiveDecimalStepType)
    box.setPrefix(prefix)
    box.setSuffix(suffix)
    return box
