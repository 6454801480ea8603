"""Marks that no pen made: specks, show-through, holes, borders, blots and pictures."""

import cv2
import numpy as np

from samehand.arrays import Floats, Integers, Mask, Pixels
from samehand.ink.strokes.cells import CELL, greatest_near, grid_shape, grow
from samehand.ink.strokes.marks import Marks

SMALLEST_DOT = 7
"""Pixels. The dot of an i in the finest pen is larger."""
PALEST_MARK = 32
"""The darkness that a pen's or pencil's mark reaches somewhere."""
LETTER = 14
"""Pixels. A mark this large stands for itself; a smaller one counts only beside one."""
DOT_REACH = 6
"""Cells from a dot or an accent to its letter."""
SHOWING_THROUGH = 0.42
"""Writing on the back shows with less than this share of the darkness of that on the front."""
HOLE_RADII = (24, 55)
"""Pixels: holes of 4 to 9 mm."""
HOLE_MARGIN = 260
"""Pixels from the page's edge within which a hole's middle lies."""
LONGEST_STROKE = 380
"""Pixels (32 mm). A plain line that is longer is a frame, a fold or an underlining."""
LONG = 100
"""Pixels: longer than a letter's stem."""
BORDER = 40
"""Pixels from the page's edge within which a thin line is the edge of the sheet."""
MUCH_SHOWING = 0.06
"""The share of all outline that is show-through, above which some must also be touching the writing."""
PICTURE = 150
"""Pixels: the least height and width of a picture."""
MOST_FRAMES = 12
USUAL_PEN = 5.0
FEWEST_DOTS = 60
WIDEST_STEP = 128
"""Pixels between the dots of dotted paper (11 mm)."""


def specks(marks: Marks) -> Mask:
    return (marks.area < SMALLEST_DOT) | (marks.peak < PALEST_MARK)


def strays(marks: Marks, kept: Mask) -> Mask:
    """Dust and what is left of other things: small marks far from any letter, and lone plain ones."""
    letters = kept & (marks.size >= LETTER)
    written = letters & ~_is_plain(marks)
    if np.count_nonzero(written) >= 10:
        alone = marks.share_in(grow(marks.cells(written), 2 * DOT_REACH)) == 0
        letters &= ~(alone & ((marks.size > LONG) | (_from_edge(marks) < HOLE_MARGIN)))
    return ~letters & (marks.share_in(grow(marks.cells(letters), DOT_REACH)) == 0)


def show_through(marks: Marks, kept: Mask) -> Mask:
    """Much paler than the writing, and more blurred. Pencil beside ink is as pale, but sharp."""
    letters = kept & (marks.size >= LETTER)
    if not letters.any():
        return letters
    front = marks.typical(marks.peak, letters, 0.8)
    pale = kept & (marks.peak < SHOWING_THROUGH * front)
    blurred = marks.sharpness < 0.75 * marks.typical(marks.sharpness, letters & ~pale)
    piece_of_a_stroke = (marks.share_in(grow(marks.cells(kept & ~pale), 1)) > 0.7) & ~blurred
    return pale & (blurred | (marks.peak < 0.55 * SHOWING_THROUGH * front)) & ~piece_of_a_stroke


def heavy_show_through(marks: Marks, darkness: Pixels) -> Integers:
    """On a page where much of the back shows, its pixels, with those that touch the writing."""
    letters = ~specks(marks) & (marks.size >= LETTER)
    showing = show_through(marks, letters)
    amount = marks.outline[showing].sum()
    if amount <= MUCH_SHOWING * marks.outline[letters].sum():
        return marks.at[:0]
    level = 1.2 * marks.typical(marks.peak, showing, 0.9)
    pencil = letters & ~showing & (marks.peak < level)
    if marks.outline[pencil].sum() > amount:
        return marks.at[:0]
    near = marks.pixels(marks.share_in(grow(marks.cells(showing), DOT_REACH)) > 0.3)
    return near[greatest_near(darkness, 2).ravel()[near] < level]


