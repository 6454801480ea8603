"""Reading a population's tables at any two amounts. The stated rates are those of its worst set."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from samehand.arrays import Floats
from samehand.errors import InputError
from samehand.evidence.calibration import Calibration
from samehand.evidence.finding import Rate, Reliability
from samehand.evidence.fitted import BALANCES, LEVELS, SHARES, Population, Tables, Tail
from samehand.evidence.intervals import mean_of, wilson
from samehand.evidence.limits import Limits

Amounts = tuple[float, float]


def between(table: Floats, tables: Tables, questioned: Floats | float, known: Floats | float) -> Floats:
    """A table's entries at some amounts, interpolated in their logarithms and constant beyond the ends."""
    places = [
        np.interp(np.log(np.maximum(amount, 1e-3)), np.log(grid), np.arange(len(grid)))
        for amount, grid in ((questioned, tables.questioned), (known, tables.known))
    ]
    row, column = (
        np.minimum(place, side - 2).astype(np.intp) for place, side in zip(places, table.shape, strict=False)
    )
    down, along = (
        np.reshape(place - start, np.shape(place) + (1,) * (table.ndim - 2))
        for place, start in zip(places, (row, column), strict=True)
    )
    left, right = (
        table[row, each] * (1 - down) + table[row + 1, each] * down for each in (column, column + 1)
    )
    entries: Floats = left * (1 - along) + right * along
    return entries


def bounds_at(tables: Tables, questioned: float, known: float) -> tuple[float, float]:
    lowest, highest = between(tables.bounds, tables, questioned, known).tolist()
    return lowest, highest


def parzen_at(tables: Tables, questioned: float, known: float, balance: float) -> tuple[float, float, float]:
    """Brink's threshold, its false 'same' and its false 'different'."""
    assert tables.parzen is not None
    columns = between(tables.parzen, tables, questioned, known).T
    threshold, false_same, false_different = (
        float(np.interp(math.log10(balance), BALANCES, column)) for column in columns
    )
    return threshold, false_same, false_different


def errors_at(tables: Tables, amounts: Amounts, scores: Floats) -> tuple[Floats, Floats]:
    """The false 'same' and false 'different' of a plain yes or no at each of some scores."""
    assert tables.quantiles is not None
    same, different = (
        np.interp(scores, each, SHARES, 0, 1) for each in between(tables.quantiles, tables, *amounts)
    )
    return 1 - different, same


def reliability_at(
    calibration: Calibration, questioned: float, known: float, limits: Limits | None = None
) -> Reliability:
    """`rates_at` for the calibration's first population and one known sample."""
    return rates_at(calibration.fitted.populations[0], (questioned, known), 1, limits or Limits())


def rates_at(population: Population, amounts: Amounts, samples: int, limits: Limits) -> Reliability:
    """How often comparisons with these amounts went wrong or stayed undecided, in the set where most did.

    Of the inconclusive share, same-writer and different-writer pairs each make up half.
    """
    tables, limits = population.tables, limits.for_kind(population.kind)
    lowest, highest = bounds_at(tables, *amounts)
    low, high = math.log10(limits.different), math.log10(limits.same)

    def shares(tail: Tail, by_one_writer: bool) -> tuple[Rate, Rate, Rate]:
        """Of `different`, `inconclusive` and `same`."""
        entries = between(np.stack([tail.above, tail.effective_n], axis=2), tables, *amounts)
        (not_below, above), pairs = (np.interp([low, high], LEVELS, each).tolist() for each in entries)
        below, above = max(1 - not_below, 0.0) * (lowest <= low), min(above, 1.0) * (highest >= high)
        return (
            wilson(below, pairs[0]),
            wilson(max(1 - below - above, 0.0), pairs[by_one_writer]),
            wilson(above, pairs[1]),
        )

    sets = [each for each in tables.sets if samples > 1 or not each.several_samples]
    same = [shares(each.same, True) for each in sets if each.same]
    different = [shares(each.different, False) for each in sets if each.different]

    def worst(rows: list[tuple[Rate, Rate, Rate]], place: int) -> Rate:
        return max((row[place] for row in rows), key=lambda each: (round(each.rate, 6), -each.high))

    undecided = mean_of(worst(same, 1), worst(different, 1))
    return Reliability(worst(different, 2), worst(same, 0), undecided, population.name, population.writers)


def limits_for(calibration: Calibration, false_same: float, false_different: float) -> Limits:
    """The mildest limits at which no set's measured rates exceed these fractions, at any amount of text.

    They are those of the calibration's first population. Where no ratio is safe enough for `different`, that
    limit lies beyond the calibration's bound.
    """
    tables = calibration.fitted.populations[0].tables

    def tails(of: Callable[..., Tail | None]) -> Iterator[Floats]:
        return (tail.above.reshape(-1, len(LEVELS)) for each in tables.sets if (tail := of(each)))

    wrongly_same = np.vstack(list(tails(lambda each: each.different))).max(axis=0)
    wrongly_different = 1 - np.vstack(list(tails(lambda each: each.same))).min(axis=0)
    same = LEVELS[(LEVELS > 0) & (wrongly_same <= false_same) & (tables.bounds.max() >= LEVELS)]
    different = LEVELS[
        (LEVELS < 0) & ((wrongly_different <= false_different) | (tables.bounds.min() > LEVELS))
    ]
    for levels, rate, word in (same, false_same, "same"), (different, false_different, "different"):
        if not 0 < rate < 1:
            raise InputError(f"The accepted rate of false '{word}' must lie between 0 and 1, not {rate:g}")
        if not levels.size:
            raise InputError(
                f"No ratio that the calibration supports keeps false '{word}' within {rate * 100:g}%"
            )
    return Limits(float(f"{10 ** same.min():.3g}"), float(f"{10 ** different.max():.3g}"))
