"""Pixels too many to hold in memory. They lie in a nameless temporary file, which goes when they do."""

import math
import mmap
import tempfile

import numpy as np

from samehand.arrays import Pixels
from samehand.errors import InputError
from samehand.files import cause

IN_MEMORY = 128_000_000
"""Bytes. Only `decode_native` gives more."""
BAND = 256
"""Rows to work on at a time."""
_ZEROS = 1 << 22


def empty_pixels(shape: tuple[int, ...], in_memory: int | None = None) -> Pixels:
    size = math.prod(shape)
    if size <= (IN_MEMORY if in_memory is None else in_memory):
        return np.empty(shape, np.uint8)
    try:
        with tempfile.TemporaryFile() as file:
            # Written out, since a disk that fills up under a mapping would kill the program.
            file.writelines(bytes(min(_ZEROS, size - at)) for at in range(0, size, _ZEROS))
            file.flush()
            return np.ndarray(shape, np.uint8, mmap.mmap(file.fileno(), size))
    except OSError as error:
        raise InputError(f"The temporary folder cannot hold a scan's pixels: {cause(error)}") from error


def release(pixels: Pixels) -> None:
    """Give back the memory of those in a file. They stay readable. Windows does this by itself."""
    if (mapping := _mapping(pixels)) is not None and hasattr(mmap, "MADV_DONTNEED"):
        mapping.madvise(mmap.MADV_DONTNEED)


def paged(pixels: Pixels, in_memory: int) -> Pixels:
    """The same pixels, in a file if they are more than so many bytes."""
    if pixels.nbytes > in_memory and _mapping(pixels) is None:
        return extended(pixels, pixels.shape[1], len(pixels), in_memory)
    release(pixels)
    return pixels


def extended(pixels: Pixels, width: int, height: int, in_memory: int | None = None) -> Pixels:
    """A copy of this size, with the last column and row repeated."""
    larger, (rows, columns) = empty_pixels((height, width, *pixels.shape[2:]), in_memory), pixels.shape[:2]
    for top in range(0, rows, BAND):
        release(pixels)
        band = slice(top, min(top + BAND, rows))
        larger[band, :columns], larger[band, columns:] = pixels[band], pixels[band, -1:]
        release(larger)
    larger[rows:] = larger[rows - 1]
    return larger


def _mapping(pixels: Pixels) -> mmap.mmap | None:
    base: object = pixels
    while isinstance(base, np.ndarray | memoryview):
        base = base.base if isinstance(base, np.ndarray) else base.obj
    return base if isinstance(base, mmap.mmap) else None
