"""Even out the paper: its colour, its shading and its grain. Find what lies beyond the sheet."""

from dataclasses import dataclass

import cv2
import numpy as np

from samehand.arrays import Mask, Pixels
from samehand.ink.strokes.cells import CELL, enlarge, greatest_near, grow, shrink, spread
from samehand.ink.strokes.threshold import FAINTEST

BROADEST_STROKE = 7
"""In cells (5 mm). Anything dark that is broader than this counts as shading of the paper."""
GRAIN_DEVIATIONS = 4.0
"""Grain this many standard deviations dark is still paper."""
DARKEST_SHADOW = 0.3
"""Of the sheet's brightness. What is darker is a desk, a scanner's lid or a hole."""
BRINK = 0.78
"""Shading that falls to this share within 3 mm is an edge."""
DESK_TINT = 0.09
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
    grey = pixels if pixels.ndim == 2 else np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8)
    light = bare_paper(shrink(grey))
    if light.min() < 255:
        darkness = np.asarray(
            cv2.divide(grey, enlarge(np.maximum(light, 1), grey.shape), scale=255), np.uint8
        )
        np.invert(darkness, out=darkness)
    else:
        darkness = ~grey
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
    """The paper without its marks. At a shadow's edge it errs to the dark side, which leaves no false stroke."""
    closed = cv2.morphologyEx(cells, cv2.MORPH_CLOSE, np.ones((BROADEST_STROKE,) * 2, np.uint8))
    return np.asarray(cv2.blur(cv2.erode(closed, np.ones((3, 3), np.uint8)), (3, 3)), np.uint8)


def _surround(light: Pixels, pixels: Pixels) -> Mask:
    height, width = light.shape
    middle = slice(height // 4, height - height // 4), slice(width // 4, width - width // 4)
    other = light < DARKEST_SHADOW * np.quantile(light[middle][::4, ::4], 0.75)
    if pixels.ndim == 3 and light.min() < 240:
        sample = cv2.resize(pixels, (width, height), interpolation=cv2.INTER_NEAREST)
        colour = bare_paper(np.asarray(sample, np.uint8)).astype(np.float32) + 8
        shares = colour / (colour[..., :1] + colour[..., 1:2] + colour[..., 2:])
        tint = np.abs(shares - np.median(shares[middle][::4, ::4], axis=(0, 1)))
        tinted = np.maximum(np.maximum(tint[..., 0], tint[..., 1]), tint[..., 2]) > DESK_TINT
        labels = cv2.connectedComponents((tinted | other).view(np.uint8))[1]
        rim = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
        other |= np.isin(labels, rim[rim > 0])
    return grow(other, 1)


def _grain(grey: Pixels, light: Pixels, surround: Mask) -> float:
    """From steps between patches a few pixels apart. The smaller steps are on paper, however full the page."""
    rows, columns = (grey.shape[0] // CELL - 1) * CELL, (grey.shape[1] // CELL - 1) * CELL
    if min(rows, columns) <= 0:
        return 0.0
    stride = 3 * CELL

    def patches(at: int) -> np.ndarray:
        corners = (grey[at + y : rows : stride, at + x : columns : stride] for y in (0, 1) for x in (0, 1))
        return np.sum(list(corners), axis=0, dtype=np.float32) / 4

    steps = np.abs(patches(0) - patches(CELL - 2))
    cells = np.s_[: steps.shape[0] * 3 : 3, : steps.shape[1] * 3 : 3]
    steps = (steps * 255 / np.maximum(light[cells], 1))[~surround[cells]]
    # 40% of the differences between two normal values are within 0.74 standard deviations.
    return float(np.quantile(steps, 0.4)) / 0.74 if steps.size else 0.0
