"""Unsaved work, kept aside as it is done so that it can be offered back after a crash."""

import os
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from threading import Lock

import msgspec
from filelock import BaseFileLock, FileLock
from platformdirs import user_state_path

from samehand.cases.case import Case
from samehand.cases.records import now
from samehand.cases.store import evidence_of, open_case, write_archive
from samehand.errors import InputError
from samehand.files import cause, replacing, write_file

ABOUT, WORK, LOCK = "about.json", "work.zip", "lock"
SHA256_DIGITS = 64
STARTED = "samehand-recovery"
"""Marks a folder as made here, and as locked by then."""


class _About(msgspec.Struct, frozen=True):
    path: bytes | None
    time: datetime
    title: str
    seen: frozenset[str] = frozenset()


def recovery_folder() -> Path:
    return Path(os.environ.get("SAMEHAND_RECOVERY") or user_state_path("SameHand", False) / "recovery")


class Recovery:
    """The unsaved work of one open window. A scan is written once, so keeping an edit is quick."""

    def __init__(self, root: Path | None = None) -> None:
        self._root = root or recovery_folder()
        self._held: tuple[Path, BaseFileLock] | None = None
        self._busy = Lock()

    def keep(self, case: Case, path: Path | None = None) -> None:
        """Put the case aside. `path` is where it was last saved, if anywhere."""
        with self._busy:
            folder = self._folder()
            evidence = evidence_of(case)
            for sha256, data in evidence.items():
                if not (folder / sha256).exists():
                    write_file(folder / sha256, data)
            with replacing(folder / WORK) as file:
                write_archive(case, file, {})
            for left in folder.glob("?" * SHA256_DIGITS):
                if left.name not in evidence:  # An erased scan stays nowhere.
                    with suppress(OSError):
                        left.unlink()
            title = case.details.title or (path.stem if path else case.pages[0].label if case.pages else "")
            about = _About(os.fsencode(path.absolute()) if path else None, now(), title, frozenset(case.seen))
            write_file(folder / ABOUT, msgspec.json.encode(about))

    def discard(self) -> None:
        """Forget what was kept, after a save or when the examiner gives it up."""
        with self._busy:
            if self._held:
                (folder, lock), self._held = self._held, None
                (folder / ABOUT).unlink(missing_ok=True)
                lock.release()
                shutil.rmtree(folder, ignore_errors=True)

    def _folder(self) -> Path:
        if self._held is None:
            try:
                self._root.mkdir(parents=True, exist_ok=True)
                folder = Path(tempfile.mkdtemp(dir=self._root))  # Open to this user alone.
                lock = _lock(folder)
                lock.acquire()
                (folder / STARTED).touch()
            except OSError as error:
                raise InputError(f"{self._root}: unsaved work cannot be kept: {cause(error)}") from error
            self._held = folder, lock
        return self._held[0]


@dataclass(frozen=True)
class Unsaved:
    """Work left by a window that did not close in good order."""

    folder: Path
    path: Path | None
    """Where the case was last saved, if anywhere."""
    time: datetime
    title: str
    seen: frozenset[str]
    """The case's, so that it can be saved where it was unless somebody has saved there since."""

    def open(self) -> Case:
        case = open_case(self.folder / WORK, lambda sha256: (self.folder / sha256).read_bytes())
        return replace(case, seen=set(self.seen))

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def abandoned(root: Path | None = None) -> list[Unsaved]:
    """The unsaved work that no running window holds, newest first."""
    found = []
    for folder in (mark.parent for mark in (root or recovery_folder()).glob(f"*/{STARTED}")):
        # The system frees a lock when its holder dies, so one that cannot be taken is a live window's.
        with suppress(OSError, msgspec.DecodeError):
            with _lock(folder):
                kept = (folder / ABOUT).exists()
            if not kept:  # Its window died before anything was complete; leave no scans lying.
                shutil.rmtree(folder)
                continue
            about = msgspec.json.decode((folder / ABOUT).read_bytes(), type=_About)
            path = Path(os.fsdecode(about.path)) if about.path else None
            found.append(Unsaved(folder, path, about.time, about.title, about.seen))
    return sorted(found, key=lambda unsaved: unsaved.time, reverse=True)


def _lock(folder: Path) -> BaseFileLock:
    return FileLock(folder / LOCK, timeout=0, thread_local=False)
