"""What the ink network is shown, and what it answers."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import cv2
import numpy as np

from samehand.arrays import Floats, Pixels
from samehand.ink.strokes.paper import FAINTEST, greatest_near, shrunk
from samehand.ink.values import Box
from samehand.networks import shipped_network

REDUCTION = 2
"""The network sees the page at 150 dpi."""
STRIDE = 32
"""The sides of its input are multiples of this."""
MARK_CELL, DIRECTION_CELL = 8, 16
"""Page pixels to a cell of its coarser answers."""
STRONG_MARKS = 0.9
"""The quantile of the marks' darkness that stands for the page's strongest ink."""


class Mark(IntEnum):
    """What lies on a page besides handwriting."""

    NONE = 0
    RULES = 1
    PRINT = 2
    STAMP = 3
    PATTERN = 4
    TINT = 5
    SHOW_THROUGH = 6
    STAIN = 7
    SURROUND = 8
    DARK_GROUND = 9
    """Writing on it is lighter than its ground."""


def strongest_ink(sample: Pixels) -> float:
    """Of some pixels' darkness."""
    marked = sample[sample > FAINTEST]
    return float(np.quantile(marked, STRONG_MARKS)) if marked.size else 255.0


def network_input(pixels: Pixels, darkness: Pixels, strongest: float) -> Pixels:
    """Half size, in four channels that are 0 on white paper: the colour, and the darkness. Each square of
    four such pixels is stacked into one of 16 channels, which convolves three times as fast.

    The darkness is relative to the page's `strongest` ink, which tells show-through from a faded page.
    """
    levels = np.clip(200 * (np.arange(256) / max(strongest, 2 * FAINTEST)) ** 0.7, 0, 255).astype(np.uint8)
    colour = ~shrunk(pixels, REDUCTION)
    channels = cv2.split(colour) if colour.ndim == 3 else [colour] * 3
    image = cv2.merge([*channels, cv2.LUT(shrunk(darkness, REDUCTION), levels)])
    below, beside = (-side % STRIDE for side in image.shape[:2])
    pairs = (
        cv2.copyMakeBorder(image, 0, below, 0, beside, cv2.BORDER_REFLECT)
        .reshape(len(image) + below, -1)
        .view(np.uint64)
    )
    return np.stack([pairs[::2], pairs[1::2]], axis=-1).view(np.uint8)


class Labels(NamedTuple):
    """The network's answers for a part of the page. Chances run from 0 to 255, at half size."""

    some: Pixels
    """That any of a square's four pixels is handwriting."""
    whole: Pixels
    """That all four are."""
    marks: Pixels
    """Each cell's `Mark`."""
    direction: Floats
    """For each cell, the cosine and sine of twice the lines' angle; shorter where that is less sure."""


def label_pixels(pixels: Pixels, darkness: Pixels, strongest: float) -> Labels:
    odds, marks, direction = (
        each[0] for each in shipped_network("ink")(network_input(pixels, darkness, strongest))
    )
    packed = cv2.LUT(
        cv2.convertScaleAbs(np.maximum(odds.reshape(-1, odds.shape[-1]), -8), None, 16, 128), _CHANCES
    )
    some, whole = (_unpacked(planes) for planes in packed.reshape(2, 4, *odds.shape[1:]))
    return Labels(some, whole, marks.argmax(axis=0).astype(np.uint8), direction.transpose(1, 2, 0))


def marked_parts(darkness: Pixels) -> Iterator[Box]:
    """Bands of the page that hold all of its marks, so that blank paper is not looked at."""
    side = REDUCTION * STRIDE
    faint = shrunk(darkness, 4) > FAINTEST // 2
    marked = greatest_near(shrunk(greatest_near(faint * np.uint8(255), 2), side // 4) // 24, 1) > 0
    rows = np.flatnonzero(np.diff(marked.any(axis=1), prepend=False, append=False)).reshape(-1, 2)
    for top, bottom in rows.tolist():
        left, right = np.flatnonzero(marked[top:bottom].any(axis=0))[[0, -1]].tolist()
        box = Box(side * left, side * top, side * (right + 1 - left), side * (bottom - top))
        yield box.overlap(Box(0, 0, *darkness.shape[::-1])) or box


_CHANCES = np.rint(255 / (1 + np.exp((128 - np.arange(256)) / 16))).astype(np.uint8)


def _unpacked(planes: Pixels) -> Pixels:
    """One image from its four interleaved quarters."""
    rows = [cv2.merge([planes[first], planes[first + 1]]).reshape(len(planes[0]), -1) for first in (0, 2)]
    return np.hstack(rows).reshape(2 * len(planes[0]), -1)
