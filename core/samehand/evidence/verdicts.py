"""The judge: any questioned writings against any writers.

The window, the commands, the gallery, the explanation, the validation and the tables of stated rates all call
it. `scores` compares all pairs at once. What needs a closer look is checked here, for the pairs that are
asked.
"""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from msgspec import structs

from samehand.arrays import Floats, Mask
from samehand.evidence import reasons, signatures
from samehand.evidence.calibration import Calibration, shipped_calibration
from samehand.evidence.finding import Decision, Finding, Verdict
from samehand.evidence.fitted import Population
from samehand.evidence.limits import Limits
from samehand.evidence.reliability import parzen_at
from samehand.evidence.ruling import Ruling
from samehand.evidence.samples import Agreement, agreement, copied_pages, sorted_samples
from samehand.evidence.scores import PLAUSIBLE, Cover, Ratio, Scores, nearest_to_one, score_all
from samehand.evidence.sides import PLAUSIBLE_KIND
from samehand.evidence.stating import finding_of
from samehand.evidence.suitability import faults_of, too_little
from samehand.evidence.writing import Lineup, Writing, line_up
from samehand.ink.description import KINDS, Kind
from samehand.measurement.values import Hand, Item

__all__ = ["Agreement", "Matrix", "Verdict", "Verdicts", "agreement", "judge", "judge_all"]

CLOSER_LOOK = 0.2
"""The share of a method's highest log ratio above which a pair may be a copy or the same words."""


