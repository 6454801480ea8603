"""Describe marks in the ways that tell type from handwriting.

Type stands on an exact baseline, reaches a few exact heights, repeats its shapes, and has edges in few
directions. None of the measures is of a particular letter, font or size.
"""

from dataclasses import dataclass

import numpy as np

from samehand.arrays import Floats, Integers, Mask, Pixels
from samehand.ink.strokes.marks import Marks

LOWEST, TALLEST = 8, 260
"""The heights of marks that may be letters of type: 4 pt lower case to 80 pt capitals."""
NEIGHBOURS = 10
NARROWEST_LETTER = 27
"""Pixels. Neighbours are sought, in order of height on the page, among a line's worth of letters each way."""
SLOPES = np.linspace(-0.06, 0.06, 13, dtype=np.float32)
DIRECTIONS = 12
GRID = 5
"""Shapes are compared on a grid of this many squares a side."""
TWIN_BLOCK = 400
"""A mark's twin is sought among about this many marks near it."""
SAMPLED_PIXELS = 70
"""About as many pixels of each mark are looked at, whatever its size."""


@dataclass(frozen=True, eq=False)
class Glyphs:
    """Marks of a letter's size, each with its nearest neighbours along the line."""

    mark: Integers
    own: Floats
    """Glyphs x measures."""
    neighbour: Integers
    """Glyphs x `NEIGHBOURS`, as numbers of glyphs."""
    present: Floats
    """Glyphs x `NEIGHBOURS` x 1: 1 for a neighbour, 0 where there are no more."""
    pair: Floats
    """Glyphs x `NEIGHBOURS` x measures."""
    alike: Mask
    """Glyphs x `NEIGHBOURS`: the neighbours that are near enough in weight and height to be one font."""


def describe_glyphs(marks: Marks, darkness: Pixels, chosen: Mask) -> Glyphs | None:
    mark = np.flatnonzero(chosen & (marks.height >= LOWEST) & (marks.height <= TALLEST))
    if len(mark) < 2:
        return None
    mark = mark[np.argsort(marks.centre[1][mark], kind="stable")]
    left, top, width, height, area, pen = (
        values[mark].astype(np.float32)
        for values in (marks.left, marks.top, marks.width, marks.height, marks.area, marks.pen)
    )
    neighbour, present = _neighbours(left, top, width, height, marks.shape[1])
    directions, grid = _textures(marks, darkness, mark)
    waist, foot, steps = _body(marks, mark)

    def change(values: Floats) -> Floats:
        return np.asarray(values[neighbour] - values[:, None])

    along = change(left + width / 2)
    scale = np.minimum(height[neighbour], height[:, None])
    tolerance = 0.6 + 0.012 * scale
    bottoms = change(top + height)
    misfit = (bottoms - SLOPES[:, None, None] * along) / tolerance
    support = (present / (1 + misfit * misfit)) @ np.ones(NEIGHBOURS, np.float32)
    rise = SLOPES[np.argmax(support - np.abs(SLOPES)[:, None], axis=0)][:, None] * along
    pair = [np.log1p(np.abs(along) / scale), np.log1p(np.abs(rise)) / 2]
    for offset in (bottoms, change(top), change(top + foot), change(top + waist)):
        off = np.abs(offset - rise)
        pair += [1 / (1 + (off / tolerance) ** 2), np.minimum(3 * off / scale, 1.5)]
    pair += [np.minimum(np.abs(change(np.log(values))) * 3, 2) for values in (height, pen)]
    pair.append(np.minimum(np.abs(change(np.log(marks.peak[mark].astype(np.float32) + 1))) * 2, 1))
    own = [
        np.log(height / 30),
        np.log(width / height),
        np.log(5 * pen / height),
        np.log(area / (pen * (width + height))),
        2 * area / (width * height),
        support.max(axis=0) / 4,
        present.mean(axis=1),
        *steps,
        *_twins(grid, width, height),
        *(directions.T * 3),
    ]
    return Glyphs(
        mark,
        np.stack(own, axis=1, dtype=np.float32),
        neighbour,
        present[..., None].astype(np.float32),
        np.stack(pair, axis=2, dtype=np.float32),
        present & (np.abs(change(np.log(pen))) < 0.45) & (np.abs(change(np.log(height))) < 0.8),
    )


