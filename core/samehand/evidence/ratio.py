"""From a distance to a likelihood ratio.

The z-score is the number of standard deviations by which two writings are closer than different writers are.
The log ratio is a straight line in it, whose crossing and steepness follow the amounts of text, how common
both hands are, the writer's own variation, and the conditions.
"""

from typing import Any, NamedTuple, Self

import numpy as np

from samehand.arrays import Floats
from samehand.evidence.fitted import RatioModel
from samehand.ink.values import DPI
from samehand.measurement.conditions import USUAL_SIZE

FEWEST_CHARACTERS = 4.0
"""Nothing shorter is measured, so the ratio follows the amount of text no further down."""
USUAL_WIDTH = 5.0
"""A ballpoint's stroke, in pixels."""
NEIGHBOURS = 0.1
"""The share of the background writers, nearest first, that shows how rare a hand is."""
AMOUNT_TERMS = "constant", "brevity", "brevity of both", "brevity squared", "log brevity", "imbalance"
TERMS = (
    *AMOUNT_TERMS,
    *("rarity", "rarity by own brevity", "rarity by other brevity", "further samples"),
    *("pen difference", "pen width", "one bitonal", "both bitonal", "low resolution", "spread"),
    *("size difference", "unusual size", "signal", "signal by brevity", "noise", "other forms"),
)
"""A format 1 calibration has those up to the spread."""
SIGNATURE_TERMS = "constant", "simplicity", "fewness of specimens"


class Covariates(NamedTuple):
    """What the ratio knows of some writings besides their distance: one entry a writing."""

    characters: Floats
    """Or a signature's complexity."""
    samples: Floats
    stroke_width: Floats
    bitonal: Floats
    """The share of the text that is on bitonal pages."""
    dpi: Floats
    size: Floats
    """The usual one, for a method that does not see it."""
    other_kinds: Floats
    """The chance that the writing is of another kind than is being judged."""
    signal: Floats
    noise: Floats
    """See `Method.signal_and_noise`."""
    rarity: Floats
    """How far the nearest background writers are, as a z-score."""
    spread: Floats
    """By how much the known samples are less alike than one writer's usually are."""

    def take(self, rows: Any) -> Self:
        return type(self)(*(column[rows] for column in self))


class Slope(NamedTuple):
    """The log10 ratio of some pairs as a function of their distance."""

    crossing: Floats
    steepness: Floats
    above: Floats
    below: Floats
    """These divide the steepness on the side of the same writer, and on the other."""
    power: Floats

    def score(self, distances: Floats) -> Floats:
        """The log10 ratio before it is bounded."""
        straight = self.steepness * (self.crossing - evened(distances, self.power))
        return straight / np.where(straight > 0, self.above, self.below)

    def distance(self, score: Floats | float) -> Floats:
        """The distance that would give this score; 0 where none would."""
        straight = score * np.where(np.greater(score, 0), self.above, self.below)
        return evened(self.crossing - straight / self.steepness, 1 / self.power)


def evened(distances: Floats, power: Floats | float) -> Floats:
    raised: Floats = np.maximum(distances, 0, dtype=np.float64) ** power
    return raised


def z_score(distances: Floats, model: RatioModel) -> Floats:
    return (model.origin - evened(distances, model.power)) / model.unit


def rarity(distances: Floats, model: RatioModel) -> Floats:
    """From rows of distances to the background writers, but the very nearest, who may be the writer."""
    count = max(2, round(NEIGHBOURS * distances.shape[1]))
    nearest = np.sort(distances, axis=1)[:, 1 : 1 + count]
    return np.asarray(-z_score(nearest, model).mean(axis=1))


def brevity(characters: Floats, most: float) -> Floats:
    """Proportional to the sampling noise of a profile: 1 at 9 characters, 0.1 at 900."""
    noise: Floats = 3 / np.sqrt(np.clip(characters, FEWEST_CHARACTERS, most))
    return noise


def terms(model: RatioModel, questioned: Covariates, known: Covariates) -> Floats:
    """`TERMS` or `SIGNATURE_TERMS` x the shape to which the two sides broadcast."""
    first, second = (brevity(side.characters, model.most_characters) for side in (questioned, known))
    if model.background is None:
        return np.stack(np.broadcast_arrays(1.0, np.log(second), 1 / np.sqrt(known.samples)))
    widths = [np.clip(np.log(side.stroke_width / USUAL_WIDTH), -1, 1) for side in (questioned, known)]
    sizes = [np.clip(np.log(side.size / USUAL_SIZE), -1.5, 1.5) for side in (questioned, known)]
    signals = np.log(questioned.signal), np.log(known.signal)
    rarities = [np.minimum(side.rarity, model.most_rarity) for side in (questioned, known)]
    rows = (
        1.0,
        first + second,
        first * second,
        first**2 + second**2,
        np.log(first) + np.log(second),
        (np.log(first) - np.log(second)) ** 2,
        rarities[0] + rarities[1],
        rarities[0] * first + rarities[1] * second,
        rarities[0] * second + rarities[1] * first,
        1 - 1 / known.samples,
        np.abs(widths[0] - widths[1]),
        (widths[0] + widths[1]) / 2,
        np.abs(questioned.bitonal - known.bitonal),
        np.minimum(questioned.bitonal, known.bitonal),
        np.clip(np.log2(DPI / np.minimum(questioned.dpi, known.dpi)), 0, 1),
        known.spread,
        np.abs(sizes[0] - sizes[1]),
        np.abs(sizes[0] + sizes[1]) / 2,
        signals[0] + signals[1],
        (signals[0] + signals[1]) * (first + second),
        np.log((questioned.noise + known.noise) / 2),
        np.abs(np.sqrt(questioned.other_kinds) - np.sqrt(known.other_kinds)),
    )
    return np.stack(np.broadcast_arrays(*rows))


def slope(model: RatioModel, questioned: Covariates, known: Covariates) -> Slope:
    coefficients = np.vstack([model.crossing, model.steepness, model.shrinkage])
    crossing, log_steepness, *shrinkage = np.tensordot(coefficients, terms(model, questioned, known), 1)
    above, below = np.exp(np.clip(shrinkage, 0, 6))
    # Two hands that are both stranger than the population's may be alike through a school that it lacks.
    above = above * (1 + np.clip(np.minimum(questioned.rarity, known.rarity) - model.strange_from, 0, 1))
    steepness = np.exp(np.clip(log_steepness, -12, 6)) / model.unit
    return Slope(
        model.origin - crossing * model.unit, steepness, above, below, np.full_like(above, model.power)
    )
