"""`samehand validate`: how a calibration fares on other writers."""

from pathlib import Path
from typing import Annotated

from typer import Option

from samehand.cases.calibrations import calibration_of
from samehand.evidence.limits import Limits
from samehand.scans.read import is_scan_name
from samehand_app.cli import options
from samehand_app.cli.options import Cache, Corpora, Folds, whole_numbers
from samehand_app.cli.output import complain, progress_bar, refuse_overwrite, say, say_json, table
from samehand_app.report import check_report_name


def validate(
    corpora: Corpora,
    calibration: options.CalibrationPath = None,
    method: options.MethodName = None,
    out: Annotated[
        Path | None,
        Option(
            "--out",
            "--report",
            metavar="F.pdf",
            help="The report; its figures go beside it as JSON.  [default: validation-CORPUS.pdf]",
        ),
    ] = None,
    json: options.Json = False,
    same_at: options.SameAt = options.USUAL.same,
    different_at: options.DifferentAt = options.USUAL.different,
    false_same: options.FalseSame = None,
    false_different: options.FalseDifferent = None,
    folds: Folds = None,
    seeds: Annotated[
        int, Option(min=1, max=100, metavar="N", help="Wipes of each page to each amount.")
    ] = 10,
    cache: Cache = None,
) -> None:
    """Measure a calibration, by default the shipped one, on writers that it has not seen."""
    from samehand.studies import validate as study
    from samehand_app.report import validation_words as words
    from samehand_app.report.validation import report_paths, write_validation

    out = out or Path(f"validation-{corpora[0].resolve().name}.pdf")
    check_report_name(out)
    scans = [path for folder in corpora for path in folder.glob("*/**/*") if is_scan_name(path)]
    for path in report_paths(out):
        refuse_overwrite(path, [*scans, *([calibration] if calibration else [])])
    case = options.empty_case(
        method, calibration, Limits(same_at, different_at), (false_same, false_different)
    )
    chosen = whole_numbers("--folds", folds) or None
    with progress_bar() as progress:
        found = study.validate(
            corpora, calibration_of(case), progress, case.settings.limits, cache, chosen, seeds
        )
    write_validation(found, out)
    for trouble in found.skipped:
        complain(f"Skipped {trouble}")
    if json:
        say_json(found)
        return
    rows = [words.summary_row(row) for row in found.rows]
    say(
        *words.scope(found),
        "",
        *table(words.SUMMARY, rows, right=range(1, len(words.SUMMARY))),
        "",
        *words.warnings(found),
        f"Report: {' and '.join(map(str, report_paths(out)))}",
    )
