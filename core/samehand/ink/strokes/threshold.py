"""Decide which pixels are marked, from their surroundings alone."""

import cv2
import numpy as np

from samehand.arrays import Mask, Pixels
from samehand.ink.strokes.cells import CELL, enlarge, greatest_near

FAINTEST = 20
"""The least darkness of a marked pixel; compression alone makes less."""
EDGE = 0.42
"""A stroke ends at this share of its core's darkness, so that a pale pen is as wide as a dark one."""
CORE_REACH = 3
"""Pixels from a stroke's edge within which its core is sought."""
HALO = 0.22
"""Beside dark writing, less than this share of its darkness is a halo, a smudge or show-through."""
HALO_REACH = 3
"""In cells."""
BAND = 256
"""Rows worked on at a time, which keeps them in the processor's cache and lets blank ones be skipped."""


def marked_pixels(darkness: Pixels, bitonal: bool) -> Mask:
    marked = np.zeros(darkness.shape, np.bool_)
    margin = CELL * (HALO_REACH + 1)
    for top in range(0, darkness.shape[0], BAND):
        start = max(top - margin, 0)
        band = darkness[start : top + BAND + margin]
        columns = np.flatnonzero(band.max(axis=0) > FAINTEST)
        if columns.size:
            span = slice(max(int(columns[0]) // CELL - 1, 0) * CELL, int(columns[-1]) + CELL)
            found = band[:, span] > 127 if bitonal else _above_local_level(band[:, span])
            marked[top : top + BAND, span] = found[top - start :][:BAND]
    return marked


def _above_local_level(darkness: Pixels) -> Mask:
    smooth = np.asarray(cv2.GaussianBlur(darkness, (3, 3), 0), np.uint8)
    core = greatest_near(smooth, CORE_REACH)
    halo = greatest_near(np.ascontiguousarray(core[::CELL, ::CELL]), HALO_REACH)
    least = enlarge(np.maximum(halo * np.float32(HALO), FAINTEST).astype(np.uint8), darkness.shape)
    return np.greater(smooth, cv2.max(cv2.convertScaleAbs(core, alpha=EDGE), least))
