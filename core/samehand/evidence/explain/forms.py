"""Letter forms: a line cut at its thin joins, and the shape of every letter-sized run of pieces.

Nobody knows where a joined letter ends, so the forms overlap. One of them is usually the letter.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from samehand.arrays import Floats, Integers
from samehand.evidence.explain.centres import Centres, centres_of
from samehand.evidence.explain.values import Form
from samehand.ink.description import FORMS, described
from samehand.ink.values import Box, Ink, Line
from samehand.methods.learned import unit

# Lengths are in letter heights.
CUT_BLUR = 0.1
THICKEST_JOIN = 2.6
"""Length of path per unit of width at which a column is no longer one stroke between two letters."""
SHORTEST_PIECE = 0.45
"""Shorter pieces are dots and the ends of strokes."""
WIDEST_GAP = 0.55
WIDEST_FORM = 2.1
FORM_PATH = (2.6, 8.5)
"""A shorter path is a mere stroke, which everyone writes alike; a longer one is a word, and rare."""
MOST_PIECES = 5
HEIGHT_STEP = 1.07
"""Letter height is rounded to this ratio, so that a small edit leaves the other forms as they are."""

CELLS, DIRECTIONS = 12, 8
POOLED_CELLS, POOLED_DIRECTIONS = 6, 4
EXTENT = 1.75
"""The grid reaches this many root-mean-square radii from the form's centre."""
SIZE_WEIGHT = 0.12
"""Size counts for little, since a writer changes it with the room on the page."""
SHAPE_LENGTH = POOLED_CELLS**2 * POOLED_DIRECTIONS + 1
READ_AT = -1.1, 0.0, 1.1
"""Where a form's letters are read, in standard deviations of its ink along the line."""


@dataclass(frozen=True, eq=False)
class Forms:
    """The forms of one page, in reading order."""

    shapes: Floats
    """n x SHAPE_LENGTH."""
    letters: Floats
    """n x places x FORMS: unit vectors that follow the letters at `READ_AT`, whoever wrote them."""
    breadths: Floats
    """How far each form spreads along its line, in sizes of the writing."""
    pieces: Integers
    """n x 2: each form's first piece and the one after its last. Forms overlap where these do."""
    points: Floats
    """The pen's path in page coordinates, piece after piece."""
    starts: Integers
    """Where each piece begins in `points`, and where the last one ends."""
    width: float

    def form(self, index: int, sample: int) -> Form:
        first, last = self.starts[self.pieces[index]]
        hull = cv2.convexHull(self.points[first:last].astype(np.float32))[:, 0]
        reach = self.width / 2 + 1
        corners = np.rint(hull[:, None] + reach * np.array([(-1, 0), (0, -1), (1, 0), (0, 1)]))
        outline = cv2.convexHull(corners.reshape(-1, 2).clip(0).astype(np.int32))
        box = Box(*cv2.boundingRect(outline))
        return Form(sample, box, tuple((float(x), float(y)) for x, y in outline[:, 0]))


def find_forms(ink: Ink) -> Forms:
    """Every letter-sized run of pieces on a page."""
    height, width = _typical(ink.lines)
    shapes: list[Floats] = [np.empty((0, SHAPE_LENGTH), np.float32)]
    letters: list[Floats] = [np.empty((0, len(READ_AT), FORMS), np.float32)]
    breadths: list[Floats] = [np.empty(0)]
    pieces: list[Integers] = [np.empty((0, 2), np.intp)]
    points: list[Floats] = [np.empty((0, 2))]
    sizes: list[Integers] = [np.zeros(1, np.intp)]
    pieces_before = 0
    for line in ink.lines:
        centres = centres_of(line)
        order, counts = _cut(centres, height)
        if not len(counts):
            continue
        starts = np.concatenate([[0], np.cumsum(counts)])
        runs = _runs(centres.along[order], centres.lengths[order], starts, height)
        shapes.append(_shapes(centres, order, starts[runs]))
        middles, spreads = _extents(line, centres.points[order], starts[runs])
        letters.append(_letters(line, middles[:, None] + spreads[:, None] * READ_AT))
        breadths.append(spreads / described(line).course.size)
        pieces.append(runs + pieces_before)
        points.append(centres.points[order] + line.box[:2])
        sizes.append(counts)
        pieces_before += len(counts)
    starts = np.cumsum(np.concatenate(sizes))
    return Forms(
        np.concatenate(shapes),
        np.concatenate(letters),
        np.concatenate(breadths),
        np.concatenate(pieces),
        np.concatenate(points),
        starts,
        width,
    )


def _extents(line: Line, points: Floats, spans: Integers) -> tuple[Floats, Floats]:
    """The mean and the standard deviation of each span of points, along the level line."""
    angle = math.radians(line.angle)
    along = points @ (math.cos(angle), math.sin(angle))
    along -= along.min() * bool(angle)
    sums = np.cumsum(np.pad([along, along**2], ((0, 0), (1, 0))), axis=1)
    mean, square = (sums[:, spans[:, 1]] - sums[:, spans[:, 0]]) / (spans[:, 1] - spans[:, 0])
    return mean, np.sqrt((square - mean**2).clip(1))


def _letters(line: Line, places: Floats) -> Floats:
    """What the line network finds at these places along a line."""
    found = described(line)
    if not len(found.places):
        return np.zeros((*places.shape, FORMS), np.float32)
    return unit(np.stack([np.interp(places, found.places, each) for each in unit(found.forms).T], -1)).astype(
        np.float32
    )


