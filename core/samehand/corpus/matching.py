"""Matching a table's rows to a corpus's scans, and the scans to their writers, however names were typed."""

import unicodedata
from dataclasses import replace
from pathlib import Path, PurePosixPath

from samehand.corpus.page_table import Row, name_key, read_page_table
from samehand.errors import InputError
from samehand.scans.read import is_scan_name


def rows_by_name(table: Path, names: list[str]) -> dict[str, Row]:
    """A row may give the path or the file's name alone, in any letter case and with or without its suffix.

    A row whose scan is missing stays, so that the scan is listed as unreadable.
    """
    matches: dict[str, list[str]] = {}
    for name in names:
        path = PurePosixPath(name)
        for key in (name, path.name, str(path.with_suffix("")), path.stem):
            matches.setdefault(_plain(key), []).append(name)
    folders = {_identity(_folder(name)) for name in names}

    def is_page(file: str, writer: str) -> bool:
        """A total or a footnote has no scan's name, and nothing to do with a writer's folder."""
        in_folder = "/" in file and _identity(_folder(file)) in folders
        by_writer = not writer.isdecimal() and _identity(writer) in folders  # A number may be a count.
        return _plain(file) in matches or is_scan_name(Path(file)) or in_folder or by_writer

    rows: dict[str, Row] = {}
    for row in read_page_table(table, is_page):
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
    if not rows and (others := read_page_table(table, lambda file, writer: True)):
        raise InputError(
            f"{table}, line {others[0].line}: '{others[0].file}' is not a scan in a writer's folder"
        )
    return rows


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _folder(name: str) -> str:
    return name.partition("/")[0]


def _identity(writer: str) -> str:
    """The same for all spellings of a name. A spreadsheet turns `007` into `7`."""
    return name_key(writer).lstrip("0") or writer


def writers_of(rows: dict[str, Row], source: Path) -> dict[str, str]:
    """Each scan's writer, by the table or else its folder. A folder's spelling wins, then the first."""
    folders = sorted({_folder(name) for name in rows})
    spellings: dict[str, list[str]] = {}
    for folder in folders:
        spellings.setdefault(_identity(folder), []).append(folder)
    renamed = {
        _folder(n): row for n, row in rows.items() if row.writer and _identity(row.writer) not in spellings
    }
    writers: dict[str, str] = {}
    for name, row in rows.items():
        folder = _folder(name)
        if not row.writer and (other := renamed.get(folder)):
            raise InputError(
                f"{source}, line {other.line}: names the writer '{other.writer}' for a scan in {folder}, "
                f"but no row names the writer of {name}"
            )
        stated = row.writer or folder
        known = spellings.setdefault(_identity(stated), [stated])
        choices = (stated, folder) if name_key(stated) == name_key(folder) else (folder, stated)
        exact = [each for each in choices if each in known]
        if not exact and len(known) > 1:
            raise InputError(f"{source}, line {row.line}: '{stated}' could be {known[0]} or {known[1]}")
        writers[name] = (exact or known)[0]
    alike: dict[str, str] = {}
    for writer in writers.values():
        if (first := alike.setdefault(name_key(writer), writer)) != writer:
            raise InputError(
                f"{source}: the folders {first} and {writer} may be one writer's; merge them or rename one"
            )
    return writers
