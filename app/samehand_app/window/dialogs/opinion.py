"""The examiner's own opinion. Nothing here is suggested by the finding."""

from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QPlainTextEdit, QWidget

from samehand_app.window import dialogs
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.widgets import theme

CONCLUSIONS = (
    "Strong support for the same writer",
    "Some support for the same writer",
    "Inconclusive",
    "Some support for different writers",
    "Strong support for different writers",
)


class OpinionForm(QDialog):
    def __init__(self, parent: QWidget, state: CaseState) -> None:
        super().__init__(parent)
        self._state = state
        self.setWindowTitle("Record my opinion")
        self.conclusion = QComboBox()
        self.conclusion.setEditable(True)
        self.conclusion.setCompleter(None)  # type: ignore[arg-type]
        self.conclusion.addItems(CONCLUSIONS)
        self.conclusion.setCurrentIndex(-1)
        self.grounds = QPlainTextEdit()
        self.grounds.setTabChangesFocus(True)
        self.buttons = dialogs.buttons(self, "Record")
        form = QFormLayout(self)
        form.addRow(
            theme.label(
                "Choose a conclusion or type your own. It is dated, and stays on record if you revise it."
            )
        )
        form.addRow("&Conclusion", self.conclusion)
        form.addRow("&Grounds", self.grounds)
        form.addRow(self.buttons)
        self.resize(520, 300)
        self.conclusion.currentTextChanged.connect(self._check)
        self.accepted.connect(self._record)
        self._check()

    def _check(self) -> None:
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(
            bool(self.conclusion.currentText().strip())
        )

    def _record(self) -> None:
        self._state.record(
            self._state.case.with_opinion(self.conclusion.currentText(), self.grounds.toPlainText())
        )
