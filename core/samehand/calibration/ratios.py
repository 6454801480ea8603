"""How good some likelihood ratios are, and how far they can be believed. All take weighted log10 ratios."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import isotonic_regression

from samehand.arrays import Floats, Integers, Mask
from samehand.evidence.fitted import LEVELS

_STEP = 0.01
_FEW_WRITERS = 6
"""With errors from fewer writers than this, their variance cannot be measured."""


class Weighted(NamedTuple):
    """The values of one kind of pair."""

    values: Floats
    weights: Floats

    def mean(self, values: Floats | Mask) -> float:
        return float(np.average(values, weights=self.weights))

    def at_most(self, levels: Floats) -> Floats:
        order = np.argsort(self.values)
        shares: Floats = np.append(0, np.cumsum(self.weights[order])) / self.weights.sum()
        return np.minimum(shares[self.values[order].searchsorted(levels, "right")], 1)

    def quantiles(self, shares: Floats) -> Floats:
        return np.quantile(self.values, shares, weights=self.weights, method="inverted_cdf")


def costs(log10_lrs: Floats) -> Floats:
    """The bits that each ratio costs if the pair is by one writer."""
    bits: Floats = np.logaddexp2(0, -np.log2(10) * log10_lrs)
    return bits


def cllr(same: Weighted, different: Weighted) -> float:
    """The log likelihood ratio cost: 0 is perfect, and 1 is as good as saying nothing."""
    return (same.mean(costs(same.values)) + different.mean(costs(-different.values))) / 2


def best_ratios(same: Weighted, different: Weighted) -> tuple[Floats, Floats]:
    """The distinct values, and the ratios in the same order that would have cost least on these pairs."""
    values, inverse = np.unique(np.concatenate([same.values, different.values]), return_inverse=True)
    found, confused = (
        np.bincount(places, kind.weights / kind.weights.sum(), len(values))
        for kind, places in zip((same, different), np.split(inverse, [len(same.values)]), strict=True)
    )
    chances = isotonic_regression(found / (found + confused), weights=found + confused).x.clip(
        1e-12, 1 - 1e-12
    )
    return values, np.log10(chances / (1 - chances))


def least_cllr(same: Weighted, different: Weighted) -> float:
    """The cost that remains after the best recalibration, by pooling adjacent violators."""
    values, best = best_ratios(same, different)
    return cllr(*(kind._replace(values=best[values.searchsorted(kind.values)]) for kind in (same, different)))


def equal_error(same: Weighted, different: Weighted) -> float:
    levels = np.unique(np.concatenate([same.values, different.quantiles(np.linspace(0, 1, 201))]))
    missed, confused = np.append(0, same.at_most(levels)), np.append(1, 1 - different.at_most(levels))
    return float(np.interp(0, missed - confused, missed))


def bounds(same: Weighted, different: Weighted, writers: float, couples: float) -> tuple[float, float]:
    """The empirical lower and upper bound (ELUB) of Vergeer et al. (2016).

    They are the levels beyond which acting on a ratio would have been worse than ignoring it, had there been
    one more misleading pair of each kind. The pairs count as this many `writers` and `couples` of writers.
    """
    lowest = max(min(same.values.min(), different.values.min()), -np.log10(writers + 1), LEVELS[0])
    highest = min(max(same.values.max(), different.values.max()), np.log10(couples + 1), LEVELS[-1])
    levels = np.arange(min(np.ceil(lowest / _STEP), 0), max(np.floor(highest / _STEP), 0) + 1) * _STEP
    missed = (same.at_most(levels) * writers + 1) / (writers + 1)
    confused = ((1 - different.at_most(levels)) * couples + 1) / (couples + 1)
    worse = levels[missed + 10**levels * confused > np.minimum(10**levels, 1)]
    lower = np.max(worse[worse <= 0] + _STEP, initial=levels[0])
    upper = np.min(worse[worse >= 0] - _STEP, initial=levels[-1])
    return min(float(lower), 0.0), max(float(upper), 0.0)


def couples_of(first: Integers, second: Integers) -> int:
    """How many couples of writers there are, in either order. A writer may be paired with themselves."""
    return len(np.unique(np.minimum(first, second) * (1 << 32) + np.maximum(first, second)))


def tail(
    kind: Weighted, first: Integers, second: Integers, levels: Floats, strata: Integers | None = None
) -> tuple[Floats, Floats]:
    """The share of pairs at or above each level, and how many independent pairs that measurement is worth.

    The worth comes from the variance between writers. Where too few writers err to show it, same-writer
    pairs are worth one a writer, and different-writer pairs what they were at the nearest level that does.
    With `strata`, the variance between them is added as far as chance does not explain it, since a new
    comparison comes from one of them rather than from their mixture.
    """
    size, one_writer = len(levels) + 1, bool((first == second).all())
    steps, weights = levels.searchsorted(kind.values, "right"), kind.weights / kind.weights.sum()

    def summed(*numberings: Integers) -> tuple[Floats, Floats]:
        """The weight of each number's pairs: in all, and at or above each level."""
        cells = (max(int(each.max()) for each in numberings) + 1) * size
        table = np.sum([np.bincount(each * size + steps, weights, cells) for each in numberings], axis=0)
        above = np.cumsum(table.reshape(-1, size)[:, ::-1], axis=1)[:, ::-1]
        return above[:, :1], above[:, 1:]

    sides = (first,) if one_writer else (first, second)
    totals, above = summed(*sides)
    shares = np.clip(above.sum(axis=0) / totals.sum(), 0, 1)
    variances = ((above - shares * totals) ** 2).sum(axis=0)
    if strata is not None:
        sizes, within = summed(strata)
        between = ((within - shares * sizes) ** 2 / np.maximum(sizes, 1e-12)).sum(axis=0)
        variances += np.maximum(between - (np.count_nonzero(sizes) - 1) * variances, 0)
    erring = np.minimum((above > 0).sum(axis=0), (totals - above > 1e-12).sum(axis=0))
    shown = erring >= _FEW_WRITERS * len(sides)
    worth = np.minimum(shares * (1 - shares) / np.maximum(variances, 1e-18), len(first))
    writers = float(totals.sum() ** 2 / (totals**2).sum())
    if one_writer:
        return shares, np.where(shown, worth, writers)
    if not shown.any():
        return shares, np.full(len(levels), writers / 2)
    return shares, np.minimum(np.interp(levels, levels[shown], worth[shown]), couples_of(first, second))
