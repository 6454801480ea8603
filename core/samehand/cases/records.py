"""The parts of a case that are stored as JSON: what a run was given, and what it found."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from samehand.evidence.finding import Finding
from samehand.evidence.limits import Limits
from samehand.ink.values import Edits

Role = Literal["questioned", "known"]
ROLES: tuple[Role, Role] = ("questioned", "known")
Positive = Annotated[int, Meta(ge=1)]


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Wipe(Struct, frozen=True):
    """How many of one side's characters to keep; None keeps them all."""

    characters: Positive | None = None
    seed: Annotated[int, Meta(ge=0)] = 0


class Settings(Struct, frozen=True, kw_only=True):
    """All that decides a finding, apart from the pages and the calibration."""

    method: str = "default"
    questioned: Wipe = Wipe()
    known: Wipe = Wipe()
    limits: Limits = Limits()

    def wipe(self, role: Role) -> Wipe:
        return self.questioned if role == "questioned" else self.known


class PageRecord(Struct, frozen=True, kw_only=True):
    """One page of a case, with its scan named by hash."""

    id: int
    file: str
    sha256: str
    number: Positive
    role: Role
    edits: Edits = Edits()
    used: bool = True


class CalibrationRecord(Struct, frozen=True):
    """A calibration's file, named by hash."""

    name: str
    sha256: str


class Run(Struct, frozen=True, kw_only=True):
    """One comparison, with all that is needed to compute it again."""

    time: datetime
    pages: tuple[PageRecord, ...]
    settings: Settings
    calibration: CalibrationRecord
    versions: dict[str, str]
    finding: Finding
    hidden: bool = False
    """Whether the finding was kept from the examiner, who had not yet given an opinion."""
    previous: str = ""
    """The SHA-256 of the line before this run's in the log."""


class Opinion(Struct, frozen=True, kw_only=True):
    """What the examiner concluded, in the examiner's own words or choice."""

    time: datetime
    conclusion: str
    grounds: str = ""
    blind: bool
    """Whether the case had shown no finding up to then."""


class Details(Struct, frozen=True, kw_only=True):
    """What the examiner writes about the case."""

    title: str = ""
    examiner: str = ""
    writer: str = ""
    """The name of the known writer."""
    notes: str = ""
