import json
from dataclasses import replace

from samehand.cases.calibrations import CalibrationFile
from samehand.cases.examine import examine
from samehand.cases.log import erased, logged
from samehand.cases.store import save_case
from tests.casework import READER, edited, pair, run, scan, without, written


def test_a_comparison_saved_from_the_command_line_replays_without_its_files(samehand, tmp_path):
    scans = [written(tmp_path / f"{seed}.png", 1, seed) for seed in (1, 2)]
    assert samehand("compare", *scans, "--keep-questioned", 30, "--save", tmp_path / "a.samehand").code == 0
    for path in scans:
        path.unlink()
    result = samehand("replay", tmp_path / "a.samehand")
    assert result.code == 0 and "The replay agrees: 1 of 1 run" in result.out


def test_every_run_is_replayed_with_the_pages_and_edits_that_it_had(samehand, tmp_path):
    case = run(edited(run(pair()), characters=60))
    save_case(run(without(case, 1).with_scan(scan(2, 2), "known")), tmp_path / "a.samehand")
    found = json.loads(samehand("replay", tmp_path / "a.samehand", "--json").out)
    assert found["agrees"] and len({each["repeated"]["score"] for each in found["runs"]}) == 3
    assert len(json.loads(samehand("replay", tmp_path / "a.samehand", "--json", "--last").out)["runs"]) == 1


def test_a_finding_that_its_pages_do_not_give_is_exposed(samehand, tmp_path):
    others = replace(examine(pair(1, 2), READER), finding=examine(pair(1, 1), READER).finding)
    save_case(logged(pair(1, 2), others), tmp_path / "a.samehand")
    result = samehand("replay", tmp_path / "a.samehand")
    assert result.code == 1 and "the distance was" in result.out and "does not agree" in result.out


def test_after_a_change_of_model_the_stored_finding_stands_beside_a_new_one(samehand, tmp_path):
    old = replace(examine(pair(), READER), calibration=CalibrationFile("old", b"for an earlier model"))
    save_case(logged(pair(), old), tmp_path / "a.samehand")
    (found,) = json.loads(samehand("replay", tmp_path / "a.samehand", "--json").out)["runs"]
    assert found["stored"]["score"] == old.finding.score and found["repeated"]["distance"] is not None
    assert "shipped calibration stands in" in found["changes"][0]


def test_replay_does_not_give_a_hidden_finding_away(samehand, tmp_path):
    case = run(pair(1, 2).with_blind(True))
    save_case(case, tmp_path / "a.samehand")
    for form in [], ["--json"]:
        result = samehand("replay", tmp_path / "a.samehand", *form)
        assert result.code == 0 and case.runs[0].finding.decision not in result.out


def test_a_run_of_an_erased_scan_is_named_and_the_others_are_checked(samehand, tmp_path):
    case = run(erased(run(pair(1, 2)), scan(2, 2).sha256, "Another case's").with_scan(scan(1, 2), "known"))
    save_case(case, tmp_path / "a.samehand")
    result = samehand("replay", tmp_path / "a.samehand")
    assert result.code == 0 and "1 run cannot be checked" in result.out and "agrees: 1 of 1 run" in result.out
