import csv

import pytest

from samehand_app.report.tables import write_csv


def test_text_stays_text_and_figures_stay_figures(tmp_path):
    write_csv(tmp_path / "t.csv", ["a"], [["=1+1", " @x", "-a", 'Zoë, "信"\nb', -1.5, None]])
    with (tmp_path / "t.csv").open(encoding="utf-8", newline="") as file:
        assert list(csv.reader(file)) == [["a"], ["'=1+1", "' @x", "'-a", 'Zoë, "信"\nb', "-1.5", ""]]


def test_a_table_that_is_broken_off_leaves_the_earlier_one(tmp_path):
    def rows():
        yield [2]
        raise KeyboardInterrupt

    write_csv(tmp_path / "t.csv", ["a"], [[1]])
    with pytest.raises(KeyboardInterrupt):
        write_csv(tmp_path / "t.csv", ["a"], rows())
    assert [path.read_text().split() for path in tmp_path.iterdir()] == [["a", "1"]]
