"""Entropy: one number, the bits of the histogram of grey values (Kore and Apte 2016, III.A).

It is taken over the line boxes rather than the sheet, so that blank paper around the writing does not count.
"""

import numpy as np

from samehand.arrays import Floats
from samehand.ink.values import Line
from samehand.methods.histogram import CityBlockHistogram, counts, shares

GREYS = 256


class Entropy(CityBlockHistogram):
    name = "entropy"
    title = "Entropy"

    def measure(self, line: Line) -> Floats:
        return counts(line.grey.ravel(), GREYS)

    def finish(self, tallies: Floats) -> Floats:
        p = shares(tallies)
        bits: Floats = -np.sum(p * np.log2(np.where(p > 0, p, 1)), axis=-1, keepdims=True)
        return bits
