"""A search for the pairs on which SameHand's decision is wrong. Nothing is staged: it may find none."""

from dataclasses import dataclass, field
from itertools import product

import numpy as np

from samehand.classroom.deck import Deck
from samehand.classroom.pairs import MOST_PAGES, Draw
from samehand.classroom.sheets import shortened
from samehand.evidence.verdicts import judge_all
from samehand.evidence.writing import describe_known, describe_questioned, line_up
from samehand.progress import Progress, silent

AMOUNTS = (400, 100, 49)
"""The first keeps most pages whole."""


@dataclass(frozen=True)
class Haul:
    """What was found among the pairs by one writer, or among those by two."""

    compared: int = 0
    wrong: int = 0
    examples: tuple[Draw, ...] = ()
    """One for each writer or couple: that with the most text, and then the boldest."""


@dataclass(frozen=True)
class Search:
    """It goes class by class and compares only within each, where the look-alikes are."""

    classes: int = 0
    """Those searched so far."""
    finished: bool = False
    hauls: dict[bool, Haul] = field(default_factory=lambda: {True: Haul(), False: Haul()})
    """By whether the pairs are by one writer, so that their mistake is a false 'different'."""


def search_on(
    deck: Deck, seed: int, search: Search, same_writer: bool, wanted: int, progress: Progress = silent
) -> Search:
    """Until there are so many examples of one kind of mistake, or no writer is left."""
    classes = deck.classes()
    order = np.random.default_rng([seed, 4]).permutation(len(classes))
    while len(search.hauls[same_writer].examples) < wanted and not search.finished:
        progress("Searching for a mistake", search.classes, len(classes))
        hauls = _searched(deck, classes[order[search.classes]], seed, search.hauls)
        search = Search(search.classes + 1, search.classes + 1 == len(classes), hauls)
    return search


def _searched(deck: Deck, writers: range, seed: int, before: dict[bool, Haul]) -> dict[bool, Haul]:
    calibration = deck.calibration
    pages = {leaf: ink for writer in writers for leaf, ink in deck.pages(writer, MOST_PAGES).items()}
    rows = list(product(AMOUNTS, pages))
    if len(pages) < 2:
        return before
    matrix = judge_all(
        line_up([describe_questioned([shortened(pages[leaf], n, seed)], calibration) for n, leaf in rows]),
        line_up([describe_known([ink], calibration) for ink in pages.values()]),
        calibration,
    )
    draws = [Draw(leaf, known, n, seed) for n, leaf in rows for known in pages if known != leaf]
    _, scores, _, decisions = matrix.outcomes(
        np.array([[known != leaf for known in pages] for _, leaf in rows])
    )
    hauls = {}
    for same_writer, haul in before.items():
        own = [n for n, draw in enumerate(draws) if draw.same_writer == same_writer]
        wrong = [n for n in own if decisions[n] == (-1 if same_writer else 1)]
        examples: dict[frozenset[int], Draw] = {}
        for n in sorted(wrong, key=lambda n: (-draws[n].characters, -abs(scores[n]))):
            examples.setdefault(frozenset(leaf.writer for leaf in draws[n][:2]), draws[n])
        hauls[same_writer] = Haul(
            haul.compared + len(own), haul.wrong + len(wrong), (*haul.examples, *examples.values())
        )
    return hauls
