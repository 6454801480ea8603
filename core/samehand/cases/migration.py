"""A case of format 1, which held one questioned writing and one writer, as a case of today.

The same file always gives the same ids, so that copies of it can still be merged. Its log stays as it is.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from msgspec import Struct

from samehand.cases.calibrations import CalibrationFile
from samehand.cases.case import UNNAMED_WRITER, Case
from samehand.cases.entries import FORMAT1_QUESTION, Format1Page, LogLine, Run, format1_item
from samehand.cases.items import UNEDITED, CaseItem, CasePage, label_for, one_line, unused_name
from samehand.cases.manifest import Header, Scans, checked_page
from samehand.cases.opinions import basis_of, outcome_of
from samehand.cases.records import (
    LEAST_NEW_ID,
    ROLES,
    Basis,
    CalibrationRecord,
    Details,
    Opinion,
    Role,
    RunSettings,
    Settings,
    Writer,
)
from samehand.errors import InputError
from samehand.format1.edits import migrated_edits, migrated_number
from samehand.ink.editing import check_edits
from samehand.ink.values import Edits
from samehand.scans.values import Scan

OTHER = "other"
"""In a migrated opinion's basis: whatever it rested on, it was not what the case was saved with."""


class _Details(Details, frozen=True, kw_only=True):
    writer: str = ""


class _Opinion(Struct, frozen=True, kw_only=True):
    time: datetime
    conclusion: str
    grounds: str = ""
    blind: bool


class Format1Manifest(Header, frozen=True, kw_only=True):
    details: _Details
    pages: tuple[Format1Page, ...]
    settings: RunSettings
    calibration: CalibrationRecord | None
    picks: tuple[str, ...] | None
    blind: bool
    revealed: bool
    opinions: tuple[_Opinion, ...]
    log: str


def migrated_case(
    old: Format1Manifest, log: tuple[LogLine, ...], scans: Scans, calibration: CalibrationFile | None
) -> Case:
    """The case with its log, and without its evidence."""
    ids = {page.id for page in old.pages}
    if len(ids) < len(old.pages) or not all(0 < each < LEAST_NEW_ID // 2 for each in ids):
        raise InputError("its list of pages does not fit its scans")
    name = one_line(old.details.writer) or UNNAMED_WRITER
    writer = Writer(id=FORMAT1_QUESTION.against, name=name, wipe=old.settings.known)
    case = Case(
        id=int(log[0].sha256[:13], 16) if log else 0,
        items=_items(old, scans),
        writers=(writer,) * any(page.role == "known" for page in old.pages),
        settings=Settings(method=old.settings.method, limits=old.settings.limits),
        calibration=calibration,
        details=Details(title=old.details.title, examiner=old.details.examiner, notes=_notes(old)),
        picks={} if old.picks is None else {FORMAT1_QUESTION: old.picks},
        blind=old.blind,
        log=log,
    )
    opinions = tuple(_opinion(number, each, old, case) for number, each in enumerate(old.opinions, 1))
    return replace(case, opinions=opinions, revealed=old.revealed or not all(run.hidden for run in case.runs))


def migrated_page(page_id: int, scan: Scan, number: int, edits: Edits) -> CasePage:
    page = checked_page(page_id, scan, number, UNEDITED)
    check_edits(edits, page.label)
    number = migrated_number(scan, number)
    return replace(page, number=number, edits=migrated_edits(scan, number, edits))


def _notes(old: Format1Manifest) -> str:
    """A writer needs an item now, so the name of one who had no page goes into the notes."""
    lone = old.details.writer and not any(page.role == "known" for page in old.pages)
    return "\n".join(filter(None, (old.details.notes, f"Known writer: {old.details.writer}" if lone else "")))


def _items(old: Format1Manifest, scans: Scans) -> tuple[CaseItem, ...]:
    """The questioned pages in use were compared as one writing. Every other page is an item by itself."""
    pooled = [page for page in old.pages if page.role == "questioned" and page.used]
    groups = {FORMAT1_QUESTION.questioned: pooled} if pooled else {}
    groups |= {format1_item(page.id): [page] for page in old.pages if page not in pooled}
    labels: dict[Role, set[str]] = {role: set() for role in ROLES}
    items = []
    for item_id, group in groups.items():
        pages = [migrated_page(p.id, scans(p.file, p.sha256), p.number, p.edits) for p in group]
        role = group[0].role
        labels[role].add(label := unused_name(label_for(pages), labels[role]))
        writer = FORMAT1_QUESTION.against if role == "known" else 0
        item = CaseItem(id=item_id, label=label, pages=tuple(pages), writer=writer, used=group[0].used)
        items.append(replace(item, wipe=old.settings.questioned) if group is pooled else item)
    return tuple(items)


def _opinion(number: int, opinion: _Opinion, old: Format1Manifest, case: Case) -> Opinion:
    """It rested on the run before it. Times are in seconds, so any run of the same second may be that one."""
    earlier = [run for run in case.runs if run.time < opinion.time][-1:]
    runs = earlier + [run for run in case.runs if run.time == opinion.time]
    today, comparison = basis_of(case, FORMAT1_QUESTION), case.comparison(FORMAT1_QUESTION)
    digests, names = [], []
    for role in ROLES:
        same = bool(runs) and all(_same_side(run, old, role) for run in runs)
        digests.append(comparison.side(role).digest if same else OTHER)
        names.append(_name(case, runs, role))
    basis = Basis(*digests)
    if runs and not opinion.blind:
        same = (runs[-1].settings.method, runs[-1].settings.limits) == (
            old.settings.method,
            old.settings.limits,
        )
        basis = Basis(digests[0], digests[1], today.settings if same else OTHER, outcome_of(runs[-1].finding))
    return Opinion(
        id=number,
        time=opinion.time,
        examiner=one_line(old.details.examiner),
        question=FORMAT1_QUESTION,
        names=(names[0], names[1]),
        conclusion=opinion.conclusion,
        grounds=opinion.grounds,
        blind=opinion.blind,
        basis=basis,
    )


def _same_side(run: Run, old: Format1Manifest, role: Role) -> bool:
    then = [(page.sha256, page.number, page.format1_edits) for page in run.pages if page.role == role]
    saved = [(page.sha256, page.number, page.edits) for page in old.pages if page.role == role and page.used]
    return then == saved and run.settings.wipe(role) == old.settings.wipe(role)


def _name(case: Case, runs: Sequence[Run], role: Role) -> str:
    """The side's name if the opinion was on its pages. Others may be anyone's, so their files name them."""
    side = case.comparison(FORMAT1_QUESTION).side(role)
    pages = [page for run in runs for page in run.pages if page.role == role]
    if {(page.sha256, page.number) for page in pages} == {page.image for page in side.pages}:
        return side.name
    return ", ".join(dict.fromkeys(page.file for page in pages)) or f"the {role} pages of that time"
