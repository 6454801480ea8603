"""The entries of a case's log. Each is a line of JSON that names the hash of the line before."""

import hashlib
from datetime import datetime
from functools import cached_property
from typing import Any

from msgspec import Struct, json, structs

from samehand.cases.records import CalibrationRecord, Id, Positive, Question, Role, RunSettings, Settings
from samehand.evidence.finding import Decision, Finding
from samehand.ink.anchoring import AnchoredEdits
from samehand.ink.values import Edits
from samehand.measurement.values import Kind

FORMAT1_QUESTION = Question(1, 2)
"""A case of format 1 asked one question, whose item and writer get these ids."""


class PageRecord(Struct, frozen=True, kw_only=True):
    """One page of a run, with its scan named by hash."""

    id: Id
    file: str
    sha256: str
    number: Positive
    role: Role
    edits: AnchoredEdits = AnchoredEdits()
    item: Id = 0
    label: str = ""
    kind: Kind | None = None
    format1_edits: Edits | None = None
    """In place of `edits` in a run of format 1, which kept them in the pixels of the straightened page."""


class SampleResult(Struct, frozen=True, kw_only=True):
    """One of a writer's items, by itself against the questioned item, and against the writer's others."""

    item: Id
    label: str
    characters: float
    decision: Decision
    log10_lr: float | None
    bounded: bool
    reasons: tuple[str, ...]
    hand: int
    """The hand that it seems to be by; 0 is the one with the most text."""
    with_others: float | None
    """Its score against the other items together; None where that cannot be had."""


class SideRecord(Struct, frozen=True):
    id: Id
    name: str
    digest: str
    """Of its writing, and of all else that its cells depend on."""
    scans: dict[str, str]
    """File names by hash."""


class CellRecord(Struct, frozen=True, array_like=True):
    question: Question
    decision: Decision
    log10_lr: float | None
    bounded: bool


class _Entry(Struct, frozen=True, kw_only=True, tag_field="type", tag=str.lower):
    time: datetime
    examiner: str = ""
    previous: str = ""
    """The SHA-256 of the line before this one."""


class Run(_Entry, frozen=True, kw_only=True):
    """One comparison, with all that is needed to compute it again. It is exploring until it is relied on."""

    question: Question
    pages: tuple[PageRecord, ...]
    settings: RunSettings
    calibration: CalibrationRecord
    versions: dict[str, str]
    finding: Finding
    samples: tuple[SampleResult, ...] = ()
    hidden: bool = False
    """Whether the finding was kept from the examiner, who had not yet given an opinion."""


class Overview(_Entry, frozen=True, kw_only=True):
    """The matrix was shown. It lists the sides that had changed since it last was, and their cells."""

    settings: Settings
    calibration: CalibrationRecord
    sides: tuple[SideRecord, ...]
    cells: tuple[CellRecord, ...]


class Reliance(_Entry, frozen=True, kw_only=True):
    """On this question the examiner now relies on this run, in place of any earlier one."""

    question: Question
    run: str
    """The SHA-256 of the run's line; empty for none."""


class Erasure(_Entry, frozen=True, kw_only=True):
    """A scan's bytes were taken out of the case."""

    file: str
    sha256: str
    reason: str


class Merge(_Entry, frozen=True, kw_only=True):
    """A second examiner's work was merged. This line stays if that is undone."""

    reviewer: str
    copy: Id
    log: str
    """The SHA-256 of the last line of the review copy's log."""


Entry = Run | Overview | Reliance | Erasure | Merge


class LogLine(bytes):
    """An entry, byte for byte as it was first written."""

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self).hexdigest()

    @cached_property
    def entry(self) -> Entry:
        entry: Entry = _entries.decode(self) if json.decode(self, type=_Typed).type else _format1_run(self)
        return entry


class Format1Page(Struct, frozen=True, kw_only=True):
    id: int
    file: str
    sha256: str
    number: Positive
    role: Role
    edits: Edits = Edits()
    used: bool = True


class _Format1Run(Struct, frozen=True, kw_only=True):
    time: datetime
    pages: tuple[Format1Page, ...]
    settings: RunSettings
    calibration: CalibrationRecord
    versions: dict[str, str]
    finding: Finding
    hidden: bool = False
    previous: str = ""


class _Typed(Struct):
    type: str = ""


_entries = json.Decoder(Entry)


def _format1_run(line: bytes) -> Run:
    """Its questioned pages were one item, and each known page was another."""
    run = json.decode(line, type=_Format1Run)
    pages = tuple(
        PageRecord(
            id=page.id,
            file=page.file,
            sha256=page.sha256,
            number=page.number,
            role=page.role,
            item=FORMAT1_QUESTION.questioned if page.role == "questioned" else format1_item(page.id),
            format1_edits=page.edits,
        )
        for page in run.pages
    )
    finding = structs.replace(run.finding, bounded=run.finding.log10_lr not in (None, run.finding.score))
    fields: dict[str, Any] = structs.asdict(run) | {"pages": pages, "finding": finding}
    return Run(**fields, question=FORMAT1_QUESTION)


def format1_item(page_id: int) -> Id:
    """The id of the item that a page of format 1 is by itself."""
    return page_id + FORMAT1_QUESTION.against
