"""A study's folder: its JSON, its tables and its plots."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import msgspec

from samehand.errors import InputError
from samehand.experiments.values import AmountRow, Minimum, PenRow, SizeRow, Skipped, Study
from samehand.files import make_folder
from samehand.outputs import Output
from samehand.progress import Progress, silent
from samehand_app.report.kinds import STUDY, STUDY_PLOT, table_with
from samehand_app.report.tables import write_csv

_TABLES = {"amounts": AmountRow, "minima": Minimum, "pens": PenRow, "sizes": SizeRow, "skipped": Skipped}
"""The fields of a study that are tables, and their rows."""
_PLOTS = [
    f"{name.format(kind)}.png"
    for kind in ("grey", "bitonal")
    for name in ("amounts-{}-brink", "amounts-{}-all", "pens-{}", "sizes-{}")
] + ["plots.pdf"]
"""All that a study may draw."""


def prepare_folder(out: Path, corpus: Path, overwrite: bool = False) -> None:
    """Makes the folder before any work is done. Inside the corpus, its plots would pass for a writer's."""
    if not corpus.is_dir():
        raise InputError(f"{corpus}: not a folder")
    if out.resolve().is_relative_to(corpus.resolve()):
        raise InputError(f"{out}: lies inside the corpus, which is never changed; choose another with --out")
    _check_folder(out, overwrite)
    make_folder(out)


def write_study(study: Study, out: Path, progress: Progress = silent, overwrite: bool = False) -> None:
    """In place of an earlier study in the folder, of which no plot is left."""
    from samehand_app.report.study_plots import write_plots

    _check_folder(out, overwrite)
    text = msgspec.json.format(msgspec.json.encode(study), indent=1)
    Output(out / "study.json", STUDY, overwrite).write(text)
    for name, row_type in _TABLES.items():
        columns = _header(row_type)
        rows = ([_cell(row, path) for path in columns.values()] for row in getattr(study, name))
        write_csv(out / f"{name}.csv", list(columns), rows, overwrite)
    for name in _PLOTS:
        if (out / name).is_file() and STUDY_PLOT.recognises(out / name):
            (out / name).unlink()
    write_plots(study, out, progress, overwrite)


def _check_folder(out: Path, overwrite: bool) -> None:
    tables = {f"{name}.csv": table_with(list(_header(row_type))) for name, row_type in _TABLES.items()}
    for name, kind in ({"study.json": STUDY} | tables | dict.fromkeys(_PLOTS, STUDY_PLOT)).items():
        Output(out / name, kind, overwrite).check()


def _header(row_type: Any) -> dict[str, tuple[str, ...]]:
    """Each column's name, and the way to its value."""
    paths = sorted(_columns(row_type), key=lambda path: len(path) > 1)  # Conditions before figures.
    return {"_".join(part for part in path if part != "rate"): path for path in paths}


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
