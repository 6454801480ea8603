"""All that a report on a whole case says, as one value. Its JSON form is the JSON report."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from msgspec import Struct, structs

from samehand.cases.bench_records import Chart, Observation, Review
from samehand.cases.calibrations import calibration_of
from samehand.cases.case import Case
from samehand.cases.entries import Erasure, Merge, Overview, Run, SampleResult
from samehand.cases.examine import Examination, examine
from samehand.cases.items import UNEDITED
from samehand.cases.limitations import ReportedPopulation, limitations, populations_of
from samehand.cases.log import Use, head, logged_matrix, relying_on, scans_in, uses, versions
from samehand.cases.matrix import FalseSameRisk, Matrix, matrix_of
from samehand.cases.opinions import changes_since, standing
from samehand.cases.parts import line_kinds_of
from samehand.cases.reader import Reader
from samehand.cases.records import (
    CalibrationRecord,
    Details,
    Id,
    KeptReport,
    Opinion,
    Question,
    Role,
    RunSettings,
    now,
)
from samehand.cases.reviews import undone_merges
from samehand.cases.store import evidence_of
from samehand.cases.summary import Cell, ItemSummary, WriterSummary, summary_of
from samehand.errors import InputError
from samehand.evidence.explain.exhibit import exhibit
from samehand.evidence.explain.values import Exhibit, LineEvidence, Region, Superimposition, Trait
from samehand.evidence.finding import Finding
from samehand.evidence.reasons import name_a_copy
from samehand.ink.values import Box, Characters, Edits
from samehand.measurement.values import Kind
from samehand.methods import method_named
from samehand.progress import Progress, silent


class ReportedScan(Struct, frozen=True):
    """A scan that the case holds, or that a run used."""

    file: str
    sha256: str
    bytes: int


class ReportedPage(Struct, frozen=True, kw_only=True):
    id: Id
    item: Id
    file: str
    sha256: str
    number: int
    role: Role
    edits: Edits
    """In pixels of the upright page at 300 dpi, like its line boxes."""
    used: bool


class ReportedReading(Struct, frozen=True, kw_only=True):
    """What was read from a page in use."""

    id: Id
    shape: tuple[int, int]
    dpi: float
    dpi_inferred: bool
    lines: tuple[Box, ...]
    characters: Characters
    compared: Characters
    """What the wipe left."""
    warnings: tuple[str, ...]
    line_kinds: tuple[Kind, ...]
    """As recognised, for each of `lines`; none where the page was wiped."""


class Evidence(Struct, frozen=True):
    chart: Exhibit
    map: tuple[Region, ...]
    traits: tuple[Trait, ...]
    lines: tuple[LineEvidence, ...]
    notes: tuple[str, ...]
    superimposition: Superimposition | None
    """For a signature or a copy, which have no chart or map."""


class ReportedComparison(Struct, frozen=True, kw_only=True):
    """A comparison that the report relies on, and so gives in full."""

    question: Question
    finding: Finding
    samples: tuple[SampleResult, ...]
    evidence: Evidence | None
    """None when the comparison was not examined."""
    settings: RunSettings


class ReportedOpinion(Opinion, frozen=True, kw_only=True):
    revised: bool
    """Whether the same examiner has given a later one on the same question."""
    changes: tuple[str, ...]
    """What it rested on and has changed since."""


class ReportedRun(Run, frozen=True, kw_only=True, tag="run"):
    use: Use


class Report(Struct, frozen=True, kw_only=True):
    format: str = "samehand report"
    version: int = 2
    written: datetime
    laboratory: str
    """Its name, and under that its address."""
    details: Details
    case_items: tuple[ItemSummary, ...]
    writers: tuple[WriterSummary, ...]
    matrix: tuple[Cell, ...]
    false_same_risk: FalseSameRisk | None
    comparisons: tuple[ReportedComparison, ...]
    finding: Finding
    evidence: Evidence | None
    settings: RunSettings
    """These three are the first comparison's."""
    opinions: tuple[ReportedOpinion, ...]
    observations: tuple[Observation, ...]
    charts: tuple[Chart, ...]
    reviews: tuple[Review, ...]
    undone_merges: tuple[Merge, ...]
    """Of reviews that are no longer in the case."""
    items: tuple[ReportedScan, ...]
    pages: tuple[ReportedPage, ...]
    measured: tuple[ReportedReading, ...]
    method: str
    calibration: CalibrationRecord
    population: str
    """The first of `populations`, or with no ratio in the report, the calibration's."""
    populations: tuple[ReportedPopulation, ...]
    synthetic: bool
    """Whether the calibration's writers are synthetic, so that its figures say nothing of real writing."""
    limitations: tuple[str, ...]
    versions: dict[str, str]
    runs: tuple[ReportedRun, ...]
    overviews: tuple[Overview, ...]
    erasures: tuple[Erasure, ...]
    earlier_reports: tuple[KeptReport, ...]
    log_sha256: str


@dataclass(frozen=True, eq=False)
class Findings:
    """What a report rests on: the matrix, and the comparisons that it gives in full."""

    matrix: Matrix
    examinations: Sequence[Examination]
    reader: Reader


def findings_of(
    case: Case, reader: Reader, progress: Progress = silent, earlier: Matrix | None = None
) -> Findings:
    if not case.comparable:
        raise InputError("A report needs a questioned item, and a writer or another item to compare it with")
    _refuse_hidden(case)
    matrix = matrix_of(case, reader, progress, earlier)
    return Findings(
        matrix, [examine(case, reader, progress, each) for each in _in_full(case, matrix)], reader
    )


