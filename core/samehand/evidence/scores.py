"""The ratios of many writings against many, under every plausible kind, script and orientation.

Like is compared with like. Where a pair may belong to several populations, the ratio nearest to 1 is
reported. An orientation counts by its chance: a match under one outweighs the mismatch under another, and
`different` needs all of them to differ.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from samehand.arrays import Floats, Integers, Mask
from samehand.evidence.fitted import Fitted, Population, RatioModel
from samehand.evidence.ratio import Slope, slope
from samehand.evidence.reliability import between
from samehand.evidence.sides import ANY_KIND, Sides, Views
from samehand.ink.description import KINDS, SCRIPTS
from samehand.measurement.kinds import SIGNATURE

PLAUSIBLE = 0.1
"""The chance from which a reading of a pair must hold."""
OTHER_SCRIPTS = 0.002
"""The odds that two writings which are compared are in different scripts, before they are seen."""
ENOUGH = 200
"""Characters. Of a mixed item's kinds, the one with the most text up to this is compared."""


class Cover(IntEnum):
    """Whether a calibration covers a pair, and if not, why."""

    COVERED = 0
    OTHER_KINDS = 1
    OTHER_SCRIPTS = 2
    NO_POPULATION = 3


class Ratio(NamedTuple):
    """One pair under its likeliest reading."""

    population: Population
    distance: float
    slope: Slope
    amounts: tuple[float, float]
    samples: int
    score: float
    log10_lr: float
    """Bounded, and no further from 0 than under any other plausible reading."""
    bounded: bool


@dataclass(frozen=True, eq=False)
class Scores:
    """Questioned x known. The figures are NaN where a side has nothing to measure."""

    populations: tuple[Population, ...]
    cover: Integers
    kind: Integers
    """The likeliest that both sides share, as a place in `KINDS`."""
    signature: Floats
    """The chance that this is a signature's."""
    population: Integers
    figures: Floats
    """The distance, the two amounts, the samples, the fields of `Slope`, the score, and the bounded score."""
    log10_lr: Floats

    @property
    def score(self) -> Floats:
        score: Floats = self.figures[-2]
        return score

    def ratio(self, row: int, column: int) -> Ratio:
        figures, log10_lr = self.figures[:, row, column], float(self.log10_lr[row, column])
        distance, first, second, samples, *_, score, bounded = figures.tolist()
        population = self.populations[self.population[row, column]]
        return Ratio(
            population,
            distance,
            Slope(*figures[4:-2]),
            (first, second),
            round(samples),
            score,
            log10_lr,
            log10_lr == bounded != score,
        )


def score_all(questioned: Sides, known: Sides, fitted: Fitted) -> Scores:
    shared = questioned.chances[:, None] * known.chances
    amounts = np.sqrt(
        np.minimum(questioned.characters, ENOUGH)[:, None] * np.minimum(known.characters, ENOUGH)
    )
    kind = (shared * amounts[..., :ANY_KIND]).argmax(axis=2)
    rows = np.arange(len(kind))[:, None]
    kinds = shared * (questioned.parts[:, None] == questioned.parts[rows, kind][..., None])
    kinds /= np.maximum(kinds.sum(axis=2, keepdims=True), 1e-12)
    scripts = questioned.scripts[:, None] * known.scripts
    alike = scripts.sum(axis=2) / (questioned.scripts.sum(axis=1)[:, None] * known.scripts.sum(axis=1))
    scripts /= scripts.sum(axis=2, keepdims=True)

    served = [_served(population, fitted) for population in fitted.populations]
    chances = np.array(
        [
            (kinds[..., KINDS.index(each.kind)] * (each.kind != "signature")) * (scripts @ own)
            for each, own in zip(fitted.populations, served, strict=True)
        ]
    )
    best, covered = chances.argmax(axis=0), chances.max(axis=0) >= PLAUSIBLE / 2
    cover = np.select(
        [shared.max(axis=2) == 0, (kind == KINDS.index("text")) & (alike < OTHER_SCRIPTS), ~covered],
        [Cover.OTHER_KINDS, Cover.OTHER_SCRIPTS, Cover.NO_POPULATION],
    )
    figures, log10_lr = np.full((len(Slope._fields) + 6, *kind.shape), np.nan), np.full(kind.shape, np.nan)
    for number, population in enumerate(fitted.populations):
        likeliest = covered & (best == number)
        if (wanted := likeliest | (chances[number] >= PLAUSIBLE)).any():
            found = _figures(questioned, known, KINDS.index(population.kind), population, wanted)
            np.copyto(figures, found, where=likeliest)
            log10_lr = np.where(wanted, nearest_to_one(log10_lr, found[-1]), log10_lr)
    measured = (questioned.characters[:, ANY_KIND, None] > 0) & (known.characters[:, ANY_KIND] > 0)
    if (unranked := measured & ~covered).any() and fitted.populations[0].kind != "signature":
        np.copyto(
            figures, _figures(questioned, known, ANY_KIND, fitted.populations[0], unranked), where=unranked
        )
    log10_lr[cover != Cover.COVERED] = np.nan
    return Scores(fitted.populations, cover, kind, kinds[..., SIGNATURE], best * covered, figures, log10_lr)


