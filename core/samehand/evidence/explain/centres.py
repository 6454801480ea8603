"""The path of the pen along one line, whatever the pen's width."""

from dataclasses import dataclass

import cv2
import numpy as np

from samehand.arrays import Floats, Integers
from samehand.ink.values import Line
from samehand.methods.contours import contours_of
from samehand.remembered import remembered

REACH = 4
"""Contour steps either way over which a direction is taken: a third of a millimetre."""
STEEPEST_SLANT = np.radians(55)
SLANT_SPREAD = np.radians(14)
SHORTEST_HEIGHT = 8.0
"""Pixels. Lower rises and falls are the stroke's rough edge, not a letter."""


@dataclass(frozen=True, eq=False)
class Centres:
    """The contours, moved inwards by half the stroke width: each stroke's middle, passed twice."""

    points: Floats
    """N x 2, x first, from the corner of the line's box."""
    steps: Floats
    """N x 2: the direction at each point, as long as the stretch of contour that the point stands for."""
    components: Integers
    """The connected component of each point."""
    width: float
    slant: float
    """Radians from upright; positive leans to the right."""
    height: float
    """The median height of the rising and falling strokes, which is that of the small letters."""

    @property
    def lengths(self) -> Floats:
        """How much of the pen's path each point stands for."""
        lengths: Floats = np.hypot(*self.steps.T) / 2
        return lengths

    @property
    def along(self) -> Floats:
        """Each point's place along the line once the slant is taken out, from 0."""
        along: Floats = self.points[:, 0] + self.points[:, 1] * np.tan(self.slant)
        along -= along.min()
        return along


@remembered
def centres_of(line: Line) -> Centres:
    contours = contours_of(line)
    steps = (contours.offsets(REACH) - contours.offsets(-REACH)) / (2.0 * REACH)
    lengths = np.hypot(*steps.T)
    width = 2 * line.area / max(float(lengths.sum()), 2.0)
    inwards = steps[:, ::-1] * (1, -1) / np.maximum(lengths, 0.25)[:, None]
    points = contours.points + inwards * max(0.0, width - 1) / 2
    _, labels = cv2.connectedComponents(line.mask.astype(np.uint8))
    components = labels[contours.points[:, 1], contours.points[:, 0]].astype(np.intp)
    height = _height(points[:, 1], steps[:, 1], contours.starts)
    return Centres(points, steps, components, width, _slant(steps), height)


def _slant(steps: Floats) -> float:
    """The commonest direction of the steep strokes."""
    rise = np.abs(steps[:, 1])
    leaning = np.arctan2(-steps[:, 0] * np.sign(steps[:, 1]), rise)
    counts, edges = np.histogram(leaning, 180, (-np.pi / 2, np.pi / 2), weights=rise**2)
    if not counts.any():
        return 0.0
    slants = np.linspace(-STEEPEST_SLANT, STEEPEST_SLANT, 221)
    apart = (slants[:, None] - (edges[:-1] + edges[1:]) / 2) / SLANT_SPREAD
    return float(slants[np.argmax(np.exp(-(apart**2) / 2) @ counts)])


def _height(rows: Floats, rises: Floats, contour_starts: Integers) -> float:
    turns = np.flatnonzero(np.diff(np.sign(rises))) + 1
    starts = np.union1d(turns, contour_starts)
    heights = np.maximum.reduceat(rows, starts) - np.minimum.reduceat(rows, starts)
    heights = heights[heights >= SHORTEST_HEIGHT]
    if not heights.size:
        return SHORTEST_HEIGHT
    return float(np.percentile(heights, 50, weights=heights, method="inverted_cdf"))
