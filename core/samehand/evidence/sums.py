"""Writings as summed tallies, from which `compare` and the calibration take the same steps to a score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from samehand.arrays import Floats, Integers, Mask
from samehand.evidence.fitted import Scale
from samehand.evidence.ratio import Facts, likeness, rarity, slope, terms
from samehand.evidence.shape import SHAPE, STROKE_WIDTH
from samehand.ink.values import Ink
from samehand.methods.base import Method

MOST_SPREAD = 2.0
"""In units of likeness. It caps what two halves of one page, or one odd sample, can do to a threshold."""


@dataclass(frozen=True, eq=False)
class Sums:
    """One row a writing."""

    method: Method
    tallies: Floats
    shapes: Floats
    """The tallies of `SHAPE`."""
    characters: Floats
    bitonal: Floats
    dpi: Floats
    samples: Floats

    @classmethod
    def of(cls, inks: Sequence[Ink], method: Method) -> Self:
        """A row for each page. Each must hold a line."""
        tallies, shapes = (np.array([each.total([ink]) for ink in inks]) for each in (method, SHAPE))
        rows = [(max(ink.characters.count, 0.1), ink.bitonal, ink.dpi, 1) for ink in inks]
        return cls(method, tallies, shapes, *np.array(rows, np.float64).T)

    def __len__(self) -> int:
        return len(self.characters)

    def take(self, rows: Integers | slice) -> Self:
        return replace(self, **{name: value[rows] for name, value in vars(self).items() if name != "method"})

    def pooled(self, members: Mask | None = None) -> Self:
        """A row for each row of `members`, which says whose sum it is; by default one row for all."""
        chosen = np.ones((1, len(self)), np.bool_) if members is None else members
        weights = chosen.astype(self.tallies.dtype)
        characters = chosen @ self.characters
        return type(self)(
            self.method,
            weights @ self.tallies,
            weights @ self.shapes,
            characters,
            chosen @ (self.bitonal * self.characters) / characters,
            np.exp(chosen @ (np.log(self.dpi) * self.characters) / characters),
            chosen @ self.samples,
        )


class Placed(NamedTuple):
    """Profiles, and how they stand among a scale's background writers."""

    profiles: Floats
    facts: Facts

    def take(self, rows: Integers | slice) -> Self:
        return type(self)(self.profiles[rows], self.facts.take(rows))


def place(sums: Sums, scale: Scale, own: Integers | None = None) -> Placed:
    """`own` gives each row's writer among the background writers, or -1, where that is known."""
    profiles = sums.method.finish(sums.tallies).astype(np.float32)
    distances = sums.method.distances(profiles, scale.background)
    if own is not None:
        distances[own >= 0, own[own >= 0]] = np.nan
    widths = np.maximum(SHAPE.finish(sums.shapes)[:, STROKE_WIDTH], 1)
    rarities, spread = rarity(distances, scale), np.zeros(len(sums))
    return Placed(
        profiles, Facts(sums.characters, sums.samples, widths, sums.bitonal, sums.dpi, rarities, spread)
    )


class Split(NamedTuple):
    """Some ways of dividing one writing, with each part compared to the rest."""

    distances: Floats
    part: Facts
    rest: Facts

    def scores(self, scale: Scale) -> Floats:
        return slope(scale, self.part, self.rest).score(self.distances)


def split(sums: Sums, parts: Mask, scale: Scale, own: int = -1) -> Split:
    """Each row of `parts` chooses some rows of `sums`, but not all."""
    count = len(parts)
    placed = place(sums.pooled(np.concatenate([parts, ~parts])), scale, np.full(2 * count, own))
    part, rest = placed.take(slice(count)), placed.take(slice(count, None))
    return Split(sums.method.distances(part.profiles, rest.profiles).diagonal(), part.facts, rest.facts)


def place_writer(samples: Sums, scale: Scale, own: int = -1) -> Placed:
    """A writer's samples as one profile, with their spread.

    The spread is how far each sample's likeness to the rest falls short of the population's. It is shrunk
    towards nothing, as if one more sample had shown the population's own variation.
    """
    placed = place(samples.pooled(), scale, np.array([own]))
    if len(samples) < 2:
        return placed
    distances, part, rest = split(samples, np.eye(len(samples), dtype=np.bool_), scale, own)
    shortfall = scale.usual @ terms(scale, part, rest) - likeness(distances, scale)
    spread = np.clip(shortfall, -MOST_SPREAD, MOST_SPREAD).mean(keepdims=True) * (1 - 1 / len(samples))
    return Placed(placed.profiles, placed.facts._replace(spread=spread))
