"""Reading a corpus's `pages.tsv`, as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from charset_normalizer import from_path

from samehand.errors import InputError
from samehand.files import unreadable

Authorship = Literal["genuine", "forged", "disguised"]
"""Of a signature: the writer's own, someone else's imitation, or the writer's own and meant to be denied."""

_AUTHORSHIPS: dict[str, Authorship] = {
    **dict.fromkeys(("forged", "forgery", "imitated", "imitation", "simulated", "simulation"), "forged"),
    **dict.fromkeys(("disguised", "disguise"), "disguised"),
}
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""What spreadsheets save. Among all encodings, a table's few accents would pass for Korean or Cyrillic."""
_NO_VALUE = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.'\s])\d{3}(\1\d{3})*([,.]0{1,2})?")
_PLAIN = re.compile(r"\d+([,.]\d+)?([eE]\+?\d\d?)?")


@dataclass(frozen=True)
class Row:
    """What the table says of one scan."""

    line: int = 0
    file: str = ""
    writer: str = ""
    sitting: str = ""
    pen: str = ""
    characters: int | None = None
    dpi: int | None = None
    fold: int | None = None
    authorship: Authorship = "genuine"


def read_page_table(path: Path, is_page: Callable[[str, str], bool]) -> list[Row]:
    """The rows under the header, which is the first row that has a column `file`.

    `is_page` tells by a row's file and writer whether it is about a scan, unlike a total or a footnote.
    """
    try:
        header, records = _split(str(from_path(path, cp_isolation=_ENCODINGS).best()), path)
    except OSError as error:
        raise unreadable(path, error) from error
    except csv.Error as error:
        raise InputError(f"{path}: cannot be read ({error})") from error
    rows = []
    for line, cells in records:
        named = dict(zip(header, cells, strict=False))
        file = named.get("file", "").replace("\\", "/")
        writer = " ".join(named.get("writer", "").split())
        sitting, pen = (name_key(named.get(column, "")) for column in ("sitting", "pen"))
        if not file or not is_page(file, writer):
            continue
        if any(cells[len(header) :]):
            raise InputError(f"{path}, line {line}: more cells than the header has columns")
        characters, dpi, fold = (
            _whole_number(named.get(column, ""), f"{path}, line {line}: {column}", least)
            for column, least in (("characters", 1), ("dpi", 1), ("fold", 0))
        )
        authorship = _AUTHORSHIPS.get(name_key(named.get("kind", "")), "genuine")
        rows.append(Row(line, file, writer, sitting, pen, characters, dpi, fold, authorship))
    return rows


def name_key(name: str) -> str:
    """The same for every way to type a name: its letter case, spacing, invisible signs and last full stop."""
    words = unicodedata.normalize("NFKC", name).casefold().split()
    return " ".join("".join(filter(str.isprintable, " ".join(words))).split()).rstrip(".")


def _split(text: str, path: Path) -> tuple[list[str], list[tuple[int, list[str]]]]:
    for separator in "\t;,|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        records = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
        for index, (line, cells) in enumerate(records):
            header = [cell.casefold() for cell in cells]
            if "file" in header and sum(map(bool, header)) > 1:
                if twice := [name for name in header if name and header.count(name) > 1]:
                    raise InputError(f"{path}, line {line}: the column '{twice[0]}' stands twice")
                return header, records[index + 1 :]
    raise InputError(f"{path}: no header with a column 'file' and another, such as 'characters'")


def _whole_number(cell: str, place: str, least: int) -> int | None:
    """Counts are whole, so `1,338` and `1.338` both have a thousands separator."""
    if cell.casefold() in _NO_VALUE:
        return None
    if grouped := _GROUPED.fullmatch(cell):
        cell = cell.replace(grouped[1], "")
    if _PLAIN.fullmatch(cell):
        number = float(cell.replace(",", "."))
        if number.is_integer() and number >= least:
            return int(number)
    raise InputError(f"{place} must be a whole number of at least {least}, not '{cell}'")