def shadows(marks: Marks, kept: Mask) -> Mask:
    """Creases, stains and narrow shadows: broad, with edges far softer than the writing's."""
    letters = kept & (marks.size >= LETTER)
    if not letters.any():
        return letters
    soft = marks.sharpness < 0.4 * marks.typical(marks.sharpness, letters, 0.7)
    return (
        soft & (marks.pen > 1.5 * marks.typical(marks.pen, letters, 0.3)) & (marks.outline < 5 * marks.size)
    )


def frames(marks: Marks) -> Integers:
    """The pixels of boxes and rings drawn around writing, without the letters that touch them."""
    large = np.minimum(marks.width, marks.height) > LONGEST_STROKE
    found = [marks.at[:0]]
    for mark in np.flatnonzero(large & (marks.outline < 10 * (marks.width + marks.height)))[:MOST_FRAMES]:
        at = marks.pixels(np.arange(len(marks)) == mark)
        hull = cv2.convexHull(np.column_stack(np.divmod(at, marks.shape[1])[::-1]).astype(np.int32))
        rim = np.zeros(marks.shape, np.uint8)
        cv2.polylines(rim, [hull], True, 1, int(4 * min(marks.pen[mark], 20)) + 24)
        on_rim = at[rim.ravel()[at] > 0]
        if len(on_rim) > max(0.4 * cv2.arcLength(hull, True) * marks.pen[mark], len(at) / 2):
            found.append(on_rim)
    return np.concatenate(found)


def borders(marks: Marks, brink: Mask) -> Mask:
    """The edges of the sheet and of things on it, and long plain lines."""
    height, width = marks.shape
    x, y = marks.centre
    plain = _is_plain(marks)
    upright = (np.minimum(x, width - x) < BORDER) & (marks.height > np.maximum(120, 7 * marks.width))
    level = (np.minimum(y, height - y) < BORDER) & (marks.width > np.maximum(120, 7 * marks.height))
    on_brink = marks.share_in(brink)
    # Writing may run up to the sheet's edge; what lies along it is straight, or broader than the pen.
    broad = marks.pen > 1.7 * _usual_pen(marks, on_brink == 0)
    found = (on_brink > 0.9) | (on_brink > 0.15) & (broad | plain & (marks.size > LONG))
    found |= (
        broad & (marks.size > LONG / 2) & (_from_edge(marks) < marks.size / 2 + BORDER) & _is_sheet(marks)
    )
    return found | upright | level | plain & (marks.size > LONGEST_STROKE)


def holes(marks: Marks) -> Mask:
    """The rims of punched holes: arcs of an exact circle, near the page's edge."""
    x, y = marks.centre
    found = (marks.size > 1.6 * HOLE_RADII[0]) & (marks.size < 2.2 * HOLE_RADII[1]) & _is_sheet(marks)
    found &= (marks.outline < 7.5 * marks.size) & (_from_edge(marks) < HOLE_MARGIN)
    if not found.any():
        return found
    runs = marks.runs
    own = found[runs.label]
    label = runs.label[own].repeat(2)
    ends = np.column_stack([runs.x[own], runs.x[own] + runs.length[own] - 1]).ravel()
    terms = np.stack([ends - x[label], runs.y[own].repeat(2) - y[label], np.ones(len(label))])
    squares = terms[0] ** 2 + terms[1] ** 2
    # The circle x² + y² = ax + by + c through each mark, by least squares.
    moments = np.array(
        [[np.bincount(label, a * b, len(marks))[found] for a in (*terms, squares)] for b in terms]
    ).T
    circles = np.zeros((3, len(marks)))
    circles[:, found] = np.linalg.solve(moments[:, :3] + 1e-6 * np.eye(3), moments[:, 3, :, None])[..., 0].T
    radius = np.sqrt(np.maximum(circles[2] + (circles[0] ** 2 + circles[1] ** 2) / 4, 1))
    off = (squares - (circles[:, label] * terms).sum(axis=0)) / (2 * radius[label])
    scatter = np.bincount(label, off**2, len(marks)) / np.maximum(np.bincount(label, minlength=len(marks)), 1)
    found &= (radius > HOLE_RADII[0]) & (radius < HOLE_RADII[1]) & (marks.size > 1.6 * radius)
    found &= scatter < (marks.pen / 2) ** 2 + 0.6
    return found & (marks.share_in(grow(marks.cells(~found & (marks.size >= 2 * LETTER)), 4)) == 0)


