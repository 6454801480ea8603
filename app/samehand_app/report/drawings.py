"""The report's plots and pictures, as blocks."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from samehand.arrays import Pixels
from samehand.evidence.explain.values import Trait
from samehand.evidence.finding import CurvePoint, Gauge
from samehand_app.presentation.colours import ON_PAPER, tinted
from samehand_app.presentation.painting import image_of, polygon_of
from samehand_app.report.typeset import ACCENT, CAPTION, INK, MUTED, RULE, Block, Style, text

PLOT_HEIGHT, PLOT_TOP, PLOT_BASE = 400, 50, 310
TICK = Style(24, 36, MUTED, align=Qt.AlignmentFlag.AlignHCenter)
Colour = str | tuple[int, int, int]


def pen(colour: str, weight: float = 2, dashed: bool = False) -> QPen:
    return QPen(QColor(colour), weight, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)


def picture(
    pixels: Callable[[], Pixels],
    width: float,
    height: float,
    over: Callable[[QPainter], object] | None = None,
) -> Block:
    """A framed picture. Its pixels are made only when it is painted, so that one is in memory at a time."""

    def paint(painter: QPainter) -> None:
        frame, made = QRectF(0, 0, width, height), pixels()
        painter.drawImage(
            frame,
            image_of(made).convertToFormat(QImage.Format.Format_RGB32)
            if made.ndim == 3
            else image_of(made).copy(),
        )
        painter.setPen(pen(RULE, 1.5))
        painter.drawRect(frame)
        if over:
            painter.setClipRect(frame)
            over(painter)

    return Block(height, paint)


def legend(entries: Sequence[tuple[Colour, str]], outlined: int = 0) -> Block:
    """Swatches with their meanings, on one line; the last `outlined` of them are hollow."""

    def paint(painter: QPainter) -> None:
        painter.setFont(CAPTION.font())
        x = 0.0
        for index, (colour, meaning) in enumerate(entries):
            paint_colour = QColor(colour) if isinstance(colour, str) else QColor(*colour)
            painter.setPen(QPen(paint_colour, 3))
            painter.setBrush(Qt.BrushStyle.NoBrush if index >= len(entries) - outlined else paint_colour)
            painter.drawRect(QRectF(x + 2, 11, 20, 20))
            text(meaning, CAPTION)[0].draw(painter, x + 36, 0)
            x += painter.fontMetrics().horizontalAdvance(meaning) + 76

    return Block(CAPTION.leading, paint)


def gauge(scale: Gauge, distance: float, threshold: float, width: float) -> Block:
    low, high = min(scale.distances[0], distance, threshold), max(scale.distances[-1], distance, threshold)
    peak = max(*scale.same_density, *scale.different_density) or 1.0

    def x(value: float) -> float:
        return width * min(max((value - low) / ((high - low) or 1), 0), 1)

    def paint(painter: QPainter) -> None:
        left = 0 if scale.same_below is None else x(scale.same_below)
        right = width if scale.different_above is None else x(scale.different_above)
        painter.fillRect(QRectF(left, PLOT_TOP, right - left, PLOT_BASE - PLOT_TOP), QColor("#e6e8ec"))
        for density, colour in (
            (scale.same_density, ON_PAPER.same),
            (scale.different_density, ON_PAPER.different),
        ):
            heights = [PLOT_BASE - 0.92 * (PLOT_BASE - PLOT_TOP) * value / peak for value in density]
            _area(painter, list(zip(map(x, scale.distances), heights, strict=True)), colour)
        step = _round_step(high - low, 6)
        ticks = [step * index for index in range(math.ceil(low / step), math.floor(high / step) + 1)]
        _axis(painter, [(x(tick), f"{tick:.4g}") for tick in ticks], "Distance", 0, width)
        painter.setPen(pen(INK, dashed=True))
        painter.drawLine(QLineF(x(threshold), PLOT_TOP, x(threshold), PLOT_BASE))
        _marker(painter, x(distance), "this comparison", width)

    return Block(PLOT_HEIGHT, paint)


def curve(points: Sequence[CurvePoint], characters: float, width: float) -> Block:
    counts = [math.log10(max(count, 1)) for count in (characters, *(point.characters for point in points))]
    low, high, left = min(counts), max(counts), 76
    step = _round_step(max(0.001, *(point.equal_error for point in points)), 4)
    steps = max(1, math.ceil(max(point.equal_error for point in points) / step))

    def x(count: float) -> float:
        return left + (width - left) * (math.log10(max(count, 1)) - low) / ((high - low) or 1)

    def y(error: float) -> float:
        return PLOT_BASE - (PLOT_BASE - PLOT_TOP) * error / (steps * step)

    def paint(painter: QPainter) -> None:
        for error in (step * index for index in range(steps + 1)):
            painter.setPen(pen(RULE, 1))
            painter.drawLine(QLineF(left, y(error), width, y(error)))
            text(f"{100 * error:.3g}%", TICK.right, left - 10)[0].draw(painter, 0, y(error) - 18)
        _area(painter, [(x(point.characters), y(point.equal_error)) for point in points], ACCENT)
        ticks = [n for n in (2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000) if low <= math.log10(n) <= high]
        _axis(painter, [(x(tick), str(tick)) for tick in ticks], "Questioned characters", left, width)
        _marker(painter, x(characters), f"this comparison: {characters:.0f}", width)

    return Block(PLOT_HEIGHT, paint)


def trait_strip(trait: Trait, width: float, height: float) -> Block:
    """A tick for each background writer, with the questioned value above and the known ones below."""
    above = [] if trait.questioned is None else [trait.questioned]
    below = [value for value in trait.known if value is not None]
    values = [*trait.population, *above, *below] or [0.0]
    low, span = min(values), max(values) - min(values) or 1

    def x(value: float) -> float:
        return 10 + (width - 20) * (value - low) / span

    def paint(painter: QPainter) -> None:
        middle = height / 2
        painter.setPen(pen("#aab1bb", 1.2))
        for value in trait.population:
            painter.drawLine(QLineF(x(value), middle - 7, x(value), middle + 7))
        painter.setPen(Qt.PenStyle.NoPen)
        for marked, colour, way in ((above, ON_PAPER.questioned, -1), (below, ON_PAPER.known, 1)):
            painter.setBrush(QColor(colour))
            for at in map(x, marked):
                tip, base = middle + 6 * way, middle + 24 * way
                painter.drawPolygon(polygon_of([(at, tip), (at - 10, base), (at + 10, base)]))

    return Block(height, paint)


def _round_step(span: float, most: int) -> float:
    unit = 10.0 ** math.floor(math.log10((span or 1) / most))
    return next(unit * factor for factor in (1, 2, 5, 10) if span / (unit * factor) <= most)


def _area(painter: QPainter, points: list[tuple[float, float]], colour: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tinted(colour, 0.18))
    painter.drawPolygon(polygon_of([(points[0][0], PLOT_BASE), *points, (points[-1][0], PLOT_BASE)]))
    painter.setPen(pen(colour, 3))
    painter.drawPolyline(polygon_of(points))


def _axis(painter: QPainter, ticks: list[tuple[float, str]], name: str, left: float, right: float) -> None:
    painter.setPen(pen(MUTED, 1.5))
    painter.drawLine(QLineF(left, PLOT_BASE, right, PLOT_BASE))
    for x, words in ticks:
        painter.drawLine(QLineF(x, PLOT_BASE, x, PLOT_BASE + 8))
        text(words, TICK, 200)[0].draw(painter, x - 100, PLOT_BASE + 10)
    text(name, TICK, right - left)[0].draw(painter, left, PLOT_BASE + 46)


def _marker(painter: QPainter, x: float, words: str, width: float) -> None:
    style = replace(TICK, colour=INK, bold=True)
    painter.setPen(pen(INK, 4))
    painter.drawLine(QLineF(x, PLOT_TOP - 8, x, PLOT_BASE))
    painter.setFont(style.font())
    room = painter.fontMetrics().horizontalAdvance(words) + 12
    text(words, style, room)[0].draw(painter, min(max(x - room / 2, 0), width - room), 0)
