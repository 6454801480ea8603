"""From blocks to a PDF of numbered A4 sheets, with or without a display."""

import sys
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from itertools import dropwhile
from pathlib import Path

from PySide6.QtCore import QBuffer, QLoggingCategory, QMarginsF, Qt
from PySide6.QtGui import QFontDatabase, QFontMetricsF, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from samehand.progress import Progress, silent
from samehand_app.report.kinds import REPORT_MAKER
from samehand_app.report.typeset import CAPTION, WIDTH, Block, text

RESOLUTION = 254
"""Dots an inch, which makes a dot a tenth of a millimetre."""
LEFT, TOP, HEIGHT, FOOT = 200, 190, 2530, 2790


def start_qt() -> None:
    """Make fonts available. Call it before any text is set."""
    if QApplication.instance() is None:
        # Windows needs no display for its own platform, and its offscreen one finds no fonts.
        QApplication(["samehand"] if sys.platform == "win32" else ["samehand", "-platform", "offscreen"])
        QLoggingCategory.setFilterRules("qt.text.font.db=false")  # It reports each font that it passes over.
    if not QFontDatabase.families() and (matplotlib := find_spec("matplotlib")) and matplotlib.origin:
        for font in (Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf").glob("DejaVu*.ttf"):
            QFontDatabase.addApplicationFont(str(font))


def pdf_of(blocks: Iterable[Block], title: str, progress: Progress = silent) -> bytes:
    sheets = _sheets(blocks)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(RESOLUTION)
    writer.setTitle(title)
    writer.setCreator(REPORT_MAKER)
    foot = QFontMetricsF(CAPTION.font()).elidedText(
        " ".join(title.split()), Qt.TextElideMode.ElideRight, 1350
    )
    with QPainter(writer) as painter:
        for number, sheet in enumerate(sheets, 1):
            progress("Writing the report", number - 1, len(sheets))
            if number > 1:
                writer.newPage()
            for y, block in sheet:
                block.draw(painter, LEFT, TOP + y)
            text(foot, CAPTION, WIDTH)[0].draw(painter, LEFT, FOOT)
            text(f"Page {number} of {len(sheets)}", CAPTION.right)[0].draw(painter, LEFT, FOOT)
    return bytes(buffer.data().data())


def _sheets(blocks: Iterable[Block]) -> list[list[tuple[float, Block]]]:
    sheets: list[list[tuple[float, Block]]] = [[]]
    y = 0.0
    for group in _groups(blocks):
        if y + sum(block.height for block in group) > HEIGHT:
            if not any(block.paint for block in group):
                continue
            sheets.append([])
            y = 0.0
            group = [group[0].header, *group] if group[0].header else group
        for block in group if y else dropwhile(lambda block: not block.paint, group):
            sheets[-1].append((y, block))
            y += block.height
    return [sheet for sheet in sheets if sheet]


def _groups(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    """Blocks that stay together; one by one where together they would all but fill a sheet."""
    group: list[Block] = []
    for block in [*blocks, Block(0)]:
        group.append(block)
        if not block.sticky:
            tall = sum(each.height for each in group) > 0.9 * HEIGHT
            yield from [[each] for each in group] if tall else [group]
            group = []
