"""Tables for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from samehand.files import is_stream
from samehand.outputs import Output
from samehand_app.presentation.wording import decision_of, ratio_of
from samehand_app.report.kinds import table_with

if TYPE_CHECKING:
    from samehand.galleries.hit_list import HitList

FIELDS = "questioned", "writer", "rank", "distance", "threshold", "score", "log10_lr", "decision"
"""The columns of a table of comparisons. From `distance` on, they are the fields of a verdict."""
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


def write_hit_list(path: Path, found: "HitList") -> None:
    """The columns of `identify`, and then what a reader of the list by itself needs."""
    rows = (
        (
            found.questioned.label,
            hit.writer,
            hit.rank,
            *(getattr(hit.verdict, field) for field in FIELDS[3:]),
            "" if hit.verdict.log10_lr is None else f"LR {ratio_of(hit.verdict)}",  # Or 1/12 becomes a date.
            hit.verdict.kind,
            len(found.index.writers),
            found.caution,
            decision_of(hit.verdict, hit.verdict.kind),
        )
        for hit in found.hits
    )
    write_csv(path, (*FIELDS, "ratio", "kind", "writers_searched", "caution", "in_words"), rows)


def write_rows(text: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(FORMULA_STARTS) else value
