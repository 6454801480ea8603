"""For the commands that say something of each page by itself."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from samehand.batch import in_parallel
from samehand.cases.items import items_of
from samehand.errors import InputError
from samehand.ink.reading import read_page
from samehand.ink.values import Edits, Ink
from samehand.scans.folders import scans_at
from samehand.scans.read import read_scan
from samehand.scans.values import Scan
from samehand_app.cli.output import Troubles, progress_bar

Result = TypeVar("Result")


def page_by_page(
    job: Callable[[Path, Scan, Ink], Result],
    scans: Sequence[Path],
    numbers: list[int] | None,
    dpi: float | None,
    troubles: Troubles,
) -> list[Result]:
    """The job's result for each page, or for those numbered, on all cores. Unreadable ones are troubles."""
    paths = [path for given in scans for path in scans_at(given)]
    results: list[Result] = []
    with progress_bar() as progress:
        for pages in in_parallel(partial(_of_scan, job, numbers, Edits(dpi=dpi)), paths, "Reading", progress):
            for each in [pages] if isinstance(pages, InputError) else pages:
                if isinstance(each, InputError):
                    troubles.add(each)
                else:
                    results.append(each)
    return results


def _of_scan(
    job: Callable[[Path, Scan, Ink], Result], numbers: list[int] | None, edits: Edits, path: Path
) -> list[Result | InputError]:
    scan = read_scan(path)
    results: list[Result | InputError] = []
    for page in (page for item in items_of(scan, "questioned", numbers) for page in item.pages):
        try:
            results.append(job(path, scan, read_page(scan, page.number, edits).ink))
        except InputError as error:
            results.append(error)
    return results
