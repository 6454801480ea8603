"""Slant, letter height, spacing and stroke width: what an examiner would measure with a ruler."""

from collections.abc import Sequence

import numpy as np

from samehand.arrays import Floats
from samehand.evidence.explain.background import Background, load_background
from samehand.evidence.explain.centres import centres_of
from samehand.evidence.explain.values import Trait
from samehand.ink.characters import estimate_characters
from samehand.ink.values import MM_PER_PIXEL, Ink, Line

TRAITS = (("Slant", "°"), ("Letter height", "mm"), ("Word spacing", "mm"), ("Stroke width", "mm"))
WORD_CHARACTERS = 4.6
"""The mean length of a word in English and French, which tells how many of a line's gaps part words."""
FEWEST_CHARACTERS = 3


def line_traits(line: Line) -> Floats:
    """A line's `TRAITS`, with NaN for any that it is too short to show."""
    characters = estimate_characters([line]).count
    if characters < FEWEST_CHARACTERS:
        return np.full(len(TRAITS), np.nan)
    centres = centres_of(line)
    gaps = np.sort(np.diff(np.sort(centres.along)))[::-1][: max(0, round(characters / WORD_CHARACTERS) - 1)]
    gaps = gaps[gaps > centres.height / 2]
    spacing = np.median(gaps) if gaps.size else np.nan
    return np.array(
        [np.degrees(centres.slant), *np.array([centres.height, spacing, centres.width]) * MM_PER_PIXEL]
    )


def measure_traits(inks: Sequence[Ink]) -> Floats:
    """The `TRAITS` of some pages: the mean over their lines, the longer counting for more."""
    lines = [line for ink in inks for line in ink.lines]
    values = np.array([line_traits(line) for line in lines]).reshape(-1, len(TRAITS))
    weights = np.isfinite(values) * np.array([len(centres_of(line).points) for line in lines])[:, None]
    total = weights.sum(axis=0)
    means: Floats = np.nansum(values * weights, axis=0) / np.where(total, total, np.nan)
    return means


def compare_traits(
    questioned: Sequence[Ink], known: Sequence[Ink], background: Background | None = None
) -> tuple[Trait, ...]:
    """Both sides against the background writers."""
    population = (background or load_background()).traits
    asked, whole = measure_traits(questioned), measure_traits(known)
    samples = [measure_traits([ink]) for ink in known]
    traits = []
    for index, (name, unit) in enumerate(TRAITS):
        others = np.sort(population[np.isfinite(population[:, index]), index])
        traits.append(
            Trait(
                name=name,
                unit=unit,
                questioned=stated(asked[index]),
                known=tuple(stated(sample[index]) for sample in samples),
                population=tuple(round(float(value), 3) for value in others),
                questioned_percentile=_percentile(asked[index], others),
                known_mean=stated(whole[index]),
                known_percentile=_percentile(whole[index], others),
            )
        )
    return tuple(traits)


def spread(trait: Trait) -> tuple[list[float], list[float]]:
    """Values that span the population and both sides, and the population's density there, at most 1."""
    population = np.array(trait.population)
    window = 1.06 * population.std() * len(population) ** -0.2  # Silverman's rule.
    marks = [*population, *(value for value in (trait.questioned, *trait.known) if value is not None)]
    low = min(marks) - 2 * window
    values = np.linspace(low if min(marks) < 0 else max(low, 0), max(marks) + 2 * window, 120)
    density = np.exp(-(((values[:, None] - population) / window) ** 2) / 2).sum(axis=1)
    return values.tolist(), (density / density.max()).tolist()


def with_unit(value: float | None, unit: str) -> str:
    """A trait's value, to the precision that it has."""
    if value is None:
        return "–"
    return f"{round(value):+d}°" if unit == "°" else f"{value:.{2 if value < 1 else 1}f} {unit}"


def stated(value: float) -> float | None:
    return round(float(value), 3) if np.isfinite(value) else None


def _percentile(value: float, others: Floats) -> float | None:
    return round(100 * float(np.mean(others < value)), 1) if np.isfinite(value) else None
