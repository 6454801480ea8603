"""The kind of each line of an item, and of some lines together."""

from collections.abc import Sequence

import numpy as np

from samehand.arrays import Floats, Integers
from samehand.ink.description import KINDS, chances_of, described, evidence, weight_of
from samehand.ink.values import Line

SIGNATURE = KINDS.index("signature")
NAME_CHARACTERS = 40
"""The most that a signature holds. A writing no longer than this is of one kind."""
ALONE = 1.5
"""The natural logarithm by which standing alone speaks for a signature."""
RARE = 0.01
"""The chance of a kind on an item that shows no other line of it."""
FEWEST_CHARACTERS = 4


def kind_chances(lines: Sequence[Line], alone: bool = False) -> Floats:
    """Of each of `KINDS`. Lines that are `alone` are all of a short item."""
    odds = evidence(lines).kinds
    return chances_of(odds + alone * ALONE * (np.arange(len(KINDS)) == SIGNATURE))


def stands_alone(lines: Sequence[Line]) -> bool:
    """Whether an item's lines are few and short enough to be one signature."""
    counts = [described(line).characters for line in lines]
    return sum(counts) <= NAME_CHARACTERS and sum(count >= FEWEST_CHARACTERS for count in counts) <= 2


def line_kinds(lines: Sequence[Line]) -> Integers:
    """Places in `KINDS`. A line is taken to be like the rest of its item unless it clearly is not."""
    counts = np.array([described(line).characters for line in lines]) + 1e-3
    if stands_alone(lines):
        return np.full(len(lines), kind_chances(lines, alone=True).argmax())
    odds = np.array([described(line).kinds for line in lines]) * weight_of(counts)[:, None]
    shares = counts @ chances_of(odds) / counts.sum()
    kinds: Integers = (odds + np.log(shares**2 + RARE)).argmax(axis=1)
    kinds[np.bincount(kinds, counts, len(KINDS))[kinds] < FEWEST_CHARACTERS] = shares.argmax()
    return kinds
