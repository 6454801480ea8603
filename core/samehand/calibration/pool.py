"""Measured pages as numbered rows, with who wrote each and which may be compared."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from samehand.arrays import Integers, Mask
from samehand.calibration.measuring import AMOUNTS, WHOLE, MeasuredPage, Take, measurer
from samehand.evidence.checks.hands import lines_of
from samehand.evidence.shape import SHAPE
from samehand.evidence.sums import Sums


def numbered(keys: Iterable[Hashable]) -> Integers:
    """Equal keys get equal numbers, counted from 0 in order of appearance."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)


@dataclass(frozen=True, eq=False)
class Pool:
    """A row is one wipe of one page with one pen, or that page whole."""

    pages: Sequence[MeasuredPage]

    @cached_property
    def writers(self) -> Integers:
        """Of each page."""
        return numbered((each.page.corpus, each.page.writer) for each in self.pages)

    @cached_property
    def folds(self) -> Integers:
        return np.array([each.page.fold for each in self.pages], np.intp)

    @cached_property
    def groups(self) -> Integers:
        """Pages are compared only within a corpus and a kind of scan, or strangers would be too easy to tell.

        Where a writer's pages are mostly of different kinds, the kinds stay together.
        """
        kinds = [self._takes(SHAPE.name, page)[0].bitonal for page in range(len(self.pages))]
        alike = {writer for (writer, _), n in Counter(zip(self.writers, kinds, strict=True)).items() if n > 1}
        apart = 2 * len(alike) >= self.repeat_writers
        return numbered(
            (each.page.corpus, kind and apart) for each, kind in zip(self.pages, kinds, strict=True)
        )

    @property
    def writer_count(self) -> int:
        return len(np.unique(self.writers))

    @property
    def repeat_writers(self) -> int:
        """How many have two pages or more."""
        return int(np.count_nonzero(np.bincount(self.writers) > 1))

    @cached_property
    def pens(self) -> Integers:
        """Pages x pens, by number."""
        return numbered(pen for each in self.pages for pen in each.pens).reshape(len(self.pages), -1)

    @cached_property
    def _starts(self) -> Integers:
        sizes = [len(take.members) for take in self._all(SHAPE.name)]
        starts: Integers = np.cumsum([0, *sizes])
        return starts

    @cached_property
    def row_pages(self) -> Integers:
        return np.repeat(np.arange(self.pens.size) // self.pens.shape[1], np.diff(self._starts))

    @cached_property
    def row_pens(self) -> Integers:
        """Each row's place among its page's pens: 0 where it is unchanged."""
        return np.repeat(np.arange(self.pens.size) % self.pens.shape[1], np.diff(self._starts))

    def rows(self, amount: int, pen: Integers | int = 0, seed: Integers | int = 0) -> Integers:
        """Each page's row at this place in `AMOUNTS`. Seeds start again where they run out."""
        take = np.arange(len(self.pages)) * self.pens.shape[1] + pen
        start, end = self._starts[take], self._starts[take + 1] - 1
        rows: Integers = end if amount == WHOLE else start + (seed * len(AMOUNTS) + amount) % (end - start)
        return rows

    @property
    def most_characters(self) -> float:
        """As much text as a fair number of pages hold."""
        return float(np.quantile([each.takes[SHAPE.name][0].characters[-1] for each in self.pages], 0.9))

    def paired_writers(self, pages: Mask) -> int:
        """How many writers have two of these pages in one group."""
        keys, counts = np.unique(
            np.column_stack([self.writers, self.groups])[pages], axis=0, return_counts=True
        )
        return len(np.unique(keys[counts > 1, 0]))

    def applies(self, method: str) -> Mask:
        """The rows that the method can measure."""
        return np.repeat([take.applies for take in self._all(method)], np.diff(self._starts))

    @cached_property
    def doubtful(self) -> Mask:
        """The rows whose ink may not be handwriting alone."""
        return np.repeat([take.doubtful for take in self._all(SHAPE.name)], np.diff(self._starts))

    def sums(self, method: str) -> Sums:
        takes = self._all(method)
        tallies, shapes = (
            np.concatenate([take.members.astype(np.float32) @ take.tallies for take in each])
            for each in (takes, self._all(SHAPE.name))
        )
        characters = np.concatenate([take.characters for take in takes])
        bitonal, dpi = np.repeat(
            [(take.bitonal, take.dpi) for take in takes], np.diff(self._starts), axis=0
        ).T
        return Sums(measurer(method), tallies, shapes, characters, bitonal, dpi, np.ones(len(characters)))

    def lines(self, sums: Sums, row: int) -> Sums:
        """One row of `sums`, line by line."""
        page, pen = self.row_pages[row], self.row_pens[row]
        take, shape = (self._takes(name, page)[pen] for name in (sums.method.name, SHAPE.name))
        kept = take.members[row - self._starts[page * self.pens.shape[1] + pen]]
        return lines_of(sums, np.full(np.count_nonzero(kept), row), take.tallies[kept], shape.tallies[kept])

    def _takes(self, method: str, page: int) -> list[Take]:
        return self.pages[page].takes[method]

    def _all(self, method: str) -> list[Take]:
        return [take for each in self.pages for take in each.takes[method]]
