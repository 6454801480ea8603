"""An item's label, details, kind and writer; and a writer's name."""

from collections.abc import Iterable

from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QWidget

from samehand.cases.case import Case
from samehand.cases.records import Id, ItemDetails
from samehand.errors import InputError
from samehand.measurement.values import KINDS
from samehand_app.presentation.case_words import kind_in_words
from samehand_app.window import dialogs
from samehand_app.window.controllers.results import Results
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.widgets import theme

QUESTIONED, NEW_WRITER = "Nobody: it is questioned", "A new writer"


class _ChangeForm(QDialog):
    """Stays open, with the reason, if the case refuses the change."""

    def __init__(self, parent: QWidget, state: CaseState, title: str) -> None:
        super().__init__(parent)
        self.state, self.form, self.problem = state, QFormLayout(self), theme.label(style="notice")
        self.setWindowTitle(title)
        self.problem.hide()

    def changed(self, case: Case) -> Case:
        raise NotImplementedError

    def finish_layout(self) -> None:
        self.form.addRow(self.problem)
        self.form.addRow(dialogs.buttons(self, "Apply"))
        self.setMinimumWidth(460)

    def done(self, result: int) -> None:
        if result == QDialog.DialogCode.Accepted:
            try:
                self.state.change(self.windowTitle(), self.changed(self.state.case))
            except InputError as error:
                self.problem.setText(f"{error}.")
                self.problem.show()
                return
        super().done(result)


class WriterForm(_ChangeForm):
    def __init__(self, parent: QWidget, state: CaseState, writer_id: Id) -> None:
        super().__init__(parent, state, "Name the writer")
        self._id, self.name = writer_id, QLineEdit(state.case.sides[writer_id].name)
        self.name.selectAll()
        self.form.addRow("&Name", self.name)
        self.finish_layout()

    def changed(self, case: Case) -> Case:
        return case.with_writer(self._id, name=self.name.text())


class ItemForm(_ChangeForm):
    def __init__(self, parent: QWidget, results: Results, item_id: Id) -> None:
        super().__init__(parent, results.state, "Label and details")
        case, measured = results.state.case, results.measured_item(item_id)
        item, self._id = case.item(item_id), item_id
        self.label, self.description = QLineEdit(item.label), QLineEdit(item.details.description)
        self.date_written = QLineEdit(item.details.date_written, placeholderText="Such as May 2021")
        self.receipt = QLineEdit(item.details.receipt, placeholderText="If it did not come with the rest")
        self.source = _choice(_optional("requested", "collected"), item.details.source)
        self.form_of = _choice(_optional("original", "copy"), item.details.form)
        found = measured.measurement if measured else None
        recognised = f": {kind_in_words(found.kind, found.script, None)}" if found else ""
        self.kind = _choice(
            [(f"As recognised{recognised}", None), *((k.capitalize(), k) for k in KINDS)], item.kind
        )
        writers = [(writer.name, writer.name) for writer in case.writers]
        owner = case.sides[item.writer].name if item.writer else None
        self.writer = _choice([(QUESTIONED, None), *writers, (NEW_WRITER, "")], owner)
        self.new_writer = QLineEdit()
        self.label.selectAll()
        self.form.addRow(theme.label(", ".join(page.label for page in item.pages[:6]), "muted"))
        for name, field in (
            ("&Label", self.label),
            ("&Description", self.description),
            ("Date w&ritten", self.date_written),
            ("Requested or &collected", self.source),
            ("&Original or copy", self.form_of),
            ("Recei&pt and condition", self.receipt),
            ("&Kind of writing", self.kind),
            ("Known to be &by", self.writer),
            ("The new writer's &name", self.new_writer),
        ):
            self.form.addRow(name, field)
        self.writer.currentIndexChanged.connect(self._offer_name)
        self._offer_name()
        self.finish_layout()

    def _offer_name(self) -> None:
        self.form.setRowVisible(self.new_writer, self.writer.currentData() == "")

    def changed(self, case: Case) -> Case:
        details = ItemDetails(
            description=self.description.text().strip(),
            date_written=self.date_written.text().strip(),
            source=self.source.currentData(),
            form=self.form_of.currentData(),
            receipt=self.receipt.text().strip(),
        )
        writer = self.new_writer.text() if self.writer.currentData() == "" else self.writer.currentData()
        case = case.with_owner(self._id, writer)
        return case.with_item(
            self._id, label=self.label.text(), details=details, kind=self.kind.currentData()
        )


def _optional(*values: str) -> list[tuple[str, str | None]]:
    return [("Not stated", ""), *((value.capitalize(), value) for value in values)]


def _choice(options: Iterable[tuple[str, str | None]], chosen: str | None) -> QComboBox:
    box = QComboBox()
    for index, (text, value) in enumerate(options):
        box.addItem(text, value)
        if value == chosen:
            box.setCurrentIndex(index)
    return box
