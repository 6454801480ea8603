"""`samehand calibrate`: a calibration for a lab's own population."""

from pathlib import Path
from statistics import median
from typing import Annotated

from typer import Option

from samehand.errors import InputError
from samehand.evidence.calibration import SUFFIX
from samehand.evidence.fitted import Population
from samehand.evidence.limits import Limits
from samehand.evidence.reasons import KIND_NAMES
from samehand.evidence.reliability import rates_at
from samehand.methods import NAMES
from samehand.outputs import Output
from samehand.scans.read import is_scan_name
from samehand_app.cli.options import Cache, Corpora, Folds, Overwrite, whole_numbers
from samehand_app.cli.output import checked, complain, files_in, progress_bar, say, table
from samehand_app.presentation import wording
from samehand_app.report.kinds import CALIBRATION

_OTHER_SUFFIXES = ".tsv", ".csv", ".samehand", ".gallery"


def calibrate(
    corpora: Corpora,
    out: Annotated[
        Path | None, Option(metavar="F", help="The file to write.  [default: CORPUS-METHOD.calibration]")
    ] = None,
    method: Annotated[str, Option(metavar="M", help=f"One of {', '.join(NAMES)}.")] = "default",
    population: Annotated[
        str, Option(metavar="NAME", help="Who the writers are, as findings will say.  [default: CORPUS]")
    ] = "",
    folds: Folds = None,
    cache: Cache = None,
    overwrite: Overwrite = False,
) -> None:
    """Fit a calibration on a lab's own writers: at least 20 with two pages each."""
    from samehand.calibration import calibrate as fitting

    out = out or Path(f"{corpora[0].resolve().name}-{method}{SUFFIX}")
    if not overwrite and (is_scan_name(out) or out.suffix.lower() in _OTHER_SUFFIXES):
        raise InputError(f"{out}: is no name for a calibration; end it in {SUFFIX}")
    output = checked(Output(out, CALIBRATION, overwrite), files_in(corpora))
    with progress_bar() as progress:
        calibration = fitting.calibrate(
            corpora,
            method,
            population,
            progress,
            lambda trouble: complain(f"Skipped {trouble}"),
            cache,
            whole_numbers("--folds", folds) or None,
        )
    output.write(calibration.file)
    say(f"Calibrated '{method}' for {calibration.population}: {calibration.writers} writers.", "")
    for each in calibration.fitted.populations:
        say(*_summary(each), "")
    say(
        f"Saved as {out}. It holds the writers' ink, so keep it as you keep their scans.",
        f"Check it on other writers with 'samehand validate CORPUS --calibration {out}'.",
    )


def _summary(population: Population) -> list[str]:
    """Its rates by the questioned characters, or by a signature's specimens."""
    tables, signed, rows = population.tables, population.kind == "signature", []
    for amount in reversed((tables.known if signed else tables.questioned[1:]).tolist()):
        amounts = (float(median(tables.questioned)), amount) if signed else (amount, float(tables.known[-1]))
        rates = wording.rates(rates_at(population, amounts, 1, Limits()))
        rows.append((f"{amount:.0f}", *(wording.percent(rate.rate) for _, rate in rates)))
    lowest, highest = (wording.ratio(each) for each in tables.bounds[-1, -1].tolist())
    header = "Specimens" if signed else "Characters against a page", *(name for name, _ in rates)
    return [
        f"{KIND_NAMES[population.kind].capitalize()}: {population.repeat_writers} writers with several "
        f"pages support likelihood ratios from {lowest} to {highest}.",
        "",
        *table(header, rows, right=range(4)),
    ]
