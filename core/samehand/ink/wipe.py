"""Wiping ink until about n characters remain: `line_wipe` of Brink, Bulacu and Schomaker (2008), 2.2.

n characters stand for d = alpha * n ink pixels, where alpha is the page's ink per character. Whole lines go
in random order while at least d pixels remain. The next line loses its right part, from the valley of its
smoothed vertical projection that is closest to the point where exactly d would remain.
"""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from samehand.arrays import Floats
from samehand.errors import InputError
from samehand.ink.values import Characters, Ink, Line

SMOOTHING = 5.0
"""The Gaussian window's deviation in pixels: about a stroke's width, so that a letter's stems merge."""
COUNT_NOISE = 0.75
"""Letters differ in their ink, so n characters' worth holds n plus or minus this times root n (90%)."""


@dataclass(frozen=True, eq=False)
class Cut:
    """Where the partly wiped line is cut. Positions count from the left of its box."""

    line: Line
    projection: Floats
    """The smoothed ink per column."""
    target: int
    """The column at which exactly the desired ink would remain."""
    valley: int
    """The first column wiped."""


@dataclass(frozen=True, eq=False)
class WipeSteps:
    """A wipe, step by step."""

    desired: float
    """The ink pixels that should remain."""
    removed: tuple[Line, ...]
    """The lines wiped whole, in the order in which they went."""
    cut: Cut | None
    """None when all of the page is kept, or none of it."""
    ink: Ink


def wipe(ink: Ink, characters: float, seed: int) -> Ink:
    """`ink` with about this many characters left; unchanged if it holds no more than that."""
    return wipe_steps(ink, characters, seed).ink


def wipe_steps(ink: Ink, characters: float, seed: int) -> WipeSteps:
    """`wipe`, with the way there. A seed wipes the lines in the same order whatever the amount."""
    if not characters >= 0:
        raise InputError(f"A wipe cannot keep {characters:g} characters")
    if seed < 0:
        raise InputError(f"The seed must be 0 or more, not {seed}")
    if not ink.lines or characters >= ink.characters.count:
        return WipeSteps(ink.area, (), None, ink)
    if characters == 0:
        return WipeSteps(0, ink.lines, None, replace(ink, lines=(), characters=Characters(0, 0, 0)))

    desired = ink.area / ink.characters.count * characters
    remaining = ink.area
    removed: list[Line] = []
    for index in np.random.default_rng(seed).permutation(len(ink.lines)):
        line = ink.lines[index]
        if remaining - line.area < desired:
            break
        remaining -= line.area
        removed.append(line)

    others = remaining - line.area
    cut = _cut(line, desired - others, may_vanish=others > 0)
    left = line.keeping(np.broadcast_to(np.arange(line.box.width) < cut.valley, line.mask.shape))
    kept = (left if each is line else each for each in ink.lines if each not in removed)
    lines = tuple(each for each in kept if each is not None)
    share = sum(each.area for each in lines) / ink.area
    wiped = replace(ink, lines=lines, characters=_part_of(ink.characters, share))
    return WipeSteps(desired, tuple(removed), cut, wiped)


def _cut(line: Line, pixels: float, may_vanish: bool) -> Cut:
    columns = np.count_nonzero(line.mask, axis=0).astype(np.float32)
    smooth = cv2.GaussianBlur(columns[None], (0, 0), SMOOTHING, borderType=cv2.BORDER_CONSTANT)[0]
    projection = smooth.astype(np.float32)
    target = int(np.searchsorted(np.cumsum(columns), pixels))
    inner = projection[1:-1]
    valleys = 1 + np.flatnonzero((inner <= projection[:-2]) & (inner <= projection[2:]))
    candidates = np.append(valleys, [line.box.width, 0] if may_vanish else [line.box.width])
    return Cut(line, projection, target, int(candidates[np.argmin(np.abs(candidates - target))]))


def _part_of(whole: Characters, share: float) -> Characters:
    count = whole.count * share
    noise = COUNT_NOISE * math.sqrt(count * (1 - share))
    low = count - math.hypot(count - whole.low * share, noise)
    return Characters(count, max(low, 0.0), count + math.hypot(whole.high * share - count, noise))
