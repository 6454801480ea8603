"""Writes a line again with another pen, along the centre of its strokes.

There are two mechanisms, so that what is calibrated with one can be judged with the other. Both keep the
pen's path and forget the old pen's width. Neither changes how a person moves with another pen in hand.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from samehand.arrays import Floats, Integers, Mask, Pixels
from samehand.ink.centre_line import centre_line

_PRESSURE_SPAN = 24
"""Pixels over which the hand's pressure changes: about a letter."""
_OWN_PRESSURE = 0.5
"""How much of the old strokes' light and dark is taken for pressure, and so carries over."""
_LIGHTEST, _HEAVIEST = 0.6, 1.3
_WIDENING = 0.5
"""A stroke's width grows as this power of the pressure."""
_SCANNER_BLUR = 0.7
_SCANNER_NOISE = 0.02


@dataclass(frozen=True)
class Nib:
    """A kind of pen. Each page gets one pen of the kind, from these ranges."""

    width: tuple[float, float]
    """In pixels at 300 dpi, of which a millimetre has 11.8."""
    darkness: tuple[float, float]
    """The share of the light that the middle of a stroke absorbs."""
    pressure: float
    """The spread of the hand's pressure, as far as this pen shows it."""
    grain: float
    """How unevenly the paper takes the ink."""
    grain_size: float
    roundness: float = 1.0
    """The tip's short axis over its long one."""


@dataclass(frozen=True)
class _Track:
    """The pen's path, as pixels, with the pressure at each."""

    x: Integers
    y: Integers
    pressure: Floats
    mask: Mask


def texture(shape: tuple[int, ...], size: float, random: np.random.Generator) -> Floats:
    """Noise with a spread of about 1, in patches about `size` pixels across."""
    coarse = random.standard_normal((int(shape[0] / size) + 2, int(shape[1] / size) + 2), np.float32)
    return np.asarray(cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC), np.float32)


def _follow(nib: Nib, mask: Mask, grey: Pixels, random: np.random.Generator) -> _Track:
    path = centre_line(mask)
    y, x = np.divmod(np.flatnonzero(path), mask.shape[1])
    darkness = 256.0 - cv2.blur(grey, (3, 3))[y, x]
    own = darkness / np.median(darkness) - 1
    drift = nib.pressure * texture(mask.shape, _PRESSURE_SPAN, random)[y, x]
    return _Track(x, y, np.clip(1 + _OWN_PRESSURE * own + drift, _LIGHTEST, _HEAVIEST), path)


def _scanned(absorbed: Floats, nib: Nib, random: np.random.Generator) -> Pixels:
    """Ink on grainy paper, as a scanner sees it."""
    uneven = absorbed * (1 + nib.grain * texture(absorbed.shape, nib.grain_size, random))
    seen = np.asarray(cv2.GaussianBlur(np.clip(uneven, 0, 1), (0, 0), _SCANNER_BLUR), np.float32)
    inked = seen > _SCANNER_NOISE
    seen[inked] += _SCANNER_NOISE * random.standard_normal(np.count_nonzero(inked), np.float32)
    return np.asarray(np.clip(255.5 - 255 * seen, 0, 255), np.uint8)


def stamped(
    nib: Nib, mask: Mask, grey: Pixels, pen: np.random.Generator, random: np.random.Generator
) -> Pixels:
    """A hard, elliptical tip pressed down at every point of the path. Strokes that cross do not add up.

    `pen` chooses the pen, alike for every line of a page; `random` gives this line's pressure and grain.
    """
    width, darkness, tilt = pen.uniform(*nib.width), pen.uniform(*nib.darkness), pen.uniform(0, np.pi)
    track = _follow(nib, mask, grey, random)
    # The mean of the path's neighbouring pixels places the tip between pixels, where the pen really went.
    near_y, near_x = np.mgrid[-2:3, -2:3].reshape(2, -1)
    near = np.pad(track.mask, 2)[track.y[:, None] + near_y + 2, track.x[:, None] + near_x + 2]
    shift_x, shift_y = near @ near_x / near.sum(axis=1), near @ near_y / near.sum(axis=1)
    radius = (width / 2 * track.pressure**_WIDENING).astype(np.float32)[:, None]

    reach = int(radius.max() / np.sqrt(nib.roundness)) + 2
    square = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
    tip_y, tip_x = square[:, np.hypot(*square) <= reach + 0.5]
    dx = np.subtract(tip_x, shift_x[:, None], dtype=np.float32)
    dy = np.subtract(tip_y, shift_y[:, None], dtype=np.float32)
    cos, sin = float(np.cos(tilt)), float(np.sin(tilt))
    away = np.sqrt((dx * cos + dy * sin) ** 2 * nib.roundness + (dy * cos - dx * sin) ** 2 / nib.roundness)
    ink = (
        np.clip(radius + 0.5 - away, 0, 1)
        * (darkness * track.pressure**_WIDENING).astype(np.float32)[:, None]
    )

    absorbed = np.zeros((mask.shape[0] + 2 * reach, mask.shape[1] + 2 * reach), np.float32)
    stride = absorbed.shape[1]
    places = ((track.y + reach) * stride + track.x + reach)[:, None] + (tip_y * stride + tip_x)
    np.maximum.at(absorbed.ravel(), places.ravel(), ink.ravel())
    return _scanned(absorbed[reach:-reach, reach:-reach], nib, random)


def soaked(
    nib: Nib, mask: Mask, grey: Pixels, pen: np.random.Generator, random: np.random.Generator
) -> Pixels:
    """Ink let out along the path, which spreads until the paper is saturated and pools where strokes meet.

    The generators are used as in `stamped`.
    """
    width, darkness = pen.uniform(*nib.width), pen.uniform(*nib.darkness)
    track = _follow(nib, mask, grey, random)
    # A diagonal step is longer than a straight one, and so lets out more ink.
    framed = np.pad(track.mask, 1)
    diagonal = sum(framed[track.y + y, track.x + x].astype(np.float32) for y in (0, 2) for x in (0, 2))
    flow = np.zeros(mask.shape, np.float32)
    flow[track.y, track.x] = track.pressure * (1 + (np.sqrt(2) - 1) * np.minimum(diagonal, 2) / 2)
    # Across a straight stroke the wetness is a bell curve, scaled here to be 1 at half the width.
    spread = width / 3.2
    at_edge = np.exp(-((width / 2 / spread) ** 2) / 2) / (spread * np.sqrt(2 * np.pi))
    blurred = cv2.GaussianBlur(flow, (0, 0), spread * nib.roundness**0.5, sigmaY=spread / nib.roundness**0.5)
    wetness = np.asarray(blurred, np.float32) / np.float32(at_edge)
    cubed = wetness * wetness * wetness
    return _scanned(np.float32(darkness) * cubed / (1 + cubed), nib, random)


def broad_edge(mask: Mask, grey: Pixels, pen: np.random.Generator, random: np.random.Generator) -> Pixels:
    """A straight edge, held at one angle, swept along the path. The generators are used as in `stamped`."""
    half = pen.uniform(4, 7.5) * np.exp(1j * pen.uniform(0, np.pi))
    start, end = ((round(8 + way * half.real), round(8 + way * half.imag)) for way in (-1, 1))
    tip = cv2.line(np.zeros((17, 17), np.uint8), start, end, 1, 2)
    swept = cv2.dilate(centre_line(mask).astype(np.uint8), tip).astype(np.float32)
    return _scanned(0.9 * swept, Nib((0, 0), (0, 0), 0, 0.06, 2.0), random)
