"""How good some likelihood ratios are, and how far they can be believed. All take weighted log10 ratios."""

import numpy as np
from scipy.optimize import isotonic_regression

from samehand.arrays import Floats
from samehand.calibration.metrics import Weighted
from samehand.evidence.fitted import LEVELS

_STEP = 0.01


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
