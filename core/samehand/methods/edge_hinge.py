"""Edge hinge: the joint distribution of two edge fragments that leave one pixel (Kore and Apte 2016, III.C).

Unlike Hinge it follows no contour: edges are where the Sobel gradient is strong, and a fragment is a
straight row of edge pixels.
"""

import cv2
import numpy as np

from samehand.arrays import Floats, Integers, Pixels
from samehand.ink.values import Line
from samehand.methods.histogram import CityBlockHistogram

REACH = 3
"""A fragment is four pixels long, the central one included."""
_MARGIN = REACH + 1


def _fragments() -> Integers:
    """24 x 3 x 2: the (x, y) of the pixels from the centre to each one on the rim, anticlockwise."""
    y, x = np.mgrid[-REACH : REACH + 1, -REACH : REACH + 1].reshape(2, -1)
    rim = np.stack([x, y], axis=1)[np.maximum(abs(x), abs(y)) == REACH]
    rim = rim[np.argsort(np.arctan2(-rim[:, 1], rim[:, 0]) % (2 * np.pi))]
    pixels: Integers = np.rint(rim[:, None] * np.arange(1, REACH + 1)[:, None] / REACH).astype(np.intp)
    return pixels


FRAGMENTS = _fragments()
PAIRS = np.triu_indices(len(FRAGMENTS), 1)
"""The two directions of each bin."""


def edge_strengths(grey: Pixels) -> Pixels:
    """The Sobel gradient, on a scale where a step from black to white is 255."""
    across, down = cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1)
    # OpenCV's own magnitude is approximate, and rounds halves differently from one run to the next.
    return np.asarray(cv2.convertScaleAbs(np.sqrt(across * across + down * down), alpha=1 / 4), np.uint8)


class EdgeHinge(CityBlockHistogram):
    name = "edge-hinge"
    title = "Edge hinge"

    def measure(self, line: Line) -> Floats:
        grey = np.pad(line.grey, _MARGIN, constant_values=255)
        _, edges = cv2.threshold(edge_strengths(grey), 0, 1, cv2.THRESH_OTSU)
        flat = np.asarray(edges, np.bool_).ravel()
        centres = np.flatnonzero(flat)
        offsets, places = np.unique(
            FRAGMENTS[..., 1] * grey.shape[1] + FRAGMENTS[..., 0], return_inverse=True
        )
        around = np.stack([flat.take(centres + offset) for offset in offsets])
        present = np.asarray(around[places.reshape(-1, REACH)].all(axis=1), np.float32)
        tally: Floats = (present @ present.T)[PAIRS].astype(np.float64)
        return tally
