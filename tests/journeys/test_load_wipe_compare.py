import json
import shutil
import threading

import msgspec
import pytest
from PIL import Image

from samehand.methods import NAMES
from samehand_app.cli import run
from samehand_app.presentation import wording
from samehand_app.window.dialogs.page_picker import PagePicker
from tests.patience import PATIENCE


def test_load_wipe_and_compare(examiner, scans):
    examiner.click("Open questioned")
    examiner.name_file(scans[0])
    assert examiner.finding is None
    assert "open a known sample" in examiner.window.finding.advice.text()

    examiner.drop(examiner.known, scans[1])
    whole = examiner.finding
    assert [sample.file for sample in whole.known.samples] == [scans[1].name]

    examiner.type(examiner.questioned.amounts.keep, 40, enter=True, wait=False)
    assert examiner.window.finding.stale.isVisible()
    assert not examiner.window.commands["Export report as PDF"].isEnabled()
    examiner.wait()
    assert examiner.finding.questioned.characters == pytest.approx(40, abs=6)
    assert examiner.finding.known.characters == whole.known.characters

    lines = examiner.ink(examiner.questioned).lines
    examiner.type(examiner.questioned.amounts.seed, 5, enter=True)
    assert [line.box for line in examiner.ink(examiner.questioned).lines] != [line.box for line in lines]

    examiner.press("Ctrl+Z")
    assert examiner.finding == whole
    assert examiner.questioned.amounts.keep.text() == "all"
    examiner.type(examiner.known.amounts.true_count, 111, enter=True)
    assert examiner.finding.known.characters == 111
    examiner.type(examiner.known.amounts.true_count, "", enter=True)
    assert examiner.finding == whole


