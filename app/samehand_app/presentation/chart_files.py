"""A court chart as a PDF or PNG file."""

from io import BytesIO
from pathlib import Path

from PIL import Image, PngImagePlugin
from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter, QPdfWriter

from samehand.cases.bench_records import Chart
from samehand.cases.case import Case
from samehand.cases.observations import MM_PER_INCH
from samehand.errors import InputError
from samehand.outputs import Kind, Output, maker_of
from samehand.progress import Progress, silent
from samehand_app.presentation.court_chart import chart_image, chart_sheets

CHART_MAKER = "SameHand chart"
CHART = Kind("an earlier chart", lambda path: maker_of(path) == CHART_MAKER)
A4 = 210.0, 297.0
_MARGIN, _RESOLUTION = 12, 600


def write_chart(
    path: Path, case: Case, chart: Chart, paper: tuple[float, float] = A4, progress: Progress = silent
) -> None:
    """By the name's ending: a PDF on this paper (millimetres) turned sideways, or one PNG at 300 dpi."""
    from samehand.cases.store import holds_original

    if path.suffix.lower() not in (".pdf", ".png"):
        raise InputError(f"{path}: a chart's name must end in .pdf or .png")
    if holds_original(case, path):
        raise InputError(f"{path}: is one of the originals, which are never overwritten; choose another name")
    output = Output(path, CHART)
    output.check()
    as_pdf = path.suffix.lower() == ".pdf"
    output.write(
        _pdf(case, chart, paper, progress) if as_pdf else _png(chart_image(case, chart, 300, progress))
    )


def room_on(paper: tuple[float, float]) -> tuple[float, float]:
    return max(paper) - 2 * _MARGIN, min(paper) - 2 * _MARGIN


def _pdf(case: Case, chart: Chart, paper: tuple[float, float], progress: Progress) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    size, margins = QPageSize(QSizeF(*paper), QPageSize.Unit.Millimeter), QMarginsF(*[_MARGIN] * 4)
    writer.setPageLayout(
        QPageLayout(size, QPageLayout.Orientation.Landscape, margins, QPageLayout.Unit.Millimeter)
    )
    writer.setResolution(_RESOLUTION)
    writer.setTitle(chart.title)
    writer.setCreator(CHART_MAKER)
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for number, sheet in enumerate(chart_sheets(case, chart, room_on(paper))):
            if number:
                writer.newPage()
            sheet.paint(painter, _RESOLUTION, progress)
    return bytes(buffer.data().data())


def _png(image: QImage) -> bytes:
    file, about = BytesIO(), PngImagePlugin.PngInfo()
    about.add_text("Software", CHART_MAKER)
    dpi = round(image.dotsPerMeterX() * MM_PER_INCH / 1000)
    picture = Image.frombytes("RGB", (image.width(), image.height()), bytes(image.constBits()), "raw", "BGRX")
    picture.save(file, "PNG", dpi=(dpi, dpi), pnginfo=about, compress_level=3)
    return file.getvalue()
