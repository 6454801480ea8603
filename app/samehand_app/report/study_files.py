"""A study's folder: its JSON, its tables and its plots."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import msgspec

from samehand.errors import InputError
from samehand.files import make_folder, write_file
from samehand.progress import Progress, silent
from samehand.studies.experiments.values import AmountRow, Minimum, PenRow, SizeRow, Skipped, Study
from samehand_app.report.tables import write_csv

_TABLES = {"amounts": AmountRow, "minima": Minimum, "pens": PenRow, "sizes": SizeRow, "skipped": Skipped}
"""The fields of a study that are tables, and their rows."""


def prepare_folder(out: Path, corpus: Path) -> None:
    """Makes the folder before any work is done. Inside the corpus, its plots would pass for a writer's."""
    if not corpus.is_dir():
        raise InputError(f"{corpus}: not a folder")
    if out.resolve().is_relative_to(corpus.resolve()):
        raise InputError(f"{out}: lies inside the corpus, which is never changed; choose another with --out")
    make_folder(out)


def write_study(study: Study, out: Path, progress: Progress = silent) -> None:
    from samehand_app.report.study_plots import write_plots

    write_file(out / "study.json", msgspec.json.format(msgspec.json.encode(study), indent=1))
    for name, row_type in _TABLES.items():
        paths = sorted(_columns(row_type), key=lambda path: len(path) > 1)  # Conditions before figures.
        header = ["_".join(part for part in path if part != "rate") for path in paths]
        write_csv(
            out / f"{name}.csv", header, ([_cell(row, p) for p in paths] for row in getattr(study, name))
        )
    write_plots(study, out, progress)


def _columns(row_type: Any) -> Iterator[tuple[str, ...]]:
    """The way to each plain value of a row."""
    for field in msgspec.structs.fields(row_type):
        options = (field.type, *get_args(field.type))
        inner = next((each for each in options if isinstance(each, msgspec.StructMeta)), None)
        if inner is None:
            yield (field.name,)
        else:
            yield from ((field.name, *path) for path in _columns(inner))


def _cell(row: msgspec.Struct, path: tuple[str, ...]) -> object:
    value: object = row
    for name in path:
        value = getattr(value, name, None)
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    return round(value, 6) if isinstance(value, float) else value
