"""The bar above the pages with levels, gamma, channel and inversion. They are for viewing only."""

from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QSlider, QWidget

from samehand.cases.bench_records import Adjustments, Channel
from samehand.cases.observations import UNADJUSTED
from samehand_app.window import dialogs
from samehand_app.window.controllers.bench import Bench
from samehand_app.window.pages.panes import Panes
from samehand_app.window.widgets.layouts import row

_CHANNELS: tuple[Channel, ...] = get_args(Channel)


class AdjustmentBar(QWidget):
    def __init__(self, bench: Bench, panes: Panes) -> None:
        super().__init__()
        self._bench, self._panes, self._showing = bench, panes, False
        self.black, self.white = _slider("Black level", 0, 254), _slider("White level", 1, 255)
        self.gamma = _slider("Gamma", 2, 30)
        self.channel = QComboBox()
        self.channel.setAccessibleName("Colour channel")
        self.channel.addItems(["Colour", *(name.capitalize() for name in _CHANNELS[1:])])
        self.inverted, self.everywhere = QCheckBox("Invert"), QCheckBox("All pages")
        self.everywhere.setChecked(True)
        self.everywhere.setToolTip("Adjust all pages on show alike, or only the one whose name is underlined")
        self.reset = dialogs.button("Reset", lambda: self._apply(UNADJUSTED))
        sliders = "Black", self.black, "White", self.white, "Gamma", self.gamma
        layout = row(self.channel, *sliders, self.inverted, self.everywhere, self.reset)
        layout.setContentsMargins(10, 4, 8, 2)
        self.setLayout(layout)
        for slider in self.black, self.white, self.gamma:
            slider.valueChanged.connect(self._moved)
        for changed in self.channel.currentIndexChanged, self.inverted.toggled, self.everywhere.toggled:
            changed.connect(self._moved)
        for changed in panes.changed, bench.changed, bench.state.changed:
            changed.connect(self._refresh)
        self._refresh()
        self.hide()

    def _moved(self) -> None:
        if not self._showing:
            black, white = self.black.value(), self.white.value()
            levels = (
                (min(black, white - 1), white)
                if self.sender() is self.black
                else (black, max(white, black + 1))
            )
            channel = _CHANNELS[self.channel.currentIndex()]
            self._apply(Adjustments(channel, *levels, self.gamma.value() / 10, self.inverted.isChecked()))

    def _apply(self, adjustments: Adjustments) -> None:
        panes = self._panes.all if self.everywhere.isChecked() else [self._panes.active]
        self._bench.adjust([page.image for pane in panes if (page := pane.corrections.page)], adjustments)

    def _refresh(self) -> None:
        page = self._panes.active.corrections.page
        now, self._showing = self._bench.adjustments(page.image) if page else UNADJUSTED, True
        for slider, value in (
            (self.black, now.black),
            (self.white, now.white),
            (self.gamma, round(10 * now.gamma)),
        ):
            slider.setValue(value)
        self.channel.setCurrentIndex(_CHANNELS.index(now.channel))
        self.inverted.setChecked(now.inverted)
        self._showing = False


def _slider(name: str, least: int, most: int) -> QSlider:
    slider = QSlider(Qt.Orientation.Horizontal)
    slider.setRange(least, most)
    slider.setAccessibleName(name)
    slider.setMinimumWidth(40)
    return slider
