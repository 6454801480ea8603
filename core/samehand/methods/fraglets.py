"""Fraglets: how often a hand uses each shape of a codebook of pieces of letters.

It encodes the choice of letter forms (Brink, Bulacu and Schomaker 2008, section 2.3).
"""

import hashlib

import cv2
import numpy as np

from samehand.arrays import Floats, Integers, Mask
from samehand.ink.values import Line
from samehand.methods.contours import Contours, contours_of, trace
from samehand.methods.histogram import ChiSquareHistogram, counts
from samehand_resources import FOLDER

CODEBOOK = FOLDER / "fraglets_codebook.npy"
POINTS = 100
SHORTEST = 20
"""Contour steps. Smaller pieces are dots and specks, whose shape is the pixel grid's."""
REACH = 2.0
"""How many ink widths may lie between the two minima of a cut."""
_SMOOTHING = np.array([1, 2, 3, 4, 5, 4, 3, 2, 1])
"""Weights along the contour, so that a ragged edge has no minima of its own."""


def _minima(contours: Contours) -> tuple[Integers, Integers]:
    """The low points of the components' upper and of their lower sides, as indices.

    A flat stretch counts once on the upper side and with all its points on the lower.
    """
    half = len(_SMOOTHING) // 2
    points = np.flatnonzero(contours.per_point(contours.outer & (contours.lengths >= SHORTEST)))
    around = contours.along(np.arange(-half - 1, half + 2), points)
    y = contours.points[:, 1].take(around)
    before, here, after = (y[:, start : start + len(_SMOOTHING)] @ _SMOOTHING for start in range(3))
    rightwards = contours.points[around[:, -1], 0] - contours.points[around[:, 0], 0]
    low = (here >= before) & (here >= after)
    return points[low & (here > before) & (rightwards < 0)], points[low & (rightwards > 0)]


def cut(line: Line) -> Mask:
    """The line's ink, parted wherever a minimum of a lower contour lies just under one of the upper."""
    contours = contours_of(line)
    upper, lower = _minima(contours)
    if not len(upper) or not len(lower):
        return line.mask
    ink_width = 2 * line.area / len(contours.points)
    owners = contours.per_point(np.arange(len(contours.lengths)))
    parted = line.mask.astype(np.uint8)
    for top in upper:
        under = lower[slice(*owners[lower].searchsorted([owners[top], owners[top] + 1]))]
        dx, dy = (contours.points[under] - contours.points[top]).T
        apart = np.where(dy >= 0, np.hypot(dx, dy), np.inf)
        if len(under) and apart.min() <= REACH * ink_width:
            bottom = under[apart.argmin()]
            cv2.line(
                parted, contours.points[top].tolist(), contours.points[bottom].tolist(), 0, 1, cv2.LINE_4
            )
    return parted.view(np.bool_)


def shapes_of(line: Line) -> Floats:
    """Pieces x 200: each piece's outer contour from its topmost point, centred and of unit radius."""
    contours = trace(cut(line))
    kept = contours.outer & (contours.lengths >= SHORTEST)
    places = contours.lengths[kept, None] * np.arange(POINTS) // POINTS
    points = contours.points[contours.starts[kept, None] + places].astype(np.float32)
    shapes = (points - points.mean(axis=1, keepdims=True)).reshape(-1, 2 * POINTS)
    scaled: Floats = shapes / np.sqrt(np.sum(shapes**2, axis=1, keepdims=True) / POINTS)
    return scaled


def nearest_codes(shapes: Floats, codes: Floats) -> Integers:
    nearest: Integers = np.argmax(shapes @ codes.T - np.einsum("ij,ij->i", codes, codes) / 2, axis=1)
    return nearest


class Fraglets(ChiSquareHistogram):
    name = "fraglets"
    title = "Fraglets"

    def __init__(self, codes: Floats | None = None) -> None:
        """`codes` replaces the shipped codebook."""
        super().__init__()
        self.codes = np.asarray(np.load(CODEBOOK) if codes is None else codes, np.float32)

    @property
    def version(self) -> str:
        return f"1-{hashlib.sha256(self.codes.tobytes()).hexdigest()[:12]}"

    def measure(self, line: Line) -> Floats:
        return counts(nearest_codes(shapes_of(line), self.codes), len(self.codes))
