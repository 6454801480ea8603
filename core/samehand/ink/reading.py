"""All steps from a scan to its ink."""

from collections.abc import Iterator, Sequence

import numpy as np

from samehand.arrays import Pixels
from samehand.ink.anchoring import AnchoredEdits, placed
from samehand.ink.characters import estimate_characters
from samehand.ink.editing import check_edits, edited_lines, with_restored
from samehand.ink.lines import find_lines
from samehand.ink.page import make_page
from samehand.ink.strokes import MAY_BE_PRINT, find_strokes
from samehand.ink.values import DPI, UNEDITED, Characters, Edits, Ink, Line, Page, Reading, Strokes
from samehand.scans.read import decode
from samehand.scans.values import Scan


def read_page(
    scan: Scan, number: int = 1, edits: Edits | AnchoredEdits = UNEDITED, previous: Reading | None = None
) -> Reading:
    """Page `number` of `scan` with the examiner's `edits`.

    `previous`, a reading of the same page with other edits, changes only the time taken: steps that the
    difference does not touch are not done again, and lines that come out the same stay the same objects.
    """
    check_edits(edits, scan.name)
    if previous and _source(previous) != (scan.sha256, scan.name, number, _turn(edits, previous), edits.dpi):
        previous = None
    if isinstance(edits, AnchoredEdits):
        page = previous.page if previous else make_page(decode(scan, number), 0, edits.dpi, edits.rotation)
        edits = placed(edits, page)
    else:
        page = previous.page if previous else make_page(decode(scan, number), edits.turn, edits.dpi)
    if previous and previous.found_strokes and previous.edits.colour == edits.colour:
        found = previous.found_strokes
    else:
        found = find_strokes(page, edits.colour)
    if previous and found is previous.found_strokes and previous.edits.restored == edits.restored:
        strokes, whole = previous.strokes, previous.found_lines
    else:
        strokes = with_restored(found, edits.restored)
        whole = find_lines(strokes.mask, strokes.grey)
    lines = edited_lines(whole, strokes, edits)
    if previous:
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


def _source(reading: Reading) -> tuple[str, str, int, float, float | None]:
    """All that a reading's page was made from."""
    return reading.sha256, reading.page.file, reading.page.number, reading.edits.turn, reading.edits.dpi


def _turn(edits: Edits | AnchoredEdits, reading: Reading) -> float:
    return edits.turn if isinstance(edits, Edits) else placed(edits, reading.page).turn


def _reusing(lines: Sequence[Line], earlier: Sequence[Line]) -> tuple[Line, ...]:
    by_box = {line.box: line for line in earlier}

    def same(one: Line, other: Line) -> bool:
        return one is other or (np.array_equal(one.mask, other.mask) and np.array_equal(one.grey, other.grey))

    return tuple(old if (old := by_box.get(line.box)) and same(old, line) else line for line in lines)


def _ink(page: Page, strokes: Strokes, lines: tuple[Line, ...], edits: Edits = UNEDITED) -> Ink:
    count = edits.characters
    marked = edits.region is not None or edits.exclusions or edits.line_boxes is not None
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
        tuple(doubt for doubt in strokes.doubts if not (marked and doubt == MAY_BE_PRINT)),
    )
