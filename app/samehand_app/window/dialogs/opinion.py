"""The examiner's own opinion. Nothing here is suggested by the finding."""

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from samehand.cases.opinions import with_opinion
from samehand_app.presentation.case_words import against
from samehand_app.window import dialogs, settings
from samehand_app.window.controllers.results import Results
from samehand_app.window.widgets import theme

CONCLUSIONS = (
    "Strong support for the same writer",
    "Some support for the same writer",
    "Inconclusive",
    "Some support for different writers",
    "Strong support for different writers",
)


class OpinionForm(QDialog):
    def __init__(self, parent: QWidget, results: Results) -> None:
        super().__init__(parent)
        self._results, self._state, self._question = results, results.state, results.state.question
        comparison = self._state.comparison
        self.examiner = QLineEdit(self._state.case.details.examiner or settings.text("examiner"))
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
        form.addRow(theme.label(against(comparison.questioned.name, comparison.known.name), "figure"))
        form.addRow(
            theme.label(
                "Choose a conclusion or type your own. It is dated, and stays on record if you revise it."
            )
        )
        form.addRow("&Examiner", self.examiner)
        form.addRow("&Conclusion", self.conclusion)
        form.addRow("&Grounds", self.grounds)
        form.addRow(self.buttons)
        self.resize(520, 340)
        self.conclusion.currentTextChanged.connect(self._check)
        self.examiner.textChanged.connect(self._check)
        (self.conclusion if self.examiner.text() else self.examiner).setFocus()
        self.accepted.connect(self._record)
        self._check()

    def _check(self) -> None:
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(
            bool(self.conclusion.currentText().strip() and self.examiner.text().strip())
        )

    def _record(self) -> None:
        words = self.examiner.text(), self.conclusion.currentText(), self.grounds.toPlainText()
        settings.settings().setValue("examiner", words[0])
        if not self._state.case.hides(self._question):
            self._results.log(self._results.current)  # The finding on show is what the opinion may rest on.
        self._state.record(with_opinion(self._state.case, *words, self._question))
        self._results.log(self._results.current)
