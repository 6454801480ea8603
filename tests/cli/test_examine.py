import csv
import json

import pytest

from samehand.cases.store import open_case
from samehand_app.report.tables import FIELDS
from tests.casework import SYNTHETIC, scan, written


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    for name, writer, seed in (
        ("notes/q1", 1, 1),
        ("notes/q2", 2, 1),
        ("known/Zoë/a", 1, 2),
        ("known/=W2", 2, 2),
    ):
        written(tmp_path / f"{name}.png", writer, seed)


@pytest.fixture
def examine(samehand):
    return lambda *arguments: samehand("examine", *arguments, "--calibration", SYNTHETIC)


def rows(text):
    return list(csv.DictReader(text.splitlines()))


def test_the_table_has_identify_s_rows_and_then_one_for_each_pair_of_items(samehand, examine, tmp_path):
    result = examine("notes", "--known", "known", "--csv", "t.csv")
    assert (result.code, result.err) == (0, "") and "another chance of a false" in " ".join(
        result.out.split()
    )
    *found, of_two = rows((tmp_path / "t.csv").read_text("utf-8-sig"))
    ranked = samehand("identify", "notes", "--gallery", "known", "--csv", "-", "--calibration", SYNTHETIC)
    alone = samehand("compare", "notes/q1.png", "notes/q2.png", "--json", "--calibration", SYNTHETIC)
    assert tuple(of_two) == FIELDS and len(found) == 4
    names = {"questioned": "q1.png", "writer": "q2.png", "rank": ""}
    for row, expected in zip(
        [*found, of_two], [*rows(ranked.out), json.loads(alone.out) | names], strict=True
    ):
        assert [row[field] for field in (*names, "decision")] == [
            expected[field] for field in (*names, "decision")
        ]
        assert float(row["score"]) == pytest.approx(float(expected["score"]), abs=1e-3)


def test_one_report_and_a_case_that_keeps_it_and_replays(samehand, examine, tmp_path):
    result = examine("notes", "--known", "known", "--report", "r.json", "--save", "a.samehand", "--json")
    printed, report = json.loads(result.out), json.loads((tmp_path / "r.json").read_bytes())
    case = open_case(tmp_path / "a.samehand")
    assert report["matrix"] == printed["comparisons"] and len(printed["comparisons"]) == 5
    assert [each["finding"]["known"]["name"] for each in report["comparisons"]] == ["Zoë", "=W2"]
    assert case.evidence[case.reports[0].sha256] == (tmp_path / "r.json").read_bytes()
    replayed = json.loads(samehand("replay", "a.samehand", "--json").out)
    assert replayed["agrees"] and replayed["log_sha256"] == report["log_sha256"]


def test_the_kind_is_shown_and_can_be_set(samehand, examine):
    items = json.loads(examine("notes", "--kind", "digits", "--json").out)["items"]
    assert [item["chosen_kind"] for item in items] == ["digits"] * 2
    assert all(item["recognised_kind"] and item["script"] for item in items)
    assert (
        samehand("compare", "notes/q1.png", "known/Zoë", "--kind", "signature").out.count("signature (set")
        == 2
    )


def test_unreadable_files_are_named_and_cost_no_other_row(examine, tmp_path):
    clean = examine("notes", "--known", "known", "--csv", "-").out
    (tmp_path / "notes/cut.png").write_bytes(scan(2, 1).data[:5000])
    (tmp_path / "known/Zoë/empty.jpg").touch()
    result = examine("notes", "--known", "known", "--csv", "-")
    assert (result.code, result.out, result.err.count("\n")) == (2, clean, 2)
    assert "cut.png" in result.err and "Zoë" in result.err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["notes/q1.png"], "nothing to compare"),
        (["notes", "--known", "known/=W2.png"], "is not a folder"),
        (["notes", "--known", "known", "--save", "known/=W2.png", "--overwrite"], "never overwritten"),
        (["notes", "--csv", "r.json", "--report", "r.json"], "cannot hold both"),
        (["notes", "--csv", "-", "--json"], "not both"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(examine, arguments, words):
    result = examine(*arguments)
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1) and words in result.err
