"""The examiner's own opinion. Nothing here is suggested by the finding."""

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from samehand.cases.items import same_name
from samehand.cases.opinions import standing, with_opinion
from samehand.cases.records import ConclusionScale
from samehand.errors import InputError
from samehand_app.presentation.case_words import against
from samehand_app.report.lab import read_lab
from samehand_app.window import dialogs, settings
from samehand_app.window.controllers.results import Results
from samehand_app.window.dialogs.examiner import likely_examiner
from samehand_app.window.widgets import theme


class OpinionForm(QDialog):
    def __init__(self, parent: QWidget, results: Results) -> None:
        super().__init__(parent)
        self._results, self._state, self._question = results, results.state, results.state.question
        comparison = self._state.comparison
        self.examiner = QLineEdit(likely_examiner(self._state))
        self.revises, self.refusal = QCheckBox(), theme.label(style="notice")
        self.setWindowTitle("Record my opinion")
        self.conclusion = QComboBox()
        self.conclusion.setEditable(True)
        self.conclusion.setCompleter(None)  # type: ignore[arg-type]
        self.meaning = theme.label(style="muted")
        self._scale: ConclusionScale | None = None
        try:
            self._scale = read_lab().scale
        except InputError as error:
            self.meaning.setText(f"There is no scale to choose from. {error}.")
        self._meanings = {step.conclusion: step.meaning for step in self._scale.steps} if self._scale else {}
        self.conclusion.addItems(list(self._meanings))
        self.qualifications = QLineEdit(placeholderText="Title and qualifications, for the signature block")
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
        form.addRow("", self.revises)
        form.addRow("", self.refusal)
        self._form = form
        form.addRow("&Qualifications", self.qualifications)
        form.addRow("&Conclusion", self.conclusion)
        form.addRow("", self.meaning)
        form.addRow("&Grounds", self.grounds)
        form.addRow(self.buttons)
        self.resize(560, 420)
        self.conclusion.currentTextChanged.connect(self._check)
        self.examiner.textChanged.connect(self._check)
        self.revises.toggled.connect(self._check)
        (self.conclusion if self.examiner.text() else self.examiner).setFocus()
        self.accepted.connect(self._record)
        self.examiner.textChanged.connect(self._recall_qualifications)
        self._recall_qualifications()
        self._check()

    def _recall_qualifications(self) -> None:
        """Those last given under this name, so that nobody takes over another's."""
        if not self.qualifications.isModified():
            name = self.examiner.text()
            earlier = [settings.text("qualifications")] * (name == settings.text("examiner"))
            earlier += [each.qualifications for each in self._state.case.opinions if each.examiner == name]
            self.qualifications.setText(earlier[-1] if earlier else "")

    def _check(self) -> None:
        if self._scale:
            self.meaning.setText(self._meanings.get(self.conclusion.currentText(), ""))
        allowed = self._check_name()
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(
            bool(allowed and self.conclusion.currentText().strip() and self.examiner.text().strip())
        )

    def _check_name(self) -> bool:
        """An opinion on record is revised only by someone who has said that it is theirs."""
        state, name = self._state, self.examiner.text()
        copy, known = state.case.review_copy, state.knows_examiner and state.is_at_work(name)
        refused = bool(copy and name.strip() and same_name(name, copy.first_examiner))
        asks = not known and any(
            same_name(each.examiner, name) for each in standing(state.case, self._question) if name.strip()
        )
        self.revises.setText(f"I am {name.strip()}, and revise my own opinion".replace("&", "&&"))
        self.refusal.setText(f"This is a copy for a second examiner, who cannot be {name.strip()}.")
        self._form.setRowVisible(self.revises, asks)
        self._form.setRowVisible(self.refusal, refused)
        return not refused and (not asks or self.revises.isChecked())

    def _record(self) -> None:
        words = self.examiner.text(), self.conclusion.currentText(), self.grounds.toPlainText()
        qualifications = self.qualifications.text()
        settings.settings().setValue("examiner", words[0])
        settings.settings().setValue("qualifications", qualifications)
        if not self._state.case.hides(self._question):
            self._results.log(self._results.current)  # The finding on show is what the opinion may rest on.
        self._state.record(
            with_opinion(self._state.case, *words, self._question, self._scale, qualifications)
        )
        self._state.name_examiner(words[0])
        self._results.log(self._results.current)
