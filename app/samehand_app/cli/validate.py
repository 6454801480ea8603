"""`samehand validate`: how a calibration fares on other writers."""

from pathlib import Path
from textwrap import wrap
from typing import Annotated

from typer import Option

from samehand.cases.calibrations import calibration_of
from samehand.evidence.limits import Limits
from samehand_app.cli import options
from samehand_app.cli.options import Cache, Corpora, Folds, whole_numbers
from samehand_app.cli.output import (
    WIDTH,
    check_place,
    complain,
    files_in,
    points,
    progress_bar,
    say,
    say_json,
    table,
)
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
    overwrite: options.Overwrite = False,
) -> None:
    """Measure a calibration, by default the shipped one, on writers that it has not seen."""
    from samehand.calibration import validate as trial
    from samehand_app.presentation import validation_words as words
    from samehand_app.report.validation import validation_outputs, write_validation

    out = out or Path(f"validation-{corpora[0].resolve().name}.pdf")
    check_report_name(out, (".pdf", ".json"))
    inputs = [*files_in(corpora), calibration]
    check_place(out, inputs)
    paths = [output.path for output in validation_outputs(out, overwrite)]
    for path in paths:
        check_place(path, inputs)
    case = options.empty_case(
        method, calibration, Limits(same_at, different_at), (false_same, false_different)
    )
    chosen = whole_numbers("--folds", folds) or None
    with progress_bar() as progress:
        found = trial.validate(
            corpora, calibration_of(case), progress, case.settings.limits, cache, chosen, seeds
        )
    write_validation(found, out, overwrite)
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
        f"Report: {' and '.join(map(str, paths))}",
        "",
        *wrap(words.verdict(found), WIDTH),
        *points([*words.main_figures(found), *words.warnings(found)]),
    )
