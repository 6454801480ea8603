"""Error rates, and their intervals over writers.

Pairs of pages are not independent, so intervals come from drawing writers with replacement. A draw is a
row of weights, one a writer: a same-writer pair counts with its writer's weight, and a different-writer
pair with the product of two. Figures measured with the same weights can be subtracted draw by draw.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from samehand.arrays import Floats, Integers, Mask
from samehand.evidence.finding import Rate
from samehand.evidence.intervals import wilson

DRAWS, FEW_DRAWS = 1000, 200
_TAIL = 0.025
_AROUND = np.linspace(-1, 1, 65) ** 3
"""Each draw's curves are followed at these false-accept rates from the measured one, finest close to it."""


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


@dataclass(frozen=True, eq=False)
class Figure:
    """A measured value, and what it comes to in each draw of writers (NaN where a draw has no pairs)."""

    value: float
    draws: Floats

    def __sub__(self, other: Self) -> Self:
        """The paired difference. Both figures must come from the same weights."""
        return type(self)(self.value - other.value, self.draws - other.draws)

    @property
    def rate(self) -> Rate:
        """The value with the middle 95% of the draws."""
        draws = self.draws[np.isfinite(self.draws)]
        low, high = np.quantile(draws, [_TAIL, 1 - _TAIL]) if draws.size else (0.0, 1.0)
        return Rate(self.value, min(float(low), self.value), max(float(high), self.value))

    def rate_among(self, writers: int) -> Rate:
        """`rate` for a fraction, made no surer than this many writers allow."""
        return wilson(self.value, self.effective_n or writers)

    @property
    def effective_n(self) -> float | None:
        """As many independent pairs as would measure this fraction equally well.

        None if some draws hold no error: too few writers erred to show how much writers differ.
        """
        draws = self.draws[np.isfinite(self.draws)]
        shown = draws.size and draws.min() > 1e-9 and draws.max() < 1 - 1e-6 and draws.var() > 0
        return self.value * (1 - self.value) / float(draws.var()) if shown else None


@dataclass(frozen=True, eq=False)
class Pairs:
    """Comparisons, each made once or more."""

    distances: Floats
    """Repeats x pairs. Smaller is more alike."""
    questioned: Integers
    """Each pair's questioned writer, as a column of the weights."""
    known: Integers

    @classmethod
    def of(cls, distances: Floats, questioned: Integers, known: Integers, valid: Mask | None = None) -> Self:
        """From n x m or repeats x n x m distances and the writers of the n and the m pages."""
        rows, columns = np.nonzero(np.ones(distances.shape[-2:], np.bool_) if valid is None else valid)
        flat = distances.reshape(-1, len(questioned) * len(known))
        return cls(flat.take(rows * len(known) + columns, axis=1), questioned[rows], known[columns])

    @property
    def same(self) -> Mask:
        same: Mask = self.questioned == self.known
        return same


def writer_weights(writers: int, seed: int = 0, draws: int = DRAWS) -> Floats:
    """Draws x writers: how often each writer is in each draw."""
    chances = np.full(writers, 1 / writers)
    return np.random.default_rng(seed).multinomial(writers, chances, draws).astype(np.float32)


def equal_error(same: Floats | Weighted, different: Floats | Weighted) -> tuple[float, float]:
    """The rate at which false accepts equal false rejects, and the distance at which they do.

    Between two points of the empirical curves the rate is interpolated, so ties count as a coin toss.
    """
    same, different = (
        each if isinstance(each, Weighted) else Weighted(each.ravel(), np.ones(each.size))
        for each in (same, different)
    )
    # The curves are a staircase, whose corners lie just below and at each same-writer distance.
    steps = np.unique(same.values)
    corners = np.column_stack([np.nextafter(steps, -np.inf), steps]).ravel()
    rate = float(_crossing(different.at_most(corners)[None], 1 - same.at_most(corners)[None])[0])
    last_same, first_different = (
        same.quantiles(np.array(max(1 - rate - 1e-9, 0))),
        different.quantiles(np.array(min(rate + 1e-9, 1))),
    )
    return rate, float(last_same + first_different) / 2


def equal_error_rate(same: Floats | Weighted, different: Floats | Weighted) -> float:
    return equal_error(same, different)[0]


def mean_figures(
    values: Floats, first: Integers, second: Integers, weights: Floats | None = None
) -> list[Figure]:
    """The mean of each column of pairs x columns. Each writer, or each couple of writers, counts once.

    `first` and `second` are the pairs' writers, as columns of the `weights`; by default those are drawn here.
    """
    if weights is None:
        names, places = np.unique([first, second], return_inverse=True)
        (first, second), weights = places.reshape(2, -1), writer_weights(len(names), draws=FEW_DRAWS)
    couples, places = np.unique(
        np.minimum(first, second) * weights.shape[1] + np.maximum(first, second), return_inverse=True
    )
    means = np.transpose([np.bincount(places, column) for column in values.T]) / np.bincount(places)[:, None]
    one, other = np.divmod(couples, weights.shape[1])
    counts = weights[:, one] * np.where(one == other, 1, weights[:, other])
    draws = _ratio(counts @ means.astype(np.float32), counts.sum(axis=1, keepdims=True))
    return [Figure(float(value), own) for value, own in zip(means.mean(axis=0), draws.T, strict=True)]


