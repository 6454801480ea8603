"""The scale bar and the zoom, in a corner of a page's view."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from samehand.cases.bench_records import Adjustments
from samehand.ink.values import DPI, MM_PER_PIXEL
from samehand_app.presentation.colours import ON_PAPER, tinted
from samehand_app.presentation.marks import font_of
from samehand_app.presentation.observation_words import adjustments_in_words
from samehand_app.window.pages.close_up import CloseUp

_LENGTHS = (0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500)
_LONGEST, _HEIGHT, _GAP = 90, 20, 7


def bar_length(zoom: float) -> float:
    """The round number of millimetres that the bar shows."""
    return max((mm for mm in _LENGTHS if mm / MM_PER_PIXEL * zoom <= _LONGEST), default=_LENGTHS[0])


def readout(close_up: CloseUp, zoom: float, pixel_ratio: float) -> str:
    """At 100%, a pixel of the scan is one of the screen."""
    if close_up.drawn is None:
        return ""
    page = close_up.drawn.reading.page
    state = " · loading…" * close_up.is_awaited + f" · shown at {DPI} dpi" * bool(close_up.problem)
    length = f"{'about ' * page.dpi_inferred}{bar_length(zoom):g} mm"
    return f"{length} · {zoom * pixel_ratio * DPI / page.dpi:.0%} of {page.dpi:.0f} dpi{state}"


def paint_scale_bar(
    painter: QPainter, view: QRectF, zoom: float, text: str, adjustments: Adjustments
) -> None:
    painter.setFont(font_of(11))
    bar, corner = bar_length(zoom) / MM_PER_PIXEL * zoom, view.bottomLeft() + QPointF(6, -6)
    chip = _chip(painter, corner, text, bar + _GAP)
    left, middle, ink = chip.left() + _GAP, chip.center().y(), QColor(ON_PAPER.text)
    painter.fillRect(QRectF(left, middle + 2, bar, 2), ink)
    for x in left, left + bar - 1:
        painter.fillRect(QRectF(x, middle - 4, 1, 8), ink)
    if words := adjustments_in_words(adjustments):
        _chip(
            painter,
            chip.topLeft() - QPointF(0, 3),
            f"Viewed with {words}".replace("with inverted", "inverted"),
            0,
        )


def _chip(painter: QPainter, corner: QPointF, text: str, indent: float) -> QRectF:
    chip = QRectF(0, 0, indent + painter.fontMetrics().horizontalAdvance(text) + 2 * _GAP, _HEIGHT)
    chip.moveBottomLeft(corner)
    painter.setPen(QColor(ON_PAPER.border))
    painter.setBrush(tinted(ON_PAPER.panel, 0.9))
    painter.drawRoundedRect(chip, 3, 3)
    painter.setPen(QColor(ON_PAPER.text))
    painter.drawText(chip.adjusted(indent + _GAP, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
    return chip
