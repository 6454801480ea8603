"""A search for the pairs on which SameHand's decision is wrong. Nothing is staged: it may find none."""

from dataclasses import dataclass, replace
from itertools import compress, product

import numpy as np

from samehand.classroom.deck import Deck
from samehand.classroom.pairs import MOST_PAGES, Draw
from samehand.classroom.sheets import shortened
from samehand.evidence.verdicts import judge_all
from samehand.evidence.writing import describe_known, describe_questioned, line_up
from samehand.progress import Progress, silent
from samehand.simulation.synthetic.schools import is_bad_day

AMOUNTS = (400, 100, 25)
"""The first keeps most pages whole."""


@dataclass(frozen=True)
class Search:
    """It looks where mistakes are likeliest, so its counts are no error rate."""

    same_writer: bool
    """Whether it compares pages by one writer, and so looks for a false 'different'."""
    groups: int = 0
    """Those searched so far."""
    finished: bool = False
    compared: int = 0
    wrong: int = 0
    examples: tuple[Draw, ...] = ()
    """One for each writer or couple: that with the most text, and then the boldest."""


def search_on(deck: Deck, seed: int, search: Search, wanted: int, progress: Progress = silent) -> Search:
    """Until there are so many examples, or no writer is left."""
    groups = _groups(deck, search.same_writer, seed)
    while len(search.examples) < wanted and not search.finished:
        progress("Searching for a mistake", search.groups, len(groups))
        search = _searched(deck, groups[search.groups], seed, search)
        search = replace(search, groups=search.groups + 1, finished=search.groups + 1 == len(groups))
    return search


def _groups(deck: Deck, same_writer: bool, seed: int) -> list[range]:
    """Classes, in which the look-alikes are; or single writers, beginning with those who had a bad day."""
    groups = [range(n, n + 1) for n in range(len(deck.writers))] if same_writer else deck.classes()
    groups = [groups[n] for n in np.random.default_rng([seed, 4]).permutation(len(groups))]

    def is_steady(group: range) -> bool:
        _, pages, pupil = deck.writers[group[0]]
        return pupil is None or not any(is_bad_day(pupil, day) for day in range(len(pages)))

    return sorted(groups, key=is_steady) if same_writer else groups


def _searched(deck: Deck, writers: range, seed: int, search: Search) -> Search:
    calibration = deck.calibration
    pages = {leaf: ink for writer in writers for leaf, ink in deck.pages(writer, MOST_PAGES).items()}
    rows = list(product(AMOUNTS, pages))
    draws = [Draw(leaf, known, n, seed) for n, leaf in rows for known in pages]
    wanted = [each.questioned != each.known and each.same_writer == search.same_writer for each in draws]
    if not (draws := list(compress(draws, wanted))):
        return search
    matrix = judge_all(
        line_up([describe_questioned([shortened(pages[leaf], n, seed)], calibration) for n, leaf in rows]),
        line_up([describe_known([ink], calibration) for ink in pages.values()]),
        calibration,
    )
    _, scores, _, decisions = matrix.outcomes(np.reshape(wanted, (len(rows), len(pages))))
    wrong = np.flatnonzero(decisions == (-1 if search.same_writer else 1)).tolist()
    examples: dict[frozenset[int], Draw] = {}
    for n in sorted(wrong, key=lambda n: (-draws[n].characters, -abs(scores[n]))):
        examples.setdefault(frozenset(leaf.writer for leaf in draws[n][:2]), draws[n])
    return replace(
        search,
        compared=search.compared + len(draws),
        wrong=search.wrong + len(wrong),
        examples=(*search.examples, *examples.values()),
    )