def _neighbours(
    left: Floats, top: Floats, width: Floats, height: Floats, page_width: int
) -> tuple[Integers, Mask]:
    count = len(left)
    reach = max(page_width // NARROWEST_LETTER, 2 * NEIGHBOURS)
    offsets = np.r_[-reach:0, 1 : reach + 1]
    others = np.arange(count)[:, None] + offsets
    exists = (others >= 0) & (others < count)
    others = others.clip(0, count - 1)
    right, bottom = left + width, top + height
    shared = np.minimum(bottom[others], bottom[:, None]) - np.maximum(top[others], top[:, None])
    gap = np.maximum(left[others] - right[:, None], left[:, None] - right[others])
    beside = (
        exists & (shared > 0.45 * np.minimum(height[others], height[:, None])) & (gap < 14 * height[:, None])
    )
    nearest = np.argpartition(np.where(beside, gap, np.inf), NEIGHBOURS, axis=1)[:, :NEIGHBOURS]
    return np.take_along_axis(others, nearest, 1), np.take_along_axis(beside, nearest, 1)


def _numbering(marks: Marks, mark: Integers) -> Integers:
    """Each mark's number as a glyph, or -1."""
    number = np.full(len(marks), -1)
    number[mark] = np.arange(len(mark))
    return number


def _textures(marks: Marks, darkness: Pixels, mark: Integers) -> tuple[Floats, Floats]:
    """Each glyph's shares of edge in each direction, and of ink in each square of its box."""
    count, stride = len(mark), marks.shape[1]
    step = int(np.clip(np.median(marks.area[mark]) // SAMPLED_PIXELS, 1, 6)) | 1
    label = marks.label[::step]
    glyph = _numbering(marks, mark)[label]
    at, glyph = marks.at[::step].compress(glyph >= 0), glyph.compress(glyph >= 0)
    near = {
        (y, x): darkness.ravel().take(at + (y * stride + x), mode="clip").astype(np.float32)
        for y in (-1, 0, 1)
        for x in (-1, 0, 1)
        if x or y
    }
    falling, rising = near[1, 1] - near[-1, -1], near[-1, 1] - near[1, -1]
    across = 2 * (near[0, 1] - near[0, -1]) + falling + rising
    down = 2 * (near[1, 0] - near[-1, 0]) + falling - rising
    direction = np.rint(np.arctan2(down, across) * (DIRECTIONS / np.pi)).astype(np.intp) % DIRECTIONS
    edges = np.bincount(glyph * DIRECTIONS + direction, across**2 + down**2, count * DIRECTIONS).reshape(
        count, -1
    )

    # Runs are cut at the squares' sides exactly, since twins differ by less than sampling would.
    runs = marks.runs
    glyph = _numbering(marks, mark)[runs.label]
    own = glyph >= 0
    label, glyph = runs.label[own], glyph[own]
    side = (marks.width / GRID).astype(np.float32)[label]
    start = (runs.x[own] - marks.left[label]).astype(np.float32) / side
    end = start + runs.length[own].astype(np.float32) / side
    row = glyph * GRID + (runs.y[own] - marks.top[label]) * GRID // marks.height[label]
    squares = [np.bincount(row, end.clip(x, x + 1) - start.clip(x, x + 1), count * GRID) for x in range(GRID)]
    rows = -(-np.arange(GRID + 1) * marks.height[mark][:, None] // GRID)
    grid = np.stack(squares, axis=1) / np.diff(rows).reshape(-1, 1)
    return edges / (edges.sum(axis=1, keepdims=True) + 1), grid.reshape(count, -1).astype(np.float32)


def _body(marks: Marks, mark: Integers) -> tuple[Floats, Floats, list[Floats]]:
    """The rows at which each glyph's ink swells and shrinks most, and by how much.

    In a word whose letters have run together, these are still the height of an x and the baseline.
    """
    runs, rows = marks.runs, int(marks.height[mark].max()) + 4
    glyph = _numbering(marks, mark)[runs.label]
    place = (glyph * rows + runs.y - marks.top[runs.label] + 2)[glyph >= 0]
    profile = (
        np.bincount(place, runs.length[glyph >= 0], len(mark) * rows).reshape(-1, rows).astype(np.float32)
    )
    swell = (profile[:, 2:] - profile[:, :-2]) / marks.width[mark][:, None].astype(np.float32)
    waist, foot = swell.argmax(axis=1), swell.argmin(axis=1)
    return waist.astype(np.float32), foot.astype(np.float32), [swell.max(axis=1), -swell.min(axis=1)]


def _twins(grid: Floats, width: Floats, height: Floats) -> list[Floats]:
    """How unlike its likest fellow each glyph is, and among how many that was sought."""
    shapes = np.column_stack([grid, 5 * np.log(width + 4), 7 * np.log(height + 4)])
    shapes -= shapes.mean(axis=0)
    unlike = []
    for block in np.array_split(shapes, -(-len(shapes) // TWIN_BLOCK)):
        squares = (block * block).sum(axis=1)
        distances = squares - 2 * block @ block.T
        np.fill_diagonal(distances, np.inf)
        unlike.append(np.maximum(distances.min(axis=1) + squares, 0))
    fellows = np.full(len(shapes), np.log(min(len(shapes), TWIN_BLOCK) / 100) / 2)
    return [np.log(np.concatenate(unlike).clip(0.03, 4)) / 2, fellows]
