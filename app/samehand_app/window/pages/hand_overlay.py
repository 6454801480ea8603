"""Shows which hand wrote where. Each hand has a colour, a kind of line and its number."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from samehand.ink.values import Polygon
from samehand_app.presentation.colours import ON_PAPER, tinted
from samehand_app.presentation.marks import font_of
from samehand_app.presentation.painting import polygon_of
from samehand_app.window.pages.overlays import screen_pen

_COLOURS = "#4a5f78", "#7a7a00", "#8c2740", "#6b4a2f"
"""Slate, olive, wine and brown, which mean nothing else on a page."""
_LINES = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine
"""One fewer than the colours, so that twelve hands all differ."""
_TAG_HEIGHT = 16


@dataclass(frozen=True)
class HandOverlay:
    outlines: Sequence[tuple[int, Polygon]]
    """Each with its hand's place, from 0."""

    def paint(self, painter: QPainter) -> None:
        to_screen, view = painter.transform(), QRectF(painter.window())
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        shapes = [(hand, to_screen.map(polygon_of(outline))) for hand, outline in self.outlines]
        for hand, shape in shapes:
            _take_style(painter, hand)
            painter.drawPolygon(shape)
        painter.setFont(font_of(11, bold=True))
        for hand, shape in shapes:
            if not (seen := shape.boundingRect() & view).isEmpty():
                name = f"Hand {hand + 1}"
                tag = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(name) + 10, _TAG_HEIGHT)
                tag.moveCenter(seen.center())
                tag.moveRight(min(seen.right() + tag.width() + 3, view.right() - 2))
                if tag.left() < seen.right():  # With no room beside it, it hangs from the lower edge.
                    tag.moveTop(min(seen.bottom() - _TAG_HEIGHT / 3, view.bottom() - _TAG_HEIGHT))
                _paint_tag(painter, tag, hand, name)


def paint_key(painter: QPainter, rect: QRectF, hand: int) -> None:
    """A sample of a hand's outline, on paper."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _take_style(painter, hand)
    painter.drawRect(rect)


def _colour_of(hand: int) -> str:
    return _COLOURS[hand % len(_COLOURS)]


def _take_style(painter: QPainter, hand: int) -> None:
    """The main hand is the faintest, so that what was added stands out."""
    pen = screen_pen(_colour_of(hand), 2 if hand else 1.2)
    pen.setStyle(_LINES[hand % len(_LINES)])
    painter.setPen(pen)
    painter.setBrush(tinted(_colour_of(hand), 0.16 if hand else 0.05))


def _paint_tag(painter: QPainter, tag: QRectF, hand: int, name: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(_colour_of(hand)))
    painter.drawRoundedRect(tag, 3, 3)
    painter.setPen(QColor(ON_PAPER.on_accent))
    painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, name)
