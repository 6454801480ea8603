"""From a distance to a likelihood ratio.

A distance is first set against the distances from each side to the background writers, which gives the
likeness: the standard deviations by which the two sides are closer than strangers are. The log ratio is a
straight line in the likeness, whose crossing and steepness follow the amounts of text and the conditions.
"""

from typing import NamedTuple, Self

import numpy as np

from samehand.arrays import Floats, Integers
from samehand.evidence.fitted import Scale
from samehand.ink.values import DPI

CHARACTERS = (4.0, 1000.0)
"""The amounts of text beyond which nothing was measured, so that the ratio no longer follows them."""
USUAL_WIDTH = 5.0
"""A ballpoint's stroke, in pixels."""
TERMS = (
    "constant",
    "brevity",
    "brevity of both",
    "brevity squared",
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
    centre: Floats
    """The mean of the distances to the background writers, raised to the scale's power."""
    deviation: Floats
    spread: Floats
    """By how much the known samples are less alike than one writer's usually are."""

    def take(self, rows: Integers | slice) -> Self:
        return self._make(column[rows] for column in self)


class Slope(NamedTuple):
    """The log10 ratio of some pairs as a function of their distance."""

    crossing: Floats
    steepness: Floats
    power: float

    def score(self, distances: Floats) -> Floats:
        """The log10 ratio before it is bounded."""
        return self.steepness * (self.crossing - evened(distances, self.power))

    def distance(self, score: Floats | float) -> Floats:
        """The distance that would give this score; 0 where none would."""
        return evened(self.crossing - score / self.steepness, 1 / self.power)


def evened(distances: Floats, power: float) -> Floats:
    raised: Floats = np.maximum(distances, 0, dtype=np.float64) ** power
    return raised


def standing(distances: Floats, power: float) -> tuple[Floats, Floats]:
    """The centre and deviation of each row of distances to the background writers; NaN marks no writer.

    The nearest is left out, since it may be the writer's own page.
    """
    others = np.sort(evened(distances, power), axis=1)[:, 1:]
    present = ~np.isnan(others)
    return others.mean(axis=1, where=present), np.maximum(others.std(axis=1, where=present), 1e-6)


def brevity(characters: Floats) -> Floats:
    """Proportional to the sampling noise of a profile: 1 at 9 characters, 0.1 at 900."""
    noise: Floats = 3 / np.sqrt(np.clip(characters, *CHARACTERS))
    return noise


def terms(questioned: Facts, known: Facts) -> Floats:
    """`TERMS` x pairs. With one sample a side, it does not matter which side is which."""
    first, second = brevity(questioned.characters), brevity(known.characters)
    widths = [np.clip(np.log(side.stroke_width / USUAL_WIDTH), -1, 1) for side in (questioned, known)]
    rows = (
        1.0,
        first + second,
        first * second,
        first**2 + second**2,
        1 - 1 / known.samples,
        np.abs(widths[0] - widths[1]),
        (widths[0] + widths[1]) / 2,
        np.abs(questioned.bitonal - known.bitonal),
        np.minimum(questioned.bitonal, known.bitonal),
        np.clip(np.log2(DPI / np.minimum(questioned.dpi, known.dpi)), 0, 1),
        known.spread,
    )
    return np.stack(np.broadcast_arrays(*rows))


def _strangers(questioned: Facts, known: Facts) -> tuple[Floats, Floats]:
    """The evened distance at which the likeness is 0, and the step that adds 1 to it."""
    weights = 1 / questioned.deviation, 1 / known.deviation
    total = weights[0] + weights[1]
    return (questioned.centre * weights[0] + known.centre * weights[1]) / total, 2 / total


def likeness(distances: Floats, questioned: Facts, known: Facts, power: float) -> Floats:
    centre, step = _strangers(questioned, known)
    return (centre - evened(distances, power)) / step


def slope(scale: Scale, questioned: Facts, known: Facts) -> Slope:
    centre, step = _strangers(questioned, known)
    crossing, log_steepness = np.stack([scale.crossing, scale.steepness]) @ terms(questioned, known)
    return Slope(centre - crossing * step, np.exp(np.clip(log_steepness, -12, 6)) / step, scale.power)
