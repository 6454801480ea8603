"""What belongs to the sheet or the form: its edges, holes, boxes and dots."""

import cv2
import numpy as np

from samehand.arrays import Integers, Mask
from samehand.ink.strokes.cells import grow
from samehand.ink.strokes.clutter import (
    HOLE_MARGIN,
    LETTER,
    LONG,
    MANY,
    from_edge,
    is_plain,
    is_sheet,
    usual_pen,
)
from samehand.ink.strokes.marks import Marks

HOLE_RADII = (24, 55)
"""Pixels: holes of 4 to 9 mm."""
LONGEST_STROKE = 380
"""Pixels (32 mm). A plain line that is longer is a frame, a fold or an underlining."""
BORDER = 40
"""Pixels from the page's edge within which a thin line is the edge of the sheet."""
MOST_FRAMES = 12
WIDEST_STEP = 128
"""Pixels between the dots of dotted paper (11 mm)."""


def borders(marks: Marks, brink: Mask) -> Mask:
    """The edges of the sheet and of things on it, and long plain lines."""
    height, width = marks.shape
    x, y = marks.centre
    plain = is_plain(marks)
    upright = (np.minimum(x, width - x) < BORDER) & (marks.height > np.maximum(120, 7 * marks.width))
    level = (np.minimum(y, height - y) < BORDER) & (marks.width > np.maximum(120, 7 * marks.height))
    upright |= marks.height > np.maximum(2.5 * LONG, 7 * marks.width)
    on_brink = marks.share_in(brink)
    # Writing may run up to the sheet's edge; what lies along it is straight, or broader than the pen.
    broad = marks.pen > 1.7 * usual_pen(marks, on_brink == 0)
    found = (on_brink > 0.9) | (on_brink > 0.15) & (broad | plain & (marks.size > LONG))
    found |= broad & (marks.size > LONG / 2) & (from_edge(marks) < BORDER) & is_sheet(marks)
    return found | upright | level | plain & (marks.size > LONGEST_STROKE)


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


def rests_of_rules(marks: Marks, covered: Integers, squared: bool) -> Mask:
    """Crumbs where a rule ran, and the short uprights that join the rules of a table or a row of boxes."""
    on_rule = np.zeros(marks.shape, np.bool_)
    on_rule.ravel()[covered] = True
    found = marks.mean(on_rule.ravel()[marks.at]) > 0.9
    if not squared:
        x, bottom = marks.left + marks.width // 2, marks.top + marks.height - 1
        straight = (marks.height > 2 * LETTER) & (marks.width < marks.pen + 2 + 0.015 * marks.height)
        found |= straight & on_rule[marks.top, x] & on_rule[bottom, x]
    return found


def boxes(marks: Marks) -> Mask:
    """A form's empty boxes: all their ink lies along their four sides."""
    narrow = np.minimum(marks.width, marks.height)
    found = (marks.loops >= 1) & (narrow > np.maximum(22, 8 * marks.pen))
    found &= marks.outline < 3.3 * (marks.width + marks.height)
    at, label = marks.pixels(found), marks.label[found[marks.label]]
    y, x = np.divmod(at, marks.shape[1])
    y, x = y - marks.top[label], x - marks.left[label]
    inset = np.minimum(np.minimum(x, marks.width[label] - 1 - x), np.minimum(y, marks.height[label] - 1 - y))
    inside = np.bincount(label, inset > (marks.pen + 0.02 * marks.size)[label], len(marks))
    return found & (inside < 0.01 * marks.area)


def holes(marks: Marks) -> Mask:
    """The rims of punched holes: arcs of an exact circle, near the page's edge."""
    x, y = marks.centre
    found = (marks.size > 1.6 * HOLE_RADII[0]) & (marks.size < 2.2 * HOLE_RADII[1]) & is_sheet(marks)
    found &= (marks.outline < 7.5 * marks.size) & (from_edge(marks) < HOLE_MARGIN)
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
    found &= marks.share_in(grow(marks.cells(~found & (marks.size >= 2 * LETTER)), 4)) == 0
    return found


def dot_grid(marks: Marks) -> Mask:
    """The dots of dotted paper: small marks that repeat at one exact step, along rows or a lattice."""
    found = np.zeros(len(marks), np.bool_)
    dots = np.flatnonzero(
        (marks.size < LETTER) & (marks.area >= 3) & (2 * marks.area > marks.width * marks.height)
    )
    if len(dots) < MANY:
        return found
    points = np.column_stack(marks.centre)[dots]
    sample = np.linspace(0, len(dots) - 1, min(len(dots), 300)).astype(np.intp)
    following = np.minimum(sample[:, None] + np.arange(-60, 61), len(dots) - 1)
    steps = np.rint(points[following] - points[sample, None]).astype(np.intp).reshape(-1, 2)
    steps = steps[(steps[:, 0] >= 16) & (steps[:, 0] < WIDEST_STEP) & (np.abs(steps[:, 1]) < 8)]
    counts = np.bincount((steps[:, 1] + 8) * WIDEST_STEP + steps[:, 0], minlength=16 * WIDEST_STEP).reshape(
        16, -1
    )
    votes = cv2.boxFilter(counts.astype(np.float32), -1, (3, 3), normalize=False)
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
