import csv
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from PIL import Image

from samehand.galleries import indexing, measuring, store
from samehand.galleries.hit_list import hit_list
from samehand.galleries.store import Gallery
from samehand_app.report.tables import FIELDS
from tests.casework import READER, SYNTHETIC, scan, setup, written

KNOWN = {"Zoë": ["known/Zoë/a.png", "known/Zoë/b.PNG"], "two": ["known/two.png"], "'=1+2": ["known/=1+2.png"]}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    for writer, names in enumerate(KNOWN.values(), 1):
        for seed, name in enumerate(names, 2):
            written(tmp_path / name, writer, seed)
    written(tmp_path / "doubt/q1.png", 1, 1)
    written(tmp_path / "doubt/q2.PNG", 2, 1)
    (tmp_path / "known/.hidden").mkdir()
    for clutter in "known/pages.tsv", "known/Zoë/Thumbs.db", "known/.hidden/x.png", "doubt/._q1.png":
        (tmp_path / clutter).write_text("no scan")


@pytest.fixture
def identify(samehand, tmp_path):
    def run(*arguments, gallery="known"):
        result = samehand(
            "identify", *arguments, "--gallery", gallery, "--csv", "t.csv", "--calibration", SYNTHETIC
        )
        with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
            result.rows = list(csv.DictReader(file))
        return result

    return run


@pytest.fixture
def reads(monkeypatch):
    calls, read_page = [], measuring.read_page
    for module in measuring, indexing:
        monkeypatch.setattr(module, "read_page", lambda *given: calls.append(given) or read_page(*given))
    return calls


@pytest.fixture
def enrolled(samehand):
    assert samehand("gallery", "enrol", "g.gallery", "known", "--calibration", SYNTHETIC).code == 0


def test_each_row_says_what_compare_says_of_that_pair(samehand, identify):
    result = identify("doubt")
    assert (result.code, result.err) == (0, "")
    assert tuple(result.rows[0]) == FIELDS
    assert [row["rank"] for row in result.rows] == list("123123")
    assert [(row["questioned"], row["writer"]) for row in result.rows[::3]] == [
        ("q1.png", "Zoë"),
        ("q2.PNG", "two"),
    ]
    for row in result.rows[:3]:
        pair = f"doubt/{row['questioned']}", *KNOWN[row["writer"]]
        finding = json.loads(samehand("compare", *pair, "--json", "--calibration", SYNTHETIC).out)
        assert row["decision"] == finding["decision"]
        for field in "distance", "threshold", "score", "log10_lr":
            assert float(row[field]) == pytest.approx(finding[field], abs=1e-4)


def test_the_hit_list_is_cut_to_the_top_and_warns_of_false_hits(samehand):
    out = samehand(
        "identify", "doubt/q1.png", "--gallery", "known", "--top", 1, "--calibration", SYNTHETIC
    ).out
    assert "Zoë" in out and "=1+2" not in out
    assert "weaker evidence" in out and "Among 3 who" in " ".join(out.split())


def test_a_folder_against_itself_reads_each_page_once(identify, reads):
    assert len(identify("known").rows) == 4 * 3
    assert len(reads) == 4


def test_unreadable_files_are_named_and_cost_no_other_row(identify, tmp_path):
    clean = identify("doubt/q1.png").rows
    (tmp_path / "doubt/q2.PNG").write_bytes(scan(2, 1).data[:500])
    (tmp_path / "known/Zoë/empty.jpg").touch()
    result = identify("doubt")
    assert result.code == 2 and result.rows == clean
    assert result.err.count("\n") == 2 and "q2.PNG" in result.err and "Zoë" in result.err


def test_what_cannot_be_computed_for_a_blank_page_is_left_empty(identify):
    Image.new("L", (900, 600), 255).save("known/blank.png")
    result = identify("known/blank.png", "doubt/q1.png")
    assert result.code == 0 and "blank.png: no handwriting" in result.err
    for row in (*result.rows[:4], result.rows[-1]):
        assert [row[field] for field in FIELDS[2:]] == ["", "", "", "", "", "unsuitable"]
    assert result.rows[4]["writer"] == "Zoë"


