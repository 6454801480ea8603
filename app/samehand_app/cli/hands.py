"""`samehand hands`: how many hands wrote some pages, and which wrote each line."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Struct
from typer import Argument

from samehand.ink.values import Box, Ink
from samehand.measurement.page_hands import PageHand, PageHands, across_pages, hands_on
from samehand.scans.values import Scan
from samehand_app.cli import options
from samehand_app.cli.output import Troubles, points, say, say_json, table
from samehand_app.cli.page_by_page import page_by_page
from samehand_app.presentation import hand_words


class LineHand(Struct, frozen=True):
    box: Box
    hand: int


class PageByHand(Struct, frozen=True):
    file: str
    page: int
    hands: int
    lines: tuple[LineHand, ...]


class _Page(NamedTuple):
    path: Path
    file: str
    number: int
    boxes: tuple[Box, ...]
    found: PageHands
    doubts: tuple[str, ...]


def hands(
    scans: Annotated[list[Path], Argument(metavar="SCAN...", help="Scans, or folders of them.")],
    json: options.Json = False,
    page: options.Pages = None,
    dpi: options.Dpi = None,
) -> None:
    """Group the lines of some pages by hand, with no known writer."""
    troubles = Troubles()
    pages = page_by_page(_grouped, scans, page, dpi, troubles)
    numbers = across_pages([each.found for each in pages])
    if pages and json:
        say_json([_by_hand(*each) for each in zip(pages, numbers, strict=True)])
    elif pages:
        say(*_described(pages, numbers))
    troubles.exit()


def _grouped(path: Path, scan: Scan, ink: Ink) -> _Page:
    boxes = tuple(Box(*map(int, line.box)) for line in ink.lines)
    return _Page(path, scan.name, ink.page, boxes, hands_on(ink), ink.doubts)


def _by_hand(page: _Page, numbers: Sequence[int]) -> PageByHand:
    lines = (LineHand(box, numbers[n] + 1) for box, n in zip(page.boxes, page.found.of_lines, strict=True))
    return PageByHand(page.file, page.number, len(numbers), tuple(lines))


def _described(pages: Sequence[_Page], numbers: Sequence[Sequence[int]]) -> Iterator[str]:
    rows, by_number = [], dict[int, list[PageHand]]()
    for page, own in zip(pages, numbers, strict=True):
        place = str(page.path), str(page.number)
        for number, written in sorted(zip(own, page.found.hands, strict=True)):
            by_number.setdefault(number, []).append(written)
            rows.append(
                (*place, str(number + 1), f"{written.characters:,.0f}", hand_words.lines_in_words(written))
            )
        if not own:
            rows.append((*place, "", "0", "no handwriting"))
    found = [by_number[number] for number in sorted(by_number)]
    yield from (hand_words.hands_in_words(found), "")
    yield from table(("File", "Page", "Hand", "Characters", "Where"), rows, right=[1, 2, 3])
    doubts = [f"{page.path}, page {page.number}: {doubt}" for page in pages for doubt in page.doubts]
    yield from ("", *points([*doubts, *hand_words.cautions(found)])) if found else ()
