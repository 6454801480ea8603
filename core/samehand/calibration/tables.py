"""Tabulating what the judge said of writers who were left out, by the amounts on the two sides."""

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np
from scipy.ndimage import gaussian_filter1d

from samehand.arrays import Floats, Mask
from samehand.calibration import ratios
from samehand.calibration.metrics import Weighted, equal_error_rate, shares_above
from samehand.calibration.trials import Judged
from samehand.evidence.fitted import BALANCES, LEVELS, SHARES, SetRates, Tables, Tail

_BINS = 1024
LEAST_WRITERS = 10
"""With three pages, for the rates against several samples to be given."""


def kinds(judged: Judged, values: Floats) -> tuple[Weighted, Weighted]:
    """The same-writer and the other values, where there is one, with every set weighing alike."""
    known = ~np.isnan(values)
    trials = judged.trials.take(known)
    weights = trials.weights()
    same, different = (Weighted(values[known][kind], weights[kind]) for kind in (trials.same, ~trials.same))
    return same, different


def tabulate(
    judged: Judged,
    axes: tuple[Floats, Floats],
    sets: Sequence[str],
    couples: Callable[[Judged], int],
    symmetric: bool,
) -> Tables:
    """Where the amounts are `symmetric`, each cell of one sample was judged with the smaller amount first."""
    trials, shape = judged.trials, (len(axes[0]), len(axes[1]))
    several = (trials.samples > 1) & symmetric

    def table(chosen: Mask, entry: Callable[[Judged], Floats]) -> Floats:
        """A cell without trials takes the nearest one's entry."""
        some = judged.take(chosen)
        cells = np.unique(some.trials.cells, axis=0)
        entries = np.array([entry(some.take((some.trials.cells == cell).all(axis=1))) for cell in cells])
        places = np.array([sorted(each) if symmetric else each for each in product(*map(range, shape))])
        return np.asarray(
            entries[np.abs(places[:, None] - cells).sum(axis=2).argmin(axis=1)].reshape(
                *shape, *entries.shape[1:]
            )
        )

    def tail(chosen: Mask) -> Tail | None:
        return Tail(*np.moveaxis(table(chosen, _tail), 2, 0).astype(np.float32)) if chosen.any() else None

    rates = [
        SetRates(name, tail(own & trials.same), tail(own & ~trials.same), many)
        for (number, name), many in product(enumerate(sets), (False, True))
        if (own := (trials.sets == number) & (several == many)).any()
        and (not many or len(np.unique(trials.known[own])) >= LEAST_WRITERS)
    ]
    usable = ~several & _in_full_cells(judged, ~several & ~np.isnan(judged.scores))

    def bounds(cell: Judged) -> Floats:
        writers = len(np.unique(cell.trials.known[cell.trials.same]))
        return np.abs(ratios.bounds(*kinds(cell, np.nan_to_num(cell.log10_lrs)), writers, couples(cell)))

    # More text can only support more, so a bound that is wider with less text is chance.
    reach = table(usable, bounds)
    reach = (
        np.minimum.accumulate(np.minimum.accumulate(reach[::-1, ::-1], axis=0), axis=1)[::-1, ::-1]
        if symmetric
        else reach
    )
    return Tables(
        *axes,
        reach * (-1, 1),
        tuple(rates),
        table(usable, lambda cell: np.array([kind.quantiles(SHARES) for kind in kinds(cell, cell.scores)])),
        table(usable, lambda cell: np.array(equal_error_rate(*kinds(cell, -cell.scores)))),
        table(usable, lambda cell: parzen(*kinds(cell, cell.distances), len(np.unique(cell.trials.known)))),
    )


def couples_of(judged: Judged) -> int:
    """How many couples of different writers there are, in either order."""
    trials = judged.trials.take(~judged.trials.same)
    return len(
        np.unique(
            np.minimum(trials.questioned, trials.known) * (1 << 32)
            + np.maximum(trials.questioned, trials.known)
        )
    )


def _in_full_cells(judged: Judged, chosen: Mask) -> Mask:
    """The trials of the cells in which both kinds of pair are among the chosen."""
    cells, same = judged.trials.cells @ (1 << 8, 1), judged.trials.same
    return np.isin(cells, np.intersect1d(cells[chosen & same], cells[chosen & ~same]))


def _tail(cell: Judged) -> Floats:
    trials = cell.trials
    return np.array(shares_above(np.nan_to_num(cell.log10_lrs), trials.questioned, trials.known, LEVELS))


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
