"""Leaving out of the bundle what PyInstaller collects and SameHand does not need."""

import filecmp
import os
import re
import subprocess
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Entry(NamedTuple):
    """A file as PyInstaller lists it."""

    place: str
    source: str
    """Where it is copied from, or what a link points to."""
    kind: str

    @property
    def is_library(self) -> bool:
        return self.kind in ("BINARY", "EXTENSION")


def without(entries: list[Entry], patterns: list[str]) -> list[Entry]:
    return [each for each in entries if not any(fnmatch(each.place, pattern) for pattern in patterns)]


def without_orphans(entries: list[Entry], collected: list[Entry]) -> list[Entry]:
    """On Linux: drops each library that one of those `collected` links to, and none of `entries` does."""
    linked = _linked(collected) - {name for name in _linked(collected) if name.startswith("libpython")}
    while True:
        orphans, places = linked - _linked(entries), {each.place for each in entries}
        kept = [
            each
            for each in entries
            if Path(each.place).name not in orphans and (each.kind != "SYMLINK" or _target(each) in places)
        ]
        if kept == entries:
            return kept
        entries = kept


def without_copies(entries: list[Entry]) -> list[Entry]:
    """On Linux: a library that a second wheel brings too becomes a link to the first."""
    firsts: dict[str, Entry] = {}

    def linked(entry: Entry) -> Entry:
        first = firsts.setdefault(Path(entry.place).name, entry)
        if first is entry or not filecmp.cmp(first.source, entry.source, shallow=False):
            return entry
        return Entry(entry.place, os.path.relpath(first.place, Path(entry.place).parent), "SYMLINK")

    return [linked(each) if each.kind == "BINARY" else each for each in entries]


def without_symbols(entries: list[Entry], folder: Path) -> list[Entry]:
    """On Linux: strips each library, but for the few that the system then cannot load."""

    def stripped(entry: Entry) -> Entry:
        copy = folder / entry.place
        copy.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["strip", "--strip-unneeded", "-o", copy, entry.source], check=True)
        loaded = subprocess.run(["ldd", copy], capture_output=True)
        return entry if loaded.returncode else entry._replace(source=str(copy))

    return [stripped(each) if each.is_library else each for each in entries]


def _target(link: Entry) -> str:
    return os.path.normpath(Path(link.place).parent / link.source)


def _linked(entries: list[Entry]) -> set[str]:
    return {name for each in entries if each.is_library for name in _needed(each.source)}


@cache
def _needed(library: str) -> list[str]:
    listing = subprocess.check_output(["readelf", "--dynamic", library], text=True)
    return re.findall(r"\(NEEDED\).*\[(.+)\]", listing)
