"""Reading and measuring many writers or scans, on all cores. One bad file costs none of the others.

`setup` is a case of which only the settings and the calibration count. A job returns measurements and no
ink, so memory does not grow with the pages.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from samehand.batch import in_parallel
from samehand.cases.calibrations import calibration_of
from samehand.cases.case import Case
from samehand.cases.items import CaseItem, CasePage, items_of, label_for, writer_name
from samehand.cases.page_images import thumbnail
from samehand.errors import InputError, or_raise
from samehand.evidence.writing import Writing
from samehand.galleries.indexing import Trouble
from samehand.galleries.store import Gallery, NewSample, check_scan_size
from samehand.ink.reading import read_page
from samehand.ink.values import DPI, Ink
from samehand.measurement.measuring import measure
from samehand.measurement.values import Item, Kind
from samehand.progress import Progress, silent
from samehand.scans.folders import writers_in
from samehand.scans.read import read_scan
from samehand.scans.write import png_bytes

Source = Path | CaseItem


@dataclass(frozen=True)
class SearchSides:
    """The sides of a search, and the files in which no handwriting was found."""

    known: list[Writing]
    questioned: dict[Path, Writing]
    blank: list[Path]


class _ReadPage(NamedTuple):
    item: CaseItem
    page: CasePage
    ink: Ink


def measure_folder(
    folder: Path | None,
    questioned: Sequence[Path],
    setup: Case,
    trouble: Trouble,
    progress: Progress = silent,
    kind: Kind | None = None,
) -> SearchSides:
    """Measure a folder's writers and the questioned scans. A scan that is among both is read once."""
    asked = {path.resolve() for path in questioned}
    jobs: list[tuple[str | None, list[Path], set[Path]]] = []
    for writer, paths in (writers_in(folder) if folder else {}).items():
        shared = asked & {path.resolve() for path in paths}
        jobs.append((writer, paths, shared))
        asked -= shared
    jobs += [
        (None, [path], {real}) for real, path in {p.resolve(): p for p in questioned}.items() if real in asked
    ]
    total = SearchSides([], {}, [])
    job = partial(_measure_files, method=calibration_of(setup).measured_by, kind=kind)
    for measured, troubles in or_raise(in_parallel(job, jobs, "Reading", progress)):
        total.known.extend(measured.known)
        total.questioned.update(measured.questioned)
        total.blank.extend(measured.blank)
        for message in troubles:
            trouble(message)
    found = {
        path: total.questioned[path.resolve()] for path in questioned if path.resolve() in total.questioned
    }
    return SearchSides(total.known, found, total.blank)


def _measure_files(
    job: tuple[str | None, list[Path], Collection[Path]], method: str, kind: Kind | None
) -> tuple[SearchSides, list[str]]:
    writer, paths, questioned = job
    measured, troubles = SearchSides([], {}, []), list[str]()
    samples: dict[tuple[str, int], Item] = {}
    for path, pages in _read(paths, troubles.append):
        if not any(each.ink.lines for each in pages):
            measured.blank.append(path)
        for item, page, ink in pages if writer is not None else ():
            if page.image not in samples:
                samples[page.image] = Item(measure([ink], method), item.label, kind)
        if path.resolve() in questioned:
            label = label_for([each.page for each in pages])
            whole = Item(measure([each.ink for each in pages], method), label, kind)
            measured.questioned[path.resolve()] = Writing((whole,), label)
    if writer is not None and samples:
        measured.known.append(Writing(tuple(samples.values()), writer))
    return measured, troubles


def _read(sources: Sequence[Source], trouble: Trouble) -> Iterator[tuple[Path, list[_ReadPage]]]:
    for source in sources:
        path = source if isinstance(source, Path) else Path(source.pages[0].scan.name)
        try:
            items = items_of(read_scan(source), "known") if isinstance(source, Path) else [source]
            pages = ((item, page) for item in items for page in item.pages)
            yield path, [_ReadPage(i, p, read_page(p.scan, p.number, p.edits).ink) for i, p in pages]
        except InputError as error:
            trouble(at_path(path, error))


def at_path(path: Path, error: InputError) -> str:
    """Among many folders, a file's name alone does not tell which it is."""
    message = str(error)
    return f"{path}{message.removeprefix(path.name)}" if message.startswith(path.name) else message


def enrol(
    gallery: Gallery,
    writers: Mapping[str, Sequence[Source]],
    setup: Case,
    trouble: Trouble,
    progress: Progress = silent,
    kind: Kind | None = None,
) -> dict[str, int]:
    """Add scans, or a case's edited items, as writers' samples. Returns how many each writer gained."""
    method = calibration_of(setup).measured_by
    job = partial(_new_samples, method=method, kind=kind)
    results = or_raise(in_parallel(job, list(writers.values()), "Enrolling", progress))
    added: dict[str, int] = {}
    for writer, (samples, troubles) in zip(map(writer_name, writers), results, strict=True):
        for message in troubles:
            trouble(message)
        if samples:
            added[writer] = added.get(writer, 0) + gallery.add(writer, samples, method)
    return added


def _fits(source: Source, trouble: Trouble) -> bool:
    """Whether a gallery can hold it. A file that is too large is not even read."""
    try:
        if isinstance(source, CaseItem):
            for page in source.pages:
                check_scan_size(page.scan.name, len(page.scan.data))
        elif source.is_file():
            check_scan_size(source, source.stat().st_size)
    except InputError as error:
        trouble(str(error))
        return False
    return True


def _new_samples(
    sources: Sequence[Source], method: str, kind: Kind | None
) -> tuple[list[NewSample], list[str]]:
    troubles: list[str] = []
    samples: dict[tuple[str, int], NewSample] = {}
    for path, pages in _read([each for each in sources if _fits(each, troubles.append)], troubles.append):
        if not any(each.ink.lines for each in pages):
            troubles.append(f"{path}: no handwriting was found, so it is not enrolled")
        for item, page, ink in (each for each in pages if each.ink.lines):
            if page.image not in samples:
                picture = png_bytes(thumbnail(ink), DPI)
                samples[page.image] = NewSample(
                    page, item.label, kind or item.kind, measure([ink], method), picture
                )
            elif samples[page.image].page.edits != page.edits:
                troubles.append(
                    f"{item.label}: is not enrolled, since a gallery holds a writer's page only once"
                )
    return list(samples.values()), troubles
