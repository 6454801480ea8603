import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from samehand.cases.calibrations import CalibrationFile
from samehand.cases.examine import examine
from samehand.cases.log import relying_on, with_report
from samehand.cases.records import ItemDetails
from samehand.cases.recovery import Recovery, abandoned
from samehand.cases.store import is_case, open_case, save_case
from samehand.errors import InputError
from samehand.ink.values import Box
from tests.casework import (
    READER,
    edited,
    members,
    named,
    opined,
    pair,
    reseal,
    rezip,
    run,
    scan,
    switched,
    without,
)

EDITS = {"exclusions": (((0.0, 0.0), (400.5, 0.0), (400.0, 300.0)),), "characters": 99}


def essence(case):
    """A case in a form that compares by value; scans compare by identity."""
    pages = [(page.id, page.scan.name, page.scan.data, page.number, page.edits) for page in case.pages]
    return case.id, pages, replace(case, items=tuple(replace(item, pages=()) for item in case.items))


@pytest.fixture(scope="module")
def case():
    first = run(pair().with_blind(True))
    second = run(opined(edited(first, **EDITS)).with_wipe("known", 50, 4))
    second = with_report(relying_on(second, examine(second, READER)), "r.pdf", b"%PDF handed in", [])
    third = without(switched(second.with_scan(named("信.png", 2, 2), "known", writer="Zoë"), 2), 1)
    third = edited(third, 1, rotation=90, line_boxes=(Box(1, 2, 3, 4).corners,))
    third = third.with_item(third.items[0].id, kind="capitals", details=ItemDetails(source="collected"))
    return third.with_details(title="Müller <b>", notes="two\nlines").with_picks(["a"])


@pytest.fixture
def saved(case, tmp_path):
    save_case(case, tmp_path / "a.samehand")
    return tmp_path / "a.samehand"


def test_a_saved_case_opens_whole(case, saved):
    assert essence(open_case(saved)) == essence(case)
    assert members(saved)[f"evidence/{scan(1, 2).sha256}"] == scan(1, 2).data


def test_a_case_is_known_by_its_content_under_any_name(saved):
    assert is_case(saved.rename(saved.with_name("renamed.zip")))


def test_saving_never_replaces_a_file_that_is_no_case(case, tmp_path):
    (tmp_path / "scan.png").write_bytes(b"original")
    with pytest.raises(InputError, match="not overwritten"):
        save_case(case, tmp_path / "scan.png")
    assert (tmp_path / "scan.png").read_bytes() == b"original"


def _lines(parts, keep):
    return {"runs.jsonl": b"".join(keep(parts["runs.jsonl"].splitlines(keepends=True)))}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda p: {"case.json": p["case.json"].replace(b"One writer", b"Two")}, "altered.*notes"),
        (lambda p: {f"evidence/{scan(1, 1).sha256}": scan(2, 1).data}, "altered.*page-1.png does not match"),
        (lambda p: {f"evidence/{scan(1, 2).sha256}": b""}, "altered.*page-2.png does not match"),
        (
            lambda p: {name: b"%PDF" for name in p if p[name].startswith(b"%PDF")},
            "altered.*r.pdf does not match",
        ),
        (lambda p: {"runs.jsonl": p["runs.jsonl"].replace(b'"seed":4', b'"seed":5')}, "altered.*log"),
        (lambda p: _lines(p, lambda lines: lines[1:]), "altered.*log"),
        (lambda p: _lines(p, lambda lines: lines[:-1]), "altered.*log"),
        (lambda p: _lines(p, reversed), "altered.*log"),
        (lambda p: {"case.json": p["case.json"].replace(b'"version": 2', b'"version": 3')}, "newer SameHand"),
        (lambda p: {"runs.jsonl": bytes(10**8)}, "altered.*far more"),
    ],
)
def test_an_altered_or_newer_case_says_so(saved, change, message):
    parts = members(saved)
    rezip(saved, parts | change(parts))
    with pytest.raises(InputError, match=f"a.samehand: .*{message}"):
        open_case(saved)


@pytest.mark.parametrize(
    "change",
    [
        lambda manifest: manifest["items"][0]["pages"][0].update(number=7),
        lambda manifest: manifest["items"][0].update(id=manifest["items"][1]["id"]),
        lambda manifest: manifest["items"][0].update(writer=7),
        lambda manifest: manifest["items"][0].update(pages=[]),
        lambda manifest: manifest["items"][0]["pages"][0].update(edits={"dpi": 1e-6}),
        lambda manifest: manifest["items"][0]["pages"][0].update(sha256="../a.samehand"),
        lambda manifest: manifest["settings"].update(method="os.system"),
        lambda manifest: manifest["settings"].update(limits={"same": 0.5}),
    ],
)
def test_a_well_sealed_case_with_impossible_values_is_refused(saved, change):
    reseal(saved, change)
    with pytest.raises(InputError, match=r"a\.samehand"):
        open_case(saved)


def test_opening_a_case_unpacks_nothing(case, saved, tmp_path, monkeypatch):
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path / "inner")
    rezip(saved, members(saved) | {"../escaped.txt": b"x", "run.py": b"raise SystemExit"})
    assert essence(open_case(saved)) == essence(case)
    assert {path.name for path in tmp_path.rglob("*")} == {"inner", "a.samehand"}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow], max_examples=60)
