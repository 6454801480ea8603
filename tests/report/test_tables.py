import csv
import os
from pathlib import Path

import pytest

from samehand_app.report.tables import write_csv


def test_text_stays_text_and_figures_stay_figures(tmp_path):
    write_csv(tmp_path / "t.csv", ["a"], [["=1+1", " @x", "-a", 'Zoë, "信"\nb', -1.5, None]])
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [["a"], ["'=1+1", "' @x", "'-a", 'Zoë, "信"\nb', "-1.5", ""]]


def test_a_file_is_marked_as_utf_8_for_excel(tmp_path):
    write_csv(tmp_path / "t.csv", ["a"], [["Zoë"]])
    assert (tmp_path / "t.csv").read_bytes() == b"\xef\xbb\xbfa\r\nZo\xc3\xab\r\n"


@pytest.mark.skipif(os.name != "posix", reason="names a pipe by its path")
def test_a_pipe_gets_plain_utf_8():
    reading, writing = os.pipe()
    write_csv(Path(f"/dev/fd/{writing}"), ["a"], [["Zoë"]])
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        assert pipe.read() == b"a\r\nZo\xc3\xab\r\n"


def test_a_table_that_is_broken_off_leaves_the_earlier_one(tmp_path):
    def rows():
        yield [2]
        raise KeyboardInterrupt

    write_csv(tmp_path / "t.csv", ["a"], [[1]])
    with pytest.raises(KeyboardInterrupt):
        write_csv(tmp_path / "t.csv", ["a"], rows())
    assert [path.read_text("utf-8-sig").split() for path in tmp_path.iterdir()] == [["a", "1"]]
