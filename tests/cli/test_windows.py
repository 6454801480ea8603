import json
import shutil
from pathlib import Path

import pytest

from samehand.cases.store import open_case
from samehand.self_test import SAMPLES
from samehand_app import cli
from samehand_app.cli import windows


@pytest.fixture
def as_on_windows(tmp_path, monkeypatch):
    monkeypatch.setattr(cli, "ON_WINDOWS", True)
    monkeypatch.setattr(windows, "RUNTIME", ())
    monkeypatch.chdir(tmp_path)
    Path("known [2]").mkdir()
    for name in "known [2]/b.png", "known [2]/a.jpg", "known [2]/a.png", "-q.png":
        shutil.copy(SAMPLES / f"synthetic{Path(name).suffix}", name)


pytestmark = pytest.mark.usefixtures("as_on_windows")


def test_a_wildcard_stands_for_its_files_in_order(samehand):
    result = samehand("inspect", "--json", "known [2]/*.png", "?q.png")
    assert [page["file"] for page in json.loads(result.out)] == ["a.png", "b.png", "-q.png"]


def test_the_window_takes_wildcards_too(monkeypatch):
    monkeypatch.setattr(cli, "_window", lambda arguments: [Path(each).name for each in arguments])
    assert cli.run(["known [2]/a.*"]) == ["a.jpg", "a.png"]


def test_a_wildcard_that_matches_nothing_is_named(samehand):
    result = samehand("inspect", "*.tif")
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert result.err.startswith("*.tif: ")
    assert "no such file" in result.err


def test_the_value_of_an_option_stays_text(samehand):
    result = samehand("compare", "*.png", "known*/a.jpg", "--title", "*", "--save", "a.samehand")
    assert result.code == 0, result.err
    assert open_case(Path("a.samehand")).details.title == "*"


def test_without_the_visual_c_runtime_a_command_says_what_to_install(samehand, monkeypatch):
    monkeypatch.setattr(windows, "RUNTIME", ("no-such-runtime.dll",))
    result = samehand("compare", "known [2]/a.png", "known [2]/a.jpg")
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert "Visual C++ Redistributable" in result.err
