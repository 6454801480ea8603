"""Measuring a calibration on writers that it was not fitted on."""

import math
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from samehand import __version__
from samehand.arrays import Floats, Integers, Mask
from samehand.calibration import ratios
from samehand.calibration.calibrate import measured_pool, pages_in, repeat_writers
from samehand.calibration.judging import Judge, Judged
from samehand.calibration.measuring import AMOUNTS, WHOLE, Plan, digest_of
from samehand.calibration.ratios import Weighted
from samehand.calibration.tables import kinds
from samehand.calibration.trials import joined, round_of
from samehand.calibration.validation import Curves, Row, Validation
from samehand.corpus import CorpusPage
from samehand.errors import InputError
from samehand.evidence.calibration import Calibration
from samehand.evidence.finding import Rate
from samehand.evidence.fitted import LEVELS
from samehand.evidence.limits import Limits
from samehand.evidence.reliability import Z, mean_of, reliability_at, wilson
from samehand.progress import Progress, silent

LEAST_WRITERS = 5
"""With two pages each. So few show only gross faults, which the intervals then make plain."""
SEEDS = 10
COUPLES = 150_000
"""About as many different-writer pairs are judged for each row, shared among its wipes."""
CONDITIONS = (
    (WHOLE, WHOLE, False),
    *((amount, WHOLE, False) for amount in reversed(range(WHOLE))),
    *((amount, amount, False) for amount in reversed(range(WHOLE))),
    *((amount, WHOLE, True) for amount in (WHOLE, AMOUNTS.index(49), AMOUNTS.index(16))),
)
"""The questioned and the known amount, and whether the questioned page has another pen."""


def validate(
    folders: Sequence[Path],
    calibration: Calibration,
    progress: Progress = silent,
    limits: Limits | None = None,
    cache: Path | None = None,
    folds: Collection[int] | None = None,
    seeds: int = SEEDS,
) -> Validation:
    """How the calibration fares on some folders of `<writer>/<page>`. Writers that it saw are left out."""
    pages, skipped = pages_in(folders, folds), list[str]()
    seen = _seen(pages, calibration, progress)
    pages = [page for page in pages if (page.corpus, page.writer) not in seen]
    _refuse_few(repeat_writers(pages), len(seen))
    pool = measured_pool(
        pages, [calibration.method], Plan(seeds, 2, "judging"), cache, progress, skipped.append
    )
    judge, limits = Judge(pool, calibration), limits or Limits()
    usable = judge.bench.usable[pool.rows(WHOLE)]
    _refuse_few(pool.paired_writers(usable), len(seen), f" that '{calibration.method}' can measure")

    rows, usual = [], np.median(judge.model.characters[pool.rows(WHOLE)])
    for done, condition in enumerate(CONDITIONS):
        progress("Judging pairs", done, len(CONDITIONS))
        if condition[0] != WHOLE and AMOUNTS[condition[0]] >= usual:
            continue  # Most pages are too short to be wiped to this amount.
        judged = judge_condition(judge, *condition, seeds)
        if judged.trials.same.any() and not judged.trials.same.all():
            rows.append(row_of(judge, judged, *condition, limits))
    progress("Judging pairs", len(CONDITIONS), len(CONDITIONS))
    return Validation(
        samehand=__version__,
        method=calibration.method,
        method_version=calibration.method_version,
        calibration=calibration.sha256,
        population=calibration.population,
        limits=limits,
        corpora=tuple(dict.fromkeys(page.corpus for page in pages)),
        writers=len(np.unique(pool.writers[usable])),
        repeat_writers=pool.paired_writers(usable),
        pages=int(np.count_nonzero(usable)),
        seen_writers=len(seen),
        skipped=tuple(skipped),
        rows=tuple(rows),
    )


def _seen(pages: Sequence[CorpusPage], calibration: Calibration, progress: Progress) -> set[tuple[str, str]]:
    fitted, seen = set(calibration.fitted.pages), set()
    for done, page in enumerate(pages):
        progress("Checking pages", done, len(pages))
        with suppress(InputError):  # It is listed when it is measured.
            if digest_of(page) in fitted:
                seen.add((page.corpus, page.writer))
    return seen


def _refuse_few(writers: int, seen: int, which: str = "") -> None:
    if writers < LEAST_WRITERS:
        cause = f" ({seen} more are left out, because the calibration was fitted on them)" * bool(seen)
        raise InputError(
            f"Too few writers: a validation needs at least {LEAST_WRITERS} with two or more pages{which}, "
            f"and there are {writers}{cause}"
        )


