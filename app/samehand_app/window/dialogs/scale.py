"""A photo's scale, from the true distance between two of its points."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QDoubleSpinBox, QFormLayout, QWidget

from samehand.ink.editing import DPI_RANGE
from samehand.ink.values import MM_PER_PIXEL, Page
from samehand_app.window import dialogs
from samehand_app.window.controllers.corrections import Corrections
from samehand_app.window.widgets import theme


class ScaleForm(QDialog):
    def __init__(self, parent: QWidget, corrections: Corrections, page: Page, pixels: float) -> None:
        """`pixels` is the distance between the two points on `page`."""
        super().__init__(parent)
        self._page, self._measured = page, pixels * MM_PER_PIXEL
        self.setWindowTitle("Set the scale")
        self.distance = QDoubleSpinBox(decimals=1, minimum=0.1, maximum=2000, suffix=" mm")
        self.distance.setValue(self._measured)
        self.distance.selectAll()
        self.outcome, self.buttons = theme.label(style="muted"), dialogs.buttons(self, "Apply")
        form = QFormLayout(self)
        form.addRow(theme.label(f"At {page.dpi:.0f} dpi, the two points are {self._measured:.1f} mm apart."))
        form.addRow("True &distance", self.distance)
        form.addRow(self.outcome)
        form.addRow(self.buttons)
        self.distance.valueChanged.connect(self._check)
        self.accepted.connect(lambda: corrections.reframe("Set the scale", corrections.turn, self._dpi()))
        self._check()
        dialogs.size_to_fit(self, 400)

    def _dpi(self) -> float:
        return round(self._page.dpi * self._measured / self.distance.value(), 1)

    def _check(self) -> None:
        possible = DPI_RANGE[0] <= self._dpi() <= DPI_RANGE[1]
        limit = "" if possible else " A page must have {} to {} dpi.".format(*DPI_RANGE)
        self.outcome.setText(f"That makes the resolution {self._dpi():.0f} dpi.{limit}")
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(possible)
