import csv
import json
import os

import pytest
from PIL import Image

from samehand.simulation.pens import PENS
from samehand_app.cli import run
from tests.experiments.corpora import write_corpus, write_table

QUICK = ["--method", "hinge", "--amounts", "9,200", "--repeats", "1", "--pen", "felt-tip", "--workers", "1"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = write_corpus(tmp_path_factory.mktemp("study") / "$lab_$ pages", writers=4, pages=2)
    write_table(folder, characters=lambda writer, page: 200 + page)
    (folder / "=cmd").mkdir()
    (folder / "=cmd" / "broken.png").write_bytes(b"no picture")
    return folder


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_study_writes_its_tables_and_plots_and_a_second_leaves_none_of_the_first(folder, tmp_path, capsys):
    assert run(["study", str(folder), "--out", str(tmp_path), "--split", "brink", *QUICK]) == 0
    printed = capsys.readouterr()
    assert "Skipped =cmd/broken.png" in printed.err
    assert "Brink's split" in printed.out and "* Simulated" in printed.out

    study = json.loads((tmp_path / "study.json").read_text())
    table = rows(tmp_path / "amounts.csv")
    assert [row["characters"] for row in table] == ["9", "200", "", "9", "200"]
    for row, stored in zip(table, study["amounts"], strict=True):
        assert float(row["equal_error_high"]) == pytest.approx(stored["equal_error"]["high"], abs=1e-6)
    assert rows(tmp_path / "pens.csv")[0]["two_sample_accuracy"] == ""
    assert rows(tmp_path / "skipped.csv")[0]["page"] == "'=cmd/broken.png"
    for name in ("amounts-grey-brink", "pens-grey", "sizes-grey"):
        with Image.open(tmp_path / f"{name}.png") as plot:
            assert len(plot.getcolors(1 << 16)) > 100
    assert (tmp_path / "plots.pdf").read_bytes().startswith(b"%PDF")
    if os.name == "posix":
        kept = [tmp_path / "cache", *(tmp_path / "cache").rglob("*")]
        assert len(kept) > 20 and not [path for path in kept if path.stat().st_mode & 0o077]

    assert run(["study", str(folder), "--out", str(tmp_path), "--experiment", "pages", "--json", *QUICK]) == 0
    assert [row["split"] for row in json.loads(capsys.readouterr().out)["amounts"]] == ["brink", "all"]
    assert not [*tmp_path.glob("*.png"), *rows(tmp_path / "pens.csv")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--method", "hinges"], "no method 'hinges'"),
        (["--experiment", "all"], "no experiment 'all'"),
        (["--amounts", "9,many"], "not 'many'"),
        (["--amounts", "0"], "1 character or more"),
        (["--repeats", "0"], "1 to 100 repeats"),
    ],
)
def test_a_wrong_option_gets_one_line_and_no_folder(folder, tmp_path, capsys, options, message):
    assert run(["study", str(folder), "--out", str(tmp_path / "out"), *options]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["study.json", "pens.csv", "plots.pdf", "sizes-bitonal.png"])
def test_a_study_keeps_another_file_in_its_folder(folder, tmp_path, samehand, name):
    (tmp_path / name).write_text('{"my": "own"}')
    result = samehand("study", folder, "--out", tmp_path, *QUICK)
    assert (result.code, result.err.count("\n")) == (2, 1) and name in result.err
    assert [path.read_text() for path in tmp_path.iterdir()] == ['{"my": "own"}']


def test_overwrite_replaces_only_what_the_study_writes(folder, tmp_path, samehand):
    for name in "study.json", "pens.csv", "plots.pdf":
        (tmp_path / name).write_text("my own")
    result = samehand("study", folder, "--out", tmp_path, "--experiment", "pages", "--overwrite", *QUICK)
    assert result.code == 0
    assert [path.name for path in tmp_path.glob("*.*") if path.read_bytes() == b"my own"] == ["plots.pdf"]


def test_results_are_not_written_into_the_corpus(folder, capsys):
    assert run(["study", str(folder), "--out", str(folder / "results")]) == 2
    assert "inside the corpus" in capsys.readouterr().err


def test_the_help_names_every_pen(capsys):
    assert run(["study", "--help"]) == 0
    assert ",".join(PENS) in "".join(capsys.readouterr().out.split())
