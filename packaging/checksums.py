"""Checksums in the form that `sha256sum --check` reads."""

import hashlib
from collections.abc import Iterable
from pathlib import Path


def checksums(folder: Path, files: Iterable[Path]) -> str:
    lines = []
    for path in sorted(files):
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        lines.append(f"{digest}  {path.relative_to(folder).as_posix()}\n")
    return "".join(lines)


def write_checksums(listing: Path, files: Iterable[Path]) -> None:
    listing.write_text(checksums(listing.parent, files), encoding="utf-8", newline="\n")
