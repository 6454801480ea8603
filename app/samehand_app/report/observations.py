"""The examiner's own charts and observations, in a report's annex."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from samehand.cases.bench_records import Observation
from samehand.cases.case import Case
from samehand.cases.observations import clip_size
from samehand_app.presentation.court_chart import ChartSheet, chart_sheets
from samehand_app.presentation.marks import UNIT, paint_clip
from samehand_app.presentation.observation_words import adjustments_in_words, observation_name, place_of
from samehand_app.report.document import (
    CAPTION,
    INTRODUCTION,
    SMALL,
    WIDTH,
    Cell,
    Content,
    Part,
    Picture,
    Table,
    Text,
    Together,
)
from samehand_app.report.pdf import RESOLUTION

CHART_HEIGHT = 2100
CLIP_ROOM, MAGNIFICATION, PRINTED_DPI = (760, 600), 2.0, 400


def charts(case: Case) -> Iterator[Part]:
    def paint(sheet: ChartSheet, painter: QPainter) -> None:
        painter.scale(RESOLUTION / PRINTED_DPI, RESOLUTION / PRINTED_DPI)
        sheet.paint(painter, PRINTED_DPI)

    for chart in case.charts:
        if any(row.clips for row in chart.rows):
            for sheet in chart_sheets(case, chart, (WIDTH / 10, CHART_HEIGHT / 10)):
                width, height = (10 * side for side in sheet.millimetres)
                yield Together([Picture(min(width, WIDTH), height + 30, partial(paint, sheet))])


def observations(case: Case) -> Iterator[Part]:
    """A clip that a chart shows is only listed."""
    charted = {clip for chart in case.charts for row in chart.rows for clip in row.clips}
    rows: list[Sequence[Cell]] = []
    for number, each in enumerate(case.observations, 1):
        viewed = adjustments_in_words(each.adjustments)
        about = [place_of(case, each), each.author, *[f"shown with {viewed}"] * bool(viewed)]
        seen: list[Content] = [Text(observation_name(case, each), SMALL)]
        if each.id in charted:
            about.append("in a chart")
        elif each.shape == "clip":
            seen = _clip(case, each)
        said = " ".join(
            filter(None, (f"{each.bearing.capitalize()}." if each.bearing else "", each.note.strip()))
        )
        lines = [*[Text(said, replace(SMALL, below=0))] * bool(said), Text(" · ".join(about), CAPTION)]
        rows.append((Text(str(number), CAPTION), seen, lines))
    if rows:
        yield Text(
            "Clips are taken from the scans' own pixels. Any marks on them are the examiner's.", INTRODUCTION
        )
    widths = 90, CLIP_ROOM[0] + 40, WIDTH - CLIP_ROOM[0] - 130
    for row in rows:  # Each by itself, or a clip could part from its note.
        yield Together([Table(("No.", "What was marked", "Observation") * (row is rows[0]), [row], widths)])


def _clip(case: Case, clip: Observation) -> list[Content]:
    width, height = (10 * side for side in clip_size(case, clip))
    scale = min(MAGNIFICATION, CLIP_ROOM[0] / width, CLIP_ROOM[1] / height)

    def paint(painter: QPainter) -> None:
        unit = 10 * UNIT
        painter.scale(unit, unit)
        paint_clip(
            painter,
            case,
            clip,
            QRectF(0, 0, scale * width / unit, scale * height / unit),
            PRINTED_DPI * scale,
        )

    name = f"{observation_name(case, clip)}, {scale:.2g} times life size"
    return [Picture(scale * width, scale * height, paint), Text(name, CAPTION)]