@dataclass(frozen=True, eq=False)
class Matrix:
    """Questioned x known. Each questioned writing is one item."""

    questioned: Lineup
    known: Lineup
    calibration: Calibration
    limits: Limits
    _rulings: dict[tuple[int, int], Ruling] = field(default_factory=dict, repr=False)
    _others: dict[tuple[int, int | Kind], "Matrix"] = field(default_factory=dict, repr=False)

    @cached_property
    def scores(self) -> Scores:
        return score_all(
            self.questioned.sides(self.calibration),
            self.known.sides(self.calibration),
            self.calibration.fitted,
        )

    def verdict(self, row: int, column: int) -> Verdict:
        ruling = self.ruling(row, column)
        ratio, kind = ruling.ratio, ruling.kind
        if ratio is None:
            return Verdict(ruling.refusal or "unsuitable", ruling.reasons, None, None, None, None, kind=kind)
        threshold = self._threshold(column, ruling, ratio)
        if ruling.refusal:
            return Verdict(
                ruling.refusal, ruling.reasons, ratio.distance, threshold, ratio.score, None, kind=kind
            )
        decision, why = _decide(ratio, self.limits.for_kind(ratio.population.kind))
        if threshold is None:
            decision, why = "inconclusive", (*why, reasons.NEEDS_TWO_SAMPLES)
        elif self.limits.threshold != "own" and (ratio.distance < threshold) != (ratio.log10_lr > 0):
            decision, why = "inconclusive", (*why, reasons.disagrees(self.limits.threshold))
        why = ruling.reasons + why if decision == "inconclusive" else ()
        return Verdict(
            decision, why, ratio.distance, threshold, ratio.score, ratio.log10_lr, ratio.bounded, kind
        )

    def finding(self, row: int, column: int, rated: bool = True) -> Finding:
        ruling, samples = self.ruling(row, column), sorted_samples(self.known, column, self.calibration)
        sides = self.questioned.whole(row), self.known.whole(column)
        return finding_of(
            self.verdict(row, column),
            ruling,
            *sides,
            samples,
            self.calibration,
            self.limits,
            self._between(column, ruling),
            rated,
        )

    def outcomes(self, wanted: Mask) -> tuple[Floats, Floats, Floats, Floats]:
        """The distance, score and reported log10 ratio of the wanted pairs, and decisions as 1, 0, -1.

        They are those of `verdict`, with NaN for None. Only the pairs that need it are looked at one by one.
        """
        scores, low, high = self.scores, math.log10(self.limits.different), math.log10(self.limits.same)
        plain, sound = self._plain
        reported = np.where(sound, scores.log10_lr, np.nan)
        figures = np.array(
            [scores.figures[0], scores.score, reported, 1.0 * (reported >= high) - (reported <= low)]
        )
        for row, column in np.argwhere(wanted & ~plain).tolist():
            found = self.verdict(row, column)
            own = (
                found.distance,
                found.score,
                found.log10_lr,
                {"same": 1, "different": -1}.get(found.decision, 0),
            )
            figures[:, row, column] = [np.nan if each is None else each for each in own]
        distances, score, log10_lr, decisions = figures[:, wanted]
        return distances, score, log10_lr, decisions

    def ruling(self, row: int, column: int) -> Ruling:
        if (row, column) not in self._rulings:
            self._rulings[row, column] = self._ruled(row, column)
        return self._rulings[row, column]

    @cached_property
    def _closer_look(self) -> float:
        highest = float(self.calibration.fitted.populations[0].tables.bounds.max())
        return min(CLOSER_LOOK * highest, math.log10(self.limits.same) / 2)

    @cached_property
    def _plain(self) -> tuple[Mask, Mask]:
        """The pairs that need no closer look, and those of which neither side is turned away by itself."""

        def state(lineup: Lineup, n: int) -> tuple[bool, bool]:
            items = lineup.writings[n].items
            if lineup is self.known:
                samples = sorted_samples(lineup, n, self.calibration)
                unusual = bool(samples.hands or samples.specimens or self._known_hands(n))
            else:
                unusual = bool(_hands_of(lineup.whole(n).items[0]))
            unusual |= any(each.kind == "signature" for each in items)
            faults = faults_of(items, self.calibration, "known") or too_little(items, "known")
            return not unusual, not faults

        rows, columns = (
            np.array([state(each, n) for n in range(len(each.writings))]).T
            for each in (self.questioned, self.known)
        )
        ordinary, sound = rows[:, :, None] & columns[:, None]
        ordinary &= (self.scores.score <= self._closer_look) & (self.scores.signature < PLAUSIBLE)
        return ordinary & (self.limits.threshold == "own" and not self.calibration.familiarity), sound

    def _ruled(self, row: int, column: int) -> Ruling:
        samples = sorted_samples(self.known, column, self.calibration)
        (item,), known = self.questioned.whole(row).items, self.known.whole(column).items
        if samples.hands:
            groups = self._others.get((-1, column)) or self._others.setdefault(
                (-1, column), judge_all(self.questioned, samples.hands, self.calibration)
            )
            ruling = _of_groups(
                [groups.ruling(row, n) for n in range(len(samples.hands.writings))], samples.majority
            )
            left_out = tuple(known[n] for n in (*samples.repeats, *samples.unusable))
            return _as_tracing(ruling, item, left_out) or ruling
        ruling = self._as_signature(row, column, samples.specimens) or self._as_writing(row, column)
        faults = faults_of([item], self.calibration, "questioned") + faults_of(
            known, self.calibration, "known"
        )
        if ruling.kind != "signature":
            faults = faults or too_little([item], "questioned") + too_little(known, "known")
        if faults:
            return replace(ruling, refusal="unsuitable", reasons=faults)
        if ruling.copy or not ruling.ratio:
            return ruling
        for sample in known if ruling.ratio.score > self._closer_look and ruling.kind != "signature" else ():
            if pages := copied_pages(item, sample):
                return ruling.copied(item, sample, pages, "unsuitable")
        if not ruling.refusal and _covers_hands(item, ruling.kind):
            ruling = self._with_other_hands(row, column, ruling)
        if not ruling.refusal and self._known_hands(column) and _covers_hands(known[0], ruling.kind):
            parts = judge(self.questioned.whole(row), _by_hand(known[0], ruling.kind), self.calibration)
            ruling = _unless_against(ruling, parts.matrix.scores.score[0], known[0])
        return (
            self._with_present_model(item, known, ruling)
            if self.calibration.familiarity and not ruling.refusal
            else ruling
        )

    def _as_writing(self, row: int, column: int) -> Ruling:
        """With the reading as an imitation beside it, where that is plausible."""
        scores, (item,), known = self.scores, self.questioned.whole(row).items, self.known.whole(column).items
        cover = Cover(scores.cover[row, column])
        ratio = None if np.isnan(scores.score[row, column]) else scores.ratio(row, column)
        if cover != Cover.COVERED or not ratio:
            why = reasons.not_covered(cover, item, known, self.calibration.population)
            return Ruling(
                item.kind or item.measurement.kind,
                ratio,
                "unsuitable" if cover == Cover.NO_POPULATION else "inconclusive",
                (why,),
            )
        ruling = Ruling(ratio.population.kind, ratio)
        if abs(ratio.log10_lr) < abs(ratio.score) and not ratio.bounded:
            ruling = replace(ruling, reasons=(reasons.KIND_IN_DOUBT,))
        if ratio.score > self._closer_look and signatures.same_words(item, known):
            return replace(ruling, refusal="inconclusive", reasons=(reasons.SAME_WORDS,))
        own = signatures.signatures_in(item)
        if (
            scores.signature[row, column] >= PLAUSIBLE
            and len(own) == 1
            and any(map(signatures.signatures_in, known))
        ):
            population = _signatures_of(self.calibration) or _signatures_of(shipped_calibration())
            signed = signatures.signature_ratio(own[0], known, population).log10_lr if population else 0.0
            return ruling.held_to(signed, reasons.MAY_BE_SIGNATURE)
        return ruling

    def _as_signature(self, row: int, column: int, specimens: bool) -> Ruling | None:
        """None unless both sides are signatures, by their kind or by being the same few words."""
        scores, (item,), known = self.scores, self.questioned.whole(row).items, self.known.whole(column).items
        own, chance = signatures.signatures_in(item), scores.signature[row, column]
        for side in [item], known:
            if side and all(each.kind == "signature" and not signatures.signatures_in(each) for each in side):
                why = reasons.about(side[0], 0, reasons.NOT_ONE_SIGNATURE)
                return Ruling("signature", None, "unsuitable", (why,))
        if not own or not any(map(signatures.signatures_in, known)):
            return None
        suspect = chance >= PLAUSIBLE or not scores.score[row, column] <= self._closer_look
        if not (specimens or chance >= 1 - PLAUSIBLE or (suspect and signatures.same_words(item, known))):
            return None
        ranked = None if np.isnan(scores.score[row, column]) else scores.ratio(row, column)
        if len(own) > 1:
            return Ruling("signature", ranked, "unsuitable", (reasons.several_signatures(len(own)),))
        population = _signatures_of(self.calibration)
        ruling = Ruling(
            "signature", signatures.signature_ratio(own[0], known, population) if population else ranked
        )
        unfitted = replace(ruling, refusal="inconclusive", reasons=(reasons.NO_SIGNATURES,))
        return _as_tracing(ruling, item, known) or (ruling if population else unfitted)

    def _known_hands(self, column: int) -> tuple[Hand, ...]:
        return _hands_of(self.known.whole(column).items[0]) if self.known.writings[column].in_question else ()

    def _with_other_hands(self, row: int, column: int, ruling: Ruling) -> Ruling:
        (item,) = self.questioned.whole(row).items
        if (key := (row, ruling.kind)) not in self._others:
            self._others[key] = judge_all(_by_hand(item, ruling.kind), self.known, self.calibration)
        return _unless_against(ruling, self._others[key].scores.score[:, column], item)

    def _with_present_model(self, item: Item, known: tuple[Item, ...], ruling: Ruling) -> Ruling:
        """Format 1's model takes a pen or a scale for a writer, so the present one must agree."""
        first, second = (
            Writing(tuple(structs.replace(each, measurement=each.measurement.present) for each in items))
            for items in ((item,), known)
        )
        present = judge(first, line_up([second]), shipped_calibration()).row(0)
        agrees = present.score is None or ruling.ratio is None or present.score * ruling.ratio.log10_lr >= 0
        return ruling if agrees else ruling.held_to(0.0, reasons.PRESENT_MODEL_DISAGREES)

    def _threshold(self, column: int, ruling: Ruling, ratio: Ratio) -> float | None:
        if self.limits.threshold == "parzen":
            return parzen_at(ratio.population.tables, *ratio.amounts, self.limits.balance)[0]
        return (
            float(ratio.slope.distance(0.0))
            if self.limits.threshold == "own"
            else self._between(column, ruling)
        )

    def _between(self, column: int, ruling: Ruling) -> float | None:
        if ruling.kind == "signature":  # Its distance is in units of the distance between the specimens.
            return 1.0 if ruling.ratio and ruling.ratio.samples > 1 else None
        hands = sorted_samples(self.known, column, self.calibration).hands
        return (
            (hands or self.known)
            .sides(self.calibration)
            .between_samples(0 if hands else column, KINDS.index(ruling.kind))
        )


