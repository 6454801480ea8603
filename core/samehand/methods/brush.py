"""Brush: the mean distribution of ink in a small window at the endings of strokes.

It encodes how the pen lands and lifts (Brink, Bulacu and Schomaker 2008, section 2.3).
"""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from samehand.arrays import Floats, Integers, Mask
from samehand.ink.values import Ink, Line
from samehand.methods.histogram import ChiSquareHistogram

WINDOW = 15
_HALF = WINDOW // 2
_RIM = 4 * (WINDOW - 1)
MOST_INK_ON_RIM = _RIM // 3
"""An ending leaves at least two thirds of the window's rim to paper."""


def _sums(marks: Mask, width: int, height: int) -> Integers:
    """At each pixel, the marks in the rectangle that has it as its top left corner."""
    sums = cv2.boxFilter(marks.view(np.uint8), -1, (width, height), anchor=(0, 0), normalize=False)
    return np.asarray(sums, np.uint8)


def stroke_endings(mask: Mask) -> tuple[Integers, Integers]:
    """The y and x of each ink pixel whose window has just one run of ink on its rim, and a short one."""
    padded = np.pad(mask, _HALF)
    y, x = np.divmod(np.flatnonzero(mask), mask.shape[1])
    side = WINDOW - 1
    across = _sums(padded[:, 1:] != padded[:, :-1], side, 1)
    down = _sums(padded[1:] != padded[:-1], 1, side)
    one_run = across[y, x] + across[y + side, x] + down[y, x] + down[y, x + side] == 2
    y, x = y[one_run], x[one_run]
    on_rim = _sums(padded, WINDOW, WINDOW)[y, x] - _sums(padded, WINDOW - 2, WINDOW - 2)[y + 1, x + 1]
    return y[on_rim <= MOST_INK_ON_RIM], x[on_rim <= MOST_INK_ON_RIM]


class Brush(ChiSquareHistogram):
    name = "brush"
    title = "Brush"

    def obstacle(self, ink: Ink) -> str | None:
        if ink.bitonal:
            return "Brush measures shades of grey, and a bitonal page has none"
        return super().obstacle(ink)

    def measure(self, line: Line) -> Floats:
        windows = sliding_window_view(np.pad(255 - line.grey, _HALF), (WINDOW, WINDOW))
        darkness: Floats = windows[stroke_endings(line.mask)].sum(axis=0, dtype=np.int64).ravel() / 255
        return darkness
