"""All that a report says, as one value. Its JSON form is the JSON report."""

from datetime import datetime

from msgspec import Struct

from samehand.cases.calibrations import calibration_of
from samehand.cases.case import Case
from samehand.cases.examine import Examination
from samehand.cases.log import head, logged, versions
from samehand.cases.records import CalibrationRecord, Details, Opinion, PageRecord, Run, Settings, now
from samehand.errors import InputError
from samehand.evidence.explain.exhibit import exhibit
from samehand.evidence.explain.explanation import explain
from samehand.evidence.explain.values import Exhibit, LineEvidence, Region, Trait
from samehand.evidence.finding import Finding
from samehand.ink.values import Box, Characters
from samehand.methods import method_named
from samehand.progress import Progress, silent

LIMITATIONS = (
    "The likelihood ratio says how much more probable the measured likeness is under one proposition than "
    "under the other. Neither it nor the error rates give the probability that the writer is the same.",
    "The figures hold for writings like those of the calibration's population. Most of its same-writer pairs "
    "may share a pen and a sitting, which is easier than casework.",
    "Disguise, forgery, illness and the passage of years are untested.",
    "The method sees only what a flat scan shows: not the order of strokes, nor indentations or the paper.",
    "If the known writer was found by searching many, the finding is weaker evidence than its figures say.",
    "This is a measurement for an examiner to weigh. It claims compliance with no standard.",
)


class Item(Struct, frozen=True):
    """A scan that the case holds, or that a run used."""

    file: str
    sha256: str
    bytes: int


class Measured(Struct, frozen=True):
    """What was read from a page in use."""

    id: int
    dpi: float
    dpi_inferred: bool
    lines: tuple[Box, ...]
    characters: Characters
    compared: Characters
    """What the wipe left."""
    warnings: tuple[str, ...]


class Evidence(Struct, frozen=True):
    chart: Exhibit
    map: tuple[Region, ...]
    traits: tuple[Trait, ...]
    lines: tuple[LineEvidence, ...]
    notes: tuple[str, ...]


class Report(Struct, frozen=True, kw_only=True):
    format: str = "samehand report"
    version: int = 1
    written: datetime
    details: Details
    items: tuple[Item, ...]
    pages: tuple[PageRecord, ...]
    measured: tuple[Measured, ...]
    finding: Finding
    evidence: Evidence | None
    """None when the comparison was turned away."""
    opinions: tuple[Opinion, ...]
    method: str
    settings: Settings
    calibration: CalibrationRecord
    population: str
    synthetic: bool
    """Whether the calibration's writers are synthetic, so that its figures say nothing of real writing."""
    limitations: tuple[str, ...]
    versions: dict[str, str]
    runs: tuple[Run, ...]
    log_sha256: str


def report_on(case: Case, examination: Examination, progress: Progress = silent) -> Report:
    finding = examination.finding
    if finding is None or examination.calibration is None:
        raise InputError("A report needs a questioned and a known page")
    if case.hidden:
        raise InputError("The finding is hidden until an opinion is recorded, so it cannot be reported yet")
    if case.inputs != examination.case.inputs:
        raise InputError("The case has changed since its finding; report once the new finding is there")
    if not case.runs or case.runs[-1].finding != finding:
        case = logged(case, examination)
    sizes = {sha256: len(data) for sha256, data in case.evidence.items()}
    sizes |= {page.scan.sha256: len(page.scan.data) for page in case.pages}
    pages = tuple(page.record() for page in case.pages)
    ever = [*pages, *(page for run in case.runs for page in run.pages)]
    calibration = calibration_of(case)
    return Report(
        written=now(),
        details=case.details,
        items=tuple(dict.fromkeys(Item(page.file, page.sha256, sizes[page.sha256]) for page in ever)),
        pages=pages,
        measured=tuple(_measured(page_id, examination) for page_id in examination.whole),
        finding=finding,
        evidence=None if finding.log10_lr is None else _evidence(case, examination, progress),
        opinions=case.opinions,
        method=method_named(case.settings.method).title,
        settings=case.settings,
        calibration=examination.calibration.record(),
        population=f"{calibration.writers:,} writers, {calibration.population}",
        synthetic=calibration.synthetic,
        limitations=LIMITATIONS,
        versions=versions(case.settings.method),
        runs=case.runs,
        log_sha256=head(case.log),
    )


def _measured(page_id: int, examination: Examination) -> Measured:
    ink = examination.whole[page_id]
    return Measured(
        id=page_id,
        dpi=ink.dpi,
        dpi_inferred=ink.dpi_inferred,
        lines=tuple(Box(*map(int, line.box)) for line in ink.lines),
        characters=ink.characters,
        compared=examination.kept[page_id].characters,
        warnings=ink.warnings + ink.doubts,
    )


def _evidence(case: Case, examination: Examination, progress: Progress) -> Evidence:
    inks = examination.inks("questioned"), examination.inks("known")
    found = explain(*inks, case.settings.method, calibration_of(case), progress)
    return Evidence(
        exhibit(found.chart, case.picks or ()), found.regions, found.traits, found.lines, found.notes
    )
