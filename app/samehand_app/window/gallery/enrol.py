"""Asks for a new writer's name, and where the samples come from."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QRadioButton, QWidget

from samehand.cases.case import Case, CasePage
from samehand_app.presentation.wording import counted
from samehand_app.window import dialogs


class EnrolDialog(QDialog):
    def __init__(
        self, parent: QWidget, case: Case, enrol: Callable[[str, Sequence[Path | CasePage]], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Enrol a writer")
        known = case.used("known")
        self.name = QLineEdit()
        self.from_files = QRadioButton("Scans that I choose next")
        self.from_files.setChecked(True)
        self.from_case = QRadioButton(
            f"The open case's {counted(len(known), 'known page')}, with their edits"
        )
        self.from_case.setEnabled(bool(known))
        self.from_case.clicked.connect(lambda: self.name.setText(self.name.text() or case.details.writer))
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
