"""The reports, cases and tables of comparisons that `compare`, `identify` and `examine` write."""

import sys
from collections.abc import Iterable, Sequence
from io import TextIOWrapper
from pathlib import Path

from samehand.cases.case import Case
from samehand.cases.store import check_save
from samehand.errors import InputError
from samehand.outputs import Output
from samehand.scans.read import is_scan_name
from samehand_app.cli.output import check_place, checked
from samehand_app.report import check_report_name
from samehand_app.report.kinds import REPORT, table_with
from samehand_app.report.tables import FIELDS, write_csv, write_rows

STANDARD_OUTPUT = Path("-")


def check_outputs(
    inputs: Sequence[Path | None],
    overwrite: bool,
    report: Path | None,
    save: Path | None,
    csv: Path | None = None,
) -> None:
    """Stop before any work if the report or the case cannot be written."""
    if report:
        from samehand_app.report.lab import read_lab

        check_report_name(report)
        read_lab()
        checked(Output(report, REPORT, overwrite), inputs)
    if save:
        check_place(save, inputs)
    places = [path.resolve() for path in (report, save, csv) if path]
    if twice := next((path for path in places if places.count(path) > 1), None):
        raise InputError(f"{twice}: cannot hold both of the outputs that name it")
    if save and not overwrite:
        check_save(Case(), save)


def check_table(csv: Path | None, inputs: Sequence[Path | None], overwrite: bool) -> None:
    if csv and csv != STANDARD_OUTPUT:
        if is_scan_name(csv) and not overwrite:
            raise InputError(f"{csv}: is the name of a scan; a table's name ends in .csv")
        checked(Output(csv, table_with(FIELDS), overwrite), inputs)


def write_table(csv: Path, rows: Iterable[tuple[object, ...]], overwrite: bool) -> None:
    if csv == STANDARD_OUTPUT:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(newline="")  # The table brings its own line ends.
        write_rows(sys.stdout, FIELDS, rows)
    else:
        write_csv(csv, FIELDS, rows, overwrite)
