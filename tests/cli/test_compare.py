import json
import os
import subprocess
import sys

import msgspec
import pytest
from PIL import Image

from samehand import __version__
from samehand.cases.examine import examine
from samehand.methods import NAMES
from tests.casework import READER, SYNTHETIC, pair, written


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, writer, seed in ("q.png", 1, 1), ("k.png", 1, 2), ("other.png", 2, 2):
        written(tmp_path / name, writer, seed)


@pytest.fixture
def compare(samehand):
    def run(*arguments):
        result = samehand("compare", *arguments, "--calibration", SYNTHETIC, "--json")
        assert (result.code, result.err) == (0, "")
        return json.loads(result.out)

    return run


def two_pages():
    Image.open("q.png").save(
        "two.tif", save_all=True, append_images=[Image.open("other.png")], dpi=(300, 300)
    )
    return "two.tif"


def test_json_has_the_fixed_fields_and_the_finding_of_the_case(compare):
    found = compare("q.png", "k.png")
    expected = msgspec.json.decode(msgspec.json.encode(examine(pair(), READER).finding))
    for field in "decision", "reasons", "distance", "threshold", "score", "log10_lr", "reliability":
        assert found[field] == expected[field]
    assert found["questioned"]["samples"][0]["file"] == "q.png" and found["known"]["characters"] > 80
    assert found["score"] > 0 > compare("q.png", "other.png")["score"]


def test_the_plain_form_gives_decision_figures_and_rates(samehand, compare):
    found, result = (
        compare("q.png", "other.png"),
        samehand("compare", "q.png", "other.png", "--calibration", SYNTHETIC),
    )
    assert result.code == 0 and result.out.startswith(f"Decision: {found['decision']}")
    assert f"{found['distance']:#.3g}" in result.out and "False “same”" in result.out


def test_a_blank_page_is_unsuitable_with_no_figure_and_exit_0(samehand):
    Image.new("L", (900, 600), 255).save("blank.png")
    result = samehand("compare", "blank.png", "k.png")
    assert result.code == 0 and "unsuitable" in result.out and "Distance" not in result.out


def test_options_reach_the_finding(compare):
    found = compare(
        *("q.png", "k.png", "--questioned-characters", 200, "--keep-known", 40, "--seed", 3),
        *("--same-at", 30, "--threshold", "parzen"),
    )
    assert found["questioned"]["characters"] == 200
    assert found["known"]["characters"] == pytest.approx(40, abs=5)
    assert found["limits"] == {"same": 30, "threshold": "parzen"}


def test_a_papers_threshold_is_not_called_the_writers(compare, samehand):
    arguments = "compare", "q.png", "k.png", "--calibration", SYNTHETIC
    assert "This writer's threshold" in samehand(*arguments).out
    printed = samehand(*arguments, "--threshold", "parzen").out
    assert "Brink's threshold  " in printed
    assert "writer's threshold" not in printed


def test_all_pages_are_used_unless_one_is_chosen(compare):
    assert len(compare(two_pages(), "k.png")["questioned"]["samples"]) == 2
    assert compare("two.tif", "k.png", "--page", 1)["distance"] == compare("q.png", "k.png")["distance"]
    known = compare("q.png", "two.tif", "k.png", "--known-page", 2)["known"]["samples"]
    assert [(sample["file"], sample["page"]) for sample in known] == [("two.tif", 2), ("k.png", 1)]


