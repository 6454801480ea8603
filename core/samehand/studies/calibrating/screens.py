"""Fitting the checks, so that they turn away a known, small share of the population's own pages."""

import numpy as np
from msgspec.structs import replace

from samehand.arrays import Floats, Integers, Mask
from samehand.evidence.checks import familiarity, hands, kinds
from samehand.evidence.fitted import Familiarity, Scale, Screen
from samehand.evidence.sums import Sums
from samehand.studies.calibrating.measuring import WHOLE
from samehand.studies.calibrating.pool import Pool
from samehand.studies.calibrating.scales import FittedScale

DIRECTIONS = 64
UNFAMILIAR_SHARES = np.array([0.001, 0.01])
"""Of the population's own writings, beyond each limit. At most 1% of pairs may be turned away in all."""
LEAST_STRANGENESS = np.array([3.3, 2.4])
"""The limits where there are too few pages to show those shares: about those of a normal distribution."""
TWO_HANDS_SHARE = 0.003
TWO_HANDS_SCORE = -1.0
"""Two parts are never taken for two hands unless comparing them would give `different`."""
CAPITALS_SHARE = 0.25
"""With this share of its pages in capitals, a population's figures hold for them too."""
_MOST_ROWS = 3000


def fit_screen(pool: Pool, model: FittedScale, offered: Mask, further: Pool | None) -> Screen:
    """The population's directions come from the `offered` pages of the pool, and from any `further` ones."""
    sums = pool.sums("default")
    scale = replace(model.scale, background=model.scale.background.astype(np.float32))
    rows = pool.rows(WHOLE)[model.pages]
    scores = [division_score(pool, sums, row, scale, model.own[pool.row_pages[row]]) for row in rows]
    two_hands = float(np.quantile(np.minimum(scores, 0), TWO_HANDS_SHARE))
    familiar = fit_familiarity(pool, sums, offered, further)
    in_capitals = kinds.in_capitals(sums.take(rows)).mean()
    return Screen(model.scale, familiar, min(two_hands, TWO_HANDS_SCORE), bool(in_capitals >= CAPITALS_SHARE))


def division_score(pool: Pool, sums: Sums, row: int, scale: Scale, own: int) -> float:
    """The score of one row's two least alike parts; infinite where it is too short to divide."""
    lines = pool.lines(sums, row)
    division = hands.weakest_division(lines, np.zeros(len(lines), np.intp), scale, own)
    return division.score if division else np.inf


def fit_familiarity(pool: Pool, sums: Sums, offered: Mask, further: Pool | None) -> Familiarity:
    traits, usable = familiarity.traits(sums).astype(np.float32), ~pool.doubtful
    rows = _examples(pool, offered)
    examples, folds = traits[rows], pool.folds[pool.row_pages[rows]]
    if further:
        rows = _examples(further, np.ones(len(further.pages), np.bool_))
        examples = np.concatenate([examples, familiarity.traits(further.sums("default").take(rows))])
        folds = np.concatenate([folds, further.folds[further.row_pages[rows]]])
    centre, basis = _directions(examples)
    residuals = familiarity.residuals(traits, centre.astype(np.float32), basis.astype(np.float32))
    # A page lies closer to directions that it helped to find than a new page would.
    for fold in np.unique(pool.folds[offered]):
        if (folds != fold).any():
            seen = (offered & (pool.folds == fold))[pool.row_pages]
            others = (each.astype(np.float32) for each in _directions(examples[folds != fold]))
            residuals[seen] = familiarity.residuals(traits[seen], *others)

    most = pool.most_characters
    terms, residuals = familiarity.terms(sums.characters[usable], most).T, residuals[usable]
    usual = np.linalg.lstsq(terms, residuals)[0]
    excess = residuals - terms @ usual
    deviation = np.linalg.lstsq(terms, np.log(np.abs(excess) + 1e-6))[0]
    deviation[0] += np.log(np.std(excess / np.exp(terms @ deviation)))
    limits = np.quantile(excess / np.exp(terms @ deviation), 1 - UNFAMILIAR_SHARES)
    return Familiarity(centre, basis, most, usual, deviation, *np.maximum(limits, LEAST_STRANGENESS).tolist())


def _examples(pool: Pool, pages: Mask) -> Integers:
    """The rows that show how the population varies: whole and shortened, with each pen."""
    rows: Integers = np.concatenate(
        [pool.rows(amount, pen)[pages] for amount in (WHOLE, WHOLE - 2) for pen in range(pool.pens.shape[1])]
    )
    return rows[~pool.doubtful[rows]]


def _directions(examples: Floats) -> tuple[Floats, Floats]:
    """Their mean and main directions, in the half precision in which they are stored."""
    from scipy.linalg import eigh

    examples = examples[:: -(-len(examples) // _MOST_ROWS)].astype(np.float32)
    centre = examples.mean(axis=0)
    centred, size = examples - centre, examples.shape[1]
    count = min(DIRECTIONS, size // 4, len(examples) // 4)
    basis = eigh(centred.T @ centred, subset_by_index=(size - count, size - 1))[1].T
    return centre.astype(np.float16), basis.astype(np.float16)
