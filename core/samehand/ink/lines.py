"""Splits a page's ink into lines, so that each stroke belongs to one."""

from dataclasses import replace

import cv2
import numpy as np

from samehand.arrays import Floats, Integers, Mask, Pixels
from samehand.ink.layout.directions import by_direction
from samehand.ink.line_tracking import NO_LINE, Crests, Nearest, band_height, find_crests
from samehand.ink.strokes.network import DIRECTION_CELL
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
WIDE_GAP, GUTTER = (1, 17), (3, 5)
"""The rows and bands of blank paper that part two fields, and two columns."""
OWN_SHARE, SCRAP = 0.3, 0.12
"""A crest with under `SCRAP` of a usual line's ink, less than `OWN_SHARE` of it in letters of its own, is
made of other lines' loops."""


def find_lines(mask: Mask, grey: Pixels, direction: Floats | None = None) -> tuple[Line, ...]:
    """The lines of `mask`, from top to bottom. `direction` is that of `Strokes`; without it they run level.

    A stroke goes whole to the line whose middle it runs through, and is cut only if it runs through two. Dots
    and accents go to the nearest line; those far from any are dust, and are left out.
    """
    frame = Box(*cv2.boundingRect(mask.view(np.uint8)))
    if not frame.width:
        return ()
    half = halved(mask[frame.slices])
    where = np.flatnonzero(half)
    y, x = np.divmod(where, half.shape[1])
    stroke = cv2.connectedComponents(half.view(np.uint8))[1].ravel()[where].astype(np.intp) - 1
    cells = ((frame.y + 2 * y) // DIRECTION_CELL, (frame.x + 2 * x) // DIRECTION_CELL)
    groups = (
        [(0.0, np.ones(len(x), np.bool_))] if direction is None else by_direction(stroke, direction[cells])
    )
    owner, angles = np.full(len(x), NO_LINE), list[float]()
    padded = np.pad(half, 1)
    for angle, own in groups:
        cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
        edge = ~padded[y[own] + 1 - round(sin), x[own] + 1 - round(cos)]
        turned = np.rint([x[own] * cos + y[own] * sin, y[own] * cos - x[own] * sin]).astype(np.intp)
        along, across = turned - turned.min(axis=1, keepdims=True)
        found = _lines_of_points(along, across, edge, _renumbered(stroke[own]))
        owner[own] = np.where(found == NO_LINE, NO_LINE, found + len(angles))
        angles += [angle] * (int(found.max()) + 1)
    used = owner != NO_LINE
    owners = np.zeros(half.shape, np.uint16)
    owners.ravel()[where] = owner + 1
    total = len(angles)
    (left, right), (top, bottom) = (_extents(owner[used], axis[used], total) for axis in (x, y))
    lines = []
    for number in np.flatnonzero(right > left).tolist():
        own = owners[top[number] : bottom[number], left[number] : right[number]] == number + 1
        corner = (frame.x + 2 * int(left[number]), frame.y + 2 * int(top[number]))
        doubled = cv2.resize(own.view(np.uint8), None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
        if line := cut_line(mask, grey, corner, doubled.view(np.bool_)):
            lines.append(replace(line, angle=angles[number]))
    return tuple(lines)


def _lines_of_points(x: Integers, y: Integers, edge: Mask, stroke: Integers) -> Integers:
    """The line of each point of some level writing at half size. `edge` marks the strokes' left edges."""
    band = band_height(2 * x[edge], 2 * y[edge])
    top, bottom = _extents(stroke, y, int(stroke.max()) + 1)
    size = (2 * (bottom - top) / np.clip(LETTER * band, *LETTER_RANGE))[stroke]
    letter = size >= 1
    if not (letter & edge).any():
        return np.full(len(x), NO_LINE)
    crests = find_crests(2 * x, 2 * y, edge & (size >= DOT), band)
    owner, nearest = _settled_owners(stroke, letter, crests)
    owner = _without_dust(owner, stroke, letter, 2 * x / band, nearest)
    used = owner != NO_LINE
    owner[used] = _fields(owner[used], (2 * x[used] / band).astype(np.intp))
    return owner


def _fields(owner: Integers, along: Integers) -> Integers:
    """Parts rows at wide gaps, and at the gutters that several rows share. `along` counts bands."""
    inked = np.zeros((int(owner.max()) + 1, int(along.max()) + 1), np.uint8)
    inked[owner, along] = 1
    gaps = (
        np.maximum.accumulate(inked, axis=1) & np.maximum.accumulate(inked[:, ::-1], axis=1)[:, ::-1]
    ) - inked
    cuts = sum(
        cv2.morphologyEx(
            gaps, cv2.MORPH_OPEN, np.ones(shape, np.uint8), borderValue=0, borderType=cv2.BORDER_CONSTANT
        )
        for shape in (WIDE_GAP, GUTTER)
    )
    return _renumbered(owner * inked.shape[1] + np.cumsum(np.asarray(cuts) > 0, axis=1)[owner, along])


def _renumbered(numbers: Integers) -> Integers:
    """From 0, in the same order and with none left out."""
    return (np.cumsum(np.bincount(numbers) > 0) - 1)[numbers]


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
