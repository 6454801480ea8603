"""`samehand inspect`: what is read from each page."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from msgspec import Struct
from typer import Argument

from samehand.ink.values import Box, Ink
from samehand.scans.values import Scan
from samehand_app.cli import options
from samehand_app.cli.output import Troubles, say, say_json, table
from samehand_app.cli.page_by_page import page_by_page


class Inspection(Struct, frozen=True):
    file: str
    page: int
    dpi: float
    dpi_inferred: bool
    size: tuple[int, int]
    lines: tuple[Box, ...]
    characters: int
    characters_interval: tuple[int, int]
    warnings: tuple[str, ...]
    path: str
    sha256: str


def inspect(
    scans: Annotated[list[Path], Argument(metavar="SCAN...", help="Scans, or folders of them.")],
    json: options.Json = False,
    page: options.Pages = None,
    dpi: options.Dpi = None,
) -> None:
    """Show each page's resolution, line boxes and characters."""
    troubles = Troubles()
    pages = page_by_page(_inspection, scans, page, dpi, troubles)
    if pages and json:
        say_json(pages)
    elif pages:
        say(*_described(pages))
    troubles.exit()


def _inspection(path: Path, scan: Scan, ink: Ink) -> Inspection:
    return Inspection(
        file=scan.name,
        page=ink.page,
        dpi=ink.dpi,
        dpi_inferred=ink.dpi_inferred,
        size=(int(ink.shape[1]), int(ink.shape[0])),
        lines=tuple(Box(*map(int, line.box)) for line in ink.lines),
        characters=round(ink.characters.count),
        characters_interval=(round(ink.characters.low), round(ink.characters.high)),
        warnings=(*ink.warnings, *ink.doubts, *(() if ink.lines else ("No handwriting was found.",))),
        path=str(path).encode(errors="replace").decode(),
        sha256=scan.sha256,
    )


def _described(pages: list[Inspection]) -> Iterator[str]:
    rows = [
        (
            page.path,
            str(page.page),
            f"{page.dpi:.0f} dpi{' (inferred)' if page.dpi_inferred else ''}",
            str(len(page.lines)),
            "{} ({} to {})".format(page.characters, *page.characters_interval),
        )
        for page in pages
    ]
    header, *lines = table(("File", "Page", "Resolution", "Lines", "Characters"), rows, right=[1, 3])
    yield header
    for line, page in zip(lines, pages, strict=True):
        yield line
        yield from (f"  - {warning}" for warning in page.warnings)
