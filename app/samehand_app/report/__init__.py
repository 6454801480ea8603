"""Reports and figures, written to files."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from samehand.errors import InputError
from samehand.progress import Progress, silent

if TYPE_CHECKING:
    from samehand.cases.case import Case
    from samehand.cases.report import Findings
    from samehand.outputs import Kind, Output


def check_report_name(path: Path, suffixes: Sequence[str] = (".pdf", ".docx", ".json")) -> None:
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{path}: a report's name must end in {', '.join(suffixes[:-1])} or {suffixes[-1]}")


def report_output(path: Path, case: "Case", overwrite: bool = False) -> "Output":
    from samehand_app.report.kinds import REPORT

    check_report_name(path)
    return case_output(path, case, REPORT, overwrite)


def case_output(path: Path, case: "Case", kind: "Kind", overwrite: bool = False) -> "Output":
    """Where a file about this case may go, or an `InputError` that says why not."""
    from samehand.cases.store import holds_original
    from samehand.outputs import Output

    if holds_original(case, path):
        raise InputError(f"{path}: is one of the originals, which are never overwritten; choose another name")
    output = Output(path, kind, overwrite)
    output.check()
    return output


def write_report(
    path: Path, case: "Case", findings: "Findings", progress: Progress = silent, overwrite: bool = False
) -> "Case":
    """Write the report on a whole case as PDF or JSON, or its statement as DOCX, by the name.

    Needs no display. Returns the case with the findings on record and the report kept.
    """
    import msgspec

    from samehand.cases.items import one_line
    from samehand.cases.log import with_report
    from samehand.cases.report import on_record, report_on
    from samehand_app.report.lab import read_lab
    from samehand_app.report.report_words import limits_of_the_case

    output, lab, suffix = report_output(path, case, overwrite), read_lab(), path.suffix.lower()
    case = on_record(case, findings)
    laboratory = "\n".join(filter(None, (lab.name, lab.address)))
    report = report_on(case, findings, progress, laboratory, explained=suffix != ".docx")
    limitations = (*limits_of_the_case(report, case), *report.limitations)
    report = msgspec.structs.replace(report, limitations=limitations)
    shown: list[str] = []
    if suffix == ".json":
        data = msgspec.json.format(msgspec.json.encode(report))
    else:
        from samehand_app.report.case_report import report_pdf, statement_docx

        if suffix == ".docx":
            data = statement_docx(report, case, lab)
        else:
            data = report_pdf(report, case, lab, findings.reader, progress)
            shown += [page.sha256 for page in report.pages if page.used]
            shown += [case.page(page).scan.sha256 for each in case.observations for page in each.pages]
    output.write(data)
    return with_report(case, one_line(path.name), data, dict.fromkeys(shown))
