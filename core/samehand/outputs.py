"""Files that the user names for a result. One may replace an earlier result of its kind, and nothing else.

A kind is told by a file's content, never by its name.
"""

import mmap
import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import msgspec

from samehand.errors import OccupiedError
from samehand.files import replacing, unreadable

_PNG_SOFTWARE = re.compile(rb"(.{4})tEXtSoftware\0", re.DOTALL)
_PDF_CREATOR = re.compile(rb"/Creator ?\((?:\xfe\xff)?([^)]{1,200})\)")
_START = 4096


@dataclass(frozen=True)
class Kind:
    name: str
    """With its article, such as "a SameHand report"."""
    recognises: Callable[[Path], bool]


@dataclass(frozen=True)
class Output:
    """Where a result goes. Check it before the work; it is checked again as it is replaced."""

    path: Path
    kind: Kind
    overwrite: bool = False
    """Whether it may replace a file of any kind."""

    def check(self) -> None:
        if not self.overwrite and self.is_occupied():
            raise OccupiedError(
                f"{self.path}: is not {self.kind.name}, so it is not overwritten; choose another name"
            )

    def is_occupied(self) -> bool:
        """Whether a file of another kind is there."""
        try:
            return holds_anything(self.path) and not self.kind.recognises(self.path)
        except OSError as error:
            raise unreadable(self.path, error) from error

    def open(self) -> AbstractContextManager[BinaryIO]:
        return replacing(self.path, self.check)

    def write(self, data: bytes) -> None:
        with self.open() as file:
            file.write(data)


def holds_anything(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_START)


def has_fields(path: Path, *names: str) -> bool:
    """Whether it is a JSON object with these fields."""
    if not start_of(path).startswith(b"{"):
        return False
    try:
        return set(names) <= msgspec.json.decode(path.read_bytes(), type=dict[str, msgspec.Raw]).keys()
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return False


def maker_of(path: Path) -> str:
    """A PNG's `Software` or a PDF's `Creator`. A PDF that was since signed or annotated has none."""
    start = start_of(path)
    if start.startswith(b"\x89PNG") and (chunk := _PNG_SOFTWARE.search(start)):
        return start[chunk.end() : chunk.start() + 8 + int.from_bytes(chunk[1])].decode("latin-1")
    if start.startswith(b"%PDF"):
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            if data.find(b"%%EOF") == data.rfind(b"%%EOF") and (creators := _PDF_CREATOR.findall(data)):
                return str(creators[0].replace(b"\0", b"").decode("latin-1"))
    return ""
