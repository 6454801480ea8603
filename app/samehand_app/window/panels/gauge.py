"""The distance of a comparison, on the scale of same-writer and different-writer distances."""

import math
from bisect import bisect_left
from itertools import accumulate

import pyqtgraph as pg

from samehand.evidence.finding import Gauge
from samehand_app.presentation import wording
from samehand_app.presentation.colours import Colours, tinted
from samehand_app.window.widgets.plot import FindingPlot

_MARKER_HEIGHT, _TOP, _BOTTOM = 1.12, 1.5, -0.34
"""In heights of the taller distribution, with room above for the marker's name and below for the others."""
_REACH = 2.5


class GaugePlot(FindingPlot):
    def __init__(self) -> None:
        super().__init__("Gauge of the distance")
        self.hideAxis("left")
        self.getAxis("bottom").setStyle(maxTextLevel=0)
        self.getAxis("bottom").setTickDensity(1.5)
        self.setMinimumHeight(130)

    def draw(self, colours: Colours) -> None:
        finding = self.finding
        if not finding or not finding.gauge or finding.distance is None or finding.threshold is None:
            self.setAccessibleDescription("")
            return
        gauge, distance, threshold = finding.gauge, finding.distance, finding.threshold
        low = min(gauge.distances[0], distance)
        high = max(_end_of_scale(gauge), distance, gauge.different_above or threshold)
        band = (
            low if gauge.same_below is None else gauge.same_below,
            high if gauge.different_above is None else gauge.different_above,
        )
        self.trace(
            band,
            (1, 1),
            colours.undecided,
            pen=None,
            fillLevel=0,
            brush=tinted(colours.undecided, 0.22),
        )
        peak = max(*gauge.same_density, *gauge.different_density) or 1.0
        for density, colour in (
            (gauge.same_density, colours.same),
            (gauge.different_density, colours.different),
        ):
            # The root keeps a wide distribution visible beside a narrow one, and keeps their crossing.
            heights = [math.sqrt(value / peak) for value in density]
            self.trace(gauge.distances, heights, colour, fillLevel=0, brush=tinted(colour, 0.22))
        called = wording.terms_for(finding.kind)
        self.caption(called.same, low, 0, colours.same, (0, 0))
        self.caption(called.different, high, 0, colours.different, (1, 0))
        self.dashes((threshold, threshold), (0, 1), colours.text)
        self.trace((distance, distance), (0, _MARKER_HEIGHT), colours.text)
        self.addItem(
            pg.ScatterPlotItem(
                [distance], [_MARKER_HEIGHT], symbol="t", size=11, pen=None, brush=colours.text
            )
        )
        along = (distance - low) / (high - low)
        self.caption("this comparison", distance, _MARKER_HEIGHT + 0.03, colours.text, (along, 1))
        self.setRange(xRange=(low, high), yRange=(_BOTTOM, _TOP), padding=0.02)
        self.setAccessibleDescription(
            f"Distance {distance:.3g}, threshold {threshold:.3g}, "
            f"inconclusive from {band[0]:.3g} to {band[1]:.3g}"
        )


def _end_of_scale(gauge: Gauge) -> float:
    """A long thin tail of different writers is cut, or it would squeeze what matters into a corner."""
    running = list(accumulate(gauge.different_density))
    start, middle = gauge.distances[0], gauge.distances[bisect_left(running, running[-1] / 2)]
    return (
        min(gauge.distances[-1], start + _REACH * (middle - start)) if middle > start else gauge.distances[-1]
    )
