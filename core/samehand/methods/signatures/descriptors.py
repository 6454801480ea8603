"""What lies around each place of a signature: the directions of its strokes, on rings about the place.

This is the layout of DAISY (Tola, Lepetit and Fua, 2010). Nothing in it is fitted.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

import cv2
import numpy as np
from scipy.linalg import block_diag, circulant

from samehand.arrays import Floats
from samehand.methods.signatures.shape import (
    KEPT,
    Path,
    Points,
    Shape,
    columns,
    direction_histograms,
    path_of,
)

PLACES = 240
"""About as many are spread evenly along the strokes."""
DIRECTIONS = 9
"""Odd, like the points of each ring, so that turning a descriptor keeps its length."""
WARP_REACH = 1.0
"""Standard deviations of the ink over which a warp is smooth."""
ELSEWHERE = 0.5
"""Spreads from a place beyond which the signature has other strokes."""


@dataclass(frozen=True)
class Rings:
    """One layout of descriptor. Lengths are in spreads."""

    spacing: float
    counts: tuple[int, ...]
    """The points of each ring, from the centre out."""
    blur: float

    def described(self, path: Path, places: Points) -> Floats:
        """Places x features, each row of length 1."""
        zoom = 2 / self.blur
        rings = [n * np.exp(2j * np.pi * np.arange(count) / count) for n, count in enumerate(self.counts)]
        offsets = (np.concatenate(rings) * self.spacing * zoom).astype(np.complex64)
        margin = np.abs(offsets).max() + 2
        corner = columns(path.points).min(axis=0) * zoom - margin
        x, y = np.rint(columns(path.points) * zoom - corner).astype(np.intp).T
        width, height = int(x.max() + margin + 2), int(y.max() + margin + 2)
        maps = direction_histograms(y * width + x, width * height, path.steps, DIRECTIONS)
        blurred = cv2.GaussianBlur(maps.reshape(height, width, DIRECTIONS), (13, 13), 2)
        x, y = np.rint(columns((places[:, None] * zoom + offsets).ravel()) - corner).astype(np.intp).T
        found = blurred.reshape(-1, DIRECTIONS).take(y * width + x, axis=0).reshape(len(places), -1)
        # Or else the outer ring's many points would drown the centre.
        found /= np.sqrt(self.counts).repeat(self.counts).repeat(DIRECTIONS).astype(np.float32)
        return np.asarray(np.sqrt(found / found.sum(axis=1, keepdims=True)), np.float32)


FINE = Rings(0.17, (1, 7, 13), 0.075)
"""Sees a letter's strokes, by which signatures are compared."""
COARSE = Rings(0.5, (1, 11), 0.18)
"""Sees how letters and flourishes lie to each other, by which signatures are aligned."""


@dataclass(frozen=True, eq=False)
class Described:
    """A signature's places. Each array has a row for each."""

    points: Points
    weights: Floats
    """Their shares of the strokes' length."""
    fine: Floats
    coarse: Floats
    rarity: Floats
    """How unlike each is to the signature's other places. A plain stroke matches well by chance."""
    slope: float
    """Degrees clockwise of the ink's long axis; near 0 where it has none."""
    smoothing: Floats
    """Places x places: how much they move together in a warp."""


@lru_cache(KEPT)
def described(shape: Shape) -> Described:
    path = path_of(shape)
    points, weights = _places(path)
    fine = FINE.described(path, points)
    elsewhere = squared_distances(points, points) > ELSEWHERE**2
    rarity = 1 - ((fine @ fine.T) * elsewhere).max(axis=1)
    standard = columns(points) / _deviations(points, weights)
    even = standard.view(np.complex64).ravel()
    smoothing = np.exp(squared_distances(even, even) * np.float32(-0.5 / WARP_REACH**2))
    slope = float(np.angle(weights @ points**2 + 1, deg=True) / 2)
    return Described(points, weights, fine, COARSE.described(path, points), rarity, slope, smoothing)


@cache
def turning(rings: Rings, degrees: int) -> Floats:
    """The matrix by which descriptors become those of the signature turned clockwise."""

    def shift(count: int, circles: float) -> Floats:
        waves = np.exp(-2j * np.pi * np.arange(count // 2 + 1) * circles)
        return np.asarray(circulant(np.fft.irfft(waves, count)).T)

    around = block_diag(*(shift(count, degrees / 360) for count in rings.counts))
    return np.kron(around, shift(DIRECTIONS, degrees / 180)).astype(np.float32)


def stretched(a: Described, b: Described, turn: complex) -> Points:
    """A's places, turned, and then made as wide and as high as b's."""
    turned = a.points * turn
    stretch = _deviations(b.points, b.weights) / _deviations(turned, a.weights)
    return (columns(turned) * stretch).view(np.complex64).ravel()


def _deviations(points: Points, weights: Floats) -> Floats:
    """The standard deviations across and down, with a floor for a dash."""
    return np.asarray(np.sqrt(weights @ columns(points) ** 2 + 0.01), np.float32)


def squared_distances(a: Points, b: Points) -> Floats:
    """A x B, as one product of matrices."""
    left, right = np.ones((len(a), 4), np.float32), np.ones((len(b), 4), np.float32)
    left[:, :2], left[:, 2] = columns(a) * -2, np.abs(a) ** 2
    right[:, :2], right[:, 3] = columns(b), np.abs(b) ** 2
    return left @ right.T


def _places(path: Path) -> tuple[Points, Floats]:
    """The middle and the share of the strokes in each square of a grid, less squares that they only graze."""
    x, y = np.floor(columns(path.points) / max(1.15 * path.length / PLACES, 0.02)).astype(np.intp).T
    _, first, square = np.unique(x * 2**20 + y, return_index=True, return_inverse=True)
    length = np.abs(path.steps)
    weights = np.bincount(square, length)
    across, down = (np.bincount(square, axis * length) / weights for axis in columns(path.points).T)
    kept = np.flatnonzero(weights > np.median(weights) / 4)
    kept = kept[np.argsort(-weights[kept], kind="stable")[: 2 * PLACES]]
    # In a large square the middle can lie on blank paper.
    middles, on_stroke = across + 1j * down, path.points[first]
    points = np.where(np.abs(middles - on_stroke) < 2 * FINE.blur, middles, on_stroke)
    return points[kept].astype(np.complex64), (weights[kept] / weights[kept].sum()).astype(np.float32)
