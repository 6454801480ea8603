"""One population: its ratio, fitted on all its writers, and its rates, from those left out."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from samehand.arrays import Floats
from samehand.calibration import signatures
from samehand.calibration.fitting import TextFitter
from samehand.calibration.tables import LEAST_WRITERS, couples_of, kinds, tabulate
from samehand.calibration.trials import Block, Judged, TrialSet
from samehand.calibration.variants import AMOUNTS, WHOLE, MeasuredPage
from samehand.evidence.calibration import Calibration
from samehand.evidence.fitted import LEVELS, Fitted, Population, RatioModel, Tables
from samehand.evidence.sides import ANY_KIND, Sides
from samehand.format1.model import measurer
from samehand.ink.description import KINDS, Kind
from samehand.progress import Progress

BLOCK, BRIEF_BLOCK = 36, 12
"""Pages among which different-writer pairs are made in each round; and where both sides are a few words,
which must also be judged as signatures."""
BRIEF = AMOUNTS.index(16)
PARTNERS = 2
"""Each writer weighs alike, so more pairs of one with many pages would add time and little else."""
MANY_WRITERS = 80
"""From so many, the pairs inside each fold are enough to judge by."""
FOLDS = 4
_UNBOUNDED = Tables(np.array([1.0, 2]), np.array([1.0, 2]), np.full((2, 2, 2), LEVELS[[0, -1]]))


class LeftOut(NamedTuple):
    """What the judge said of a population's writers when they were left out."""

    name: str
    judged: Judged
    sets: Sequence[str]
    ratios: dict[str, RatioModel]
    """For each corpus that was left out whole, the ratio that was fitted without it."""


Judging = Callable[[LeftOut], None]


def fit_population(
    pages: Sequence[MeasuredPage],
    name: str,
    kind: Kind,
    scripts: tuple[str, ...],
    background: Sequence[MeasuredPage],
    progress: Progress,
    least_shrinkage: Floats | None = None,
    told: Judging | None = None,
    beside: Sequence[Population] = (),
) -> Population:
    """`beside` are populations of other writers that a pair of this one may also be read as."""
    trial_set, method, random = TrialSet(pages, PARTNERS), pages[0].whole.method, np.random.default_rng(0)
    fitter: TextFitter | signatures.SignatureFitter
    if kind == "signature":
        fitter = signatures.SignatureFitter(trial_set, random)
        axes = fitter.axes
    else:
        whole = float(np.median([each.whole.characters for each in pages]))
        amounts = [amount for amount in AMOUNTS if amount < max(0.9 * whole, AMOUNTS[1])]
        axes = (np.array([*amounts, max(whole, amounts[-1] + 1)]),) * 2
        blocks = list(_blocks(trial_set, len(amounts), random))
        fitter = TextFitter(
            trial_set, blocks, KINDS.index(kind), measurer(method), background, least_shrinkage
        )

    def population(model: RatioModel, tables: Tables) -> Population:
        return Population(
            name=name,
            kind=kind,
            scripts=scripts,
            writers=len(np.unique(trial_set.writers)),
            repeat_writers=trial_set.repeat_writers,
            sitting_writers=trial_set.sitting_writers,
            ratio=model,
            tables=tables,
        )

    splits, parts, ratios = list(_splits(trial_set)), [], dict[str, RatioModel]()
    for done, left_out in enumerate(splits):
        progress(f"Fitting and judging '{method}' on {name}", done, len(splits) + 1)
        model = fitter.fit(left_out)
        model = replace(
            model, background=None if model.background is None else model.background.astype(np.float32)
        )
        seen = tuple(each.source.digest for each in pages if each.source.writer not in left_out)
        kept = {each.source.corpus for each in pages if each.source.writer not in left_out}
        ratios |= {each.source.corpus: model for each in pages if each.source.corpus not in kept}
        unseen = replace(population(model, _UNBOUNDED), scripts=())
        fitted = Fitted(
            method=method,
            fingerprint=b"",
            name=name,
            synthetic=False,
            writers=0,
            pages=seen,
            populations=(unseen, *beside),
        )
        parts.append(
            trial_set.judged(
                [trial_set.among(block, left_out) for block in fitter.blocks], Calibration(fitted)
            )
        )
    judged = Judged.joined(parts)
    if kind == "signature":
        tables = signatures.tabulated(judged, axes, trial_set.sets)
    else:
        tables = tabulate(judged, axes, trial_set.sets, couples_of, symmetric=True)
        tables = replace(tables, two_sample=_two_sample(trial_set, fitter.blocks, len(axes[0])))
    if told:
        told(LeftOut(name, judged, trial_set.sets, ratios))
    return population(fitter.fit(), tables)


