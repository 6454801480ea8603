"""The log: only ever added to, and chained by hashes so that a changed or missing entry shows."""

import hashlib
import platform
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

import cv2
import msgspec
import numpy as np
from msgspec import structs

import samehand
from samehand.cases.calibrations import SHIPPED
from samehand.cases.case import Case
from samehand.cases.entries import (
    CellRecord,
    Entry,
    Erasure,
    LogLine,
    Overview,
    PageRecord,
    Reliance,
    Run,
    SideRecord,
)
from samehand.cases.examine import Examination
from samehand.cases.items import CasePage, Comparison, digest
from samehand.cases.matrix import Matrix
from samehand.cases.records import ROLES, KeptReport, Question, new_id, now
from samehand.errors import InputError
from samehand.ink.probe import networks_digest
from samehand.methods import method_named

Use = Literal["exploring", "relied on", "relied on earlier"]


def versions(method: str) -> dict[str, str]:
    """The versions of all that a finding by this method depends on."""
    return {
        "samehand": samehand.__version__,
        "ink": networks_digest()[:12],
        "method": method_named(method).version,
        "python": platform.python_version(),
        "numpy": np.__version__,
        "opencv": cv2.__version__,
        "system": f"{platform.system()} {platform.machine()}",
    }


def head(log: Sequence[LogLine]) -> str:
    """The hash of a log's last line, which stands for all its lines."""
    return log[-1].sha256 if log else ""


def logged(case: Case, examination: Examination) -> Case:
    """The case with the examination's run added, unless that only repeats the last run."""
    run = _run_of(case, examination)
    if run is None or (case.runs and _repeats(run, case.runs[-1])):
        return case
    pages = (page for role in ROLES for page in examination.comparison.side(role).pages)
    return with_entry(
        case, run, {**_scans(pages), examination.calibration.sha256: examination.calibration.data}
    )


def line_of(case: Case, examination: Examination) -> LogLine | None:
    """The line of the last run on the examination's question, if that run is this very one."""
    run = _run_of(case, examination)
    for line in reversed(case.log):
        if run and isinstance(line.entry, Run) and line.entry.question == run.question:
            return line if _repeats(run, line.entry) else None
    return None


def relies_on(case: Case, examination: Examination) -> bool:
    """Whether the run that is relied on for this question is this examination's."""
    sha256 = case.relied_on.get(examination.comparison.question)
    run = _run_of(case, examination) if sha256 else None
    lines = (line.entry for line in case.log if line.sha256 == sha256)
    return run is not None and any(isinstance(entry, Run) and _repeats(run, entry) for entry in lines)


def relied_on_as_they_stand(case: Case) -> set[Question]:
    """The questions whose relied-on run had the pages, settings and calibration that they have now."""
    hashes, found = set(case.relied_on.values()), set()
    for run in (line.entry for line in case.log if line.sha256 in hashes):
        if isinstance(run, Run):
            today, own = case.comparison(run.question), case.calibration
            calibrated = run.calibration.sha256 == own.sha256 if own else run.calibration.name == SHIPPED
            if calibrated and (run.pages, run.settings) == (page_records(today), today.settings):
                found.add(run.question)
    return found


def relying_on(case: Case, examination: Examination) -> Case:
    """The case with this run in its log, as the one that the examiner relies on for its question."""
    if relies_on(case, examination):
        return case
    case = case if line_of(case, examination) else logged(case, examination)
    if (line := line_of(case, examination)) is None:
        raise InputError("There is no finding to rely on")
    return with_entry(case, Reliance(time=now(), question=examination.comparison.question, run=line.sha256))


def not_relying_on(case: Case, question: Question) -> Case:
    return (
        with_entry(case, Reliance(time=now(), question=question, run=""))
        if question in case.relied_on
        else case
    )


def uses(case: Case) -> list[Use]:
    """For each run, whether the examiner relies on it."""
    ever = {line.entry.run for line in case.log if isinstance(line.entry, Reliance)}
    today = set(case.relied_on.values())
    hashes = (line.sha256 for line in case.log if isinstance(line.entry, Run))
    return [
        "relied on" if run in today else "relied on earlier" if run in ever else "exploring" for run in hashes
    ]


