"""Contour fragments, summed as VLAD: how a writer's curves depart from the usual ones nearest to them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from samehand.arrays import Floats, Integers
from samehand.ink.centre_line import centre_line
from samehand.ink.values import Line
from samehand.methods.contours import Contours, contours_of, trace

SPACING = 5
"""Contour points from one fragment to the next."""
SHORTEST = 24
"""A contour with fewer points is a speck or a pinhole, which tells of the pen rather than the writer."""
PATH_SMOOTHING = 3
"""Rounds of averaging neighbours, which take the pixel steps out of a centre line."""


@dataclass(frozen=True, eq=False)
class Curves:
    """Closed curves, and the points on them at which fragments are taken."""

    contours: Contours
    points: Floats
    origins: Integers

    @classmethod
    def of(cls, contours: Contours, smoothing: int = 0) -> Self:
        points: Floats = contours.points.astype(np.float32)
        if smoothing:
            before, after = contours.along(-1), contours.along(1)
            for _ in range(smoothing):
                points = (points + points.take(before, axis=0) + points.take(after, axis=0)) / 3
        return cls(
            contours, points, np.flatnonzero(contours.per_point(contours.lengths >= SHORTEST))[::SPACING]
        )

    def shapes(self, reaches: Integers) -> Floats:
        """Offsets from each origin to the points `reaches` steps either way. Far ones weigh less."""
        steps = np.concatenate([-reaches[::-1], reaches])
        points = self.points.view(np.complex64).ravel()  # NumPy is slow along an axis of two.
        offsets = points.take(self.contours.along(steps, self.origins)) - points[self.origins, None]
        weights = np.repeat(np.abs(steps) ** -0.5, 2).astype(np.float32)
        shapes: Floats = offsets.view(np.float32) * weights
        return shapes


def curves_of(line: Line) -> tuple[Curves, Curves]:
    """The strokes' outlines, which keep fine detail, and the pen's path, which a wider pen does not move."""
    return Curves.of(contours_of(line)), Curves.of(trace(centre_line(line.mask)), PATH_SMOOTHING)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The usual fragments of one of `curves_of`."""

    reaches: Integers
    axes: Floats
    """The d principal axes of the fragments' shapes, one a column."""
    centres: Floats
    """K x d."""

    def sums(self, curves: Curves) -> Floats:
        """The fragments' unit residuals, summed by their nearest centre."""
        shapes = curves.shapes(self.reaches) @ self.axes
        closeness = shapes @ self.centres.T
        closeness -= 0.5 * (self.centres**2).sum(axis=1)
        codes = closeness.argmax(axis=1)
        residuals = shapes - self.centres.take(codes, axis=0)
        residuals /= np.linalg.norm(residuals, axis=1, keepdims=True) + 1e-6
        sums = np.zeros_like(self.centres)
        np.add.at(sums, codes, residuals)
        return sums.ravel()