@pytest.mark.parametrize("folder", ["csafe", "iam"])
def test_the_window_finds_what_the_command_line_finds(examiner, corpus, capsys, folder):
    writers = (sorted(writer.glob("*.[jp]*g")) for writer in sorted((corpus / folder).iterdir()))
    pages = next(pages for pages in writers if len(pages) > 1)[:2]
    assert run(["compare", *map(str, pages), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)

    finding = examiner.compare(*pages)

    assert printed["distance"] > 0
    assert json.loads(msgspec.json.encode(finding)) == printed


def test_a_folder_of_scans_and_folders_is_pooled_only_when_the_examiner_says_so(examiner, scans, tmp_path):
    (tmp_path / "known" / "second day").mkdir(parents=True)
    shutil.copy(scans[1], tmp_path / "known")
    shutil.copy(scans[2], tmp_path / "known" / "second day")

    assert examiner.compare(scans[0], tmp_path / "known") is None
    examiner.click("One writer")

    finding = examiner.finding
    assert {sample.file for sample in finding.known.samples} == {scans[1].name, scans[2].name}


def test_the_example_says_that_it_is_synthetic_and_makes_way_for_a_real_scan(example, scans):
    assert example.finding.decision == "same"
    assert "Synthetic" in example.window.welcome.synthetic.text()
    assert example.window.welcome.synthetic.isVisible()
    assert example.window.finding.view.figures[0].text() == wording.ratio_of(example.finding)

    example.drop(example.known, scans[3])

    assert [page.scan.name for page in example.case.pages] == [scans[3].name]
    assert example.case.calibration is None
    assert not example.window.welcome.synthetic.isVisible()


def test_files_that_cannot_be_read_are_named_and_what_was_open_stays(examiner, scans, tmp_path):
    before = examiner.compare(scans[0], scans[1])
    cut, empty = tmp_path / "cut &amp; torn.png", tmp_path / "empty.png"
    cut.write_bytes(scans[2].read_bytes()[:4000])
    empty.touch()

    examiner.drop(examiner.questioned, cut, empty, tmp_path / "gone.png")

    assert all(name in examiner.refusal for name in (cut.name, empty.name, "gone.png"))
    assert examiner.finding is before
    examiner.click("Dismiss")
    examiner.drop(examiner.known, empty, scans[2])
    assert examiner.refusal.count("\n") == 0
    assert len(examiner.finding.known.samples) == 2


def test_a_comparison_that_is_turned_away_shows_its_reason_and_no_figure(examiner, scans, tmp_path):
    finding = examiner.compare(scans[0], shutil.copy(scans[0], tmp_path / "again.png"))

    view = examiner.window.finding.view
    assert finding.log10_lr is None
    assert view.reasons.isVisible()
    assert finding.reasons[0] in view.reasons.text()
    assert not any(part.isVisible() for part in (*view.figures, view.gauge, view.curve, view.reliability))


def test_pick_pages_from_a_file_with_several(examiner, scans, tmp_path):
    first, *others = (Image.open(path) for path in scans[:3])
    first.save(tmp_path / "bundle.tif", save_all=True, append_images=others, dpi=(300, 300))
    examiner.drop(examiner.known, tmp_path / "bundle.tif")

    pages = examiner.dialog(PagePicker).pages
    for row in (2, 0):
        examiner.click_item(pages, pages.visualItemRect(pages.item(row)))
    examiner.click("Open 2 pages")

    assert [page.number for page in examiner.pages("known")] == [1, 3]
    examiner.press("Ctrl+PgDown")
    assert examiner.known.pages.currentText() == "Known writer: bundle, page 3"


def test_a_second_questioned_scan_is_not_pooled_with_the_first(examiner, scans):
    examiner.drop(examiner.window, scans[0], scans[1])
    examiner.type(examiner.questioned.amounts.keep, 40, enter=True)
    examiner.drop(examiner.questioned, scans[3])

    assert examiner.questioned.amounts.keep.text() == "all"
    assert [item.wipe.characters for item in examiner.case.items_by(0)] == [40, None]
    assert [sample.file for sample in examiner.finding.questioned.samples] == [scans[3].name]


def test_cancel_leaves_the_old_finding_marked_and_compare_again_mends_it(example, qtbot):
    release = threading.Event()
    example.window.worker.submit("slow", lambda _: release.wait(PATIENCE), lambda _: None)
    example.type(example.questioned.amounts.keep, 50, enter=True, wait=False)
    qtbot.waitUntil(example.window.status.cancel.isVisible)

    example.click("Cancel")
    release.set()

    assert example.finding is None
    assert example.window.finding.stale.isVisible()
    example.click("Compare again")
    assert example.finding.questioned.characters == pytest.approx(50, abs=8)


def test_a_finding_that_was_superseded_never_appears(example):
    shown = []
    example.window.results.changed.connect(lambda: shown.append(example.finding))
    for characters in (30, 60, 90):
        example.questioned.amounts.keep.setValue(characters)
    example.wait()

    assert {finding for finding in shown if finding} == {example.finding}
    assert len(example.case.runs) == 2


def test_all_methods_side_by_side(example):
    example.press("F7")
    methods = example.window.details.methods
    assert set(methods.findings) == set(NAMES)
    hinge = methods.findings["hinge"]
    assert methods.table.topLevelItem(NAMES.index("hinge")).text(2) == wording.figure(hinge.distance)
    assert {run.settings.method: run.finding for run in example.case.runs} == methods.findings
    assert (len(example.case.runs), example.case.runs[-1].finding) == (len(NAMES) + 1, example.finding)
    log = example.case.log
    example.press("F7", "F7")
    assert example.case.log == log

    example.choose("Compare", "Method", "hinge")

    assert example.finding == hinge
    assert example.window.method_bar.method.currentText() == "hinge"


def test_a_labs_limits_decide_and_carry_over_to_new_cases(example):
    example.click("Limits")
    form = example.dialog()
    example.type(form.same, 1, enter=True)
    assert "above 1" in form.problem.text()

    example.type(form.same, 50000)
    example.click("Start new cases with these")
    example.click("Apply")

    assert example.finding.decision == "inconclusive"
    example.press("Ctrl+N")
    assert example.case.settings.limits.same == 50000


def test_the_shipped_calibration_meets_the_error_rates_on_offer(examiner, scans):
    examiner.compare(scans[0], scans[1])
    examiner.click("Limits")
    form = examiner.dialog()
    form.same.setValue(2)
    examiner.click("Work out the limits")
    assert form.problem.isHidden() and form.same.value() > 2, form.problem.text()
