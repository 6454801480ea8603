"""Whether a writer's samples repeat each other, and whether they look like one person's."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from msgspec import Struct

from samehand.arrays import Floats, Integers
from samehand.evidence.calibration import Calibration
from samehand.evidence.scores import score_all
from samehand.evidence.signatures import are_specimens, name_scores
from samehand.evidence.writing import Lineup, Writing, line_up
from samehand.measurement.copies import is_copy
from samehand.measurement.values import Item

APART = -0.3
"""The mean log10 ratio between two groups of samples below which they are taken for two people."""
NEAREST = 3
"""A sample's copy is sought among so many, so that time does not grow with their square."""


class Agreement(Struct, frozen=True):
    """Whether a writer's samples look like one person's."""

    groups: tuple[int, ...]
    """For each item, the hand that it seems to be by; 0 is the one with the most samples."""
    scores: tuple[float | None, ...]
    """Each item against the others together; None where there is no other, or nothing to compare."""


@dataclass(frozen=True, eq=False)
class SortedSamples:
    groups: tuple[int, ...]
    repeats: dict[int, int]
    """For each item that shows the same writing as another, that other one, which is counted in its place."""
    unusable: tuple[int, ...]
    """The items whose ink is in doubt, where most are sound and so are compared without them."""
    hands: Lineup | None
    """A writing for each group, less those two sorts; None if that is the writer as given."""
    specimens: bool
    """Whether the samples are signatures, by their kind or by all being the same name."""

    @property
    def majority(self) -> bool:
        counted = [group for n, group in enumerate(self.groups) if n not in (*self.repeats, *self.unusable)]
        return 2 * counted.count(0) > len(counted)


def sorted_samples(lineup: Lineup, index: int, calibration: Calibration) -> SortedSamples:
    if (calibration, index) not in lineup.kept:
        lineup.kept[calibration, index] = _sorted(lineup.whole(index), calibration, lineup.sorted_out)
    found: SortedSamples = lineup.kept[calibration, index]
    return found


def agreement(writer: Writing, calibration: Calibration) -> Agreement:
    items, scores = writer.items, list[float | None]()
    for n, item in enumerate(items):
        sides = (
            line_up([Writing(some)]).sides(calibration) for some in ((item,), items[:n] + items[n + 1 :])
        )
        found = score_all(next(sides), next(sides), calibration.fitted)
        scores.append(None if np.isnan(found.log10_lr[0, 0]) else float(found.score[0, 0]))
    return Agreement(_sorted(writer, calibration, False).groups, tuple(scores))


def copied_pages(first: Item, second: Item) -> tuple[int, int] | None:
    """The places of two pages, one of each item, that show the same strokes."""
    details = first.measurement.detail, second.measurement.detail
    pages = [
        [(n, page) for n, page in enumerate(zip(d.forms, d.sketches, strict=True)) if page[0]] if d else []
        for d in details
    ]
    return next(((n, k) for (n, mine), (k, theirs) in product(*pages) if is_copy(mine, theirs)), None)


def _sorted(writer: Writing, calibration: Calibration, sorted_out: bool) -> SortedSamples:
    items, specimens = writer.items, are_specimens(writer.items)
    if sorted_out or len(items) < 2:
        return SortedSamples((0,) * len(items), {}, (), None, specimens)
    each = line_up([Writing((item,)) for item in items]).sides(calibration)
    found = score_all(each, each, calibration.fitted)
    likeness = np.nan_to_num(found.score, nan=-np.inf)
    np.fill_diagonal(likeness, -np.inf)
    repeats: dict[int, int] = {}
    order = np.argsort([-item.measurement.characters for item in items], kind="stable")
    nearest = np.argsort(-likeness, axis=1).argsort(axis=1) < NEAREST
    suspects = np.triu(((nearest | nearest.T) & (likeness > 0))[np.ix_(order, order)], 1)
    for first, second in order[np.argwhere(suspects)].tolist():
        if not {first, second} & repeats.keys() and copied_pages(items[first], items[second]):
            repeats[second] = first

    unusable = tuple(n for n, item in enumerate(items) if item.measurement.faults and n not in repeats)
    unusable *= 2 * len(unusable) < len(items) - len(repeats)
    counted = np.array([n for n in range(len(items)) if n not in (*repeats, *unusable)])
    scores = name_scores(items) if specimens else np.where(np.isnan(found.log10_lr), np.nan, found.score)
    groups = np.zeros(len(items), np.intp)
    groups[counted] = _clusters(scores[np.ix_(counted, counted)])
    groups[list(repeats)] = groups[list(repeats.values())]
    hands = [
        Writing(tuple(items[n] for n in counted if groups[n] == group), writer.name)
        for group in range(groups.max() + 1)
    ]
    lineup = (
        None if len(hands) == 1 and len(counted) == len(items) else Lineup(hands, hands.__getitem__, True)
    )
    return SortedSamples(tuple(groups.tolist()), repeats, unusable, lineup, specimens)


def _clusters(scores: Floats) -> Integers:
    """Average linkage, the largest group first. A sample that cannot be compared with any joins that one."""
    known = ~np.isnan(scores) & ~np.eye(len(scores), dtype=np.bool_)
    sums, counts, groups = np.where(known, scores, 0.0), known.astype(np.float64), np.arange(len(scores))
    if not (sums < APART).any():
        return np.zeros(len(scores), np.intp)
    while True:
        np.fill_diagonal(counts, 0)
        means = np.where(counts > 0, sums / np.maximum(counts, 1), -np.inf)
        kept, joined = np.unravel_index(means.argmax(), means.shape)
        if means[kept, joined] < APART:
            break
        groups[groups == joined] = kept
        for table in sums, sums.T, counts, counts.T:
            table[kept] += table[joined]
            table[joined] = 0
    largest = np.bincount(groups).argmax()
    groups[counts[largest, groups] == 0] = largest
    numbers, sizes = np.unique(groups, return_counts=True)
    return np.argsort(-sizes, kind="stable").argsort()[numbers.searchsorted(groups)]
