"""PNG. An animation is its first frame."""

import struct
import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import chain
from typing import BinaryIO

import imagecodecs
from PIL import PngImagePlugin

from samehand.scans.flatten import BAND_PIXELS, Samples
from samehand.scans.formats.pillow import described, header_of, loaded, opened
from samehand.scans.limits import reduction_for, room_for
from samehand.scans.refusals import decoding
from samehand.scans.values import Decoded

# Photoshop lists a file's ancestors in its XMP, which can grow to a hundred megabytes.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY = 200_000_000

CHANNELS = {0: 1, 2: 3, 4: 2, 6: 4}
"""By colour type, for those without a palette."""
METADATA = (b"IHDR", b"pHYs", b"eXIf", b"tEXt", b"zTXt", b"iTXt")
INFLATED_AT_A_TIME = 16_384

Chunk = tuple[bytes, bytes | memoryview]


def places(file: BinaryIO) -> list[int]:
    image = opened(file)
    with decoding():
        image.verify()  # Decoding skips the checksums, and does not miss the end.
    return [0]


def decode(data: bytes, place: int, native: bool) -> Decoded:
    image, chunks = opened(BytesIO(data)), list(_chunks(data))
    depth, colours, _, _, interlaced = dict(chunks)[b"IHDR"][8:13]
    if depth < 8 or colours not in CHANNELS:
        return loaded(image, native)
    # Pillow would decode the pixels to reach the metadata that follows them.
    metadata = _file([*(chunk for chunk in chunks if chunk[0] in METADATA), (b"IDAT", b"")])
    header = header_of(
        image.size, **{str(key): value for key, value in opened(BytesIO(metadata)).info.items()}
    )
    if reduction_for(*image.size) > 1 and not interlaced:
        return described(lambda: _strips(chunks, image.width, CHANNELS[colours], depth), header, native)
    with room_for(*image.size):
        with decoding():
            samples = imagecodecs.png_decode(data)
        return described(lambda: [samples], header, native)


def inflated(parts: Iterable[bytes | memoryview]) -> Iterator[bytes]:
    """What a zlib stream holds, a few megabytes at a time."""
    inflater = zlib.decompressobj()
    for part in parts:
        for start in range(0, len(part), INFLATED_AT_A_TIME):
            with decoding():
                piece = inflater.decompress(part[start : start + INFLATED_AT_A_TIME])
            yield piece


def _strips(chunks: list[Chunk], width: int, channels: int, depth: int) -> Iterator[Samples]:
    """Decoders hold a PNG whole, so each strip becomes a small PNG, with the row that its filters need."""
    layout, row_bytes = bytes(dict(chunks)[b"IHDR"][8:]), 1 + width * channels * depth // 8
    clear = [chunk for chunk in chunks if chunk[0] == b"tRNS"]
    waiting = bytearray(row_bytes)
    pieces = inflated(body for kind, body in chunks if kind == b"IDAT")
    for piece in chain(pieces, [None]):
        waiting += piece or b""
        rows = len(waiting) // row_bytes
        if rows > (1 if piece is None else 1 + BAND_PIXELS // width):
            head = b"IHDR", struct.pack(">II", width, rows) + layout
            small = _file([head, *clear, (b"IDAT", zlib.compress(waiting[: rows * row_bytes], 0))])
            with decoding():
                strip = imagecodecs.png_decode(small)
            last = strip[-1].reshape(width, -1)[:, :channels].astype(f">u{depth // 8}")
            waiting[: rows * row_bytes] = b"\0" + last.tobytes()
            yield strip[1:]


def _chunks(data: bytes) -> Iterator[Chunk]:
    at, kind = 8, b""
    while kind != b"IEND":
        size, kind = struct.unpack_from(">I4s", data, at)
        yield kind, memoryview(data)[at + 8 : at + 8 + size]
        at += size + 12


def _file(chunks: list[Chunk]) -> bytes:
    file = BytesIO()
    file.write(b"\x89PNG\r\n\x1a\n")
    for kind, body in [*chunks, (b"IEND", b"")]:
        PngImagePlugin.putchunk(file, kind, bytes(body))
    return file.getvalue()
