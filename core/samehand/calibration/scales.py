"""Fitting one method's scale, and measuring it on writers that the fit did not see."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from samehand.arrays import Floats, Integers, Mask
from samehand.calibration import logistic
from samehand.calibration.measuring import AMOUNTS, WHOLE
from samehand.calibration.pool import Pool
from samehand.calibration.tables import kinds, tabulate
from samehand.calibration.trials import Bench, Trials, bench_of, joined, mixed_rounds, several_samples
from samehand.corpus import FOLDS
from samehand.errors import InputError
from samehand.evidence import ratio
from samehand.evidence.fitted import Scale, Tables
from samehand.evidence.limits import Limits
from samehand.evidence.sums import Sums
from samehand.methods.base import Method
from samehand.progress import Progress, silent

LEAST_WRITERS = 20
"""With two pages each. Their 190 couples are about the fewest that can support a ratio of 100."""
MOST_BACKGROUND = 200
COUPLES = 8000
"""About as many different-writer pairs are made in each round."""
FITTED_PAIRS = 60_000
"""Of each kind, drawn from all rounds."""
POWER = 0.2
"""Distances between histograms span orders of magnitude, and this is near their logarithm."""
STRESS = 1.3
"""In the fit, each step up in either amount of text multiplies a trial's weight by this."""
FALSE_SAME = 0.0014
"""What is aimed at, so that 0.2% holds on other writers too."""
_AMOUNTS = slice(ratio.TERMS.index("rarity"))
_RIDGE = 0.01


class Background(NamedTuple):
    profiles: Floats
    own: Integers
    """For each page of the pool, its writer's row, or -1."""


class FittedScale(NamedTuple):
    scale: Scale
    tables: Tables
    own: Integers
    pages: Mask
    """Those that took part."""


def refuse_few_writers(count: int, what: str = "two or more usable pages") -> None:
    if count < LEAST_WRITERS:
        raise InputError(
            f"Too few writers: {count} {'has' if count == 1 else 'have'} {what}, and a calibration needs "
            f"at least {LEAST_WRITERS} such writers (50 or more are advisable)"
        )


def background_of(pool: Pool, sums: Sums, offered: Mask) -> Background:
    """The longest of the offered pages of each writer."""
    whole = pool.rows(WHOLE)
    longest_first = np.flatnonzero(offered)[np.argsort(-sums.characters[whole[offered]], kind="stable")]
    writers, firsts = np.unique(pool.writers[longest_first], return_index=True)
    kept = np.unique(np.linspace(0, len(writers) - 1, MOST_BACKGROUND).round().astype(np.intp))
    own = np.full(pool.writer_count, -1)
    own[writers[kept]] = np.arange(len(kept))
    profiles = sums.method.finish(sums.tallies[whole[longest_first[firsts[kept]]]])
    return Background(profiles.astype(np.float16), own[pool.writers])


