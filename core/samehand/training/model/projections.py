"""Fitting the projections: regularised linear discriminants on short snippets with changing pens."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import scipy.linalg

from samehand.arrays import Floats
from samehand.batch import in_parallel
from samehand.errors import or_raise
from samehand.methods.learned.extractor import Extractor
from samehand.methods.learned.model import Projection
from samehand.progress import Progress
from samehand.training.model.material import TrainingPage, Writer
from samehand.training.model.redrawing import Field, Hand, Occasion, redrawn_line

HANDS = Hand(), Hand(0.3, 0), Hand(-0.3, 0), Hand(0, 0.35), Hand(0, -0.35)
SNIPPETS = 10
"""For each hand of each writer."""
SNIPPET_CHARACTERS = 25


class Recipe(NamedTuple):
    share: float
    dimensions: int
    ridge: float
    """Added to the within-writer covariance, in units of its mean variance."""
    damping: float
    """Each axis is scaled by its separation to the minus this, as training writers separate too well."""


RECIPES = Recipe(0.4, 160, 0.2, 0.4), Recipe(0.3, 160, 1.0, 0.4), Recipe(0.3, 160, 1.0, 0.4)
"""For the network and the two vocabularies."""


def fit_projections(
    extractor: Extractor, writers: Sequence[Writer], seed: int, progress: Progress
) -> tuple[Projection, ...]:
    job = partial(snippet_tallies, extractor, seed)
    tallies = list(or_raise(in_parallel(job, list(enumerate(writers)), "Measuring snippets", progress)))
    parts = extractor.parts(np.concatenate(tallies))
    return tuple(discriminant(part, recipe) for part, recipe in zip(parts, RECIPES, strict=True))


def snippet_tallies(extractor: Extractor, seed: int, numbered: tuple[int, Writer]) -> Floats:
    """Hands x snippets x tally, each snippet from another occasion."""
    number, writer = numbered
    random = np.random.default_rng([seed, number])
    pages = [writer.pages[index % len(writer.pages)] for index in range(SNIPPETS)]
    return np.array([[_snippet(extractor, page, hand, random) for page in pages] for hand in HANDS])


def _snippet(extractor: Extractor, page: TrainingPage, hand: Hand, random: np.random.Generator) -> Floats:
    occasion, wanted, tallies = Occasion.drawn(random), float(SNIPPET_CHARACTERS), []
    for index in random.permutation(len(page.fields)):
        field, characters = page.fields[index], float(page.characters[index])
        width = field.levels.shape[1]
        kept = max(round(width * min(wanted / characters, 1)), 1)
        left = random.integers(width - kept + 1)
        piece = Field(field.levels[:, left : left + kept], field.anchors)
        tallies.append(extractor.tally(redrawn_line(piece, hand, occasion, random)))
        wanted -= characters
        if wanted < 3:
            break
    total: Floats = np.sum(tallies, axis=0)
    return total


def discriminant(samples: Floats, recipe: Recipe) -> Projection:
    """From writers x samples x features."""
    means = samples.mean(axis=1)
    centre = means.mean(axis=0)
    within, between = (
        _covariance((samples - means[:, None]).reshape(-1, len(centre))),
        _covariance(means - centre),
    )
    within += recipe.ridge * within.trace() / len(centre) * np.eye(len(centre))
    strongest = len(centre) - min(recipe.dimensions, len(means) - 1), len(centre) - 1
    separation, axes = scipy.linalg.eigh(between, within, subset_by_index=strongest)
    scaled = axes * (1 + separation) ** -recipe.damping
    return Projection(centre, np.ascontiguousarray(scaled, np.float32), np.array(recipe.share, np.float32))


def _covariance(deviations: Floats) -> Floats:
    return (deviations.T @ deviations).astype(np.float64) / len(deviations)
