"""Comparisons whose truth is known. Each carries its writers, so that none can be both fitted and judged."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from samehand.arrays import Floats, Integers, Mask
from samehand.calibration.variants import WHOLE, MeasuredPage
from samehand.evidence.calibration import Calibration
from samehand.evidence.limits import Limits
from samehand.evidence.verdicts import judge_all
from samehand.evidence.writing import Writing, line_up
from samehand.measurement.values import Item

FEWEST_WRITERS = 5
"""A corpus with fewer gives same-writer pairs alone."""
DAYS = "writers on different days"
"""The set of the same-writer pairs that are known to come from two sittings, or from a very small corpus."""
MOST_SAMPLES = 4


class Side(NamedTuple):
    """One writing of a trial."""

    writing: Writing
    pages: tuple[int, ...]
    """Their places in the trial set."""
    changed: bool = False
    """Whether it has another pen."""


class Block(NamedTuple):
    """Each of some questioned writings against each of some known ones."""

    questioned: list[Side]
    known: list[Side]
    cell: tuple[int, int]
    """The places of the two amounts in their tables."""


class Trials(NamedTuple):
    """One entry a comparison."""

    questioned: Integers
    """The writer."""
    known: Integers
    same: Mask
    sets: Integers
    """A place in `TrialSet.sets`."""
    cells: Integers
    """N x 2."""
    samples: Integers
    changed: Integers
    """How many of the two sides have another pen."""

    def take(self, chosen: Integers | Mask) -> Self:
        columns: list[Any] = [column[chosen] for column in self]
        return type(self)(*columns)

    def weights(self) -> Floats:
        """In each cell every set weighs alike, and in a set every writer and every couple of writers.

        The same-writer pairs together weigh as much as the others.
        """
        groups = np.column_stack(
            [
                self.cells,
                self.same,
                self.sets,
                np.minimum(self.questioned, self.known),
                np.maximum(self.questioned, self.known),
            ]
        )
        weights = np.ones(len(groups))
        for depth in 6, 4, 3:
            numbers = numbered(groups[:, :depth])
            weights /= np.bincount(numbers, weights)[numbers]
        return weights


class Judged(NamedTuple):
    """What the judge said of some trials."""

    trials: Trials
    distances: Floats
    scores: Floats
    log10_lrs: Floats
    """NaN where none is reported."""
    decisions: Floats
    """1 for `same`, -1 for `different`, and else 0."""

    def take(self, chosen: Mask) -> Self:
        return type(self)(self.trials.take(chosen), *(column[chosen] for column in self[1:]))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        trials, *figures = zip(*parts, strict=True)
        return cls(joined(trials), *map(np.concatenate, figures))


def joined(parts: Sequence[Trials]) -> Trials:
    return Trials._make(map(np.concatenate, zip(*parts, strict=True)))


def numbered(rows: Integers) -> Integers:
    """Equal rows of small whole numbers get equal numbers."""
    return np.unique(
        np.ravel_multi_index(tuple(rows.T), tuple(rows.max(axis=0, initial=0) + 1)), return_inverse=True
    )[1]


@dataclass(frozen=True, eq=False)
class TrialSet:
    """The measured pages of one population."""

    pages: Sequence[MeasuredPage]
    partners: int | None = None
    """The most of its own writer's pages that a page meets in one block; None for all."""

    @cached_property
    def writers(self) -> Integers:
        """Of each page."""
        return np.array([each.source.writer for each in self.pages], np.intp)

    @cached_property
    def sets(self) -> list[str]:
        return [*dict.fromkeys(each.source.corpus for each in self.pages), DAYS]

    @cached_property
    def corpora(self) -> Integers:
        return np.array([self.sets.index(each.source.corpus) for each in self.pages], np.intp)

    @cached_property
    def large(self) -> Mask:
        """For each corpus, whether it gives different-writer pairs."""
        return np.array(
            [len(np.unique(self.writers[self.corpora == n])) >= FEWEST_WRITERS for n in range(len(self.sets))]
        )

    @cached_property
    def groups(self) -> Integers:
        """Pages are compared only within a corpus and a kind of scan, or strangers would be too easy to tell.

        Where a writer's pages are mostly of different kinds, the kinds stay together.
        """
        bitonal = np.array([bool(each.whole.whole and each.whole.whole.bitonal > 0.5) for each in self.pages])
        keys, counts = np.unique(np.column_stack([self.writers, bitonal]), axis=0, return_counts=True)
        apart = 2 * len(np.unique(keys[counts > 1, 0])) >= np.count_nonzero(np.bincount(self.writers) > 1)
        return numbered(np.column_stack([self.corpora, bitonal & apart]))

    @property
    def repeat_writers(self) -> int:
        """How many have two pages in one group."""
        keys, counts = np.unique(np.column_stack([self.writers, self.groups]), axis=0, return_counts=True)
        return len(np.unique(keys[counts > 1, 0]))

    @property
    def sitting_writers(self) -> int:
        known = {(each.source.writer, each.source.sitting) for each in self.pages if each.source.sitting}
        return int(np.count_nonzero(np.bincount([writer for writer, _ in known], minlength=1) > 1))

    def side(self, pages: Sequence[int], amount: int, variant: int = 0, seed: int = 0) -> Side:
        return Side(
            Writing(tuple(Item(self.pages[n].variants[variant].at(amount, seed)) for n in pages)),
            tuple(pages),
            variant > 0,
        )

    def blocks(
        self, size: int, random: np.random.Generator, pages: Mask | None = None
    ) -> Iterator[list[int]]:
        """Random blocks of about so many pages. Each keeps to a group and holds all of a writer's in it."""
        turns = random.permutation(self.writers.max() + 1)[self.writers]
        for group in np.unique(self.groups):
            inside = np.flatnonzero((self.groups == group) & (True if pages is None else pages))
            ranks = np.unique(turns[inside], return_inverse=True)[1]
            count = max(1, min(round(len(inside) / size), (ranks.max(initial=0) + 1) // 3))
            yield from (own.tolist() for n in range(count) if (own := inside[ranks % count == n]).size > 1)

    def round_of(
        self,
        cell: tuple[int, int],
        variants: tuple[int, int],
        size: int,
        random: np.random.Generator,
        seed: int,
    ) -> Iterator[Block]:
        """Every page against the others of its block. Two changed sides are changed alike."""
        changes = np.array(
            [each.variants[variants[0]].change if all(variants) else "" for each in self.pages]
        )
        for change in np.unique(changes):
            for pages in self.blocks(size, random, changes == change):
                sides = ([self.side([n], cell[k], variants[k], seed + k) for n in pages] for k in range(2))
                yield Block(next(sides), next(sides), cell)

    def several_samples(
        self, amount: int, variant: int, size: int, random: np.random.Generator
    ) -> Iterator[Block]:
        """Of each writer with three pages, one is questioned and two or more whole ones are known."""
        keys = numbered(np.column_stack([self.groups, self.writers]))
        for pages in self.blocks(3 * size, random, np.bincount(keys)[keys] > 2):
            own = [
                random.permutation([n for n in pages if keys[n] == key]).tolist()
                for key in np.unique(keys[pages])
            ]
            questioned = [self.side(each[:1], amount, variant, int(random.integers(99))) for each in own]
            known = [
                self.side(each[1 : 1 + random.integers(2, min(len(each), MOST_SAMPLES + 1))], WHOLE)
                for each in own
            ]
            yield Block(questioned, known, (amount, WHOLE))

    def trials_of(self, block: Block) -> tuple[Mask, Trials]:
        """Which of a block's pairs are trials, and those."""
        first, second = (np.array([side.pages[0] for side in sides]) for sides in block[:2])
        sources = [each.source for each in self.pages]
        genuine = np.array([sources[n].authorship == "genuine" for n in first])
        one_writer = self.writers[first, None] == self.writers[second]
        same, days = one_writer & genuine[:, None], np.zeros(one_writer.shape, np.bool_)
        wanted = one_writer | self.large[self.corpora[first], None]
        if self.partners:
            order = np.random.default_rng([*block.cell, *first[:1]]).random(wanted.shape)
            order[~one_writer | (first[:, None] == second)] = 1
            wanted &= ~one_writer | (order.argsort(axis=1).argsort(axis=1) < self.partners)
        for row, column in np.argwhere(one_writer & wanted).tolist():
            own = block.known[column].pages
            wanted[row, column] = first[row] not in own
            sitting = sources[first[row]].sitting
            days[row, column] = (
                same[row, column] and sitting and all(sources[n].sitting not in (0, sitting) for n in own)
            )
        rows, columns = np.nonzero(wanted)
        days |= same & ~self.large[self.corpora[first], None]  # Too few to weigh as a set of their own.
        sets = np.where(days, len(self.sets) - 1, self.corpora[first, None])[wanted]
        samples = np.array([len(side.pages) for side in block.known])[columns]
        cells = np.tile(block.cell, (len(rows), 1))
        changed = np.full(len(rows), block.questioned[0].changed + block.known[0].changed)
        return wanted, Trials(
            self.writers[first][rows],
            self.writers[second][columns],
            same[wanted],
            sets,
            cells,
            samples,
            changed,
        )

    def among(self, block: Block, writers: Collection[int]) -> Block:
        sides = ([side for side in own if self.writers[side.pages[0]] in writers] for own in block[:2])
        return Block(next(sides), next(sides), block.cell)

    def judged(
        self, blocks: Sequence[Block], calibration: Calibration, limits: Limits | None = None
    ) -> Judged:
        """By the one judge. It refuses a writer whose pages the calibration was fitted on."""
        seen, parts = set(calibration.fitted.pages), []
        fitted = {each.source.writer for each in self.pages if each.source.digest in seen}
        for block in (each for each in blocks if each.questioned and each.known):
            wanted, trials = self.trials_of(block)
            if fitted.intersection(np.union1d(trials.questioned, trials.known).tolist()):
                raise ValueError("A calibration cannot be judged on a writer whom it was fitted on")
            sides = (line_up([side.writing for side in own]) for own in block[:2])
            parts.append(
                Judged(trials, *judge_all(next(sides), next(sides), calibration, limits).outcomes(wanted))
            )
        return Judged.joined(parts)
