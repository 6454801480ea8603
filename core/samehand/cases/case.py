"""A case, and the changes that can be made to it. Each change returns a new case."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from msgspec import json, structs

from samehand.cases.records import (
    CalibrationRecord,
    Details,
    Opinion,
    PageRecord,
    Role,
    Run,
    Settings,
    Wipe,
    now,
)
from samehand.errors import InputError
from samehand.ink.values import Edits
from samehand.scans.values import Scan


@dataclass(frozen=True)
class CasePage:
    """One page of a scan, as it stands in a case."""

    id: int
    """Tells the pages of one case apart, and stays the same through every change."""
    scan: Scan
    number: int
    role: Role
    edits: Edits = field(default_factory=Edits)
    used: bool = True

    @property
    def label(self) -> str:
        return self.scan.name if self.scan.pages == 1 else f"{self.scan.name}, page {self.number}"

    def record(self) -> PageRecord:
        return PageRecord(
            id=self.id,
            file=self.scan.name,
            sha256=self.scan.sha256,
            number=self.number,
            role=self.role,
            edits=self.edits,
            used=self.used,
        )


@dataclass(frozen=True)
class CalibrationFile:
    """A calibration as it was read, so that a case can keep it."""

    name: str
    data: bytes = field(repr=False)

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def record(self) -> CalibrationRecord:
        return CalibrationRecord(self.name, self.sha256)


@dataclass(frozen=True, kw_only=True)
class Case:
    """The scans, edits, runs and notes of one examination."""

    pages: tuple[CasePage, ...] = ()
    settings: Settings = field(default_factory=Settings)
    calibration: CalibrationFile | None = None
    """A lab's own; None for the one that is shipped with the method."""
    details: Details = field(default_factory=Details)
    picks: tuple[str, ...] | None = None
    """The keys of the chart's pairs that go into the report; None until the examiner picks."""
    blind: bool = False
    """Whether findings stay hidden until an opinion is recorded."""
    revealed: bool = False
    """Whether findings that had been hidden were ever uncovered without an opinion."""
    opinions: tuple[Opinion, ...] = ()
    """Oldest first. A later one revises an earlier one, which stays on record."""
    log: tuple[bytes, ...] = field(default=(), repr=False)
    """A line of JSON for each run, kept byte for byte as it was first written."""
    evidence: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    """Every scan and calibration that a run used, by hash, even if it has since left the case."""
    seen: set[str] = field(default_factory=set, repr=False, compare=False)
    """The revisions that it was opened from or saved as, which are all that a save may replace.

    It is no part of the value: the cases that changes make of one case share it, and each save adds to it.
    """

    @cached_property
    def runs(self) -> tuple[Run, ...]:
        return tuple(json.decode(line, type=Run) for line in self.log)

    @property
    def hidden(self) -> bool:
        """Whether the finding must be kept from the examiner for now."""
        return self.blind and not self.opinions

    @property
    def inputs(self) -> tuple[object, ...]:
        """Equal for two cases exactly when a finding for one holds for the other."""
        return tuple(page for page in self.pages if page.used), self.settings, self.calibration

    @property
    def comparable(self) -> bool:
        return bool(self.used("questioned") and self.used("known"))

    def side(self, role: Role) -> tuple[CasePage, ...]:
        return tuple(page for page in self.pages if page.role == role)

    def used(self, role: Role) -> tuple[CasePage, ...]:
        return tuple(page for page in self.side(role) if page.used)

    def page(self, page_id: int) -> CasePage:
        return {page.id: page for page in self.pages}[page_id]

    def with_scan(self, scan: Scan, role: Role, numbers: Iterable[int] | None = None) -> Self:
        """Add a scan's pages, or those numbered. A page that the side holds already is not added twice."""
        held = {page.number for page in self.side(role) if page.scan.sha256 == scan.sha256}
        wanted = range(1, scan.pages + 1) if numbers is None else list(dict.fromkeys(numbers))
        for number in wanted:
            if not 1 <= number <= scan.pages:
                raise InputError(f"{scan.name}: there is no page {number}; its last is page {scan.pages}")
        taken = [page.id for page in self.pages] + [page.id for run in self.runs for page in run.pages]
        new = enumerate((number for number in wanted if number not in held), max(taken, default=0) + 1)
        return replace(self, pages=self.pages + tuple(CasePage(i, scan, number, role) for i, number in new))

    def without(self, *page_ids: int) -> Self:
        return replace(self, pages=tuple(page for page in self.pages if page.id not in page_ids))

    def with_edits(self, page_id: int, edits: Edits) -> Self:
        return self._with_page(page_id, edits=edits)

    def with_used(self, page_id: int, used: bool) -> Self:
        return self._with_page(page_id, used=used)

    def with_role(self, page_id: int, role: Role) -> Self:
        return self._with_page(page_id, role=role)

    def with_wipe(self, role: Role, characters: int | None, seed: int = 0) -> Self:
        return self.with_settings(**{role: Wipe(characters, seed)})

    def with_settings(self, **changes: Any) -> Self:
        return replace(self, settings=structs.replace(self.settings, **changes))

    def with_calibration(self, calibration: CalibrationFile | None) -> Self:
        return replace(self, calibration=calibration)

    def with_details(self, **changes: str) -> Self:
        return replace(self, details=structs.replace(self.details, **changes))

    def with_picks(self, picks: Iterable[str] | None) -> Self:
        return replace(self, picks=None if picks is None else tuple(picks))

    def with_blind(self, blind: bool) -> Self:
        return replace(
            self, blind=blind, revealed=self.revealed or (self.hidden and not blind and bool(self.log))
        )

    def with_opinion(self, conclusion: str, grounds: str = "") -> Self:
        """Record the examiner's opinion. It counts as blind only if no finding has been shown yet."""
        if not conclusion.strip():
            raise InputError("An opinion needs a conclusion")
        blind = self.hidden and not self.revealed and all(run.hidden for run in self.runs)
        opinion = Opinion(time=now(), conclusion=conclusion.strip(), grounds=grounds, blind=blind)
        return replace(self, opinions=(*self.opinions, opinion))

    def back_to(self, earlier: "Case") -> "Case":
        """Undo or redo: `earlier`, but with this case's runs and opinions, which are never taken back."""
        revealed = self.with_blind(earlier.blind).revealed
        return replace(
            earlier, revealed=revealed, log=self.log, opinions=self.opinions, evidence=self.evidence
        )

    def _with_page(self, page_id: int, **changes: Any) -> Self:
        pages = tuple(replace(page, **changes) if page.id == page_id else page for page in self.pages)
        return replace(self, pages=pages)