def judge_condition(judge: Judge, questioned: int, known: int, another_pen: bool, seeds: int) -> Judged:
    """All same-writer pairs and many others, with each wipe or each pen."""
    pool, random = judge.pool, np.random.default_rng(0)
    if another_pen:
        variants = [(pen, 0) for pen in range(1, pool.pens.shape[1])]
    else:
        variants = [(0, seed) for seed in range(1 if questioned == known == WHOLE else seeds)]
    block = max(COUPLES // (len(variants) * len(pool.pages)), 8)
    rounds = [
        round_of(judge.bench, pool.rows(questioned, pen, seed), pool.rows(known, 0, seed + 1), block, random)
        for pen, seed in variants
    ]
    return judge.judge(joined(rounds))


def row_of(
    judge: Judge, judged: Judged, questioned: int, known: int, another_pen: bool, limits: Limits
) -> Row:
    trials, scores, log10_lrs, away = judged
    same, different = kinds(trials, log10_lrs)
    writers = judge.bench.writers[trials.questioned], judge.bench.writers[trials.known]
    low, high = math.log10(limits.different), math.log10(limits.same)

    def share_from(level: float, kind: Mask, sign: int) -> Rate:
        """Of the ratios times `sign`, those at or above the level."""
        values = Weighted(sign * log10_lrs[kind], trials.weights[kind])
        levels = np.union1d(LEVELS, [level])
        shares, worth = ratios.tail(values, writers[0][kind], writers[1][kind], levels)
        return wilson(float(shares[levels == level][0]), float(worth[levels == level][0]))

    def share_of(chosen: Mask, kind: Mask) -> Rate:
        values = Weighted(chosen[kind].astype(np.float64), trials.weights[kind])
        shares, worth = ratios.tail(values, writers[0][kind], writers[1][kind], np.array([0.5]))
        return wilson(float(shares[0]), float(worth[0]))

    def both(chosen: Mask) -> Rate:
        return mean_of(share_of(chosen, trials.same), share_of(chosen, ~trials.same))

    false_same, false_different = share_from(high, ~trials.same, 1), share_from(-low, trials.same, -1)
    counts = (float(np.median(side.characters)) for side in judge.bench.facts(trials))
    stated = reliability_at(judge.calibration, next(counts), next(counts), limits)
    return Row(
        questioned=(*AMOUNTS, None)[questioned],
        known=(*AMOUNTS, None)[known],
        another_pen=another_pen,
        same_pairs=len(same.values),
        different_pairs=len(different.values),
        cllr=_cllr(judged, *writers),
        least_cllr=ratios.least_cllr(same, different),
        equal_error=ratios.equal_error(*kinds(trials, scores)),
        false_same=false_same,
        false_different=false_different,
        inconclusive=both((low < log10_lrs) & (log10_lrs < high)),
        turned_away=both(away).rate,
        right=both(np.where(trials.same, log10_lrs >= high, log10_lrs <= low)).rate,
        misleading_same=share_from(1e-9, ~trials.same, 1),
        misleading_different=share_from(1e-9, trials.same, -1),
        stated=stated,
        agrees=false_same.low <= stated.false_same.high
        and false_different.low <= stated.false_different.high,
        curves=_curves(same, different, *kinds(trials, scores)),
    )


def _cllr(judged: Judged, first: Integers, second: Integers) -> Rate:
    """With an interval from each writer's influence on it."""
    trials, size = judged.trials, int(max(first.max(), second.max())) + 1
    costs = ratios.costs(np.where(trials.same, 1, -1) * judged.log10_lrs)
    influences = np.zeros(len(costs))
    for kind in trials.same, ~trials.same:
        weights = trials.weights[kind] / trials.weights[kind].sum()
        influences[kind] = weights * (costs[kind] - weights @ costs[kind]) / 2
    by_writer = np.bincount(first, influences, size) + np.bincount(second, influences * ~trials.same, size)
    value = ratios.cllr(*kinds(trials, judged.log10_lrs))
    # A cost is positive and has a long upper tail, so the interval is taken on its logarithm.
    factor = math.exp(Z * float(np.linalg.norm(by_writer)) / value)
    return Rate(value, value / factor, value * factor)


def _curves(same: Weighted, different: Weighted, same_scores: Weighted, different_scores: Weighted) -> Curves:
    levels = np.linspace(LEVELS[0], LEVELS[-1], 161)
    ends = np.geomspace(1e-4, 0.6, 60)
    cuts = np.unique(np.concatenate([same_scores.quantiles(ends), different_scores.quantiles(1 - ends)]))
    values, best = ratios.best_ratios(
        *(kind._replace(values=kind.values.round(1)) for kind in (same, different))
    )
    seen_in_both = np.abs(best) < 2 * LEVELS[-1]
    columns: list[Floats] = [
        levels,
        1 - same.at_most(levels),
        1 - different.at_most(levels),
        1 - different_scores.at_most(cuts),
        same_scores.at_most(cuts),
        values[seen_in_both],
        best[seen_in_both],
    ]
    return Curves(*(tuple(column.round(6).tolist()) for column in columns))
