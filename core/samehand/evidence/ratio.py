"""From a distance to a likelihood ratio.

The likeness is the distance in the background writers' terms: the standard deviations by which two writings
are closer than those writers are to each other. The log ratio is a straight line in the likeness, whose
crossing and steepness follow the amounts of text, the rarity of both hands, and the conditions.
"""

from typing import NamedTuple, Self

import numpy as np

from samehand.arrays import Floats, Integers
from samehand.evidence.fitted import Scale
from samehand.ink.values import DPI

FEWEST_CHARACTERS = 4.0
"""Nothing shorter is measured, so the ratio follows the amount of text no further down."""
USUAL_WIDTH = 5.0
"""A ballpoint's stroke, in pixels."""
NEIGHBOURS = 0.1
"""The share of the background writers, nearest first, that shows how rare a hand is."""
TERMS = (
    "constant",
    "brevity",
    "brevity of both",
    "brevity squared",
    "log brevity",
    "imbalance",
    "rarity",
    "rarity by own brevity",
    "rarity by other brevity",
    "further samples",
    "pen difference",
    "pen width",
    "one bitonal",
    "both bitonal",
    "low resolution",
    "spread",
)


class Facts(NamedTuple):
    """What the ratio knows of some writings besides their distance: one entry a writing."""

    characters: Floats
    samples: Floats
    stroke_width: Floats
    bitonal: Floats
    """The share of the text that is on bitonal pages."""
    dpi: Floats
    rarity: Floats
    """How far the nearest background writers are, in units of likeness."""
    spread: Floats
    """By how much the known samples are less alike than one writer's usually are."""

    def take(self, rows: Integers | slice) -> Self:
        return type(self)(*(column[rows] for column in self))


class Slope(NamedTuple):
    """The log10 ratio of some pairs as a function of their distance."""

    crossing: Floats
    steepness: Floats
    caution: Floats
    """Divides the steepness on the side of the same writer, for the sake of look-alike hands."""
    power: float

    def score(self, distances: Floats) -> Floats:
        """The log10 ratio before it is bounded."""
        straight = self.steepness * (self.crossing - evened(distances, self.power))
        return np.minimum(straight, straight / self.caution)

    def distance(self, score: Floats | float) -> Floats:
        """The distance that would give this score; 0 where none would."""
        straight = np.maximum(score, score * self.caution)
        return evened(self.crossing - straight / self.steepness, 1 / self.power)


def evened(distances: Floats, power: float) -> Floats:
    raised: Floats = np.maximum(distances, 0, dtype=np.float64) ** power
    return raised


def likeness(distances: Floats, scale: Scale) -> Floats:
    return (scale.origin - evened(distances, scale.power)) / scale.unit


def rarity(distances: Floats, scale: Scale) -> Floats:
    """From rows of distances to the background writers, in which NaN marks one to leave out.

    The very nearest is left out too, since it may be the writer's own page.
    """
    count = max(2, round(NEIGHBOURS * distances.shape[1]))
    rarities: Floats = -likeness(np.sort(distances, axis=1)[:, 1 : 1 + count], scale).mean(axis=1)
    return rarities


def brevity(characters: Floats, most: float) -> Floats:
    """Proportional to the sampling noise of a profile: 1 at 9 characters, 0.1 at 900."""
    noise: Floats = 3 / np.sqrt(np.clip(characters, FEWEST_CHARACTERS, most))
    return noise


def terms(scale: Scale, questioned: Facts, known: Facts) -> Floats:
    """`TERMS` x pairs. With one sample a side, it does not matter which side is which."""
    first, second = (brevity(side.characters, scale.most_characters) for side in (questioned, known))
    widths = [np.clip(np.log(side.stroke_width / USUAL_WIDTH), -1, 1) for side in (questioned, known)]
    rows = (
        1.0,
        first + second,
        first * second,
        first**2 + second**2,
        np.log(first * second),
        np.log(first / second) ** 2,
        questioned.rarity + known.rarity,
        questioned.rarity * first + known.rarity * second,
        questioned.rarity * second + known.rarity * first,
        1 - 1 / known.samples,
        np.abs(widths[0] - widths[1]),
        (widths[0] + widths[1]) / 2,
        np.abs(questioned.bitonal - known.bitonal),
        np.minimum(questioned.bitonal, known.bitonal),
        np.clip(np.log2(DPI / np.minimum(questioned.dpi, known.dpi)), 0, 1),
        known.spread,
    )
    return np.stack(np.broadcast_arrays(*rows))


def slope(scale: Scale, questioned: Facts, known: Facts) -> Slope:
    coefficients = np.stack([scale.crossing, scale.steepness, scale.caution])
    crossing, log_steepness, log_caution = coefficients @ terms(scale, questioned, known)
    steepness, caution = np.exp(np.clip(log_steepness, -12, 6)), np.exp(np.clip(log_caution, 0, 6))
    return Slope(scale.origin - crossing * scale.unit, steepness / scale.unit, caution, scale.power)
