"""Writings as rows of sums, kind by kind, so that many can be compared with many at once."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from samehand.arrays import Floats, Integers
from samehand.evidence.fitted import RatioModel
from samehand.evidence.ratio import Covariates, rarity, terms, z_score
from samehand.ink.description import KINDS, SCRIPTS
from samehand.measurement.conditions import USUAL_SIZE
from samehand.measurement.kinds import SIGNATURE
from samehand.measurement.values import Item, Part
from samehand.methods.base import Method

LEAST_CHARACTERS = 5
"""On a side. Fewer are a letter or two, whose likeness is that of the letters rather than of the hands."""
PLAUSIBLE_KIND = 0.05
ANY_KIND = len(KINDS)
"""Stands for all of a writing, whatever its kinds."""
MOST_SPREAD = 2.0
"""As a z-score. It caps what two halves of one page, or one odd sample, can do to a threshold."""
_CONDITIONS = 7
"""A row starts with the characters and the samples, and then five means times the characters."""
_BLOCK = 64


class ReferencedProfiles(NamedTuple):
    """Profiles, and how they stand among a ratio's background writers."""

    profiles: Floats
    covariates: Covariates

    def take(self, rows: Integers | slice) -> Self:
        return type(self)(self.profiles[rows], self.covariates.take(rows))


class Views(NamedTuple):
    """Some writings in each of their plausible orientations, one writing after another."""

    referenced: ReferencedProfiles
    starts: Integers
    """Each writing's first row, which is its likeliest."""
    doubts: Floats
    """The log10 of each row's chance over that of its writing's likeliest."""


class Sides:
    """Each writing is some items. What is worked out for a kind and a ratio is kept."""

    def __init__(self, writings: Sequence[Sequence[Item]], method: Method) -> None:
        self.method = method
        self.writings = [[item for item in items if item.measurement.whole] for items in writings]
        self._views: dict[tuple[int, int], tuple[RatioModel, Views]] = {}
        self.characters = np.zeros((len(writings), ANY_KIND + 1))
        """Writings x kinds: how much may be of each kind, and last how much there is."""
        self.chances = np.zeros((len(writings), len(KINDS)))
        """That this much is of that kind."""
        self.parts = np.zeros((len(writings), len(KINDS)), np.intp)
        """Equal for two kinds that are readings of the same lines."""
        for row, items in enumerate(self.writings):
            for item in items:
                for number, (part, chances) in enumerate(_parts_of(item)):
                    self.characters[row, ANY_KIND] += part.characters
                    for kind, chance in enumerate(chances):
                        if chance >= PLAUSIBLE_KIND:
                            self.characters[row, kind] += part.characters
                            self.chances[row, kind] += part.characters * chance
                            self.parts[row, kind] = number
        self.chances /= np.maximum(self.characters[:, :ANY_KIND], 1e-9)
        self.chances[:, :SIGNATURE][self.characters[:, :SIGNATURE] < LEAST_CHARACTERS] = 0
        self.samples = np.array([len(items) for items in self.writings], np.intp)

    @cached_property
    def scripts(self) -> Floats:
        """Writings x `SCRIPTS`: each script's likelihood, averaged over the samples."""
        rows = [
            [item.measurement.scripts for item in items] or [(0.0,) * len(SCRIPTS)] for items in self.writings
        ]
        return np.array(
            [np.exp(each).mean(axis=0) if len(each) > 1 else np.exp(each[0]) for each in rows]
        ).reshape(-1, len(SCRIPTS))

    def views(self, kind: int, model: RatioModel) -> Views:
        """Of the writings that may hold this kind."""
        if (kind, id(model)) not in self._views:
            self._views[kind, id(model)] = model, self.viewed(kind, model)
        return self._views[kind, id(model)][1]

    def between_samples(self, row: int, kind: int) -> float | None:
        """The mean distance between a writer's samples, which is Kore and Apte's threshold."""
        samples = [sums for item in self.writings[row] if (sums := _sums_of(item, kind)) is not None]
        if len(samples) < 2:
            return None
        profiles = self.method.finish(np.array([sums[0, _CONDITIONS:] for sums in samples]))
        return float(self.method.distances(profiles, profiles)[np.triu_indices(len(samples), 1)].mean())

    def profiles(self) -> Floats:
        """Of all of each writing, its likeliest way up."""
        sums = [
            np.sum([own[0] for item in items if (own := _sums_of(item, ANY_KIND)) is not None], axis=0)
            for items in self.writings
        ]
        return self.method.finish(np.array(sums)[:, _CONDITIONS:])

    def viewed(self, kind: int, model: RatioModel) -> Views:
        """`views`, worked out anew."""
        rows: list[Floats] = []
        doubts, starts, samples, owners = [], [], [], []
        for row in np.flatnonzero(self.characters[:, kind]).tolist():
            own = [
                (item.measurement.flips, sums)
                for item in self.writings[row]
                if (sums := _sums_of(item, kind)) is not None
            ]
            starts.append(len(rows))
            if len(own) == 1:
                flips, sums = own[0]
                rows += list(sums)
                doubts += [chance / flips[0][1] for _, chance in flips]
                continue
            # Each sample is taken its likeliest way; all that can be are then turned alike.
            likeliest = np.array([sums[0] for _, sums in own])
            turns = [
                {flip ^ flips[0][0]: (chance, sums[n]) for n, (flip, chance) in enumerate(flips)}
                for flips, sums in own
            ]
            for turn in sorted(set.intersection(*map(set, turns))):
                rows.append(np.sum([each[turn][1] for each in turns], axis=0))
                doubts.append(min(each[turn][0] / each[0][0] for each in turns))
            samples.append(likeliest)
            owners += [len(starts) - 1] * len(own)
        whole, first = referenced(np.array(rows), self.method, model), np.array(starts)
        if samples:
            each, writers = np.concatenate(samples), np.array(owners)
            rests = np.array(rows)[first[writers]] - each
            spreads = np.bincount(writers, _shortfalls(each, rests, self.method, model), len(first))
            counts = whole.covariates.samples[first]
            # Shrunk as if one more sample had shown the population's own variation.
            whole.covariates.spread[:] = np.repeat(
                spreads / counts * (1 - 1 / counts), np.diff(first, append=len(rows))
            )
        return Views(whole, first, np.log10(doubts))