def test_all_methods_stand_side_by_side(compare):
    findings = compare("q.png", "k.png", "--all-methods")
    assert tuple(finding["method"] for finding in findings) == NAMES
    assert findings[1]["distance"] != findings[2]["distance"] and findings[0] == compare("q.png", "k.png")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["compare", "missing.png", "k.png"], "missing.png"),
        (["compare", "q.png", "k.png", "--method", "magic"], "no method 'magic'"),
        (["compare", "q.png", "k.png", "--page", 2], "no page 2"),
        (["compare", "q.png", "k.png", "--dpi", 0], "resolution"),
        (["compare", "q.png", "k.png", "--same-at", "nan"], "above 1"),
        (["compare", "q.png", "k.png", "other.png", "--known-characters", 9], "one count for each"),
        (["compare", "q.png", "k.png", "--method", "hinge", "--calibration", SYNTHETIC], "not 'hinge'"),
        (["compare", "q.png", "k.png", "--report", "r.odt"], ".pdf, .docx or .json"),
        (["compare", "q.png", "k.png", "--report", "nowhere/r.pdf"], "no folder"),
        (["compare", "q.png", "k.png", "--save", "other.png"], "not overwritten"),
        (["wipe", "q.png", "--characters", 9, "--out", "./q.png"], "never overwritten"),
        (["wipe", "q.png", "--characters", 9, "--out", "w.jpg"], ".png"),
        (["replay", "q.png"], "not a SameHand case"),
        (["compair", "q.png", "k.png"], "did you mean 'compare'"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(samehand, tmp_path, arguments, words):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = samehand(*arguments)
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert words in result.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_inspect_gives_an_object_a_page_and_goes_on_after_a_bad_file(samehand, tmp_path):
    (tmp_path / "bad.png").write_text("no image")
    result = samehand("inspect", "bad.png", two_pages(), "--json")
    assert result.code == 2 and "bad.png" in result.err
    first, second = json.loads(result.out)
    assert (first["file"], first["page"], second["page"], first["dpi"]) == ("two.tif", 1, 2, 300)
    assert first["characters"] == pytest.approx(120, rel=0.3) and first["warnings"] == []
    assert first["lines"] == [list(line.box) for line in READER.ink(pair().pages[0]).lines]


def test_a_wiped_file_compares_as_the_wiped_page_does(samehand, compare):
    assert samehand("wipe", "q.png", "--characters", 40, "--seed", 2, "--out", "w.png").code == 0
    assert Image.open("w.png").info["dpi"] == pytest.approx((300, 300), abs=0.01)
    through_file, direct = (
        compare("w.png", "k.png"),
        compare("q.png", "k.png", "--keep-questioned", 40, "--seed", 2),
    )
    assert through_file["distance"] == pytest.approx(direct["distance"], abs=0.01)
    assert through_file["questioned"]["characters"] == pytest.approx(40, rel=0.2)


def test_wiping_a_scan_of_several_pages_keeps_the_characters_in_all(samehand):
    samehand("wipe", two_pages(), "--characters", 80, "--out", "w.png")
    assert json.loads(samehand("inspect", "w.png", "--json").out)[0]["characters"] == pytest.approx(
        80, rel=0.2
    )


def test_the_bare_command_opens_the_window(samehand, monkeypatch):
    opened = []
    monkeypatch.setattr("samehand_app.window.launch.open_window", lambda paths: opened.append(paths) or 0)
    assert samehand().code == samehand("q.png", "k.png").code == 0
    assert [[path.name for path in paths] for paths in opened] == [[], ["q.png", "k.png"]]
    assert samehand("--version").out == f"samehand {__version__}\n"


def test_help_lists_every_command(samehand):
    listed = samehand("--help").out
    assert all(
        name in listed for name in ("compare", "examine", "identify", "gallery", "study", "train", "replay")
    )


def test_compare_loads_no_heavy_library_and_prints_any_name_in_any_locale(tmp_path):
    (tmp_path / "q.png").rename(tmp_path / "信 é.png")
    command = [sys.executable, "-X", "importtime", "-m", "samehand_app", "compare", "信 é.png", "k.png"]
    result = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert result.returncode == 0 and "信 é.png" in result.stdout.decode()
    loaded = {line.split("|")[-1].strip() for line in result.stderr.decode().splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"PySide6", "rich", "joblib", "matplotlib", "torch", "scipy.stats", "scipy.optimize"}
