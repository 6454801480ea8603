"""The classroom's papers: a handout of its plots, and the speaker's notes."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from samehand_app.report.document import (
    BODY,
    CAPTION,
    HEADING,
    LABEL,
    SUBHEADING,
    TITLE,
    Cell,
    Document,
    Paper,
    Part,
    Picture,
    Points,
    Table,
    Text,
    Together,
    abreast,
    room_abreast,
)
from samehand_app.report.kinds import CLASSROOM_MAKER
from samehand_app.report.pdf import pdf_of

FOR_TEACHING = "SameHand classroom, for teaching only"
_TENTHS_A_PIXEL = 1.8
"""Of a millimetre, for a plot whose type is 15 pixels high, which then prints at about 8 points."""
_HEADINGS = {"#": TITLE, "##": HEADING, "###": SUBHEADING}


class Exhibit(NamedTuple):
    """A plot with its key, on white. The image's pixel ratio is that to a plot in a window of 1366 x 768."""

    view: str
    heading: str
    image: QImage
    source: str


def handout_pdf(exhibits: Sequence[Exhibit], paper: Paper) -> bytes:
    """Each view's plots side by side, as on the screen."""
    parts: list[Part] = []
    for view, group in groupby(exhibits, lambda each: each.view):
        own = list(group)
        cells: list[Cell] = [
            [Text(each.heading, LABEL), _picture(each.image, room_abreast(len(own)))] for each in own
        ]
        sources = " ".join(dict.fromkeys(each.source for each in own))
        parts.append(Together([Text(view, HEADING), *abreast(cells, len(own)), Text(sources, CAPTION)]))
    return pdf_of(Document(FOR_TEACHING, CLASSROOM_MAKER, paper, parts))


def notes_pdf(markdown: str, paper: Paper) -> bytes:
    """The manual's page of the lesson, so that the notes on paper and under F1 are one text."""
    return pdf_of(
        Document("SameHand classroom: speaker's notes", CLASSROOM_MAKER, paper, list(_parts(markdown)))
    )


def _picture(image: QImage, room: float) -> Picture:
    size = image.deviceIndependentSize()
    size *= min(_TENTHS_A_PIXEL, room / size.width())
    return Picture(size.width(), size.height(), partial(_paint, image, size.width(), size.height()))


def _paint(image: QImage, width: float, height: float, painter: QPainter) -> None:
    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
    painter.drawImage(QRectF(0, 0, width, height), image)


def _parts(markdown: str) -> Iterator[Part]:
    """Headings, paragraphs, lists and tables, without emphasis and links."""
    plain = re.sub(r"\*\*|`", "", re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", markdown))
    for block in re.split(r"\n{2,}", plain.strip()):
        sign, _, rest = block.partition(" ")
        if sign in _HEADINGS:
            yield Text(rest, _HEADINGS[sign])
        elif sign == "-":
            yield Points(rest.split("\n- "))
        elif sign == "|":
            header, _, *rows = (
                [cell.strip() for cell in line.strip("|").split("|")] for line in block.splitlines()
            )
            yield Table(
                header, rows, [max(map(len, column)) ** 0.7 for column in zip(header, *rows, strict=True)]
            )
        else:
            yield Text(" ".join(block.split()), BODY)
