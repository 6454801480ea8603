"""The two kinds of method whose profile is a normalised histogram."""

import numpy as np

from samehand.arrays import Floats, Integers
from samehand.methods.base import Method
from samehand.methods.distances import chi_square, city_block


def counts(bins: Integers, size: int) -> Floats:
    """How often each of 0 to `size` - 1 occurs. Larger values are left out."""
    return np.bincount(bins, minlength=size)[:size].astype(np.float64)


def shares(tallies: Floats) -> Floats:
    """Counts as fractions of their sum, along the last axis. No counts give zeros."""
    totals = tallies.sum(axis=-1, keepdims=True)
    fractions: Floats = tallies / np.where(totals > 0, totals, 1)
    return fractions


class ChiSquareHistogram(Method):
    """The kind that Brink, Bulacu and Schomaker use."""

    def finish(self, tallies: Floats) -> Floats:
        return shares(tallies)

    def distances(self, questioned: Floats, known: Floats) -> Floats:
        return chi_square(questioned, known)


class CityBlockHistogram(Method):
    """The kind that Kore and Apte use."""

    def finish(self, tallies: Floats) -> Floats:
        return shares(tallies)

    def distances(self, questioned: Floats, known: Floats) -> Floats:
        return city_block(questioned, known)
