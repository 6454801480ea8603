"""Hinge: the joint distribution of the directions of two legs that meet on the ink's contour.

It encodes slant and curvature (Brink, Bulacu and Schomaker 2008, section 2.3).
"""

import numpy as np

from samehand.arrays import Floats, Integers
from samehand.ink.values import Line
from samehand.methods.contours import contours_of
from samehand.methods.histogram import ChiSquareHistogram, counts

LEG = 7
"""Steps along the contour."""
DIRECTIONS = 24
BINS = DIRECTIONS * (DIRECTIONS + 1) // 2


def direction_bins(offsets: Integers) -> Integers:
    """The sector of each offset, anticlockwise as seen on the page. Sector 0 is centred on the right."""
    turns = np.arctan2(-offsets[:, 1], offsets[:, 0], dtype=np.float32) / (2 * np.pi)
    sectors: Integers = np.rint(turns * DIRECTIONS).astype(np.intp) % DIRECTIONS
    return sectors


def pair_bins(first: Integers, second: Integers) -> Integers:
    """The bin of each unordered pair of sectors."""
    low, high = np.minimum(first, second), np.maximum(first, second)
    bins: Integers = high * (high + 1) // 2 + low
    return bins


class Hinge(ChiSquareHistogram):
    name = "hinge"
    title = "Hinge"

    def measure(self, line: Line) -> Floats:
        contours = contours_of(line)
        # One point's forward leg is, reversed, the backward leg of the point at its tip.
        tips = contours.along(LEG)
        forward = direction_bins(contours.points.take(tips, axis=0) - contours.points)
        bins = pair_bins((forward + DIRECTIONS // 2) % DIRECTIONS, forward[tips])
        has_room_for_both_legs = contours.per_point(contours.lengths > 2 * LEG)
        return counts(bins[has_room_for_both_legs], BINS)
