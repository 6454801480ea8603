"""Type for documents and their pictures, with or without a display."""

import sys
from functools import cache

from PySide6.QtCore import QLoggingCategory, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPainter
from PySide6.QtWidgets import QApplication

from samehand.errors import InputError
from samehand_app.report.document import BODY, Face, Style, lines_of

FAMILIES: dict[Face, list[str]] = {
    "sans": ["Noto Sans", "Segoe UI", "Helvetica Neue", "Liberation Sans", "Arial", "DejaVu Sans"],
    "serif": ["Noto Serif", "Georgia", "Liberation Serif", "DejaVu Serif"],
    "mono": ["DejaVu Sans Mono", "Consolas", "Menlo", "Liberation Mono", "Courier New"],
}


def start_qt() -> None:
    """Make fonts available. Call it before any text is set."""
    if QApplication.instance() is None:
        # Windows needs no display for its own platform, and its offscreen one finds no fonts.
        QApplication(["samehand"] if sys.platform == "win32" else ["samehand", "-platform", "offscreen"])
        QLoggingCategory.setFilterRules("qt.text.font.db=false")  # It reports each font that it passes over.
    if not QFontDatabase.families():
        raise InputError("No font is installed, so no text can be set; install one, such as DejaVu Sans")


def font_of(style: Style) -> QFont:
    font = QFont(FAMILIES[style.face])
    font.setPixelSize(style.size)
    font.setBold(style.bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag.fromString("liga"), 0)  # A ligature is not found by a search for its letters.
    return font


def printable(words: str) -> list[str]:
    """The lines, with its code for a character that no installed font has."""
    return lines_of(words, _in_a_font)


def width_of(words: str, style: Style) -> float:
    return QFontMetricsF(font_of(style)).horizontalAdvance(words)


def write(
    painter: QPainter, words: str, style: Style, x: float, y: float, anchor: float = 0, room: float = 1e4
) -> None:
    """One line, centred on `y` and cut to `room`. It starts at `x`, or with `anchor` 1 ends there."""
    font = font_of(style)
    line = QFontMetricsF(font).elidedText(" ".join(printable(words)), Qt.TextElideMode.ElideRight, room)
    width = width_of(line, style)
    painter.setFont(font)
    painter.setPen(QColor(style.colour))
    place = QRectF(x - anchor * width, y - style.leading, width, 2 * style.leading)
    painter.drawText(place, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, line)


@cache
def _in_a_font(character: str) -> bool:
    return QFontMetricsF(font_of(BODY)).inFontUcs4(ord(character))
