"""Judging one questioned writing against one or very many known writers."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np
from msgspec import Struct

from samehand.arrays import Floats
from samehand.errors import InputError
from samehand.evidence import reasons
from samehand.evidence.calibration import Calibration
from samehand.evidence.checks import copies, familiarity, kinds, words
from samehand.evidence.described import STRAY_SCORE, Lineup, Profile, Writing, unpacked
from samehand.evidence.finding import Decision
from samehand.evidence.fitted import Scale
from samehand.evidence.limits import Limits
from samehand.evidence.ratio import rarity, slope
from samehand.evidence.reliability import bounds_at, parzen_at
from samehand.evidence.sums import Placed
from samehand.measurement.values import Kind
from samehand.methods import method_named

COPY_SCORE = 0.0
"""Pages that the default model finds less alike than this are no copies, and are spared the slower check."""
CORE_SCORE = 1.0
"""Where known samples stray, `same` needs this score against those that may be the writer's own."""
WORDS_SCORE = 1.0
"""What a few words on both sides add to the score of any two hands, and so to what `same` needs."""
RESIZED_SCORE = 1.0
"""Where both writings have an unusual size, `same` needs this score between them at the usual one."""
ALIKE_SCORE = 0.3
"""A side that reaches this score, a ratio of 2, once it is resized is not called `different`."""
ALIKE_DISTANCE = 0.7
"""The default model gives no such score beyond this distance, so most pairs need none computed."""


class Verdict(Struct, frozen=True):
    """The fields of the same name in a `Finding`."""

    decision: Decision
    reasons: tuple[str, ...]
    distance: float | None
    threshold: float | None
    score: float | None
    log10_lr: float | None
    bounded: bool = False
    kind: Kind = "text"


@dataclass(frozen=True, eq=False)
class Verdicts:
    """One entry a known writer; NaN where a side has nothing to measure. Rank by `score`."""

    questioned: Writing
    lineup: Lineup
    calibration: Calibration
    limits: Limits
    distance: Floats
    threshold: Floats
    """Each writer's own."""
    score: Floats

    def row(self, index: int) -> Verdict:
        """The decision on one writer, after the checks that concern the pair."""
        questioned, known = self.questioned, self.lineup.writings[index]
        faults = questioned.faults + known.faults
        distance, score = float(self.distance[index]), float(self.score[index])
        if math.isnan(distance):
            return Verdict("unsuitable", faults, None, None, None, None)
        tables = self.calibration.fitted.tables
        amounts = questioned.side.characters, known.side.characters
        threshold = known.between_samples
        if self.limits.threshold == "own":
            threshold = float(self.threshold[index])
        elif self.limits.threshold == "parzen":
            threshold = parzen_at(tables, *amounts, self.limits.balance)[0]

        lowest, highest = bounds_at(tables, *amounts)
        log10_lr = min(max(score, lowest), highest)
        decision, why = _decide(log10_lr, log10_lr != score, self.limits)
        if faults := faults or self._copies(known, score, decision) or self._second_hand(known):
            return Verdict("unsuitable", faults, distance, threshold, score, None)
        if doubts := self._doubts(known, decision) or self._word_doubts(known, score, decision):
            return Verdict("inconclusive", doubts, distance, threshold, score, None)
        if threshold is None:
            decision, why = "inconclusive", (*why, reasons.NEEDS_TWO_SAMPLES)
        elif self.limits.threshold != "own" and (distance < threshold) != (log10_lr > 0):
            decision, why = "inconclusive", (*why, reasons.disagrees(self.limits.threshold))
        return Verdict(decision, why, distance, threshold, score, log10_lr, log10_lr != score)

    def _model_score(self, known: Profile | None, questioned: Profile | None = None) -> float:
        questioned = questioned or self.questioned.model_profile or self.questioned.profile
        assert questioned and known
        scale = self.calibration.fitted.screen.scale
        return float(_scores("default", scale, unpacked([questioned]), unpacked([known]))[2][0])

    def _copies(self, known: Writing, score: float, decision: Decision) -> tuple[str, ...]:
        if not (self.questioned.sketches and known.sketches):
            return ()
        if known.model_profile:
            score = self._model_score(known.model_profile)
        # Among stray samples, a copy need not raise the score.
        if decision != "same" and score < COPY_SCORE and not known.cores:
            return ()
        for (first, mine), (second, theirs) in product(self.questioned.sketches, known.sketches):
            if copies.same_writing(mine, theirs):
                return (
                    reasons.same_writing(self.questioned.side.samples[first], known.side.samples[second]),
                )
        return ()

    def _second_hand(self, known: Writing) -> tuple[str, ...]:
        """Halves that differ are two hands if one is this writer's and the other is not."""
        if not (halves := self.questioned.halves):
            return ()
        scores = [self._model_score(known.model_profile or known.profile, half) for half in halves.profiles]
        return (halves.reason,) if min(scores) <= STRAY_SCORE and max(scores) >= CORE_SCORE else ()

    def _doubts(self, known: Writing, decision: Decision) -> tuple[str, ...]:
        screen, sides = self.calibration.fitted.screen, (self.questioned.kind, known.kind)
        clashes = kinds.clashes(np.array(sides[0]), np.array(sides[1]), screen)
        if clashes.signatures:
            return (reasons.signature(*(bool(side & kinds.Kind.SHORT_AND_TALL) for side in sides)),)
        if clashes.capitals:
            return (reasons.capitals(*(bool(side & kinds.Kind.CAPITALS) for side in sides)),)
        if familiarity.both_unusual(
            np.array(self.questioned.strangeness), np.array(known.strangeness), screen.familiarity
        ):
            return (reasons.both_unusual(self.calibration.population),)
        if decision == "different" and (sides[0] | sides[1]) & kinds.Kind.FAX:
            return (reasons.DIFFERS_BY_FAX,)
        if decision == "same" and any(self._model_score(core) < CORE_SCORE for core in known.cores):
            return (reasons.RESTS_ON_STRAY,)
        return self._size_doubts(known, decision)

    def _word_doubts(self, known: Writing, score: float, decision: Decision) -> tuple[str, ...]:
        if decision != "same" or score - WORDS_SCORE >= math.log10(self.limits.same):
            return ()
        sides = [
            [(sketch, writing.side.samples[index].characters.count) for index, sketch in writing.sketches]
            for writing in (self.questioned, known)
        ]
        return (reasons.RESTS_ON_WORDS,) if all(sides) and words.same_words(*sides) else ()

    def _size_doubts(self, known: Writing, decision: Decision) -> tuple[str, ...]:
        mine, theirs = self.questioned.usual_size, known.usual_size
        if decision == "same" and mine and theirs and self._model_score(theirs, mine) < RESIZED_SCORE:
            return (reasons.RESTS_ON_SIZE,)
        if decision == "different":
            (mine, *my_others), (theirs, *their_others) = _sizes(self.questioned), _sizes(known)
            pairs = [(each, theirs) for each in my_others] + [(mine, each) for each in their_others]
            if any(self._alike(*pair) for pair in pairs):
                return (reasons.DIFFERS_BY_SIZE,)
        return ()

    def _alike(self, questioned: Profile, known: Profile) -> bool:
        rows = (np.frombuffer(each.values, "<f4")[None] for each in (questioned, known))
        near = method_named("default").distances(*rows).item() < ALIKE_DISTANCE
        return near and self._model_score(known, questioned) >= ALIKE_SCORE


