"""A court chart, laid out on sheets. Painting decodes scans, and text needs a `QGuiApplication`."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter

from samehand.cases.bench_records import Chart, ChartRow, Observation
from samehand.cases.case import Case
from samehand.cases.charts import Column, table_of
from samehand.cases.observations import MM_PER_INCH, clip_size, dpi_of, scale_is_inferred
from samehand.progress import Progress, silent
from samehand_app.presentation.colours import ON_PAPER
from samehand_app.presentation.marks import UNIT, blank_image, font_of, paint_clip
from samehand_app.presentation.observation_words import adjustments_in_words, layers_in_words, place_of

_LEAST_WIDTH = 273.0
"""Of a chart that is one picture, in millimetres: as wide as on A4."""
_PAD, _FEATURE, _NARROWEST, _FOOT, _SMALL, _BODY, _TITLE = 8, 130, 120, 44, 11, 15, 24
"""In units of `UNIT` millimetres."""
_LARGEST_IMAGE = 80_000_000
_WRAPPED = Qt.TextFlag.TextWordWrap.value | Qt.AlignmentFlag.AlignLeft.value
Step = Callable[[QPainter, float], object]
"""Paints, given the device's pixels to an inch."""


@dataclass
class ChartSheet:
    """One sheet of a chart. Its size is in units of `UNIT` millimetres."""

    width: float
    height: float = 0.0
    steps: list[Step] = field(default_factory=list)

    @property
    def millimetres(self) -> tuple[float, float]:
        return self.width * UNIT, self.height * UNIT

    def paint(self, painter: QPainter, dpi: float, progress: Progress = silent) -> None:
        """From the painter's origin, on a device with so many pixels to an inch."""
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(UNIT * dpi / MM_PER_INCH, UNIT * dpi / MM_PER_INCH)
        for done, step in enumerate(self.steps):
            progress("Drawing the chart", done, len(self.steps))
            step(painter, dpi)
        painter.restore()

    def image(self, dpi: float = 300, progress: Progress = silent, margin: float = 0.0) -> QImage:
        """With a margin of so many millimetres. One that would be huge gets a lower resolution."""
        width, height = self.width + 2 * margin / UNIT, self.height + 2 * margin / UNIT
        most = min(math.sqrt(_LARGEST_IMAGE / (width * height)), 32_000 / max(width, height))
        dpi = min(dpi, most * MM_PER_INCH / UNIT)
        image = blank_image(width, height, dpi)
        with QPainter(image) as painter:
            painter.translate(margin * dpi / MM_PER_INCH, margin * dpi / MM_PER_INCH)
            self.paint(painter, dpi, progress)
        return image

    def write(
        self, text: str, x: float, y: float, width: float, size: int, colour: str, bold: bool = False
    ) -> float:
        """Returns the text's height."""
        rect = QRectF(x, y, width, _height(text, width, size, bold))

        def step(painter: QPainter, dpi: float) -> None:
            painter.setFont(font_of(size, bold))
            painter.setPen(QColor(colour))
            painter.drawText(rect, _flags(text, width, size, bold), text)

        self.steps.append(step)
        return rect.height()

    def rule(self, x: float, y: float, width: float, height: float, colour: str = ON_PAPER.border) -> None:
        self.steps.append(lambda painter, _: painter.fillRect(QRectF(x, y, width, height), QColor(colour)))


def chart_sheets(case: Case, chart: Chart, size: tuple[float, float] | None) -> list[ChartSheet]:
    """The chart on sheets of at most this width and height in millimetres; with None, on one of any size.

    Rows and columns run on to further sheets, which repeat the questioned columns where there is room.
    If a clip would not fit, all are made smaller alike, and the sheets state the scale that they have.
    """
    return _Layout(case, chart, size).sheets()


def chart_image(case: Case, chart: Chart, dpi: float = 300, progress: Progress = silent) -> QImage:
    """The whole chart as one picture."""
    return chart_sheets(case, chart, None)[0].image(dpi, progress, margin=8)


