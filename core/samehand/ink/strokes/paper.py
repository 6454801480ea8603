"""Even out the paper: its colour, its shading and its grain. Find what lies beyond the sheet."""

from dataclasses import dataclass

import cv2
import numpy as np

from samehand.arrays import Floats, Mask, Pixels
from samehand.ink.strokes.cells import CELL, enlarge, greatest_near, grow, shrink, spread
from samehand.ink.strokes.threshold import FAINTEST
from samehand.scans.raster import grey_of

BROADEST_STROKE = 7
"""In cells (5 mm). Anything dark that is broader than this counts as shading of the paper."""
GRAIN_DEVIATIONS = 4.0
"""Grain this many standard deviations dark is still paper."""
DARKEST_SHADOW = 0.3
"""Of the sheet's brightness. What is darker is a desk, a scanner's lid or a hole."""
FAINT_WRITING = 85
"""The darkness below which writing is worth seeking in one colour channel."""
BRINK = 0.78
"""Shading that falls to this share within 3 mm is an edge."""
DESK_TINT = 0.07
"""Change in a channel's share of the light that shadows do not cause, but another surface does."""


@dataclass(frozen=True, eq=False)
class Paper:
    darkness: Pixels
    """The share of the paper's light that each pixel takes away: 0 on paper, 255 on black."""
    surround: Mask
    """The cells that lie beyond the sheet."""
    brink: Mask
    """The cells where the brightness of the background jumps: at the sheet's edge, a hole or a patch."""


def even_out(pixels: Pixels) -> Paper:
    grey = grey_of(pixels)
    darkness, light = _against_paper(grey)
    if pixels.ndim == 3 and (channel := _telling_channel(pixels, darkness)) is not None:
        tinted = _against_paper(np.asarray(cv2.extractChannel(pixels, channel), np.uint8))[0]
        np.maximum(darkness, tinted, out=darkness)
    surround = _surround(light, pixels)
    if surround.any():
        darkness[spread(surround, grey.shape)] = 0
    grain = _grain(grey, light, surround)
    # Taking the grain off here lets one fixed threshold serve every paper.
    excess = min(GRAIN_DEVIATIONS * grain - FAINTEST, 200.0)
    if excess >= 1:
        levels = np.clip((np.arange(256) - excess) * 255 / (255 - excess), 0, 255)
        darkness = np.asarray(cv2.LUT(darkness, levels.round().astype(np.uint8)), np.uint8)
    brink = cv2.erode(light, np.ones((5, 5), np.uint8)) < BRINK * greatest_near(light, 1)
    return Paper(darkness, surround, brink | grow(surround, 2))


def bare_paper(cells: Pixels) -> Pixels:
    """The paper without its marks. It errs to the dark side of a shadow's edge, leaving no false stroke."""
    closed = cv2.morphologyEx(cells, cv2.MORPH_CLOSE, np.ones((BROADEST_STROKE,) * 2, np.uint8))
    return np.asarray(cv2.blur(cv2.erode(closed, np.ones((3, 3), np.uint8)), (3, 3)), np.uint8)


def _against_paper(grey: Pixels) -> tuple[Pixels, Pixels]:
    """Each pixel's darkness, and the paper's brightness in each cell."""
    light = bare_paper(shrink(grey))
    if light.min() == 255:
        return np.invert(grey, order="C"), light
    even = np.asarray(cv2.divide(grey, enlarge(np.maximum(light, 1), grey.shape), scale=255), np.uint8)
    return np.invert(even, out=even), light


def _telling_channel(pixels: Pixels, darkness: Pixels) -> int | None:
    """The channel in which faint coloured writing stands out much better than in grey, if there is one."""
    sample = darkness[::CELL, ::CELL]
    marked = sample[sample > FAINTEST]
    if not marked.size:
        return None
    # The darkest marks are often a binding or a stamp, and the palest are the edges of strokes.
    low, high = np.quantile(marked, [0.4, 0.7])
    cores = (sample >= np.floor(low)) & (sample <= np.ceil(high))
    if high > FAINT_WRITING or not cores.any():
        return None
    colours = np.ascontiguousarray(pixels[::CELL, ::CELL])
    contrast = 255 - 255 * np.median(colours[cores] / (bare_paper(colours)[cores] + 1.0), axis=0)
    return int(contrast.argmax()) if contrast.max() > 1.3 * np.median(sample[cores]) else None


def _surround(light: Pixels, pixels: Pixels) -> Mask:
    height, width = light.shape
    middle = slice(height // 4, height - height // 4), slice(width // 4, width - width // 4)
    other = light < max(DARKEST_SHADOW * np.quantile(light[middle][::4, ::4], 0.75), FAINTEST)
    if pixels.ndim == 3 and light.min() < 240:
        sample = cv2.resize(pixels, (width, height), interpolation=cv2.INTER_NEAREST)
        colour = bare_paper(np.asarray(sample, np.uint8)).astype(np.float32) + 8
        shares = colour / (colour[..., :1] + colour[..., 1:2] + colour[..., 2:])
        tint = np.abs(shares - np.median(shares[middle][::4, ::4], axis=(0, 1)))
        tint = np.maximum(np.maximum(tint[..., 0], tint[..., 1]), tint[..., 2])
        other |= _other_surfaces(tint, other)
    return grow(other, 1)


def _other_surfaces(tint: Floats, dark: Mask) -> Mask:
    """Tinted regions that reach the page's edge and begin abruptly, as a cast of light does not."""
    tinted = (tint > DESK_TINT) | dark
    if not tinted.any():
        return tinted
    count, labels = cv2.connectedComponents(tinted.view(np.uint8))
    boundary = tinted & grow(~tinted, 1)
    step = cv2.morphologyEx(tint, cv2.MORPH_GRADIENT, np.ones((7, 7), np.uint8))[boundary]
    abrupt = np.bincount(labels[boundary], step - DESK_TINT / 2, count) > 0
    outer = np.bincount(np.r_[labels[0], labels[-1], labels[:, 0], labels[:, -1]], minlength=count) > 0
    return np.asarray((abrupt & outer)[np.asarray(labels, np.int32)])


def _grain(grey: Pixels, light: Pixels, surround: Mask) -> float:
    """From steps between patches a few pixels apart. The smaller are on paper, however full the page."""
    rows, columns = (grey.shape[0] // CELL - 1) * CELL, (grey.shape[1] // CELL - 1) * CELL
    if min(rows, columns) <= 0:
        return 0.0
    stride = 3 * CELL

    def patches(at: int) -> Floats:
        corners = (grey[at + y : rows : stride, at + x : columns : stride] for y in (0, 1) for x in (0, 1))
        return np.asarray(np.mean(list(corners), axis=0, dtype=np.float32))

    steps = np.abs(patches(0) - patches(CELL - 2))
    cells = np.s_[: steps.shape[0] * 3 : 3, : steps.shape[1] * 3 : 3]
    steps = (steps * 255 / np.maximum(light[cells], 1))[~surround[cells]]
    # 40% of the differences between two normal values are within 0.74 standard deviations.
    return float(np.quantile(steps, 0.4)) / 0.74 if steps.size else 0.0
