"""Erasing a scan that was opened by mistake."""

from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from samehand.cases.log import scans_in
from samehand_app.window import dialogs
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.widgets import theme

_ABOUT = (
    "Its pages leave their items, and its picture leaves the case's file at the next save. Its name, its "
    "SHA-256, your reason and any findings stay in the log. This cannot be undone, and nor can the steps "
    "before it. The original file is not touched."
)


class EraseForm(QDialog):
    def __init__(self, parent: QWidget, state: CaseState, sha256: str = "") -> None:
        super().__init__(parent)
        self._state = state
        self.setWindowTitle("Erase a scan")
        self.scan, self.reason, self.kept = QComboBox(), QLineEdit(), theme.label(style="notice")
        held = {page.scan.sha256: state.case.item_of(page.id) for page in state.case.pages}
        for key, name in scans_in(state.case).items():
            where = state.case.sides[held[key].writer or held[key].id].name if key in held else "removed"
            self.scan.addItem(f"{name} ({where})", key)
        self.scan.setCurrentIndex(self.scan.findData(sha256))
        self.buttons = dialogs.buttons(self, "Erase")
        form = QFormLayout(self)
        form.addRow(theme.label(_ABOUT))
        form.addRow("&Scan", self.scan)
        form.addRow("&Reason", self.reason)
        form.addRow(self.kept)
        form.addRow(self.buttons)
        self.scan.currentIndexChanged.connect(self._check)
        self.reason.textChanged.connect(self._check)
        self.accepted.connect(lambda: state.erase(self.scan.currentData(), self.reason.text()))
        self._check()
        dialogs.size_to_fit(self, 480)

    def _check(self) -> None:
        sha256 = self.scan.currentData()
        reports = [report.file for report in self._state.case.reports if sha256 in report.scans]
        self.kept.setText(
            f"Reports that were handed in are kept as they are, and these show it: {', '.join(reports)}."
        )
        self.kept.setVisible(bool(reports))
        ready = bool(sha256 and self.reason.text().strip())
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(ready)
