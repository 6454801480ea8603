"""VBHCC: the variance between components of each bin of the chain code's histogram.

It measures how consistent a hand is (Kore and Apte 2016, III.E).
"""

import numpy as np

from samehand.arrays import Floats
from samehand.ink.values import Line
from samehand.methods.hcc import CODES, chain_codes
from samehand.methods.histogram import CityBlockHistogram, shares

SHORTEST = 40
"""Contour steps. The histogram of a dot or a speck is chance, and would swamp the variance."""


class Vbhcc(CityBlockHistogram):
    name = "vbhcc"
    title = "VBHCC"

    def measure(self, line: Line) -> Floats:
        """The number of components, the sum of their histograms, and the sum of their squares."""
        codes = chain_codes(line)
        histograms = shares(codes[codes.sum(axis=1) >= SHORTEST])
        return np.concatenate([[len(histograms)], histograms.sum(axis=0), (histograms**2).sum(axis=0)])

    def finish(self, tallies: Floats) -> Floats:
        moments = tallies[..., 1:] / np.maximum(tallies[..., :1], 1)
        variances: Floats = np.maximum(moments[..., CODES:] - moments[..., :CODES] ** 2, 0)
        return variances
