"""Splits a page's ink into lines, so that each stroke belongs to one."""

import cv2
import numpy as np

from samehand.arrays import Floats, Integers, Mask, Pixels
from samehand.ink.crests import NO_LINE, Crests, Nearest, band_height, find_crests
from samehand.ink.values import Box, Line

CORE = 0.3
"""Bands from a crest within which a stroke runs through that line's middle."""
LETTER = 0.7
"""Bands of height from which a mark can be a letter. A line needs one."""
LETTER_RANGE = (10, 26)
"""That height's bounds in pixels, so that dust alone makes no line and large writing hides no small."""
DOT = 0.57
"""Marks under this share of a letter's height are left out of the histograms."""
STRAY = 2.6
"""Bands from the nearest crest beyond which a dot is dust rather than an accent."""
STRAY_BESIDE = 3.0
"""The same, before a line's first letter and after its last."""
OWN_SHARE, SCRAP = 0.3, 0.12
"""A crest with under `SCRAP` of a usual line's ink, less than `OWN_SHARE` of it in letters of its own, is
made of other lines' loops."""


def find_lines(mask: Mask, grey: Pixels) -> tuple[Line, ...]:
    """The lines of `mask`, from top to bottom.

    A stroke goes whole to the line whose middle it runs through, and is cut only if it runs through two. Dots
    and accents go to the nearest line; those far from any are dust, and are left out.
    """
    frame = Box(*cv2.boundingRect(mask.view(np.uint8)))
    if not frame.width:
        return ()
    half = halved(mask[frame.slices])
    where = np.flatnonzero(half)
    y, x = np.divmod(where, half.shape[1])
    edge = ~half.ravel()[where - 1] | (x == 0)
    count, labels = cv2.connectedComponents(half.view(np.uint8))
    stroke = labels.ravel()[where].astype(np.intp) - 1
    band = band_height(2 * x[edge], 2 * y[edge])
    top, bottom = _extents(stroke, y, count - 1)
    size = (2 * (bottom - top) / np.clip(LETTER * band, *LETTER_RANGE))[stroke]
    letter = size >= 1
    if not letter.any():
        return ()
    crests = find_crests(2 * x, 2 * y, edge & (size >= DOT), band)
    owner, nearest = _settled_owners(stroke, letter, crests)
    owner = _without_dust(owner, stroke, letter, 2 * x / band, nearest)
    used = owner != NO_LINE
    owners = np.zeros(half.shape, np.uint16)
    owners.ravel()[where] = owner + 1
    total = int(owner.max()) + 1
    (left, right), (top, bottom) = (_extents(owner[used], axis[used], total) for axis in (x, y))
    lines = []
    for number in np.flatnonzero(right > left).tolist():
        cells = owners[top[number] : bottom[number], left[number] : right[number]] == number + 1
        corner = (frame.x + 2 * int(left[number]), frame.y + 2 * int(top[number]))
        doubled = cv2.resize(cells.view(np.uint8), None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
        lines.append(cut_line(mask, grey, corner, doubled.view(np.bool_)))
    return tuple(line for line in lines if line)


def cut_line(mask: Mask, grey: Pixels, corner: tuple[int, int], chosen: Mask) -> Line | None:
    """The ink under `chosen`, whose top left lies at `corner`, as a line; None if there is none."""
    window = Box(*corner, chosen.shape[1], chosen.shape[0]).slices
    ink = mask[window]
    own = chosen[: ink.shape[0], : ink.shape[1]] & ink
    inner = Box(*cv2.boundingRect(own.view(np.uint8)))
    if not inner.width:
        return None
    own = np.ascontiguousarray(own[inner.slices])
    shown = cv2.dilate(own.view(np.uint8), np.ones((5, 5), np.uint8)) > (ink[inner.slices] ^ own)
    picture = grey[window][inner.slices] | (shown.view(np.uint8) - np.uint8(1))
    return Line(inner.moved(*corner), own, picture)


def halved(mask: Mask) -> Mask:
    """Ink wherever a 2 x 2 block holds any. Lines are found at this size, in a quarter of the time."""
    height, width = mask.shape
    rows = np.zeros(((height + 1) // 2, width + width % 2), np.bool_)
    rows[:, :width] = mask[0::2]
    rows[: height // 2, :width] |= mask[1::2]
    return np.not_equal(rows.view(np.uint16), 0)


def _extents(group: Integers, values: Integers, count: int) -> tuple[Integers, Integers]:
    """Each group's least value and one more than its greatest."""
    low, high = np.full(count, np.iinfo(np.int32).max, values.dtype), np.full(count, -1, values.dtype)
    np.minimum.at(low, group, values)
    np.maximum.at(high, group, values)
    return low, high + 1


def _settled_owners(stroke: Integers, letter: Mask, crests: Crests) -> tuple[Integers, Nearest]:
    """The line of each point, once the crests that hold no letters of their own have given up their ink."""
    nearest = crests.nearest()
    owner, whole = _owners(stroke, nearest)
    ink = np.bincount(owner, minlength=crests.count)
    own = np.bincount(owner[whole & letter], minlength=crests.count)
    usual = (ink @ ink) / ink.sum()
    real = (np.bincount(owner[letter], minlength=crests.count) > 0) & (
        (ink > SCRAP * usual) | (own > OWN_SHARE * ink)
    )
    if real.all() or not real.any():
        return owner, nearest
    nearest = crests.nearest(real)
    return _owners(stroke, nearest)[0], nearest


def _owners(stroke: Integers, nearest: Nearest) -> tuple[Integers, Mask]:
    """The line of each point, and whether its stroke is left whole."""
    count = int(stroke.max()) + 1
    closest = np.full(count, np.inf, nearest.distance.dtype)
    np.minimum.at(closest, stroke, nearest.distance)
    decisive = nearest.distance <= np.maximum(closest, CORE)[stroke]
    first, beyond = _extents(stroke[decisive], nearest.line[decisive], count)
    return np.clip(nearest.line, first[stroke], beyond[stroke] - 1), (beyond - first == 1)[stroke]


def _without_dust(owner: Integers, stroke: Integers, letter: Mask, x: Floats, nearest: Nearest) -> Integers:
    """Takes out the small marks that lie far from their line's letters, or whose line has none."""
    along = x.astype(np.intp)
    left, right = _extents(owner[letter], along[letter], int(owner.max()) + 1)
    close = (
        (nearest.distance <= STRAY)
        & (along >= left[owner] - STRAY_BESIDE)
        & (along < right[owner] + STRAY_BESIDE)
    )
    kept = np.bincount(stroke, close | letter) > 0
    return np.where(kept[stroke], owner, NO_LINE)
