"""HCC: the histogram of the chain code of the outer contours (Kore and Apte 2016, III.D)."""

import numpy as np

from samehand.arrays import Floats
from samehand.ink.values import Line
from samehand.methods.contours import contours_of
from samehand.methods.histogram import CityBlockHistogram, counts

CODES = 8
_STILL = CODES
"""The step of a contour of one pixel, which goes nowhere."""
_FREEMAN = np.array([[3, 2, 1], [4, _STILL, 0], [5, 6, 7]])
"""The code of a step to each neighbour: 0 is to the right, and the codes run anticlockwise."""


def chain_codes(line: Line) -> Floats:
    """Components x 8: how often each component's outer contour steps in each direction."""
    contours = contours_of(line)
    steps = contours.offsets(1)
    codes = _FREEMAN[steps[:, 1] + 1, steps[:, 0] + 1]
    rows = len(contours.lengths)
    table = counts(contours.per_point(np.arange(rows)) * (CODES + 1) + codes, rows * (CODES + 1))
    return table.reshape(rows, CODES + 1)[contours.outer, :CODES]


class Hcc(CityBlockHistogram):
    name = "hcc"
    title = "HCC"

    def measure(self, line: Line) -> Floats:
        tally: Floats = chain_codes(line).sum(axis=0)
        return tally
