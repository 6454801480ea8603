"""The same writing as if made on another day, or scanned at a false scale."""

from dataclasses import replace

import cv2
import numpy as np

from samehand.ink.values import Box, Ink, Line

SLANT, WIDTH = 0.1, 0.1
"""The deviations from day to day of a hand's slant, as a slope, and of the logarithm of its width."""
SCALES = 0.5, 2.0


def on_another_day(ink: Ink, seed: int, rescaled: bool = False) -> Ink:
    """With another slant, width and size. The count of characters stays."""
    random = np.random.default_rng([seed, 7])
    slant, wider, larger = random.normal(0, (SLANT, WIDTH, WIDTH))
    scale = float(np.exp(random.uniform(*np.log(SCALES)) if rescaled else larger))
    linear = scale * np.array([[np.exp(wider), -slant], [0, 1]])
    lines = [line for each in ink.lines if (line := _moved(each, linear))]
    right, bottom = (max((sum(line.box[n::2]) for line in lines), default=1) for n in range(2))
    return replace(
        ink,
        lines=tuple(lines),
        shape=(bottom, right),
        dpi=ink.dpi * min(1 / scale, 1) if rescaled else ink.dpi,
    )


def _moved(line: Line, linear: np.ndarray) -> Line | None:
    corners = np.array(Box(0, 0, *line.box[2:]).padded(2).corners) @ linear.T
    around = Box.of_points(corners)
    matrix = np.column_stack([linear, (-around.x, -around.y)])
    blur = max(0.45 / linear[1, 1] - 0.3, 0.01)  # Or shrinking would skip pixels.
    cover, darkness = (
        cv2.warpAffine(cv2.GaussianBlur(each, (0, 0), blur), matrix, around[2:])
        for each in (line.mask * np.uint8(255), ~line.grey)
    )
    corner = round(line.box.x * linear[0, 0]), round(line.box.y * linear[1, 1])
    whole = Line(
        Box(*corner, *around[2:]), np.ones(cover.shape, np.bool_), ~np.asarray(darkness, np.uint8), line.angle
    )
    return whole.keeping(cover > 110)