@given(st.integers(-1500, 3000), st.integers(1, 255), st.booleans())
def test_a_damaged_case_opens_unchanged_or_gets_one_line(case, saved, at, flip, cut):
    data = bytearray(saved.read_bytes())
    data[at] ^= flip
    saved.with_name("b.samehand").write_bytes(data[:at] if cut else data)
    try:
        assert essence(open_case(saved.with_name("b.samehand"))) == essence(case)
    except InputError as error:
        assert "b.samehand" in str(error) and "\n" not in str(error)


def test_stored_findings_are_readable_when_their_calibration_no_longer_is(case, saved):
    save_case(case.with_calibration(CalibrationFile("old", b"for another model")), saved)
    assert open_case(saved).runs == case.runs


KILLS = """
import itertools, json, os, random, signal, sys
from pathlib import Path
from samehand import files
from samehand.cases.store import open_case, save_case

def save(notes, kill_at):
    calls = itertools.count()
    sys.setprofile(lambda *_: next(calls) == kill_at and os.kill(os.getpid(), signal.SIGKILL))
    save_case(case.with_details(notes=notes), path)
    sys.setprofile(None)
    return next(calls)

files.PATIENCE = 0
path = Path(sys.argv[1])
first = case = open_case(path)
random, seen, one_save = random.Random(0), [], min(save("0", None) for _ in range(2))
for kill in range(1, 201):
    kill_at = random.randrange(kill % 2 * one_save * 3 // 4, one_save)  # Every other one near the end.
    if not (child := os.fork()):
        save(str(kill), kill_at)
        os._exit(0)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) in (0, -signal.SIGKILL)
    torn = [left.unlink() for left in path.parent.glob(".*.partial")]
    case = open_case(path)
    assert case.log == first.log and case.evidence == first.evidence
    seen.append((int(case.details.notes), bool(torn)))
save("last", None)
assert list(path.parent.iterdir()) == [path]
print(json.dumps(seen))
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="kills forked savers")
def test_200_kills_at_random_moments_of_saving_lose_no_saved_case(saved):
    result = subprocess.run([sys.executable, "-c", KILLS, saved], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    versions, torn = zip(*json.loads(result.stdout), strict=True)
    for kill, (before, after) in enumerate(zip((0, *versions), versions, strict=False), 1):
        assert after in (before, kill)
    assert len(versions) == 200 and sum(torn) > 20, "the kills must land inside saves"
    assert len(set(versions)) > 10, "and some after the file was replaced"


@pytest.fixture
def room():
    """Sets how many bytes any file may take before the system refuses to write more."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    yield lambda size: resource.setrlimit(resource.RLIMIT_FSIZE, (size or before[0], before[1]))
    resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_after_a_full_disk_the_last_save_opens_and_the_work_since_is_kept(case, saved, tmp_path, room):
    recovery, newer = Recovery(tmp_path / "recovery"), case.with_details(notes="newer")
    recovery.keep(newer, saved)
    for size in (10, 3000, saved.stat().st_size - 30):
        room(size)
        with pytest.raises(InputError, match=r"a\.samehand: cannot be written") as failure:
            try:
                save_case(newer, saved)
            finally:
                room(None)
        assert "\n" not in str(failure.value)
        assert essence(open_case(saved)) == essence(case)
        assert {path.name for path in tmp_path.iterdir()} == {"a.samehand", "recovery"}
    room(100)
    with pytest.raises(InputError):
        try:
            recovery.keep(case.with_details(notes="newest"), saved)
        finally:
            room(None)
    del recovery
    assert abandoned(tmp_path / "recovery")[0].open().details.notes == "newer"


WORKING = """
import sys
from pathlib import Path
from samehand.cases.recovery import Recovery
from samehand.cases.store import open_case

path, recovery = Path(sys.argv[1]), Recovery(Path(sys.argv[2]))
recovery.keep(open_case(path).with_details(notes="unsaved"), path)
print(flush=True)
input()
"""


def test_unsaved_work_is_offered_back_after_a_kill_and_not_before(case, saved, tmp_path):
    root = tmp_path / "recovery"
    command = [sys.executable, "-c", WORKING, saved, root]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as window:
        assert window.stdout.readline()
        assert abandoned(root) == []
        window.kill()
    (unsaved,) = abandoned(root)
    assert (unsaved.path, unsaved.title) == (saved, "Müller <b>")
    assert essence(unsaved.open()) == essence(case.with_details(notes="unsaved"))
    save_case(unsaved.open(), saved)
    save_case(open_case(saved).with_details(notes="since"), saved)
    with pytest.raises(InputError, match="has not seen"):
        save_case(unsaved.open(), saved)
    unsaved.discard()
    assert not list(root.iterdir())


def test_discarded_work_leaves_no_scan_behind(case, tmp_path):
    recovery = Recovery(tmp_path)
    recovery.keep(case)
    recovery.discard()
    assert not list(tmp_path.iterdir())


def test_work_that_was_never_kept_whole_is_cleared_away_and_nothing_else_is(case, tmp_path):
    (tmp_path / "mine").mkdir()
    Recovery(tmp_path).keep(case)
    next(tmp_path.glob("*/about.json")).unlink()
    assert abandoned(tmp_path) == [] and [path.name for path in tmp_path.iterdir()] == ["mine"]
