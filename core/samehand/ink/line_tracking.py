"""Where the lines of a page run: the crests of row histograms that are bent to follow the writing.

The histograms count the left edges of strokes rather than ink, so neither the pen's width nor an underline
moves them. All lengths are in bands, the thickness of a line's dense middle (near the height of an "x").
"""

from dataclasses import dataclass

import cv2
import numpy as np

from samehand.arrays import Floats, Integers, Mask

NO_LINE = -1
ROWS_PER_BAND = 4
COLUMN_BANDS = 1.25
"""The grid's cells are this wide and a quarter of a band high, so distance along a line counts a fifth."""
BAND_RANGE = (8.0, 160.0)
STRIP = 96
"""Pixels: narrow enough for a sloping line to stay level, and wide enough for two or three letters."""
STEEPEST = 0.6
ALONG, ACROSS = 4.0, 0.62
"""The smoothing that melts a line's letters into one crest."""
FAINTEST = 0.05
"""The weakest crest, as a share of the typical one: a lone figure reaches about a fifth."""
WIDEST_GAP = 26.0
LARGEST_STEP = 1.1
NEAREST = 2.0
"""Crests closer than this are one line's middle and its ascenders or descenders."""
SHARE_OF_PITCH = 0.56


@dataclass(frozen=True)
class Nearest:
    """For each point of ink, the nearest line, numbered from the top."""

    line: Integers
    distance: Floats
    """To that line's crest, in bands."""


@dataclass(frozen=True)
class Crests:
    drawn: Integers
    """The levelled grid, with each crest's number on its cells and `NO_LINE` elsewhere."""
    cell: Integers
    """The flat index of each point's cell."""
    count: int

    def nearest(self, among: Mask | None = None) -> Nearest:
        """Each point's nearest crest; `among` has a flag for each crest that may be chosen."""
        seeds = self.drawn != NO_LINE
        if among is not None:
            seeds &= among[self.drawn]
        distance, seed = cv2.distanceTransformWithLabels(
            (~seeds).view(np.uint8), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
        )
        return Nearest(
            self.drawn[seeds][seed.ravel()[self.cell] - 1], distance.ravel()[self.cell] / ROWS_PER_BAND
        )


