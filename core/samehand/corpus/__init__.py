"""A corpus: a folder of `<writer>/<page>` scans, with or without a `pages.tsv`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from samehand.corpus import ink_cache
from samehand.corpus.matching import rows_by_name, writers_of
from samehand.corpus.page_table import Authorship, Row
from samehand.errors import InputError
from samehand.ink.reading import read_page
from samehand.ink.values import Characters, Edits, Ink, Line
from samehand.scans.folders import scans_below
from samehand.scans.read import read_scan

FOLDS = 5
TABLE_NAMES = ("pages.tsv", "pages.csv")


@dataclass(frozen=True)
class CorpusPage:
    """One scan of a known writer."""

    path: Path
    corpus: str
    """The name of the corpus's folder. Writers of different corpora are different writers."""
    name: str
    """The path inside the corpus, with forward slashes."""
    writer: str
    fold: int
    """All pages of a writer share a fold, so that fitting and judging can use different writers."""
    sitting: str = ""
    pen: str = ""
    characters: int | None = None
    dpi: int | None = None
    authorship: Authorship = "genuine"


def read_corpus(folder: Path) -> list[CorpusPage]:
    """The scans in a folder's subfolders, by name. Writers with no stated fold get one in turn."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder")
    inside = (path.relative_to(folder) for path in scans_below(folder))
    names = sorted(path.as_posix() for path in inside if len(path.parts) > 1)
    if not names:
        raise InputError(f"{folder}: no scans found; a corpus holds a folder of scans for each writer")
    table = _table_in(folder)
    if not table and (inner := next((path for path in sorted(folder.iterdir()) if _table_in(path)), None)):
        raise InputError(f"{folder}: holds corpora rather than writers; name one of them, such as {inner}")
    listed = rows_by_name(table, names) if table else {}
    rows = {name: listed.get(name, Row()) for name in sorted({*names, *listed})}
    writers = writers_of(rows, table or folder)

    folds: dict[str, int] = {}
    for name, row in rows.items():
        if row.fold is not None and folds.setdefault(writers[name], row.fold) != row.fold:
            raise InputError(f"{table}, line {row.line}: writer {writers[name]} is in two folds")
    for index, writer in enumerate(sorted(set(writers.values()))):
        folds.setdefault(writer, index % FOLDS)
    corpus = folder.resolve().name
    return [
        CorpusPage(
            folder / name,
            corpus,
            name,
            writers[name],
            folds[writers[name]],
            row.sitting,
            row.pen,
            row.characters,
            row.dpi,
            row.authorship,
        )
        for name, row in rows.items()
    ]


def read_corpora(folders: Iterable[Path]) -> list[CorpusPage]:
    """The pages of some corpora. Two corpora of one name stay apart, and one given twice counts once."""
    pages: list[CorpusPage] = []
    for folder in {folder.resolve(): folder for folder in folders}.values():
        found = read_corpus(folder)
        if any(page.corpus == found[0].corpus for page in pages):
            found = [replace(page, corpus=str(folder)) for page in found]
        pages += found
    return pages


def by_writer(pages: Iterable[CorpusPage]) -> dict[str, list[CorpusPage]]:
    """Each writer's pages in their order, under `<corpus>/<writer>`."""
    writers: dict[str, list[CorpusPage]] = {}
    for page in pages:
        writers.setdefault(f"{page.corpus}/{page.writer}", []).append(page)
    return writers


def digest_of(page: CorpusPage) -> str:
    """The start of the scan's SHA-256, by which fitted files name the pages that they saw."""
    return read_scan(page.path).sha256[:16]


def read_ink(page: CorpusPage, cache: Path | None = None, true_count: bool = True) -> Ink:
    """The page's ink, by the steps that an examiner's scan takes. A scan's several pages become one.

    `cache` is a folder that keeps the ink for the next time. With `true_count`, the table's characters
    replace the estimate.
    """
    scan = read_scan(page.path)
    kept = ink_cache.place(cache, scan, page.dpi) if cache else None
    ink = ink_cache.load(kept) if kept else None
    if ink is None:
        edits = Edits(dpi=page.dpi)
        ink = _one_below_another([read_page(scan, number + 1, edits).ink for number in range(scan.pages)])
        if kept:
            ink_cache.save(kept, ink)
    count = page.characters if true_count and ink.lines else None
    characters = Characters.true(count) if count else ink.characters
    return replace(ink, file=scan.name, characters=characters)


def _table_in(folder: Path) -> Path | None:
    return next((path for path in sorted(folder.glob("*")) if path.name.casefold() in TABLE_NAMES), None)


def _one_below_another(inks: list[Ink]) -> Ink:
    lines: list[Line] = []
    top = 0
    for ink in inks:
        lines += [replace(line, box=line.box.moved(0, top)) for line in ink.lines]
        top += ink.shape[0]
    counts = [ink.characters for ink in inks]
    return replace(
        inks[0],
        shape=(top, max(ink.shape[1] for ink in inks)),
        lines=tuple(lines),
        characters=Characters(
            sum(c.count for c in counts), sum(c.low for c in counts), sum(c.high for c in counts)
        ),
        warnings=tuple(dict.fromkeys(warning for ink in inks for warning in ink.warnings)),
        doubts=tuple(dict.fromkeys(doubt for ink in inks for doubt in ink.doubts)),
    )
