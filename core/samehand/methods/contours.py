"""A line's contours as flat arrays, traced once and shared between methods."""

from dataclasses import dataclass

import cv2
import numpy as np

from samehand.arrays import Integers, Mask
from samehand.ink.values import Line
from samehand.remembered import remembered


@dataclass(frozen=True, eq=False)
class Contours:
    """Closed, 8-connected chains of border pixels, laid end to end. Ink is on the left of each step."""

    points: Integers
    """N x 2, x first, from the corner of the mask."""
    lengths: Integers
    """The number of points of each contour."""
    outer: Mask
    """For each contour, whether it surrounds a component rather than a hole."""

    @property
    def starts(self) -> Integers:
        """The index of each contour's first point."""
        return np.cumsum(self.lengths) - self.lengths

    def per_point(self, values: np.ndarray) -> np.ndarray:
        """One value a contour, repeated for each of its points."""
        return np.repeat(values, self.lengths, axis=0)

    def along(self, steps: int | Integers, origins: Integers | None = None) -> Integers:
        """The index of the point that lies `steps` further round the same contour.

        It is given for the points `origins`, or for all. An array of k steps gives k columns.
        """
        starts, lengths = self.per_point(self.starts), self.per_point(self.lengths)
        if origins is None:
            origins = np.arange(len(self.points))
        else:
            starts, lengths = starts[origins], lengths[origins]
        indices: Integers = np.add.outer(origins, steps)
        # Division is slow, and only the points near a contour's ends go round.
        near = np.flatnonzero(
            np.minimum(origins - starts, starts + lengths - 1 - origins) < np.abs(steps).max()
        )
        indices[near] = ((indices[near].T - starts[near]) % lengths[near] + starts[near]).T
        return indices

    def offsets(self, steps: int) -> Integers:
        """From every point to the one `steps` further round: N x 2, x first."""
        offsets: Integers = self.points.take(self.along(steps), axis=0) - self.points
        return offsets


def trace(mask: Mask) -> Contours:
    """The outer and inner contours of a mask."""
    chains, hierarchy = cv2.findContours(mask.view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    if not chains:
        return Contours(np.empty((0, 2), np.int32), np.empty(0, np.intp), np.empty(0, np.bool_))
    lengths = np.fromiter(map(len, chains), np.intp, len(chains))
    parents = hierarchy.reshape(-1, 4)[:, 3]
    return Contours(np.concatenate(chains, dtype=np.int32).reshape(-1, 2), lengths, parents < 0)


@remembered
def contours_of(line: Line) -> Contours:
    return trace(line.mask)
