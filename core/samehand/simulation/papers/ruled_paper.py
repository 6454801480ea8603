"""Ruled, squared and dotted paper."""

import numpy as np

from samehand.arrays import Floats, Pixels
from samehand.ink.values import DPI

KINDS = ("ruled", "dark-ruled", "dashed", "dotted", "squared", "dark-squared", "dot-grid")
MILLIMETRE = DPI / 25.4
STEEPEST = 0.012
"""The slope of the rules against the page, either way."""


def ruled(kind: str, pixels: Pixels, random: np.random.Generator) -> Pixels:
    """At some spacing, width, darkness, slope and bow. A bitonal page stays bitonal, with black rules."""
    cover = _cover(pixels.shape[0], pixels.shape[1], kind, random)
    sample = pixels[::3, ::3]
    if pixels.ndim == 2 and np.all((sample == 0) | (sample == 255)):
        return np.where(cover > 0.5, np.uint8(0), pixels)
    cover *= random.uniform(0.15, 0.45) if kind in ("ruled", "squared") else random.uniform(0.55, 0.9)
    if pixels.ndim == 3:
        blue = not kind.startswith("dark") and random.random() < 0.6
        cover = cover[..., None] * np.array([1, 0.75, 0.25] if blue else [1, 1, 1], np.float32)
    return np.asarray(pixels * (1 - cover) + 0.5).astype(np.uint8)


def _cover(height: int, width: int, kind: str, random: np.random.Generator) -> Floats:
    """How much of each pixel the printer's ink covers."""
    lattice = kind in ("squared", "dark-squared", "dot-grid")
    step = MILLIMETRE * (random.uniform(4, 7) if lattice else random.uniform(7, 11))
    thickness = random.uniform(4, 6) if kind in ("dotted", "dot-grid") else random.uniform(1.8, 3.6)
    slope, bow = random.uniform(-STEEPEST, STEEPEST), random.uniform(-3, 3)
    y, x = np.arange(height, dtype=np.float32)[:, None], np.arange(width, dtype=np.float32)
    down, along = y - (slope * x + bow * (2 * x / width - 1) ** 2), x + slope * y

    def stripes(position: Floats, period: float, breadth: float) -> Floats:
        phase = position / np.float32(period) + np.float32(random.random())
        return np.asarray(np.clip(breadth / 2 + 0.5 - period * np.abs(phase - np.rint(phase)), 0, 1))

    cover = stripes(down, step, thickness)
    if kind == "dashed":
        period = random.uniform(18, 48)
        cover *= stripes(along, period, period * random.uniform(0.5, 0.7))
    elif kind in ("dotted", "dot-grid"):
        cover *= stripes(along, step if lattice else random.uniform(9, 20), thickness)
    elif lattice:
        cover = np.maximum(cover, stripes(along, step, thickness))
    elif random.random() < 0.5:
        cover = np.maximum(cover, np.clip(thickness / 2 + 0.5 - np.abs(along - 0.12 * width), 0, 1))
    return cover