def nearest_to_one(first: Floats, second: Floats) -> Floats:
    """Of two log ratios, the one nearer to 0, and 0 if they disagree. NaN stands for no reading."""
    return np.asarray(np.clip(0.0, np.fmin(first, second), np.fmax(first, second)))


def _served(population: Population, fitted: Fitted) -> Floats:
    """1 for each of `SCRIPTS` that this population is for."""
    taken = {
        script for other in fitted.populations if other.kind == population.kind for script in other.scripts
    }
    return np.array(
        [script in population.scripts if population.scripts else script not in taken for script in SCRIPTS],
        np.float64,
    )


def _figures(questioned: Sides, known: Sides, kind: int, population: Population, wanted: Mask) -> Floats:
    """`Scores.figures` for at least the pairs that are `wanted`."""
    rows, columns = np.flatnonzero(wanted.any(axis=1)), np.flatnonzero(wanted.any(axis=0))
    (mine, my_rows), (theirs, their_rows) = (
        _some(side, kind, population.ratio, chosen) for side, chosen in ((questioned, rows), (known, columns))
    )
    first, second = mine.referenced.covariates.take(np.s_[:, None]), theirs.referenced.covariates
    distances = questioned.method.distances(mine.referenced.profiles, theirs.referenced.profiles)
    line = slope(population.ratio, first, second)
    scores = line.score(distances) + mine.doubts[:, None] + theirs.doubts
    views = np.stack(
        np.broadcast_arrays(distances, first.characters, second.characters, second.samples, *line, scores)
    )
    if views.shape[1:] != (len(rows), len(columns)):
        both = scores[my_rows[:, None, :, None], their_rows[None, :, None, :]].reshape(
            len(rows), len(columns), -1
        )
        mine_best, their_best = np.divmod(both.argmax(axis=2), their_rows.shape[1])
        views = views[
            :, np.take_along_axis(my_rows, mine_best, 1), np.take_along_axis(their_rows, their_best.T, 1).T
        ]
    bounds = between(population.tables.bounds, population.tables, views[1], views[2])
    figures = np.full((len(views) + 1, *wanted.shape), np.nan)
    figures[:, rows[:, None], columns] = *views, views[-1].clip(bounds[..., 0], bounds[..., 1])
    return figures


def _some(sides: Sides, kind: int, model: RatioModel, chosen: Integers) -> tuple[Views, Integers]:
    """The views of these writings, and a row for each with the places of its own, the last one repeated."""
    views = sides.views(kind, model)
    places = np.cumsum(sides.characters[:, kind] > 0)[chosen] - 1
    counts = np.diff(views.starts, append=len(views.doubts))[places]
    starts = np.cumsum(counts) - counts
    rows = np.repeat(views.starts[places] - starts, counts) + np.arange(counts.sum())
    own = starts[:, None] + np.minimum(np.arange(counts.max()), counts[:, None] - 1)
    return Views(views.referenced.take(rows), starts, views.doubts[rows]), own
