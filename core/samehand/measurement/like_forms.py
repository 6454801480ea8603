"""Finds a letter, or a few, again on other pages: word spotting by example.

The line network gives each column of a line a vector that follows the letter there rather than the hand. The
example's columns are laid along every line by dynamic time warping, so wide and narrow hands both match.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from samehand.arrays import Floats, Integers, Mask, Pixels
from samehand.errors import InputError
from samehand.ink.description import FORMS, described
from samehand.ink.geometry import moved, scaling
from samehand.ink.levelling import to_level
from samehand.ink.lines import halved
from samehand.ink.strips import SIZE, STEP
from samehand.ink.values import Box, Ink, Line
from samehand.methods.learned import unit
from samehand.remembered import remembered

WARP = 0.1
"""The cosine that it costs to pass over a sample, or to use one twice."""
GAP = 0.7
"""The share of its cosine that a sample keeps if it lies between two words."""
CORE = 0.5
"""Columns at each edge of an example that are left out, since they see its neighbours."""
MOST_LETTERS = 20
"""Of an example."""
STIFFNESS = 8.0
"""The strokes that a form's edge would rather cut than move by a letter's width."""
LEAST_INK = 0.55
"""Of a clicked letter, as a share of the line's usual letter."""
SLANTS = np.linspace(-0.4, 1.2, 9)
"""Those that are tried, as the shift to the right for each unit of height."""
MARGIN = 0.12
"""Of paper around a form, in letter widths."""


