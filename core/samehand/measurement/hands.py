"""Groups an item's writing by hand, with no known writer.

Within one item the scale is shared, so here the size of the writing and the pen are evidence too.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import msgspec
import numpy as np

from samehand.arrays import Floats, Integers, Mask
from samehand.ink.description import described
from samehand.ink.values import Line
from samehand.methods import method_named
from samehand.methods.learned import CHARACTERS, EMBEDDING
from samehand.remembered import remembered
from samehand_resources import FOLDER

FEWEST_CHARACTERS = 9
"""Of a hand: about two words."""
RUNS = 2, 3
"""The lengths, in pieces, of the insertions that are looked for inside a line."""
MOST_HANDS = 12
_TRAITS = 3
"""A piece's row ends in so many traits, each times its characters."""


class HandModel(msgspec.Struct, frozen=True):
    weights: list[float]
    """With `contrasts`, they give the log10 ratio that two parts of one item are by one hand."""
    limit: float
    """The ratio below which they are parted."""


class Grouping(NamedTuple):
    """One entry a piece of `Learned.pieces`, line after line."""

    hands: Integers
    """From 0, which has the most text."""
    lines: Integers
    characters: Floats

    def of_lines(self) -> Integers:
        """A line that holds an insertion counts as the inserted hand's."""
        hands = np.zeros(self.lines.max(initial=-1) + 1, np.intp)
        np.maximum.at(hands, self.lines, self.hands)
        return hands


@cache
def shipped_model() -> HandModel:
    return msgspec.json.decode((FOLDER / "hands.json").read_bytes(), type=HandModel)


def group_by_hand(lines: Sequence[Line], model: HandModel | None = None) -> Grouping:
    """Parts the least alike writing from the rest, again and again, and joins what then matches."""
    model = model or shipped_model()
    rows, numbers = table_of(lines)
    hands, open_ = np.zeros(len(rows), np.intp), [0]
    while open_ and hands.max() + 1 < MOST_HANDS:
        inside = np.flatnonzero(hands == open_[-1])
        ratio, part = weakest_division(rows[inside], numbers[inside], model.weights)
        if ratio < model.limit:
            hands[inside[part]] = hands.max() + 1
            open_.append(int(hands.max()))
        else:
            open_.pop()
    while len(groups := np.unique(hands)) > 1:
        sums = (hands == groups[:, None]) @ rows
        first, second = np.triu_indices(len(groups), 1)
        ratios = contrasts(sums[first], sums[second]) @ model.weights
        if ratios.max() < model.limit / 2:
            break
        hands[hands == groups[second[ratios.argmax()]]] = groups[first[ratios.argmax()]]
    amounts = np.bincount(hands, rows[:, CHARACTERS])
    return Grouping(np.argsort(-amounts, kind="stable").argsort()[hands], numbers, rows[:, CHARACTERS])


def with_the_rest(lines: Sequence[Line], main: Mask) -> Floats:
    """The log10 ratio of each line against the rest of the `main` hand; NaN where those are too short."""
    rows, numbers = table_of(lines)
    sums = np.add.reduceat(rows, np.flatnonzero(np.diff(numbers, prepend=-1)))
    rests = sums[main].sum(axis=0) - sums * main[:, None]
    ratios, enough = np.full(len(lines), np.nan), rests[:, CHARACTERS] >= FEWEST_CHARACTERS
    ratios[enough] = contrasts(sums[enough], rests[enough]) @ shipped_model().weights
    return ratios


def table_of(lines: Sequence[Line]) -> tuple[Floats, Integers]:
    """A row for each piece, which adds up over pieces, and the number of its line."""
    tables = [_rows_of(line.level) for line in lines]
    return np.concatenate(tables), np.repeat(np.arange(len(lines)), [len(table) for table in tables])


