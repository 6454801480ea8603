"""`samehand examine`: a whole case."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from textwrap import wrap
from typing import Annotated

from typer import Argument, Option

from samehand.cases.calibrations import calibration_of
from samehand.cases.case import Case
from samehand.cases.items import CaseItem, items_of, unused_name, writer_name
from samehand.cases.matrix import matrix_of
from samehand.cases.reader import Reader
from samehand.cases.records import Role
from samehand.cases.report import findings_of, on_record
from samehand.cases.store import save_case
from samehand.cases.summary import Summary, summary_of
from samehand.errors import InputError
from samehand.evidence.limits import Limits
from samehand.galleries.measuring import at_path
from samehand.measurement.values import Kind
from samehand.progress import Progress
from samehand.scans.folders import scans_at, writers_in
from samehand.scans.read import read_scan
from samehand_app.cli import options
from samehand_app.cli.case_outputs import STANDARD_OUTPUT, check_outputs, check_table, write_table
from samehand_app.cli.output import WIDTH, Troubles, complain, points, progress_bar, say, say_json, table
from samehand_app.presentation import case_words, wording
from samehand_app.report import write_report
from samehand_app.report.tables import FIELDS


def examine(
    questioned: Annotated[
        list[Path],
        Argument(metavar="QUESTIONED...", help="Scans in doubt, or folders of them: an item each."),
    ],
    known: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="A folder with a subfolder or a scan for each writer."),
    ] = None,
    method: options.MethodName = None,
    csv: Annotated[
        Path | None, Option(metavar="F", help="Write a row for each comparison; - prints them.")
    ] = None,
    paths: options.Paths = False,
    json: options.Json = False,
    report: options.ReportPath = None,
    save: Annotated[Path | None, Option(metavar="F.samehand", help="Save it as a new case.")] = None,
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
    """Compare every questioned scan with every writer, and with each other."""
    scans = list(dict.fromkeys(path for given in questioned for path in scans_at(given)))
    if known and not known.is_dir():
        raise InputError(f"{known}: is not a folder; --known takes one with a subfolder for each writer")
    writers = writers_in(known) if known else {}
    inputs = [*scans, *(path for own in writers.values() for path in own), calibration]
    if json and csv == STANDARD_OUTPUT:
        raise InputError("Give --json or --csv -, not both")
    check_outputs(inputs, overwrite, report, save, csv)
    check_table(csv, inputs, overwrite)
    limits = Limits(same_at, different_at, threshold, balance)
    case = options.empty_case(method, calibration, limits, (false_same, false_different))
    case = case.with_details(title=title, examiner=examiner)

    troubles, reader = Troubles(), Reader(readings=1)
    with progress_bar() as progress:
        case, places = _with_files(case, scans, writers, kind, reader, troubles, progress)
        if not case.comparable:
            raise InputError("There is nothing to compare: give --known FOLDER, or a second questioned scan")
        matrix = matrix_of(case, reader, progress)
        if report or save:
            findings = findings_of(case, reader, progress, matrix)
            case = on_record(case, findings)
            case = write_report(report, case, findings, progress, overwrite) if report else case
        if save:
            save_case(case, save, overwrite=overwrite)
    summary = summary_of(case, matrix)
    if csv:
        names = {key: str(path) if paths else path.name for key, path in places.items() if key in case.sides}
        write_table(csv, _rows(summary, names), overwrite)
        if len(set(names.values())) < len(names):
            complain(f"{csv}: some questioned scans share a name; --paths tells them apart")
    if json:
        say_json(summary)
    elif not csv or (csv != STANDARD_OUTPUT and csv.is_file()):  # A pipe carries the table alone.
        say(*_described(summary))
    troubles.exit()


def _with_files(
    case: Case,
    questioned: Sequence[Path],
    writers: dict[str, list[Path]],
    kind: Kind | None,
    reader: Reader,
    troubles: Troubles,
    progress: Progress,
) -> tuple[Case, dict[int, Path]]:
    """The case with every file that can be read, and each item's path."""
    files: list[tuple[str | None, Path, list[CaseItem]]] = []
    for writer, own in [(None, questioned), *writers.items()]:
        role: Role = "questioned" if writer is None else "known"
        for path in own:
            try:
                files.append((writer, path, [replace(i, kind=kind) for i in items_of(read_scan(path), role)]))
            except InputError as error:
                troubles.add(at_path(path, error))
    pages = [item.pages for *_, items in files for item in items]
    failures = reader.measure_all(pages, calibration_of(case).measured_by, progress)
    places, names = dict[int, Path](), dict[str, str]()
    for writer, path, items in files:
        if error_of_file := next((failures[item.pages] for item in items if item.pages in failures), None):
            troubles.add(at_path(path, error_of_file))
            continue
        if writer is not None and writer not in names:  # Two folders are two writers, however alike in name.
            names[writer] = unused_name(writer_name(writer), set(names.values()))
        case = case.with_items(items, None if writer is None else names[writer])
        places |= {item.id: path for item in items}
    return case, places


def _rows(summary: Summary, names: dict[int, str]) -> Iterator[tuple[object, ...]]:
    for cell in summary.comparisons:
        against = cell.writer if cell.against_writer else names[cell.question.against]
        yield names[cell.question.questioned], against, *(getattr(cell, field) for field in FIELDS[2:])


def _described(summary: Summary) -> Iterator[str]:
    rows = [
        (item.writer or "Questioned", item.label, f"{item.characters or 0:,.0f}", case_words.kind_of(item))
        for item in summary.items
    ]
    yield from table(("Writer", "Item", "Characters", "Kind"), rows, right=[2])
    for against_writer, header in (True, ("Questioned", "Writer")), (False, ("Questioned", "Other item")):
        cells = [
            (cell.questioned, cell.writer, wording.ratio_of(cell), wording.decision_of(cell, cell.kind))
            for cell in summary.comparisons
            if cell.against_writer == against_writer
        ]
        if cells:
            yield from ("", *table((*header, "Ratio", "Decision"), cells, right=[2]))
    notes = [*case_words.disagreements(summary.writers), *case_words.turned_away(summary.comparisons)]
    yield from ("", *points(notes)) if notes else ()
    if summary.false_same_risk:
        yield from ("", *wrap(case_words.risk_in_words(summary.false_same_risk), WIDTH))
