"""Fitting one population's ratio. All that is tuned is tuned here, on the writers that are given."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from samehand.arrays import Floats, Integers
from samehand.calibration import logistic
from samehand.calibration.metrics import Weighted
from samehand.calibration.trials import DAYS, Block, Trials, TrialSet, joined
from samehand.calibration.variants import WHOLE, MeasuredPage
from samehand.evidence import ratio
from samehand.evidence.fitted import RatioModel
from samehand.evidence.limits import Limits
from samehand.evidence.sides import Sides
from samehand.measurement.values import Item
from samehand.methods.base import Method

POWER = 0.2
"""Distances between histograms span orders of magnitude, and this is near their logarithm."""
MOST_BACKGROUND = 200
FITTED_PAIRS = 25_000
"""Of each kind, drawn from all cells."""
STRESS = 1.3
"""In the fit, each step up in either amount of text multiplies a trial's weight by this."""
FALSE_SAME, FALSE_DIFFERENT = 0.0008, 0.005
"""What is aimed at in the worst set, so that 0.2% and 3% hold on other writers too."""
FAMILIAR = 0.9
"""The share of a population's pages that do not count as strange to it."""
_RIDGE = 0.01


class Compared(NamedTuple):
    """Trials with their distances, and their two sides as places in a list of writings."""

    trials: Trials
    rows: Integers
    """N x 2."""
    distances: Floats


CovariatesFor = Callable[[RatioModel], ratio.Covariates]
"""Those of all the writings of some trials, against a ratio's background writers."""


@dataclass(frozen=True, eq=False)
class TextFitter:
    """For text, capitals or digits."""

    trial_set: TrialSet
    blocks: Sequence[Block]
    kind: int
    method: Method
    background: Sequence[MeasuredPage]
    least_shrinkage: Floats | None = None
    """Below 0: what real writers on different days call for, where this population has too few of them."""

    def fit(self, left_out: Collection[int] = ()) -> RatioModel:
        trials = self._compared.trials
        rest = ~np.isin(trials.questioned, list(left_out)) & ~np.isin(trials.known, list(left_out))
        compared = Compared(trials.take(rest), self._compared.rows[rest], self._compared.distances[rest])
        model = self._unfitted(left_out)
        cells = compared.trials.cells.sum(axis=1)
        pages = np.unique(compared.rows[(cells == cells.max()) & (compared.trials.changed == 0), 0])
        strange_from = np.quantile(self._covariates(model).rarity[pages], FAMILIAR) if pages.size else np.inf
        model = replace(model, strange_from=float(strange_from))
        model = fit_ratio(model, compared, self._covariates, self.trial_set.sets.index(DAYS))
        if self.least_shrinkage is not None:
            model.shrinkage[1] = max(model.shrinkage[1], self.least_shrinkage, key=lambda row: float(row[0]))
        return model

    def _unfitted(self, left_out: Collection[int]) -> RatioModel:
        offered = [
            each for each in self.background if each.source.writer not in left_out and each.whole.whole
        ]
        longest = {
            each.source.writer: each.whole.whole
            for each in sorted(offered, key=lambda each: each.whole.characters)
        }
        parts = [part for part in list(longest.values())[-MOST_BACKGROUND:] if part]
        background = self.method.finish(
            np.array([np.frombuffer(part.tallies[0], "<f4") for part in parts])
        ).astype(np.float16)
        distances = self.method.distances(*[background.astype(np.float32)] * 2)
        among = ratio.evened(distances[np.triu_indices(len(parts), 1)], POWER)
        most = float(np.quantile([each.whole.characters for each in self.trial_set.pages], 0.9))
        model = unfitted(background, float(among.mean()), float(among.std()), most, len(ratio.TERMS))
        return replace(model, most_rarity=float(np.quantile(ratio.rarity(distances, model), 0.75)))

    @cached_property
    def _sides(self) -> tuple[Sides, dict[tuple[int, ...], int]]:
        writings = {
            _key(side.writing.items): side.writing.items
            for block in self.blocks
            for side in (*block.questioned, *block.known)
        }
        return Sides(list(writings.values()), self.method), {key: n for n, key in enumerate(writings)}

    def _referenced(self, model: RatioModel) -> tuple[Floats, ratio.Covariates]:
        sides = self._sides[0]
        views = sides.viewed(self.kind, replace(model, background=np.asarray(model.background, np.float32)))
        return views.referenced.take(
            views.starts[np.maximum(np.cumsum(sides.characters[:, self.kind] > 0) - 1, 0)]
        )

    def _covariates(self, model: RatioModel) -> ratio.Covariates:
        return self._referenced(model)[1]

    @cached_property
    def _compared(self) -> Compared:
        (sides, places), profiles = self._sides, self._referenced(self._unfitted(()))[0]
        usable = (sides.chances[:, self.kind] > 0) & [
            not any(each.measurement.faults for each in own) for own in sides.writings
        ]
        parts = []
        for block in self.blocks:
            wanted, trials = self.trial_set.trials_of(block)
            first, second = (
                np.array([places[_key(side.writing.items)] for side in own]) for own in block[:2]
            )
            rows = np.column_stack([np.repeat(first, len(second)), np.tile(second, len(first))])[
                wanted.ravel()
            ]
            kept = usable[rows].all(axis=1)
            parts.append(
                (
                    trials.take(kept),
                    rows[kept],
                    self.method.distances(profiles[first], profiles[second])[wanted][kept],
                )
            )
        trials_, *others = zip(*parts, strict=True)
        return Compared(joined(trials_), *map(np.concatenate, others))


