"""Marks that no pen made: specks, noise, blots and pictures."""

import numpy as np

from samehand.arrays import Integers, Mask
from samehand.ink.strokes.cells import CELL, grid_shape, grow
from samehand.ink.strokes.marks import Marks

SMALLEST_DOT = 7
"""Pixels. The dot of an i in the finest pen is larger."""
PALEST_MARK = 32
"""The darkness that a pen's or pencil's mark reaches somewhere."""
LETTER = 14
"""Pixels. A mark this large stands for itself; a smaller one counts only beside one."""
LONG = 100
"""Pixels: longer than a letter's stem."""
DOT_REACH = 6
"""Cells from a dot or an accent to its letter."""
HOLE_MARGIN = 230
"""Pixels from the page's edge within which holes are punched."""
PICTURE = 150
"""Pixels: the least height and width of a picture."""
MANY = 60
"""Marks that are enough to make a pattern."""
USUAL_PEN = 5.0
"""Pixels: a ballpoint's line."""


def specks(marks: Marks) -> Mask:
    return (marks.area < SMALLEST_DOT) | (marks.peak < PALEST_MARK)


def strays(marks: Marks, kept: Mask) -> Mask:
    """Dust and what is left of other things: small marks far from any letter, and lone plain ones."""
    letters = kept & (marks.size >= LETTER)
    written = letters & ~is_plain(marks)
    if np.count_nonzero(written) >= 10:
        alone = marks.share_in(grow(marks.cells(written), 2 * DOT_REACH)) == 0
        letters &= ~(alone & ((marks.size > LONG) | (from_edge(marks) < HOLE_MARGIN)))
    return np.asarray(~letters & (marks.share_in(grow(marks.cells(letters), DOT_REACH)) == 0))


def blots(marks: Marks, kept: Mask) -> Mask:
    """Solid patches: dark holes, bullets, spilt ink. A marker's letters are as broad, but less compact."""
    stout = marks.outline**2 < 32 * marks.area
    pen = usual_pen(marks, kept & ~stout)
    disc = (marks.outline**2 < 17 * marks.area) & (marks.pen > 17)
    return (disc | stout & (marks.pen > 24)) & (marks.pen > 2.5 * pen)


def pictures(marks: Marks, kept: Mask) -> Mask:
    """Engravings, halftones and emblems, with all that lies inside their boxes."""
    narrow, fill = np.minimum(marks.width, marks.height), marks.area / (marks.width * marks.height)
    hatched = (marks.loops > 60) & (marks.area < 400 * marks.loops) & (fill > 0.25)
    boxes = np.zeros(grid_shape(marks.shape), np.bool_)
    for mark in np.flatnonzero(kept & (narrow > PICTURE) & (hatched | (fill > 0.55))):
        top, left = marks.top[mark], marks.left[mark]
        boxes[
            top // CELL : (top + marks.height[mark]) // CELL,
            left // CELL : (left + marks.width[mark]) // CELL,
        ] = True
    return marks.share_in(grow(boxes, 4)) > 0.7 if boxes.any() else np.zeros_like(kept)


def is_noise(marks: Marks, kept: Mask, speckled: bool) -> bool:
    """Whether the marks are lumps all over the page, or fill a sheet with no room between lines or words."""
    lumps = kept & (marks.outline**2 < 45 * marks.area)
    cells = marks.cells(kept)
    if marks.outline[lumps].sum() > 0.8 * marks.outline[kept].sum():
        return speckled or bool(np.count_nonzero(lumps) > MANY and grow(cells, 2 * DOT_REACH).mean() > 0.95)
    return is_sheet(marks) and bool(grow(cells, 2).mean() > 0.95)


def is_plain(marks: Marks) -> Mask:
    """Whether each mark is a single line with hardly a bend."""
    return np.asarray(marks.outline < 2.5 * np.hypot(marks.width, marks.height))


def from_edge(marks: Marks) -> Integers:
    """The gap between each mark and the nearest edge of the page."""
    right, bottom = marks.shape[1] - marks.left - marks.width, marks.shape[0] - marks.top - marks.height
    return np.asarray(np.minimum(np.minimum(marks.left, right), np.minimum(marks.top, bottom)))


def is_sheet(marks: Marks) -> bool:
    """Whether the page is large enough to have a sheet's margins, unlike a cutting."""
    return min(marks.shape) > 4 * HOLE_MARGIN


def usual_pen(marks: Marks, chosen: Mask) -> float:
    letters = chosen & (marks.size >= LETTER)
    return marks.typical(marks.pen, letters) if letters.any() else USUAL_PEN
