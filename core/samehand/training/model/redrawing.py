"""Redrawing training lines: as further writers, and as the same writer on another day with another pen.

Strokes are kept as a signed distance field, in which another pen is another level. The studies' pens work
otherwise (`simulation.pens`), so that no figure is measured on the simulation that the model learned.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

import cv2
import numpy as np

from samehand.arrays import Floats, Integers, Mask, Pixels
from samehand.ink.values import Box, Line

LEVELS = 16
"""Levels of the field to a pixel of distance."""
EDGE = 128
"""The field's level on the edge of a stroke."""
_MARGIN = EDGE // LEVELS
_NOISE_SHAPE = 1024, 6144


class Hand(NamedTuple):
    """A change so large that the result counts as another writer."""

    shear: float = 0.0
    stretch: float = 0.0
    """The logarithm of the change in width over height."""


class Occasion(NamedTuple):
    """What differs between two pages by one writer."""

    shear: float
    stretch: float
    size: float
    """A logarithm."""
    tilt: float
    """Radians."""
    spread: float
    """Pixels added to each side of a stroke; negative for a thinner pen."""
    pressure: float
    grain: float
    blur: float

    @classmethod
    def drawn(cls, random: np.random.Generator) -> Self:
        shear, stretch, size, tilt, slightly = random.standard_normal(5) * (0.04, 0.04, 0.06, 0.015, 0.35)
        pressure, grain, blur = random.random(3) * (0.6, 1.0, 1.6) * (random.random(3) < (0.5, 0.35, 0.5))
        spread = slightly if random.random() < 0.45 else random.uniform(-1.6, 3.0)
        return cls(shear, stretch, size, tilt, spread, pressure, grain, blur)


@dataclass(frozen=True, eq=False)
class Field:
    """One line, ready to be redrawn."""

    levels: Pixels
    anchors: Integers
    """Points along the middle of the writing (k x 2), on which crops are centred."""

    @classmethod
    def of(cls, mask: Mask) -> Self:
        ink = np.pad(mask, _MARGIN).astype(np.uint8)
        inside, outside = (cv2.distanceTransform(part, cv2.DIST_L2, 5) for part in (ink, 1 - ink))
        distance = np.where(ink, inside - 0.5, 0.5 - outside)
        weights = ink.sum(axis=0, dtype=np.float32)
        moments = np.arange(len(ink), dtype=np.float32) @ ink
        smooth = cv2.GaussianBlur(np.stack([moments, weights]), (301, 1), 50)
        x = np.flatnonzero(weights)[::6]
        anchors = np.stack([x, smooth[0, x] / smooth[1, x]], axis=1).astype(np.int32)
        return cls(np.clip(distance * LEVELS + EDGE, 0, 255).astype(np.uint8), anchors)


def redrawn_crop(
    field: Field, shape: tuple[int, int], hand: Hand, occasion: Occasion, random: np.random.Generator
) -> Pixels:
    """A random piece of the line, 255 on ink."""
    x, y = field.anchors[random.integers(len(field.anchors))]
    width = field.levels.shape[1]
    inset = min(shape[1] / 3, width / 2)
    centre = min(max(x, inset), width - inset), y + random.normal(0, 7)
    return _inked(_warped(field, _matrix(hand, occasion), centre, shape), occasion, random)


def redrawn_line(field: Field, hand: Hand, occasion: Occasion, random: np.random.Generator) -> Line:
    """The whole line, in black and white."""
    matrix = _matrix(hand, occasion)
    height, width = field.levels.shape
    extent = np.minimum(np.abs(matrix) @ (width, height), _NOISE_SHAPE[::-1]).astype(int)
    levels = _warped(field, matrix, (width / 2, height / 2), (int(extent[1]), int(extent[0])))
    ink = _inked(levels, occasion, random)
    return Line(Box(0, 0, ink.shape[1], ink.shape[0]), ink > 0, ~ink)


def _matrix(hand: Hand, occasion: Occasion) -> Floats:
    stretch = np.exp((hand.stretch + occasion.stretch) / 2)
    slanted = np.array([[stretch, -(hand.shear + occasion.shear) / stretch], [0, 1 / stretch]])
    matrix: Floats = np.exp(occasion.size) * np.array([[1, -occasion.tilt], [occasion.tilt, 1]]) @ slanted
    return matrix


def _warped(field: Field, matrix: Floats, centre: tuple[float, float], shape: tuple[int, int]) -> Pixels:
    size = shape[1], shape[0]
    shift = np.array(size) / 2 - matrix @ centre
    return np.asarray(cv2.warpAffine(field.levels, np.column_stack([matrix, shift]), size), np.uint8)


def _inked(levels: Pixels, occasion: Occasion, random: np.random.Generator) -> Pixels:
    depth = levels.astype(np.float32)
    if occasion.spread < 0:  # A thinner pen takes from a stroke's sides, but leaves its core.
        core = cv2.dilate(levels, np.ones((5, 5), np.uint8)).astype(np.float32)
        depth -= np.clip(core - (EDGE + 0.7 * LEVELS), 0, -LEVELS * float(occasion.spread))
    else:
        depth += LEVELS * float(occasion.spread)
    if occasion.pressure:
        depth += LEVELS * float(occasion.pressure) * _noise(16, levels.shape, random)
    darkness: Floats = np.clip((depth - EDGE) / LEVELS + 0.5, 0, 1)
    if occasion.blur:
        darkness = np.asarray(cv2.GaussianBlur(darkness, (7, 7), occasion.blur), np.float32)
    if occasion.grain:
        darkness += 0.3 * float(occasion.grain) * _noise(2, levels.shape, random)
    return (darkness > 0.5).view(np.uint8) * np.uint8(255)


def _noise(grain: int, shape: tuple[int, ...], random: np.random.Generator) -> Floats:
    y, x = (random.integers(whole - part + 1) for whole, part in zip(_NOISE_SHAPE, shape, strict=True))
    return _noise_sheet(grain)[y : y + shape[0], x : x + shape[1]]


@cache
def _noise_sheet(grain: int) -> Floats:
    """Smooth noise, bounded so that grain alone makes no ink on blank paper."""
    coarse = np.random.default_rng(grain).standard_normal(
        [side // grain for side in _NOISE_SHAPE], np.float32
    )
    return np.clip(cv2.resize(coarse, _NOISE_SHAPE[::-1]), -1.5, 1.5).astype(np.float32)
