"""Files that SameHand 0.1.0 wrote open for ever, whatever becomes of the ink step and the model."""

import json
import shutil
import sqlite3
from pathlib import Path

import numpy as np
import pytest

from samehand.cases.examine import examine
from samehand.cases.log import logged
from samehand.cases.migration import migrated_page
from samehand.cases.opinions import changes_since
from samehand.cases.reader import Reader
from samehand.cases.records import Wipe
from samehand.cases.replay import replay
from samehand.cases.store import open_case, save_case
from samehand.evidence import calibration
from samehand.galleries import indexing
from samehand.galleries.hit_list import hit_list
from samehand.galleries.store import Gallery
from samehand.ink.anchoring import on_page
from samehand.ink.values import Edits
from samehand.scans.read import decode, scan_from_bytes
from samehand.simulation.synthetic import synthetic_page
from tests.casework import READER, members, scan, setup
from tests.scans.savings import flate_pdf, heic

FOLDER = Path(__file__).parents[1] / "fixtures"
CASE, GALLERY, CALIBRATION = (FOLDER / f"version-1.{kind}" for kind in ("samehand", "gallery", "calibration"))
PHOTO_CASE, PHOTO_GALLERY = (FOLDER / f"version-1-photo.{kind}" for kind in ("samehand", "gallery"))
LINES = json.loads((FOLDER / "version-1-photo.json").read_text())
"""The corners of the photo's lines in its own pixels, from the way in which it was made."""


def assert_first_line_excluded(page):
    reading = READER.reading(page)
    mask = reading.ink.mask()

    def ink_along(line):
        top_left, top_right, bottom_right, bottom_left = np.array(
            on_page(tuple(map(tuple, line)), reading.page)
        )
        middle = (
            np.linspace((top_left + bottom_left) / 2, (top_right + bottom_right) / 2, 500).round().astype(int)
        )
        return mask[middle[:, 1], middle[:, 0]].mean()

    assert np.allclose(page.edits.exclusions, [LINES["excluded"]], atol=2) and page.edits.dpi == 180
    assert ink_along(LINES["excluded"]) == 0 and min(map(ink_along, LINES["kept"])) > 0.03


def test_a_case_opens_whole():
    case = open_case(CASE)
    assert [(item.role, item.used) for item in case.items] == [
        ("questioned", True),
        ("known", False),
        ("known", True),
    ]
    edits, (opinion,) = case.pages[0].edits, case.opinions
    assert np.allclose(edits.exclusions, [((0, 0), (260, 0), (260, 400), (0, 400))], atol=0.5)
    assert (edits.characters, case.writers[0].wipe, case.picks) == (
        52,
        Wipe(40, 3),
        {case.question(): ("a-pair",)},
    )
    assert (case.details.title, case.details.notes) == ("Première 一", "Synthetic pages.")
    assert (opinion.conclusion, opinion.grounds, opinion.blind) == ("Two writers", "The slant differs.", True)
    assert case.calibration.data == CALIBRATION.read_bytes() and not case.hidden
    first, second = (run.finding for run in case.runs)
    assert (
        first.score < second.score and second.questioned.characters == 52 and second.reliability.writers > 0
    )
    assert all(finding.bounded == (finding.score != finding.log10_lr) for finding in (first, second))


def test_an_opinion_on_other_pages_is_marked_and_not_put_under_the_writer_s_name():
    swapped, unchanged = open_case(CASE), open_case(PHOTO_CASE)
    assert len(changes_since(swapped.opinions[0], swapped)) == 2
    assert swapped.opinions[0].names[1] == "synthetic-writer-2-page-2.png"
    (opinion,) = unchanged.opinions
    assert (opinion.examiner, opinion.names, changes_since(opinion, unchanged)) == (
        "Examiner A",
        ("photo", "W1"),
        (),
    )


def test_it_is_saved_over_itself_and_goes_on_with_its_log_byte_for_byte(tmp_path):
    path = shutil.copyfile(PHOTO_CASE, tmp_path / "a.samehand")
    case = open_case(path).with_wipe("questioned", 40)
    save_case(logged(case, examine(case, READER)), path)
    again = open_case(path)
    assert members(path)["runs.jsonl"].startswith(members(PHOTO_CASE)["runs.jsonl"]) and len(again.runs) == 2
    assert (again.id, again.opinions, again.pages[0].edits) == (case.id, case.opinions, case.pages[0].edits)
    assert [item.id for item in again.items] == [item.id for item in open_case(PHOTO_CASE).items]


