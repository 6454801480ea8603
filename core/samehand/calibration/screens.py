"""Fitting the checks, so that they turn away a known, small share of the population's own pages."""

from typing import NamedTuple, Self

import numpy as np
from msgspec.structs import replace
from scipy.linalg import eigh

from samehand.arrays import Floats, Integers, Mask
from samehand.calibration.measuring import AMOUNTS, WHOLE
from samehand.calibration.pool import Pool
from samehand.calibration.scales import FittedScale
from samehand.evidence.checks import familiarity, hands, kinds
from samehand.evidence.fitted import Bearings, Familiarity, Scale, Screen, Subspace
from samehand.evidence.sums import Sums

DIRECTIONS = 48
BLENDS = np.array([[1.0, 0.0, 0.0], [0.3, 1.0, 1.6]])
"""How much each signal says of the marks, and of the script."""
UNFAMILIAR_SHARES = np.array([[0.0005, 0.001], [0.001, 0.009]])
"""Of the population's own writings, those beyond the limits and the shared limits, for marks and script.

At most 1% of pairs may be turned away in all. Most goes to the script, which no other step notices.
"""
LEAST_STRANGENESS = np.array([[5.5, 3.7], [4.5, 2.5]])
"""No limit is lower. Broad pens and steep slants raise the signals, and a population may lack them."""
TWO_HANDS_SHARE = 0.003
TWO_HANDS_SCORE = -1.0
"""Two parts are never taken for two hands unless comparing them would give `different`."""
CAPITALS_SHARE = 0.25
"""With this share of its pages in capitals, a population's figures hold for them too."""
_MOST_ROWS = 1500


class _Examples(NamedTuple):
    """The default model's tallies from which the bearings are found, and the fold of each."""

    writings: Floats
    """Whole and shortened, with each pen."""
    writing_folds: Integers
    reversals: Floats
    """Pages x (as written, upside down, mirrored)."""
    page_folds: Integers

    def without(self, fold: int) -> Self:
        writings, pages = self.writing_folds != fold, self.page_folds != fold
        return type(self)(
            self.writings[writings],
            self.writing_folds[writings],
            self.reversals[pages],
            self.page_folds[pages],
        )


def fit_screen(pool: Pool, model: FittedScale, offered: Mask, further: Pool | None) -> Screen:
    """The population's bearings come from the `offered` pages of the pool, and from any `further` ones."""
    sums = pool.sums("default")
    scale = replace(model.scale, background=model.scale.background.astype(np.float32))
    rows = pool.rows(WHOLE)[model.pages]
    scores = [division_score(pool, sums, row, scale, model.own[pool.row_pages[row]]) for row in rows]
    two_hands = min(float(np.quantile(np.minimum(scores, 0), TWO_HANDS_SHARE)), TWO_HANDS_SCORE)
    examples = _examples(pool, sums, offered)
    if further:
        more = _examples(further, further.sums("default"), np.ones(len(further.pages), np.bool_))
        examples = _Examples._make(map(np.concatenate, zip(examples, more, strict=True)))
    capitals = bool(kinds.in_capitals(sums.take(rows)).mean() >= CAPITALS_SHARE)
    return Screen(model.scale, _fit_familiarity(pool, sums, offered, examples), two_hands, capitals)


def division_score(pool: Pool, sums: Sums, row: int, scale: Scale, own: int) -> float:
    """The score of one row's two least alike parts; infinite where it is too short to divide."""
    lines = pool.lines(sums, row)
    division = hands.weakest_division(lines, np.zeros(len(lines), np.intp), scale, own)
    return division.score if division else np.inf


def _examples(pool: Pool, sums: Sums, pages: Mask) -> _Examples:
    pages = pages & ~pool.doubtful[pool.rows(WHOLE)]
    amounts, pens = (WHOLE, AMOUNTS.index(49)), range(pool.pens.shape[1])
    rows = np.concatenate([pool.rows(amount, pen)[pages] for amount in amounts for pen in pens])
    reversals = np.array([pool.pages[page].reversals for page in np.flatnonzero(pages).tolist()])
    return _Examples(sums.tallies[rows], pool.folds[pool.row_pages[rows]], reversals, pool.folds[pages])


def _fit_familiarity(pool: Pool, sums: Sums, offered: Mask, examples: _Examples) -> Familiarity:
    bearings = _bearings(examples)
    signals = familiarity.signals(sums.tallies, bearings)
    # A page lies closer to directions that it helped to find than a new page would.
    for fold in np.unique(pool.folds[offered]).tolist():
        if (examples.page_folds != fold).mean() >= 0.5:
            seen = (offered & (pool.folds == fold))[pool.row_pages]
            signals[:, seen] = familiarity.signals(sums.tallies[seen], _bearings(examples.without(fold)))

    most, characters, signals = (
        pool.most_characters,
        sums.characters[~pool.doubtful],
        signals[:, ~pool.doubtful],
    )
    terms = familiarity.terms(characters, most)
    usual = np.linalg.lstsq(terms.T, signals.T)[0].T
    excess = signals - usual @ terms
    deviation = np.linalg.lstsq(terms.T, np.log(np.abs(excess.T) + 1e-6))[0].T
    deviation[:, 0] += np.log(np.std(excess / np.exp(deviation @ terms), axis=1))
    blends = BLENDS / np.std(BLENDS @ (excess / np.exp(deviation @ terms)), axis=1, keepdims=True)
    familiar = Familiarity(bearings, most, usual, deviation, blends, *LEAST_STRANGENESS)
    strangeness = familiarity.strangeness_of(signals, characters, familiar)
    found = [np.quantile(strangeness[:, n], 1 - shares) for n, shares in enumerate(UNFAMILIAR_SHARES.T)]
    limits, shared_limits = np.maximum(np.transpose(found), LEAST_STRANGENESS)
    return replace(familiar, limits=limits, shared_limits=shared_limits)


def _bearings(examples: _Examples) -> Bearings:
    network, contours = familiarity.traits(_thinned(examples.writings, _MOST_ROWS))
    return Bearings(_subspace(network), _subspace(contours), _reversal(examples.reversals))


def _thinned(rows: Floats, most: int) -> Floats:
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).round().astype(np.intp)]


def _subspace(rows: Floats) -> Subspace:
    """The mean and the main directions, the latter in half precision to keep the file small."""
    centre = rows.mean(axis=0)
    centred, count = rows - centre, min(DIRECTIONS, len(rows) // 4)
    variances, weights = eigh(centred @ centred.T, subset_by_index=(len(rows) - count, len(rows) - 1))
    return Subspace(centre, (weights.T @ centred / np.sqrt(variances)[:, None]).astype(np.float16))


def _reversal(reversals: Floats) -> Floats:
    """The ridge regression that tells reversed lines from the same lines as written."""
    network = familiarity.traits(_thinned(reversals, _MOST_ROWS // 3))[0]
    rows = network.reshape(-1, network.shape[-1])
    centred = rows - rows.mean(axis=0)
    products = centred @ centred.T
    ridge = np.trace(products) / len(rows) * np.eye(len(rows))
    weights: Floats = np.linalg.solve(products + ridge, np.tile([-2.0, 1.0, 1.0], len(network))) @ centred
    return weights
