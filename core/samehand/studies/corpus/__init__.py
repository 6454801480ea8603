"""A corpus: a folder of `<writer>/<page>` scans, with or without a `pages.tsv`."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from samehand.errors import InputError
from samehand.ink.reading import read_page
from samehand.ink.values import Characters, Edits, Ink, Line
from samehand.scans.folders import scans_below
from samehand.scans.read import read_scan
from samehand.studies.corpus import ink_cache
from samehand.studies.corpus.page_table import Row, read_page_table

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
    listed = _rows_by_name(table, names) if table else {}
    rows = {name: listed.get(name, Row()) for name in sorted({*names, *listed})}
    writers = {name: _writer(name, row) for name, row in rows.items()}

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


def _rows_by_name(table: Path, names: list[str]) -> dict[str, Row]:
    """A row may give the path or the file's name alone, in any letter case.

    A row whose scan is missing stays, so that the scan is listed as unreadable.
    """
    matches: dict[str, list[str]] = {}
    for name in names:
        for key in (name, PurePosixPath(name).name):
            matches.setdefault(_plain(key), []).append(name)
    rows: dict[str, Row] = {}
    for row in read_page_table(table):
        path = PurePosixPath(row.file)
        found = matches.get(_plain(str(path))) or matches.get(_plain(f"{row.writer}/{path}")) or []
        found = [str(path)] if str(path) in found else found
        if len(found) > 1:
            raise InputError(f"{table}, line {row.line}: '{row.file}' could be {found[0]} or {found[1]}")
        if not found and (len(path.parts) < 2 or path.is_absolute() or ".." in path.parts):
            raise InputError(f"{table}, line {row.line}: '{row.file}' is not a scan in a writer's folder")
        name = found[0] if found else str(path)
        if replace(rows.setdefault(name, row), line=row.line) != row:
            raise InputError(f"{table}, line {row.line}: line {rows[name].line} says otherwise of {name}")
    return rows


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _writer(name: str, row: Row) -> str:
    """The table's writer, or the folder's spelling of it: a spreadsheet turns `007` into `7`."""
    folder = name.partition("/")[0]
    return (
        folder
        if not row.writer or _plain(row.writer).lstrip("0") == _plain(folder).lstrip("0")
        else row.writer
    )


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