def _sizes(writing: Writing) -> list[Profile]:
    """The default model's profile of a writing as it is, and then at other sizes."""
    profiles = writing.model_profile or writing.profile, writing.usual_size, *writing.guessed_sizes
    return [profile for profile in profiles if profile]


def judge(
    questioned: Writing, lineup: Lineup, calibration: Calibration, limits: Limits | None = None
) -> Verdicts:
    if not {questioned.calibration, *lineup.calibrations} <= {calibration.sha256}:
        raise InputError("The writings were described for another calibration, and must be measured again")
    figures = np.full((3, len(lineup.writings)), np.nan)
    if questioned.profile and lineup.measured.any():
        mine = unpacked([questioned.profile])
        figures[:, lineup.measured] = _scores(
            calibration.method, calibration.fitted.scale, mine, lineup.placed
        )
    return Verdicts(questioned, lineup, calibration, limits or Limits(), *figures)


def part_scores(
    profiles: Floats, characters: Floats, questioned: Writing, known: Writing, calibration: Calibration
) -> Floats:
    """The scores of parts of the questioned writing, given their profiles and characters.

    Both writings must have a profile. The parts are taken to share the whole's pen and scan.
    """
    assert questioned.profile and known.profile
    scale, method = calibration.fitted.scale, method_named(calibration.method)
    rarities = rarity(method.distances(profiles, scale.background), scale)
    facts = unpacked([questioned.profile]).facts._replace(characters=np.asarray(characters), rarity=rarities)
    theirs = unpacked([known.profile])
    return slope(scale, facts, theirs.facts).score(method.distances(profiles, theirs.profiles)[:, 0])


def _scores(method: str, scale: Scale, questioned: Placed, known: Placed) -> tuple[Floats, Floats, Floats]:
    """The distance, threshold and score of one writing against some."""
    distances = np.maximum(method_named(method).distances(questioned.profiles, known.profiles)[0], 0)
    line = slope(scale, questioned.facts, known.facts)
    return distances, line.distance(0.0), line.score(distances)


def _decide(log10_lr: float, bounded: bool, limits: Limits) -> tuple[Decision, tuple[str, ...]]:
    if log10_lr >= math.log10(limits.same):
        return "same", ()
    if log10_lr <= math.log10(limits.different):
        return "different", ()
    limit = limits.same if log10_lr > 0 else limits.different
    return "inconclusive", (reasons.short_of_limit(log10_lr, limit, bounded),)
