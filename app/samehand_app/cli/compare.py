"""`samehand compare`: one finding."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import wrap
from typing import Annotated

from typer import Argument, Option

from samehand.cases.case import Case
from samehand.cases.examine import Examination, examine
from samehand.cases.log import logged, relying_on
from samehand.cases.reader import Reader
from samehand.cases.records import Role
from samehand.cases.report import findings_of
from samehand.cases.store import save_case
from samehand.errors import InputError
from samehand.evidence.finding import Finding
from samehand.evidence.limits import Limits
from samehand.ink.anchoring import AnchoredEdits
from samehand.methods import NAMES
from samehand.scans.folders import scans_at
from samehand.scans.read import read_scan
from samehand_app.cli import options
from samehand_app.cli.case_outputs import check_outputs
from samehand_app.cli.output import WIDTH, points, progress_bar, say, say_json, table
from samehand_app.presentation import case_words, wording
from samehand_app.report import write_report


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
    report: options.ReportPath = None,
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
    kind: options.KindOfWriting = None,
    calibration: options.CalibrationPath = None,
    same_at: options.SameAt = options.USUAL.same,
    different_at: options.DifferentAt = options.USUAL.different,
    false_same: options.FalseSame = None,
    false_different: options.FalseDifferent = None,
    threshold: options.Threshold = options.USUAL.threshold,
    balance: options.Balance = options.USUAL.balance,
    title: options.Title = "",
    examiner: options.Examiner = "",
    overwrite: options.Overwrite = False,
) -> None:
    """Compare a questioned scan with a writer's known samples."""
    known = [path for given in known for path in scans_at(given)]
    check_outputs([questioned, *known, calibration], overwrite, report, save)
    limits = Limits(same_at, different_at, threshold, balance)
    case = options.empty_case(method, calibration, limits, (false_same, false_different))
    case = case.with_details(title=title, examiner=examiner)
    case = _with_side(case, "questioned", [questioned], page, questioned_characters, dpi)
    case = _with_side(
        case, "known", known, known_page, known_characters, dpi if known_dpi is None else known_dpi
    )
    case = case.with_wipe("questioned", keep_questioned, seed).with_wipe("known", keep_known, seed)
    for item in case.items:
        case = case.with_item(item.id, kind=kind)

    reader = Reader() if report else Reader(readings=0)
    others = [name for name in NAMES if name != case.settings.method] if all_methods else []
    findings = []
    with progress_bar() as progress:
        for variant in [*(case.with_settings(method=name).with_calibration(None) for name in others), case]:
            examination = examine(variant, reader, progress)
            assert examination.finding is not None
            findings.append(examination.finding)
            case = logged(case, examination)
        case = relying_on(case, examination)
        if report:
            case = write_report(report, case, findings_of(case, reader, progress), progress, overwrite)
        if save:
            save_case(case, save, overwrite=overwrite)

    side_by_side = sorted(findings, key=lambda finding: NAMES.index(finding.method))
    if json:
        say_json(side_by_side if all_methods else findings[-1])
    else:
        say(*_described(findings[-1], examination), *(["", *_methods(side_by_side)] if all_methods else []))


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
    pages = case.comparison().side(role).pages
    if counts and len(counts) != len(pages):
        raise InputError(
            f"--{role}-characters takes one count for each {role} page: {len(pages)}, not {len(counts)}"
        )
    for index, page in enumerate(pages):
        case = case.with_edits(page.id, AnchoredEdits(dpi=dpi, characters=counts[index] if counts else None))
    return case


def _described(finding: Finding, examination: Examination) -> Iterator[str]:
    in_words = wording.decision_of(finding, finding.kind)
    yield f"Decision: {finding.decision}" + f" ({in_words})" * (in_words != finding.decision)
    yield from wrap(finding.statement, WIDTH)
    yield from points(finding.reasons)
    if figures := wording.figures(finding):
        yield ""
        yield from table(("Method", finding.method), figures)
    if figures and (reliability := finding.reliability):
        yield ""
        rates = [
            (name, wording.percent(r.rate), wording.interval(r))
            for name, r in wording.rates(reliability, finding.kind)
        ]
        yield from table(("At these counts", "Rate", "95% interval"), rates, right=[1])
        yield from wrap(f"Measured on {reliability.writers:,} writers: {reliability.population}", WIDTH)
    yield ""
    rows = [
        (role.title(), page.scan.name, str(page.number), wording.count(side.pages[page.id].compared), kind)
        for role, side in examination.measured.items()
        for item in side.side.items
        for kind in [case_words.kind_of(side.items[item.id])]
        for page in item.pages
    ]
    yield from table(("Side", "File", "Page", "Characters", "Kind"), rows, right=[2])
    if examination.samples:
        alone = [
            (s.label, wording.ratio_of(s), wording.decision_of(s, finding.kind), case_words.fit_in_words(s))
            for s in examination.samples
        ]
        yield from ("", *table(("Sample alone", "Ratio", "Decision", "With the others"), alone, right=[1]))
    samples = (*finding.questioned.samples, *finding.known.samples)
    warnings = [f"{sample.file}: {warning}" for sample in samples for warning in sample.warnings]
    if notes := [*dict.fromkeys(warnings), *finding.notes]:
        yield ""
        yield from points(notes)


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
