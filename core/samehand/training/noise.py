"""Random fields and choices for drawing training material."""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

import cv2
import numpy as np

from samehand.arrays import Floats, Pixels

Random = np.random.Generator
Option = TypeVar("Option")

_GRAIN_SIDE = 1536


def smooth_noise(shape: tuple[int, ...], size: float, random: Random) -> Floats:
    """Noise with a spread of about 1, in patches about `size` pixels across."""
    coarse = random.standard_normal((int(shape[0] / size) + 2, int(shape[1] / size) + 2), np.float32)
    return np.asarray(cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC), np.float32)


def grain(shape: tuple[int, ...], size: int, random: Random) -> Floats:
    """Like `smooth_noise` for a small `size`, but cut from a sheet that is drawn once."""
    y, x = (random.integers(_GRAIN_SIDE - side + 1) for side in shape[:2])
    return _grain_sheet(size)[y : y + shape[0], x : x + shape[1]]


@cache
def _grain_sheet(size: int) -> Floats:
    return smooth_noise((_GRAIN_SIDE, _GRAIN_SIDE), size, np.random.default_rng(size))


def warped(image: Pixels, size: float, reach: float, random: Random) -> Pixels:
    """An elastic distortion that moves pixels by about `reach`, alike within patches of `size`."""
    rows, columns = np.ogrid[: image.shape[0], : image.shape[1]]
    x, y = (
        np.asarray(axis + reach * smooth_noise(image.shape, size, random), np.float32)
        for axis in (columns, rows)
    )
    return np.asarray(cv2.remap(image, x, y, cv2.INTER_LINEAR), np.uint8)


def one_of(options: Sequence[Option], random: Random, weights: Sequence[float] | None = None) -> Option:
    ends = np.cumsum(np.ones(len(options)) if weights is None else weights)
    return options[int(np.searchsorted(ends, random.random() * ends[-1], "right"))]


def log_uniform(low: float, high: float, random: Random) -> float:
    return float(np.exp(random.uniform(np.log(low), np.log(high))))


def disc(diameter: float) -> Pixels:
    """A round tip, for `cv2.dilate`."""
    reach = int(diameter / 2 + 0.5)
    y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    return np.asarray(np.hypot(x, y) <= max(diameter / 2, 0.5), np.uint8)


def edge(length: float, radians: float, breadth: int = 1) -> Pixels:
    """A chisel nib's tip, or the path of a shaken camera."""
    reach = int(length / 2) + breadth
    x, y = round(length / 2 * np.cos(radians)), round(length / 2 * np.sin(radians))
    tip = np.zeros((2 * reach + 1,) * 2, np.uint8)
    return np.asarray(cv2.line(tip, (reach - x, reach - y), (reach + x, reach + y), 1, breadth), np.uint8)
