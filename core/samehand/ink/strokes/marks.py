"""The connected marks on a page, held as runs of pixels so that bare paper costs nothing."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from samehand.arrays import Floats, Integers, Mask, Pixels
from samehand.ink.strokes.cells import CELL, grid_shape


@dataclass(frozen=True, eq=False)
class Marks:
    """Each value but `shape` and those that say otherwise has one entry for each mark."""

    shape: tuple[int, ...]
    at: Integers
    """Each marked pixel's position in the flattened page."""
    label: Integers
    """Each marked pixel's mark."""
    left: Integers
    top: Integers
    width: Integers
    height: Integers
    area: Integers
    outline: Floats
    """The length of the outline, with that of any loops."""
    loops: Integers
    """How many patches of paper it encloses."""
    sharpness: Floats
    """How much of `peak` is gained within two pixels, going into the mark from its left."""
    peak: Integers
    """The greatest darkness."""
    runs: "Runs"

    def __len__(self) -> int:
        return len(self.area)

    @cached_property
    def size(self) -> Integers:
        return np.maximum(self.width, self.height)

    @cached_property
    def pen(self) -> Floats:
        """The mean width of the mark's strokes."""
        return 2 * self.area / self.outline

    @cached_property
    def centre(self) -> tuple[Floats, Floats]:
        """The middle of the box, x first."""
        return self.left + self.width / 2, self.top + self.height / 2

    @cached_property
    def _run_cells(self) -> Integers:
        runs = self.runs
        return runs.y // CELL * grid_shape(self.shape)[1] + (runs.x + runs.length // 2) // CELL

    def mean(self, values: Floats | Integers | Mask) -> Floats:
        """Each mark's mean of a value given for each marked pixel."""
        return np.bincount(self.label, values, len(self)) / self.area

    def cells(self, chosen: Mask) -> Mask:
        """The cells that the chosen marks run through."""
        cells = np.zeros(grid_shape(self.shape), np.bool_)
        cells.ravel()[self._run_cells[chosen[self.runs.label]]] = True
        return cells

    def share_in(self, cells: Mask) -> Floats:
        """The share of each mark that lies in these cells."""
        inside = cells.ravel()[self._run_cells] * self.runs.length
        return np.bincount(self.runs.label, inside, len(self)) / self.area

    def pixels(self, chosen: Mask) -> Integers:
        """The positions of the chosen marks' pixels."""
        return self.at[chosen[self.runs.label].repeat(self.runs.length)]

    def typical(self, values: Floats | Integers, chosen: Mask, share: float = 0.5) -> float:
        """A quantile over the chosen marks, of which there must be one, each counting by its outline."""
        return float(np.quantile(values[chosen], share, weights=self.outline[chosen], method="inverted_cdf"))


@dataclass(frozen=True, eq=False)
class Runs:
    """Unbroken stretches of marked pixels within a row, in reading order."""

    y: Integers
    x: Integers
    length: Integers
    label: Integers


def find_marks(marked: Mask, darkness: Pixels) -> Marks:
    """OpenCV's labelling visits the whole page, and takes five times as long as joining the runs."""
    width = marked.shape[1]
    at = np.flatnonzero(marked)
    begins = np.ones(len(at), np.bool_)
    np.not_equal(at[1:], at[:-1] + 1, out=begins[1:])
    begins[np.searchsorted(at, np.flatnonzero(marked[:, 0]) * width)] = True
    first = np.flatnonzero(begins)
    length = np.diff(first, append=len(at))
    y, x = np.divmod(at[first], width)

    # With a blank column between rows, a run touches those of the next row that lie in one range.
    start = y * (width + 1) + x
    end = start + length
    nearest = np.searchsorted(end, start + width + 1)
    touching = np.searchsorted(start, end + width + 1, side="right") - nearest
    upper = np.arange(len(start)).repeat(touching)
    lower = np.arange(len(upper)) + (nearest - touching.cumsum() + touching).repeat(touching)
    label = connected_groups(len(start), upper, lower)
    count = int(label.max(initial=-1)) + 1

    def greatest(values: Integers) -> Integers:
        result = np.full(count, np.iinfo(np.intp).min)
        np.maximum.at(result, label, values.astype(np.intp, copy=False))
        return result

    left, top = -greatest(-x), -greatest(-y)
    overlap = np.minimum(end[upper], end[lower] - width - 1) - np.maximum(
        start[upper], start[lower] - width - 1
    )
    sides = np.bincount(label, 2 * length + 2, count) - 2 * np.bincount(label[upper], overlap, count)
    flat, runs = darkness.ravel(), np.bincount(label, minlength=count)
    peak = greatest(np.maximum.reduceat(flat[at], first))
    rise = flat.take(at[first] + 1, mode="clip").astype(np.int16) - flat.take(at[first] - 1, mode="clip")
    return Marks(
        shape=marked.shape,
        at=at,
        label=label.astype(np.int32).repeat(length),
        left=left,
        top=top,
        width=greatest(x + length) - left,
        height=greatest(y) + 1 - top,
        area=np.bincount(label, length, count).astype(np.intp),
        outline=sides * np.pi / 4,  # Pixels' sides overstate a curve's length by 4 / pi.
        loops=np.bincount(label[upper], minlength=count) - runs + 1,
        sharpness=np.bincount(label, rise, count) / runs / np.maximum(peak, 1),
        peak=peak,
        runs=Runs(y, x, length, label),
    )


def connected_groups(count: int, first: Integers, second: Integers) -> Integers:
    """Number the groups that links between `first` and `second` make of `count` items."""
    root = np.arange(count)
    while first.size:
        np.minimum.at(root, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(higher := root[root], root):
            root = higher
        first, second = root[first], root[second]
        apart = first != second
        first, second = first[apart], second[apart]
    return np.asarray((np.cumsum(root == np.arange(count)) - 1)[root])