def blots(marks: Marks, kept: Mask) -> Mask:
    """Solid patches: dark holes, bullets, spilt ink. A marker's letters are as broad, but less compact."""
    stout = marks.outline**2 < 32 * marks.area
    pen = _usual_pen(marks, kept & ~stout)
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


def is_noise(marks: Marks, kept: Mask) -> bool:
    """Whether the marks are nearly all lumps, or fill a sheet with no room between lines or words."""
    if not kept.any():
        return False
    lumps = kept & (marks.outline**2 < 45 * marks.area)
    if np.count_nonzero(lumps) > FEWEST_DOTS and marks.outline[lumps].sum() > 0.8 * marks.outline[kept].sum():
        return True
    return _is_sheet(marks) and bool(grow(marks.cells(kept), 2).mean() > 0.95)


def _is_plain(marks: Marks) -> Mask:
    """Whether each mark is a single line with hardly a bend."""
    return np.asarray(marks.outline < 2.5 * np.hypot(marks.width, marks.height))


def _from_edge(marks: Marks) -> Floats:
    (height, width), (x, y) = marks.shape, marks.centre
    return np.asarray(np.minimum(np.minimum(x, width - x), np.minimum(y, height - y)))


def _is_sheet(marks: Marks) -> bool:
    """Whether the page is large enough to have a sheet's margins, unlike a cutting."""
    return min(marks.shape) > 4 * HOLE_MARGIN


def _usual_pen(marks: Marks, chosen: Mask) -> float:
    letters = chosen & (marks.size >= LETTER)
    return marks.typical(marks.pen, letters) if letters.any() else USUAL_PEN


def dot_grid(marks: Marks) -> Mask:
    """The dots of dotted paper: small marks that repeat at one exact step, along rows or a lattice."""
    found = np.zeros(len(marks), np.bool_)
    dots = np.flatnonzero(
        (marks.size < LETTER) & (marks.area >= 3) & (2 * marks.area > marks.width * marks.height)
    )
    if len(dots) < FEWEST_DOTS:
        return found
    points = np.column_stack(marks.centre)[dots]
    sample = np.linspace(0, len(dots) - 1, min(len(dots), 300)).astype(np.intp)
    following = np.minimum(sample[:, None] + np.arange(-60, 61), len(dots) - 1)
    steps = np.rint(points[following] - points[sample, None]).astype(np.intp).reshape(-1, 2)
    steps = steps[(steps[:, 0] >= 16) & (steps[:, 0] < WIDEST_STEP) & (np.abs(steps[:, 1]) < 8)]
    votes = np.bincount((steps[:, 1] + 8) * WIDEST_STEP + steps[:, 0], minlength=16 * WIDEST_STEP).reshape(
        16, -1
    )
    votes = cv2.boxFilter(votes.astype(np.float32), -1, (3, 3), normalize=False)
    if votes.max() < 0.25 * len(sample):
        return found
    # Multiples of the step get nearly as many votes as the step itself.
    across = int(np.argmax(votes.max(axis=0) > 0.7 * votes.max())) + 1
    rough = across, votes[:, min(across, WIDEST_STEP - 1)].argmax() - 8
    step = steps[np.abs(steps - rough).max(axis=1) <= 2].mean(axis=0)
    square = np.array([-step[1], step[0]])
    places = np.zeros((marks.shape[0] // 2 + 1, marks.shape[1] // 2 + 1), np.bool_)
    places[(points[:, 1] // 2).astype(np.intp), (points[:, 0] // 2).astype(np.intp)] = True
    places = grow(places, 1)
    fellows = np.zeros(len(dots), np.intp)
    for offset in (way * times for way in (step, square) for times in (-3, -2, -1, 1, 2, 3)):
        x, y = ((points + offset) // 2).astype(np.intp).T
        fellows += places[y.clip(0, len(places) - 1), x.clip(0, places.shape[1] - 1)]
    found[dots[fellows >= 2]] = True
    return found
