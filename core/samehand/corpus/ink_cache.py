"""Keeping a scan's ink on disk, so that a long job resumes without reading its scans again."""

from pathlib import Path

from samehand.files import caching
from samehand.ink.packing import packed, unpacked
from samehand.ink.probe import ink_digest
from samehand.ink.values import Ink
from samehand.scans.values import Scan


def place(cache: Path, scan: Scan, dpi: int | None) -> Path:
    """The file for this scan's ink. Its name holds all that the ink depends on."""
    return cache / f"{scan.sha256[:32]}-{dpi or 0}-{ink_digest()}.ink"


def save(path: Path, ink: Ink) -> None:
    with caching(path) as file:
        file.write(packed(ink))


def load(path: Path) -> Ink | None:
    """The ink, with no file name; None if it was not kept or is damaged, and so must be found again."""
    try:
        return unpacked(path.read_bytes())
    except (OSError, ValueError):
        return None
