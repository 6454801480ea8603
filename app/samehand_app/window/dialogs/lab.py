"""The lab's letterhead, conclusion scale and paper."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from samehand.cases.items import one_line
from samehand.cases.records import ConclusionScale, ScaleStep
from samehand.errors import InputError
from samehand_app.report.document import PAPERS
from samehand_app.report.lab import SCALES, Lab, lab_path, read_lab, save_lab
from samehand_app.report.letterhead import read_logo
from samehand_app.window import dialogs
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import row

_PICTURES = "Pictures (*.png *.jpg *.jpeg *.bmp);;All files (*)"


class LabForm(QDialog):
    """Stays open, with the reason, if the settings cannot be saved."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Lab settings")
        self.problem = theme.label(style="notice")
        try:
            lab, trouble = read_lab(), ""
        except InputError as error:
            lab, trouble = Lab(), f"{error}. Saving replaces them."
        self.name, self.scale_name, self.logo, self._logo = QLineEdit(lab.name), QLineEdit(), QLabel(), b""
        self.address = QPlainTextEdit(lab.address, placeholderText="Any lines that go under the name")
        self.address.setTabChangesFocus(True)
        self.address.setFixedHeight(4 * self.fontMetrics().height())
        self.remove_logo = dialogs.button("Remove", partial(self._show_logo, b""))
        self.paper = QComboBox()
        self.paper.addItems(list(PAPERS))
        self.paper.setCurrentText(lab.paper)
        self.steps = QTableWidget(0, 2)
        self.steps.setAccessibleName("Steps of the scale")
        self.steps.setTabKeyNavigation(False)
        self.steps.setHorizontalHeaderLabels(["Conclusion", "What it means"])
        self.steps.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.steps.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self._lay_out()
        self._show_logo(lab.logo)
        self.show_scale(lab.scale)
        self._say(trouble)

    def _lay_out(self) -> None:
        ready, menu = QPushButton("Start &from", autoDefault=False), QMenu(self)
        for scale in SCALES:
            menu.addAction(scale.name, partial(self.show_scale, scale))
        ready.setMenu(menu)
        choose = partial(dialogs.choose_file, self, "Choose the logo", _PICTURES, self.use_logo)
        add = dialogs.button("Add a s&tep", self._add_step)
        remove = dialogs.button("&Remove the step", lambda: self.steps.removeRow(self.steps.currentRow()))
        form = QFormLayout(self)
        form.addRow("&Laboratory", self.name)
        form.addRow("&Address", self.address)
        form.addRow("Logo", row(self.logo, dialogs.button("&Choose…", choose), self.remove_logo, None))
        form.addRow("Paper", row(self.paper, None))
        form.addRow("Conclusion scale", row(self.scale_name, ready, grow=self.scale_name))
        self.scale_name.setAccessibleName("Name of the conclusion scale")
        self.paper.setAccessibleName("Paper")
        form.addRow(self.steps)
        form.addRow(row(add, remove, None))
        kept = f"An opinion keeps the scale on which it was given. These settings are kept in {lab_path()}."
        form.addRow(theme.label(kept, "muted"))
        form.addRow(self.problem)
        form.addRow(dialogs.buttons(self, "Save"))
        self.resize(720, 640)

    def show_scale(self, scale: ConclusionScale) -> None:
        self.scale_name.setText(scale.name)
        self.steps.setRowCount(len(scale.steps))
        for number, step in enumerate(scale.steps):
            for column, words in enumerate((step.conclusion, step.meaning)):
                self.steps.setItem(number, column, QTableWidgetItem(words))

    def use_logo(self, path: Path) -> None:
        try:
            self._show_logo(read_logo(path))
            self._say("")
        except InputError as error:
            self._say(f"{error}.")

    def done(self, result: int) -> None:
        if result == QDialog.DialogCode.Accepted:
            try:
                save_lab(self._typed())
            except (InputError, ValueError) as error:
                self._say(f"{error}.")
                return
        super().done(result)

    def _typed(self) -> Lab:
        def cell(number: int, column: int) -> str:
            item = self.steps.item(number, column)
            return one_line(item.text()) if item else ""

        self.steps.setCurrentCell(-1, -1)  # Takes in a cell that is still being edited.
        steps = (ScaleStep(cell(number, 0), cell(number, 1)) for number in range(self.steps.rowCount()))
        return Lab(
            name=one_line(self.name.text()),
            address=self.address.toPlainText().strip(),
            logo=self._logo,
            paper=list(PAPERS)[self.paper.currentIndex()],
            scale=ConclusionScale(
                one_line(self.scale_name.text()), tuple(s for s in steps if s != ScaleStep(""))
            ),
        )

    def _add_step(self) -> None:
        number = self.steps.currentRow() + 1 or self.steps.rowCount()
        self.steps.insertRow(number)
        self.steps.setCurrentCell(number, 0)
        self.steps.edit(self.steps.currentIndex())

    def _show_logo(self, logo: bytes) -> None:
        self._logo, picture = logo, QPixmap()
        if picture.loadFromData(logo):
            smooth = Qt.TransformationMode.SmoothTransformation
            self.logo.setPixmap(picture.scaled(160, 40, Qt.AspectRatioMode.KeepAspectRatio, smooth))
        self.logo.setVisible(bool(logo))
        self.remove_logo.setEnabled(bool(logo))

    def _say(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
