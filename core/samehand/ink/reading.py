"""All steps from a scan to its ink."""

from collections.abc import Iterator, Sequence

import numpy as np

from samehand.arrays import Pixels
from samehand.ink.anchoring import AnchoredEdits, placed, turn_of
from samehand.ink.characters import estimate_characters
from samehand.ink.doubts import doubts_about
from samehand.ink.editing import check_edits, edited_lines, with_restored
from samehand.ink.layout.orientation import right_way_round, upright_rotation
from samehand.ink.lines import find_lines
from samehand.ink.page import MOST_PIXELS, find_frame, make_page, placement, turned
from samehand.ink.strokes import find_strokes
from samehand.ink.values import DPI, UNEDITED, Characters, Edits, Ink, Line, Page, Reading, Strokes
from samehand.scans.read import decode
from samehand.scans.values import Raster, Scan


def read_page(
    scan: Scan, number: int = 1, edits: Edits | AnchoredEdits = UNEDITED, previous: Reading | None = None
) -> Reading:
    """Page `number` of `scan` with the examiner's `edits`.

    `previous`, a reading of the same page with other edits, changes only the time taken: steps that the
    difference does not touch are not done again, and lines that come out the same stay the same objects.
    """
    check_edits(edits, scan.name)
    if previous and (previous.sha256, previous.page.file, previous.page.number) != (
        scan.sha256,
        scan.name,
        number,
    ):
        previous = None
    if not previous or _placing(edits, previous.page) != _placing(previous.edits, previous.page):
        previous = _placed(decode(scan, number), edits, previous)
    page = previous.page
    edits = placed(edits, page) if isinstance(edits, AnchoredEdits) else edits
    found = previous.found_strokes if previous.edits.colour == edits.colour else None
    found = found or find_strokes(page, edits.colour)
    if found is previous.found_strokes and previous.edits.restored == edits.restored:
        strokes, whole = previous.strokes, previous.found_lines
    else:
        strokes = with_restored(found, edits.restored)
        whole = right_way_round(_lines_of(strokes))
    lines = edited_lines(whole, strokes, edits)
    lines = _reusing(lines, (*previous.found_lines, *previous.ink.lines))
    return Reading(page, strokes, _ink(page, strokes, lines, edits), edits, scan.sha256, found, whole)


def read_pages(scan: Scan) -> Iterator[Reading]:
    """Every page of `scan`, one at a time."""
    for number in range(1, scan.pages + 1):
        yield read_page(scan, number)


def ink_from_pixels(pixels: Pixels, name: str) -> Ink:
    """The ink of an image that is known to be upright and at the working resolution."""
    page = Page(name, 1, pixels, DPI, dpi_inferred=False, bitonal=False)
    strokes = find_strokes(page)
    return _ink(page, strokes, find_lines(strokes.mask, strokes.grey))


def _placed(raster: Raster, edits: Edits | AnchoredEdits, previous: Reading | None) -> Reading:
    """The page at the turn and resolution of `edits`, with none of their other changes and no ink yet.

    Which way is up is read from the handwriting, so a page that must be turned is separated twice.
    """
    first = None
    if previous and previous.page.frame:
        frame = previous.page.frame
    else:
        frame = find_frame(raster)
        first = _separated(
            make_page(
                raster, frame, 0, edits.dpi if np.prod(placement(frame, 0, None)[1]) > MOST_PIXELS else None
            )
        )
        rotation, changes = upright_rotation(*first[1:])
        frame = turned(frame, rotation, *changes)
    turn = edits.turn if isinstance(edits, Edits) else turn_of(edits, frame.rotation)
    page = make_page(raster, frame, turn, edits.dpi)
    unmoved = first and np.array_equal(first[0].from_raster, page.from_raster)
    _, strokes, lines = first if first and unmoved else _separated(page)
    blank = _ink(page, strokes, ())
    return Reading(page, strokes, blank, Edits(turn, edits.dpi), "", strokes, right_way_round(lines))


def _separated(page: Page) -> tuple[Page, Strokes, tuple[Line, ...]]:
    strokes = find_strokes(page)
    return page, strokes, _lines_of(strokes)


def _lines_of(strokes: Strokes) -> tuple[Line, ...]:
    return find_lines(strokes.mask, strokes.grey, strokes.direction)


def _placing(edits: Edits | AnchoredEdits, page: Page) -> tuple[float, float | None]:
    return (edits if isinstance(edits, Edits) else placed(edits, page)).turn, edits.dpi


def _reusing(lines: Sequence[Line], earlier: Sequence[Line]) -> tuple[Line, ...]:
    by_box = {line.box: line for line in earlier}

    def same(one: Line, other: Line) -> bool:
        return one is other or (np.array_equal(one.mask, other.mask) and np.array_equal(one.grey, other.grey))

    return tuple(old if (old := by_box.get(line.box)) and same(old, line) else line for line in lines)


def _ink(page: Page, strokes: Strokes, lines: tuple[Line, ...], edits: Edits = UNEDITED) -> Ink:
    count = edits.characters
    height, width = strokes.mask.shape
    return Ink(
        page.file,
        page.number,
        (height, width),
        lines,
        Characters.true(count) if count and lines else estimate_characters(lines),
        page.dpi,
        page.dpi_inferred,
        page.bitonal,
        page.warnings + strokes.warnings,
        doubts_about(lines, strokes),
    )