def unfitted(background: Floats | None, origin: float, unit: float, most: float, terms: int) -> RatioModel:
    nothing = np.zeros(terms)
    return RatioModel(
        background,
        POWER,
        origin,
        max(unit, 1e-6),
        most,
        np.inf,
        nothing,
        nothing,
        np.zeros((2, terms)),
        nothing,
    )


def fit_ratio(
    model: RatioModel,
    compared: Compared,
    covariates_for: CovariatesFor,
    days: int,
    false_same: float = FALSE_SAME,
) -> RatioModel:
    trials, rows, distances = compared
    writers = max(len(np.unique(trials.questioned[trials.same])), 1)
    weights = trials.weights()
    # Longer texts err so seldom that, at equal weight, the shortest would settle the fit alone.
    stressed = weights * STRESS ** (trials.cells.sum(axis=1) - WHOLE)
    chances = np.minimum(
        FITTED_PAIRS * stressed / np.bincount(trials.same, stressed)[trials.same.astype(np.intp)], 1
    )
    drawn = np.random.default_rng(0).random(len(chances)) < chances
    for _ in (
        "usual",
        "spread",
    ):  # A spread is measured against the usual z-score, which is therefore fitted first.
        covariates = covariates_for(model)
        terms = ratio.terms(model, *map(covariates.take, rows[drawn].T)).T
        evidence = logistic.Evidence(
            terms, ratio.z_score(distances[drawn], model), trials.same[drawn], (stressed / chances)[drawn]
        )
        model = replace(model, usual=logistic.fit_usual(evidence, writers))
        if not (trials.samples > 1).any() or model.background is None:
            break
    crossing, steepness = logistic.fit_line(evidence, writers)
    model = replace(model, crossing=crossing, steepness=steepness)
    return replace(model, shrinkage=_shrinkage(model, compared, weights, covariates, days, false_same))


def _shrinkage(
    model: RatioModel,
    compared: Compared,
    weights: Floats,
    covariates: ratio.Covariates,
    days: int,
    false_same: float,
) -> Floats:
    """What brings both kinds of false decision down to their aims, at every amount and in the worst set.

    Look-alike hands, and hands that have changed, are more common than a straight line allows for, and too
    few to move the regression. Among the writers on different days, each counts as a set.
    """
    signed = model.background is None
    trials, usual = compared.trials, Limits().for_kind("signature" if signed else "text")
    limits = np.log10([usual.same, usual.different])
    amounts, needs = [], []
    for cell in np.unique(trials.cells, axis=0):
        inside = (trials.cells == cell).all(axis=1)
        own, sides = trials.take(inside), [covariates.take(rows) for rows in compared.rows[inside].T]
        scores = ratio.slope(model, *sides).score(compared.distances[inside])
        sets = np.where(
            (own.sets == days) & (len(np.unique(own.known[own.sets == days])) < 20),
            days + 1 + own.known,
            own.sets,
        )

        def worst(
            kind: np.ndarray,
            sign: int,
            aim: float,
            scores: Floats = scores,
            sets: Integers = sets,
            weights: Floats = weights[inside],
        ) -> float:
            each = (
                Weighted(sign * scores[chosen], weights[chosen])
                for n in np.unique(sets[kind])
                for chosen in [kind & (sets == n)]
            )
            return max((float(some.quantiles(np.array(1 - aim))) for some in each), default=0.0)

        amounts.append(np.median(ratio.terms(model, *(side.take(np.s_[::17]) for side in sides)), axis=1))
        needs.append(
            np.array([worst(~own.same, 1, false_same), -worst(own.same, -1, FALSE_DIFFERENT)]) / limits
        )
    # A few good imitations must not make a complex signature support less than a simple one.
    used = (
        ~np.isin(ratio.SIGNATURE_TERMS, "simplicity") if signed else np.isin(ratio.TERMS, ratio.AMOUNT_TERMS)
    )
    terms, needed = np.array(amounts)[:, used], np.log(np.maximum(needs, 0.5))
    smooth = np.linalg.solve(terms.T @ terms + _RIDGE * np.eye(terms.shape[1]), terms.T @ needed)
    smooth[0] += np.quantile(needed - terms @ smooth, 0.75, axis=0)
    return np.asarray(smooth.T @ np.eye(len(used))[used])


def _key(items: Sequence[Item]) -> tuple[int, ...]:
    return tuple(id(item.measurement) for item in items)
