"""HrunW: the distribution of the lengths of horizontal white runs between ink.

It encodes the spacing within and between letters (Brink, Bulacu and Schomaker 2008, section 2.3).
"""

from samehand.arrays import Floats
from samehand.ink.values import Line
from samehand.methods.histogram import ChiSquareHistogram, counts
from samehand.methods.runs import horizontal_runs

LONGEST = 80
"""Pixels. Longer runs lie between words and between ascenders, and so depend on the text."""


class HrunW(ChiSquareHistogram):
    name = "hrunw"
    title = "HrunW"

    def measure(self, line: Line) -> Floats:
        _, white = horizontal_runs(line.mask)
        return counts(white - 1, LONGEST)
