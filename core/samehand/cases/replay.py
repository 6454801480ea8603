"""Computing a case's runs again from the bytes that it holds."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby

from msgspec import Struct

from samehand.cases.calibrations import CalibrationFile, calibration_in
from samehand.cases.case import Case
from samehand.cases.entries import PageRecord, Run
from samehand.cases.examine import examine_comparison
from samehand.cases.items import CasePage, ComparedItem, Comparison, Side
from samehand.cases.log import versions
from samehand.cases.manifest import Scans, checked_page
from samehand.cases.migration import migrated_page
from samehand.cases.reader import Reader
from samehand.cases.records import Role
from samehand.errors import InputError
from samehand.evidence.finding import Finding
from samehand.progress import Progress, silent
from samehand.scans.read import scan_from_bytes

TOLERANCE = 1e-3
"""Processors round differently, by far less than this; a report prints less than this."""


class Replay(Struct, frozen=True):
    """One run beside its repetition."""

    run: int
    """Counted from 1."""
    agrees: bool | None
    """None if one of its scans was erased, so that it cannot be checked."""
    differences: tuple[str, ...]
    changes: tuple[str, ...]
    """What is not as it was when the run was made: versions, or the calibration."""
    stored: Finding
    repeated: Finding | None
    """None if the run can no longer be made."""


def replay(case: Case, progress: Progress = silent, last: bool = False) -> Iterator[Replay]:
    reader = Reader()
    scans = cache(lambda name, sha256: scan_from_bytes(name, case.evidence[sha256], admitted=True))
    numbered = list(enumerate(case.runs, 1))[-1 if last else 0 :]
    for done, (number, run) in enumerate(numbered):
        progress("Replaying", done, len(numbered))
        yield _replay(number, run, case, scans, reader)


def _replay(number: int, run: Run, case: Case, scans: Scans, reader: Reader) -> Replay:
    if erased := dict.fromkeys(page.file for page in run.pages if page.sha256 not in case.evidence):
        return Replay(number, None, (f"{', '.join(erased)} was erased from the case",), (), run.finding, None)
    changes = []
    try:
        for name, version in versions(run.settings.method).items():
            if run.versions.get(name) != version:
                changes.append(f"{name} was {run.versions.get(name, 'not recorded')} and is now {version}")
        calibration = CalibrationFile(run.calibration.name, case.evidence[run.calibration.sha256])
        sides = _side(run, "questioned", scans), _side(run, "known", scans)
        then = Comparison(*sides, run.settings, calibration)
        try:
            calibration_in(calibration)
        except InputError as error:
            changes.append(f"the shipped calibration stands in for the run's own ({error})")
            then = replace(then, calibration=None)
        repeated = examine_comparison(then, reader).finding
        if repeated is None:
            raise InputError("it lacks a questioned or a known page")
    except InputError as error:
        return Replay(
            number, False, (f"it cannot be made again: {error}",), tuple(changes), run.finding, None
        )
    differences = _differences(run.finding, repeated)
    return Replay(number, not differences, differences, tuple(changes), run.finding, repeated)


def _side(run: Run, role: Role, scans: Scans) -> Side:
    items = []
    for item_id, group in groupby((page for page in run.pages if page.role == role), lambda page: page.item):
        records = list(group)
        pages = tuple(_page(record, scans) for record in records)
        items.append(ComparedItem(item_id, records[0].label, pages, records[0].kind))
    side_id, stored = run.question.side(role), getattr(run.finding, role)
    is_writer = all(item.id != side_id for item in items)
    return Side(side_id, stored.name, tuple(items), run.settings.wipe(role), is_writer)


def _page(record: PageRecord, scans: Scans) -> CasePage:
    scan = scans(record.file, record.sha256)
    if record.format1_edits is not None:
        return migrated_page(record.id, scan, record.number, record.format1_edits)
    return checked_page(record.id, scan, record.number, record.edits)


def _differences(stored: Finding, repeated: Finding) -> tuple[str, ...]:
    then, now = _figures(stored), _figures(repeated)
    return tuple(
        f"{name} was {_shown(then.get(name))} and is now {_shown(now.get(name))}"
        for name in {**then, **now}
        if not _close(then.get(name), now.get(name))
    )


def _figures(finding: Finding) -> dict[str, str | float | None]:
    figures: dict[str, str | float | None] = {
        "the decision": finding.decision,
        "the distance": finding.distance,
        "the threshold": finding.threshold,
        "the score": finding.score,
        "log10 LR": finding.log10_lr,
        "the questioned count": finding.questioned.characters,
        "the known count": finding.known.characters,
    }
    if finding.reliability:
        figures["the false 'same' rate"] = finding.reliability.false_same.rate
        figures["the false 'different' rate"] = finding.reliability.false_different.rate
    return figures


def _close(then: str | float | None, now: str | float | None) -> bool:
    if isinstance(then, float | int) and isinstance(now, float | int):
        return math.isclose(then, now, rel_tol=TOLERANCE, abs_tol=TOLERANCE / 10)
    return then == now


def _shown(value: str | float | None) -> str:
    return f"{value:.5g}" if isinstance(value, float) else str(value or "absent")
