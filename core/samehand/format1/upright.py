"""Which way is up, from the shapes of the strokes.

Each short stretch of outline is one of 8^4 shapes, by the directions of its four legs. A fitted table says
how much each shape speaks for upright writing. A quarter turn only renumbers the shapes, so one pass
over the outlines scores all four ways.
"""

from functools import cache

import cv2
import numpy as np

from samehand.arrays import Floats, Integers, Mask
from samehand_resources import FOLDER

WEIGHTS_PATH = FOLDER / "format1" / "upright.npy"
DIRECTIONS, LEGS = 8, 4
SHAPES = DIRECTIONS**LEGS
LEG_BANDS = (0.2, 0.45)
"""A leg's length at each of the two scales: a hook or a join, and most of a letter."""
MOST_STRETCHES = 12_000
"""A longer page is sampled: more would not change the answer."""


def shapes_of(marks: Mask, band: float) -> Integers:
    """The shapes along the outlines, in order, with a row for each scale. Straight ones may be rules."""
    contours, _ = cv2.findContours(marks.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    contours = [contour for contour in contours if len(contour) > band]
    if not contours:
        return np.zeros((len(LEG_BANDS), 0), np.intp)
    lengths = np.array([len(contour) for contour in contours])
    x, y = np.concatenate(contours)[:, 0].T.astype(np.float32)
    at = np.arange(0, len(x), max(2, len(x) // MOST_STRETCHES))
    start, length = (np.repeat(values, lengths)[at] for values in (np.cumsum(lengths) - lengths, lengths))
    rows = []
    for scale, leg in enumerate(LEG_BANDS):
        steps = max(2, round(leg * band)) * np.arange(-LEGS // 2, LEGS // 2 + 1)[:, None]
        corners = start + (at - start + steps) % length
        angles = np.arctan2(np.diff(y[corners], axis=0), np.diff(x[corners], axis=0))
        directions = np.rint(angles * (DIRECTIONS / (2 * np.pi))).astype(np.intp) % DIRECTIONS
        rows.append(scale * SHAPES + DIRECTIONS ** np.arange(LEGS) @ directions)
    straight = (directions % (DIRECTIONS // 2) == directions[0] % (DIRECTIONS // 2)).all(axis=0)
    return np.array(rows)[:, ~straight]


@cache
def turned_shapes() -> Integers:
    """What each shape becomes after 0 to 3 quarter turns clockwise, a row for each."""
    scale, shape = np.divmod(np.arange(len(LEG_BANDS) * SHAPES), SHAPES)
    places = DIRECTIONS ** np.arange(LEGS)[:, None]
    turned = [(shape // places + quarters * DIRECTIONS // 4) % DIRECTIONS for quarters in range(4)]
    return np.array([scale * SHAPES + (places * digits).sum(axis=0) for digits in turned])


def uprightness(shapes: Integers, weights: Floats | None = None) -> Floats:
    """How upright each stretch would look after 0 to 3 quarter turns clockwise, a row for each."""
    table = (_shipped_weights() if weights is None else weights)[turned_shapes()]
    return np.asarray(table[:, shapes].sum(axis=1))


@cache
def _shipped_weights() -> Floats:
    return np.asarray(np.load(WEIGHTS_PATH), np.float32)
