"""What is drawn over a page. Every overlay paints in the page's pixels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen

from samehand.ink.values import Box, Line, Polygon
from samehand.remembered import remembered
from samehand_app.presentation.colours import ON_PAPER, tinted
from samehand_app.presentation.marks import font_of
from samehand_app.presentation.painting import polygon_of
from samehand_app.window.pages.picture import Picture, picture_of

_COVERAGE_GAIN = 1.6
"""A thin stroke covers part of a screen pixel when zoomed out; without a gain its tint would fade away."""


class Overlay(Protocol):
    def paint(self, painter: QPainter) -> None: ...


@dataclass(frozen=True)
class Stretched:
    """A picture, usually RGBA, stretched over a box of the page."""

    picture: Picture
    box: Box

    def paint(self, painter: QPainter) -> None:
        self.picture.paint(painter, QRectF(*self.box))


@dataclass(frozen=True)
class Tint:
    """Masks, each at its box, in one colour."""

    masks: Sequence[tuple[Picture, Box]]
    colour: str
    opacity: float = 1.0

    def paint(self, painter: QPainter) -> None:
        table = _colour_table(self.colour, self.opacity)
        for picture, box in self.masks:
            picture.paint(painter, QRectF(*box), table)


@dataclass(frozen=True)
class Outlines:
    """Boxes or polygons, with a line that keeps its width on the screen."""

    shapes: Sequence[Box | Polygon]
    colour: str
    width: float = 1.0
    fill: float = 0.0
    """The opacity of the inside."""
    dashed: bool = False
    hatched: bool = False
    opacity: float = 1.0

    def paint(self, painter: QPainter) -> None:
        painter.setOpacity(self.opacity)
        painter.setPen(screen_pen(self.colour, self.width, dashed=self.dashed))
        brushes = [QBrush(tinted(self.colour, self.fill)) if self.fill else QBrush()]
        if self.hatched:
            brushes.append(QBrush(tinted(self.colour, 0.6), Qt.BrushStyle.BDiagPattern))
        for brush in brushes:
            painter.setBrush(brush)
            for shape in self.shapes:
                painter.drawPolygon(polygon_of(shape))


@dataclass(frozen=True)
class Numbers:
    """Counts boxes from 1, to the left of each and always in view. Where they crowd, some are left out."""

    boxes: Sequence[Box]
    colour: str

    def paint(self, painter: QPainter) -> None:
        to_screen, last = painter.transform(), QRectF()
        painter.resetTransform()
        painter.setFont(font_of(10))
        painter.setPen(QColor(self.colour))
        for number, box in enumerate(self.boxes, 1):
            rect = to_screen.mapRect(QRectF(*box))
            tag = QRectF(0, rect.center().y() - 6, 4 + 6 * len(str(number)), 12)
            tag.moveLeft(max(rect.left() - 2 - tag.width(), 2))
            if rect.right() > tag.right() and not tag.intersects(last):
                painter.fillRect(last := tag, tinted(ON_PAPER.panel, 0.8))
                painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, str(number))


@dataclass(frozen=True)
class Outside:
    """Shades all of a page but one region."""

    region: Polygon
    page: QRectF
    colour: str

    def paint(self, painter: QPainter) -> None:
        path = QPainterPath()
        path.addRect(self.page)
        path.addPolygon(polygon_of(self.region))
        painter.fillPath(path, tinted(self.colour, 0.3))
        Outlines([self.region], self.colour, 1.5).paint(painter)


class Veil:
    """Fades what lies under some boxes, no more so where they overlap."""

    def __init__(self, boxes: Sequence[Box]) -> None:
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        for box in boxes:
            path.addRect(*box)
        self._path = path.simplified()

    def paint(self, painter: QPainter) -> None:
        painter.fillPath(self._path, tinted(ON_PAPER.window, 0.78))
        painter.setOpacity(0.6)
        painter.strokePath(self._path, screen_pen(ON_PAPER.muted, dashed=True))


def line_masks(lines: Iterable[Line]) -> tuple[tuple[Picture, Box], ...]:
    """The masks of a `Tint` over these lines. Each is made once, so an edit pays only for what it cut."""
    return tuple((_mask_picture(line), line.box) for line in lines)


@remembered
def _mask_picture(line: Line) -> Picture:
    return picture_of(line.mask)


def screen_pen(colour: str, width: float = 1.0, *, dashed: bool = False) -> QPen:
    pen = QPen(QColor(colour), width, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
    pen.setCosmetic(True)
    return pen


@cache
def _colour_table(colour: str, opacity: float) -> list[int]:
    return [tinted(colour, opacity * min(1.0, _COVERAGE_GAIN * level / 255)).rgba() for level in range(256)]
