"""A quick look at the marks of a small copy of the image: enough to see how its lines run."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from samehand.arrays import Floats, Integers, Mask, Pixels
from samehand.ink.line_tracking import band_height

STEEPEST = 20
"""Degrees either side of level or upright within which lines are looked for."""
SAMPLE = 5000
"""Edge points that give the slope to a degree; four times as many refine it."""
FEWEST_EDGES = 150
"""About five letters. Fewer say nothing of how a page lies."""
LIGHTEST_MARK, DARKEST_MARK = 225, 100
"""Evened greys. Darker marks all count alike, so that a black border does not hide pencil."""
DENSEST = 0.3
"""The share of an image that marks can cover and still be writing."""


@dataclass(frozen=True, eq=False)
class LayoutEstimate:
    """The marks, turned a quarter anticlockwise if that brings their lines nearer to level."""

    even: Pixels
    """The grey with its paper at 255."""
    marks: Mask
    sideways: bool
    """Whether they were turned."""
    clarity: float
    """How many times more sharply the marks fall into lines this way than the other."""
    slope: float
    """Degrees clockwise by which the lines miss level."""
    band: float
    """See `band_height`; in the estimate's pixels, like `stroke` and `span`."""
    stroke: float
    """The strokes' width."""
    span: float
    """The width of the writing."""
    raggedness: float
    """Positive where the lines start at a margin on the left and end unevenly, negative for the reverse."""
    amount: float
    """Stroke edges in bands: about two for each letter."""


def reduced(pixels: Pixels, longest: int) -> tuple[Pixels, int]:
    """`pixels` halved until no side exceeds `longest`, and the factor. Halving is OpenCV's fast case."""
    factor = 1
    while max(pixels.shape[:2]) > longest and min(pixels.shape[:2]) > 1:
        height, width = pixels.shape[0] // 2, pixels.shape[1] // 2
        half = cv2.resize(pixels[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
        pixels, factor = np.asarray(half, np.uint8), 2 * factor
    return pixels, factor


def estimate_layout(grey: Pixels) -> LayoutEstimate | None:
    """None if the image is nearly blank, or too dense to be writing."""
    even = _evened(grey)
    level, _ = cv2.threshold(np.maximum(even[::3, ::3], DARKEST_MARK), 0, 1, cv2.THRESH_OTSU)
    marks = even <= min(level, LIGHTEST_MARK)
    area = np.count_nonzero(marks)
    if area > DENSEST * marks.size:
        return None
    y, x = np.divmod(np.flatnonzero(marks[:, 1:] > marks[:, :-1]), max(marks.shape[1] - 1, 1))
    down, across = np.divmod(np.flatnonzero(marks[1:] > marks[:-1]), marks.shape[1])
    if min(len(x), len(down)) < FEWEST_EDGES:
        return None
    (slope, sharpness), (other_slope, other) = slope_of(x, y), slope_of(down, marks.shape[1] - 1 - across)
    stroke = 1.3 * area / (len(x) + len(down))
    sideways = other > sharpness
    if sideways:
        x, y, slope = down, marks.shape[1] - 1 - across, other_slope
        even = np.asarray(cv2.rotate(even, cv2.ROTATE_90_COUNTERCLOCKWISE), np.uint8)
        marks = even <= min(level, LIGHTEST_MARK)
    rows = _rows(x, y, np.array([slope]))[0]
    band = band_height(2 * x, (2 * rows).astype(np.intp)) / 2
    along = _rows(-y, x, np.array([slope]))[0, :: 1 + len(x) // (4 * SAMPLE)]
    left, inner_left, inner_right, right = np.quantile(along, (0.005, 0.08, 0.92, 0.995)).tolist()
    raggedness = math.log((right - inner_right + 1) / (inner_left - left + 1))
    clarity = max(sharpness, other) / max(min(sharpness, other), 1e-12)
    return LayoutEstimate(
        even, marks, sideways, clarity, slope, band, stroke, right - left, raggedness, len(x) / band
    )


def projections(x: Integers, y: Integers, degrees: Floats, step: float) -> Floats:
    """The histogram of the points across lines of each slope, one a row."""
    rows = (_rows(x, y, degrees) * np.float32(1 / step)).astype(np.intp)
    size = int(rows.max()) + 1
    rows += size * np.arange(len(degrees))[:, None]
    return np.bincount(rows.ravel(), minlength=size * len(degrees)).reshape(-1, size).astype(np.float32)


def _rows(x: Integers, y: Integers, degrees: Floats) -> Floats:
    angles = np.radians(degrees).astype(np.float32)[:, None]
    rows = y.astype(np.float32) * np.cos(angles) - x.astype(np.float32) * np.sin(angles)
    return np.asarray(rows - rows.min(axis=1, keepdims=True))


def _evened(grey: Pixels) -> Pixels:
    small, _ = reduced(grey, max(max(grey.shape) // 4, 64))
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    paper = cv2.resize(np.maximum(paper, 1), grey.shape[::-1], interpolation=cv2.INTER_LINEAR)
    # The floor under the paper keeps the noise of a dark desk from counting as marks.
    return np.asarray(
        cv2.bitwise_not(cv2.divide(cv2.subtract(paper, grey), np.maximum(paper, 90), scale=255)), np.uint8
    )


def slope_of(x: Integers, y: Integers) -> tuple[float, float]:
    """The slope at which the points fall most sharply into lines, and how sharply."""
    best, sharpness = 0.0, 0.0
    for sample, offsets in (
        (SAMPLE, np.linspace(-STEEPEST, STEEPEST, 33)),
        (4 * SAMPLE, np.linspace(-1, 1, 11)),
    ):
        every = 1 + len(x) // sample
        profile = np.pad(projections(x[::every], y[::every], best + offsets, 2), ((0, 0), (30, 30)))
        lines = cv2.blur(profile, (3, 1)) - cv2.blur(profile, (41, 1))
        energy = np.square(lines).sum(axis=1) * (every / len(x)) ** 2
        best, sharpness = float(best + offsets[energy.argmax()]), float(energy.max())
    return best, sharpness
