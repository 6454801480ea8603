"""The evidence behind a finding, in a report: map, like forms and traits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QPainter

from samehand.arrays import Pixels
from samehand.cases import page_images
from samehand.cases.items import Comparison, Side
from samehand.cases.reader import Reader
from samehand.cases.records import ROLES
from samehand.cases.report import Evidence
from samehand.evidence.explain import pictures
from samehand.evidence.explain.exhibit import caption
from samehand.evidence.explain.traits import with_unit
from samehand.evidence.explain.values import Exhibit, Pair, Trait
from samehand.ink.values import Box, Ink
from samehand_app.presentation.case_words import page_names
from samehand_app.presentation.colours import ON_PAPER
from samehand_app.report import drawings
from samehand_app.report.document import (
    CAPTION,
    INTRODUCTION,
    LABEL,
    SMALL,
    SUBHEADING,
    WIDTH,
    Cell,
    Part,
    Picture,
    Points,
    Table,
    Text,
    Together,
    abreast,
)
from samehand_app.report.fonts import write
from samehand_app.report.page_pictures import LIFE_SIZE
from samehand_app.report.plots import TICK, key, swatch
from samehand_app.report.superimposed import superimposed

TALLEST, LARGEST = 1100, 0.6 * LIFE_SIZE
PAIRS_ACROSS, FORM_SIDE, STRIP = 4, 196, 780


def evidence(found: Evidence, comparison: Comparison, reader: Reader) -> Iterator[Part]:
    """No part holds on to ink: a report of many comparisons would need too much memory."""
    if found.superimposition:
        yield from superimposed(found.superimposition, comparison, reader)
        return
    questioned, known = (reader.inks(comparison.side(role)).kept for role in ROLES)
    if found.map:
        parts = [page_images.written_part(ink) if ink.lines else None for ink in questioned]
        yield from _map(found, parts, comparison.questioned, reader)
    yield from _chart(found.chart, questioned, known, [page_names(comparison.side(role)) for role in ROLES])
    yield from _traits(found.traits)
    yield Points(found.notes, SMALL)


def _map(found: Evidence, parts: Sequence[Box | None], side: Side, reader: Reader) -> Iterator[Part]:
    def pixels(sample: int) -> Pixels:
        inks = reader.inks(side).kept
        wash = pictures.map_picture(inks, found.map, sample, page_images.WASH_REDUCTION)
        return page_images.map_image(inks[sample], wash)

    yield Text("Where the evidence lies", SUBHEADING)
    yield Text("The deeper the colour, the further the score moves when that ink is left out.", INTRODUCTION)
    sides = (
        (swatch(pictures.FOR), "speaks for the known writer"),
        (swatch(pictures.AGAINST), "speaks against"),
    )
    for sample, (part, tag) in enumerate(zip(parts, page_names(side), strict=True)):
        if part:
            scale = min(WIDTH / part.width, TALLEST / part.height, LARGEST)
            picture = drawings.framed(partial(pixels, sample), scale * part.width, scale * part.height)
            yield Together([key(sides, WIDTH), picture, Text(tag, CAPTION)])


def _chart(
    chart: Exhibit, questioned: Sequence[Ink], known: Sequence[Ink], names: Sequence[list[str]]
) -> Iterator[Part]:
    def cell(pair: Pair) -> Cell:
        forms = pair.questioned, pair.known
        halves = pictures.pair_pictures(
            questioned[forms[0].sample], forms[0], known[forms[1].sample], forms[1]
        )

        def paint(painter: QPainter) -> None:
            for side, form, pixels in zip(names, forms, halves, strict=True):
                drawings.framed(pixels.copy, FORM_SIDE, FORM_SIDE).paint(painter)
                write(painter, side[form.sample], TICK, 0, FORM_SIDE + 22, room=FORM_SIDE - 8)
                painter.translate(FORM_SIDE + 8, 0)

        times, rarity = caption(pair, chart.writers)
        return [
            Picture(2 * FORM_SIDE + 8, FORM_SIDE + 36, paint),
            Text(times, replace(SMALL, below=0)),
            Text(rarity, CAPTION),
        ]

    about = (
        "Each questioned form stands to the left of the closest known form that the program reads as the "
        "same letters. Under it: how often it occurs on its page, and how many background writers have "
        "it. "
    )
    yield Text("Forms that the program paired", SUBHEADING)
    yield Text(about + chart.statement, INTRODUCTION if chart.pairs or chart.differences else CAPTION)
    for name, pairs in ("Written alike", chart.pairs), ("Written otherwise", chart.differences):
        if pairs:
            yield Text(name, replace(LABEL, above=14, leads=True))
            yield from abreast([cell(pair) for pair in pairs], PAIRS_ACROSS)


def _traits(traits: Sequence[Trait]) -> Iterator[Part]:
    sides = (
        (ON_PAPER.questioned, "questioned"),
        (ON_PAPER.known, "known"),
        (drawings.BACKGROUND, "background writers"),
    )
    rows: list[Sequence[Cell]] = [
        (
            trait.name,
            *(with_unit(value, trait.unit) for value in (trait.questioned, trait.known_mean)),
            drawings.trait_strip(trait, STRIP, 44),
        )
        for trait in traits
    ]
    if rows:
        table = Table(
            ("Trait", "Questioned", "Known", "Among other writers"), rows, (420, 250, 240, STRIP + 10), [1, 2]
        )
        yield Together(
            [
                Text("Plain measurements", SUBHEADING),
                table,
                key([(swatch(c), name) for c, name in sides], WIDTH),
            ]
        )