@dataclass(frozen=True, eq=False)
class Verdicts:
    """One questioned writing's row of a `Matrix`: one entry a writer."""

    matrix: Matrix
    number: int = 0

    @cached_property
    def score(self) -> Floats:
        """Rank by this. It is NaN where a side has nothing to measure."""
        matrix, (item,) = self.matrix, self.matrix.questioned.whole(self.number).items
        score: Floats = matrix.scores.score[self.number].copy()
        for column in np.flatnonzero(~np.isnan(score)).tolist() if signatures.signatures_in(item) else ():
            if any(each.measurement.may_be_signed for each in matrix.known.writings[column].items):
                score[column] = ratio.score if (ratio := matrix.ruling(self.number, column).ratio) else np.nan
        return score

    def row(self, index: int) -> Verdict:
        """The decision on one writer."""
        return self.matrix.verdict(self.number, index)

    def finding(self, index: int) -> Finding:
        """`row` with its words, reliability and plots, which take some milliseconds."""
        return self.matrix.finding(self.number, index)


def judge_all(
    questioned: Lineup, known: Lineup, calibration: Calibration, limits: Limits | None = None
) -> Matrix:
    return Matrix(questioned, known, calibration, limits or Limits())


def judge(
    questioned: Writing, lineup: Lineup, calibration: Calibration, limits: Limits | None = None
) -> Verdicts:
    return Verdicts(judge_all(line_up([questioned]), lineup, calibration, limits))