def test_worker_processes_give_the_same_rows(identify, monkeypatch):
    alone = identify("doubt").rows
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "2")
    monkeypatch.setattr("samehand.batch.FEW", 2)
    for shared, row in zip(identify("doubt").rows, alone, strict=True):
        assert shared["writer"] == row["writer"]
        assert float(shared["score"]) == pytest.approx(float(row["score"]), abs=1e-4)


def test_a_saved_gallery_ranks_as_its_folder_does_without_reading_it_again(identify, enrolled, reads):
    saved = identify("doubt", gallery="g.gallery").rows
    assert len(reads) == 2
    assert saved == identify("doubt").rows


@pytest.mark.parametrize("change", ["model", "damage"])
def test_a_gallery_measures_its_pages_again_once_when_it_must(identify, enrolled, reads, monkeypatch, change):
    before = identify("doubt/q1.png", gallery="g.gallery").rows
    if change == "model":
        monkeypatch.setattr(store, "fingerprint", lambda method: b"another")
        monkeypatch.setattr(store, "is_current", lambda stored, method: stored == b"another")
    else:
        with closing(sqlite3.connect("g.gallery")) as database, database:
            database.execute("UPDATE measurements SET brief = substr(brief, 2)")
    for pages in 5, 1:
        reads.clear()
        assert identify("doubt/q1.png", gallery="g.gallery").rows == before
        assert len(reads) == pages


def test_neither_a_release_nor_another_calibration_measures_it_again(samehand, enrolled, reads, monkeypatch):
    monkeypatch.setattr("samehand.__version__", "999")
    assert samehand("identify", "doubt/q1.png", "--gallery", "g.gallery").code == 0
    assert len(reads) == 1


def test_a_kind_is_listed_and_can_be_set_for_a_gallery_s_samples_or_for_one_search(
    samehand, enrolled, tmp_path
):
    assert samehand("gallery", "enrol", "g.gallery", "known/two.png", "--kind", "digits").code == 0
    (sample,) = json.loads(samehand("gallery", "list", "g.gallery", "two", "--json").out)
    assert sample["chosen_kind"] == "digits" and sample["recognised_kind"] and sample["script"]
    gallery = Gallery.open(tmp_path / "g.gallery")
    for kind, expected in (None, [None, None, "digits"]), ("capitals", ["capitals"] * 3):
        lineup = indexing.index_of(gallery, setup(), pytest.fail, kind=kind).lineup
        assert [lineup.whole(index).items[0].kind for index in range(3)] == expected
    assert (
        "of digits (set"
        in samehand("identify", "doubt/q1.png", "--gallery", "g.gallery", "--kind", "digits").out
    )


def test_a_hit_list_is_for_the_item_that_is_named(enrolled, tmp_path):
    case = setup().with_scan(scan(1, 1), "questioned").with_scan(scan(2, 1), "questioned")
    found = hit_list(Gallery.open(tmp_path / "g.gallery"), case, READER, pytest.fail, item=case.items[1].id)
    added, question = found.writer_of(found.hits[0]).added_to(case)
    assert (question.questioned, added.sides[question.against].name) == (case.items[1].id, "two")


