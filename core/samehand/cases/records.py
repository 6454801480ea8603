"""The small values of a case, all of which are stored as JSON."""

import secrets
from datetime import UTC, datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from samehand.evidence.limits import Limits

Role = Literal["questioned", "known"]
"""The two sides of a comparison. Where two questioned items are compared, the second stands as known."""
ROLES: tuple[Role, Role] = ("questioned", "known")
Positive = Annotated[int, Meta(ge=1)]
Id = int
"""Names a part of a case through every change, and in every copy of the case. 0 names nothing."""
LEAST_NEW_ID = 1 << 32
"""Smaller ones are given by the migration of format 1."""


def new_id() -> Id:
    """Random, so that what is added to two copies of a case can be merged. JSON holds it exactly."""
    return LEAST_NEW_ID + secrets.randbelow(1 << 52)


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Wipe(Struct, frozen=True):
    """How many of one side's characters to keep; None keeps them all."""

    characters: Positive | None = None
    seed: Annotated[int, Meta(ge=0)] = 0


class Settings(Struct, frozen=True, kw_only=True):
    """What holds for every comparison of a case, apart from the calibration."""

    method: str = "default"
    limits: Limits = Limits()


class RunSettings(Settings, frozen=True, kw_only=True):
    """The settings with the wipes of one comparison's sides."""

    questioned: Wipe = Wipe()
    known: Wipe = Wipe()

    def wipe(self, role: Role) -> Wipe:
        return self.questioned if role == "questioned" else self.known


class Details(Struct, frozen=True, kw_only=True):
    """What the examiner writes about the case."""

    title: str = ""
    examiner: str = ""
    """Who is at work on it. What is added to the case is put under this name."""
    notes: str = ""
    client: str = ""
    request: str = ""
    information: str = ""
    """What the examiner was told about the case."""
    receipt: str = ""
    """When, from whom, how and in what state the items came."""
    work: str = ""
    """What the examiner did beside using the program."""
    limitations: str = ""


class ItemDetails(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the examiner knows of an item. None of it reaches a finding."""

    description: str = ""
    date_written: str = ""
    """In the examiner's words, since it is often known only roughly."""
    source: Literal["", "requested", "collected"] = ""
    form: Literal["", "original", "copy"] = ""
    receipt: str = ""
    """When and in what state it came, if not with the rest."""


class Writer(Struct, frozen=True, kw_only=True):
    """A named person, to whom known items belong."""

    id: Id
    name: str
    wipe: Wipe = Wipe()
    origin: str = ""
    """How the writer came into the case, if that weakens a finding, as a search does."""
    author: str = ""


class Question(Struct, frozen=True, array_like=True):
    """Did this writer, or the writer of this other questioned item, write the questioned item?"""

    questioned: Id = 0
    against: Id = 0

    def side(self, role: Role) -> Id:
        return self.questioned if role == "questioned" else self.against


class CalibrationRecord(Struct, frozen=True):
    """A calibration's file, named by hash."""

    name: str
    sha256: str


class Basis(Struct, frozen=True):
    """What an opinion rested on, as hashes. The last two are empty if no finding had been shown."""

    questioned: str
    known: str
    settings: str = ""
    finding: str = ""


class ScaleStep(Struct, frozen=True, forbid_unknown_fields=True):
    conclusion: str
    meaning: str = ""


class ConclusionScale(Struct, frozen=True, forbid_unknown_fields=True):
    """The conclusions among which a lab's examiners choose."""

    name: str
    steps: tuple[ScaleStep, ...]


class Opinion(Struct, frozen=True, kw_only=True):
    """What one examiner concluded on one question, in the examiner's own words or choice."""

    id: Id
    time: datetime
    examiner: str
    question: Question
    names: tuple[str, str]
    """The question's two sides, as they were called at the time."""
    conclusion: str
    grounds: str = ""
    blind: bool
    """Whether the question's finding had never been shown up to then."""
    basis: Basis
    scale: ConclusionScale | None = None
    """The lab's at the time."""
    qualifications: str = ""


class KeptReport(Struct, frozen=True, kw_only=True):
    """A report that was handed in. The case holds its bytes."""

    id: Id
    time: datetime
    examiner: str
    file: str
    sha256: str
    scans: tuple[str, ...]
    """The hashes of the scans that it shows."""
