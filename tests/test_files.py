import errno
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from samehand import files
from samehand.errors import InputError
from samehand.files import caching, replacing, write_file
from samehand.outputs import Kind, Output


def test_a_writer_that_stalls_in_its_turn_cannot_erase_the_one_that_took_over(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "PATIENCE", 0.02)
    path = tmp_path / "a"

    def stall():
        with replacing(path, lambda: None) as file:
            file.write(b"second")

    with pytest.raises(InputError, match="at the same moment"), replacing(path, stall) as file:
        file.write(b"first")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"second"]


def test_a_file_that_appears_during_the_work_is_kept(tmp_path):
    output = Output(tmp_path / "a", Kind("a result", lambda path: path.read_bytes() == b"result"))
    with pytest.raises(InputError, match="is not a result"), output.open() as file:
        file.write(b"result")
        output.path.write_bytes(b"scan")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"scan"]


def test_a_file_that_is_held_only_for_a_moment_is_replaced(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(errno.EACCES, "Access is denied")] * 2, Path.replace

    def as_on_windows(new, target):
        if refusals:
            raise refusals.pop()
        return replace(new, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    write_file(tmp_path / "a", b"new")
    assert (refusals, [each.read_bytes() for each in tmp_path.iterdir()]) == ([], [b"new"])


@pytest.mark.skipif(os.name != "posix", reason="reads modes")
def test_a_cache_is_private_from_its_first_byte_and_a_shared_folder_stays_shared(tmp_path):
    tmp_path.chmod(0o755)
    with caching(tmp_path / "cache" / "inner" / "a"):
        assert [path.stat().st_mode & 0o777 for path in sorted(tmp_path.rglob("*"))] == [0o700, 0o700, 0o600]
    assert tmp_path.stat().st_mode & 0o777 == 0o755


@pytest.mark.parametrize(("failure", "left"), [(0, b"new"), (errno.ENOTSUP, b"new"), (errno.EIO, b"old")])
def test_on_macos_the_drive_is_flushed_before_the_file_is_replaced(tmp_path, monkeypatch, failure, left):
    path, flushes = tmp_path / "a", []
    path.write_bytes(b"old")

    def fcntl(descriptor, command):
        flushes.append((command, os.fstat(descriptor).st_size, path.read_bytes()))
        if failure:
            raise OSError(failure, os.strerror(failure))

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=51))
    try:
        write_file(path, b"new")
    except InputError:
        assert left == b"old"
    assert (flushes[0], path.read_bytes()) == ((51, 3, b"old"), left)
