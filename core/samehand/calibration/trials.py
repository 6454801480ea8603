"""Comparisons whose truth is known, weighted so that each writer counts once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from samehand.arrays import Floats, Integers, Mask
from samehand.calibration.measuring import WHOLE
from samehand.calibration.pool import Pool
from samehand.evidence.described import between_samples
from samehand.evidence.fitted import Scale
from samehand.evidence.ratio import Facts
from samehand.evidence.sums import Placed, Sums, place, place_writer
from samehand.methods.base import Method

MOST_SAMPLES = 4
SAMPLE_AMOUNTS = (WHOLE, WHOLE, WHOLE - 1, WHOLE - 3)
"""The amounts of each known sample in trials with several."""
_CHUNK = 4096


class Trials(NamedTuple):
    """One entry a comparison."""

    questioned: Integers
    """A row of the bench."""
    known: Integers
    distances: Floats
    same: Mask
    weights: Floats
    """Each kind of pair weighs as much as there are writers who give same-writer pairs."""

    def take(self, chosen: Integers | Mask) -> Self:
        columns: list[Any] = [column[chosen] for column in self]
        return type(self)(*columns)


def joined(parts: Sequence[Trials]) -> Trials:
    return Trials._make(map(np.concatenate, zip(*parts, strict=True)))


@dataclass(frozen=True, eq=False)
class Bench:
    """Writings that are ready to be compared by one method."""

    pool: Pool
    method: Method
    placed: Placed
    pages: Integers
    """Each row's page in the pool."""
    usable: Mask

    @property
    def writers(self) -> Integers:
        return self.pool.writers[self.pages]

    def facts(self, trials: Trials) -> tuple[Facts, Facts]:
        return self.placed.facts.take(trials.questioned), self.placed.facts.take(trials.known)


def bench_of(pool: Pool, sums: Sums, scale: Scale, own: Integers, usable: Mask) -> Bench:
    """`own` gives each page's writer among the background writers, or -1."""
    spans = [slice(start, start + _CHUNK) for start in range(0, len(sums), _CHUNK)]
    parts = [place(sums.take(span), scale, own[pool.row_pages[span]]) for span in spans]
    return Bench(pool, sums.method, _stacked(parts), pool.row_pages, usable)


def _stacked(parts: Sequence[Placed]) -> Placed:
    profiles, facts = zip(*parts, strict=True)
    return Placed(np.concatenate(profiles), Facts._make(map(np.concatenate, zip(*facts, strict=True))))


def round_of(
    bench: Bench, questioned: Integers, known: Integers, block: int, random: np.random.Generator
) -> Trials:
    """Some questioned rows against some known rows, at most one of each a page.

    All same-writer pairs are made, and the others within random blocks of about `block` pages.
    """
    pool = bench.pool
    questioned, known = questioned[bench.usable[questioned]], known[bench.usable[known]]
    blocks = _blocks(pool, block, random)
    mine, theirs = blocks[bench.pages[questioned]], blocks[bench.pages[known]]
    parts: list[tuple[Integers, Integers, Floats]] = [(questioned[:0], known[:0], np.zeros(0))]
    for number in np.intersect1d(mine, theirs):
        rows, columns = questioned[mine == number], known[theirs == number]
        distances = bench.method.distances(bench.placed.profiles[rows], bench.placed.profiles[columns])
        parts.append((np.repeat(rows, len(columns)), np.tile(columns, len(rows)), distances.ravel()))
    first, second, distances = map(np.concatenate, zip(*parts, strict=True))
    apart = bench.pages[first] != bench.pages[second]
    return _weighed(bench, first[apart], second[apart], distances[apart])