def test_samples_are_added_listed_and_erased(samehand, identify, enrolled, tmp_path):
    def samples(writer):
        return json.loads(samehand("gallery", "list", "g.gallery", writer, "--json").out)

    before = identify("doubt/q1.png", gallery="g.gallery").rows
    enrol = "gallery", "enrol", "g.gallery", "doubt/q2.PNG", "known/two.png", "--writer", " two "
    assert "Added 1 new sample." in samehand(*enrol, "--calibration", SYNTHETIC).out
    assert [sample["file"] for sample in samples("two")] == ["two.png", "q2.PNG"]
    assert identify("doubt/q1.png", gallery="g.gallery").rows != before
    assert samehand("gallery", "remove", "g.gallery", "two", "--sample", samples("two")[1]["id"]).code == 0
    assert identify("doubt/q1.png", gallery="g.gallery").rows == before

    piece = scan(2, 2).data[9000:9040]
    assert piece in (tmp_path / "g.gallery").read_bytes()
    assert samehand("gallery", "remove", "g.gallery", "two").code == 0
    assert piece not in (tmp_path / "g.gallery").read_bytes()
    assert Gallery.open(tmp_path / "g.gallery").writers() == {"=1+2": 1, "Zoë": 2}
    assert samehand("gallery", "remove", "g.gallery", "two").code == 2


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("PRAGMA user_version = 3", "newer SameHand"),
        ("PRAGMA application_id = 7", "not a SameHand gallery"),
        ("CREATE TRIGGER t AFTER INSERT ON measurements BEGIN DELETE FROM scans; END", "altered"),
        ("UPDATE scans SET data = x'00'; DELETE FROM measurements", "does not match its SHA-256"),
        ("UPDATE samples SET edits = 7; DELETE FROM measurements", "damaged"),
        (None, "damaged"),
    ],
)
def test_a_newer_altered_or_damaged_gallery_says_so(samehand, enrolled, tmp_path, change, words):
    if change:
        with closing(sqlite3.connect("g.gallery")) as database:
            database.executescript(change)
    else:
        (tmp_path / "g.gallery").write_bytes((tmp_path / "g.gallery").read_bytes()[:20000])
    result = samehand("identify", "doubt/q1.png", "--gallery", "g.gallery")
    assert result.code == 2 and "g.gallery" in result.err and words in result.err


@pytest.mark.parametrize("content", [b"", b"Dear Sir" * 200])
def test_another_file_is_no_gallery_and_stays_as_it_is(samehand, tmp_path, content):
    (tmp_path / "g.gallery").write_bytes(content)
    result = samehand("gallery", "enrol", "g.gallery", "known")
    assert (result.code, result.err) == (2, "g.gallery: is not a SameHand gallery\n")
    assert (tmp_path / "g.gallery").read_bytes() == content


def test_looking_at_a_gallery_leaves_the_lock_of_a_change_in_progress(enrolled, tmp_path):
    other = "import sqlite3; sqlite3.connect('g.gallery', 0).execute('BEGIN IMMEDIATE')"
    with closing(sqlite3.connect("g.gallery")) as database:
        database.execute("BEGIN IMMEDIATE")
        Gallery.open(tmp_path / "g.gallery").digest()
        assert b"locked" in subprocess.run([sys.executable, "-c", other], capture_output=True).stderr


def test_a_scan_too_large_for_a_gallery_is_named_unread_and_costs_no_other(samehand, tmp_path):
    with closing(sqlite3.connect(":memory:")) as database:
        assert database.getlimit(sqlite3.SQLITE_LIMIT_LENGTH) > store.LARGEST_SCAN + 1000
    with written(tmp_path / "known/Zoë/huge.png", 1, 5).open("ab") as file:
        file.truncate(1_100_000_000)
    result = samehand("gallery", "enrol", "g.gallery", "known", "--calibration", SYNTHETIC)
    (tmp_path / "known/Zoë/huge.png").unlink()
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert "huge.png: is too large for a gallery: 1,100 MB, where the limit is 990 MB" in result.err
    assert Gallery.open(tmp_path / "g.gallery").writers() == {"=1+2": 1, "Zoë": 2, "two": 1}


def test_the_table_can_go_to_standard_output_alone(samehand, identify):
    out = samehand(
        "identify", "doubt/q1.png", "--gallery", "known", "--csv", "-", "--calibration", SYNTHETIC
    ).out
    assert list(csv.DictReader(out.splitlines())) == identify("doubt/q1.png").rows
