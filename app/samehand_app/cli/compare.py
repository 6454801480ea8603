"""`samehand compare`: one finding."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import wrap
from typing import Annotated

from typer import Argument, Option

from samehand.cases.case import Case
from samehand.cases.examine import examine
from samehand.cases.log import logged
from samehand.cases.reader import Reader
from samehand.cases.records import ROLES, Role
from samehand.cases.store import check_save, save_case
from samehand.errors import InputError
from samehand.evidence.finding import Finding
from samehand.evidence.limits import Limits
from samehand.ink.values import Edits
from samehand.methods import NAMES
from samehand.outputs import Output
from samehand.scans.folders import scans_at
from samehand.scans.read import read_scan
from samehand_app.cli import options
from samehand_app.cli.output import WIDTH, check_place, checked, progress_bar, say, say_json, table
from samehand_app.presentation import wording
from samehand_app.report import check_report_name, write_report
from samehand_app.report.kinds import REPORT


def _numbers(*names: str, help: str) -> object:
    return Option(*names, min=1, metavar="N", help=help)


def compare(
    questioned: Annotated[Path, Argument(metavar="QUESTIONED", help="The scan in doubt.")],
    known: Annotated[
        list[Path],
        Argument(metavar="KNOWN...", help="The known writer's samples: scans, or folders of them."),
    ],
    method: options.MethodName = None,
    json: options.Json = False,
    report: Annotated[Path | None, Option(metavar="F.pdf", help="Write a report, as PDF or JSON.")] = None,
    save: Annotated[
        Path | None, Option(metavar="F.samehand", help="Save the comparison as a new case.")
    ] = None,
    all_methods: Annotated[bool, Option("--all-methods", help="Show every method side by side.")] = False,
    page: Annotated[
        list[int] | None, _numbers("--page", help="A questioned page to use; repeatable.")
    ] = None,
    known_page: Annotated[list[int] | None, _numbers(help="A page to use of each longer known scan.")] = None,
    questioned_characters: Annotated[list[int] | None, _numbers(help="The true count, once a page.")] = None,
    known_characters: Annotated[list[int] | None, _numbers(help="The true count, once a page.")] = None,
    keep_questioned: Annotated[int | None, _numbers(help="Wipe this side to N characters.")] = None,
    keep_known: Annotated[int | None, _numbers(help="Wipe this side to N characters.")] = None,
    seed: options.Seed = 0,
    dpi: options.Dpi = None,
    known_dpi: Annotated[float | None, Option(help="The known scans' resolution, if not --dpi.")] = None,
    calibration: options.CalibrationPath = None,
    same_at: options.SameAt = options.USUAL.same,
    different_at: options.DifferentAt = options.USUAL.different,
    false_same: options.FalseSame = None,
    false_different: options.FalseDifferent = None,
    threshold: options.Threshold = options.USUAL.threshold,
    balance: options.Balance = options.USUAL.balance,
    title: Annotated[str, Option(help="The case's title, for a report or a saved case.")] = "",
    examiner: Annotated[str, Option(help="The examiner's name, likewise.")] = "",
    overwrite: options.Overwrite = False,
) -> None:
    """Compare a questioned scan with a writer's known samples."""
    known = [path for given in known for path in scans_at(given)]
    _check_outputs(report, save, [questioned, *known, calibration], overwrite)
    limits = Limits(same_at, different_at, threshold, balance)
    case = options.empty_case(method, calibration, limits, (false_same, false_different))
    case = _with_side(case, "questioned", [questioned], page, questioned_characters, dpi)
    case = _with_side(
        case, "known", known, known_page, known_characters, dpi if known_dpi is None else known_dpi
    )
    case = case.with_wipe("questioned", keep_questioned, seed).with_wipe("known", keep_known, seed)
    case = case.with_details(title=title, examiner=examiner)

    reader = Reader() if report else Reader(readings=0)
    others = [name for name in NAMES if name != case.settings.method] if all_methods else []
    findings = []
    with progress_bar() as progress:
        for variant in [*(case.with_settings(method=name).with_calibration(None) for name in others), case]:
            examination = examine(variant, reader, progress)
            assert examination.finding is not None
            findings.append(examination.finding)
            case = logged(case, examination)
        if save:
            save_case(case, save, overwrite=overwrite)
        if report:
            write_report(report, case, examination, reader, progress, overwrite)

    side_by_side = sorted(findings, key=lambda finding: NAMES.index(finding.method))
    if json:
        say_json(side_by_side if all_methods else findings[-1])
    else:
        say(*described(findings[-1]), *(["", *_methods(side_by_side)] if all_methods else []))


