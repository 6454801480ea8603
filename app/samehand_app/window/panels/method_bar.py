"""Under the finding: the method, calibration and limits that it rests on."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from samehand.evidence.limits import Limits
from samehand.methods import NAMES
from samehand_app.window import dialogs
from samehand_app.window.controllers.method_choice import MethodChoice
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.widgets import theme


class MethodBar(QWidget):
    limits_wanted = Signal()

    def __init__(self, state: CaseState, method_choice: MethodChoice) -> None:
        super().__init__()
        self._state = state
        self.method = QComboBox()
        self.method.setAccessibleName("Method")
        self.method.addItems(NAMES)
        self.limits = dialogs.button("Limits…", self.limits_wanted.emit)
        self.calibration = theme.label(style="muted")
        grid = QGridLayout(self)
        grid.setContentsMargins(14, 6, 14, 6)
        grid.addWidget(theme.label("Method", wrap=False), 0, 0)
        grid.addWidget(self.method, 0, 1)
        grid.addWidget(self.limits, 0, 2)
        grid.addWidget(self.calibration, 1, 0, 1, 3)
        grid.setColumnStretch(1, 1)
        self.method.textActivated.connect(method_choice.use_method)
        self.method.textActivated.connect(
            self._refresh
        )  # It names the case's method, not the one on its way.
        state.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        case = self._state.case
        self.method.setCurrentText(case.settings.method)
        parts = [f"Calibration: {case.calibration.name}."] if case.calibration else []
        if case.settings.limits != Limits():
            parts.append("The limits or the threshold's rule are the lab's own.")
        self.calibration.setText(" ".join(parts))
        self.calibration.setVisible(bool(parts))
