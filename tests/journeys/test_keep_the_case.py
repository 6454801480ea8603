import json
import shutil
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel, QMessageBox

from samehand.cases.examine import examine
from samehand.cases.log import logged, uses
from samehand.cases.recovery import abandoned, recovery_folder
from samehand.cases.store import open_case, save_case
from samehand_app.window import settings
from samehand_app.window.panels.finding import FindingView
from tests.casework import READER, opined, pair

HIDE = ("Compare", "Hide the finding until my opinion is recorded")


@pytest.fixture
def worked(examiner, scans):
    examiner.compare(scans[0], scans[1])
    examiner.type(examiner.questioned.amounts.keep, 80, enter=True)
    examiner.press("Ctrl+Shift+N")
    examiner.type(examiner.window.notes.fields["title"], "24/117")
    examiner.type(examiner.window.notes.notes, "The <b>g</b> loops differ")
    return examiner


def put_aside(examiner):
    timers = examiner.window.case_files.findChildren(QTimer)
    examiner.qtbot.waitUntil(lambda: not any(timer.isActive() for timer in timers))
    examiner.wait()


def test_keep_a_case_and_open_it_again(worked, start, tmp_path):
    assert worked.window.isWindowModified()
    worked.press("Ctrl+S")
    worked.name_file(tmp_path / "letter")
    path = tmp_path / "letter.samehand"
    assert not worked.window.isWindowModified()
    assert settings.recent_files()[0] == path

    later = start()
    later.choose("File", "Open recent", str(path))

    assert later.finding == worked.finding
    assert later.window.notes.notes.toPlainText() == "The <b>g</b> loops differ"
    assert not later.window.isWindowModified()
    later.press("F8")
    later.click("Replay all runs")
    assert "2 of 2 runs agree" in later.window.details.runs.verdict.text()
    table = later.window.details.runs.table
    later.click_item(table, table.visualItemRect(table.topLevelItem(0)), across=10)
    later.press("Return")
    assert later.dialog().findChild(FindingView).finding == later.case.runs[0].finding


def test_undo_takes_back_neither_notes_nor_runs(worked):
    worked.press("Ctrl+1", "Ctrl+Z")

    assert worked.case.items[0].wipe.characters is None
    assert worked.case.details.title == "24/117"
    assert [run.settings.questioned.characters for run in worked.case.runs] == [None, 80, None]


def test_closing_asks_about_unsaved_work(worked, tmp_path):
    worked.press("Ctrl+Q")
    worked.click("Cancel")
    assert worked.window.isVisible()

    worked.press("Ctrl+Q")
    worked.click("Save")
    worked.name_file(tmp_path / "kept.samehand")

    assert not worked.window.isVisible()
    assert open_case(tmp_path / "kept.samehand").details.title == "24/117"
    assert abandoned() == []


def test_a_failed_save_or_a_damaged_case_loses_nothing(worked, tmp_path):
    folder = tmp_path / "stick"
    folder.mkdir()
    worked.press("Ctrl+S")
    worked.name_file(folder / "case.samehand")
    (tmp_path / "cut.samehand").write_bytes((folder / "case.samehand").read_bytes()[:900])
    shutil.rmtree(folder)
    worked.type(worked.window.notes.notes, "Later thoughts")

    worked.press("Ctrl+N")
    worked.click("Save")
    worked.drop(worked.window, tmp_path / "cut.samehand")

    assert "case.samehand" in worked.refusal
    assert "cut.samehand" in worked.refusal
    assert worked.case.details.notes == "Later thoughts"
    assert worked.window.isWindowModified()


def test_of_two_windows_on_one_case_the_second_to_save_keeps_a_copy(worked, start, tmp_path):
    path = tmp_path / "letter.samehand"
    worked.press("Ctrl+S")
    worked.name_file(path)
    other = start()
    other.drop(other.window, path)
    other.press("Ctrl+Shift+N")
    other.type(other.window.notes.notes, "The other's notes")
    other.press("Ctrl+S")
    theirs = path.read_bytes()

    worked.type(worked.window.notes.notes, "My notes")
    worked.press("Ctrl+S")
    assert "another window or computer" in worked.dialog(QMessageBox).text()
    worked.click("Cancel")
    assert worked.window.isWindowModified()
    worked.press("Ctrl+N")
    worked.click("Save")
    worked.click("Save a copy")
    worked.dialog().accept()
    worked.wait()

    assert path.read_bytes() == theirs and open_case(path).details.notes == "The other's notes"
    assert open_case(tmp_path / "letter (2).samehand").details.notes == "My notes"
    assert not worked.case.pages


def test_a_report_replaces_an_earlier_one_and_no_other_file(worked, tmp_path):
    Image.new("L", (90, 60), 255).save(tmp_path / "scanned.pdf")
    scanned = (tmp_path / "scanned.pdf").read_bytes()
    for name in "report.pdf", "report.pdf", "scanned.pdf":
        assert worked.refusal == ""
        worked.window.reports.write(tmp_path / name)
        worked.wait()

    assert "scanned.pdf: is not a report" in worked.refusal and "--" not in worked.refusal
    assert (tmp_path / "scanned.pdf").read_bytes() == scanned