def weakest_division(rows: Floats, lines: Integers, weights: Sequence[float]) -> tuple[float, Mask]:
    """Of the likely ways to divide some pieces, the ratio and one part of that which is least like one hand.

    They are each line, each few pieces of a line, each break between lines, and each break along the lines'
    main difference.
    """
    starts = np.flatnonzero(np.diff(lines, prepend=-1))
    ends, running = np.append(starts[1:], len(rows)), np.cumsum(np.pad(rows, ((1, 0), (0, 0))), axis=0)
    spans = [(starts, ends), (0 * starts[1:], starts[1:])]
    for length in RUNS:
        first = np.flatnonzero(lines[: max(len(lines) - length + 1, 0)] == lines[length - 1 :])
        spans.append((first, first + length))
    first, last = map(np.concatenate, zip(*spans, strict=True))
    sums = running[ends] - running[starts]
    centred = (
        sums[:, :-_TRAITS][EMBEDDING] - sums[:, :1] * (running[-1] / running[-1, 0])[:-_TRAITS][EMBEDDING]
    )
    main = np.linalg.svd(centred / np.sqrt(sums[:, :1]), full_matrices=False)[2][0]
    order = np.argsort(centred @ main / sums[:, CHARACTERS])
    parts = np.concatenate([running[last] - running[first], np.cumsum(sums[order], axis=0)])
    rests = running[-1] - parts
    enough = np.flatnonzero(np.minimum(parts[:, CHARACTERS], rests[:, CHARACTERS]) >= FEWEST_CHARACTERS)
    if not enough.size:
        return np.inf, np.zeros(len(rows), np.bool_)
    ratios = contrasts(parts[enough], rests[enough]) @ weights
    best, places = enough[ratios.argmin()], np.arange(len(rows))
    if best < len(first):
        return float(ratios.min()), (first[best] <= places) & (places < last[best])
    return float(ratios.min()), np.repeat(order.argsort() <= best - len(first), ends - starts)


def contrasts(first: Floats, second: Floats) -> Floats:
    """Pairs x terms, for pairs of summed rows."""
    model = method_named("default")
    sides = first[:, :-_TRAITS], second[:, :-_TRAITS]
    cosines = np.einsum("nd,nd->n", *map(model.finish, sides))
    (signal, noise), (other_signal, other_noise) = map(model.signal_and_noise, sides)
    apart = signal + other_signal - 2 * cosines * np.sqrt(signal * other_signal)
    brevity = np.sqrt(9 / first[:, CHARACTERS] + 9 / second[:, CHARACTERS])
    traits = np.abs(first[:, -_TRAITS:] / first[:, :1] - second[:, -_TRAITS:] / second[:, :1]).T
    terms = np.array(
        [np.ones(len(first)), cosines, np.log(apart / (noise + other_noise) + 0.1), *np.minimum(traits, 0.7)]
    )
    return np.concatenate([terms, terms * np.log(brevity)]).T


@remembered
def _rows_of(line: Line) -> Floats:
    """Each piece's tally, then the logarithms of its size, stroke width and darkness."""
    cuts, tallies = method_named("default").pieces(line)
    mask = line.mask[::2].view(np.uint8)
    edges = (
        np.count_nonzero(mask[:, 1:] != mask[:, :-1], axis=0)
        + np.count_nonzero(line.mask[1:] != line.mask[:-1], axis=0)[1:] / 2
    )
    columns = np.stack([mask.sum(axis=0), np.append(edges, 1), (~line.grey[::2] * mask).sum(axis=0)])
    area, outline, darkness = np.add.reduceat(columns, cuts[:-1].clip(0, line.box.width - 1), axis=1) + 1
    found = described(line)
    pieces = np.searchsorted(cuts[1:-1], found.places)
    sums, counts = (np.bincount(pieces, each, len(tallies)) for each in (found.log_sizes, None))
    log_sizes = (sums + np.log(found.course.size)) / (counts + 1)
    traits = np.array([log_sizes, np.log(area / outline), np.log(darkness / area)]).T
    return np.hstack([tallies, tallies[:, :1] * traits], dtype=np.float64)
