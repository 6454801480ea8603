"""Average an image into narrow columns, in which a solid, dashed or dotted rule is a thin ridge."""

from dataclasses import dataclass

import cv2
import numpy as np

from samehand.arrays import Floats, Integers, Pixels

COLUMN = 16
"""Pixels averaged along a rule."""
FLANK = 5
"""A ridge is darker than the rows this far above and below it."""
FAINTEST_RIDGE = 5


@dataclass(frozen=True, eq=False)
class Ridges:
    column: Integers
    row: Floats
    height: Floats
    index: Integers
    """For each column and row, the ridge within two rows, or -1."""


def column_means(darkness: Pixels) -> Pixels:
    """One row for each column of the image, which must be at least one column wide."""
    count = darkness.shape[1] // COLUMN
    if darkness.flags.c_contiguous:
        means = cv2.resize(
            darkness[:, : count * COLUMN], (count * 2, len(darkness)), interpolation=cv2.INTER_AREA
        )
        means = cv2.transpose(cv2.resize(means, (count, len(darkness)), interpolation=cv2.INTER_AREA))
        return np.asarray(means, np.uint8)
    blocks = darkness.T[: count * COLUMN].reshape(count, COLUMN, -1)
    return np.asarray(blocks.sum(axis=1, dtype=np.uint16) // COLUMN, np.uint8)


def find_ridges(means: Pixels) -> Ridges:
    smooth = np.asarray(cv2.GaussianBlur(means, (3, 1), 0), np.uint8)
    padded = cv2.copyMakeBorder(smooth, 0, 0, FLANK, FLANK, cv2.BORDER_CONSTANT)
    flanks = cv2.max(padded[:, : -2 * FLANK], padded[:, 2 * FLANK :])
    height = np.asarray(cv2.subtract(smooth, flanks), np.uint8)
    crest = (
        (height >= FAINTEST_RIDGE) & (height >= smooth >> 2) & (smooth == cv2.dilate(smooth, np.ones((1, 5))))
    )
    crest[:, 1:] &= ~crest[:, :-1]
    column, row = np.divmod(np.flatnonzero(crest), means.shape[1])
    # The centroid of the ridge's upper half, which a flat top or a stroke nearby does not move.
    offsets = np.arange(-4, 5)
    at = column * padded.shape[1] + row + FLANK
    heights = height[column, row].astype(np.float32)
    weights = np.maximum(padded.ravel()[at + offsets[:, None]] - (smooth[column, row] - heights * 0.6), 0)
    middle = row + offsets.astype(np.float32) @ weights / weights.sum(axis=0)
    index = np.full(means.shape, -1, np.int32)
    nearest = np.rint(middle).astype(np.intp)
    for offset in (-2, 2, -1, 1, 0):
        index[column, np.clip(nearest + offset, 0, means.shape[1] - 1)] = np.arange(len(row))
    return Ridges(column, middle, heights, index)


def ridge_near(ridges: Ridges, column: Integers, row: Floats) -> Integers:
    """Columns and rows beyond the image count as its last."""
    at = column * ridges.index.shape[1] + (row + 0.5).astype(np.intp)
    return np.asarray(ridges.index.ravel().take(at, mode="clip"))
