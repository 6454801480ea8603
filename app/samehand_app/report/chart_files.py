"""A court chart as a PDF or PNG file."""

from pathlib import Path

from samehand.cases.bench_records import Chart
from samehand.cases.case import Case
from samehand.errors import InputError
from samehand.progress import Progress, silent
from samehand_app.presentation.court_chart import chart_image
from samehand_app.report import case_output
from samehand_app.report.document import BOTTOM, TOP, Document
from samehand_app.report.drawings import png_bytes
from samehand_app.report.kinds import CHART, CHART_MAKER
from samehand_app.report.lab import read_lab
from samehand_app.report.observations import chart_parts
from samehand_app.report.pdf import pdf_of

_SPARE = 60
"""Of a sheet's height, for the gaps around a picture."""


def write_chart(path: Path, case: Case, chart: Chart, progress: Progress = silent) -> None:
    """By the name's ending: a PDF on the lab's paper turned sideways, or one PNG at 300 dpi."""
    if path.suffix.lower() not in (".pdf", ".png"):
        raise InputError(f"{path}: a chart's name must end in .pdf or .png")
    output = case_output(path, case, CHART)
    if path.suffix.lower() == ".png":
        output.write(png_bytes(chart_image(case, chart, 300, progress), CHART_MAKER))
    else:
        parts = list(chart_parts(case, chart, chart_room()))
        output.write(
            pdf_of(Document(chart.title, CHART_MAKER, read_lab().paper, parts, sideways=True), progress)
        )


def chart_room() -> tuple[float, float]:
    """The width and height that a chart has on each sheet of its PDF, in millimetres."""
    blank = Document("", "", read_lab().paper, (), sideways=True)
    return blank.text_width / 10, (blank.sheet[1] - TOP - BOTTOM - _SPARE) / 10
