"""A trainee's answers, and the file in which they reach the trainer."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal
from uuid import uuid4

import msgspec
from msgspec import Meta, Struct

from samehand.classroom.exercise import AMOUNTS, PAIRS
from samehand.classroom.pairs import Pair
from samehand.errors import InputError
from samehand.files import unreadable
from samehand.outputs import Kind, Output

Said = Literal["same", "different", "inconclusive"]
Confidence = Literal["guess", "probably", "sure"]
CONFIDENCES: dict[Confidence, float] = {"guess": 0.55, "probably": 0.75, "sure": 0.95}
"""How often an answer with this confidence should be right."""
FORMAT = 1
LONGEST_NAME = 80
LARGEST = 1 << 20
"""Bytes. All answers take about ten thousand."""


class Answer(Struct, frozen=True):
    number: Annotated[int, Meta(ge=0, lt=PAIRS)]
    same_writer: bool
    look_alikes: bool
    said: Said
    confidence: Confidence | None
    """None with `inconclusive`."""
    samehand: Said
    """A pair that SameHand turned away counts as inconclusive."""

    @property
    def characters(self) -> int:
        return AMOUNTS[self.number % len(AMOUNTS)]

    def is_wrong(self, said: Said) -> bool:
        return said == ("different" if self.same_writer else "same")


class AnswerSheet(Struct, frozen=True, kw_only=True):
    """It holds no handwriting and no writer's name."""

    samehand_exercise: int = FORMAT
    sitting: str
    """Tells one go at the exercise from any other, so that a file that is collected twice counts once."""
    trainee: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    source: Annotated[str, Meta(max_length=400)]
    seed: Annotated[int, Meta(ge=0, lt=1 << 31)]
    """With the source, it decides the pairs."""
    answers: Annotated[tuple[Answer, ...], Meta(max_length=PAIRS)] = ()

    def answered(self, pair: Pair, said: Said, confidence: Confidence | None) -> "AnswerSheet":
        decision = pair.finding.decision
        own: Said = "inconclusive" if decision == "unsuitable" else decision
        answer = Answer(len(self.answers), pair.draw.same_writer, pair.look_alikes, said, confidence, own)
        return msgspec.structs.replace(self, answers=(*self.answers, answer))


def new_sheet(source: str, seed: int) -> AnswerSheet:
    return AnswerSheet(sitting=uuid4().hex, source=source, seed=seed)


def save_sheet(sheet: AnswerSheet, path: Path) -> None:
    """It replaces an earlier file of the same sitting, and never another trainee's."""

    def is_own(there: Path) -> bool:
        try:
            return read_sheet(there).sitting == sheet.sitting
        except InputError:
            return False

    output = Output(path, Kind("an earlier file of these same answers", is_own))
    output.write(msgspec.json.format(msgspec.json.encode(sheet)) + b"\n")


def read_sheet(path: Path) -> AnswerSheet:
    try:
        with path.open("rb") as file:
            sheet = msgspec.json.decode(file.read(LARGEST).decode("utf-8-sig"), type=AnswerSheet)
    except OSError as error:
        raise unreadable(path, error) from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"{path}: is not a file of answers to the exercise, or is damaged") from error
    if sheet.samehand_exercise != FORMAT:
        raise InputError(
            f"{path}: holds answers of format {sheet.samehand_exercise}, and needs a newer SameHand"
        )
    if [answer.number for answer in sheet.answers] != list(range(len(sheet.answers))):
        raise InputError(f"{path}: is damaged: its answers are not in the order of the pairs")
    return sheet


def gathered(sheets: Iterable[AnswerSheet]) -> tuple[AnswerSheet, ...]:
    """Each sitting once, as far as it got, by the trainees' names."""
    latest = {sheet.sitting: sheet for sheet in sorted(sheets, key=lambda sheet: len(sheet.answers))}
    return tuple(sorted(latest.values(), key=lambda sheet: sheet.trainee.casefold()))
