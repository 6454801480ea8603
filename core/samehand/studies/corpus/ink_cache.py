"""Keeping a scan's ink on disk, so that a long job resumes without reading its scans again."""

import zlib
from pathlib import Path

import msgspec
import numpy as np

from samehand.files import caching
from samehand.ink import VERSION
from samehand.ink.values import Box, Characters, Ink, Line
from samehand.scans.values import Scan


class _Stored(msgspec.Struct, frozen=True):
    shape: tuple[int, int]
    lines: list[tuple[Box, bytes, bytes]]
    characters: Characters
    dpi: float
    dpi_inferred: bool
    bitonal: bool
    warnings: tuple[str, ...]
    doubts: tuple[str, ...]


def place(cache: Path, scan: Scan, dpi: int | None) -> Path:
    """The file for this scan's ink. Its name holds all that the ink depends on."""
    return cache / f"{scan.sha256[:32]}-{dpi or 0}-v{VERSION}.ink"


def save(path: Path, ink: Ink) -> None:
    lines = [
        (line.box, zlib.compress(np.packbits(line.mask).tobytes(), 1), zlib.compress(line.grey.tobytes(), 1))
        for line in ink.lines
    ]
    stored = _Stored(
        ink.shape, lines, ink.characters, ink.dpi, ink.dpi_inferred, ink.bitonal, ink.warnings, ink.doubts
    )
    with caching(path) as file:
        file.write(msgspec.msgpack.encode(stored, enc_hook=lambda number: number.item()))


def load(path: Path) -> Ink | None:
    """The ink, with no file name; None if it was not kept or is damaged, and so must be found again."""
    try:
        stored = msgspec.msgpack.decode(path.read_bytes(), type=_Stored)
        lines = tuple(_line(*line) for line in stored.lines)
    except (OSError, ValueError, zlib.error, msgspec.DecodeError):
        return None
    return Ink(file="", page=1, **{**msgspec.structs.asdict(stored), "lines": lines})


def _line(box: Box, mask: bytes, grey: bytes) -> Line:
    shape = box.height, box.width
    bits = np.unpackbits(np.frombuffer(zlib.decompress(mask), np.uint8), count=box.height * box.width)
    return Line(
        box, bits.view(np.bool_).reshape(shape), np.frombuffer(zlib.decompress(grey), np.uint8).reshape(shape)
    )
