"""Reading a calibration's tables at any two amounts of text."""

import math
from bisect import bisect_right
from functools import lru_cache

import numpy as np

from samehand.arrays import Floats
from samehand.errors import InputError
from samehand.evidence.calibration import Calibration
from samehand.evidence.finding import Rate, Reliability
from samehand.evidence.fitted import BALANCES, LEVELS, Tables, Tail
from samehand.evidence.limits import Limits

Z = 1.96
"""For 95% intervals."""


def between(table: Floats, tables: Tables, questioned: float, known: float) -> Floats:
    """A table's entry at two amounts, interpolated in their logarithms and constant beyond the ends."""
    amounts = tuple(tables.amounts.tolist())
    (row, down), (column, along) = _position(amounts, questioned), _position(amounts, known)
    left, right = table[row, column : column + 2] * (1 - down) + table[row + 1, column : column + 2] * down
    entry: Floats = left * (1 - along) + right * along
    return entry


@lru_cache(maxsize=4096)  # A batch asks for the same amounts in every row.
def _position(amounts: tuple[float, ...], characters: float) -> tuple[int, float]:
    index = bisect_right(amounts, characters, 1, len(amounts) - 1) - 1
    low, high = amounts[index : index + 2]
    return index, math.log(min(max(characters, low), high) / low) / math.log(high / low)


def bounds_at(tables: Tables, questioned: float, known: float) -> tuple[float, float]:
    lowest, highest = between(tables.bounds, tables, questioned, known).tolist()
    return lowest, highest


def parzen_at(tables: Tables, questioned: float, known: float, balance: float) -> tuple[float, float, float]:
    """Brink's threshold, its false 'same' and its false 'different'."""
    columns = between(tables.parzen, tables, questioned, known).T
    threshold, false_same, false_different = (
        float(np.interp(math.log10(balance), BALANCES, column)) for column in columns
    )
    return threshold, false_same, false_different


def wilson(rate: float, pairs: float) -> Rate:
    """Wilson's interval, which keeps a width where no error was seen."""
    spare = Z**2 / pairs
    middle = (rate + spare / 2) / (1 + spare)
    half = math.sqrt(spare * rate * (1 - rate) + spare**2 / 4) / (1 + spare)
    return Rate(rate, max(0.0, min(middle - half, rate)), min(1.0, max(middle + half, rate)))


def mean_of(first: Rate, second: Rate) -> Rate:
    """The mean of two rates that were measured apart."""
    rate = (first.rate + second.rate) / 2
    below = math.hypot(first.rate - first.low, second.rate - second.low)
    above = math.hypot(first.high - first.rate, second.high - second.rate)
    return Rate(rate, rate - below / 2, rate + above / 2)


def share_above(tail: Tail, tables: Tables, questioned: float, known: float, level: float) -> float:
    return float(np.interp(level, LEVELS, between(tail.above, tables, questioned, known)))


def reliability_at(
    calibration: Calibration, questioned: float, known: float, limits: Limits | None = None
) -> Reliability:
    """How often comparisons with these characters went wrong or stayed undecided.

    Of the inconclusive share, same-writer and different-writer pairs each make up half.
    """
    limits, tables = limits or Limits(), calibration.fitted.tables
    lowest, highest = bounds_at(tables, questioned, known)
    low, high = math.log10(limits.different), math.log10(limits.same)

    def shares(tail: Tail) -> tuple[Rate, Rate, Rate]:
        """Of `different`, `inconclusive` and `same`."""
        below = 1 - share_above(tail, tables, questioned, known, low) if lowest <= low else 0.0
        above = share_above(tail, tables, questioned, known, high) if highest >= high else 0.0
        pairs = np.interp([low, high], LEVELS, between(tail.pairs, tables, questioned, known)).tolist()
        undecided = wilson(max(1 - below - above, 0.0), pairs[int(tail is tables.same)])
        # Some writers change their hand between pages, and no number of wipes shows one who was not there.
        writers = calibration.fitted.repeat_writers
        pairs[0] = min(pairs[0], writers) if lowest <= low else writers
        return wilson(max(below, 0.0), pairs[0]), undecided, wilson(min(above, 1.0), pairs[1])

    same, different = shares(tables.same), shares(tables.different)
    return Reliability(
        different[2], same[0], mean_of(same[1], different[1]), calibration.population, calibration.writers
    )


def limits_for(calibration: Calibration, false_same: float, false_different: float) -> Limits:
    """The mildest limits at which neither measured rate exceeds these fractions, at any amount of text."""
    tables = calibration.fitted.tables
    wrongly_same = tables.different.above.max(axis=(0, 1))
    wrongly_different = 1 - tables.same.above.min(axis=(0, 1))
    same = LEVELS[(LEVELS > 0) & (wrongly_same <= false_same) & (tables.bounds.max() >= LEVELS)]
    different = LEVELS[
        (LEVELS < 0) & (wrongly_different <= false_different) & (tables.bounds.min() <= LEVELS)
    ]
    for levels, rate, word in (same, false_same, "same"), (different, false_different, "different"):
        if not 0 < rate < 1:
            raise InputError(f"The accepted rate of false '{word}' must lie between 0 and 1, not {rate:g}")
        if not levels.size:
            raise InputError(
                f"No ratio that the calibration supports keeps false '{word}' within {rate * 100:g}%"
            )
    return Limits(float(f"{10 ** same.min():.3g}"), float(f"{10 ** different.max():.3g}"))
