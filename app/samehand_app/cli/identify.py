"""`samehand identify`: rank a gallery's writers."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from textwrap import wrap
from typing import Annotated

from typer import Argument, Option

from samehand.errors import InputError
from samehand.evidence.limits import Limits
from samehand.evidence.writing import Writing
from samehand.galleries.indexing import index_of
from samehand.galleries.measuring import measure_folder
from samehand.galleries.search import Hit, Index, caution, characters_of, search_each
from samehand.galleries.store import Gallery
from samehand.scans.folders import scans_at
from samehand_app.cli import options
from samehand_app.cli.case_outputs import STANDARD_OUTPUT, check_table, write_table
from samehand_app.cli.output import WIDTH, Troubles, complain, progress_bar, say, table
from samehand_app.presentation import case_words, wording
from samehand_app.report.tables import FIELDS

USUAL_TOP = 10


def identify(
    questioned: Annotated[
        list[Path], Argument(metavar="QUESTIONED...", help="Scans in doubt, or folders of them.")
    ],
    gallery: Annotated[
        Path,
        Option(metavar="G", help="A saved gallery, or a folder with a subfolder or a scan for each writer."),
    ],
    method: options.MethodName = None,
    top: Annotated[int | None, Option(min=1, metavar="N", help="List the best N: 10 unless told.")] = None,
    every: Annotated[bool, Option("--all", help="List every writer, as --csv does unless told.")] = False,
    csv: Annotated[
        Path | None, Option(metavar="F", help="Write a row for each scan and writer; - prints them.")
    ] = None,
    paths: options.Paths = False,
    kind: options.KindOfWriting = None,
    calibration: options.CalibrationPath = None,
    same_at: options.SameAt = options.USUAL.same,
    different_at: options.DifferentAt = options.USUAL.different,
    false_same: options.FalseSame = None,
    false_different: options.FalseDifferent = None,
    threshold: options.Threshold = options.USUAL.threshold,
    balance: options.Balance = options.USUAL.balance,
    overwrite: options.Overwrite = False,
) -> None:
    """Rank a gallery's writers for each questioned scan."""
    if top and every:
        raise InputError("Give --top or --all, not both")
    limits = Limits(same_at, different_at, threshold, balance)
    setup = options.empty_case(method, calibration, limits, (false_same, false_different))
    scans = list(dict.fromkeys(path for given in questioned for path in scans_at(given)))
    saved = None if gallery.is_dir() else Gallery.open(gallery)
    check_table(csv, [*scans, *scans_at(gallery), calibration], overwrite)

    troubles = Troubles()
    with progress_bar() as progress:
        measured = measure_folder(None if saved else gallery, scans, setup, troubles.add, progress, kind)
        index = (
            index_of(saved, setup, troubles.add, progress, kind)
            if saved
            else Index.of(measured.known, setup, gallery)
        )
        for path in measured.blank:
            complain(f"{path}: no handwriting was found")
        best: dict[Path, Hit] = {}
        if csv:
            hit_lists = search_each(list(measured.questioned.values()), index, top, progress)
            rows = _rows(zip(measured.questioned, hit_lists, strict=True), paths, best)
            write_table(csv, rows, overwrite)
    if csv:
        if not paths and len({path.name for path in measured.questioned}) < len(measured.questioned):
            complain(f"{csv}: some questioned scans share a name; --paths tells them apart")
        if csv != STANDARD_OUTPUT and csv.is_file():  # A pipe carries the table alone.
            say(*_best_hits(best, measured.questioned), *_caution(measured.questioned, index))
    else:
        hit_lists = search_each(
            list(measured.questioned.values()), index, None if every else top or USUAL_TOP
        )
        for (path, writing), hits in zip(measured.questioned.items(), hit_lists, strict=True):
            say(*_hit_list(path, writing, hits))
        say(*_caution(measured.questioned, index))
    troubles.exit()


def _rows(
    hit_lists: Iterable[tuple[Path, list[Hit]]], paths: bool, best: dict[Path, Hit]
) -> Iterator[tuple[object, ...]]:
    """Each scan's first hit is noted in `best` as it passes."""
    for path, hits in hit_lists:
        best[path] = hits[0]
        for hit in hits:
            figures = (getattr(hit.verdict, field) for field in FIELDS[3:])
            yield str(path) if paths else path.name, hit.writer, hit.rank, *figures


def _cells(hit: Hit) -> tuple[str, ...]:
    verdict = hit.verdict
    shown = (None, None) if verdict.log10_lr is None else (verdict.distance, verdict.threshold)
    return (
        hit.writer,
        *map(wording.figure, shown),
        wording.ratio_of(verdict),
        wording.decision_of(verdict, verdict.kind),
    )


def _hit_list(path: Path, writing: Writing, hits: list[Hit]) -> Iterator[str]:
    characters = wording.counted(characters_of(writing), "character")
    yield f"{path}: about {characters} of {case_words.kind_of(writing.items[0])}"
    if any(hit.rank for hit in hits):
        rows = [(str(hit.rank or wording.NONE), *_cells(hit)) for hit in hits]
        yield from table(("Rank", "Writer", "Distance", "Threshold", "Ratio", "Decision"), rows, (0, 2, 3, 4))
    for reason in hits[0].verdict.reasons if hits[0].verdict.log10_lr is None else ():
        yield from wrap(f"{hits[0].writer}: {reason}" if hits[0].rank else reason, WIDTH)
    yield ""


def _best_hits(best: Mapping[Path, Hit], questioned: Mapping[Path, Writing]) -> list[str]:
    rows = [
        (
            str(path),
            case_words.kind_of(questioned[path].items[0]),
            hit.writer if hit.rank else wording.NONE,
            *_cells(hit)[1:],
        )
        for path, hit in best.items()
    ]
    header = "Questioned", "Kind", "Best hit", "Distance", "Threshold", "Ratio", "Decision"
    return [*table(header, rows, (3, 4, 5)), ""]


def _caution(questioned: Mapping[Path, Writing], index: Index) -> list[str]:
    written = sorted(filter(characters_of, questioned.values()), key=characters_of)
    return wrap(caution(index, written[len(written) // 2]), WIDTH) if written else []
