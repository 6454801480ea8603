"""Measuring a calibration on writers that it was not fitted on."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from samehand import __version__
from samehand.arrays import Floats, Mask
from samehand.calibration import ratios
from samehand.calibration.calibrate import (
    by_kind,
    measured_pages,
    pages_in,
    refuse_few_writers,
    repeat_writers,
    unseen_pages,
)
from samehand.calibration.metrics import (
    Figure,
    Weighted,
    equal_error_rate,
    mean_figures,
    shares_above,
    writer_weights,
)
from samehand.calibration.signatures import SPECIMENS, SignatureFitter
from samehand.calibration.tables import kinds
from samehand.calibration.trials import Block, Judged, TrialSet
from samehand.calibration.validation import Curves, Row, Validation
from samehand.calibration.variants import AMOUNTS, WHOLE, Plan, jobs_for
from samehand.evidence.calibration import Calibration
from samehand.evidence.finding import Rate, Reliability
from samehand.evidence.fitted import LEVELS
from samehand.evidence.intervals import mean_of, wilson
from samehand.evidence.limits import Limits
from samehand.evidence.reliability import rates_at
from samehand.evidence.verdicts import judge_all
from samehand.evidence.writing import line_up
from samehand.format1.model import measurer
from samehand.measurement.values import Kind
from samehand.progress import Progress, silent

LEAST_WRITERS = 5
"""With two pages each. So few show only gross faults, which the intervals then make plain."""
SEEDS = 10
COUPLES = 100_000
"""About as many different-writer pairs are judged for each row, shared among its wipes."""


class Condition(NamedTuple):
    questioned: int = WHOLE
    """A place in `AMOUNTS`."""
    known: int = WHOLE
    another_pen: bool = False
    """On the questioned side."""
    samples: int = 1


CONDITIONS = (
    Condition(),
    *(Condition(amount) for amount in reversed(range(WHOLE))),
    *(Condition(amount, amount) for amount in reversed(range(WHOLE))),
    *(Condition(amount, another_pen=True) for amount in (WHOLE, AMOUNTS.index(49), AMOUNTS.index(16))),
    *(Condition(amount, samples=2) for amount in (WHOLE, AMOUNTS.index(16))),
)


def validate(
    folders: Sequence[Path],
    calibration: Calibration,
    progress: Progress = silent,
    limits: Limits | None = None,
    cache: Path | None = None,
    folds: Collection[int] | None = None,
    seeds: int = SEEDS,
) -> Validation:
    """How the calibration fares on some folders of `<writer>/<page>`.

    Writers that it or the model was fitted on are left out.
    """
    (pages, seen), skipped = (
        unseen_pages(pages_in(folders, folds), calibration.fitted.pages, progress),
        list[str](),
    )
    refuse_few_writers(repeat_writers(pages), seen, "", LEAST_WRITERS, "validation")
    plan, limits = Plan(seeds, 2, "judging"), limits or Limits()
    measured = measured_pages(
        jobs_for(pages), [calibration.measured_by], plan, cache, progress, skipped.append
    )[0]
    sets = {
        kind: TrialSet(own) for kind, own in by_kind([each for each in measured if each.whole.whole]).items()
    }
    most = max((each.repeat_writers for each in sets.values()), default=0)
    refuse_few_writers(most, seen, f" that '{calibration.method}' can measure", LEAST_WRITERS, "validation")
    sets = {kind: each for kind, each in sets.items() if each.repeat_writers >= LEAST_WRITERS}

    rows, planned = (
        [],
        [(kind, *each) for kind, own in sets.items() for each in conditions_of(own, kind, seeds)],
    )
    for done, (kind, condition, blocks) in enumerate(planned):
        progress("Judging pairs", done, len(planned))
        judged = sets[kind].judged(blocks, calibration, limits)
        if len(np.unique(judged.trials.same[~np.isnan(judged.scores)])) == 2:
            rows.append(row_of(judged, kind, condition, _stated(blocks, calibration, limits)))
    progress("Judging pairs", len(planned), len(planned))
    return Validation(
        samehand=__version__,
        method=calibration.method,
        method_version=measurer(calibration.measured_by).version,
        calibration=calibration.sha256,
        population=" and ".join(dict.fromkeys(row.stated.population for row in rows))
        or calibration.population,
        limits=limits,
        corpora=tuple(dict.fromkeys(page.corpus for page in pages)),
        writers=len({writer for each in sets.values() for writer in each.writers.tolist()}),
        repeat_writers=most,
        pages=sum(len(each.pages) for each in sets.values()),
        seen_writers=seen,
        skipped=tuple(skipped),
        rows=tuple(rows),
    )


def conditions_of(trial_set: TrialSet, kind: Kind, seeds: int) -> Iterator[tuple[Condition, list[Block]]]:
    """All same-writer pairs and many others, with each wipe or each pen."""
    random = np.random.default_rng(0)
    if kind == "signature":
        drawn = SignatureFitter(trial_set, random).blocks
        for place, count in reversed(list(enumerate(SPECIMENS))):
            if blocks := [block for block in drawn if block.cell[1] == place]:
                yield Condition(samples=count), [block._replace(cell=(0, 0)) for block in blocks]
        return
    usual = np.median([each.whole.characters for each in trial_set.pages])
    for condition in CONDITIONS:
        amounts = condition.questioned, condition.known
        if condition.questioned != WHOLE and AMOUNTS[condition.questioned] >= usual:
            continue  # Most pages are too short to be wiped to this amount.
        rounds = (
            2
            if condition.another_pen
            else 1
            if amounts == (WHOLE, WHOLE) and condition.samples == 1
            else seeds
        )
        size, blocks = max(COUPLES // (rounds * len(trial_set.pages)), 8), []
        for number in range(rounds):
            if condition.samples > 1:
                blocks += trial_set.several_samples(condition.questioned, 0, size, random)
            else:
                blocks += trial_set.round_of(
                    amounts, ((number + 1) * condition.another_pen, 0), size, random, number
                )
        if blocks:
            yield condition, blocks


def _stated(blocks: Sequence[Block], calibration: Calibration, limits: Limits) -> Reliability:
    """What findings state of the population that most pairs are judged by, at their median amounts."""
    found = []
    for block in blocks[:: 1 + len(blocks) // 20]:
        questioned, known = (line_up([side.writing for side in own[:9]]) for own in block[:2])
        matrix = judge_all(questioned, known, calibration)
        count = min(len(block.questioned), 9)
        found += [
            ratio
            for n in range(count)
            if (ratio := matrix.ruling(n, (n + 1) % min(len(block.known), 9)).ratio)
        ]
    populations = [each.population for each in found] or [calibration.fitted.populations[0]]
    first, second, samples = np.median(
        [(*each.amounts, each.samples) for each in found] or [(1, 1, 1)], axis=0
    ).tolist()
    return rates_at(
        max(populations, key=lambda each: sum(each is other for other in populations)),
        (first, second),
        round(samples),
        limits,
    )


def row_of(judged: Judged, kind: Kind, condition: Condition, stated: Reliability) -> Row:
    trials, log10_lrs = judged.trials._replace(sets=0 * judged.trials.sets), np.nan_to_num(judged.log10_lrs)
    judged = judged._replace(trials=trials)
    same, different = kinds(judged, log10_lrs)

    def share(chosen: Mask, among: Mask, strength: Floats | None = None) -> Rate:
        """`strength` orders the pairs, so that a rare error's interval can lean on a lesser one's."""
        values = np.where(
            chosen, LEVELS[-1], LEVELS[0] if strength is None else np.minimum(strength, LEVELS[-2])
        )
        shares, pairs = shares_above(values[among], trials.questioned[among], trials.known[among], LEVELS)
        return wilson(float(shares[-1]), float(pairs[-1]))

    def both(chosen: Mask) -> Rate:
        return mean_of(share(chosen, trials.same), share(chosen, ~trials.same))

    false_same, false_different = (
        share(judged.decisions > 0, ~trials.same, log10_lrs),
        share(judged.decisions < 0, trials.same),
    )
    return Row(
        questioned=(*AMOUNTS, None)[condition.questioned],
        known=(*AMOUNTS, None)[condition.known],
        samples=condition.samples,
        kind=kind,
        another_pen=condition.another_pen,
        same_pairs=len(same.values),
        different_pairs=len(different.values),
        cllr=_cllr(judged, log10_lrs),
        least_cllr=ratios.least_cllr(same, different),
        equal_error=equal_error_rate(*kinds(judged, -judged.scores)),
        false_same=false_same,
        false_different=false_different,
        inconclusive=both(judged.decisions == 0),
        turned_away=both(np.isnan(judged.log10_lrs)).rate,
        right=both(judged.decisions == np.where(trials.same, 1, -1)).rate,
        misleading_same=share(log10_lrs > 0, ~trials.same),
        misleading_different=share(log10_lrs < 0, trials.same),
        stated=stated,
        agrees=false_same.low <= stated.false_same.high
        and false_different.low <= stated.false_different.high,
        curves=_curves(same, different, *kinds(judged, judged.scores)),
    )


def _cllr(judged: Judged, log10_lrs: Floats) -> Rate:
    trials = judged.trials
    names, writers = np.unique([trials.questioned, trials.known], return_inverse=True)
    costs, weights = (
        ratios.costs(np.where(trials.same, 1, -1) * log10_lrs)[:, None],
        writer_weights(len(names), draws=400),
    )
    first, second = writers.reshape(2, -1)
    same, different = (
        mean_figures(costs[kind], first[kind], second[kind], weights)[0]
        for kind in (trials.same, ~trials.same)
    )
    return Figure((same.value + different.value) / 2, (same.draws + different.draws) / 2).rate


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
