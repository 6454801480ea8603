"""One signature as its centre line at a standard size.

Points are complex numbers, x + iy with y down. They are counted from the ink's centre, in *spreads*: the
geometric mean of the ink's standard deviations along its two principal axes. A spread is about 5 mm.
"""

import zlib
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import cv2
import msgspec
import numpy as np
from numpy.typing import NDArray

from samehand.arrays import Floats, Integers, Mask
from samehand.errors import InputError
from samehand.ink.centre_line import centre_line
from samehand.ink.strokes.paper import marked_pixels
from samehand.ink.values import Box
from samehand.methods.contours import trace

Points = NDArray[np.complexfloating[Any, Any]]

PIXELS = 72
"""Of the stored centre line, to a spread."""
FLATTEST = 16
"""Ink that is more times as long as high is sized as if it were not, so that a dash stays finite."""
STRAY = 7
"""Standard deviations from the centre beyond which ink is a stray mark."""
SMOOTHING = 3
"""Rounds of averaging neighbours, which take the pixel steps out of a centre line."""
TURN_REACH = 8
"""Pixels either way along the path over which a change of direction is measured."""
KEPT = 128
"""The shapes whose working arrays stay in memory."""


class Shape(msgspec.Struct, frozen=True, weakref=True, cache_hash=True):
    """A signature's centre line, at its own slope. Equal shapes stand for each other."""

    bits: bytes
    """The centre line's image, a bit for each pixel, deflated."""
    width: int
    height: int
    scale: float
    """Pixel (x, y) of that image lies at (left + scale * x, top + scale * y) in the mask."""
    left: float
    top: float


@dataclass(frozen=True, eq=False)
class Path:
    """A walk round a centre line, which passes along each stroke once each way."""

    points: Points
    steps: Points
    """The way covered at each point."""
    bends: Floats
    """The change of direction about each point, in radians."""
    centre: complex
    spread: float
    """With `centre`, in the mask's pixels, where a point lies at `centre + spread * point`."""

    @property
    def length(self) -> float:
        """Of the strokes, in spreads."""
        return float(np.abs(self.steps).sum() / 2)


def shape_of(mask: Mask) -> Shape:
    """The shape of one signature's ink, which may have any size and any width of stroke."""
    ink = np.ascontiguousarray(mask).view(np.uint8)
    moments = cv2.moments(ink, True)
    if not (area := moments["m00"]):
        raise InputError("There is no ink in this signature")
    xx, xy, yy = (moments[name] / area for name in ("mu20", "mu11", "mu02"))
    zoom = PIXELS / _spread(np.array([[xx + 1, xy], [xy, yy + 1]]))
    centre = np.array([moments["m10"], moments["m01"]]) / area
    reach = STRAY * np.sqrt(np.maximum((xx, yy), (xx + yy) / FLATTEST) + 1)
    whole = Box(*cv2.boundingRect(ink))
    box = whole.overlap(Box.of_points(np.array([centre - reach, centre + reach]))) or whole
    margin = 2 + int(2 / zoom)
    image = np.pad(ink[box.slices] * np.uint8(255), margin)
    if zoom > 0.5:
        resized = cv2.resize(cv2.GaussianBlur(image, (3, 3), 0.6), None, fx=zoom, fy=zoom)
    else:
        resized = cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    # Stretched to black, so that a hairline survives being made smaller.
    dark = cv2.convertScaleAbs(resized, alpha=255 / max(int(resized.max()), 1))
    line = centre_line(marked_pixels(np.asarray(dark, np.uint8)))
    corner = 0.5 / zoom - 0.5 - margin
    bits = zlib.compress(np.packbits(line).tobytes(), 1)
    return Shape(bits, line.shape[1], line.shape[0], 1 / zoom, box.x + corner, box.y + corner)


@lru_cache(KEPT)
def path_of(shape: Shape) -> Path:
    bits = np.unpackbits(
        np.frombuffer(zlib.decompress(shape.bits), np.uint8), count=shape.width * shape.height
    )
    contours = trace(bits.reshape(shape.height, shape.width).view(np.bool_))
    points: Points = contours.points.astype(np.float32).view(np.complex64).ravel()
    before, after = contours.along(-1), contours.along(1)
    for _ in range(SMOOTHING):
        points = (points + points[before] + points[after]) * (1 / 3)
    steps = (points[after] - points[before]) / 2 + np.float32(1e-4)
    behind, ahead = points[contours.along(-TURN_REACH)], points[contours.along(TURN_REACH)]
    bends = np.angle((ahead - points) * np.conj(points - behind))
    weights = np.abs(steps)
    centre = complex(np.average(points, weights=weights))
    spread = _spread(covariance(points - centre, weights) + np.eye(2))
    in_mask = complex(shape.left, shape.top) + shape.scale * centre
    return Path((points - centre) / spread, steps / spread, bends, in_mask, shape.scale * spread)


def complexity(shape: Shape) -> float:
    """About the number of turning points, ends and crossings: the half turns of a walk along its strokes."""
    return float(np.abs(path_of(shape).bends).sum() / TURN_REACH / (2 * np.pi))


def columns(points: Points) -> Floats:
    """N points as N x 2, x first."""
    return np.ascontiguousarray(points, np.complex64).view(np.float32).reshape(-1, 2)


def covariance(points: Points, weights: Floats) -> Floats:
    """2 x 2, about the origin."""
    return np.asarray((columns(points).T * weights) @ columns(points) / weights.sum(), np.float64)


def direction_histograms(cell: Integers, cells: int, steps: Points, bins: int) -> Floats:
    """Cells x bins: the length of stroke that runs in each direction of a half circle."""
    position = np.angle(steps) * (bins / np.pi)
    lower = np.floor(position)
    share, length, first = position - lower, np.abs(steps), lower.astype(np.intp)
    index = np.concatenate([cell * bins + first % bins, cell * bins + (first + 1) % bins])
    counts = np.bincount(index, np.concatenate([length * (1 - share), length * share]), cells * bins)
    return counts.astype(np.float32).reshape(cells, bins)


def _spread(covariance: Floats) -> float:
    minor, major = np.linalg.eigvalsh(covariance)
    return float((major * max(minor, major / FLATTEST**2)) ** 0.25)
