"""Plain measures of the writing and its pen, which condition the ratio and feed the checks."""

import cv2
import numpy as np

from samehand.arrays import Floats, Mask
from samehand.ink.values import Line
from samehand.methods.base import Method
from samehand.methods.distances import city_block

STROKE_WIDTH, EVENNESS, CROSSINGS, HEIGHT = range(4)
"""The places in a profile."""
_STEP = 2
"""Letters are measured on every second row and column."""
_LETTER = 40
"""Pixels: a letter's width before anything is known of the writing."""


class Shape(Method):
    """Sums over lines like any method, but its profile describes a writing rather than a writer."""

    name = "shape"
    title = "Shape"

    @property
    def version(self) -> str:
        return "2"

    def measure(self, line: Line) -> Floats:
        mask = np.pad(line.mask, 1)
        edges = np.count_nonzero(mask[1:] != mask[:-1]) + np.count_nonzero(mask[:, 1:] != mask[:, :-1])
        # A slanted outline has more pixel edges than length: 4 / pi as many, over all directions.
        length = edges * np.pi / 8
        columns, *letters = _letters(line.mask[::_STEP, ::_STEP])
        return np.array([line.area, *(columns * each for each in letters), length, columns, columns, columns])

    def finish(self, tallies: Floats) -> Floats:
        sums, weights = np.split(tallies, 2, axis=-1)
        return sums / np.maximum(weights, 1e-9)

    def distances(self, questioned: Floats, known: Floats) -> Floats:
        return city_block(questioned, known)


def _letters(mask: Mask) -> tuple[float, float, float, float]:
    """The columns with ink; the height of short letters over that of tall ones; the strokes that a row
    crosses in a stretch as long as the letters are high, or near enough; and the height of tall letters."""
    inked = mask.any(axis=0)
    count = int(np.count_nonzero(inked))
    if not count:
        return 0, 0, 0, 0
    tops = np.where(inked, mask.argmax(axis=0), len(mask)).astype(np.float32)[None]
    bottoms = np.where(inked, len(mask) - mask[::-1].argmax(axis=0), 0).astype(np.float32)[None]

    def heights(width: float, *shares: float) -> list[float]:
        window = np.ones((1, max(int(width), 1)), np.uint8)
        ordered = np.sort(np.subtract(cv2.dilate(bottoms, window), cv2.erode(tops, window))[0, inked])
        return [float(ordered[int(share * count)]) for share in shares]

    (height,) = heights(_LETTER / _STEP, 0.8)
    short, tall = heights(0.7 * height, 0.25, 0.85)
    return count, short / tall, np.count_nonzero(mask[:, 1:] & ~mask[:, :-1]) / count, height * _STEP


SHAPE = Shape()
