"""What the examiner writes about the case, and the opinions on record."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

from samehand.cases.records import Opinion
from samehand_app.window import dialogs
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.widgets import theme

_FIELDS = {"title": "Case name or number", "examiner": "Examiner", "writer": "Known writer"}


class Notes(QWidget):
    opinion_wanted = Signal()

    def __init__(self, state: CaseState) -> None:
        super().__init__()
        self._state = state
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
        layout.addWidget(self.opinion)
        layout.addWidget(self.record)
        for field in self.fields.values():
            field.textEdited.connect(self._typed)
        self.notes.textChanged.connect(self._typed)
        state.opened.connect(self._load)
        state.changed.connect(self._show_opinion)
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
        opinions = self._state.case.opinions
        self.opinion.setText(_described(opinions[-1]) if opinions else "No opinion is on record.")
        self.record.setText("Revise opinion…" if opinions else "Record opinion…")


def _described(opinion: Opinion) -> str:
    blind = ", before any finding was shown" if opinion.blind else ""
    return f"Opinion ({opinion.time.astimezone():%Y-%m-%d %H:%M}{blind}): {opinion.conclusion}"