def logged_matrix(case: Case, matrix: Matrix) -> Case:
    """The case with the matrix's cells on record, as far as they are shown and are not on record yet."""
    if matrix.risk is None and len(matrix.sides) <= len(ROLES):
        return case  # One comparison is a run.
    before = {
        side.id: side.digest
        for line in case.log
        if isinstance(line.entry, Overview)
        for side in line.entry.sides
    }
    judged_by = digest(matrix.settings, matrix.calibration.sha256, case.blind)
    sides = {
        key: SideRecord(key, side.name, stamp, {page.scan.sha256: page.scan.name for page in side.pages})
        for key, each in matrix.sides.items()
        if (stamp := digest((side := each.side).digest, side.name, judged_by)) != before.get(key)
    }
    cells = tuple(
        CellRecord(question, row[against].decision, row[against].log10_lr, row[against].bounded)
        for item, row in matrix.rows.items()
        for against in (row if item in sides else [key for key in sides if key in row])
        if not case.hides(question := Question(item, against))
    )
    if not cells:
        return case
    overview = Overview(
        time=now(),
        settings=matrix.settings,
        calibration=matrix.calibration.record(),
        sides=tuple(sides.values()),
        cells=cells,
    )
    scans = _scans(page for key in sides for page in matrix.sides[key].side.pages)
    return with_entry(case, overview, {**scans, matrix.calibration.sha256: matrix.calibration.data})


def scans_in(case: Case) -> dict[str, str]:
    """The name of every scan whose bytes the case holds, in an item or only for the log, by hash."""
    logged = {sha256: name for line in case.log for sha256, name in scans_named(line.entry)}
    held = {sha256: name for sha256, name in logged.items() if sha256 in case.evidence}
    return held | {page.scan.sha256: page.scan.name for page in case.pages}


def scans_named(entry: Entry) -> Iterator[tuple[str, str]]:
    """The hash and name of each scan that an entry's findings were made from."""
    if isinstance(entry, Run):
        yield from ((page.sha256, page.file) for page in entry.pages)
    elif isinstance(entry, Overview):
        yield from (scan for side in entry.sides for scan in side.scans.items())


def erased(case: Case, sha256: str, reason: str) -> Case:
    """The case without a scan's pages and bytes. Its hash, name and findings stay, with the reason."""
    name = scans_in(case).get(sha256)
    if name is None:
        raise InputError("The case holds no such scan")
    if not reason.strip():
        raise InputError("Erasing a scan needs a reason")
    evidence = {key: data for key, data in case.evidence.items() if key != sha256}
    case = replace(case.without_scan(sha256), evidence=evidence)
    return with_entry(case, Erasure(time=now(), file=name, sha256=sha256, reason=reason.strip()))


def with_report(case: Case, file: str, data: bytes, scans: Iterable[str]) -> Case:
    """The case with a report kept byte for byte. The log stays as the report prints it."""
    sha256 = hashlib.sha256(data).hexdigest()
    report = KeptReport(
        id=new_id(), time=now(), examiner=case.details.examiner, file=file, sha256=sha256, scans=tuple(scans)
    )
    return replace(case, reports=(*case.reports, report), evidence={**case.evidence, sha256: data})


def page_records(comparison: Comparison) -> tuple[PageRecord, ...]:
    return tuple(
        PageRecord(
            id=page.id,
            file=page.scan.name,
            sha256=page.scan.sha256,
            number=page.number,
            role=role,
            edits=page.edits,
            item=item.id,
            label=item.label,
            kind=item.kind,
        )
        for role in ROLES
        for item in comparison.side(role).items
        for page in item.pages
    )


def _run_of(case: Case, examination: Examination) -> Run | None:
    comparison = examination.comparison
    if examination.finding is None:
        return None
    return Run(
        time=now(),
        question=comparison.question,
        pages=page_records(comparison),
        settings=comparison.settings,
        calibration=examination.calibration.record(),
        versions=versions(comparison.settings.method),
        finding=examination.finding,
        samples=examination.samples,
        hidden=case.hides(comparison.question),
    )


def _repeats(run: Run, earlier: Run) -> bool:
    return (
        structs.replace(run, time=earlier.time, examiner=earlier.examiner, previous=earlier.previous)
        == earlier
    )


def with_entry(case: Case, entry: Entry, evidence: Mapping[str, bytes] | None = None) -> Case:
    line = msgspec.json.encode(
        structs.replace(entry, examiner=case.details.examiner, previous=head(case.log))
    )
    return replace(case, log=(*case.log, LogLine(line)), evidence={**case.evidence, **(evidence or {})})


def _scans(pages: Iterable[CasePage]) -> dict[str, bytes]:
    return {page.scan.sha256: page.scan.data for page in pages}
