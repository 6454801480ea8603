"""Tabulating cross-validated trials by the amounts of text."""

from collections.abc import Mapping

import numpy as np
from scipy.ndimage import gaussian_filter1d

from samehand.arrays import Floats
from samehand.calibration import ratios
from samehand.calibration.ratios import Weighted
from samehand.calibration.trials import Bench, Several, Trials
from samehand.evidence.fitted import BALANCES, LEVELS, SHARES, Tables, Tail

_BINS = 1024
LEAST_WRITERS = 10
"""With three pages, for a rate of Kore and Apte's threshold to be given."""


def kinds(trials: Trials, values: Floats) -> tuple[Weighted, Weighted]:
    """The same-writer and the different-writer values."""
    same, different = (Weighted(values[kind], trials.weights[kind]) for kind in (trials.same, ~trials.same))
    return same, different


def tabulate(
    cells: Mapping[tuple[int, int], tuple[Trials, Floats]],
    bench: Bench,
    amounts: Floats,
    several: Several | None,
) -> Tables:
    """`cells` holds trials and their scores for each two amounts, the smaller first."""
    entries = {cell: _entry(trials, scores, bench) for cell, (trials, scores) in cells.items()}
    places = range(len(amounts))
    *tails, bounds, equal_error, thresholds = (
        np.array([[entries[min(row, column), max(row, column)][part] for column in places] for row in places])
        for part in range(len(entries[0, 0]))
    )
    # More text can only support more, so a bound that is wider with less text is chance.
    reach = np.minimum.accumulate(np.minimum.accumulate(np.abs(bounds)[::-1, ::-1], axis=0), axis=1)
    return Tables(
        amounts,
        Tail(*tails[:3]),
        Tail(*tails[3:]),
        reach[::-1, ::-1] * (-1, 1),
        equal_error,
        thresholds,
        _two_sample(several, len(amounts)) if several else None,
    )


def _entry(trials: Trials, scores: Floats, bench: Bench) -> list[Floats]:
    same, different = kinds(trials, scores)
    pool, writers = bench.pool, bench.writers
    changed = (pool.row_pens[trials.questioned] > 0) | (pool.row_pens[trials.known] > 0)
    strata = 2 * pool.groups[bench.pages[trials.questioned]] + changed
    entry, counts = [], []
    for kind, chosen in (same, trials.same), (different, ~trials.same):
        first, second = writers[trials.questioned[chosen]], writers[trials.known[chosen]]
        entry += [*ratios.tail(kind, first, second, LEVELS, strata[chosen]), kind.quantiles(SHARES)]
        counts.append(ratios.couples_of(first, second))
    return [
        *entry,
        np.array(ratios.bounds(same, different, *counts)),
        np.array(ratios.equal_error(same, different)),
        parzen(*kinds(trials, trials.distances), counts[0]),
    ]


def parzen(same: Weighted, different: Weighted, writers: int) -> Floats:
    """Brink's threshold at each of `BALANCES`, with the false 'same' and false 'different' that it made.

    Both distributions are smoothed by a Gaussian window whose width follows Silverman's rule.
    """
    ends = np.concatenate([kind.quantiles(np.array([0.0, 0.999])) for kind in (same, different)])
    edges = np.linspace(ends.min(), max(ends.max(), ends.min() + 1e-9), _BINS + 1)
    below = []
    for kind in same, different:
        counts = np.histogram(np.minimum(kind.values, edges[-1]), edges, weights=kind.weights)[0]
        quartiles = kind.quantiles(np.array([0.25, 0.75]))
        width = 0.9 * float(np.ptp(quartiles)) / 1.34 * writers**-0.2 / (edges[1] - edges[0])
        below.append(np.cumsum(gaussian_filter1d(counts, max(width, 1.0))) / counts.sum())
    rising = [10**balance * below[1] - (1 - below[0]) for balance in BALANCES]
    # Where the two do not overlap, the threshold lies midway between them.
    thresholds = np.array([np.interp([-1e-9, 1e-9], gap, edges[1:]).mean() for gap in rising])
    return np.column_stack([thresholds, different.at_most(thresholds), 1 - same.at_most(thresholds)])


def _two_sample(several: Several, amounts: int) -> Floats | None:
    trials, whole = several.trials, ~np.isnan(several.two_sample)
    if len(np.unique(several.bench.writers[trials.known[whole & trials.same]])) < LEAST_WRITERS:
        return None
    rates = []
    for amount in range(amounts):
        chosen = whole & (several.amounts == amount)
        same, different = kinds(trials.take(chosen), (trials.distances - several.two_sample)[chosen])
        rates.append((different.mean(different.values < 0), same.mean(same.values >= 0)))
    return np.array(rates)