def shares_above(values: Floats, first: Integers, second: Integers, levels: Floats) -> tuple[Floats, Floats]:
    """The share of one kind of pair at or above each level, and its `Figure.effective_n`.

    Where that is not shown, each writer counts as one pair; couples count as they do at the nearest level
    where it is.
    """
    figures = mean_figures((values[:, None] >= levels).astype(np.float32), first, second)
    pairs, writers = (
        np.array([each.effective_n or np.nan for each in figures]),
        len(np.union1d(first, second)),
    )
    shown = ~np.isnan(pairs)
    if (first != second).any() and shown.any():
        pairs = np.minimum(np.interp(levels, levels[shown], pairs[shown]), writers * (writers - 1) / 2)
    return np.clip([each.value for each in figures], 0, 1), np.minimum(
        np.nan_to_num(pairs, nan=writers), len(values)
    )


def _crossing(accepts: Floats, rejects: Floats) -> Floats:
    """Where each row's rising false accepts meet its falling false rejects."""
    accepts = np.pad(accepts, ((0, 0), (1, 1)), constant_values=(0, 1))
    rejects = np.pad(rejects, ((0, 0), (1, 1)), constant_values=(1, 0))
    gap = accepts - rejects
    rows, after = np.arange(len(gap)), np.argmax(gap >= 0, axis=1)
    share = gap[rows, after - 1] / (gap[rows, after - 1] - gap[rows, after])
    rates: Floats = accepts[rows, after - 1] + share * (accepts[rows, after] - accepts[rows, after - 1])
    return rates


class _Counter:
    """Sums over pairs in each draw, by way of a writers x writers table."""

    def __init__(self, pairs: Pairs, weights: Floats) -> None:
        present = np.zeros(weights.shape[1], np.bool_)
        present[pairs.questioned] = present[pairs.known] = True
        numbers = np.cumsum(present) - 1
        self.weights = np.ascontiguousarray(weights[:, present], np.float32)
        self.writers = self.weights.shape[1]
        self.cells = numbers[pairs.questioned] * self.writers + numbers[pairs.known]
        self.totals = self.sums(self.cells)

    def sums(self, cells: Integers, counts: Floats | None = None) -> Floats:
        """2 x draws: the weighed count of the same-writer pairs among `cells`, and of the others."""
        table = np.bincount(cells, counts, self.writers**2).astype(np.float32).reshape(self.writers, -1)
        same = self.weights @ table.diagonal()
        np.fill_diagonal(table, 0)
        return np.array([same, np.einsum("dw,dw->d", self.weights @ table, self.weights)], np.float64)


def equal_error_figure(pairs: Pairs, weights: Floats) -> Figure:
    """The equal error rate at one threshold for all repeats. There must be pairs of both kinds."""
    same = pairs.same
    different = np.sort(pairs.distances.compress(~same, axis=1), axis=None)
    value = equal_error_rate(pairs.distances[:, same], different)
    levels = np.clip(value + _AROUND, 0, 1)

    counter = _Counter(pairs, weights)
    totals = counter.totals * len(pairs.distances)
    usable = totals.min(axis=0) > 0
    distances = pairs.distances.ravel()
    before, accepted = np.zeros(distances.shape, np.bool_), np.zeros_like(totals)
    accepts, rejects = [], []
    thresholds = np.unique(different[(levels * (len(different) - 1)).astype(np.intp)])
    for threshold in (np.nextafter(different[0], -np.inf), *thresholds):
        below = distances <= threshold
        accepted += counter.sums(counter.cells[np.flatnonzero(below ^ before) % len(counter.cells)])
        before = below
        found, confused = accepted[:, usable] / totals[:, usable]
        accepts.append(confused)
        rejects.append(1 - found)
        if np.all(confused >= 1 - found):
            break
    draws = np.full(len(usable), np.nan)
    draws[usable] = _crossing(np.transpose(accepts), np.transpose(rejects))
    return Figure(value, draws)


def error_figures(pairs: Pairs, threshold: float | Floats, weights: Floats) -> tuple[Figure, Figure]:
    """False accepts and false rejects, at one threshold or at one for each pair."""
    same, counter = pairs.same, _Counter(pairs, weights)
    wrong = ((pairs.distances <= threshold) != same).mean(axis=0)
    rejected, accepted = _ratio(counter.sums(counter.cells, wrong), counter.totals)
    return Figure(float(wrong[~same].mean()), accepted), Figure(float(wrong[same].mean()), rejected)


def mean_figure(values: Floats | Mask, writers: Integers, weights: Floats) -> Figure:
    """The mean of items, or of repeats x items, that each belong to one writer."""
    means = np.atleast_2d(values).mean(axis=0)
    sums = np.bincount(writers, means, weights.shape[1])
    items = np.bincount(writers, minlength=weights.shape[1])
    return Figure(float(means.mean()), _ratio(weights @ sums, weights @ items))


def _ratio(part: Floats, whole: Floats) -> Floats:
    ratio: Floats = part / np.where(whole > 0, whole, np.nan)
    return ratio


def ranks(distances: Floats, same: Mask, valid: Mask) -> Integers:
    """Where each row's nearest same-writer page comes in its hit list, from 1. A tie counts against it.

    `distances` is n x m or repeats x n x m; only the `valid` pairs are in the lists.
    """
    nearest = np.where(same & valid, distances, np.inf).min(axis=-1, keepdims=True)
    ahead: Integers = np.count_nonzero((distances <= nearest) & valid & ~same, axis=-1)
    return ahead + 1


def top_n_figures(
    distances: Floats, writers: Integers, valid: Mask, lengths: Sequence[int], weights: Floats
) -> list[Figure]:
    """How often a hit list of each length holds the writer, among the pages whose writer can be found."""
    same = writers[:, None] == writers
    rows = np.flatnonzero((same & valid).any(axis=1))
    found = ranks(distances[..., rows, :], same[rows], valid[rows])
    return [mean_figure(found <= length, writers[rows], weights) for length in lengths]