def referenced(sums: Floats, method: Method, model: RatioModel) -> ReferencedProfiles:
    assert model.background is not None
    tallies, (characters, samples) = sums[:, _CONDITIONS:], sums[:, :2].T
    width, bitonal, dpi, size, chance = sums[:, 2:_CONDITIONS].T / characters
    profiles = method.finish(tallies).astype(np.float32)
    size = size if method.sees_size else np.full(len(sums), USUAL_SIZE)
    conditions = characters, samples, width, bitonal, dpi, size, np.clip(1 - chance, 0, 1)
    rarities = rarity(method.distances(profiles, model.background), model)
    return ReferencedProfiles(
        profiles, Covariates(*conditions, *method.signal_and_noise(tallies), rarities, np.zeros(len(sums)))
    )


def sums_of(part: Part, chance: float = 1.0, tallies: Floats | None = None) -> Floats:
    """A row for each orientation, or for each of some other `tallies`. Rows add up over parts and samples."""
    if tallies is None:
        tallies = np.frombuffer(b"".join(part.tallies), "<f4").reshape(len(part.tallies), -1)
    sums = np.empty((len(tallies), _CONDITIONS + tallies.shape[1]))
    count = part.characters
    sums[:, :_CONDITIONS] = (
        count,
        1,
        *(count * mean for mean in (part.stroke_width, part.bitonal, part.dpi, part.size, chance)),
    )
    sums[:, _CONDITIONS:] = tallies
    return sums


def _parts_of(item: Item) -> list[tuple[Part, tuple[float, ...]]]:
    whole = item.measurement.whole
    assert whole
    if item.kind:
        return [(whole, tuple(float(kind == item.kind) for kind in KINDS))]
    return [(part, part.kinds) for part in item.measurement.parts or (whole,)]


def _sums_of(item: Item, kind: int) -> Floats | None:
    """What the item has of this kind, as one sample."""
    found = [
        sums_of(part, 1.0 if kind == ANY_KIND else chances[kind])
        for part, chances in _parts_of(item)
        if kind == ANY_KIND or chances[kind] >= PLAUSIBLE_KIND
    ]
    for further in found[1:]:
        found[0] += further
        found[0][:, 1] = 1
    return found[0] if found else None


def _shortfalls(samples: Floats, rests: Floats, method: Method, model: RatioModel) -> Floats:
    """How far each sample's likeness to the rest of its writer's falls short of the population's."""
    sample, rest = referenced(samples, method, model), referenced(rests, method, model)
    blocks = (slice(start, start + _BLOCK) for start in range(0, len(samples), _BLOCK))
    distances = np.concatenate(
        [method.distances(sample.profiles[b], rest.profiles[b]).diagonal() for b in blocks]
    )
    shortfalls = model.usual @ terms(model, sample.covariates, rest.covariates) - z_score(distances, model)
    return np.asarray(np.clip(shortfalls, -MOST_SPREAD, MOST_SPREAD))
