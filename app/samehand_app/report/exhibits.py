"""The parts of a report that show the writing: pages, map, chart and traits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from samehand.arrays import Pixels
from samehand.cases import page_images
from samehand.cases.case import Case
from samehand.cases.items import Comparison, Side
from samehand.cases.reader import Reader
from samehand.cases.records import ROLES
from samehand.cases.report import Evidence, Measured, Report
from samehand.evidence.explain import pictures
from samehand.evidence.explain.exhibit import caption
from samehand.evidence.explain.traits import with_unit
from samehand.evidence.explain.values import Exhibit, Pair, Trait
from samehand.ink.values import DPI, Box, Edits, Ink
from samehand_app.presentation import wording
from samehand_app.presentation.colours import ON_PAPER, tinted
from samehand_app.presentation.painting import polygon_of
from samehand_app.report import drawings
from samehand_app.report.sheets import RESOLUTION
from samehand_app.report.typeset import (
    CAPTION,
    INK,
    LABEL,
    SMALL,
    STRONG,
    WIDTH,
    Block,
    beside,
    gap,
    heading,
    points,
    rule,
    stack,
    stuck,
    subheading,
    text,
)

HALF, SECOND = 825, 875
TALLEST = 1450
LIFE_SIZE = RESOLUTION / DPI
LARGEST = 0.6 * LIFE_SIZE
"""Legible, and lets two half-page writings share a sheet."""
FEW_PAGES = 4
"""More pages than this are shown two abreast."""
LINE_BOX, REGION = "#5aa9a1", ON_PAPER.questioned
PAIRS_ACROSS, FORM_SIDE, PAIR_STEP = 4, 190, 437


def tags(side: Side) -> list[str]:
    """For each page of a side, the label of its item, and its place there if the item has several."""
    return [
        item.label + f" ({number})" * (len(item.pages) > 1)
        for item in side.items
        for number, _ in enumerate(item.pages, 1)
    ]


def pages(report: Report, case: Case, reader: Reader) -> Iterator[Block]:
    measured, edits = (
        {page.id: page for page in report.measured},
        {page.id: page.edits for page in report.pages},
    )
    yield from heading("Pages")
    inks = [
        (page_images.USED, "ink compared"),
        (page_images.WIPED, "wiped"),
        (page_images.SET_ASIDE, "set aside"),
    ]
    outlines = [(LINE_BOX, "line box"), (INK, "exclusion"), (REGION, "region chosen or restored")]
    heights, widths = zip(*(page.shape for page in report.measured), strict=True)
    room = WIDTH if len(widths) <= FEW_PAGES else HALF
    scale = min(room / max(widths), TALLEST / max(heights), LARGEST)
    size = text(f"All pages are shown at {scale / LIFE_SIZE:.0%} of their size.", CAPTION)
    yield from stuck([drawings.legend([*inks, *outlines], len(outlines)), *size, gap(20)])
    across = 2 if scale * max(widths) <= HALF + 1 else 1
    blocks = [
        _page(
            side, index, tag, measured[page.id], edits[page.id], reader, scale, HALF if across > 1 else WIDTH
        )
        for side in case.sides.values()
        for index, (page, tag) in enumerate(zip(side.pages, tags(side), strict=True))
    ]
    for start in range(0, len(blocks), across):
        yield from (beside(list(zip((0, SECOND), blocks[start : start + across], strict=False))), gap(36))


def _page(
    side: Side, index: int, tag: str, whole: Measured, edits: Edits, reader: Reader, scale: float, room: float
) -> Block:
    page, (height, width) = side.pages[index], whole.shape

    def outlines(painter: QPainter) -> None:
        painter.scale(scale, scale)
        painter.setPen(drawings.pen(LINE_BOX, 1.5 / scale))
        for line in whole.lines:
            painter.drawRect(QRectF(*line))
        painter.setPen(drawings.pen(REGION, 3 / scale))
        for region in (*edits.restored, edits.region or ()):
            painter.drawPolygon(polygon_of(region))
        painter.setPen(drawings.pen(INK, 3 / scale))
        painter.setBrush(tinted(INK, 0.12))
        for region in edits.exclusions:
            painter.drawPolygon(polygon_of(region))

    def pixels() -> Pixels:
        reading = reader.reading(page)
        if side.wipe.characters is None:
            return page_images.page_image(reading, reading.ink, reading.ink)
        return page_images.page_image(reading, *(inks[index] for inks in reader.inks(side)))

    facts = [
        f"{whole.dpi:.0f} dpi{', inferred' if whole.dpi_inferred else ''}",
        wording.counted(len(whole.lines), "line"),
        f"{wording.count(whole.characters)} characters",
    ]
    wiped = f"\nWiped to {whole.compared.count:.0f} characters" if whole.compared != whole.characters else ""
    return stack(
        [
            drawings.picture(pixels, scale * width, scale * height, outlines),
            gap(10),
            *text(f"{side.name if side.is_writer else 'Questioned'}: {tag} · {page.label}", SMALL, room)[:3],
            *text(" · ".join(facts) + wiped, CAPTION, room),
        ]
    )


def evidence(found: Evidence, comparison: Comparison, reader: Reader) -> Iterator[Block]:
    """No block holds on to ink: a report of many comparisons would need too much memory."""
    questioned, known = (reader.inks(comparison.side(role)).kept for role in ROLES)
    if found.map:
        yield from _map(
            found,
            [page_images.written_part(ink) if ink.lines else None for ink in questioned],
            comparison.questioned,
            reader,
        )
    yield from _chart(found.chart, questioned, known, [tags(comparison.side(role)) for role in ROLES])
    yield from subheading("Plain measurements")
    yield from _traits(found.traits)
    yield gap(20)
    yield from points(found.notes, SMALL)


def _map(found: Evidence, parts: Sequence[Box | None], side: Side, reader: Reader) -> Iterator[Block]:
    def pixels(sample: int) -> Pixels:
        inks = reader.inks(side).kept
        wash = pictures.map_picture(inks, found.map, sample, page_images.WASH_REDUCTION)
        return page_images.map_image(inks[sample], wash)

    yield from stuck(subheading("Where the evidence lies"))
    key = drawings.legend(
        [(pictures.FOR, "speaks for the known writer"), (pictures.AGAINST, "speaks against")]
    )
    words = "The deeper the colour, the further the score moves when that ink is left out."
    yield from stuck([key, *text(words, CAPTION), gap(20)])
    for sample, (part, tag) in enumerate(zip(parts, tags(side), strict=True)):
        if part:
            scale = min(WIDTH / part.width, TALLEST / part.height, LARGEST)
            picture = drawings.picture(partial(pixels, sample), scale * part.width, scale * part.height)
            yield from (stack([picture, gap(10), *text(tag, SMALL)]), gap(20))


def _chart(
    chart: Exhibit, questioned: Sequence[Ink], known: Sequence[Ink], names: Sequence[list[str]]
) -> Iterator[Block]:
    def cell(pair: Pair) -> Block:
        forms = pair.questioned, pair.known
        left, right = pictures.pair_pictures(
            questioned[forms[0].sample], forms[0], known[forms[1].sample], forms[1]
        )
        halves = [
            stack(
                [
                    drawings.picture(pixels.copy, FORM_SIDE, FORM_SIDE),
                    *text(side[form.sample], LABEL, FORM_SIDE),
                ]
            )
            for side, form, pixels in zip(names, forms, (left, right), strict=True)
        ]
        rank, rarity = caption(pair, chart.writers)
        room = PAIR_STEP - 20
        pictured = beside([(0, halves[0]), (FORM_SIDE + 8, halves[1])])
        return stack([pictured, gap(8), *text(rank, SMALL, room), *text(rarity, CAPTION, room)])

    yield from subheading("Comparison chart")
    words = (
        "Each questioned form stands to the left of its closest form in the known writing. The rank is the "
        "known writer's place among the background writers for that form; 1 is closest. "
    )
    yield from stuck(text(words + chart.statement, SMALL))
    for name, pairs in (("Forms that match", chart.pairs), ("Strongest differences", chart.differences)):
        yield from stuck(subheading(name))
        yield from text("None.", CAPTION) if not pairs else ()
        for start in range(0, len(pairs), PAIRS_ACROSS):
            row = enumerate(pairs[start : start + PAIRS_ACROSS])
            cells = beside([(index * PAIR_STEP, cell(pair)) for index, pair in row])
            yield from (replace(cells, header=stack(text(f"{name}, continued", STRONG))), gap(20))


def _traits(traits: Sequence[Trait]) -> Iterator[Block]:
    lefts, width, strip = (0, 380, 620), 210, 900

    def row(cells: list[Block], last: Block) -> Block:
        placed = [(x, stack([gap(14), cell])) for x, cell in zip(lefts, cells, strict=True)]
        return stack([beside([*placed, (strip, last)]), rule()])

    sides = [(ON_PAPER.questioned, "questioned"), (ON_PAPER.known, "known"), ("#aab1bb", "background")]
    names = text("Trait", LABEL) + text("Questioned", LABEL.right, width) + text("Known", LABEL.right, width)
    rows = [row(names, stack([gap(14), drawings.legend(sides), gap(10)]))]
    for trait in traits:
        values = [with_unit(value, trait.unit) for value in (trait.questioned, trait.known_mean)]
        cells = [stack(text(trait.name, SMALL, lefts[1]))]
        cells += [text(value, SMALL.right, width)[0] for value in values]
        rows.append(row(cells, drawings.trait_strip(trait, WIDTH - strip, 70)))
    yield stack(rows)