def _blocks(pool: Pool, size: int, random: np.random.Generator) -> Integers:
    """Each page's block. A block keeps to one group, and holds all of a writer's pages in it."""
    blocks = np.empty(len(pool.pages), np.intp)
    turns = random.permutation(pool.writer_count)[pool.writers]
    for group in np.unique(pool.groups):
        inside = pool.groups == group
        ranks = np.unique(turns[inside], return_inverse=True)[1]
        count = max(1, min(round(np.count_nonzero(inside) / size), (ranks.max() + 1) // 3))
        blocks[inside] = group * len(blocks) + ranks % count
    return blocks


def _weighed(bench: Bench, questioned: Integers, known: Integers, distances: Floats) -> Trials:
    pool = bench.pool
    pages = bench.pages[questioned], bench.pages[known]
    first, second, groups = pool.writers[pages[0]], pool.writers[pages[1]], pool.groups[pages[0]]
    same = first == second
    couples = (groups * len(pool.pages) + first) * len(pool.pages) + second
    _, inverse, counts = np.unique(couples, return_inverse=True, return_counts=True)
    weights = 1 / counts[inverse]
    # Within each group the two kinds weigh the same, so that the group itself is no evidence.
    size = int(pool.groups.max()) + 1
    found, strangers = (np.bincount(groups, weights * kind, size) for kind in (same, ~same))
    weights[~same] *= (np.maximum(found, 1) / np.maximum(strangers, 1e-9))[groups[~same]]
    return Trials(questioned, known, distances, same, weights)


def mixed_rounds(
    bench: Bench, amounts: tuple[int, int], block: int, random: np.random.Generator
) -> Iterator[Trials]:
    """Two rounds of unchanged pages, one with another pen on each side, and one with it on both."""
    pool, count = bench.pool, len(bench.pool.pages)

    def rows(side: int, changed: bool) -> Integers:
        pens = random.integers(1, pool.pens.shape[1], count) if changed else 0
        return pool.rows(amounts[side], pens, random.integers(1 << 16, size=count))

    for changes in (False, False), (False, False), (True, False), (False, True):
        yield round_of(bench, rows(0, changes[0]), rows(1, changes[1]), block, random)
    pen = int(random.integers(1, pool.pens.shape[1]))
    both = round_of(bench, pool.rows(amounts[0], pen), pool.rows(amounts[1], pen), 4 * block, random)
    both = both.take(pool.pens[bench.pages[both.questioned], pen] == pool.pens[bench.pages[both.known], pen])
    yield _weighed(bench, both.questioned, both.known, both.distances)


class Several(NamedTuple):
    """Trials against writers with several known samples."""

    bench: Bench
    """The bench that was given, with those writers as further rows."""
    trials: Trials
    amounts: Integers
    """Each trial's questioned amount."""
    two_sample: Floats
    """Each trial's threshold by Kore and Apte, where the samples are whole pages; else NaN."""


def several_samples(bench: Bench, sums: Sums, scale: Scale, own: Integers, block: int) -> Several | None:
    """For each writer with three pages or more, one is questioned and two or more of the others are known."""
    pool, random = bench.pool, np.random.default_rng(0)
    whole = bench.usable[pool.rows(WHOLE)]
    keys = pool.groups * len(pool.pages) + pool.writers
    sets = [pages for key in np.unique(keys) if len(pages := np.flatnonzero((keys == key) & whole)) > 2]
    if len(sets) < 2:
        return None
    knowns, firsts, thresholds, asked = [], [], [], []
    for amount in SAMPLE_AMOUNTS:
        rows = pool.rows(amount)
        for pages in map(random.permutation, sets):
            samples = sums.take(rows[pages[1 : 1 + random.integers(2, min(len(pages), MOST_SAMPLES + 1))]])
            knowns.append(place_writer(samples, scale, own[pages[0]]))
            thresholds.append(between_samples(samples) if amount == WHOLE else np.nan)
            asked.append(pages[0])
            firsts.append(pages[1])
    start = len(bench.pages)
    bench = Bench(
        pool,
        bench.method,
        _stacked([bench.placed, *knowns]),
        np.concatenate([bench.pages, firsts]),
        np.concatenate([bench.usable, np.ones(len(knowns), np.bool_)]),
    )
    rounds, amounts = [], []
    for turn, pages in enumerate(np.reshape(asked, (-1, len(sets)))):
        known = start + turn * len(sets) + np.arange(len(sets))
        for amount in range(WHOLE + 1):
            for pen in 0, 1:
                rounds.append(round_of(bench, pool.rows(amount, pen, turn)[pages], known, 4 * block, random))
                amounts.append(np.full(len(rounds[-1].same), amount))
    trials = joined(rounds)
    return Several(bench, trials, np.concatenate(amounts), np.array(thresholds)[trials.known - start])
