import errno
import sys
from pathlib import Path

import pytest

from samehand.errors import InputError
from samehand.outputs import Output
from samehand_app.report.kinds import REPORT


def test_saving_over_a_pdf_that_a_viewer_holds_names_that_cause(tmp_path, monkeypatch):
    def as_on_windows(self, target):
        raise PermissionError(errno.EACCES, "Access is denied")

    (tmp_path / "r.pdf").write_bytes(b"earlier")
    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.raises(InputError, match=r"r\.pdf: .* open in a viewer .* close it there"):
        Output(tmp_path / "r.pdf", REPORT, overwrite=True).write(b"later")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows keeps an open file from being replaced")
def test_so_it_is_with_a_file_that_is_really_held(tmp_path):
    (tmp_path / "r.pdf").write_bytes(b"earlier")
    with (tmp_path / "r.pdf").open("rb"), pytest.raises(InputError, match="open in a viewer"):
        Output(tmp_path / "r.pdf", REPORT, overwrite=True).write(b"later")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]
