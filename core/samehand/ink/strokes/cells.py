"""A coarse grid over the page, for what changes slowly."""

import cv2
import numpy as np

from samehand.arrays import Mask, Pixels

CELL = 8
"""A cell's side in pixels. The last row and column of cells may reach past the page."""


def grid_shape(shape: tuple[int, ...]) -> tuple[int, int]:
    return -(-shape[0] // CELL), -(-shape[1] // CELL)


def shrink(image: Pixels) -> Pixels:
    """Each cell's mean. Halving three times is several times faster than one reduction."""
    small = cv2.copyMakeBorder(
        image, 0, -image.shape[0] % CELL, 0, -image.shape[1] % CELL, cv2.BORDER_REPLICATE
    )
    for _ in range(3):
        small = cv2.resize(small, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return np.asarray(small, np.uint8)


def enlarge(cells: Pixels, shape: tuple[int, ...]) -> Pixels:
    """Cell values interpolated to pixels."""
    return np.asarray(cv2.resize(cells, None, fx=CELL, fy=CELL), np.uint8)[: shape[0], : shape[1]]


def spread(cells: Mask, shape: tuple[int, ...]) -> Mask:
    """The pixels of the given cells."""
    return cells.repeat(CELL, axis=1).repeat(CELL, axis=0)[: shape[0], : shape[1]]


def greatest_near(image: Pixels, radius: int) -> Pixels:
    return np.asarray(cv2.dilate(image, np.ones((2 * radius + 1,) * 2, np.uint8)), np.uint8)


def grow(mask: Mask, radius: int) -> Mask:
    return greatest_near(mask.view(np.uint8), radius).view(np.bool_)
