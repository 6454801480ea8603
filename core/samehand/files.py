"""Files and folders, with a one-line refusal where the system gives an error."""

import errno
import glob
import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from samehand.errors import InputError

STALE = 600
"""Seconds after which a half-written file is taken to be left by a killed program, not a busy one."""
PATIENCE = 3.0
"""Seconds to wait for another writer's turn, before that writer is taken to have been killed."""
PAUSES = (0.01, 0.04, 0.15, 0.3)
"""Seconds between tries to replace a file that is held. Windows's indexer and virus scanners soon let go."""
INVALID_NAME = 123
"""Windows's error for a name with a character such as * or ?, as when a wildcard matches nothing."""


@contextmanager
def replacing(
    path: Path, check: Callable[[], object] | None = None, *, private: bool = False
) -> Iterator[BinaryIO]:
    """A new file, which takes the place of `path` once it is complete and on the disk.

    Whatever happens meanwhile, `path` is either the old file or the whole new one. `check` may raise to
    keep the old one: no other writer with a check, on any machine, gets between it and the replacement.
    A `private` file can be read by this user alone.
    """
    try:
        if is_stream(path):
            with path.open("wb") as file:
                yield file
        else:
            with _replacing(path.resolve(), check, private) as file:
                yield file
    except OSError as error:
        raise unwritable(path, error) from error


def write_file(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def caching(path: Path) -> AbstractContextManager[BinaryIO]:
    """`replacing` for a cache, which holds handwriting: the file and its new folders are private."""
    make_folder(path.parent, private=True)
    return replacing(path, private=True)


def make_folder(folder: Path, *, private: bool = False) -> Path:
    """With its parents. Those that are there already stay as they are, since they may be shared."""
    try:
        for each in (*reversed(folder.parents), folder):
            if not each.is_dir():
                each.mkdir(0o700 if private else 0o777, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from error
    return folder


def is_stream(path: Path) -> bool:
    """Whether it is a pipe or a device, which is written to and cannot be replaced."""
    return path.exists() and not path.is_file()


def unreadable(path: Path, error: OSError) -> InputError:
    return InputError(f"{path}: cannot be read: {cause(error)}")


def unwritable(place: Path | str, error: OSError) -> InputError:
    return InputError(f"{place}: cannot be written: {cause(error)}")


def cause(error: OSError) -> str:
    if getattr(error, "winerror", None) == INVALID_NAME:
        return "there is no such file, and Windows allows no such name"
    return (error.strerror or str(error)).lower()


@contextmanager
def _replacing(path: Path, check: Callable[[], object] | None, private: bool) -> Iterator[BinaryIO]:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    partial = _beside(path, f"{secrets.token_hex(4)}.partial")
    mode = 0o600 if private else 0o666
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if not private:
                with suppress(OSError):
                    shutil.copymode(path, partial)
            yield file
            file.flush()
            _flush_to_drive(file.fileno())
        if check:
            _check_and_replace(partial, path, check)
        else:
            _put_in_place(partial, path)
    finally:
        partial.unlink(missing_ok=True)
    with suppress(OSError):  # Windows cannot open a folder, and needs no such step.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _flush_to_drive(folder)
        finally:
            os.close(folder)
    with suppress(OSError):
        for left in _all_beside(path, "partial"):
            if time.time() - left.stat().st_mtime > STALE:
                left.unlink()


def _put_in_place(new: Path, path: Path) -> None:
    """The folder took the new file and the old one is writable, so "access denied" means that it is held."""
    for pause in (*PAUSES, 0):
        try:
            new.replace(path)
            return
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EBUSY):
                raise
        time.sleep(pause)
    held = "it seems to be open in a viewer or another program; close it there, or choose another name"
    raise OSError(errno.EACCES, held)


def _check_and_replace(partial: Path, path: Path, check: Callable[[], object]) -> None:
    """Writers take turns, but one whose turn was cut short may be slow rather than dead.

    So each marks its file as ready and deletes any other ready file before it checks. Of two writers that
    overlap, one then either finds the other's work in place or has no file left to put there.
    """
    ready = partial.with_suffix(".ready")
    with _turn(_beside(path, "lock")):
        try:
            partial.rename(ready)
            for other in set(_all_beside(path, "ready")) - {ready}:
                other.unlink(missing_ok=True)
            check()
            _put_in_place(ready, path)
        except FileNotFoundError as error:
            raise OSError(errno.EBUSY, "another program wrote it at the same moment; try again") from error
        finally:
            ready.unlink(missing_ok=True)


@contextmanager
def _turn(lock: Path) -> Iterator[None]:
    """Making a file is exclusive on every kind of share. The systems' own locks and the clocks are not."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(FileExistsError, PermissionError):  # Windows gives the latter as it deletes one.
            lock.touch(exist_ok=False)
            break
        time.sleep(0.01)
    try:
        yield
    finally:
        with suppress(OSError):
            lock.unlink()


def _beside(path: Path, end: str) -> Path:
    """A hidden file that goes with `path`. The name is cut to leave room for `end` in any script."""
    return path.with_name(f".{path.name.lower()[:48]}.{end}")


def _all_beside(path: Path, suffix: str) -> Iterator[Path]:
    return path.parent.glob(f"{glob.escape(_beside(path, '').name)}????????.{suffix}")


def _flush_to_drive(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY):  # A share.
                raise
