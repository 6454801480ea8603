"""From a file to a scan, and from a scan to its rasters."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from samehand.errors import InputError
from samehand.files import cause
from samehand.scans.formats import SIGNATURE_BYTES, format_of
from samehand.scans.limits import DAMAGED, Refusal, check_bytes, check_pages
from samehand.scans.raster import raster_from
from samehand.scans.values import Raster, Scan

SUFFIXES = (".bmp", ".heic", ".heif", ".jfif", ".jpeg", ".jpg", ".pdf", ".png", ".tif", ".tiff", ".webp")

LARGE_FILE = 64_000_000
"""A file of more bytes is held to the limits before it is read into memory."""


def is_scan_name(path: Path) -> bool:
    """Whether to take a file in a folder for a scan. Its content alone decides how it is read."""
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".")


def read_scan(path: Path) -> Scan:
    """Reads a file once: the bytes that are hashed are the bytes that are decoded."""
    name = os.fsencode(path.name).decode(errors="replace")
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise InputError(f"{path}: this is {'a folder, ' if path.is_dir() else ''}not a file")
        if size > LARGE_FILE:
            with path.open("rb") as file, _naming(name):
                _places(file, size)
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {cause(error)}") from error
    return scan_from_bytes(name, data)


def scan_from_bytes(name: str, data: bytes) -> Scan:
    """Checks the headers and counts the pages. Damage to the pixels shows only in `decode`."""
    with _naming(name):
        places = _places(BytesIO(data), len(data))
    return Scan(name, data, hashlib.sha256(data).hexdigest(), places)


def decode(scan: Scan, number: int = 1) -> Raster:
    """One page's pixels. Safe to call from several threads."""
    if not 1 <= number <= scan.pages:
        raise InputError(f"{scan.name}: there is no page {number}; the file has {scan.pages}")
    with _naming(scan.name if scan.pages == 1 else f"{scan.name}, page {number}"):
        decoded = format_of(scan.data[:SIGNATURE_BYTES]).decode(scan.data, scan.places[number - 1])
        return raster_from(decoded, scan.name, number)


def _places(file: BinaryIO, size: int) -> tuple[int, ...]:
    check_bytes(size)
    reader = format_of(file.read(SIGNATURE_BYTES))
    file.seek(0)
    places = tuple(reader.places(file))
    check_pages(len(places))
    return places


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise InputError(f"{name}: {refusal}") from refusal
    except MemoryError as error:
        raise InputError(f"{name}: there is not enough memory to read it") from error
    except ImportError:
        raise
    except Exception as error:  # Decoders meet damage with errors of every type.
        raise InputError(f"{name}: {DAMAGED}") from error
