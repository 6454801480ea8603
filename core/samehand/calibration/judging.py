"""What `compare` would say of many measured pairs, found from their tallies."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.interpolate import RegularGridInterpolator

from samehand.arrays import Floats, Integers, Mask
from samehand.calibration.pool import Pool
from samehand.calibration.screens import division_score
from samehand.calibration.trials import Bench, Trials, bench_of
from samehand.evidence.calibration import Calibration
from samehand.evidence.checks import familiarity, kinds
from samehand.evidence.described import LEAST_CHARACTERS
from samehand.evidence.ratio import slope
from samehand.evidence.sums import Sums


class Judged(NamedTuple):
    trials: Trials
    scores: Floats
    log10_lrs: Floats
    """0 where the pair is turned away."""
    turned_away: Mask


@dataclass(frozen=True, eq=False)
class Judge:
    """A calibration, and writers that it never saw. Their pages are taken to be no copies of one another."""

    pool: Pool
    calibration: Calibration

    @cached_property
    def model(self) -> Sums:
        return self.pool.sums("default")

    @cached_property
    def bench(self) -> Bench:
        method, pool = self.calibration.method, self.pool
        sums = self.model if method == "default" else pool.sums(method)
        strangers = np.full(len(pool.pages), -1)
        return bench_of(pool, sums, self.calibration.fitted.scale, strangers, pool.applies(method))

    @cached_property
    def strangeness(self) -> Floats:
        return familiarity.strangeness(self.model, self.calibration.fitted.screen.familiarity)

    @property
    def unfamiliar(self) -> Mask:
        return familiarity.unfamiliar(self.strangeness, self.calibration.fitted.screen.familiarity)

    def both_unusual(self, trials: Trials) -> Mask:
        sides = self.strangeness[trials.questioned], self.strangeness[trials.known]
        return familiarity.both_unusual(*sides, self.calibration.fitted.screen.familiarity)

    @cached_property
    def faulty(self) -> Mask:
        """The rows that are turned away on either side."""
        return self.pool.doubtful | (self.model.characters < LEAST_CHARACTERS) | self.unfamiliar

    @cached_property
    def _divisions(self) -> Floats:
        return np.full(len(self.model), np.nan)

    def two_hands(self, rows: Integers) -> Mask:
        screen, scores = self.calibration.fitted.screen, self._divisions
        for row in np.unique(rows[np.isnan(scores[rows])]):
            scores[row] = division_score(self.pool, self.model, row, screen.scale, -1)
        return scores[rows] < screen.two_hands

    @cached_property
    def _kinds(self) -> Integers:
        return kinds.kinds(self.model)

    def clashes(self, trials: Trials) -> kinds.Clashes:
        sides = self._kinds[trials.questioned], self._kinds[trials.known]
        return kinds.clashes(*sides, self.calibration.fitted.screen)

    def judge(self, trials: Trials) -> Judged:
        fitted, facts = self.calibration.fitted, self.bench.facts(trials)
        scores = slope(fitted.scale, *facts).score(trials.distances)
        grid = np.log(fitted.tables.amounts.astype(np.float64))
        amounts = np.log([side.characters for side in facts]).clip(grid[0], grid[-1]).T
        bounds = RegularGridInterpolator((grid, grid), fitted.tables.bounds.astype(np.float64))(amounts)
        away = (
            self.faulty[trials.questioned] | self.faulty[trials.known] | np.any(self.clashes(trials), axis=0)
        )
        away |= self.both_unusual(trials)
        away[~away] = self.two_hands(trials.questioned[~away])
        return Judged(trials, scores, np.where(away, 0.0, scores.clip(*bounds.T)), away)
