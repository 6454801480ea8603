"""All steps from a scan to its ink."""

from collections.abc import Iterator

from samehand.arrays import Pixels
from samehand.ink.characters import estimate_characters
from samehand.ink.lines import find_lines
from samehand.ink.page import make_page
from samehand.ink.strokes import find_strokes
from samehand.ink.values import DPI, Edits, Ink, Page, Reading, Strokes
from samehand.scans.read import decode
from samehand.scans.values import Scan

UNEDITED = Edits()


def read_page(scan: Scan, number: int = 1, edits: Edits = UNEDITED, previous: Reading | None = None) -> Reading:
    """Page `number` of `scan` with the examiner's `edits`."""
    page = make_page(decode(scan, number), edits.turn, edits.dpi)
    strokes = find_strokes(page, edits.colour)
    return Reading(page, strokes, _ink(page, strokes))


def read_pages(scan: Scan) -> Iterator[Reading]:
    """Every page of `scan`, one at a time."""
    for number in range(1, scan.pages + 1):
        yield read_page(scan, number)


def ink_from_pixels(pixels: Pixels, name: str) -> Ink:
    """The ink of an image that is known to be upright and at the working resolution."""
    page = Page(name, 1, pixels, DPI, dpi_inferred=False, bitonal=False)
    return _ink(page, find_strokes(page))


def _ink(page: Page, strokes: Strokes) -> Ink:
    lines = find_lines(strokes.mask, strokes.grey)
    height, width = strokes.mask.shape
    return Ink(
        page.file,
        page.number,
        (height, width),
        lines,
        estimate_characters(lines),
        page.dpi,
        page.dpi_inferred,
        page.bitonal,
        page.warnings + strokes.warnings,
        strokes.doubts,
    )