def test_a_case_can_be_replayed_with_today_s_model():
    first, second = replay(open_case(CASE))
    assert first.repeated.score < second.repeated.score


def test_an_exclusion_stays_on_its_line_of_a_turned_photo():
    case = open_case(PHOTO_CASE)
    assert_first_line_excluded(case.pages[0])
    (replayed,) = replay(case)
    assert replayed.repeated.questioned.characters == examine(case, READER).finding.questioned.characters


def test_a_page_of_a_heic_file_stays_the_same_image():
    images = [np.full((64 + 8 * index, 96), 60 * index, np.uint8) for index in range(3)]
    file = scan_from_bytes("pages.heic", heic(*images, primary_index=1))
    for stored, image in enumerate(images, 1):
        assert decode(file, migrated_page(1, file, stored, Edits()).number).pixels.shape == image.shape


def test_an_exclusion_stays_on_its_ink_in_a_pdf_with_larger_units():
    """Format 1 read this 300 dpi scan as one of 600 dpi, and so halved it."""
    file = scan_from_bytes("large.pdf", flate_pdf(synthetic_page(1, 1, 40).pixels, 600, "/UserUnit 2"))
    corners = (100, 50), (200, 50), (200, 90)
    edits = migrated_page(1, file, 1, Edits(exclusions=(corners,))).edits
    assert np.allclose(edits.exclusions, [2 * np.array(corners)], atol=1)


def test_a_case_with_a_lab_s_calibration_still_gives_findings_for_that_population():
    case = open_case(FOLDER / "version-1-lab.samehand")
    finding = examine(case, READER).finding
    assert (
        finding.reliability.population
        == case.runs[0].finding.reliability.population
        == "The lab's own clerks"
    )
    assert finding.log10_lr > 0


def test_a_gallery_is_read_as_it_is_and_its_exclusion_stays_on_its_line(tmp_path):
    gallery = Gallery.open(shutil.copyfile(PHOTO_GALLERY, tmp_path / "copy.gallery"))
    assert gallery.writers() == {"W1": 1, "W2": 1} and gallery.samples("W1")[0].file == "photo.jpg"
    assert_first_line_excluded(gallery.items(gallery.rows("W1"))[0].pages[0])
    assert gallery.path.read_bytes() == PHOTO_GALLERY.read_bytes()
    gallery.remove("W2")
    assert_first_line_excluded(Gallery.open(gallery.path).items(gallery.rows())[0].pages[0])


@pytest.mark.parametrize("writable", [True, False])
def test_a_gallery_is_measured_with_progress_and_only_once_if_it_can_be_written(
    tmp_path, monkeypatch, writable
):
    path, connect = shutil.copyfile(GALLERY, tmp_path / "copy.gallery"), sqlite3.connect
    if not writable:
        monkeypatch.setattr(sqlite3, "connect", lambda path, _: connect(f"{path.as_uri()}?mode=ro", uri=True))
    case = setup().with_scan(scan(1, 1), "questioned")
    steps = []
    for measured in True, not writable:
        steps.clear()
        found = hit_list(
            Gallery.open(path), case, Reader(), pytest.fail, None, lambda *step: steps.append(step)
        )
        assert [hit.writer for hit in found.hits] == ["one", "two"]
        assert ((indexing.MEASURING, 2, 2) in steps) == measured
    assert all(thumbnail.startswith(b"\x89PNG") for thumbnail in found.thumbnails)
    assert (path.read_bytes() != GALLERY.read_bytes()) == writable


def test_the_first_calibration_gives_the_findings_that_it_gave():
    """The stored runs were made with it, by the ink step and the model of its own release."""
    case, loaded = open_case(CASE), calibration.load_calibration(CALIBRATION)
    assert (loaded.method, loaded.synthetic) == ("default", True)
    assert case.calibration.data == loaded.data
    then, now = case.runs[-1].finding, examine(case, READER).finding
    assert (now.decision, now.reliability.writers) == (then.decision, then.reliability.writers)
    assert now.score == pytest.approx(then.score, rel=0.15)
    assert any("earlier model" in note for note in now.notes)
