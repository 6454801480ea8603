"""How the error falls with more questioned text or more specimens, and where this comparison stands."""

import math

from samehand_app.presentation import wording
from samehand_app.presentation.colours import Colours, tinted
from samehand_app.window.widgets.plot import FindingPlot

_TICKS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000)
_HEADROOM = 1.45
"""Leaves the top of the plot to its captions."""


class CurvePlot(FindingPlot):
    def __init__(self) -> None:
        super().__init__("Error against the amount of writing")
        self.getAxis("bottom").setTicks([[(math.log10(count), str(count)) for count in _TICKS]])
        self.getAxis("left").setWidth(42)
        self.setMinimumHeight(140)

    def draw(self, colours: Colours) -> None:
        if not self.finding or not self.finding.curve:
            self.setAccessibleDescription("")
            return
        curve, amount = self.finding.curve, wording.amount_of(self.finding)
        unit = wording.terms_for(self.finding.kind).amount
        x = [math.log10(point.characters) for point in curve]
        errors = [100 * point.equal_error for point in curve]
        here = math.log10(max(amount, 1))
        low, high, top = min(x[0], here), max(x[-1], here), max(*errors, 0.1)
        self.trace(x, errors, colours.accent, fillLevel=0, brush=tinted(colours.accent, 0.12))
        self.dashes((here, here), (0, top * 1.1), colours.text)
        along = (here - low) / ((high - low) or 1)
        self.caption(f"you are here: {amount:.0f}", here, top * 1.1, colours.text, (along, 1))
        step = next(step for step in (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50) if top / step <= 3)
        self.getAxis("left").setTicks([[(index * step, f"{index * step:g}%") for index in range(4)]])
        self.setRange(xRange=(low, high), yRange=(0, top * _HEADROOM), padding=0.04)
        self.setAccessibleDescription(
            "; ".join(f"{point.equal_error:.1%} at {point.characters:.0f} {unit}" for point in curve)
        )
