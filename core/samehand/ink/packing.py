"""A page's ink as bytes, without its file's name."""

import zlib

import msgspec
import numpy as np

from samehand.ink.values import Box, Characters, Ink, Line


class _Packed(msgspec.Struct, frozen=True):
    shape: tuple[int, int]
    lines: list[tuple[Box, bytes, bytes, float]]
    characters: Characters
    dpi: float
    dpi_inferred: bool
    bitonal: bool
    warnings: tuple[str, ...]
    doubts: tuple[str, ...]


def packed(ink: Ink) -> bytes:
    lines = [
        (
            line.box,
            zlib.compress(np.packbits(line.mask).tobytes(), 1),
            zlib.compress(line.grey.tobytes(), 1),
            line.angle,
        )
        for line in ink.lines
    ]
    stored = _Packed(
        ink.shape, lines, ink.characters, ink.dpi, ink.dpi_inferred, ink.bitonal, ink.warnings, ink.doubts
    )
    return msgspec.msgpack.encode(stored, enc_hook=lambda number: number.item())


def unpacked(data: bytes) -> Ink:
    """Raises `ValueError` if the bytes are damaged."""
    try:
        stored = msgspec.msgpack.decode(data, type=_Packed)
        lines = tuple(_line(*line) for line in stored.lines)
    except (zlib.error, msgspec.DecodeError) as error:
        raise ValueError("the ink is damaged") from error
    return Ink(file="", page=1, **{**msgspec.structs.asdict(stored), "lines": lines})


def _line(box: Box, mask: bytes, grey: bytes, angle: float) -> Line:
    shape = box.height, box.width
    bits = np.unpackbits(np.frombuffer(zlib.decompress(mask), np.uint8), count=box.height * box.width)
    return Line(
        box,
        bits.view(np.bool_).reshape(shape),
        np.frombuffer(zlib.decompress(grey), np.uint8).reshape(shape),
        angle,
    )
