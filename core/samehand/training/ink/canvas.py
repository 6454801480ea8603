"""The square on which a composite is drawn. Lengths are pixels at 300 dpi."""

import cv2
import numpy as np

from samehand.arrays import Floats, Mask, Pixels
from samehand.training.noise import Random, smooth_noise

SIDE = 448
WIDE = 640
"""Marks are drawn upright on a square of this side, which covers the composite at any angle."""


class View:
    """How the sheet lies under the scanner or camera: turned, and perhaps bent."""

    def __init__(self, degrees: float, bend: float, random: Random) -> None:
        self.degrees = degrees
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        y, x = np.indices((SIDE, SIDE), np.float32) - np.float32(SIDE / 2)
        self._across = np.float32(cos) * x + np.float32(sin) * y + np.float32(WIDE / 2)
        self._down = np.float32(cos) * y - np.float32(sin) * x + np.float32(WIDE / 2)
        if bend:
            self._down += np.float32(bend) * smooth_noise((SIDE, SIDE), 500, random)

    def __call__(self, upright: Pixels) -> Pixels:
        return np.asarray(cv2.remap(upright, self._across, self._down, cv2.INTER_LINEAR), np.uint8)


def blank() -> Pixels:
    return np.zeros((WIDE, WIDE), np.uint8)


def paste(sheet: Pixels, part: Pixels, x: float, y: float) -> None:
    """Adds `part` with its top left at x, y, as far as it lies on the sheet."""
    left, top = round(x), round(y)
    part = part[max(-top, 0) : max(len(sheet) - top, 0), max(-left, 0) : max(sheet.shape[1] - left, 0)]
    if part.size:
        under = sheet[max(top, 0) :, max(left, 0) :][: part.shape[0], : part.shape[1]]
        np.maximum(under, part, out=under)


def scaled(image: Pixels, across: float, down: float | None = None) -> Pixels:
    size = max(round(image.shape[1] * across), 1), max(round(image.shape[0] * (down or across)), 1)
    way = cv2.INTER_AREA if across < 0.8 else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(image, size, interpolation=way), np.uint8)


def times(cover: Pixels | Mask | Floats, factor: Floats | float) -> Pixels:
    return np.asarray(np.clip(cover * np.float32(1) * factor, 0, 255), np.uint8)


def blurred(image: Pixels, sigma: float) -> Pixels:
    return np.asarray(cv2.GaussianBlur(image, (0, 0), sigma), np.uint8)
