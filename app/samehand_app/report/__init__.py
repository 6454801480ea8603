"""Reports and figures, written to files."""

from pathlib import Path
from typing import TYPE_CHECKING

from samehand.errors import InputError
from samehand.progress import Progress, silent

if TYPE_CHECKING:
    from samehand.cases.case import Case
    from samehand.cases.examine import Examination
    from samehand.cases.reader import Reader


def check_report_name(path: Path) -> None:
    if path.suffix.lower() not in (".pdf", ".json"):
        raise InputError(f"{path}: a report's name must end in .pdf or .json")


def write_report(
    path: Path,
    case: "Case",
    examination: "Examination",
    reader: "Reader | None" = None,
    progress: Progress = silent,
    overwrite: bool = False,
) -> None:
    """The report on a case's current examination, as PDF or JSON by its name. Needs no display."""
    import msgspec

    from samehand.cases.reader import Reader
    from samehand.cases.report import report_on
    from samehand.cases.store import holds_original
    from samehand.outputs import Output
    from samehand_app.report.kinds import REPORT

    check_report_name(path)
    if holds_original(case, path):
        raise InputError(f"{path}: is one of the originals, which are never overwritten; choose another name")
    output = Output(path, REPORT, overwrite)
    output.check()
    report = report_on(case, examination, progress)
    if path.suffix.lower() == ".json":
        data = msgspec.json.format(msgspec.json.encode(report))
    else:
        from samehand_app.report.case_pdf import case_pdf

        data = case_pdf(report, examination, reader or Reader(), progress)
    output.write(data)