def band_height(x: Integers, y: Integers) -> float:
    """The band in pixels, from the stroke edges at `x`, `y`.

    It is read from the lag at which narrow strips' histograms stop resembling themselves, which holds for one
    line or many, and for strokes that are broken or joined.
    """
    step = 4
    strips = _histogram(x // STRIP, y // step)
    size = cv2.getOptimalDFTSize(len(strips) + 128)
    power = (np.abs(np.fft.rfft(strips, size, axis=0)) ** 2).sum(axis=1)
    likeness = np.fft.irfft(power, size)[1:128]
    rising = np.flatnonzero(np.diff(likeness[2:]) >= 0) + 2
    rising = rising[likeness[rising] < 0.8 * likeness[0]]
    lobe = likeness[: rising[0] + 1] if rising.size else likeness
    lag = 1 + np.interp(-(lobe[0] + lobe[-1]) / 2, -np.minimum.accumulate(lobe), np.arange(len(lobe)))
    return float(np.clip(1.25 * step * lag, *BAND_RANGE))


def find_crests(x: Integers, y: Integers, edge: Mask, band: float) -> Crests:
    """The crests of the points marked `edge`, and the place of every point among them."""
    margin = 3 * ROWS_PER_BAND
    column = (x / (COLUMN_BANDS * band)).astype(np.intp)
    row: Integers = (y * (ROWS_PER_BAND / band)).astype(np.intp) + margin
    shape = (int(row.max()) + margin, int(column.max()) + 1)
    row = _levelled(_histogram(column[edge], row[edge], shape))[row, column]
    row += margin - row.min()
    density = _histogram(column[edge], row[edge], (int(row.max()) + margin, shape[1]))
    crests = _without_echoes(_joined(_crests(density)))
    crests.sort(key=lambda crest: float(crest.rows.mean()))
    drawn = np.full(density.shape, NO_LINE, np.intp)
    for number, crest in enumerate(crests):
        drawn[np.rint(crest.rows).astype(np.intp), crest.start + np.arange(len(crest.rows))] = number
    return Crests(drawn, row * shape[1] + column, len(crests))


@dataclass(frozen=True)
class _Crest:
    start: int
    rows: Floats
    """One for each column from `start`."""
    weight: float

    @property
    def stop(self) -> int:
        return self.start + len(self.rows)


def _histogram(column: Integers, row: Integers, shape: tuple[int, int] | None = None) -> Floats:
    height, width = shape or (int(row.max()) + 1, int(column.max()) + 1)
    return (
        np.bincount(row * width + column, minlength=height * width).reshape(height, width).astype(np.float32)
    )


def _smooth(grid: Floats, along: float, across: float) -> Floats:
    blurred = cv2.GaussianBlur(
        grid, (0, 0), along / COLUMN_BANDS, sigmaY=across * ROWS_PER_BAND, borderType=cv2.BORDER_CONSTANT
    )
    return np.asarray(blurred, np.float32)


def _levelled(density: Floats) -> Integers:
    """For each cell, its row once the columns are slid so that the writing runs level."""
    height, width = density.shape
    soft = np.sqrt(_smooth(density, 2.0, 0.8))
    dx, dy = cv2.Scharr(soft, -1, 1, 0), cv2.Scharr(soft, -1, 0, 1)
    window = (round(22 / COLUMN_BANDS) | 1, 12 * ROWS_PER_BAND + 1)
    drift, weight = (cv2.blur(cv2.blur(part, window), window) for part in (-dx * dy, dy * dy))
    prior = 0.1 * float(weight.mean()) + 1e-9
    overall = float(drift.sum()) / (float(weight.sum()) + 1e-9)
    limit = STEEPEST * ROWS_PER_BAND * COLUMN_BANDS
    slope = np.clip((drift + prior * overall) / (weight + prior), -limit, limit)
    rows = np.arange(height, dtype=np.float64)
    level = np.empty((width, height))
    middle = width // 2
    level[middle] = rows
    for column in (*range(middle + 1, width), *range(middle - 1, -1, -1)):
        way = 1 if column > middle else -1
        came_from = rows - way * slope[:, column]
        level[column] = came_from + np.interp(came_from, rows, level[column - way] - rows)
    return np.rint(level.T).astype(np.intp)


def _crests(density: Floats) -> list[_Crest]:
    """Unbroken runs of the columns' peaks, each cut back to where it has ink."""
    soft = _smooth(density, ALONG, ACROSS)
    peak = (soft >= cv2.dilate(soft, np.ones((2 * ROWS_PER_BAND + 1, 1), np.uint8))) & (soft > 0)
    typical = float((soft[peak] ** 2).sum() / soft[peak].sum())
    peak &= soft > FAINTEST * typical
    near = cv2.boxFilter(density, -1, (1, ROWS_PER_BAND + 1), normalize=False)
    _, labels = cv2.connectedComponents(peak.view(np.uint8))
    columns, rows = np.nonzero(peak.T)
    label = labels[rows, columns]
    order = np.argsort(label, kind="stable")
    crests = []
    for members in np.split(order, np.flatnonzero(np.diff(label[order])) + 1):
        ink = near[rows[members], columns[members]]
        inked = members[ink > 0.5]
        if inked.size:
            span = np.arange(columns[inked[0]], columns[inked[-1]] + 1)
            crests.append(
                _Crest(int(span[0]), np.interp(span, columns[members], rows[members]), float(ink.sum()))
            )
    return crests or [_Crest(0, np.full(density.shape[1], density.sum(axis=1).argmax(), np.float64), 1.0)]


def _joined(crests: list[_Crest]) -> list[_Crest]:
    """Joins crests end to start across the gaps between words, the best fits first."""
    reach = 6
    start, stop = np.array([(crest.start, crest.stop) for crest in crests]).T
    head, tail = np.array([(c.rows[:reach].mean(), c.rows[-reach:].mean()) for c in crests]).T
    weight = np.array([crest.weight for crest in crests])
    by_head = np.argsort(head)
    tolerance = LARGEST_STEP * ROWS_PER_BAND
    low, high = np.searchsorted(head[by_head], [tail - 1.5 * tolerance, tail + 1.5 * tolerance])
    links = []
    for left in range(len(crests)):
        for right in by_head[low[left] : high[left]].tolist():
            gap = (start[right] - stop[left]) * COLUMN_BANDS
            step = abs(head[right] - tail[left]) / tolerance
            follows = start[right] > start[left] and stop[right] > stop[left]
            if follows and -8 <= gap <= WIDEST_GAP:
                links.append(
                    (
                        step + abs(gap) / WIDEST_GAP - 0.2 * np.log(min(weight[left], weight[right])),
                        left,
                        right,
                    )
                )
    after: dict[int, int] = {}
    taken: set[int] = set()
    for _, left, right in sorted(links):
        if left not in after and right not in taken:
            after[left] = right
            taken.add(right)
    joined = []
    for first in sorted(set(range(len(crests))) - taken):
        chain = [first]
        while chain[-1] in after:
            chain.append(after[chain[-1]])
        columns = np.concatenate([np.arange(start[part], stop[part]) for part in chain])
        rows = np.concatenate([crests[part].rows for part in chain])
        order = np.argsort(columns, kind="stable")
        along = np.interp(np.arange(start[first], stop[chain[-1]]), columns[order], rows[order])
        joined.append(_Crest(int(start[first]), along, float(weight[chain].sum())))
    return joined


def _without_echoes(crests: list[_Crest]) -> list[_Crest]:
    """Drops the crests of ascenders, descenders and accents, which run close beside a stronger one."""
    crests = sorted(crests, key=lambda crest: -crest.weight)
    radius = max(NEAREST * ROWS_PER_BAND, min(SHARE_OF_PITCH * _pitch(crests), 3.2 * ROWS_PER_BAND))
    overhang = 4
    height = int(max(crest.rows.max() for crest in crests)) + 2
    claimed = np.zeros((height, max(crest.stop for crest in crests)), np.uint8)
    kept = []
    for crest in crests:
        rows, columns = (
            np.rint(crest.rows).astype(np.int32),
            np.arange(crest.start, crest.stop, dtype=np.int32),
        )
        if claimed[rows, columns].mean() < 0.6:
            kept.append(crest)
            rows = np.pad(rows, overhang, mode="edge")
            columns = np.arange(crest.start - overhang, crest.stop + overhang).clip(0, claimed.shape[1] - 1)
            offsets = np.arange(-int(radius), int(radius) + 1)[:, None]
            claimed[(rows + offsets).clip(0, height - 1), columns] = 1
    return kept


def _pitch(strongest_first: list[_Crest]) -> float:
    """The usual distance in rows between full lines; unbounded where there is only one."""
    full = [crest.rows.mean() for crest in strongest_first if crest.weight > 0.3 * strongest_first[0].weight]
    steps = np.diff(np.sort(full))
    steps = steps[steps > ROWS_PER_BAND]
    return float(np.quantile(steps, 0.4)) if steps.size else np.inf
