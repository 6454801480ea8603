"""What commands share in showing results and progress, and in guarding the user's files."""

import io
import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from textwrap import wrap
from typing import Any, TextIO

import msgspec

from samehand.errors import InputError
from samehand.files import unwritable
from samehand.outputs import Output
from samehand.progress import Progress, silent

WIDTH = 100
UNREADABLE = 2
"""The exit code for input that cannot be used, and for output that cannot be written."""


class _Redirected(io.FileIO):
    """Standard output or error that goes to a file or a pipe, whoever prints to it."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())  # Or Python tries again as it exits.
            if self.fileno() == 2:  # The exit code is all that is left to tell by.
                return super().write(data)
            if isinstance(error, BrokenPipeError):  # The reader, such as `head`, has had enough.
                raise SystemExit(UNREADABLE) from error
            raise unwritable("Standard output", error) from error


def prepared(stream: TextIO) -> TextIO:
    """A standard stream in UTF-8, on which a full disk is one line like any other failure to write."""
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if stream.isatty():
        stream.reconfigure(encoding="utf-8", errors="replace")
        return stream
    raw = _Redirected(stream.fileno(), "w", closefd=False)
    return io.TextIOWrapper(io.BufferedWriter(raw), "utf-8", "replace", line_buffering=stream.fileno() == 2)


def plain(text: object) -> str:
    """Text on one line, with nothing in it that a terminal would obey."""
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c for c in str(text))


def say(*lines: str) -> None:
    print("\n".join(map(plain, lines)))


def complain(message: object) -> None:
    print(plain(message), file=sys.stderr)


def say_json(value: object) -> None:
    print(msgspec.json.format(msgspec.json.encode(value)).decode())


def table(header: Sequence[str], rows: Iterable[Sequence[str]], right: Iterable[int] = ()) -> list[str]:
    """Lines of aligned columns; those numbered in `right` hold figures."""
    cells = [header, *rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    figures = set(right)

    def padded(column: int, cell: str) -> str:
        padding = " " * (widths[column] - _width(cell))
        return padding + cell if column in figures else cell + padding

    return ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in cells]


def points(notes: Iterable[str]) -> Iterator[str]:
    for note in notes:
        yield from wrap(note, WIDTH, initial_indent="- ", subsequent_indent="  ")


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else not unicodedata.combining(c) for c in text)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on standard error, if a person is watching it."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
    )
    console = Console(stderr=True)
    with progress.Progress(
        *columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task("", total=None)
        yield lambda step, done, total: bar.update(task, description=plain(step), completed=done, total=total)


def check_place(out: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Stop before any work if an output has no folder, or is one of the inputs under any name."""
    if not out.parent.is_dir():
        raise InputError(f"{out}: cannot be written: there is no folder {out.parent}")
    if out.is_dir():
        raise InputError(f"{out}: cannot be written: it is a folder")
    if out.exists() and any(each and each.exists() and out.samefile(each) for each in inputs):
        raise InputError(f"{out}: is one of the originals, which are never overwritten; choose another name")


def checked(output: Output, inputs: Iterable[Path | None]) -> Output:
    """Stop before any work if it cannot be written. Not even `--overwrite` replaces an input."""
    check_place(output.path, inputs)
    output.check()
    return output


def files_in(folders: Iterable[Path]) -> Iterator[Path]:
    """The inputs of a command that reads corpora: their scans and their tables."""
    from samehand.corpus import TABLE_NAMES
    from samehand.scans.folders import scans_below

    for folder in filter(Path.is_dir, folders):
        yield from (path for path in scans_below(folder) if path.parent != folder)
        yield from (path for path in folder.iterdir() if path.name.casefold() in TABLE_NAMES)


class Troubles:
    """The inputs that a command passed over. Each is named at once, and they decide the exit code."""

    def __init__(self) -> None:
        self._seen: set[str] = set()

    def add(self, error: object) -> None:
        if str(error) not in self._seen:
            self._seen.add(str(error))
            complain(error)

    def exit(self) -> None:
        if self._seen:
            raise SystemExit(UNREADABLE)
