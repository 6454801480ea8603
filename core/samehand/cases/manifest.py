"""`case.json`: all of a case but its log and the bytes that it names by hash."""

from collections.abc import Callable
from datetime import datetime

from msgspec import Struct

from samehand import __version__
from samehand.cases.bench_records import Chart, Observation, Review, ReviewCopy
from samehand.cases.calibrations import CalibrationFile
from samehand.cases.case import Case
from samehand.cases.items import CaseItem, CasePage
from samehand.cases.log import head
from samehand.cases.observations import check_observation
from samehand.cases.records import (
    CalibrationRecord,
    Details,
    Id,
    ItemDetails,
    KeptReport,
    Opinion,
    Positive,
    Question,
    Settings,
    Wipe,
    Writer,
    now,
)
from samehand.errors import InputError
from samehand.ink.anchoring import AnchoredEdits
from samehand.ink.editing import check_edits
from samehand.measurement.values import Kind
from samehand.scans.values import Scan

FORMAT = "samehand case"
VERSION = 2
Scans = Callable[[str, str], Scan]
"""Gives a scan by its name and hash."""


class StoredPage(Struct, frozen=True):
    id: Id
    file: str
    sha256: str
    number: Positive
    edits: AnchoredEdits
    grouping: Id = 0


class StoredItem(Struct, frozen=True, kw_only=True):
    id: Id
    label: str
    writer: Id
    pages: tuple[StoredPage, ...]
    kind: Kind | None = None
    used: bool = True
    wipe: Wipe = Wipe()
    details: ItemDetails = ItemDetails()
    author: str = ""


class Header(Struct, frozen=True, kw_only=True):
    """What every version starts with."""

    format: str
    version: int


class Manifest(Header, frozen=True, kw_only=True):
    id: Id
    saved: datetime
    saved_by: str
    details: Details
    items: tuple[StoredItem, ...]
    writers: tuple[Writer, ...]
    settings: Settings
    calibration: CalibrationRecord | None
    picks: tuple[tuple[Question, tuple[str, ...]], ...]
    blind: bool
    revealed: bool
    opinions: tuple[Opinion, ...]
    blind_since: int = 0
    observations: tuple[Observation, ...] = ()
    charts: tuple[Chart, ...] = ()
    reviews: tuple[Review, ...] = ()
    review_copy: ReviewCopy | None = None
    reports: tuple[KeptReport, ...]
    log: str
    """The SHA-256 of the log's last line."""


def manifest_of(case: Case) -> Manifest:
    return Manifest(
        format=FORMAT,
        version=VERSION,
        id=case.id,
        saved=now(),
        saved_by=f"SameHand {__version__}",
        details=case.details,
        items=tuple(map(_stored, case.items)),
        writers=case.writers,
        settings=case.settings,
        calibration=case.calibration.record() if case.calibration else None,
        picks=tuple(case.picks.items()),
        blind=case.blind,
        revealed=case.revealed,
        opinions=case.opinions,
        blind_since=case.blind_since,
        observations=case.observations,
        charts=case.charts,
        reviews=case.reviews,
        review_copy=case.review_copy,
        reports=case.reports,
        log=head(case.log),
    )


def case_of(manifest: Manifest, scans: Scans, calibration: CalibrationFile | None) -> Case:
    """The case without its log and evidence."""
    case = Case(
        id=manifest.id,
        items=tuple(_item(item, scans) for item in manifest.items),
        writers=manifest.writers,
        settings=manifest.settings,
        calibration=calibration,
        details=manifest.details,
        picks=dict(manifest.picks),
        blind=manifest.blind,
        revealed=manifest.revealed,
        opinions=manifest.opinions,
        blind_since=manifest.blind_since,
        observations=manifest.observations,
        charts=manifest.charts,
        reviews=manifest.reviews,
        review_copy=manifest.review_copy,
        reports=manifest.reports,
    )
    sides = [0, *(each.id for each in case.items), *(each.id for each in case.writers)]
    if (
        len(set(sides)) < len(sides)
        or len({page.id for page in case.pages}) < len(case.pages)
        or {item.writer for item in case.items} - {0} != {writer.id for writer in case.writers}
        or not all(item.pages for item in case.items)
    ):
        raise InputError("its items and writers do not fit together")
    for observation in case.observations:
        check_observation(observation)
    clips = {each.id for each in case.observations if each.shape == "clip"}
    charted = {clip for chart in case.charts for row in chart.rows for clip in row.clips}
    if case.observing(case.observations).observations != case.observations or not charted <= clips:
        raise InputError("its observations, charts and pages do not fit together")
    sign_offs = [review.sign_off for review in case.reviews if review.sign_off]
    reviewed = {each for signed in sign_offs for c in signed.concurrences for each in (c.first, c.second)}
    if not reviewed <= {opinion.id for opinion in case.opinions}:
        raise InputError("its reviews and opinions do not fit together")
    return case


def checked_page(page_id: Id, scan: Scan, number: int, edits: AnchoredEdits, grouping: Id = 0) -> CasePage:
    """A page from a file, which anybody may have written."""
    if not 1 <= number <= scan.pages:
        raise InputError("its list of pages does not fit its scans")
    page = CasePage(page_id, scan, number, edits, grouping)
    check_edits(edits, page.label)
    return page


def _stored(item: CaseItem) -> StoredItem:
    pages = tuple(
        StoredPage(p.id, p.scan.name, p.scan.sha256, p.number, p.edits, p.grouping) for p in item.pages
    )
    return StoredItem(**{name: getattr(item, name) for name in _AS_THEY_ARE}, pages=pages)


def _item(item: StoredItem, scans: Scans) -> CaseItem:
    pages = tuple(
        checked_page(p.id, scans(p.file, p.sha256), p.number, p.edits, p.grouping) for p in item.pages
    )
    return CaseItem(**{name: getattr(item, name) for name in _AS_THEY_ARE}, pages=pages)


_AS_THEY_ARE = [name for name in StoredItem.__struct_fields__ if name != "pages"]
