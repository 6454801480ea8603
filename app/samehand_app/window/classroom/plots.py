"""Plots that grow with the classroom's type, and know their own numbers."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen
from PySide6.QtWidgets import QApplication

from samehand.evidence.finding import Decision
from samehand_app.presentation.colours import DARK, LIGHT, Colours, tinted
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.plot import Plot

PALETTE = {
    False: (
        "#1c2128",
        "#0072b2",
        "#d55e00",
        "#009e73",
        "#b5598f",
        "#b88400",
        "#3aa0d8",
        "#6a4fb3",
        "#7f7f26",
        "#8c8c8c",
    ),
    True: (
        "#f2f4f7",
        "#56b4e9",
        "#ff8a3d",
        "#2fd0a2",
        "#e59ac4",
        "#f0c93a",
        "#a5dcf7",
        "#b39df5",
        "#bcbc52",
        "#9c9c9c",
    ),
}
"""After Okabe and Ito, by whether the theme is dark."""
ON_WHITE = replace(LIGHT, window=LIGHT.panel)
"""For what is saved, under either theme."""
DECISIONS: tuple[Decision, ...] = ("same", "inconclusive", "unsuitable", "different")
_GOLDEN = 0.618


class Numbers(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[object]]


class Projected(Plot):
    """Subclasses draw as for the examiner's window; type, lines and dots are then enlarged together."""

    titles: tuple[str, str] = ("", "")
    """Of the x and the y axis."""
    widest_tick = "100%"
    """Of the y axis."""
    _saved_ratio: float | None = None
    """The file's pixels to one of the widget's, while the plot is saved. Lines are measured in the former."""

    def numbers(self) -> Numbers:
        """What is plotted, for a spreadsheet."""
        raise NotImplementedError

    @property
    def colours(self) -> Colours:
        return ON_WHITE if self._saved_ratio else theme.colours()

    def paint_on_white(self, painter: QPainter, place: QRectF, ratio: float) -> None:
        self._saved_ratio = ratio
        self.redraw()
        self.render(painter, place, self.viewport().rect())
        self._saved_ratio = None
        self.redraw()

    def redraw(self) -> None:
        super().redraw()
        font, line = self.font(), self.fontMetrics().height()
        for side, title in zip(("bottom", "left"), self.titles, strict=True):
            axis = self.getAxis(side)
            axis.setStyle(tickFont=font, maxTickLevel=0, hideOverlappingLabels=side == "bottom")
            if title:
                axis.label.setFont(font)
                axis.setLabel(title, siPrefixEnableRanges=(), color=self.colours.muted)
        self.getAxis("bottom").setHeight(line * (2.5 if self.titles[0] else 1.4))
        self.getAxis("left").setWidth(
            1.15 * self.fontMetrics().horizontalAdvance(f"{self.widest_tick} ")
            + (1.3 * line if self.titles[1] else 0)
        )
        self._enlarge()

    def refresh(self) -> None:
        """`redraw` for new figures alone. It is quicker, since the axes keep their look."""
        self.clear()
        self.draw(self.colours)
        self._enlarge()

    def _enlarge(self) -> None:
        font, line = self.font(), self.fontMetrics().height()
        scale = max(1.0, font.pointSizeF() / QApplication.font().pointSizeF())
        # The widget's own devicePixelRatioF() crashes PySide in a class with two plot bases.
        ratio = self._saved_ratio or self.screen().devicePixelRatio()
        self.getPlotItem().setVisible(bool(self.getPlotItem().items))
        for item in self.getPlotItem().items:
            if isinstance(item, pg.TextItem):
                item.textItem.document().setDocumentMargin(line / 5)
                item.setFont(font)
            elif isinstance(item, pg.ScatterPlotItem):
                item.setSize(item.opts["size"] * scale)
            elif isinstance(item, pg.PlotCurveItem) and item.opts["pen"]:
                pen = QPen(item.opts["pen"])
                pen.setWidthF(pen.widthF() * scale * ratio)
                item.setPen(pen)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and "plotItem" in vars(self):
            self.redraw()
        super().changeEvent(event)

    def dots(
        self, x: Sequence[float], y: Sequence[float], colour: str, size: float = 9, opacity: float = 1
    ) -> None:
        self.addItem(pg.ScatterPlotItem(list(x), list(y), size=size, pen=None, brush=tinted(colour, opacity)))

    def swarm(self, values: Sequence[float], place: float, height: float, colours: Sequence[str]) -> None:
        """A row of dots along x, shaken apart within a height so that equal values show."""
        for colour in set(colours):
            own = [n for n, each in enumerate(colours) if each == colour]
            self.dots([values[n] for n in own], [place + height * shake(n) for n in own], colour, 6.5, 0.8)

    def stack(self, place: float, decisions: Sequence[Decision], width: float) -> None:
        """A bar of 100%, shared among the decisions."""
        below = 0.0
        for decision in DECISIONS:
            share = 100 * decisions.count(decision) / len(decisions)
            self.bar(place, below, share, width, decision_colour(decision, self.colours))
            below += share

    def bar(self, x: float, bottom: float, height: float, width: float, colour: str | QColor) -> None:
        self.addItem(
            pg.BarGraphItem(x=[x], y0=bottom, height=height, width=width, pen=pg.mkPen(None), brush=colour)
        )

    def picture(self, image: QImage, place: QRectF) -> None:
        """An image over a rectangle of the plot, whose y runs upwards."""
        self.addItem(_Image(image.copy(), place))

    def name_ticks(self, side: str, names: Sequence[object]) -> None:
        """One name at each of 0, 1, 2 and so on."""
        self.getAxis(side).setTicks([[(place, str(name)) for place, name in enumerate(names)]])

    def per_cent_ticks(self, top: float, most: int = 5) -> None:
        step = next(step for step in (0.5, 1, 2, 5, 10, 20, 25, 50) if top / step <= most + 0.5)
        ticks = [index * step for index in range(math.floor(min(top, 100) / step) + 1)]
        self.getAxis("left").setTicks([[(tick, f"{tick:g}%") for tick in ticks]])


class _Image(pg.GraphicsObject):  # type: ignore[misc]
    def __init__(self, image: QImage, place: QRectF) -> None:
        super().__init__()
        self._image, self._place = image, place

    def boundingRect(self) -> QRectF:
        return self._place

    def paint(self, painter: QPainter, *_: object) -> None:
        """Qt's painter skips pixels when it shrinks an image, which would break thin strokes."""
        target = painter.transform().mapRect(self._place)
        size = (target.size() * painter.device().devicePixelRatioF()).toSize()
        painter.resetTransform()
        painter.drawImage(target, self._image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation))


def series_colour(index: int, colours: Colours) -> str:
    return PALETTE[colours is DARK][index % len(PALETTE[False])]


def decision_colour(decision: Decision, colours: Colours) -> str:
    own = {"same": colours.same, "different": colours.different, "inconclusive": colours.undecided}
    return own.get(decision, colours.border)


def decisions_key(colours: Colours) -> list[tuple[str, str, str]]:
    return [("●", decision_colour(decision, colours), decision) for decision in DECISIONS]


def shake(number: int) -> float:
    """From -0.5 to 0.5, evenly spread however many there are."""
    return (number * _GOLDEN + 0.5) % 1 - 0.5