def _of_groups(rulings: list[Ruling], majority: bool) -> Ruling:
    """Where the samples look like several people, any of them may be the writer.

    A majority is taken to be the writer's where it matches. A mismatch must hold for all.
    """
    main = next((each for each in rulings if each.copy), rulings[0])
    if main.refusal or not main.ratio or (majority and main.ratio.log10_lr > 0):
        return main
    others = [each.ratio.log10_lr if each.ratio and not each.refusal else 0.0 for each in rulings]
    return main.held_to(float(nearest_to_one(np.min(others), np.max(others))), reasons.SEVERAL_PEOPLE)


def _as_tracing(ruling: Ruling, item: Item, known: tuple[Item, ...]) -> Ruling | None:
    own = signatures.signatures_in(item) if ruling.kind == "signature" and not ruling.copy else ()
    if len(own) == 1 and (traced := signatures.traced_specimen(own[0], known)):
        return ruling.copied(item, known[traced[0]], (own[0].page, traced[1]), "inconclusive")
    return None


def _hands_of(item: Item) -> tuple[Hand, ...]:
    return item.measurement.detail.hands if item.measurement.detail else ()


def _covers_hands(item: Item, kind: Kind) -> bool:
    """Whether the item holds several hands, in writing that a finding on this kind is about."""
    main = next(iter(item.measurement.parts), item.measurement.whole)
    of_kind = item.kind or (main and main.kinds[KINDS.index(kind)] >= PLAUSIBLE_KIND)
    return bool(_hands_of(item) and of_kind and kind != "signature")


def _by_hand(item: Item, kind: Kind) -> Lineup:
    parts = (structs.replace(item.measurement, whole=hand.part, parts=()) for hand in _hands_of(item))
    return line_up([Writing((Item(part, kind=kind),)) for part in parts])


def _unless_against(ruling: Ruling, scores: Floats, item: Item) -> Ruling:
    """A finding never covers writing that speaks against it. `scores` are those of the item's hands."""
    if not ruling.ratio or not (scores * ruling.ratio.log10_lr < 0).any():
        return ruling
    return replace(ruling, refusal="unsuitable", reasons=(reasons.other_hands(item, _hands_of(item)[1:]),))


def _signatures_of(calibration: Calibration) -> Population | None:
    return next((each for each in calibration.fitted.populations if each.kind == "signature"), None)


def _decide(ratio: Ratio, limits: Limits) -> tuple[Decision, tuple[str, ...]]:
    if ratio.log10_lr >= math.log10(limits.same):
        return "same", ()
    if ratio.log10_lr <= math.log10(limits.different):
        return "different", ()
    limit = limits.same if ratio.log10_lr > 0 else limits.different
    return "inconclusive", (reasons.short_of_limit(ratio.log10_lr, limit, ratio.bounded),)
