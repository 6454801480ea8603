"""Asks for a new writer's name, and where the samples come from."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QRadioButton, QWidget

from samehand.galleries.measuring import Source
from samehand_app.presentation.wording import counted
from samehand_app.window import dialogs
from samehand_app.window.controllers.state import CaseState


class EnrolDialog(QDialog):
    def __init__(
        self, parent: QWidget, state: CaseState, enrol: Callable[[str, Sequence[Source]], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Enrol a writer")
        writer = state.comparison.known
        known = [item for item in state.items_on("known") if item.used and item.writer]
        self.name = QLineEdit()
        self.from_files = QRadioButton("Scans that I choose next")
        self.from_files.setChecked(True)
        self.from_case = QRadioButton(
            f"The {counted(len(known), 'item')} of the writer on show, with their edits"
        )
        self.from_case.setEnabled(bool(known))
        self.from_case.clicked.connect(lambda: self.name.setText(self.name.text() or writer.name))
        box = dialogs.buttons(self, "Enrol")
        accept = box.button(QDialogButtonBox.StandardButton.Ok)
        accept.setEnabled(False)
        self.name.textChanged.connect(lambda name: accept.setEnabled(bool(name.strip())))
        form = QFormLayout(self)
        form.addRow("&Name", self.name)
        form.addRow("Samples", self.from_files)
        form.addRow("", self.from_case)
        form.addRow(box)

        def accepted() -> None:
            name = self.name.text()
            if self.from_case.isChecked():
                enrol(name, known)
            else:
                dialogs.choose_files(
                    parent, "The writer's samples", dialogs.SCANS, lambda paths: enrol(name, paths)
                )

        self.accepted.connect(accepted)
