"""How dark each pixel is against its own paper, and where a stroke's edge lies."""

import cv2
import numpy as np

from samehand.arrays import Mask, Pixels

CELL = 8
"""Pixels: the side of the squares in which the paper's brightness is found."""
BROADEST_STROKE = 7
"""In cells (5 mm). Anything dark that is broader than this counts as shading of the paper."""
FAINTEST = 16
"""The least darkness of a marked pixel; compression alone makes less."""
EDGE = 0.42
"""A stroke ends at this share of its core's darkness, so that a pale pen is as wide as a dark one."""
CORE_REACH = 3
"""Pixels from a stroke's edge within which its core is sought."""


def darkness_of(grey: Pixels) -> Pixels:
    """The share of the paper's light that each pixel takes away: 0 on paper, 255 on black."""
    light = bare_paper(shrunk(grey, CELL))
    if light.min() == 255:
        return np.invert(grey, order="C")
    paper = cv2.resize(np.maximum(light, 1), None, fx=CELL, fy=CELL)[: grey.shape[0], : grey.shape[1]]
    even = np.asarray(cv2.divide(grey, paper, scale=255), np.uint8)
    return np.invert(even, out=even)


def bare_paper(cells: Pixels) -> Pixels:
    """The paper without its marks. It errs to the dark side of a shadow's edge, leaving no false stroke."""
    closed = cv2.morphologyEx(cells, cv2.MORPH_CLOSE, np.ones((BROADEST_STROKE,) * 2, np.uint8))
    return np.asarray(cv2.blur(cv2.erode(closed, np.ones((3, 3), np.uint8)), (3, 3)), np.uint8)


def marked_pixels(darkness: Pixels, bitonal: bool = False) -> Mask:
    """The pixels inside the edge of some mark, whatever made it."""
    if bitonal:
        return darkness > 127
    smooth = np.asarray(cv2.GaussianBlur(darkness, (3, 3), 0), np.uint8)
    edge = cv2.convertScaleAbs(greatest_near(smooth, CORE_REACH), alpha=EDGE)
    return np.greater(smooth, np.maximum(edge, FAINTEST, out=edge))


def shrunk(image: Pixels, factor: int) -> Pixels:
    """The means of squares whose side is a power of two. Halving is OpenCV's fast case."""
    below, beside = (-side % factor for side in image.shape[:2])
    small = cv2.copyMakeBorder(image, 0, below, 0, beside, cv2.BORDER_REPLICATE) if below + beside else image
    for _ in range(factor.bit_length() - 1):
        small = cv2.resize(small, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return np.asarray(small, np.uint8)


def greatest_near(image: Pixels, radius: int) -> Pixels:
    return np.asarray(cv2.dilate(image, np.ones((2 * radius + 1,) * 2, np.uint8)), np.uint8)
