"""The hands on each of some pages, and which of them recur from page to page.

Each page is grouped by itself, so what is found on it never depends on the other pages.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from samehand.arrays import Floats, Integers
from samehand.ink.description import KINDS, Kind
from samehand.ink.geometry import moved
from samehand.ink.levelling import to_level
from samehand.ink.values import Ink, Line
from samehand.measurement.hands import (
    FEWEST_CHARACTERS,
    Grouping,
    contrasts,
    group_by_hand,
    shipped_model,
    table_of,
)
from samehand.measurement.kinds import kind_chances
from samehand.methods import method_named
from samehand.methods.learned import CHARACTERS
from samehand.remembered import remembered


class PageHand(NamedTuple):
    """What one hand wrote on one page."""

    sums: Floats
    """Of its rows in `table_of`."""
    kind: Kind
    whole: tuple[int, ...]
    """The places of the lines that are all its own."""
    shared: tuple[int, ...]
    """Those of the lines of which it wrote a part."""

    @property
    def characters(self) -> float:
        return float(self.sums[CHARACTERS])


class PageHands(NamedTuple):
    hands: tuple[PageHand, ...]
    """The one with the most text first; none on a blank page."""
    of_lines: tuple[int, ...]
    """Places in `hands`. A line that holds an insertion counts as the inserted hand's."""


def hands_on(ink: Ink) -> PageHands:
    if not ink.lines:
        return PageHands((), ())
    grouping, rows, hands = _grouping(ink), table_of(ink.lines)[0], []
    for hand, parts in enumerate(lines_by_hand(ink)):
        own = grouping.hands == hand
        lines, others = set(grouping.lines[own].tolist()), set(grouping.lines[~own].tolist())
        kind = KINDS[kind_chances(parts or ink.lines).argmax()]
        hands.append(
            PageHand(
                rows[own].sum(axis=0), kind, tuple(sorted(lines - others)), tuple(sorted(lines & others))
            )
        )
    return PageHands(tuple(hands), tuple(grouping.of_lines().tolist()))


@remembered
def lines_by_hand(ink: Ink) -> list[list[Line]]:
    """The ink of each of `hands_on`. A line by two hands is cut between words, where it has such a gap."""
    if not ink.lines:
        return []
    grouping = _grouping(ink)
    hands: list[list[Line]] = [[] for _ in range(grouping.hands.max() + 1)]
    for number, line in enumerate(ink.lines):
        pieces = grouping.hands[grouping.lines == number]
        if (pieces == pieces[0]).all():
            hands[pieces[0]].append(line)
            continue
        owners = _owners(line, pieces)
        for hand in np.unique(pieces).tolist():
            hands[hand] += filter(None, [line.keeping(owners == hand)])
    return hands


def across_pages(pages: Sequence[PageHands]) -> list[tuple[int, ...]]:
    """For each page, a number for each of its hands that holds on all pages. 0 has the most text.

    The two most alike are joined, again and again, but never two hands of one page. A page's main hand is
    taken to go on unless the writing speaks against that; a lesser hand is joined only if it speaks for it.
    """
    counts = [len(page.hands) for page in pages]
    if not sum(counts):
        return [() for _ in pages]
    sums = np.array([hand.sums for page in pages for hand in page.hands])
    characters, owners = sums[:, CHARACTERS].copy(), np.repeat(np.arange(len(pages)), counts)
    groups, barred = np.arange(len(sums)), owners[:, None] == owners

    model = shipped_model()
    joined, main = model.limit / 2, np.diff(owners, prepend=-1) > 0

    def ratios_of(group: int) -> Floats:
        ratios: Floats = contrasts(np.broadcast_to(sums[group], sums.shape), sums) @ model.weights
        too_short = np.minimum(sums[:, CHARACTERS], sums[group, CHARACTERS]) < FEWEST_CHARACTERS
        ratios = np.where(too_short, joined, ratios) + np.where(main & main[group], 0, model.limit)
        return np.where(barred[group], -np.inf, ratios)

    ratios = np.array([ratios_of(group) for group in range(len(sums))])
    while ratios.max() >= joined:
        first, second = divmod(int(ratios.argmax()), len(ratios))
        groups[groups == second] = first
        sums[first] += sums[second]
        main[first] |= main[second]
        barred[first] = barred[:, first] = barred[first] | barred[second]
        barred[second] = barred[:, second] = True
        for group in first, second:
            ratios[group] = ratios[:, group] = ratios_of(group)
    numbers = np.argsort(-np.bincount(groups, characters), kind="stable").argsort()[groups]
    return [tuple(own.tolist()) for own in np.split(numbers, np.cumsum(counts)[:-1])]


@remembered
def _grouping(ink: Ink) -> Grouping:
    return group_by_hand(ink.lines)


def _owners(line: Line, pieces: Integers) -> Integers:
    """The hand of each pixel of a line's box. Pieces end anywhere, so the change moves to the widest gap."""
    cuts, changes = method_named("default").pieces(line.level).cuts, np.flatnonzero(np.diff(pieces)) + 1
    gaps = np.flatnonzero(np.diff(~line.level.mask.any(axis=0), prepend=False, append=False)).reshape(-1, 2)
    middles, widths, borders = gaps.mean(axis=1), gaps[:, 1] - gaps[:, 0], []
    for n in changes:
        near = ((cuts[n - 1] + cuts[n]) / 2 < middles) & (middles < (cuts[n] + cuts[n + 1]) / 2)
        borders.append(middles[near][widths[near].argmax()] if near.any() else cuts[n])
    points = np.indices(line.mask.shape)[::-1].reshape(2, -1).T + line.box[:2]
    along = moved(points, to_level(line))[:, 0].reshape(line.mask.shape)
    return np.take(pieces[np.append(0, changes)], np.searchsorted(borders, along))
