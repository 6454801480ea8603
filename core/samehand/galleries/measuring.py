"""Reading and measuring many writers or scans, on all cores. One bad file costs none of the others.

`setup` is a case of which only the settings and the calibration count. A job returns measurements and no
ink, so memory does not grow with the pages.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from samehand.batch import in_parallel
from samehand.cases.calibrations import calibration_of
from samehand.cases.case import Case, CasePage
from samehand.cases.page_images import thumbnail
from samehand.errors import InputError
from samehand.evidence.described import Writing, describe_known, describe_questioned
from samehand.galleries.profiles import Trouble, keep
from samehand.galleries.store import Gallery, NewSample, check_scan_size, writer_name
from samehand.ink.reading import read_page
from samehand.ink.values import DPI, Ink
from samehand.progress import Progress, silent
from samehand.scans.folders import writers_in
from samehand.scans.read import read_scan
from samehand.scans.write import png_bytes

Source = Path | CasePage


@dataclass(frozen=True)
class Measured:
    """The sides of a search, and the files in which no handwriting was found."""

    known: dict[str, Writing]
    questioned: dict[Path, Writing]
    blank: list[Path]


def measure_folder(
    folder: Path | None,
    questioned: Sequence[Path],
    setup: Case,
    trouble: Trouble,
    progress: Progress = silent,
) -> Measured:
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
    total = Measured({}, {}, [])
    for result in in_parallel(partial(_measure_files, setup=setup), jobs, "Reading", progress):
        if isinstance(result, InputError):
            raise result
        measured, troubles = result
        total.known.update(measured.known)
        total.questioned.update(measured.questioned)
        total.blank.extend(measured.blank)
        for message in troubles:
            trouble(message)
    found = {
        path: total.questioned[path.resolve()] for path in questioned if path.resolve() in total.questioned
    }
    return Measured(total.known, found, total.blank)


def _measure_files(
    job: tuple[str | None, list[Path], Collection[Path]], setup: Case
) -> tuple[Measured, list[str]]:
    writer, paths, questioned = job
    calibration = calibration_of(setup)
    measured, troubles = Measured({}, {}, []), list[str]()
    samples: dict[tuple[str, int], Ink] = {}
    for path, pages in _read(paths, troubles.append):
        inks = [each for _, each in pages]
        if not any(each.lines for each in inks):
            measured.blank.append(path)
        if path.resolve() in questioned:
            measured.questioned[path.resolve()] = describe_questioned(inks, calibration)
        for page, each in pages:
            samples.setdefault((page.scan.sha256, page.number), each)
    if writer is not None and samples:
        measured.known[writer] = describe_known(list(samples.values()), calibration)
    return measured, troubles


def _read(sources: Sequence[Source], trouble: Trouble) -> Iterator[tuple[Path, list[tuple[CasePage, Ink]]]]:
    for source in sources:
        path = source if isinstance(source, Path) else Path(source.scan.name)
        try:
            pages = (
                Case().with_scan(read_scan(source), "known").pages if isinstance(source, Path) else (source,)
            )
            yield path, [(page, read_page(page.scan, page.number, page.edits).ink) for page in pages]
        except InputError as error:
            message = str(error)  # Among many folders, a file's name alone does not tell which it is.
            trouble(f"{path}{message.removeprefix(path.name)}" if message.startswith(path.name) else message)


def enrol(
    gallery: Gallery,
    writers: Mapping[str, Sequence[Source]],
    setup: Case,
    trouble: Trouble,
    progress: Progress = silent,
) -> dict[str, int]:
    """Add scans, or a case's edited pages, as writers' samples. Returns how many each writer gained."""
    results = in_parallel(partial(_new_samples, setup=setup), list(writers.values()), "Enrolling", progress)
    added: dict[str, int] = {}
    for writer, result in zip(map(writer_name, writers), results, strict=True):
        if isinstance(result, InputError):
            raise result
        samples, writing, troubles = result
        for message in troubles:
            trouble(message)
        if writing is not None:
            added[writer] = added.get(writer, 0) + gallery.add(writer, samples)
            keep(gallery, writer, writing, [sample.page for sample in samples], setup)
    return added


def _fits(source: Source, trouble: Trouble) -> bool:
    """Whether a gallery can hold it. A file that is too large is not even read."""
    try:
        if isinstance(source, CasePage):
            check_scan_size(source.scan.name, len(source.scan.data))
        elif source.is_file():
            check_scan_size(source, source.stat().st_size)
    except InputError as error:
        trouble(str(error))
        return False
    return True


def _new_samples(sources: Sequence[Source], setup: Case) -> tuple[list[NewSample], Writing | None, list[str]]:
    troubles: list[str] = []
    written: list[tuple[CasePage, Ink]] = []
    for path, pages in _read([each for each in sources if _fits(each, troubles.append)], troubles.append):
        written += [(page, each) for page, each in pages if each.lines]
        if not any(each.lines for _, each in pages):
            troubles.append(f"{path}: no handwriting was found, so it is not enrolled")
    samples = [
        NewSample(page, each.characters.count, png_bytes(thumbnail(each), DPI)) for page, each in written
    ]
    return (
        samples,
        describe_known([each for _, each in written], calibration_of(setup)) if written else None,
        troubles,
    )