def _blocks(trial_set: TrialSet, wipes: int, random: np.random.Generator) -> Iterator[Block]:
    """For each two amounts a round of unchanged pages, one with either side changed, and one with both."""
    amounts, variants = [*range(wipes), WHOLE], len(trial_set.pages[0].variants)
    # The only set's writers are judged a fold at a time, so most pairs of a block are lost.
    in_folds = FOLDS // 2 if np.count_nonzero(trial_set.large) == 1 and _are_many(trial_set) else 1
    for cell in combinations_with_replacement(range(wipes + 1), 2):
        first, second, both = random.integers(1, variants, 3).tolist()
        size = (BRIEF_BLOCK if cell[1] <= BRIEF and wipes > BRIEF else BLOCK) * in_folds
        for changes in (0, 0), (first, 0), (0, second), (both, both):
            for block in trial_set.round_of(
                (amounts[cell[0]], amounts[cell[1]]), changes, size, random, sum(cell)
            ):
                yield block._replace(cell=cell)
    for place, amount in enumerate(amounts):
        for variant in 0, 1:
            yield from (
                each._replace(cell=(place, wipes))
                for each in trial_set.several_samples(amount, variant, BLOCK, random)
            )


def _splits(trial_set: TrialSet) -> Iterator[Collection[int]]:
    """The writers to leave out in turn: each set where there are several, and else folds of the one.

    Each writer of a corpus that is too small to be a set is left out alone.
    """
    large = trial_set.large[trial_set.corpora]
    if np.count_nonzero(trial_set.large) > 1:
        yield from (
            set(trial_set.writers[trial_set.corpora == n].tolist()) for n in np.flatnonzero(trial_set.large)
        )
    else:
        writers = np.unique(trial_set.writers[large])
        for folds in combinations(range(FOLDS), 1 if _are_many(trial_set) else 2):
            yield set(writers[np.isin(np.arange(len(writers)) % FOLDS, folds)].tolist())
    yield from ({writer} for writer in np.unique(trial_set.writers[~large]).tolist())


def _are_many(trial_set: TrialSet) -> bool:
    return len(np.unique(trial_set.writers[trial_set.large[trial_set.corpora]])) >= MANY_WRITERS


def _two_sample(trial_set: TrialSet, blocks: Sequence[Block], amounts: int) -> Floats | None:
    """The errors of a plain yes or no at Kore and Apte's threshold, for which nothing is fitted."""
    method, parts = measurer(trial_set.pages[0].whole.method), []
    for several in (each for each in blocks if len(each.known[0].pages) > 1):
        measurable = [side for side in several.questioned if side.writing.items[0].measurement.whole]
        if not measurable:
            continue
        block = several._replace(questioned=measurable)
        mine, theirs = (Sides([side.writing.items for side in own], method) for own in block[:2])
        thresholds = np.array(
            [theirs.between_samples(n, ANY_KIND) for n in range(len(block.known))], np.float64
        )
        wanted, trials = trial_set.trials_of(block)
        margins = (method.distances(mine.profiles(), theirs.profiles()) - thresholds)[wanted]
        parts.append(Judged(trials, margins, margins, margins, margins))
    judged = Judged.joined(parts) if parts else None
    if not judged or len(np.unique(judged.trials.known[~judged.trials.same])) < LEAST_WRITERS:
        return None
    cells = (judged.take(judged.trials.cells[:, 0] == amount) for amount in range(amounts))
    return np.array(
        [
            (other.mean(other.values < 0), same.mean(same.values >= 0))
            for cell in cells
            for same, other in [kinds(cell, cell.distances)]
        ]
    )
