"""How one trainee or a class did in the exercise, beside SameHand and practising examiners."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from samehand.classroom.answers import CONFIDENCES, Answer, AnswerSheet, Confidence, Said
from samehand.classroom.exercise import AMOUNTS
from samehand.evidence.finding import Rate
from samehand.evidence.intervals import wilson


class Published(NamedTuple):
    examiners: int
    false_same: float
    false_same_of_twins: float
    false_different: float


HICKLIN = Published(86, 0.031, 0.087, 0.011)
"""Their definite conclusions, in Hicklin et al. (2022), doi:10.1073/pnas.2119944119."""


class Share(NamedTuple):
    part: int
    whole: int
    rate: Rate
    """Many answers to one pair tell little more than one, so its interval is that of the distinct pairs."""


@dataclass(frozen=True)
class Score:
    """A share is None where it has no answers."""

    answers: int
    wrong: Share | None
    inconclusive: Share | None
    false_same: Share | None
    false_same_of_look_alikes: Share | None
    false_different: Share | None


@dataclass(frozen=True)
class Results:
    overall: Score
    by_characters: dict[int, Score]
    """The amounts that were answered, the least first."""
    right_by_confidence: dict[Confidence, Share]


class Missed(NamedTuple):
    """A pair to review."""

    answer: Answer
    """A wrong one, if there is any."""
    wrong: int
    answers: int


class _Given(NamedTuple):
    pair: tuple[str, int, int]
    answer: Answer
    said: Said


def trainees_results(sheets: Iterable[AnswerSheet]) -> Results:
    return _results(_given(sheets))


def samehands_results(sheets: Iterable[AnswerSheet]) -> Results:
    """On the same pairs, each counted once. It states no confidence of the trainees' kind."""
    once = {each.pair: each._replace(said=each.answer.samehand) for each in _given(sheets)}
    found = _results(list(once.values()))
    return Results(found.overall, found.by_characters, {})


def missed(sheets: Iterable[AnswerSheet]) -> list[Missed]:
    """Of sheets with the same pairs, those that a trainee or SameHand got wrong, the most missed first."""
    by_pair: dict[int, list[Answer]] = {}
    for each in _given(sheets):
        by_pair.setdefault(each.answer.number, []).append(each.answer)
    found = []
    for answers in by_pair.values():
        wrong = [answer for answer in answers if answer.is_wrong(answer.said)]
        if wrong or answers[0].is_wrong(answers[0].samehand):
            found.append(Missed((wrong or answers)[0], len(wrong), len(answers)))
    return sorted(found, key=lambda each: (-each.wrong, each.answer.number))


def _given(sheets: Iterable[AnswerSheet]) -> list[_Given]:
    return [
        _Given((sheet.source, sheet.seed, answer.number), answer, answer.said)
        for sheet in sheets
        for answer in sheet.answers
    ]


def _results(given: Sequence[_Given]) -> Results:
    amounts = {n: [each for each in given if each.answer.characters == n] for n in sorted(AMOUNTS)}
    right = {}
    for confidence in CONFIDENCES:
        own = [each for each in given if each.answer.confidence == confidence]
        if share := _share(own, [not each.answer.is_wrong(each.said) for each in own]):
            right[confidence] = share
    return Results(_score(given), {n: _score(own) for n, own in amounts.items() if own}, right)


def _score(given: Sequence[_Given]) -> Score:
    def wrong(own: Sequence[_Given]) -> Share | None:
        return _share(own, [each.answer.is_wrong(each.said) for each in own])

    return Score(
        len(given),
        wrong(given),
        _share(given, [each.said == "inconclusive" for each in given]),
        wrong([each for each in given if not each.answer.same_writer]),
        wrong([each for each in given if each.answer.look_alikes]),
        wrong([each for each in given if each.answer.same_writer]),
    )


def _share(given: Sequence[_Given], counted: Sequence[bool]) -> Share | None:
    if not given:
        return None
    return Share(
        sum(counted), len(given), wilson(sum(counted) / len(given), len({each.pair for each in given}))
    )