def on_record(case: Case, findings: Findings) -> Case:
    """The case with the matrix in its log, and relying on the comparisons that are given in full."""
    _refuse_hidden(case)
    if case.inputs != findings.matrix.inputs:
        raise InputError("The case has changed since its findings; report once the new ones are there")
    case = logged_matrix(case, findings.matrix)
    for examination in findings.examinations:
        case = relying_on(case, examination)
    return case


def report_on(
    case: Case, findings: Findings, progress: Progress = silent, laboratory: str = "", explained: bool = True
) -> Report:
    """`case` is one that `on_record` gave, so that the log which the report prints is the case's own.

    The evidence takes most of the time, and is left out unless it is to be `explained`.
    """
    matrix, calibration, summary = findings.matrix, calibration_of(case), summary_of(case, findings.matrix)
    comparisons = tuple(
        _comparison(case, examination, progress, explained) for examination in findings.examinations
    )
    sizes, current = {key: len(data) for key, data in evidence_of(case).items()}, standing(case)
    names = [(page.scan.sha256, page.scan.name) for page in case.pages] + list(scans_in(case).items())
    today = {each.question: each.finding for each in comparisons}
    populations = populations_of(list(today.values()), calibration)
    kinds = {key: own for side in matrix.sides.values() for key, own in line_kinds_of(side).items()}
    measured = tuple(
        ReportedReading(id=page_id, line_kinds=kinds.get(page_id, ()), **page._asdict())
        for side in matrix.sides.values()
        for page_id, page in side.pages.items()
    )
    unscaled = any(page.dpi_inferred or case.page(page.id).edits.dpi for page in measured)
    first = next((f"{each.writers:,} writers, {each.name}" for each in populations), "")
    return Report(
        written=now(),
        laboratory=laboratory,
        details=case.details,
        case_items=summary.items,
        writers=summary.writers,
        matrix=summary.comparisons,
        false_same_risk=summary.false_same_risk,
        comparisons=comparisons,
        finding=comparisons[0].finding,
        evidence=comparisons[0].evidence,
        settings=comparisons[0].settings,
        opinions=tuple(
            ReportedOpinion(
                **structs.asdict(opinion),
                revised=opinion not in current,
                changes=changes_since(opinion, case, today.get(opinion.question)),
            )
            for opinion in case.opinions
        ),
        observations=case.observations,
        charts=case.charts,
        reviews=case.reviews,
        undone_merges=tuple(undone_merges(case)),
        items=tuple(dict.fromkeys(ReportedScan(name, sha256, sizes[sha256]) for sha256, name in names)),
        pages=_pages(case, findings.reader),
        measured=measured,
        method=method_named(case.settings.method).title,
        calibration=matrix.calibration.record(),
        population=first or f"{calibration.writers:,} writers, {calibration.population}",
        populations=populations,
        synthetic=calibration.synthetic,
        limitations=tuple(limitations(case, list(today.values()), populations, unscaled)),
        versions=versions(case.settings.method),
        runs=tuple(
            ReportedRun(**structs.asdict(run), use=use)
            for run, use in zip(case.runs, uses(case), strict=True)
        ),
        overviews=tuple(line.entry for line in case.log if isinstance(line.entry, Overview)),
        erasures=tuple(line.entry for line in case.log if isinstance(line.entry, Erasure)),
        earlier_reports=case.reports,
        log_sha256=head(case.log),
    )


def _refuse_hidden(case: Case) -> None:
    if case.hidden:
        raise InputError(
            "Findings are hidden until an opinion is recorded on each question, so there is no report yet"
        )


def _in_full(case: Case, matrix: Matrix) -> list[Question]:
    """Those that the examiner relies on or has an opinion on; failing any, each item's best writer.

    A "same" is always among them, since it must not stand in a report without its reliability, and so is
    a copy.
    """
    chosen = {*case.relied_on, *(opinion.question for opinion in case.opinions)}
    cells = list(matrix.cells())
    if not any(question in chosen for question, _, _ in cells):
        chosen = {question for question, rank, _ in cells if rank == 1} or {cells[0][0]}
    return [
        question
        for question, _, verdict in cells
        if question in chosen or verdict.decision == "same" or name_a_copy(verdict.reasons)
    ]


def _pages(case: Case, reader: Reader) -> tuple[ReportedPage, ...]:
    return tuple(
        ReportedPage(
            id=page.id,
            item=item.id,
            file=page.scan.name,
            sha256=page.scan.sha256,
            number=page.number,
            role=item.role,
            edits=Edits() if page.edits == UNEDITED else reader.reading(page).edits,
            used=item.used,
        )
        for item in case.items
        for page in item.pages
    )


def _comparison(
    case: Case, examination: Examination, progress: Progress, explained: bool
) -> ReportedComparison:
    finding, comparison, evidence = examination.finding, examination.comparison, None
    assert finding is not None
    if explained and (finding.log10_lr is not None or finding.copy):
        found = examination.explanation(progress)
        chart = exhibit(found.chart, case.picks.get(comparison.question))
        evidence = Evidence(
            chart, found.regions, found.traits, found.lines, found.notes, found.superimposition
        )
    return ReportedComparison(
        question=comparison.question,
        finding=finding,
        samples=examination.samples,
        evidence=evidence,
        settings=comparison.settings,
    )
