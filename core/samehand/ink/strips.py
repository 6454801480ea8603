"""A line as the networks see it: level, straight, and at one size whatever the scan's resolution."""

from typing import NamedTuple

import cv2
import numpy as np

from samehand.arrays import Floats, Mask, Pixels

SIZE = 4.8
"""The writing's size in a strip, which is about that of ordinary writing at 110 dpi."""
HEIGHT = 40
STEP = 8
"""The networks describe a strip in columns this wide, about two to a letter."""
SMOOTHING = 14.0
"""Sizes along the line over which its middle is averaged: about a word."""
SHORT = 25.0
"""Sizes. A line of this length is taken to have half the slope that its letters suggest."""
SPACING = 0.42
"""The usual hand's height over its width, in the terms of `Course.size`."""
SMALLEST = 2.0
"""Pixels. No legible writing has a smaller size."""


class Course(NamedTuple):
    """Where a line runs, in the pixels of its mask."""

    middle: Floats
    """The height of the writing's middle at each column."""
    slope: float
    size: float
    """About 0.4 of the height of an "x". It is the geometric mean of a height, the ink's distance from the
    middle, and a width, that from one stroke to the next, so narrow and wide hands both keep their detail."""


def course_of(mask: Mask) -> Course:
    width = mask.shape[1]
    y, x = np.divmod(np.flatnonzero(mask), width)
    every = 1 + len(x) // 4000
    y, x = y[::every].astype(np.float32), x[::every]
    along, across = x - x.mean(), y - y.mean()
    slope = float(along @ across / (along @ along + 1e-6))
    size = max(float(np.abs(across - slope * along).mean()), SMALLEST)
    slope /= 1 + (SHORT * size / width) ** 3
    bins = (x / size).astype(np.intp)
    sums = np.stack([np.bincount(bins, across - slope * along), np.bincount(bins)])
    bend, ink = cv2.GaussianBlur(sums, (int(6 * SMOOTHING) + 1, 1), SMOOTHING, borderType=cv2.BORDER_CONSTANT)
    columns = np.arange(width)
    middle = np.interp(columns / size - 0.5, np.arange(len(ink)), bend / (ink + 1e-3 * ink.max()))
    middle += y.mean() + slope * (columns - x.mean())
    height = max(float(np.abs(y - middle[x]).mean()), SMALLEST)
    y, x = np.divmod(np.flatnonzero(mask[:, 1:] > mask[:, :-1]), max(width - 1, 1))
    crossed = np.exp(-(((y - middle[x]) / height) ** 2) / 2).sum() / (height * np.sqrt(2 * np.pi))
    spacing = SPACING * np.count_nonzero(mask.any(axis=0)) / max(crossed, 1)
    return Course(
        middle, slope, max(float(np.sqrt(height * np.clip(spacing, height / 2, 2 * height))), SMALLEST)
    )


def strip_of(mask: Mask, course: Course, zoom: int = 1, height: int = HEIGHT) -> Pixels:
    """The line's cover, 255 on ink, with a `STEP` of paper before it and one or more after it."""
    scale = zoom * SIZE / course.size
    size = [max(round(side * scale), 1) for side in mask.shape[::-1]]
    way = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    small = cv2.resize(mask * np.uint8(255), size, interpolation=way)
    across = np.arange(-STEP, -(-size[0] // STEP) * STEP + STEP, dtype=np.float32)
    down = np.arange(height, dtype=np.float32)[:, None] - np.float32((height - 1) / 2)
    middle = np.interp(across / scale, np.arange(mask.shape[1]), course.middle) + 0.5
    rows = (middle * size[1] / len(mask) - 0.5).astype(np.float32) + down
    return np.asarray(
        cv2.remap(small, across - np.float32(course.slope) * down, rows, cv2.INTER_LINEAR), np.uint8
    )


def inked_columns(strip: Pixels) -> Mask:
    return np.asarray(strip.any(axis=0).reshape(-1, STEP).any(axis=1))
