"""Marks that no pen made: specks, show-through, holes, borders, blots and pictures."""

import cv2
import numpy as np

from samehand.arrays import Mask, Pixels
from samehand.ink.strokes.cells import grow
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
BORDER = 40
"""Pixels from the page's edge within which a thin line is the edge of the sheet."""
USUAL_PEN = 5.0
FEWEST_DOTS = 60
WIDEST_STEP = 128
"""Pixels between the dots of dotted paper (11 mm)."""


def specks(marks: Marks) -> Mask:
    return (marks.area < SMALLEST_DOT) | (marks.peak < PALEST_MARK)


def strays(marks: Marks, kept: Mask) -> Mask:
    """Small marks far from any letter: dust, and what is left of other things."""
    letters = kept & (marks.size >= LETTER)
    return ~letters & (marks.share_in(grow(marks.cells(letters), DOT_REACH)) == 0)


def show_through(marks: Marks, darkness: Pixels, kept: Mask) -> Mask:
    """Much paler than the writing, and more blurred. Pencil beside ink is as pale, but sharp."""
    letters = kept & (marks.size >= LETTER)
    if not letters.any():
        return letters
    front = marks.typical(marks.peak, letters, 0.8)
    pale = kept & (marks.peak < SHOWING_THROUGH * front)
    if not pale.any():
        return pale
    runs, flat = marks.runs, darkness.ravel()
    start = runs.y * marks.shape[1] + runs.x
    rise = flat.take(start + 1, mode="clip").astype(np.float32) - flat.take(start - 1, mode="clip")
    sharpness = np.bincount(runs.label, rise) / np.bincount(runs.label) / np.maximum(marks.peak, 1)
    blurred = sharpness < 0.75 * marks.typical(sharpness, letters & ~pale)
    dark = grow(marks.cells(kept & ~pale), 1)
    piece_of_a_stroke = (marks.share_in(dark) > 0.7) & ~blurred
    return pale & (blurred | (marks.peak < 0.55 * SHOWING_THROUGH * front)) & ~piece_of_a_stroke


def borders(marks: Marks, brink: Mask) -> Mask:
    """The edges of the sheet and of things on it, frames, and long plain lines."""
    height, width = marks.shape
    x, y = marks.centre
    length = marks.outline / 2
    plain = (marks.size > LONGEST_STROKE) & (length < 1.2 * np.hypot(marks.width, marks.height))
    frame = (np.minimum(marks.width, marks.height) > LONGEST_STROKE) & (
        length < 2.4 * (marks.width + marks.height)
    )
    upright = (np.minimum(x, width - x) < BORDER) & (marks.height > np.maximum(120, 7 * marks.width))
    level = (np.minimum(y, height - y) < BORDER) & (marks.width > np.maximum(120, 7 * marks.height))
    return plain | frame | upright | level | (marks.share_in(brink) > 0.8)


def holes(marks: Marks) -> Mask:
    """The rims of punched holes: arcs of an exact circle, near the page's edge."""
    height, width = marks.shape
    x, y = marks.centre
    from_edge = np.minimum(np.minimum(x, width - x), np.minimum(y, height - y))
    found = (
        (from_edge < HOLE_MARGIN) & (marks.size > 1.6 * HOLE_RADII[0]) & (marks.size < 2.2 * HOLE_RADII[1])
    )
    found &= (marks.outline < 7.5 * marks.size) & (min(height, width) > 4 * HOLE_MARGIN)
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
    """Solid patches and pictures."""
    stout = marks.outline**2 < 32 * marks.area
    strokes = kept & ~stout
    pen = marks.typical(marks.pen, strokes) if strokes.any() else USUAL_PEN
    solid = stout & (marks.pen > max(13, 2.5 * pen)) & (marks.size > 34)
    narrow = np.minimum(marks.width, marks.height)
    # No writing folds as much outline into its box as hatching or a halftone does.
    intricate = marks.outline > 0.13 * marks.width * marks.height
    dense = (marks.area > 0.5 * marks.width * marks.height) & (marks.pen < narrow / 8)
    pictures = (narrow > 130) & (intricate | dense)
    if pictures.any():
        pictures |= marks.share_in(grow(marks.cells(pictures), 3)) > 0.8
    return solid | pictures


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