def _typical(lines: Sequence[Line]) -> tuple[float, float]:
    """The letter height and the stroke width of some lines."""
    if not lines:
        return 1.0, 1.0
    found = [centres_of(line) for line in lines]
    height, width = np.average(
        [(centres.height, centres.width) for centres in found], 0, [len(centres.points) for centres in found]
    )
    return float(HEIGHT_STEP ** round(math.log(height, HEIGHT_STEP))), float(round(width))


def _cut(centres: Centres, height: float) -> tuple[Integers, Integers]:
    """The points in the order of their pieces, from left to right, and how many each piece has."""
    along, lengths = centres.along, centres.lengths
    blur = CUT_BLUR * height
    margin = int(4 * blur) + 2
    # Components are laid side by side, so that one that overhangs another does not hide its joins.
    count = int(centres.components.max()) + 1
    left, right = np.full(count, along.max()), np.zeros(count)
    np.minimum.at(left, centres.components, along)
    np.maximum.at(right, centres.components, along)
    room = np.ceil((right - left).clip(0)).astype(np.intp) + 2 * margin
    columns = (along + (np.cumsum(room) - room + margin - left)[centres.components]).astype(np.intp)
    density = cv2.GaussianBlur(np.bincount(columns, lengths, room.sum())[None], (0, 0), blur)[0]
    valleys = (density < np.roll(density, 1)) & (density <= np.roll(density, -1)) & (density < THICKEST_JOIN)
    piece = np.cumsum(valleys)[columns]

    path = np.bincount(piece, lengths)
    middle = np.bincount(piece, lengths * along) / np.maximum(path, 1e-9)
    kept = np.flatnonzero(path[piece] >= SHORTEST_PIECE * height)
    order = kept[np.lexsort((piece[kept], middle[piece[kept]]))]
    starts = np.flatnonzero(np.diff(piece[order], prepend=-1))
    return order, np.diff(starts, append=len(order))


def _runs(along: Floats, lengths: Floats, starts: Integers, height: float) -> Integers:
    """The first piece and the one after the last, of each run of pieces that could be a letter."""
    left, right = (
        np.minimum.reduceat(along, starts[:-1]) / height,
        np.maximum.reduceat(along, starts[:-1]) / height,
    )
    path = np.add.reduceat(lengths, starts[:-1]) / height
    runs = []
    for first in range(len(path)):
        low, high, length = left[first], right[first], 0.0
        for last in range(first, min(first + MOST_PIECES, len(path))):
            if left[last] - high > WIDEST_GAP:
                break
            low, high, length = min(low, left[last]), max(high, right[last]), length + path[last]
            if high - low > WIDEST_FORM or length > FORM_PATH[1]:
                break
            if length >= FORM_PATH[0]:
                runs.append((first, last + 1))
    return np.array(runs, np.intp).reshape(-1, 2)


def _shapes(centres: Centres, order: Integers, spans: Integers) -> Floats:
    """How much path runs in each direction in each cell of a grid over the form, and the form's size."""
    counts = spans[:, 1] - spans[:, 0]
    form = np.repeat(np.arange(len(spans)), counts)
    members = order[np.arange(counts.sum()) + np.repeat(spans[:, 0] - (np.cumsum(counts) - counts), counts)]
    weights = centres.lengths[members]
    weights /= np.bincount(form, weights)[form]
    x, y = (axis - np.bincount(form, axis * weights)[form] for axis in centres.points[members].T)
    radius = np.sqrt(np.bincount(form, (x**2 + y**2) * weights)).clip(1.0)
    column, row = (
        ((axis / (EXTENT * radius[form]) + 1) * CELLS / 2).clip(0, CELLS - 1).astype(np.intp)
        for axis in (x, y)
    )
    angles = np.arctan2(centres.steps[:, 1], centres.steps[:, 0])
    direction = np.rint(angles * DIRECTIONS / np.pi).astype(np.intp)[members] % DIRECTIONS
    bins = ((form * CELLS + row) * CELLS + column) * DIRECTIONS + direction
    grid = np.bincount(bins, weights, len(spans) * CELLS**2 * DIRECTIONS).astype(np.float32)

    places = (np.arange(CELLS) + 0.5) * POOLED_CELLS / CELLS - 0.5
    over_cells = np.exp(-((np.arange(POOLED_CELLS)[:, None] - places) ** 2) / 0.6).astype(np.float32)
    apart = np.arange(DIRECTIONS)[:, None] / DIRECTIONS - np.arange(POOLED_DIRECTIONS) / POOLED_DIRECTIONS
    over_directions = (np.cos(np.pi * apart) ** 8).astype(np.float32)
    pooled = over_cells @ (grid.reshape(-1, DIRECTIONS) @ over_directions).reshape(
        -1, CELLS, POOLED_DIRECTIONS
    )
    pooled = over_cells @ pooled.reshape(-1, CELLS, POOLED_CELLS * POOLED_DIRECTIONS)
    pooled = pooled.reshape(len(spans), SHAPE_LENGTH - 1)
    pooled = np.sqrt(pooled / pooled.sum(axis=1, keepdims=True))
    return np.column_stack([pooled, SIZE_WEIGHT * np.log(radius)]).astype(np.float32)
