import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from samehand_app.window.gallery.enrol import EnrolDialog
from samehand_app.window.gallery.window import GalleryWindow
from tests.casework import edited, pair, written


class Desk:
    """The gallery's window, opened from the main one."""

    def __init__(self, examiner):
        self.examiner, self.qtbot = examiner, examiner.qtbot
        self.open()

    def open(self):
        self.examiner.choose("Compare", "Search a gallery")
        self.window = self.examiner.dialog(GalleryWindow)
        self.settle()

    def work_on(self, case):
        self.examiner.window.case_files.replace(case, saved=True)
        self.examiner.wait()

    def settle(self):
        self.qtbot.waitUntil(lambda: not self.window.worker.topics)

    def press(self, button):
        assert button.isEnabled()
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
        self.settle()

    def dialog(self, kind):
        (dialog,) = [each for each in self.window.findChildren(kind) if each.isVisible()]
        return dialog

    def choose(self, path):
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QWidget, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def answer(self, text):
        self.press(next(button for button in self.dialog(QMessageBox).buttons() if button.text() == text))

    def hits(self):
        hits = self.window.hits.hits
        return [hits.topLevelItem(row).text(2) for row in range(hits.topLevelItemCount())]


@pytest.fixture
def desk(examiner, tmp_path):
    for writer, name in (1, "One"), (2, "two"), (3, "three"):
        written(tmp_path / "known" / f"{name}.png", writer, 2)
    (tmp_path / "known" / "bad.png").write_text("no scan")
    desk = Desk(examiner)
    desk.press(desk.window.new)
    desk.choose(tmp_path / "lab")
    desk.press(desk.window.writers.enrol_folder)
    desk.choose(tmp_path / "known")
    yield desk
    desk.window.close()


def test_enrol_writers_search_and_add_a_hit_to_the_open_case(desk, tmp_path):
    window = desk.window
    assert window.writers.count.text() == "3 writers, 3 samples" and "bad.png" in window.notice.text()

    desk.work_on(edited(pair(1, 4), characters=90).with_wipe("questioned", 60, seed=2))
    desk.press(window.hits.search)
    assert desk.hits()[0] == "One" and len(desk.hits()) == 3
    assert not window.hits.hits.topLevelItem(0).icon(1).isNull()
    assert window.hits.caution.isVisible() and "weaker evidence" in window.hits.caution.text()

    desk.press(window.hits.open_hit)
    desk.examiner.wait()
    case = desk.examiner.case
    assert [writer.name for writer in case.writers] == ["Known writer", "One"]
    assert "3 writers of lab.gallery" in desk.examiner.window.finding.cautions.text()
    assert desk.examiner.finding.score == pytest.approx(window.hits.hit.verdict.score, abs=1e-4)
    desk.press(window.hits.open_hit)
    assert desk.examiner.case.items == case.items

    desk.press(window.hits.export)
    desk.choose(tmp_path / "hits")
    rows = list(csv.DictReader((tmp_path / "hits.csv").read_text("utf-8-sig").splitlines()))
    assert [row["writer"] for row in rows] == desk.hits() and rows[0]["writers_searched"] == "3"


def test_add_and_remove_samples_and_find_the_gallery_again(desk, tmp_path):
    writers = desk.window.writers
    desk.work_on(pair(1, 4))
    desk.press(writers.enrol)
    dialog = desk.dialog(EnrolDialog)
    desk.qtbot.keyClicks(dialog.name, "<i>Four")
    dialog.from_case.click()
    dialog.accept()
    desk.settle()
    assert writers.writer == "<i>Four"

    desk.press(writers.add_samples)
    desk.choose(written(tmp_path / "more.png", 4, 3))
    assert writers.samples.count() == 2
    desk.press(desk.window.hits.search_scan)
    desk.choose(written(tmp_path / "doubt.png", 4, 1))
    assert desk.hits()[0] == "<i>Four"

    writers.samples.setCurrentRow(1)
    desk.press(writers.remove_sample)
    desk.answer("Remove")
    assert writers.samples.count() == 1 and desk.hits() == []
    for answer, count in ("Keep", "4 writers, 4 samples"), ("Remove", "3 writers, 3 samples"):
        desk.press(writers.remove_writer)
        desk.answer(answer)
        assert writers.count.text() == count

    desk.window.close()
    desk.open()
    assert desk.window.writers.count.text() == "3 writers, 3 samples"


def test_a_search_does_not_give_a_hidden_finding_away_and_a_bad_file_changes_nothing(desk, tmp_path):
    desk.work_on(pair().with_blind(True))
    desk.press(desk.window.hits.search)
    assert desk.hits() == [] and "opinion" in desk.window.notice.text()

    desk.press(desk.window.open)
    desk.choose(tmp_path / "known" / "two.png")
    assert "not a SameHand gallery" in desk.window.notice.text() and desk.window.title.text() == "lab"
