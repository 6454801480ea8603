"""Which pages are compared with which, and the figures of one such group of comparisons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, Self

import numpy as np

from samehand.arrays import Floats, Integers, Mask
from samehand.calibration.metrics import Figure, Pairs, equal_error_figure, top_n_figures
from samehand.corpus import CorpusPage
from samehand.experiments.measuring import Form, Measured, forms_for
from samehand.experiments.values import Experiment, Kind, Plan, Split
from samehand.methods.base import Method

BRINK_SHORTEST = 200
"""Characters. Brink's split leaves out shorter pages, so that every amount can be wiped from every page."""


def matches(page: CorpusPage, patterns: Sequence[str]) -> bool:
    """Whether the page's path in the corpus, or its file's name, fits a pattern. No patterns fit all."""
    names = page.name.casefold(), page.path.name.casefold()
    return not patterns or any(fnmatchcase(name, each.casefold()) for name in names for each in patterns)


@dataclass(frozen=True, eq=False)
class Group:
    """The comparisons behind one figure."""

    split: Split
    kind: Kind
    folds: tuple[int, ...]
    valid: Mask
    """Questioned pages x known pages, over all pages of the study."""
    writers: Integers
    """Each page's writer, by number."""
    bitonal: Mask

    @cached_property
    def same(self) -> Mask:
        same: Mask = self.writers[:, None] == self.writers
        return same

    @property
    def tested(self) -> Integers:
        """The writers with a same-writer pair."""
        return np.unique(self.writers[(self.valid & self.same).any(axis=1)])

    @property
    def has_both_answers(self) -> bool:
        return bool((self.valid & self.same).any() and (self.valid & ~self.same).any())

    def within(self, valid: Mask) -> Self:
        return replace(self, valid=self.valid & valid)

    def among(self, pages: Mask) -> Self:
        return self.within(pages[:, None] & pages)

    def measured(self, distances: Floats) -> Self | None:
        """The pairs that a method applies to; None if too few are left, or if a pooled group loses a kind."""
        left = self.within(~np.isnan(distances.sum(axis=0)))
        kinds = (left.among(self.bitonal), left.among(~self.bitonal)) if self.kind == "both" else (left,)
        return left if all(kind.has_both_answers for kind in kinds) else None

    def pairs(self, distances: Floats) -> Pairs:
        return Pairs.of(distances, self.writers, self.writers, self.valid)

    def heading(self, method: Method) -> dict[str, Any]:
        """The fields of a `Row`."""
        return {"method": method.name, "kind": self.kind, "folds": self.folds, "writers": len(self.tested)}

    def scores(self, distances: Floats, weights: Floats) -> tuple[Figure, dict[str, Any]]:
        """The equal error rate and the fields of `Scores`."""
        pairs = self.pairs(distances)
        top_1, top_10 = top_n_figures(distances, self.writers, self.valid, (1, 10), weights)
        equal_error, writers = equal_error_figure(pairs, weights), len(self.tested)
        return equal_error, {
            "same_pairs": int(np.count_nonzero(pairs.same)),
            "different_pairs": int(np.count_nonzero(~pairs.same)),
            "equal_error": equal_error.rate_among(writers),
            "top_1": top_1.rate_among(writers),
            "top_10": top_10.rate_among(writers),
        }


def groups_of(pages: Sequence[Measured], plan: Plan, splits: Sequence[Split]) -> Iterator[Group]:
    """Each split, by kind of page and by folds, wherever there are pairs of one and of two writers."""
    writers = np.unique([each.page.writer for each in pages], return_inverse=True)[1]
    bitonal = np.array([each.bitonal for each in pages])
    questioned = np.array([matches(each.page, plan.questioned) for each in pages])
    known = np.array([matches(each.page, plan.known) for each in pages])
    alike = (bitonal[:, None] == bitonal) & ~np.eye(len(pages), dtype=np.bool_)
    for split in splits:
        rows, columns = brink_split(pages, questioned, known) if split == "brink" else (questioned, known)
        everything = Group(split, "both", (), alike & rows[:, None] & columns, writers, bitonal)
        for folds in dict.fromkeys([(), plan.beside_folds]):
            chosen = np.array([not folds or each.page.fold in folds for each in pages])
            both = replace(everything.among(chosen), folds=folds)
            kinds = replace(both.among(~bitonal), kind="grey"), replace(both.among(bitonal), kind="bitonal")
            usable = [group for group in kinds if group.has_both_answers]
            yield from usable + [both] * (len(usable) == len(kinds))


def brink_split(pages: Sequence[Measured], questioned: Mask, known: Mask) -> tuple[Mask, Mask]:
    """Of each writer's pages of a kind, the one with most text is known and the next is questioned."""
    candidates: dict[tuple[str, bool], list[int]] = {}
    for number in sorted(range(len(pages)), key=lambda number: -pages[number].characters):
        if pages[number].characters >= BRINK_SHORTEST:
            candidates.setdefault((pages[number].page.writer, pages[number].bitonal), []).append(number)
    in_q, in_s = np.zeros((2, len(pages)), np.bool_)
    for own in candidates.values():
        pairs = ((q, s) for s in own if known[s] for q in own if questioned[q] and q != s)
        if pair := next(pairs, None):
            in_q[pair[0]] = in_s[pair[1]] = True
    return in_q, in_s


class Profiles:
    """One method's profiles of all pages in all forms of an experiment."""

    def __init__(
        self, method: Method, experiment: Experiment, pages: Sequence[Measured], plan: Plan, needed: Mask
    ) -> None:
        self._method = method
        self._rows = {form: row for row, form in enumerate(forms_for(experiment, plan))}
        self._table = np.stack([np.load(each.files[method.name, experiment]) for each in pages], axis=1)
        bitonal = np.array([each.bitonal for each in pages])
        self._blocks = [
            (needed.any(axis=1) & kind, needed.any(axis=0) & kind) for kind in (bitonal, ~bitonal)
        ]

    def distances(self, questioned: Form, known: Form, repeats: int) -> Floats:
        """Repeats x pages x pages; NaN where not needed or where the method does not apply."""
        pages = self._table.shape[1]
        distances = np.full((repeats, pages, pages), np.nan, np.float32)
        for repeat in range(repeats):
            left, right = self._in(questioned, repeat), self._in(known, repeat)
            for rows, columns in self._blocks:
                rows, columns = rows & ~np.isnan(left[:, 0]), columns & ~np.isnan(right[:, 0])
                if rows.any() and columns.any():
                    distances[repeat][np.ix_(rows, columns)] = self._method.distances(
                        left[rows], right[columns]
                    )
        return distances

    def _in(self, form: Form, repeat: int) -> Floats:
        profiles: Floats = self._table[self._rows[form if form == Form() else form._replace(repeat=repeat)]]
        return profiles
