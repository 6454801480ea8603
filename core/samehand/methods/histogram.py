"""What the papers' methods share: a histogram, and one of two distances."""

import numpy as np

from samehand.arrays import Floats, Integers
from samehand.ink.values import Ink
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


class Histogram(Method):
    def finish(self, tallies: Floats) -> Floats:
        return shares(tallies)

    def obstacle(self, ink: Ink) -> str | None:
        """Any two empty profiles are equal, and would pass for one writer's."""
        if ink.lines and not self.profile([ink]).any():
            return f"{self.title} finds none of the shapes that it counts"
        return None


class ChiSquareHistogram(Histogram):
    """The kind that Brink, Bulacu and Schomaker use."""

    def distances(self, questioned: Floats, known: Floats) -> Floats:
        return chi_square(questioned, known)


class CityBlockHistogram(Histogram):
    """The kind that Kore and Apte use."""

    def distances(self, questioned: Floats, known: Floats) -> Floats:
        return city_block(questioned, known)
