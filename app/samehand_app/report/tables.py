"""Tables for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

from samehand.files import is_stream
from samehand.outputs import Output
from samehand_app.report.kinds import table_with

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[object]], overwrite: bool = False
) -> None:
    """Write rows as they come. None gives an empty cell, and no text is taken for a formula.

    A file starts with the byte order mark by which Excel knows UTF-8; a pipe gets plain UTF-8.
    """
    encoding = "utf-8" if is_stream(path) else "utf-8-sig"
    with Output(path, table_with(header), overwrite).open() as file:
        text = io.TextIOWrapper(file, encoding=encoding, errors="replace", newline="")
        try:
            write_rows(text, header, rows)
        finally:
            text.detach()


def write_rows(text: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(FORMULA_STARTS) else value
