"""`samehand calibrate`: a calibration for a lab's own population."""

from pathlib import Path
from typing import Annotated

from typer import Option

from samehand.errors import InputError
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
    from samehand.calibration import calibrate as study
    from samehand.evidence.calibration import SUFFIX
    from samehand.evidence.reliability import reliability_at

    out = out or Path(f"{corpora[0].resolve().name}-{method}{SUFFIX}")
    if not overwrite and (is_scan_name(out) or out.suffix.lower() in _OTHER_SUFFIXES):
        raise InputError(f"{out}: is no name for a calibration; end it in {SUFFIX}")
    output = checked(Output(out, CALIBRATION, overwrite), files_in(corpora))
    with progress_bar() as progress:
        calibration = study.calibrate(
            corpora,
            method,
            population,
            progress,
            lambda trouble: complain(f"Skipped {trouble}"),
            cache,
            whole_numbers("--folds", folds) or None,
        )
    output.write(calibration.data)

    fitted = calibration.fitted
    amounts = fitted.tables.amounts.tolist()
    rows = []
    for amount in reversed(amounts[1:]):
        rates = wording.rates(reliability_at(calibration, amount, amounts[-1]))
        rows.append((f"{amount:.0f}", *(wording.percent(rate.rate) for _, rate in rates)))
    lowest, highest = fitted.tables.bounds[-1, -1].tolist()
    say(
        f"Calibrated '{method}' for {calibration.population}: {fitted.writers} writers, "
        f"{fitted.repeat_writers} with several pages.",
        f"The data supports likelihood ratios from {wording.ratio(lowest)} to {wording.ratio(highest)}.",
        "",
        *table(("Characters against a page", *(name for name, _ in rates)), rows, right=range(4)),
        "",
        f"Saved as {out}. Check it on other writers with 'samehand validate CORPUS --calibration {out}'.",
    )
