"""Files and folders, with a one-line refusal where the system gives an error."""

import errno
import glob
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from samehand.errors import InputError

STALE = 600
"""Seconds after which a half-written file is taken to be left by a killed program, not a busy one."""


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new file, which takes the place of `path` once it is complete and on the disk.

    Whatever happens meanwhile, `path` is either the old file or the whole new one.
    """
    try:
        if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
            with path.open("wb") as file:
                yield file
        else:
            with _replacing(path.resolve()) as file:
                yield file
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {cause(error)}") from error


def write_file(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot be written: {cause(error)}") from error
    return folder


def unreadable(path: Path, error: OSError) -> InputError:
    return InputError(f"{path}: cannot be read: {cause(error)}")


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    stem = f".{path.name[:48]}."  # Short enough to leave room for the rest in any script.
    partial = path.with_name(f"{stem}{secrets.token_hex(4)}.partial")
    try:
        with partial.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(path, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    with suppress(OSError):  # Windows cannot open a folder, and needs no such step.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    with suppress(OSError):
        for left in path.parent.glob(f"{glob.escape(stem)}????????.partial"):
            if time.time() - left.stat().st_mtime > STALE:
                left.unlink()
