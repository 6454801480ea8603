"""The examiner's own charts and observations, in a report's annex."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from samehand.cases.bench_records import Chart, Observation
from samehand.cases.case import Case
from samehand.cases.observations import clip_size
from samehand_app.presentation.court_chart import ChartSheet, chart_sheets
from samehand_app.presentation.marks import UNIT, paint_clip
from samehand_app.presentation.observation_words import (
    adjustments_in_words,
    layers_in_words,
    observation_name,
    place_of,
)
from samehand_app.report.document import (
    CAPTION,
    INTRODUCTION,
    SMALL,
    WIDTH,
    Content,
    Part,
    Picture,
    Table,
    Text,
    Together,
)
from samehand_app.report.pdf import RESOLUTION

CHART_HEIGHT, CHART_DPI = 2100, 600
CLIP_ROOM, MAGNIFICATION, PRINTED_DPI = (760, 600), 2.0, 400
SUPERIMPOSED_ROOM = WIDTH, 1200
_LAID = (
    " In a superimposition, strokes that coincide are dark. The examiner chose how the two lie, and any two "
    "writings have a best fit."
)


def charts(case: Case) -> Iterator[Part]:
    for chart in case.charts:
        if any(row.clips for row in chart.rows):
            yield from chart_parts(case, chart, (WIDTH / 10, CHART_HEIGHT / 10))


def chart_parts(case: Case, chart: Chart, room: tuple[float, float]) -> Iterator[Part]:
    """A picture for each of the chart's sheets, of at most this width and height in millimetres."""

    def paint(sheet: ChartSheet, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.scale(RESOLUTION / CHART_DPI, RESOLUTION / CHART_DPI)
        sheet.paint(painter, CHART_DPI)

    for sheet in chart_sheets(case, chart, room):
        width, height = (10 * side for side in sheet.millimetres)
        yield Together([Picture(min(width, 10 * room[0]), height + 30, partial(paint, sheet))])


def observations(case: Case) -> Iterator[Part]:
    """A clip that a chart shows is only listed. A superimposition follows its row, at the full width."""
    charted = {clip for chart in case.charts for row in chart.rows for clip in row.clips}
    widths = 90, CLIP_ROOM[0] + 40, WIDTH - CLIP_ROOM[0] - 130
    if case.observations:
        about = "Clips are taken from the scans' own pixels. Any marks on them are the examiner's."
        yield Text(about + _LAID * any(each.upper for each in case.observations), INTRODUCTION)
    for number, each in enumerate(case.observations, 1):
        viewed = adjustments_in_words(each.adjustments)
        place = layers_in_words(case, each) or place_of(case, each)
        facts = [place, each.author, *[f"shown with {viewed}"] * bool(viewed)]
        seen: list[Content] = [Text(observation_name(case, each), SMALL)]
        below: list[Content] = []
        if each.id in charted:
            facts.append("in a chart")
        elif each.upper:
            below = _clip(case, each, SUPERIMPOSED_ROOM)
        elif each.shape == "clip":
            seen = _clip(case, each, CLIP_ROOM)
        said = " ".join(
            filter(None, (f"{each.bearing.capitalize()}." if each.bearing else "", each.note.strip()))
        )
        lines = [*[Text(said, replace(SMALL, below=0))] * bool(said), Text(" · ".join(facts), CAPTION)]
        header = ("No.", "What was marked", "Observation") * (number == 1)
        # A table for each, or a clip could part from its note.
        yield Together([Table(header, [(Text(str(number), CAPTION), seen, lines)], widths), *below])


def _clip(case: Case, clip: Observation, room: tuple[float, float]) -> list[Content]:
    width, height = (10 * side for side in clip_size(case, clip))
    scale = min(MAGNIFICATION, room[0] / width, room[1] / height)

    def paint(painter: QPainter) -> None:
        unit = 10 * UNIT
        painter.scale(unit, unit)
        frame = QRectF(0, 0, scale * width / unit, scale * height / unit)
        paint_clip(painter, case, clip, frame, PRINTED_DPI * scale)

    name = f"{observation_name(case, clip)}, {scale:.2g} times life size"
    return [Picture(scale * width, scale * height, paint), Text(name, CAPTION)]
