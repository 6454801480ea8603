"""What the report's statement says of the case, in the examiner's words."""

from PySide6.QtWidgets import QDialog, QFormLayout, QPlainTextEdit, QWidget

from samehand_app.window import dialogs
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.widgets import theme

_FIELDS = {
    "client": ("&Client", "Who asked, with their address and reference"),
    "request": ("&Request", "The question, as it was put"),
    "information": ("&Information given", "What you were told about the case"),
    "receipt": ("Recei&pt of the items", "When, from whom, how, and in what state"),
    "work": ("&What you did", "Such as: examined the originals under a microscope"),
    "limitations": ("&Limitations", "What held your examination back, and anything that you did not examine"),
}


class StatementForm(QDialog):
    def __init__(self, parent: QWidget, state: CaseState) -> None:
        super().__init__(parent)
        self._state, self.fields, form = state, dict[str, QPlainTextEdit](), QFormLayout(self)
        self.setWindowTitle("Client, request and receipt")
        form.addRow(
            theme.label(
                "The report's statement gives these in your words, and leaves out any that is empty.", "muted"
            )
        )
        for name, (title, hint) in _FIELDS.items():
            field = self.fields[name] = QPlainTextEdit(
                getattr(state.case.details, name), placeholderText=hint
            )
            field.setTabChangesFocus(True)
            field.setMinimumHeight(3 * field.fontMetrics().height())
            form.addRow(title, field)
        form.addRow(dialogs.buttons(self, "Apply"))
        self.resize(640, 520)
        self.accepted.connect(self._record)

    def _record(self) -> None:
        typed = {name: field.toPlainText().strip() for name, field in self.fields.items()}
        self._state.record(self._state.case.with_details(**typed))