class _Layout:
    def __init__(self, case: Case, chart: Chart, size: tuple[float, float] | None) -> None:
        self.case, self.chart, self.table = case, chart, table_of(case, chart)
        self.sizes = {
            clip.id: clip_size(case, clip) for row in self.table.cells for cell in row for clip in cell
        }
        widest, tallest = (max((each[side] for each in self.sizes.values()), default=1) for side in (0, 1))
        self.magnification = chart.magnification
        if size:
            room = (size[0] - _FEATURE * UNIT) / min(max(len(self.table.columns), 1), 2) - 2 * _PAD * UNIT
            fits = min(room / widest, 0.55 * size[1] / tallest)
            self.magnification = min(chart.magnification, math.floor(fits * 20) / 20 or fits)
        self.scale = self.magnification / UNIT
        self.least = max(widest * self.scale, _NARROWEST) + 2 * _PAD
        whole = max(_LEAST_WIDTH / UNIT, _FEATURE + self.least * len(self.table.columns))
        self.width, self.height = (size[0] / UNIT, size[1] / UNIT) if size else (whole, math.inf)

    def sheets(self) -> list[ChartSheet]:
        sheets = [sheet for band in self._bands() for sheet in self._band(band)]
        for number, sheet in enumerate(sheets, 1):
            self._foot(sheet, f" Sheet {number} of {len(sheets)}." * (len(sheets) > 1))
        return sheets

    def _bands(self) -> list[list[int]]:
        columns, room = self.table.columns, max(int((self.width - _FEATURE) / self.least + 1e-6), 1)
        repeated = [index for index, column in enumerate(columns) if column.role == "questioned"]
        if len(repeated) >= min(room, len(columns)):
            repeated = []
        rest, step = range(len(repeated), len(columns)), room - len(repeated)
        return [repeated + list(rest[at : at + step]) for at in range(0, len(rest), step)] or [[]]

    def _band(self, band: list[int]) -> list[ChartSheet]:
        columns, width = [self.table.columns[i] for i in band], (self.width - _FEATURE) / max(len(band), 1)
        sheets = [self._head(columns, width)]
        top = sheets[0].height
        for row, cells in zip(self.chart.rows, self.table.cells, strict=True):
            flowed = [self._flowed(cells[index], width - 2 * _PAD) for index in band]
            floor = 0.0
            for index in range(max([1, *(len(lines) for lines in flowed)])):
                strip = [lines[index] if index < len(lines) else [] for lines in flowed]
                height = max((self._size(clip)[1] for line in strip for clip in line), default=0) + _PAD
                needed = max(height, 0 if floor else self._feature(ChartSheet(0), row)) + _PAD
                if sheets[-1].height > top and sheets[-1].height + needed + _FOOT > self.height:
                    if floor:  # The row runs on.
                        self._close(sheets[-1], floor)
                    sheets.append(self._head(columns, width))
                    floor = 0.0
                sheet = sheets[-1]
                floor = floor or sheet.height + self._feature(sheet, row)
                for at, line in enumerate(strip):
                    self._line(sheet, line, _FEATURE + at * width + _PAD, index == 0)
                sheet.height += height
            self._close(sheets[-1], floor)
        for sheet in sheets:
            for at in range(len(band)):
                sheet.rule(_FEATURE + at * width, top, 0.8, sheet.height - top)
        return sheets

    def _head(self, columns: Sequence[Column], width: float) -> ChartSheet:
        sheet, case = ChartSheet(self.width), self.case
        y = sheet.write(self.chart.title, 0, 0, self.width, _TITLE, ON_PAPER.text, bold=True)
        about = " · ".join(filter(None, (case.details.title, f"Prepared by {self.chart.author}")))
        y += sheet.write(about, 0, y, self.width, _BODY, ON_PAPER.muted) + 2 * _PAD
        y += sheet.write("Feature", 0, y, _FEATURE, _SMALL, ON_PAPER.muted)
        heights = [0.0]
        for at, column in enumerate(columns):
            x, room, colour = _FEATURE + at * width + _PAD, width - 2 * _PAD, getattr(ON_PAPER, column.role)
            sheet.write(column.role.capitalize(), x, y - _height("K", room, _SMALL), room, _SMALL, colour)
            heights.append(sheet.write(column.title, x, y, room, _BODY, colour, bold=True))
        sheet.height = y + max(heights) + _PAD / 2
        sheet.rule(0, sheet.height - 1.5, self.width, 1.5, ON_PAPER.text)
        return sheet

    def _feature(self, sheet: ChartSheet, row: ChartRow) -> float:
        y, room = sheet.height + _PAD, _FEATURE - _PAD
        height = sheet.write(row.feature, 0, y, room, _BODY, ON_PAPER.text, bold=True)
        return _PAD + height + sheet.write(row.note, 0, y + height, room, _SMALL + 1, ON_PAPER.text)

    def _close(self, sheet: ChartSheet, floor: float) -> None:
        sheet.height = max(sheet.height, floor) + _PAD
        sheet.rule(0, sheet.height - 0.8, self.width, 0.8)

    def _caption(self, clip: Observation) -> str:
        item = self.case.item_of(clip.page)
        under_writer = item.writer and self.chart.columns == "writers"
        source = place_of(self.case, clip).removeprefix(
            f"{self.case.sides[item.writer].name}: " if item.writer else ""
        )
        parts = (
            layers_in_words(self.case, clip) or (source if under_writer or len(item.pages) > 1 else ""),
            clip.bearing or "",
            adjustments_in_words(clip.adjustments),
            "scale inferred" * scale_is_inferred(self.case, clip),
        )
        return " · ".join(filter(None, parts))

    def _size(self, clip: Observation) -> tuple[float, float]:
        """With its caption."""
        width, height = (side * self.scale for side in self.sizes[clip.id])
        caption = self._caption(clip)
        width = max(width, min(QFontMetricsF(font_of(_SMALL)).horizontalAdvance(caption) + 2, _NARROWEST))
        return width, height + 2 + _height(caption, width, _SMALL)

    def _flowed(self, clips: Sequence[Observation], room: float) -> list[list[Observation]]:
        lines: list[list[Observation]] = []
        left = 0.0
        for clip in clips:
            if (width := self._size(clip)[0]) > left:
                lines.append([])
                left = room
            lines[-1].append(clip)
            left -= width + _PAD
        return lines

    def _line(self, sheet: ChartSheet, clips: Sequence[Observation], x: float, first: bool) -> None:
        y = sheet.height + _PAD
        if first and not clips:
            sheet.write("–", x, y, _NARROWEST, _BODY, ON_PAPER.muted)
        for clip in clips:
            rect = QRectF(x, y, *(side * self.scale for side in self.sizes[clip.id]))
            sheet.steps.append(partial(self._clip, clip, rect))
            width = self._size(clip)[0]
            sheet.write(self._caption(clip), x, rect.bottom() + 2, width, _SMALL, ON_PAPER.muted)
            x += width + _PAD

    def _clip(self, clip: Observation, rect: QRectF, painter: QPainter, dpi: float) -> None:
        finest = max(dpi_of(self.case, clip), 300 * self.magnification)
        paint_clip(painter, self.case, clip, rect, min(dpi * self.magnification, finest))

    def _foot(self, sheet: ChartSheet, number: str) -> None:
        y, length = sheet.height + 1.5 * _PAD, 10 if self.magnification <= 5 else 2
        bar = length * self.scale
        sheet.rule(0, y + 6, bar, 2.5, ON_PAPER.text)
        words = (
            f"{length} mm of the original. All clips are at one scale, "
            f"{self.magnification:g} times life size when printed in full size.{number}"
        )
        sheet.height = y + sheet.write(
            words, bar + _PAD, y, self.width - bar - _PAD, _SMALL + 1, ON_PAPER.muted
        )


def _flags(text: str, width: float, size: int, bold: bool) -> int:
    """A word that is wider than its column is broken, not cut off."""
    widest = max(map(QFontMetricsF(font_of(size, bold)).horizontalAdvance, text.split()), default=0)
    return int(_WRAPPED if widest <= width else Qt.TextFlag.TextWrapAnywhere.value)


def _height(text: str, width: float, size: int, bold: bool = False) -> float:
    room, metrics = QRectF(0, 0, width, 0), QFontMetricsF(font_of(size, bold))
    return metrics.boundingRect(room, _flags(text, width, size, bold), text).height() if text else 0.0
