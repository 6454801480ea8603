"""The options that several commands take."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from samehand.cases.calibrations import calibration_in, calibration_of, read_calibration
from samehand.cases.case import Case
from samehand.errors import InputError
from samehand.evidence.limits import Limits, Rule
from samehand.measurement.values import Kind
from samehand.methods import NAMES
from samehand_app.cli.output import progress_bar

USUAL = Limits()

MethodName = Annotated[
    str | None, Option("--method", metavar="M", help=f"One of {', '.join(NAMES)}.", show_default=False)
]
CalibrationPath = Annotated[
    Path | None,
    Option("--calibration", metavar="F", help="A lab's calibration, from `calibrate`, with its method."),
]
SameAt = Annotated[
    float, Option(metavar="LR", help="The likelihood ratio from which the decision is `same`.")
]
DifferentAt = Annotated[float, Option(metavar="LR", help="The ratio up to which it is `different`.")]
FalseSame = Annotated[
    float | None, Option(metavar="RATE", help="Set the limits by the accepted fraction of false `same`...")
]
FalseDifferent = Annotated[float | None, Option(metavar="RATE", help="...and of false `different`.")]
Threshold = Annotated[
    Rule,
    Option(help="The writer's own, Brink's Parzen windows, or Kore and Apte's two known samples."),
]
Balance = Annotated[float, Option(help="For `parzen`: false `different` accepted for each false `same`.")]
KindOfWriting = Annotated[
    Kind | None, Option("--kind", help="The kind of all the writing, in place of the recognised one.")
]
ReportPath = Annotated[
    Path | None,
    Option("--report", metavar="F.pdf", help="Write a report as PDF or JSON, or its statement as DOCX."),
]
Title = Annotated[str, Option(help="The case's title, for a report or a saved case.")]
Examiner = Annotated[str, Option(help="The examiner's name, likewise.")]
Paths = Annotated[bool, Option("--paths", help="In the CSV, give a scan's path in place of its name.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Overwrite = Annotated[
    bool, Option("--overwrite", help="Replace a file that is no earlier output of this kind, nor an input.")
]
Dpi = Annotated[float | None, Option(help="The true resolution, where the files give none or a false one.")]
Seed = Annotated[int, Option(min=0, metavar="S", help="Decides which ink a wipe removes.")]
Pages = Annotated[
    list[int] | None, Option("--page", min=1, metavar="N", help="Use this page only; may be repeated.")
]
Corpora = Annotated[
    list[Path], Argument(metavar="CORPUS...", help="Folders with a folder of scans for each writer.")
]
Folds = Annotated[
    list[str] | None,
    Option(metavar="F,...", help="Use only these folds: those of pages.tsv, or else 0 to 4 dealt in turn."),
]
Cache = Annotated[Path | None, Option(metavar="DIR", help="Keeps measured pages, so that a rerun is quick.")]


def empty_case(
    method: str | None, calibration: Path | None, limits: Limits, rates: Sequence[float | None] = (None, None)
) -> Case:
    """A case with no pages yet, and with the settings that these options ask for."""
    with progress_bar() as progress:
        file = read_calibration(calibration, progress) if calibration else None
    fitted = calibration_in(file).method if file else None
    if file and method not in (None, fitted):
        raise InputError(f"{calibration}: calibrates the method '{fitted}', not '{method}'")
    case = Case(calibration=file).with_settings(method=method or fitted or "default", limits=limits)
    false_same, false_different = rates
    if false_same is None and false_different is None:
        return case
    if false_same is None or false_different is None:
        raise InputError("--false-same and --false-different go together")
    if (limits.same, limits.different) != (USUAL.same, USUAL.different):
        raise InputError("Set the limits by likelihood ratios or by error rates, not both")

    from samehand.evidence.reliability import limits_for

    found = limits_for(calibration_of(case), false_same, false_different)
    return case.with_settings(limits=Limits(found.same, found.different, limits.threshold, limits.balance))


def listed(values: Sequence[str] | None) -> tuple[str, ...]:
    """An option's values, whether repeated or joined by commas."""
    parts = (part.strip().lower() for value in values or () for part in value.split(","))
    return tuple(dict.fromkeys(filter(None, parts)))


def whole_numbers(option: str, values: Sequence[str] | None) -> tuple[int, ...]:
    parts = listed(values)
    for part in parts:
        if not part.isdecimal() or len(part) > 9:
            raise InputError(f"{option} takes whole numbers joined by commas, not '{part}'")
    return tuple(sorted(set(map(int, parts))))
