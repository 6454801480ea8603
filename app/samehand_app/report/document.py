"""What a document is made of, before it is laid out as PDF or DOCX. Lengths are in tenths of a millimetre.

Text is never read as markup, so a name or a note can only ever be text.
"""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter

Paper = Literal["A4", "Letter"]
PAPERS: dict[Paper, tuple[int, int]] = {"A4": (2100, 2970), "Letter": (2159, 2794)}
WIDTH, TOP, BOTTOM = 1700, 190, 240
"""The text is equally wide on any upright paper."""
SIDEWAYS_MARGIN = 120
GUTTER, ROW_PADDING, PANEL_PADDING = 30, 8, 36
INK, MUTED, RULE, TINT, ACCENT = "#1c2128", "#59626e", "#c9ced6", "#f1f4f8", "#1f5fa8"
Face = Literal["sans", "serif", "mono"]


@dataclass(frozen=True)
class Style:
    size: int
    leading: int
    colour: str = INK
    bold: bool = False
    face: Face = "sans"
    right: bool = False
    above: int = 0
    below: int = 0
    level: int = 0
    """Of a heading, from 1. A heading stays on one sheet with what follows."""
    leads: bool = False
    """Whether other text does so too."""
    new_sheet: bool = False


TITLE = Style(66, 88, face="serif", above=40, below=20, leads=True)
HEADING = Style(44, 62, face="serif", above=48, below=12, level=1)
SUBHEADING = Style(32, 48, bold=True, above=34, below=8, level=2)
LEAD = Style(42, 58, face="serif", below=6)
FIGURE = Style(46, 64)
BODY = Style(32, 47, below=14)
STRONG = replace(BODY, bold=True)
SMALL = Style(28, 41, below=10)
CAPTION = replace(SMALL, colour=MUTED)
INTRODUCTION = replace(CAPTION, leads=True)
LABEL = Style(26, 41, MUTED, bold=True)
CODE = Style(26, 41, face="mono")


@dataclass(frozen=True)
class Text:
    words: str
    style: Style = BODY


@dataclass(frozen=True)
class Points:
    items: Sequence[str]
    style: Style = BODY


@dataclass(frozen=True)
class PageOf:
    """The number of the page on which this heading stands."""

    heading: str


@dataclass(frozen=True)
class Picture:
    """It paints with its top left corner at the origin, and only when its sheet is written."""

    width: float
    height: float
    paint: Callable[["QPainter"], object]


Content = Text | Picture | PageOf
Cell = str | Content | Sequence[Content]


@dataclass(frozen=True)
class Table:
    """Each new sheet repeats the header. `widths` are proportions, and `right` numbers columns."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    widths: Sequence[float]
    right: Sequence[int] = ()
    look: Literal["ruled", "open", "panel"] = "ruled"

    def cells(self) -> Iterable[tuple[int, int, list[Content]]]:
        """Row, column and contents, with the header as row 0 if there is one."""
        header = [[Text(name, LABEL) for name in self.header]] if self.header else []
        for row, cells in enumerate([*header, *self.rows]):
            for column, cell in enumerate(cells):
                one = Text(cell, SMALL) if isinstance(cell, str) else cell
                contents = list(one) if isinstance(one, Sequence) else [one]
                if column in self.right:
                    contents = [_restyled(each, right=True) for each in contents]
                yield row, column, [*contents[:-1], *(_restyled(each, below=0) for each in contents[-1:])]

    def padding(self, row: int, column: int) -> tuple[int, int, int, int]:
        """Left, top, right and bottom."""
        last_row, last_column = row == len(self.rows) - (not self.header), column == len(self.widths) - 1
        edge, rim = (PANEL_PADDING, PANEL_PADDING * 2 // 3) if self.look == "panel" else (0, ROW_PADDING)
        top, bottom = ROW_PADDING if row else rim, rim if last_row else ROW_PADDING
        return 0 if column else edge, top, edge if last_column else GUTTER, bottom

    def column_widths(self) -> list[float]:
        return [WIDTH * width / sum(self.widths) for width in self.widths]


@dataclass(frozen=True)
class Together:
    """Parts that stay on one sheet if they fit on one."""

    parts: Sequence["Part"]


Part = Content | Points | Table | Together


@dataclass(frozen=True)
class Document:
    title: str
    """Also the foot of each page."""
    maker: str
    paper: Paper
    parts: Sequence[Part]
    sideways: bool = False
    """For wide pictures in a PDF. Tables keep their `WIDTH`."""

    @property
    def sheet(self) -> tuple[int, int]:
        """Width and height."""
        short, long = PAPERS[self.paper]
        return (long, short) if self.sideways else (short, long)

    @property
    def text_width(self) -> int:
        return self.sheet[0] - 2 * SIDEWAYS_MARGIN if self.sideways else WIDTH


def terms(*pairs: tuple[str, Cell]) -> Table:
    """Names and their values. A name with no value is left out."""
    return Table((), [(Text(name, CAPTION), value) for name, value in pairs if value], (320, WIDTH - 320))


def panel(*contents: Content) -> Together:
    return Together([Table((), [[contents]], [1], look="panel")])


def abreast(cells: Sequence[Cell], across: int) -> list[Part]:
    """Rows of equal cells, none of which is split between sheets."""
    rows = (cells[start : start + across] for start in range(0, len(cells), across))
    widths = [room_abreast(across) + GUTTER] * (across - 1) + [room_abreast(across)]
    return [Together([Table((), [row], widths, look="open")]) for row in rows]


def room_abreast(across: int) -> float:
    return (WIDTH - GUTTER * (across - 1)) / across


def lines_of(words: str, drawn: Callable[[str], bool] = lambda character: True) -> list[str]:
    """The text's lines, with its code for a character that cannot be shown, so that nothing is lost."""

    def shown(character: str) -> str:
        overrides = unicodedata.bidirectional(character) in ("LRO", "RLO")  # These would disguise a name.
        kind = unicodedata.category(character)
        no_text = kind in ("Cc", "Cs") or character in "\ufdd0\ufdd1\ufffc\ufffe\uffff"
        fine = not (overrides or no_text) and (kind in ("Cf", "Mn") or drawn(character))
        return character if fine else f"[U+{ord(character):04X}]"

    lines = words.expandtabs(4).splitlines() or [""]
    return [line if line.isascii() and line.isprintable() else "".join(map(shown, line)) for line in lines]


def _restyled(content: Content, right: bool = False, below: int | None = None) -> Content:
    if not isinstance(content, Text):
        return content
    style = content.style
    return Text(
        content.words,
        replace(style, right=style.right or right, below=style.below if below is None else below),
    )
