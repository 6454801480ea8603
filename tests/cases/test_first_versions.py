"""Files in the first formats open for ever, whatever becomes of the model."""

import shutil
from types import SimpleNamespace

import pytest

from samehand.cases.reader import Reader
from samehand.cases.records import Wipe
from samehand.cases.replay import replay
from samehand.cases.store import open_case, save_case
from samehand.errors import InputError
from samehand.evidence import calibration
from samehand.galleries.hit_list import hit_list
from samehand.galleries.store import Gallery
from tests.casework import setup
from tests.fixtures.make import EDITS, FOLDER

CASE, GALLERY, CALIBRATION = (FOLDER / f"version-1.{kind}" for kind in ("samehand", "gallery", "calibration"))


def test_the_first_case_opens_whole():
    case = open_case(CASE)
    assert [(page.role, page.used) for page in case.pages] == [
        ("questioned", True),
        ("known", False),
        ("known", True),
    ]
    assert (case.page(1).edits, case.settings.known, case.picks) == (EDITS, Wipe(40, 3), ("a-pair",))
    assert (case.details.title, case.opinions[0].conclusion, case.opinions[0].blind) == (
        "Première 一",
        "Two writers",
        True,
    )
    assert case.calibration.data == CALIBRATION.read_bytes()
    first, second = (run.finding for run in case.runs)
    assert (
        first.score < second.score and second.questioned.characters == 52 and second.reliability.writers > 0
    )


def test_saving_the_first_case_again_keeps_its_log_byte_for_byte(tmp_path):
    save_case(open_case(CASE), tmp_path / "again.samehand")
    assert open_case(tmp_path / "again.samehand").log == open_case(CASE).log


def test_the_first_case_can_be_replayed_with_today_s_model():
    first, second = replay(open_case(CASE))
    assert first.repeated.distance > second.repeated.distance


def test_the_first_gallery_is_searched_with_today_s_model(tmp_path):
    gallery = Gallery.open(shutil.copyfile(GALLERY, tmp_path / "copy.gallery"))
    assert gallery.writers() == {"one": 1, "two": 1}
    questioned = setup().with_scan(open_case(CASE).page(1).scan, "questioned")
    found = hit_list(gallery, questioned, Reader(), pytest.fail)
    assert [hit.writer for hit in found.hits] == ["one", "two"]
    assert all(thumbnail.startswith(b"\x89PNG") for thumbnail in found.thumbnails)


def test_the_first_calibration_opens_with_its_own_model_and_with_no_other(monkeypatch):
    its_own = open_case(CASE).runs[0].versions["method"]
    monkeypatch.setattr(calibration, "method_named", lambda name: SimpleNamespace(version=its_own))
    loaded = calibration.load_calibration(CALIBRATION)
    assert (loaded.method, loaded.synthetic) == ("default", True)
    assert loaded.writers == open_case(CASE).runs[1].finding.reliability.writers

    monkeypatch.setattr(calibration, "method_named", lambda name: SimpleNamespace(version="another"))
    with pytest.raises(InputError, match="does not match the model"):
        calibration.load_calibration(CALIBRATION)
