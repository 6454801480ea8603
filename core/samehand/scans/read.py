"""From a file to a scan, and from a scan to its rasters."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from samehand.errors import InputError
from samehand.files import cause
from samehand.scans.formats import format_of
from samehand.scans.limits import check_bytes, check_pages
from samehand.scans.raster import raster_from
from samehand.scans.refusals import Refusal
from samehand.scans.values import Raster, Scan

SUFFIXES = (
    *(".avif", ".bmp", ".gif", ".heic", ".heif", ".hif", ".j2c", ".j2k", ".jfif", ".jp2", ".jpe", ".jpeg"),
    *(".jpf", ".jpg", ".jpx", ".pbm", ".pdf", ".pgm", ".png", ".pnm", ".ppm", ".tif", ".tiff", ".webp"),
)
UNSUPPORTED_SUFFIXES = (
    *(".arw", ".cr2", ".cr3", ".dib", ".djv", ".djvu", ".dng", ".emf", ".eps", ".jb2", ".jxl", ".jxr"),
    *(".nef", ".orf", ".oxps", ".pam", ".pcx", ".psd", ".raf", ".rw2", ".svg", ".tga", ".xcf", ".xps"),
)

LARGE_FILE = 64_000_000
"""A file of more bytes is held to the limits before it is read into memory."""


def is_scan_name(path: Path) -> bool:
    """Whether a file is named as a picture. An unsupported one counts, so that it is refused by name."""
    return path.suffix.lower() in SUFFIXES + UNSUPPORTED_SUFFIXES and not path.name.startswith(".")


def is_scan(path: Path) -> bool:
    """Whether to take a file in a folder for a scan. Where its name tells nothing, its content decides."""
    if not path.suffix[1:2].isalpha() and not path.name.startswith(".") and path.is_file():
        with suppress(OSError, Refusal), path.open("rb") as file:
            return bool(format_of(file))
    return is_scan_name(path)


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


def scan_from_bytes(name: str, data: bytes, admitted: bool = False) -> Scan:
    """Checks the headers and counts the pages. Damage to the pixels shows only in `decode`."""
    with _naming(name):
        places = _places(BytesIO(data), len(data))
    return Scan(name, data, hashlib.sha256(data).hexdigest(), places, admitted)


def decode(scan: Scan, number: int = 1) -> Raster:
    """One page's pixels, reduced if they are very many. Safe to call from several threads."""
    return _decode(scan, number, native=False)


def decode_native(scan: Scan, number: int = 1) -> Raster:
    """The area that `decode` gives, the same way up, in the scan's own pixels, which may be `paging`'s.

    A point (x, y) of that raster, counted from its top left corner, is here at (x, y) times its `reduction`.
    """
    return _decode(scan, number, native=True)


def _decode(scan: Scan, number: int, native: bool) -> Raster:
    if not 1 <= number <= scan.pages:
        raise InputError(f"{scan.name}: there is no page {number}; the file has {scan.pages}")
    with _naming(scan.name if scan.pages == 1 else f"{scan.name}, page {number}"):
        decoded = format_of(BytesIO(scan.data)).decode(scan.data, scan.places[number - 1], native)
        if decoded.damage and not scan.admitted:
            raise Refusal(decoded.damage)
        if decoded.damage:
            lost = f"Part of this page may be missing, since {decoded.damage}."
            decoded = replace(decoded, warnings=(*decoded.warnings, lost))
        return raster_from(decoded, scan.name, number)


def _places(file: BinaryIO, size: int) -> tuple[int, ...]:
    check_bytes(size)
    places = tuple(format_of(file).places(file))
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
