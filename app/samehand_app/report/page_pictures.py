"""The pages in a report's annex: as they were scanned, and with what the program read on them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from samehand.cases import page_images, set_aside
from samehand.cases.case import Case
from samehand.cases.items import CasePage, Side
from samehand.cases.reader import Reader
from samehand.cases.records import Id
from samehand.cases.report import Report
from samehand.ink.values import DPI
from samehand_app.presentation import wording
from samehand_app.presentation.case_words import page_names
from samehand_app.presentation.colours import ON_PAPER, tinted
from samehand_app.presentation.painting import polygon_of
from samehand_app.report import drawings
from samehand_app.report.document import (
    CAPTION,
    INK,
    INTRODUCTION,
    SMALL,
    WIDTH,
    Cell,
    Part,
    Text,
    Together,
    abreast,
    room_abreast,
)
from samehand_app.report.pdf import RESOLUTION
from samehand_app.report.plots import key, swatch

LIFE_SIZE = RESOLUTION / DPI
TALLEST = 1900
"""Leaves room for a heading and a caption on any paper."""
FEW_PAGES = 4
"""More known pages than this are reproduced two abreast."""
READ_ACROSS, READ_TALLEST = 3, 800
LINE_BOX, REGION = "#5aa9a1", ON_PAPER.questioned
_NAME = replace(SMALL, below=0)


class _Shown(NamedTuple):
    side: Side
    number: int
    """Among the side's pages, from 0."""
    page: CasePage
    name: str


class PagePictures:
    """A page is read once for both its pictures, and only the small one waits in memory."""

    def __init__(self, report: Report, case: Case, reader: Reader) -> None:
        self._reader, self._small = reader, dict[Id, QImage]()
        self._measured = {page.id: page for page in report.measured}
        self._edits = {page.id: page.edits for page in report.pages}
        self._pages = [
            _Shown(side, number, page, f"{side.name if side.is_writer else 'Questioned'}: {tag}")
            for side in case.sides.values()
            for number, (page, tag) in enumerate(zip(side.pages, page_names(side), strict=True))
        ]
        self._read_across = READ_ACROSS if len(self._pages) > FEW_PAGES else 2

    def reproductions(self) -> Iterator[Part]:
        """Items that share a page share its reproduction."""
        about = (
            "Each page is turned upright, and nothing is drawn on it. Sizes hold when printed in full size."
        )
        yield Text(about, INTRODUCTION)
        sharing: dict[object, list[_Shown]] = {}
        for each in self._pages:
            sharing.setdefault((each.page.image, self._measured[each.page.id].shape), []).append(each)
        for known, group in groupby(sharing.values(), lambda shown: shown[0].side.is_writer):
            sheets = list(group)
            across = 2 if known and len(sheets) > FEW_PAGES else 1
            yield from abreast([self._clean(shown, room_abreast(across)) for shown in sheets], across)

    def as_read(self) -> Iterator[Part]:
        edits, wiped = self._edits.values(), any(each.side.wipe.characters for each in self._pages)
        entries = [
            (swatch(page_images.USED), "ink compared"),
            *[(swatch(page_images.WIPED), "wiped")] * wiped,
            *[(swatch(colour), name) for name, colour in set_aside.COLOURS.items()],
            (swatch(LINE_BOX, hollow=True), "line"),
            *[(swatch(INK, hollow=True), "excluded")] * any(each.exclusions for each in edits),
            *[(swatch(REGION, hollow=True), "region chosen or restored")]
            * any(each.region or each.restored for each in edits),
        ]
        first, *rest = abreast([self._read(each) for each in self._pages], self._read_across)
        yield from (Together([key(entries, WIDTH), first]), *rest)

    def _clean(self, sharing: list[_Shown], room: float) -> Cell:
        page, measured = sharing[0].page, self._measured[sharing[0].page.id]
        height, width = measured.shape
        scale = min(room / width, TALLEST / height, LIFE_SIZE)

        def pixels() -> QImage:
            self._small[page.id] = self._overlaid(sharing[0])
            return _reduced(drawings.owned(self._reader.reading(page).page.pixels), scale * width / LIFE_SIZE)

        size = f"{'about ' * measured.dpi_inferred}{scale / LIFE_SIZE:.0%} of life size"
        names = Text("; ".join(each.name for each in sharing), _NAME)
        return [
            drawings.framed(pixels, scale * width, scale * height),
            names,
            Text(f"{page.label} · {size}", CAPTION),
        ]

    def _read(self, shown: _Shown) -> Cell:
        measured, edits = self._measured[shown.page.id], self._edits[shown.page.id]
        height, width = measured.shape
        scale = self._read_scale(shown)

        def outlines(painter: QPainter) -> None:
            painter.scale(scale, scale)
            painter.setPen(drawings.pen(LINE_BOX, 1.5 / scale))
            for line in measured.lines:
                painter.drawRect(QRectF(*line))
            painter.setPen(drawings.pen(REGION, 3 / scale))
            for region in (*edits.restored, edits.region or ()):
                painter.drawPolygon(polygon_of(region))
            painter.setPen(drawings.pen(INK, 3 / scale))
            painter.setBrush(tinted(INK, 0.12))
            for region in edits.exclusions:
                painter.drawPolygon(polygon_of(region))

        wiped = f", wiped to {measured.compared.count:.0f}" * bool(shown.side.wipe.characters)
        facts = (
            f"{measured.dpi:.0f} dpi{', estimated' * measured.dpi_inferred} · "
            f"{wording.counted(len(measured.lines), 'line')}\n"
            f"{wording.count(measured.characters)} characters{wiped}"
        )
        picture = drawings.framed(partial(self._overlaid, shown), scale * width, scale * height, outlines)
        return [picture, Text(shown.name, _NAME), Text(facts, CAPTION)]

    def _overlaid(self, shown: _Shown) -> QImage:
        if shown.page.id in self._small:
            return self._small.pop(shown.page.id)
        reading = self._reader.reading(shown.page)
        whole = kept = reading.ink
        if shown.side.wipe.characters:
            whole, kept = (inks[shown.number] for inks in self._reader.inks(shown.side))
        longest = self._read_scale(shown) / LIFE_SIZE * max(self._measured[shown.page.id].shape)
        return drawings.owned(page_images.page_image(reading, whole, kept, longest))

    def _read_scale(self, shown: _Shown) -> float:
        height, width = self._measured[shown.page.id].shape
        return min(room_abreast(self._read_across) / width, READ_TALLEST / height, LIFE_SIZE)


def _reduced(image: QImage, width: float) -> QImage:
    if image.width() <= width + 1:
        return image
    return image.scaledToWidth(max(1, round(width)), Qt.TransformationMode.SmoothTransformation)
