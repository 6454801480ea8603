"""What the examiner writes about the case, and the opinions on record."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

from samehand.cases.items import one_line
from samehand.cases.opinions import changes_since, standing
from samehand.cases.records import Opinion
from samehand.cases.reviews import standing_reviews
from samehand_app.presentation.case_words import signed, staleness
from samehand_app.presentation.observation_words import review_in_words
from samehand_app.presentation.wording import counted
from samehand_app.window import dialogs
from samehand_app.window.controllers.results import Results
from samehand_app.window.dialogs.statement import StatementForm
from samehand_app.window.widgets import theme

_FIELDS = {"title": "Case name or number", "examiner": "Examiner at work"}


class Notes(QWidget):
    opinion_wanted = Signal()

    def __init__(self, results: Results) -> None:
        super().__init__()
        self._results, self._state = results, results.state
        self.fields = {name: QLineEdit() for name in _FIELDS}
        self.notes = QPlainTextEdit()
        self.notes.setTabChangesFocus(True)
        self.opinion = theme.label(style="muted")
        self.record = dialogs.button("Record opinion…", self.opinion_wanted.emit)
        layout = QVBoxLayout(self)
        layout.setSpacing(3)
        for title, editor in zip(
            (*_FIELDS.values(), "Notes"), (*self.fields.values(), self.notes), strict=True
        ):
            editor.setAccessibleName(title)
            layout.addWidget(theme.label(title, "muted"))
            layout.addWidget(editor)
            layout.addSpacing(4)
        form = partial(StatementForm, self, self._state)
        layout.addWidget(dialogs.button("Client and request…", lambda: dialogs.show(form())))
        layout.addWidget(self.opinion)
        layout.addWidget(self.record)
        for field in self.fields.values():
            field.textEdited.connect(self._typed)
        self.notes.textChanged.connect(self._typed)
        results.state.opened.connect(self._load)
        results.changed.connect(self._show_opinion)
        self._show_opinion()

    def _typed(self) -> None:
        typed = {name: field.text() for name, field in self.fields.items()}
        self._state.record(self._state.case.with_details(notes=self.notes.toPlainText(), **typed))

    def _load(self) -> None:
        details = self._state.case.details
        for name, field in self.fields.items():
            field.setText(getattr(details, name))
        with QSignalBlocker(self.notes):
            self.notes.setPlainText(details.notes)

    def _show_opinion(self) -> None:
        case, question, current = self._state.case, self._state.question, self._results.current
        if self.fields["examiner"].text() != case.details.examiner:
            self.fields["examiner"].setText(case.details.examiner)
        here = standing(case, question)
        finding = current.finding if current else None
        parts = [_described(each, changes_since(each, case, finding)) for each in here]
        if case.hides(question):
            parts = ["The opinions on record stay hidden until you record yours."] * bool(here)
        others = [each for each in standing(case) if each.question != question]
        old = sum(bool(changes_since(each, case)) for each in others)
        elsewhere = (
            f"On other questions: {counted(len(others), 'opinion')}{f', {old} out of date' * bool(old)}."
        )
        parts = [*(parts or ["No opinion on this question is on record."]), *[elsewhere] * bool(others)]
        parts += [review_in_words(case, each) for each in standing_reviews(case) if not case.hidden]
        self.opinion.setText("\n\n".join(parts))
        mine = self._state.knows_examiner and any(
            each.examiner == one_line(case.details.examiner) for each in here
        )
        self.record.setText("Revise opinion…" if mine else "Record opinion…")
        self.record.setEnabled(self._state.comparison.complete)


def _described(opinion: Opinion, changes: tuple[str, ...]) -> str:
    who = signed(opinion, f"{opinion.time.astimezone():%Y-%m-%d %H:%M}")
    return f"{opinion.conclusion}\n{who}" + f"\nOut of date. {staleness(changes)}" * bool(changes)