def fit_scale(pool: Pool, method: str, offered: Mask, progress: Progress = silent) -> FittedScale:
    """`offered` marks the pages that may be background."""
    sums, usable = pool.sums(method), pool.applies(method) & ~pool.doubtful
    pages = usable[pool.rows(WHOLE)]
    writers = pool.paired_writers(pages)
    refuse_few_writers(writers, f"two or more pages that '{method}' can measure")
    profiles, own = background_of(pool, sums, offered & pages)
    scale = _unfitted(sums.method, profiles.astype(np.float32), pool.most_characters)
    single = bench_of(pool, sums, scale, own, usable)

    random, block = np.random.default_rng(0), max(COUPLES // len(pool.pages), 8)
    grid, cells = list(combinations_with_replacement(range(WHOLE + 1), 2)), {}
    for done, amounts in enumerate(grid):
        progress(f"Comparing pages by '{method}'", done, len(grid))
        cells[amounts] = joined(list(mixed_rounds(single, amounts, block, random)))
    progress(f"Fitting '{method}'", 0, 1)
    drawn = _drawn(joined([_stressed(trials, amounts) for amounts, trials in cells.items()]), random)
    # A spread is measured against the usual likeness, which is therefore fitted first.
    for _ in "usual", "spread":
        several = several_samples(single, sums, scale, own, block)
        bench = several.bench if several else single
        trials = joined([drawn, several.trials]) if several else drawn
        evidence = _evidence(bench, trials, scale, writers)
        scale = replace(scale, usual=logistic.fit_usual(evidence))
    line = logistic.fit_line(evidence)

    folds = pool.folds[bench.pages] % FOLDS
    unseen = np.empty((FOLDS, FOLDS, *line.shape))
    for left_out in combinations_with_replacement(range(FOLDS), 2):
        rest = ~np.isin(folds[trials.questioned], left_out) & ~np.isin(folds[trials.known], left_out)
        unseen[left_out] = unseen[left_out[::-1]] = logistic.fit_line(evidence.take(rest), line)
    straight = [(each, _scores(bench, each, unseen, folds, scale)) for each in cells.values()]
    scale = replace(scale, caution=_caution(bench, straight, scale))
    scored = {cell: (each, _scores(bench, each, unseen, folds, scale)) for cell, each in cells.items()}
    whole = max(float(np.median(sums.characters[pool.rows(WHOLE)[pages]])), AMOUNTS[-1] + 1)
    tables = tabulate(scored, single, np.array([*AMOUNTS, whole]), several)
    return FittedScale(
        replace(scale, background=profiles, crossing=line[0], steepness=line[1]), tables, own, pages
    )


def _unfitted(method: Method, background: Floats, most_characters: float) -> Scale:
    among = method.distances(background, background)[np.triu_indices(len(background), 1)]
    evened, nothing = ratio.evened(among, POWER), np.zeros(len(ratio.TERMS))
    unit = max(float(evened.std()), 1e-6)
    return Scale(
        background, POWER, float(evened.mean()), unit, most_characters, nothing, nothing, nothing, nothing
    )


def _stressed(trials: Trials, amounts: tuple[int, int]) -> Trials:
    """Longer texts err so seldom that, at equal weight, the shortest would settle the fit alone."""
    return trials._replace(weights=trials.weights * STRESS ** (sum(amounts) - WHOLE))


def _drawn(trials: Trials, random: np.random.Generator) -> Trials:
    """At most about `FITTED_PAIRS` of each kind, weighted to stand for all."""
    counts = np.bincount(trials.same, minlength=2)
    chances = np.minimum(FITTED_PAIRS / np.maximum(counts, 1), 1)[trials.same.astype(np.intp)]
    return trials._replace(weights=trials.weights / chances).take(random.random(len(chances)) < chances)


def _evidence(bench: Bench, trials: Trials, scale: Scale, writers: int) -> logistic.Evidence:
    terms, likeness = (
        ratio.terms(scale, *bench.facts(trials)).T.copy(),
        ratio.likeness(trials.distances, scale),
    )
    return logistic.evidence_of(terms, likeness, trials.same, trials.weights, writers)


def _caution(bench: Bench, cells: Sequence[tuple[Trials, Floats]], scale: Scale) -> Floats:
    """The coefficients that bring false `same` down to `FALSE_SAME` at every amount of text.

    Look-alike hands are more common than a straight line allows for, and too few to move the regression.
    """
    rows, needs = [], []
    for trials, scores in cells:
        rows.append(np.median(ratio.terms(scale, *bench.facts(trials.take(trials.same))), axis=1))
        needs.append(kinds(trials, scores)[1].quantiles(np.array(1 - FALSE_SAME)) / np.log10(Limits().same))
    terms, needed = np.array(rows)[:, _AMOUNTS], np.log(np.maximum(needs, 0.5))
    smooth = np.linalg.solve(terms.T @ terms + _RIDGE * np.eye(terms.shape[1]), terms.T @ needed)
    smooth[0] += np.quantile(needed - terms @ smooth, 0.8)
    return np.pad(smooth, (0, len(ratio.TERMS) - len(smooth)))


def _scores(bench: Bench, trials: Trials, lines: Floats, folds: Integers, scale: Scale) -> Floats:
    """Each trial's score by the line that was fitted without either writer's fold."""
    scores = np.empty(len(trials.same))
    first, second = np.sort([folds[trials.questioned], folds[trials.known]], axis=0)
    for left_out in combinations_with_replacement(range(FOLDS), 2):
        chosen = np.flatnonzero((first == left_out[0]) & (second == left_out[1]))
        crossing, steepness = lines[left_out]
        some, unseen = trials.take(chosen), replace(scale, crossing=crossing, steepness=steepness)
        scores[chosen] = ratio.slope(unseen, *bench.facts(some)).score(some.distances)
    return scores
