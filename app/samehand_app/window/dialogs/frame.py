"""A page's exact turn and resolution."""

from PySide6.QtWidgets import QCheckBox, QDialog, QDoubleSpinBox, QFormLayout, QSpinBox, QWidget

from samehand.ink.editing import DPI_RANGE
from samehand.ink.values import Page
from samehand_app.window import dialogs
from samehand_app.window.controllers.corrections import Corrections
from samehand_app.window.widgets import theme


class FrameForm(QDialog):
    def __init__(self, parent: QWidget, corrections: Corrections, page: Page) -> None:
        super().__init__(parent)
        self._corrections = corrections
        edits = corrections.edits
        self.setWindowTitle("Turn and resolution")
        self.turn = QDoubleSpinBox()
        self.turn.setRange(-180, 180)
        self.turn.setDecimals(1)
        self.turn.setSingleStep(0.5)
        self.turn.setSuffix("° clockwise")
        self.turn.setValue(corrections.turn)
        self.dpi = QSpinBox()
        self.dpi.setRange(*DPI_RANGE)
        self.dpi.setSingleStep(50)
        self.dpi.setSuffix(" dpi")
        self.dpi.setValue(round(page.dpi))
        self.automatic = QCheckBox("Take it from the &file, or infer it")
        self.automatic.toggled.connect(self.dpi.setDisabled)
        self.automatic.setChecked(edits.dpi is None)
        source = "set by you" if edits.dpi else "inferred" if page.dpi_inferred else "as the file states"
        form = QFormLayout(self)
        form.addRow(theme.label(f"{page.file} is read at {page.dpi:.0f} dpi, {source}."))
        form.addRow("&Turn", self.turn)
        form.addRow("&Resolution", self.dpi)
        form.addRow("", self.automatic)
        form.addRow(
            theme.label(
                "Measures and the papers' methods need the true resolution: check it with the ruler.",
                "muted",
            )
        )
        form.addRow(dialogs.buttons(self, "Apply"))
        dialogs.size_to_fit(self, 420)
        self.accepted.connect(self._apply)

    def _apply(self) -> None:
        dpi = None if self.automatic.isChecked() else float(self.dpi.value())
        self._corrections.reframe("Set turn and resolution", self.turn.value(), dpi)
