"""A signature among the specimens and laid over them, or a copy over what it matches, in a report."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from samehand.cases.items import Comparison
from samehand.cases.reader import Reader
from samehand.evidence.explain import pictures
from samehand.evidence.explain.values import Form, Superimposition
from samehand.ink.values import Ink
from samehand_app.presentation.case_words import page_names
from samehand_app.presentation.colours import ON_PAPER
from samehand_app.presentation.superimposed import (
    counterpart_names,
    how_to_read,
    laid_image,
    paint_places,
)
from samehand_app.report import drawings
from samehand_app.report.document import (
    CAPTION,
    INTRODUCTION,
    RULE,
    SMALL,
    SUBHEADING,
    WIDTH,
    Cell,
    Part,
    Picture,
    Text,
    Together,
    abreast,
    room_abreast,
)
from samehand_app.report.page_pictures import LIFE_SIZE
from samehand_app.report.plots import key, swatch

ACROSS, CELL_HEIGHT, TALLEST, LARGEST = 3, 360, 1100, 2 * LIFE_SIZE


def superimposed(found: Superimposition, comparison: Comparison, reader: Reader) -> Iterator[Part]:
    names, asked = (
        counterpart_names(found, comparison.known),
        page_names(comparison.questioned)[found.questioned.sample],
    )
    box = pictures.superimposed_box(found)

    def laid(place: int, room: float, tallest: float) -> Picture:
        def image() -> QImage:
            sides = (reader.inks(side).kept for side in (comparison.questioned, comparison.known))
            return laid_image(found, place, *sides)

        scale = min(room / box.width, tallest / box.height, LARGEST)
        frame = QRectF(0, 0, scale * box.width, scale * box.height)
        return drawings.framed(
            image, frame.width(), frame.height(), lambda p: paint_places(p, found, frame, 2.5)
        )

    if len(found.counterparts) > 1 or not found.copy:
        yield from _grid(found, [f"Questioned: {asked}", *names], comparison, reader)
    sides = (swatch(ON_PAPER.questioned), "questioned"), (swatch(ON_PAPER.known), "known")
    which = "which it matches stroke for stroke" if found.copy else "the specimen most like it"
    yield Together(
        [
            Text("One laid over the other", SUBHEADING),
            Text(how_to_read(found, found.closest), INTRODUCTION),
            key(sides, WIDTH),
            laid(found.closest, WIDTH, TALLEST if found.copy else 2 * CELL_HEIGHT),
            Text(f"{asked} with {names[found.closest]}, {which}", CAPTION),
        ]
    )
    others: list[Cell] = [
        [laid(place, room_abreast(ACROSS), CELL_HEIGHT), Text(f"With {name}", CAPTION)]
        for place, name in enumerate(names)
        if place != found.closest and not found.copy
    ]
    yield from abreast(others, ACROSS)


def _grid(
    found: Superimposition, names: Sequence[str], comparison: Comparison, reader: Reader
) -> Iterator[Part]:
    forms, room = [found.questioned, *(each.form for each in found.counterparts)], room_abreast(ACROSS)
    boxes = [form.box.padded(pictures.MARGIN) for form in forms]
    tallest = max(box.height for box in boxes)
    scale = min(room / max(box.width for box in boxes), CELL_HEIGHT / tallest, LIFE_SIZE)

    def cell(ink: Ink, form: Form, name: str, questioned: bool) -> Cell:
        image, frame = drawings.owned(pictures.form_picture(ink, form)), QRectF(0, 0, room, scale * tallest)

        def paint(painter: QPainter) -> None:
            target = QRectF(0, 0, scale * image.width(), scale * image.height())
            target.moveCenter(frame.center())
            painter.drawImage(target, image)
            painter.setPen(drawings.pen(ON_PAPER.questioned, 4) if questioned else drawings.pen(RULE, 1.5))
            painter.drawRect(frame)

        style = replace(SMALL, bold=True, colour=ON_PAPER.questioned) if questioned else CAPTION
        return [Picture(frame.width(), frame.height(), paint), Text(name, style)]

    questioned, known = (reader.inks(side).kept for side in (comparison.questioned, comparison.known))
    cells = [
        cell((known if place else questioned)[form.sample], form, name, not place)
        for place, (form, name) in enumerate(zip(forms, names, strict=True))
    ]
    about = f"The ink that was compared, at {scale / LIFE_SIZE:.0%} of its size on the pages."
    yield Together(
        [
            Text("The signature among the specimens", SUBHEADING),
            Text(about, INTRODUCTION),
            *abreast(cells, ACROSS),
        ]
    )
