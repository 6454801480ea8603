"""Text and tables as blocks to be stacked on A4 sheets. Lengths are in tenths of a millimetre.

Text is laid out as it is and never read as markup, so a name or a note can only ever be text.
"""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, zip_longest

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

WIDTH = 1700
INK, MUTED, RULE, TINT, ACCENT = "#1c2128", "#59626e", "#c9ced6", "#f1f4f8", "#1f5fa8"
SANS = ("Noto Sans", "Segoe UI", "Helvetica Neue", "Liberation Sans", "Arial", "DejaVu Sans")
SERIF = ("Noto Serif", "Georgia", "Liberation Serif", "DejaVu Serif")
MONO = ("DejaVu Sans Mono", "Consolas", "Menlo", "Liberation Mono", "Courier New")
GUTTER = 30


@dataclass(frozen=True)
class Style:
    size: int
    leading: int
    colour: str = INK
    bold: bool = False
    families: tuple[str, ...] = SANS
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft

    def font(self) -> QFont:
        font = QFont(self.families)
        font.setPixelSize(self.size)
        font.setBold(self.bold)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        font.setFeature(
            QFont.Tag.fromString("liga"), 0
        )  # A ligature is not found by a search for its letters.
        return font

    @property
    def right(self) -> "Style":
        return replace(self, align=Qt.AlignmentFlag.AlignRight)


TITLE = Style(74, 96, families=SERIF)
HEADING = Style(48, 66, families=SERIF)
LEAD = Style(42, 60, families=SERIF)
FIGURE = Style(50, 68)
BODY = Style(32, 48)
STRONG = replace(BODY, bold=True)
SMALL = Style(28, 41)
CAPTION = replace(SMALL, colour=MUTED)
LABEL = replace(CAPTION, size=26, bold=True)
CODE = Style(26, 41, families=MONO)


@dataclass(frozen=True)
class Block:
    """Something that is never split between sheets. It paints with its top left corner at the origin."""

    height: float
    paint: Callable[[QPainter], object] | None = None
    sticky: bool = False
    """Whether it stays on one sheet with the next block."""
    header: "Block | None" = None
    """What goes above it if it is the first on a sheet."""

    def draw(self, painter: QPainter, x: float, y: float) -> None:
        if self.paint:
            painter.save()
            painter.translate(x, y)
            self.paint(painter)
            painter.restore()


Cell = str | tuple[str, Style]


def text(words: str, style: Style = BODY, width: float = WIDTH) -> list[Block]:
    """A block for each line. A paragraph leaves no single line alone on a sheet."""
    return [line for paragraph in words.splitlines() or [""] for line in _paragraph(paragraph, style, width)]


def _paragraph(words: str, style: Style, width: float) -> list[Block]:
    layout = QTextLayout("".join(map(_printable, words.expandtabs(4))), style.font())
    option = QTextOption(style.align | Qt.AlignmentFlag.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()

    def block(index: int) -> Block:
        def paint(painter: QPainter) -> None:
            line = layout.lineAt(index)
            painter.setPen(QColor(style.colour))
            line.draw(painter, QPointF(0, style.leading / 2 + 0.35 * style.size - line.ascent()))

        return Block(style.leading, paint, sticky=index in (0, count - 2) and count > 1)

    count = layout.lineCount()
    return [block(index) for index in range(count)]


@cache
def _printable(character: str) -> str:
    """The character, or its code where no installed font has it, so that nothing is silently lost."""
    kind = unicodedata.category(character)
    overrides = unicodedata.bidirectional(character) in ("LRO", "RLO")  # These would disguise a name.
    drawn = kind in ("Cf", "Mn") or QFontMetricsF(BODY.font()).inFontUcs4(ord(character))
    return character if drawn and kind not in ("Cc", "Cs") and not overrides else f"[U+{ord(character):04X}]"


def gap(height: float, sticky: bool = False) -> Block:
    return Block(height, sticky=sticky)


def rule(colour: str = RULE, weight: float = 1.5, width: float = WIDTH) -> Block:
    return Block(weight, lambda painter: painter.fillRect(QRectF(0, 0, width, weight), QColor(colour)))


def stuck(blocks: Iterable[Block]) -> list[Block]:
    """The blocks, kept on one sheet with each other and with what follows."""
    return [replace(block, sticky=True) for block in blocks]


def together(blocks: Sequence[Block]) -> list[Block]:
    """The blocks, kept on one sheet if they fit on one."""
    return [*stuck(blocks[:-1]), *blocks[-1:]]


def stack(blocks: Sequence[Block]) -> Block:
    tops = [0.0, *accumulate(block.height for block in blocks)]
    return _placed([(0, y, block) for y, block in zip(tops, blocks, strict=False)])


def beside(placed: Sequence[tuple[float, Block]]) -> Block:
    """Blocks side by side, each at its own distance from the left."""
    return _placed([(x, 0, block) for x, block in placed])


def _placed(blocks: Sequence[tuple[float, float, Block]]) -> Block:
    def paint(painter: QPainter) -> None:
        for x, y, block in blocks:
            block.draw(painter, x, y)

    return Block(max((y + block.height for _, y, block in blocks), default=0), paint)


def columns(cells: Sequence[Sequence[Block]], lefts: Sequence[float]) -> list[Block]:
    """Columns of lines, which stay on one sheet if they fit on one."""
    rows = [beside(list(zip(lefts, row, strict=False))) for row in zip_longest(*cells, fillvalue=gap(0))]
    return together(rows)


def heading(words: str) -> list[Block]:
    return [gap(64), *stuck([*text(words, HEADING), gap(6), rule(INK, 2), gap(22)])]


def subheading(words: str) -> list[Block]:
    return [gap(34), *stuck([*text(words, STRONG), gap(6)])]


def points(items: Iterable[str], style: Style = BODY) -> list[Block]:
    indent = 1.2 * style.size
    return [
        block
        for item in items
        for block in (*columns([text("•", style), text(item, style, WIDTH - indent)], (0, indent)), gap(6))
    ]


def table(
    header: Sequence[str], rows: Iterable[Sequence[Cell]], widths: Sequence[float], right: Sequence[int] = ()
) -> list[Block]:
    """Ruled rows, under a header (if there is one) that each new sheet repeats. `right` numbers columns."""
    lefts = [0.0, *accumulate(width + GUTTER for width in widths)]
    line = rule(width=lefts[-1] - GUTTER)

    def row(cells: Sequence[Cell], usual: Style) -> list[Block]:
        styled = [cell if isinstance(cell, tuple) else (cell, usual) for cell in cells]
        lines = [
            text(words, style.right if column in right else style, widths[column])
            for column, (words, style) in enumerate(styled)
        ]
        first, *rest = columns(lines, lefts)
        return [*stuck([stack([gap(8), first]), *rest]), stack([gap(8), line])]

    top = stack(row(header, LABEL)) if header else None
    body = [replace(block, header=top) for cells in rows for block in row(cells, SMALL)]
    return [*stuck([top] if top else []), *body]
