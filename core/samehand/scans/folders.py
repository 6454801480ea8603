"""Which scans a folder holds, and whose they are."""

from pathlib import Path

from samehand.errors import InputError
from samehand.files import unreadable
from samehand.scans.read import is_scan

CLUTTER = (".", "__MACOSX", "@eaDir")
"""How the folders start that systems and file servers leave among a user's own."""


def scans_at(path: Path) -> list[Path]:
    """The file itself, or every scan in a folder and below it, by name."""
    found = scans_below(path) if path.is_dir() else [path]
    if not found:
        raise InputError(f"{path}: this folder holds no scans")
    return found


def writers_in(folder: Path) -> dict[str, list[Path]]:
    """A subfolder is one writer, and a loose scan is a writer named by its file's stem."""
    writers: dict[str, list[Path]] = {}
    for path in scans_at(folder):
        first, *rest = path.relative_to(folder).parts
        writers.setdefault(first if rest else path.stem, []).append(path)
    return dict(sorted(writers.items()))


def scans_below(folder: Path, above: tuple[Path, ...] = ()) -> list[Path]:
    """The scans in a folder and its subfolders, by name. The walk has come through the folders `above`."""
    if (real := folder.resolve()) in above:  # A link that leads back up.
        return []
    try:
        paths = sorted(folder.iterdir(), key=str)  # Paths themselves sort differently on Windows.
    except OSError as error:
        raise unreadable(folder, error) from error
    found = []
    for path in paths:
        if path.is_dir():
            found += [] if path.name.startswith(CLUTTER) else scans_below(path, (*above, real))
        elif is_scan(path):
            found.append(path)
    return found