def test_unsaved_work_is_offered_back_after_a_crash(worked, start, tmp_path):
    put_aside(worked)
    shutil.copytree(recovery_folder(), tmp_path / "at the crash", ignore=shutil.ignore_patterns("lock"))
    worked.window.leave()
    shutil.copytree(tmp_path / "at the crash", recovery_folder(), dirs_exist_ok=True)

    later = start()
    later.window.case_files.offer_recovery()
    later.wait()
    assert "24/117" in later.dialog(QMessageBox).text()
    later.click("Recover")

    assert later.case.details == worked.case.details
    assert later.finding == worked.window.results.current.finding
    assert later.window.isWindowModified()
    assert abandoned() == []


def test_the_finding_stays_hidden_until_an_opinion_is_recorded(examiner, scans):
    examiner.choose(*HIDE)
    assert examiner.compare(scans[0], scans[1]) is None
    examiner.press("F7")
    assert examiner.window.details.methods.findings == {}
    examiner.press("F8")
    assert examiner.window.details.runs.table.topLevelItem(0).text(6) == "hidden"
    assert not examiner.window.commands["Export report as PDF"].isEnabled()
    shown = " ".join(label.text() for label in examiner.window.findChildren(QLabel) if label.isVisible())
    assert "ratio" not in shown

    examiner.click("Record my opinion")
    form = examiner.dialog()
    assert form.conclusion.currentText() == ""
    examiner.record("Probably one writer")

    assert examiner.finding is not None
    assert [(each.conclusion, each.blind) for each in examiner.case.opinions] == [
        ("Probably one writer", True)
    ]


def test_a_look_at_the_hidden_finding_goes_on_record(examiner, scans):
    examiner.choose(*HIDE)
    examiner.compare(scans[0], scans[1])
    examiner.choose(*HIDE)
    examiner.choose(*HIDE)

    examiner.click("Record my opinion")
    examiner.record("One writer")

    assert not examiner.case.opinions[0].blind


def test_hand_in_a_report(worked, tmp_path):
    worked.click("Report")
    worked.name_file(tmp_path / "report")
    worked.choose("File", "Export report as JSON")
    worked.name_file(tmp_path / "report")

    pages = pypdfium2.PdfDocument(tmp_path / "report.pdf")
    text = " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())
    assert "24/117" in text
    assert "The <b>g</b> loops differ" in text
    assert (
        json.loads((tmp_path / "report.json").read_bytes())["finding"]["distance"] == worked.finding.distance
    )

    handed_in = (tmp_path / "report.pdf").read_bytes()
    worked.type(worked.window.notes.notes, "Later thoughts")
    time = f"{worked.case.reports[0].time.astimezone():%Y-%m-%d %H:%M}"
    worked.choose("File", "Reports handed in", f"{time}  report.pdf")
    worked.name_file(tmp_path / "again")
    assert (tmp_path / "again.pdf").read_bytes() == handed_in


def test_opening_a_case_changes_nothing_and_shows_a_new_finding_beside_the_stored_one(examiner, tmp_path):
    case = pair()
    earlier = replace(examine(case, READER), finding=examine(pair(1, 2), READER).finding)
    save_case(opined(logged(case, earlier), "Two writers"), tmp_path / "old.samehand")

    examiner.drop(examiner.window, tmp_path / "old.samehand")

    panel = examiner.window.finding
    assert not examiner.window.isWindowModified() and len(examiner.case.log) == 1
    assert (
        earlier.finding.statement in panel.earlier.text() and examiner.finding.score > earlier.finding.score
    )
    assert "the finding has changed" in panel.cautions.text()
    examiner.click("Read the stored finding")
    assert examiner.dialog().findChild(FindingView).finding == earlier.finding
    examiner.dialog().reject()
    examiner.click("Rely on this")
    assert uses(examiner.case) == ["exploring", "relied on"] and not panel.earlier.isVisible()


def test_a_case_of_the_first_format_opens_unchanged(examiner):
    examiner.drop(examiner.window, Path(__file__).parents[1] / "fixtures" / "version-1-photo.samehand")

    assert examiner.finding.known.name == "W1" and len(examiner.questioned.corrections.edits.exclusions) == 1
    assert not examiner.window.isWindowModified()
    assert "One writer" in examiner.window.notes.opinion.text()


def test_erase_a_scan_that_was_opened_by_mistake(examiner, scans, tmp_path):
    examiner.compare(scans[0], scans[3])
    put_aside(examiner)
    examiner.choose("Edit", "Erase a scan")
    examiner.dialog().scan.setCurrentIndex(1)
    examiner.type(examiner.dialog().reason, "From another case", enter=True)
    put_aside(examiner)
    kept_aside = [path.read_bytes() for path in recovery_folder().glob("*/*")]
    examiner.press("Ctrl+Z", "F8", "Ctrl+S")
    examiner.name_file(tmp_path / "case")

    for data in (tmp_path / "case.samehand").read_bytes(), b"".join(kept_aside):
        assert scans[0].read_bytes() in data and scans[3].read_bytes() not in data
    assert "From another case" in examiner.window.details.runs.table.topLevelItem(1).text(0)
