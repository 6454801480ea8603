"""Plots of lines and marks, as pictures for a document."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from samehand_app.presentation.colours import tinted
from samehand_app.presentation.painting import polygon_of
from samehand_app.report.document import INK, MUTED, Picture, Style
from samehand_app.report.fonts import width_of, write

BLUE, TEAL, AMBER, PURPLE, GRID = "#1769aa", "#00766c", "#a85d00", "#7a3e9d", "#e3e6ea"
SOLID, DASHED, DOTTED, UNJOINED = (
    Qt.PenStyle.SolidLine,
    Qt.PenStyle.DashLine,
    Qt.PenStyle.DotLine,
    Qt.PenStyle.NoPen,
)
TICK = Style(24, 36, MUTED)
NAME = Style(27, 44, INK, bold=True)
Mark = Literal["", "dot", "square", "diamond", "bar", "box"]
_Place = Callable[[float, float], tuple[float, float]]


@dataclass(frozen=True)
class Axis:
    name: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]

    @staticmethod
    def linear(name: str, low: float, high: float, unit: str = "") -> "Axis":
        high = high if high > low else low + 1
        power = 10.0 ** math.floor(math.log10((high - low) / 5))
        step = next(power * factor for factor in (1, 2, 5, 10) if (high - low) / (power * factor) <= 6)
        ticks = [step * index for index in range(math.ceil(low / step), math.floor(high / step) + 1)]
        return Axis(name, low, high, [(tick, f"{tick:.4g}{unit}") for tick in ticks])

    def share(self, value: float) -> float:
        return (value - self.low) / ((self.high - self.low) or 1)


@dataclass(frozen=True)
class Line:
    """A series, or with no points its sample in a key."""

    xs: Sequence[float] = ()
    ys: Sequence[float] = ()
    colour: str = MUTED
    weight: float = 3.5
    dash: Qt.PenStyle = SOLID
    mark: Mark = ""
    band: tuple[Sequence[float], Sequence[float]] | None = None
    """The lower and upper edge of a tinted area."""
    label: str = ""
    """Stands above the plot, at the first x."""


@dataclass(frozen=True)
class Plot:
    x: Axis
    y: Axis
    lines: Sequence[Line]
    title: str = ""

    def picture(self, width: float, height: float) -> Picture:
        return Picture(width, height, lambda painter: self._paint(painter, width, height))

    def _paint(self, painter: QPainter, width: float, height: float) -> None:
        ticks = max((width_of(words, TICK) + 12 for _, words in self.y.ticks), default=0)
        left = ticks + TICK.leading * bool(self.y.name)
        frame = QRectF(QPointF(left, NAME.leading + 10), QPointF(width - 16, height - 2.4 * TICK.leading))

        def place(x: float, y: float) -> tuple[float, float]:
            return left + frame.width() * self.x.share(x), frame.bottom() - frame.height() * self.y.share(y)

        write(painter, self.title, NAME, 0, NAME.leading / 2, room=width)
        self._axes(painter, frame, place)
        for line in self.lines:
            if line.label:
                style = replace(TICK, colour=line.colour, bold=True)
                half = width_of(line.label, style) / 2
                middle = min(max(place(line.xs[0], 0)[0], half), width - half)
                write(painter, line.label, style, middle, frame.top() - 22, anchor=0.5)
        painter.save()
        painter.setClipRect(frame.adjusted(-4, -4, 4, 4))
        for line in self.lines:
            _series(painter, line, place)
        painter.restore()

    def _axes(self, painter: QPainter, frame: QRectF, place: _Place) -> None:
        for value, words in self.x.ticks:
            x = place(value, 0)[0]
            painter.setPen(QPen(QColor(GRID), 1.5))
            painter.drawLine(QLineF(x, frame.top(), x, frame.bottom() + 8))
            write(painter, words, TICK, x, frame.bottom() + 28, anchor=0.5)
        for value, words in self.y.ticks:
            y = place(0, value)[1]
            painter.setPen(QPen(QColor(GRID), 1.5))
            painter.drawLine(QLineF(frame.left(), y, frame.right(), y))
            write(painter, words, TICK, frame.left() - 12, y, anchor=1)
        painter.setPen(QPen(QColor(MUTED), 1.5))
        painter.drawLine(frame.bottomLeft(), frame.bottomRight())
        write(painter, self.x.name, TICK, frame.center().x(), frame.bottom() + 64, anchor=0.5)
        painter.save()
        painter.translate(14, frame.center().y())
        painter.rotate(-90)
        write(painter, self.y.name, TICK, 0, 0, anchor=0.5)
        painter.restore()


def upright(x: float, axis: Axis, colour: str = MUTED, dash: Qt.PenStyle = SOLID, label: str = "") -> Line:
    """A line across the whole of the y `axis`."""
    return Line((x, x), (axis.low, axis.high), colour, 4 if label else 2, dash, label=label)


def key(entries: Sequence[tuple[Line, str]], width: float) -> Picture:
    """A sample of each line with its meaning, in as many rows as it takes."""
    x, y, placed = 0.0, TICK.leading / 2, []
    for line, meaning in entries:
        sample = 24 if line.dash == UNJOINED else 56
        room = sample + 12 + width_of(meaning, TICK)
        if x and x + room > width:
            x, y = 0, y + TICK.leading
        placed.append((x, y, sample, line, meaning))
        x += room + 36

    def paint(painter: QPainter) -> None:
        for x, y, sample, line, meaning in placed:
            _series(painter, replace(line, xs=(x + 2, x + sample), ys=(y, y), mark=""), lambda x, y: (x, y))
            _mark(painter, line, QPointF(x + sample / 2, y), 9 if line.dash == UNJOINED else 6)
            write(painter, meaning, TICK, x + sample + 12, y)

    return Picture(width, y + TICK.leading / 2, paint)


def swatch(colour: str | tuple[int, int, int], hollow: bool = False) -> Line:
    name = colour if isinstance(colour, str) else QColor(*colour).name()
    return Line(colour=name, dash=UNJOINED, mark="box" if hollow else "square")


def _series(painter: QPainter, line: Line, place: _Place) -> None:
    points = list(map(place, line.xs, line.ys))
    if line.band:
        lower, upper = (list(map(place, line.xs, edge)) for edge in line.band)
        painter.setPen(UNJOINED)
        painter.setBrush(tinted(line.colour, 0.15))
        painter.drawPolygon(polygon_of([*lower, *reversed(upper)]))
    painter.setPen(QPen(QColor(line.colour), line.weight, line.dash, j=Qt.PenJoinStyle.RoundJoin))
    painter.drawPolyline(polygon_of(points))
    alone = replace(line, mark=line.mark or "dot") if len(points) == 1 else line
    for point in points if alone.mark else ():
        _mark(painter, alone, QPointF(*point), 5)


def _mark(painter: QPainter, line: Line, at: QPointF, radius: float) -> None:
    painter.setPen(QPen(QColor(line.colour), 2.5))
    painter.setBrush(Qt.BrushStyle.NoBrush if line.mark == "box" else QColor(line.colour))
    x, y, reach = at.x(), at.y(), 1.4 * radius
    if line.mark == "dot":
        painter.drawEllipse(at, radius, radius)
    elif line.mark == "diamond":
        painter.drawPolygon(polygon_of([(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)]))
    elif line.mark == "bar":
        painter.drawLine(QLineF(x, y - reach, x, y + reach))
    elif line.mark:
        painter.drawRect(QRectF(x - radius, y - radius, 2 * radius, 2 * radius))
