"""A document as DOCX, for a lab that finishes its statements in a word processor."""

import io
import zipfile
from collections.abc import Callable, Sequence
from datetime import UTC, datetime

import docx
from docx.document import Document as WordDocument
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_LINE_SPACING, WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Length, Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from samehand_app.report.document import (
    BOTTOM,
    CAPTION,
    INK,
    PAPERS,
    RULE,
    TINT,
    TOP,
    WIDTH,
    Content,
    Document,
    Face,
    Part,
    Picture,
    Points,
    Table,
    Text,
    Together,
    lines_of,
)
from samehand_app.report.drawings import png_of

_FONTS: dict[Face, str] = {"sans": "Arial", "serif": "Georgia", "mono": "Courier New"}
"""Those that a word processor has, or has a double of."""
_TWIPS = 1440 / 254
_AFTER_TABLE = 20


def docx_of(document: Document) -> bytes:
    word = docx.Document()
    about = word.core_properties
    about.title, about.comments = " ".join(lines_of(document.title))[:255], ""
    about.author = about.last_modified_by = document.maker
    about.created = about.modified = datetime.now(UTC)
    section, (width, height) = word.sections[0], PAPERS[document.paper]
    section.page_width, section.page_height = _length(width), _length(height)
    section.left_margin = section.right_margin = _length((width - WIDTH) / 2)
    section.top_margin, section.bottom_margin = _length(TOP), _length(BOTTOM)
    for mode in word.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")  # In earlier modes a table juts into the margin.
    _foot(section.footer.paragraphs[0], about.title)
    for part in document.parts:
        _add(word, part)
    file = io.BytesIO()
    word.save(file)
    with zipfile.ZipFile(file, "a") as archive:  # A word processor drops this mark when it saves.
        archive.comment = document.maker.encode()
    return file.getvalue()


def _add(word: WordDocument, part: Part) -> list[Paragraph]:
    if isinstance(part, Together):
        paragraphs = [paragraph for each in part.parts for paragraph in _add(word, each)]
        for paragraph in paragraphs[:-1]:
            paragraph.paragraph_format.keep_with_next = True
        return paragraphs
    if isinstance(part, Table):
        return _table(word, part) if part.rows else []
    if isinstance(part, Points):
        items = [Text(item, part.style) for item in part.items]
        return _fill(items, lambda: word.add_paragraph(style="List Bullet"))
    level = part.style.level if isinstance(part, Text) else 0
    return _fill([part], lambda: word.add_paragraph(style=f"Heading {level}" if level else None))


def _fill(contents: Sequence[Content], new: Callable[[], Paragraph]) -> list[Paragraph]:
    paragraphs = [new() for _ in contents]
    for paragraph, content in zip(paragraphs, contents, strict=True):
        if isinstance(content, Picture):
            shape = paragraph.add_run().add_picture(io.BytesIO(png_of(content, 2)), _length(content.width))
            shape._inline.attrib.update({"distL": "0", "distR": "0"})  # Or LibreOffice adds a margin.
            paragraph.paragraph_format.space_after = _length(0)
        elif isinstance(content, Text):
            _write(paragraph, content)
    return paragraphs


def _write(paragraph: Paragraph, text: Text) -> None:
    style, form = text.style, paragraph.paragraph_format
    form.space_before, form.space_after = _length(style.above), _length(style.below)
    form.line_spacing, form.line_spacing_rule = _length(style.leading), WD_LINE_SPACING.AT_LEAST
    form.keep_with_next = bool(style.level or style.leads)
    form.alignment = WD_ALIGN_PARAGRAPH.RIGHT if style.right else None
    font = paragraph.add_run("\n".join(lines_of(text.words))).font
    font.name, font.size, font.bold = _FONTS[style.face], Pt(round(style.size * 0.6) / 2), style.bold
    font.color.rgb = RGBColor.from_string(style.colour[1:])


def _table(word: WordDocument, table: Table) -> list[Paragraph]:
    made = word.add_table(len(table.rows) + bool(table.header), len(table.widths))
    made.autofit, paragraphs, widths = False, [], table.column_widths()
    for each, width in zip(made.columns, widths, strict=True):
        each.width = _length(width)
    if table.header:
        _child(made.rows[0]._tr.get_or_add_trPr(), "tblHeader")
    grid = [row.cells for row in made.rows]
    for row, column, contents in table.cells():
        cell = grid[row][column]
        cell.width, properties = _length(widths[column]), cell._tc.get_or_add_tcPr()
        if table.look == "ruled":
            colour = INK if table.header and not row else RULE
            _child(_child(properties, "tcBorders"), "bottom", val="single", sz=4, color=colour[1:])
        elif table.look == "panel":
            _child(properties, "shd", val="clear", fill=TINT[1:])
        margins, (left, top, right, bottom) = _child(properties, "tcMar"), table.padding(row, column)
        for side, room in ("top", top), ("left", left), ("bottom", bottom), ("right", right):
            _child(margins, side, w=round(room * _TWIPS), type="dxa")
        cell._tc.remove(cell.paragraphs[0]._p)  # The one that a cell comes with.
        paragraphs += _fill(contents or [Text("")], cell.add_paragraph)
    gap = word.add_paragraph()  # Or two tables would merge.
    gap.paragraph_format.space_after, gap.paragraph_format.line_spacing = _length(0), _length(_AFTER_TABLE)
    return [*paragraphs, gap]


def _foot(paragraph: Paragraph, title: str) -> None:
    paragraph.style = "Normal"
    paragraph.paragraph_format.tab_stops.add_tab_stop(_length(WIDTH), WD_TAB_ALIGNMENT.RIGHT)
    _write(paragraph, Text(title, CAPTION))
    paragraph.runs[0].add_tab()
    for words, field in ("Page ", "PAGE"), (" of ", "NUMPAGES"):
        _write(paragraph, Text(words, CAPTION))
        _write(paragraph, Text("1", CAPTION))
        number = paragraph.runs[-1]._r
        _child(paragraph._p, "fldSimple", instr=field).append(number)


def _child(parent: BaseOxmlElement, tag: str, **attributes: object) -> BaseOxmlElement:
    """For the properties that python-docx has no name for."""
    child: BaseOxmlElement = OxmlElement(
        f"w:{tag}", {qn(f"w:{key}"): str(value) for key, value in attributes.items()}
    )
    parent.append(child)
    return child


def _length(tenths: float) -> Length:
    return Mm(tenths / 10)
