"""The exercise's pairs: rounds that each go from much text to little."""

import numpy as np

from samehand.classroom.deck import Deck, Leaf
from samehand.classroom.pairs import Draw
from samehand.errors import InputError
from samehand.progress import Progress, silent

AMOUNTS = (196, 100, 49, 25, 16, 9)
ROUNDS = 10
PAIRS = len(AMOUNTS) * ROUNDS
LOOK_ALIKES = 0.5
"""The share of built-in pairs by two writers that are of one school."""
ATTEMPTS = 12
"""Pairs drawn in turn until one has two readable pages."""


def deal(deck: Deck, number: int, seed: int, progress: Progress = silent) -> Draw:
    """Pair `number`, from 0. A coin decides each truth, so counting earlier answers does not help."""
    random = np.random.default_rng([seed, 2, number])
    same_writer, classmates = random.random() < 0.5, random.random() < LOOK_ALIKES and deck.synthetic
    # Both kinds of pair start from the same writers, or the questioned hand alone would give the truth away.
    with_two = [n for n, writer in enumerate(deck.writers) if len(writer.pages) > 1]
    for attempt in range(ATTEMPTS):
        progress("Dealing a pair", attempt, 0)
        first = with_two[random.integers(len(with_two))]
        everyone = with_two if len(with_two) > 1 else range(len(deck.writers))
        among = next(each for each in deck.classes() if first in each) if classmates else everyone
        second = first if same_writer else int(random.choice([n for n in among if n != first]))
        mine, spare = random.permutation(len(deck.writers[first].pages))[:2].tolist()
        theirs = spare if same_writer else int(random.integers(len(deck.writers[second].pages)))
        leaves = Leaf(first, mine), Leaf(second, theirs)
        if all(map(deck.ink, leaves)):
            return Draw(*leaves, AMOUNTS[number % len(AMOUNTS)], int(random.integers(1 << 30)))
    raise InputError(f"No pair of readable pages was found in {ATTEMPTS} draws")
