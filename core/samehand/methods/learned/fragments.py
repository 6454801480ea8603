"""Contour fragments, summed as VLAD: how a writer's curves depart from the usual ones nearest to them."""

from dataclasses import dataclass

import numpy as np

from samehand.arrays import Floats, Integers
from samehand.methods.contours import Contours

SPACING = 5
"""Contour points from one fragment to the next."""
SHORTEST = 24
"""A contour with fewer points is a speck or a pinhole, which tells of the pen rather than the writer."""


def fragment_origins(contours: Contours) -> Integers:
    """The indices of the contour points at which fragments are taken."""
    return np.flatnonzero(contours.per_point(contours.lengths >= SHORTEST))[::SPACING]


def fragment_shapes(contours: Contours, origins: Integers, reaches: Integers) -> Floats:
    """For each origin, the offsets to the points `reaches` steps before and after it. Far ones weigh less."""
    steps = np.concatenate([-reaches[::-1], reaches])
    points = contours.points.astype(np.float32)
    offsets = points.take(contours.along(steps, origins), axis=0) - points[origins, None]
    weights = np.repeat(np.abs(steps) ** -0.5, 2).astype(np.float32)
    shapes: Floats = offsets.reshape(len(origins), len(weights)) * weights
    return shapes


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The usual fragments of one length."""

    reaches: Integers
    axes: Floats
    """The d principal axes of the fragments' shapes, one a column."""
    centres: Floats
    """K x d."""

    def terms(self, contours: Contours, origins: Integers, places: Integers, count: int) -> Floats:
        """For each of `count` places, its fragments' unit residuals, summed by their nearest centre."""
        shapes = fragment_shapes(contours, origins, self.reaches) @ self.axes
        closeness = shapes @ self.centres.T
        closeness -= 0.5 * (self.centres**2).sum(axis=1)
        codes = closeness.argmax(axis=1)
        residuals = shapes - self.centres[codes]
        residuals /= np.linalg.norm(residuals, axis=1, keepdims=True) + 1e-6
        depth = self.centres.shape[1]
        slots = (places * len(self.centres) + codes)[:, None] * depth + np.arange(depth)
        sums = np.bincount(slots.ravel(), residuals.ravel(), count * self.centres.size)
        return sums.astype(np.float32).reshape(count, self.centres.size)
