"""Reports and figures, written to files."""

from pathlib import Path
from typing import TYPE_CHECKING

from samehand.errors import InputError
from samehand.progress import Progress, silent

if TYPE_CHECKING:
    from samehand.cases.case import Case
    from samehand.cases.report import Findings
    from samehand.outputs import Output


def check_report_name(path: Path) -> None:
    if path.suffix.lower() not in (".pdf", ".json"):
        raise InputError(f"{path}: a report's name must end in .pdf or .json")


def report_output(path: Path, case: "Case", overwrite: bool = False) -> "Output":
    """Where a report on this case may go, or an `InputError` that says why not."""
    from samehand.cases.store import holds_original
    from samehand.outputs import Output
    from samehand_app.report.kinds import REPORT

    check_report_name(path)
    if holds_original(case, path):
        raise InputError(f"{path}: is one of the originals, which are never overwritten; choose another name")
    output = Output(path, REPORT, overwrite)
    output.check()
    return output


def write_report(
    path: Path, case: "Case", findings: "Findings", progress: Progress = silent, overwrite: bool = False
) -> "Case":
    """Write the report on a whole case, as PDF or JSON by its name. Needs no display.

    Returns the case with the findings on record and the report kept.
    """
    import msgspec

    from samehand.cases.items import one_line
    from samehand.cases.log import with_report
    from samehand.cases.report import on_record, report_on

    output, case = report_output(path, case, overwrite), on_record(case, findings)
    report = report_on(case, findings, progress)
    shown = dict.fromkeys(page.sha256 for page in report.pages if page.used)
    if path.suffix.lower() == ".json":
        data, shown = msgspec.json.format(msgspec.json.encode(report)), {}
    else:
        from samehand_app.report.case_pdf import case_pdf

        data = case_pdf(report, case, findings.reader, progress)
    output.write(data)
    return with_report(case, one_line(path.name), data, shown)