def _check_outputs(
    report: Path | None, save: Path | None, inputs: list[Path | None], overwrite: bool
) -> None:
    if report:
        check_report_name(report)
        checked(Output(report, REPORT, overwrite), inputs)
    if save:
        check_place(save, inputs)
        if report and report.resolve() == save.resolve():
            raise InputError(f"{save}: cannot hold both the report and the case")
        if not overwrite:
            check_save(Case(), save)


def _with_side(
    case: Case,
    role: Role,
    paths: list[Path],
    numbers: list[int] | None,
    counts: list[int] | None,
    dpi: float | None,
) -> Case:
    scans = [read_scan(path) for path in paths]
    longest = max(scan.pages for scan in scans)
    for scan in scans:
        case = case.with_scan(scan, role, numbers if scan.pages > 1 or longest == 1 else None)
    pages = case.side(role)
    if counts and len(counts) != len(pages):
        raise InputError(
            f"--{role}-characters takes one count for each {role} page: {len(pages)}, not {len(counts)}"
        )
    for index, page in enumerate(pages):
        case = case.with_edits(page.id, Edits(dpi=dpi, characters=counts[index] if counts else None))
    return case


def described(finding: Finding) -> Iterator[str]:
    yield f"Decision: {finding.decision}"
    yield from wrap(finding.statement, WIDTH)
    yield from _points(finding.reasons)
    if figures := wording.figures(finding):
        yield ""
        yield from table(("Method", finding.method), figures)
    if figures and (reliability := finding.reliability):
        yield ""
        rates = [
            (name, wording.percent(r.rate), wording.interval(r)) for name, r in wording.rates(reliability)
        ]
        yield from table(("At these counts", "Rate", "95% interval"), rates, right=[1])
        yield from wrap(f"Measured on {reliability.writers:,} writers: {reliability.population}", WIDTH)
    yield ""
    samples = [
        (role, sample)
        for role, side in zip(ROLES, (finding.questioned, finding.known), strict=True)
        for sample in side.samples
    ]
    rows = [(role.title(), s.file, str(s.page), wording.count(s.characters)) for role, s in samples]
    yield from table(("Side", "File", "Page", "Characters"), rows, right=[2])
    warnings = [f"{sample.file}: {warning}" for _, sample in samples for warning in sample.warnings]
    if notes := [*dict.fromkeys(warnings), *finding.notes]:
        yield ""
        yield from _points(notes)


def _points(points: tuple[str, ...] | list[str]) -> Iterator[str]:
    for point in points:
        yield from wrap(point, WIDTH, initial_indent="- ", subsequent_indent="  ")


def _methods(findings: list[Finding]) -> list[str]:
    rows = []
    for finding in findings:
        if finding.log10_lr is None:
            rows.append(
                (finding.method, finding.decision, *[wording.NONE] * 4, " ".join(finding.reasons[:1]))
            )
        else:
            error = wording.NONE if finding.equal_error is None else wording.percent(finding.equal_error)
            figures = wording.figure(finding.distance), wording.figure(finding.threshold)
            rows.append((finding.method, finding.decision, *figures, wording.ratio_of(finding), error, ""))
    header = "Method", "Decision", "Distance", "Threshold", "Ratio", "Equal error", ""
    return table(header, rows, right=range(2, 6))
