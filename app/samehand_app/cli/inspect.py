"""`samehand inspect`: what is read from each page."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

from msgspec import Struct
from typer import Argument

from samehand.batch import in_parallel
from samehand.cases.case import Case
from samehand.errors import InputError
from samehand.ink.reading import read_page
from samehand.ink.values import Box, Edits
from samehand.scans.folders import scans_at
from samehand.scans.read import read_scan
from samehand_app.cli import options
from samehand_app.cli.output import Troubles, progress_bar, say, say_json, table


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
    paths = [path for given in scans for path in scans_at(given)]
    troubles = Troubles()
    pages: list[Inspection] = []
    with progress_bar() as progress:
        job = partial(_inspections, numbers=page, edits=Edits(dpi=dpi))
        for result in in_parallel(job, paths, "Reading", progress):
            for each in [result] if isinstance(result, InputError) else result:
                if isinstance(each, InputError):
                    troubles.add(each)
                else:
                    pages.append(each)
    if pages and json:
        say_json(pages)
    elif pages:
        say(*_described(pages))
    troubles.exit()


def _inspections(path: Path, numbers: list[int] | None, edits: Edits) -> list[Inspection | InputError]:
    scan = read_scan(path)
    found: list[Inspection | InputError] = []
    for page in Case().with_scan(scan, "questioned", numbers).pages:
        try:
            ink = read_page(scan, page.number, edits).ink
        except InputError as error:
            found.append(error)
            continue
        found.append(
            Inspection(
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
        )
    return found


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
