"""Slant, letter height, spacing and stroke width: both sides on the background writers' spread."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from samehand.evidence.explain.traits import spread, with_unit
from samehand.evidence.explain.values import Trait
from samehand_app.presentation.colours import Colours, tinted
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.plot import Plot

_QUESTIONED_ROW, _KNOWN_ROW, _TOP = 1.15, 0.75, 2.1
"""In heights of the population's curve, with room above for the two captions."""


class TraitPlot(Plot):
    def __init__(self, trait: Trait) -> None:
        self.trait = trait
        super().__init__(trait.name)
        self.hideAxis("left")
        self.getAxis("bottom").setStyle(maxTickLevel=0)
        self.setMinimumSize(150, 100)

    def draw(self, colours: Colours) -> None:
        trait = self.trait
        values, density = spread(trait)
        self.trace(values, density, colours.border, fillLevel=0, brush=tinted(colours.undecided, 0.2))
        sides = (
            (
                "Questioned",
                [trait.questioned],
                trait.questioned,
                trait.questioned_percentile,
                colours.questioned,
                _QUESTIONED_ROW,
                "t",
            ),
            ("Known", trait.known, trait.known_mean, trait.known_percentile, colours.known, _KNOWN_ROW, "o"),
        )
        texts = []
        for place, (name, samples, mean, percentile, colour, row, symbol) in enumerate(sides):
            marks = [value for value in samples if value is not None]
            text = f"{name}: too little ink"
            if mean is not None:
                self.trace((mean, mean), (0, row), colour)
                self.addItem(
                    pg.ScatterPlotItem(
                        marks, [row] * len(marks), symbol=symbol, size=10, pen=colours.window, brush=colour
                    )
                )
                text = f"{name} {with_unit(mean, trait.unit)}, percentile {percentile:.0f}"
            self.caption(text, values[0], _TOP, colour, (0, 0.72 * -place))
            texts.append(text)
        self.setRange(xRange=(values[0], values[-1]), yRange=(0, _TOP), padding=0.02)
        self.setAccessibleDescription("; ".join(texts))


class TraitsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.plots: list[TraitPlot] = []
        self._traits: Sequence[Trait] = ()
        self._layout = QGridLayout(self)
        self._layout.setContentsMargins(8, 4, 8, 2)
        self._layout.setVerticalSpacing(0)
        self._note = theme.label(style="muted")

    def set_traits(self, traits: Sequence[Trait]) -> None:
        self._traits = traits
        self._draw_next()
        self._layout.addWidget(self._note, 2, 0, 1, len(traits))
        self._note.setText(
            f"Grey: {len(traits[0].population)} background writers. A dot is one known sample. "
            "Slant is from upright, positive to the right. Stroke width tells of the pen, not the writer."
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._draw_next()

    def _draw_next(self) -> None:
        """One plot at a turn of the event loop, and only in view: all at once would stall the window."""
        if not self.isVisible():
            return
        for column, trait in enumerate(self._traits):
            if column == len(self.plots):
                self.plots.append(TraitPlot(trait))
                self._layout.addWidget(theme.label(f"{trait.name} ({trait.unit})", "heading"), 0, column)
                self._layout.addWidget(self.plots[column], 1, column)
                self._layout.setColumnStretch(column, 1)
            elif self.plots[column].trait is not trait:
                self.plots[column].trait = trait
                self.plots[column].redraw()
            else:
                continue
            QTimer.singleShot(1, self, self._draw_next)
            return