@dataclass(frozen=True, eq=False)
class IndexedLine:
    """What a search needs of a line, in a thirtieth of its room: level, without its slant, at half size."""

    forms: NDArray[np.int8] = field(repr=False)
    """Columns x `FORMS`: unit vectors, times 127."""
    places: Floats = field(repr=False)
    step: float
    """From one column to the next."""
    letter: float
    """The usual width of a letter."""
    join: float
    """The usual height of the ink where only one stroke passes."""
    bits: Pixels = field(repr=False)
    to_page: Floats = field(repr=False)

    def mask(self, left: int, right: int) -> Mask:
        """The ink between two columns, which may lie beyond the line's ends."""
        first = max(left, 0) // 8
        held = np.unpackbits(self.bits[:, first : max(right, 0) // 8 + 1], axis=1)[:, max(left, 0) % 8 :]
        mask = np.zeros((len(held), right - left), np.bool_)
        inner = mask[:, max(-left, 0) :]
        inner[:, : held.shape[1]] = held[:, : inner.shape[1]]
        return mask

    def ink(self, left: int = 0, right: int | None = None) -> Floats:
        """N x 2 points."""
        mask = self.mask(left, 8 * self.bits.shape[1] if right is None else right)
        return np.add(cv2.findNonZero(mask.view(np.uint8)).reshape(-1, 2), (left, 0), dtype=np.float64)


class Span(NamedTuple):
    """A stretch of a line that holds ink."""

    line: IndexedLine
    left: int
    right: int

    @property
    def box(self) -> Box:
        """Around its ink on the page, with a margin."""
        points = moved(self.line.ink(self.left, self.right), self.line.to_page)
        return Box(*cv2.boundingRect(points.astype(np.float32))).padded(
            round(2 * MARGIN * self.line.letter) + 1
        )


class Hit(NamedTuple):
    page: int
    """Its place among the pages that were searched."""
    box: Box
    likeness: float
    """The mean cosine along the match, less its warping: about 1 for the example itself."""


class _Samples(NamedTuple):
    """Two to a column, since the columns fall differently on each instance of a letter."""

    forms: Floats
    places: Floats
    lines: Integers
    """-1 for those that part each line from the next."""


def index_of(ink: Ink) -> tuple[IndexedLine, ...]:
    return tuple(_indexed(line) for line in ink.lines if len(described(line).places))


def form_at(lines: Sequence[IndexedLine], x: float, y: float) -> Span | None:
    """The letter under a click on the page, or within half a letter of it."""
    nearest, found = np.inf, None
    for line in lines:
        click, ink = moved(np.array([[x, y]]), np.linalg.inv(line.to_page))[0], line.ink()
        distances = np.hypot(*(ink - click).T)
        if distances.min() < min(nearest, max(line.letter / 2, 2 * line.step)):
            middle = click[0] if (np.abs(ink[:, 0] - click[0]) < 1).any() else ink[distances.argmin(), 0]
            nearest, found = distances.min(), _letter_around(line, middle)
    return found


def form_in(lines: Sequence[IndexedLine], box: Box) -> Span | None:
    """The stretch of the line that has the most ink in a box of the page; None if none has any."""
    most, found, letters = 0, None, 0.0
    for line in lines:
        ink = line.ink()
        points = moved(ink, line.to_page) - box[:2]
        columns = ink[:, 0].astype(np.intp)
        inside = np.bincount(columns, ((points >= 0) & (points < box[2:])).all(axis=1))
        if inside.sum() > most:
            # The box's corners hold a little of slanted neighbours, and a flat drag little of anything.
            shares = inside / np.maximum(np.bincount(columns), 1)
            taken = np.flatnonzero((shares > 0) & (shares >= np.median(shares[shares > 0]) / 2))
            most, found, letters = (
                inside.sum(),
                Span(line, int(taken[0]), int(taken[-1]) + 1),
                len(taken) / line.letter,
            )
    if letters > MOST_LETTERS:
        raise InputError(f"That is more than {MOST_LETTERS} letters: drag over a letter, a few, or one word")
    return found


def like_forms(example: Span, pages: Sequence[Sequence[IndexedLine]], most: int) -> list[Hit]:
    """Up to so many places of these pages that are most like the example, the best first, and all apart."""
    lines = [(number, line) for number, own in enumerate(pages) for line in own]
    if not lines:
        return []
    own, samples = _sampled([example.line]), _sampled([line for _, line in lines])
    inward = np.minimum(own.places - example.left, example.right - own.places) / example.line.step
    inward[own.lines < 0] = -np.inf
    core = np.flatnonzero(inward >= min(CORE, inward.max() - 0.3))
    before, after = np.array([own.places[core[0]] - example.left, example.right - own.places[core[-1]]])
    cosines = unit(own.forms[core]) @ samples.forms.T
    cosines[:, samples.lines < 0] = -np.inf

    def hits() -> Iterator[Hit]:
        found: dict[IndexedLine, list[Box]] = {}
        for start, end, likeness in _apart(*_warped(cosines)):
            number, line = lines[samples.lines[end]]
            scale = line.step / example.line.step
            left, right = samples.places[start] - before * scale, samples.places[end] + after * scale
            if not (span := _snapped(line, left, right)):
                continue
            box, earlier = span.box, found.setdefault(line, [])
            if not any(same_place(box, other) for other in earlier):  # A wide letter can match twice.
                earlier.append(box)
                yield Hit(number, box, likeness)

    return list(islice(hits(), most))


def same_place(one: Box, other: Box) -> bool:
    shared = one.overlap(other)
    return shared is not None and shared.area > 0.6 * min(one.area, other.area)


@remembered
def _indexed(line: Line) -> IndexedLine:
    found, level = described(line), halved(line.level.mask)
    rows, columns = np.divmod(np.flatnonzero(level), level.shape[1])
    slant = _slant(rows, columns)
    shear = np.array([[1, slant, max(-slant, 0) * len(level)], [0, 1, 0], [0, 0, 1]])
    columns = np.rint(columns + slant * rows + shear[0, 2]).astype(np.intp)
    mask = np.zeros((len(level), columns.max() + 1), np.bool_)
    mask[rows, columns] = True
    heights = np.sort((counts := np.bincount(columns))[counts > 0])
    middles = np.interp(found.places, np.arange(len(found.course.middle)), found.course.middle)
    step = STEP * found.course.size / SIZE / 2
    return IndexedLine(
        np.rint(127 * unit(found.forms)).astype(np.int8),
        (found.places + slant * middles) / 2 + shear[0, 2],
        step,
        min(max(len(heights) / max(found.characters, 0.1), step), 4 * step),
        float(heights[len(heights) // 5]),
        np.packbits(mask, axis=1),
        np.linalg.inv(to_level(line)) @ scaling(2, 2) @ np.linalg.inv(shear),
    )


def _slant(rows: Integers, columns: Integers) -> float:
    """The shear that gathers the ink into the fewest columns. Letters then part along straight cuts."""
    every = 1 + len(rows) // 2000
    sheared = (columns[::every] + SLANTS[:, None] * rows[::every] + rows.max()).astype(np.intp) // 2
    return float(SLANTS[np.argmax([np.square(np.bincount(each)).sum() for each in sheared])])


def _sampled(lines: Sequence[IndexedLine]) -> _Samples:
    blank = np.zeros((1, FORMS), np.int8)
    forms = np.concatenate([part for line in lines for part in (line.forms, blank)]).astype(np.float32)
    places = np.concatenate([part for line in lines for part in (line.places, [np.inf])])
    counts = [len(line.places) + 1 for line in lines]
    forms, places = np.repeat(forms, 2, axis=0), np.repeat(places, 2)
    numbers = np.repeat(np.arange(len(lines)), 2 * np.array(counts))[:-1]
    forms, middles = unit(forms[:-1] + forms[1:]), (places[:-1] + places[1:]) / 2
    forms[middles > places[:-1] + 0.75 * np.array([line.step for line in lines])[numbers]] *= GAP
    return _Samples(forms, middles, np.where(np.isfinite(middles), numbers, -1))


def _warped(cosines: Floats) -> tuple[Floats, Integers]:
    """For each sample, the best mean of a match that ends there, and where that match starts.

    A match may be up to twice as long as the example, or half as long.
    """
    total, starts = cosines[0], np.arange(cosines.shape[1], dtype=np.int32)
    staying = total - WARP
    for row in cosines[1:]:
        on, over = _shifted(total, 1, -np.inf), _shifted(total, 2, -np.inf) - WARP
        moving = np.maximum(on, over)
        stays = staying > moving
        starts = np.where(stays, starts, np.where(over > on, _shifted(starts, 2, 0), _shifted(starts, 1, 0)))
        total = np.maximum(moving, staying) + row
        staying = np.where(stays, -np.inf, total - WARP)
    return total / len(cosines), starts


def _shifted(values: np.ndarray, by: int, first: float) -> np.ndarray:
    return np.concatenate([np.full(by, first, values.dtype), values[:-by]])


def _apart(likeness: Floats, starts: Integers) -> Iterator[tuple[int, int, float]]:
    """The matches, best first, without those that share samples with a better one."""
    around = np.pad(likeness, 1, constant_values=-np.inf)
    peaks = np.flatnonzero((likeness >= around[:-2]) & (likeness > around[2:]))
    taken = np.zeros(len(likeness), np.bool_)
    for end in peaks[np.argsort(-likeness[peaks], kind="stable")].tolist():
        if not taken[starts[end] : end + 1].any():
            taken[max(starts[end] - 1, 0) : end + 2] = True
            yield int(starts[end]), end, float(likeness[end])


def _letter_around(line: IndexedLine, middle: float) -> Span | None:
    """A click on a bar or a tail would take a mere stroke, so a thin find grows along the strokes it cuts."""
    heights, half = np.bincount(line.ink()[:, 0].astype(np.intp)), line.letter / 2
    least = LEAST_INK * line.letter * heights[heights > 0].mean()
    inked, span = np.append(heights > 0, False), _snapped(line, middle - half, middle + half)
    for _ in range(3):
        if span and heights[span.left : span.right].sum() < least:
            span = _snapped(
                line, span.left - half * inked[span.left - 1], span.right + half * inked[span.right]
            )
    return span


def _snapped(line: IndexedLine, left: float, right: float) -> Span | None:
    """With each edge at the thinnest place nearby, and no paper inside the edges. None if it holds no ink."""
    middle, reach = (left + right) / 2, 2 * line.letter + 1
    columns = np.arange(int(min(left, middle) - reach), int(max(right, middle) + reach) + 1)
    heights = line.mask(columns[0], columns[-1] + 1).sum(axis=0)
    cuts = np.minimum(heights / line.join, 4)
    first, last = (
        np.argmin(np.where(side, cuts + STIFFNESS * ((columns - edge) / line.letter) ** 2, np.inf))
        for edge, side in (
            (left, columns < middle - line.letter / 5),
            (right, columns > middle + line.letter / 5),
        )
    )
    inked = columns[first : last + 1][heights[first : last + 1] > 0]
    return Span(line, int(inked[0]), int(inked[-1]) + 1) if len(inked) else None
