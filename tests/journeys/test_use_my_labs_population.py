import shutil

import pytest
from PySide6.QtWidgets import QMessageBox

from samehand.evidence.calibration import example_calibration, load_calibration, shipped_calibration_path
from samehand.evidence.limits import Limits
from samehand_app.window import settings
from samehand_app.window.controllers.new_case import remember_calibration, remember_limits
from samehand_app.window.dialogs.calibrate import CalibrateForm
from tests.casework import setup


def fit(examiner, folder, path):
    examiner.choose("Compare", "Calibrate and validate")
    form = examiner.dialog(CalibrateForm)
    assert not form.fit_button.isEnabled()
    examiner.type(form.writers.path, folder)
    examiner.type(form.population, "Our clerks")
    examiner.click("Fit and save")
    examiner.name_file(path)
    return form


def test_too_few_writers_are_refused(examiner, scans, tmp_path):
    (tmp_path / "clerks" / "one").mkdir(parents=True)
    for scan in scans[:2]:
        shutil.copy(scan, tmp_path / "clerks" / "one")

    form = fit(examiner, tmp_path / "clerks", tmp_path / "ours")

    assert "Too few writers" in form.outcome.text()
    assert not form.use_button.isEnabled()
    assert not list(tmp_path.glob("ours*"))


def test_fit_a_calibration_and_use_it(examiner, scans, tmp_path, monkeypatch):
    def quick_fit(folders, method, population, progress, skipped):
        assert (folders, population) == ([tmp_path], "Our clerks")
        skipped("torn.png: is cut off")
        return example_calibration(method)

    monkeypatch.setattr("samehand.calibration.calibrate.calibrate", quick_fit)
    shipped = examiner.compare(scans[0], scans[1])

    form = fit(examiner, tmp_path, tmp_path / "ours")
    assert "torn.png" in form.outcome.text()
    examiner.click("Use it for this case")

    assert examiner.finding.calibration == load_calibration(tmp_path / "ours.calibration").sha256
    assert "ours.calibration" in examiner.window.method_bar.calibration.text()
    examiner.choose("Compare", "Use the shipped calibration")
    assert examiner.finding == shipped


def test_a_calibration_brings_its_method_and_can_start_new_cases(examiner, tmp_path):
    ours = shutil.copy(shipped_calibration_path("hinge", synthetic=True), tmp_path / "ours.calibration")
    (tmp_path / "cut.calibration").write_bytes(ours.read_bytes()[:500])
    for name in ("ours.calibration", "cut.calibration"):
        examiner.choose("Compare", "Use a lab's calibration")
        examiner.name_file(tmp_path / name)
    assert "cut.calibration: is damaged" in examiner.refusal
    assert examiner.case.settings.method == "hinge"

    examiner.choose("Compare", "Method", "hcc")
    assert examiner.case.calibration.name != ours.name
    examiner.choose("Compare", "Method", "hinge")
    examiner.choose("Compare", "Start new cases with this calibration")
    examiner.press("Ctrl+N")

    assert (examiner.case.settings.method, examiner.case.calibration.data) == ("hinge", ours.read_bytes())


@pytest.fixture
def remembered(own_desk):
    """The file in which the lab's calibration is kept for new cases."""
    remember_calibration(setup())
    remember_limits(Limits(same=500))
    return settings.path().with_name("new-cases.calibration")


def test_a_remembered_calibration_that_is_gone_stops_the_start_until_it_is_back(remembered, start):
    away, begun = remembered.rename(remembered.with_name("away")), []
    examiner = start()
    examiner.window.once_begun(lambda: begun.append(examiner.case))
    examiner.click("Try again")
    assert setup().calibration.name in examiner.dialog(QMessageBox).text() and not begun

    away.rename(remembered)
    examiner.click("Try again")

    assert [(case.calibration, case.settings.limits.same) for case in begun] == [(setup().calibration, 500)]


@pytest.mark.parametrize("limits", ["", '{"same":5', '{"same":0.5}', '{"sane":500}'])
def test_remembered_limits_that_are_damaged_give_way_only_when_asked(remembered, examiner, limits):
    settings.settings().setValue("limits", limits)
    before = examiner.case
    examiner.press("Ctrl+N")
    assert "The limits" in examiner.dialog(QMessageBox).text()
    examiner.click("Cancel")
    assert examiner.case is before

    examiner.press("Ctrl+N")
    examiner.click("Use the shipped ones")

    assert (examiner.case.calibration, examiner.case.settings.limits) == (setup().calibration, Limits())


def test_scans_that_replace_the_example_wait_for_the_answer(remembered, example, scans):
    remembered.unlink()
    example.drop(example.window, *scans[:2])
    assert example.window.state.example
    example.click("Use the shipped ones")
    assert [page.scan.name for page in example.case.pages] == [scan.name for scan in scans[:2]]


def test_damaged_settings_stop_the_start_and_stay_as_they_are(remembered, start):
    settings.path().write_bytes(bytes(300))
    examiner = start()
    assert "window.ini: is damaged" in examiner.dialog(QMessageBox).text()
    examiner.click("Quit")
    assert not examiner.window.isVisible() and settings.path().read_bytes() == bytes(300)


def test_a_damaged_remembered_calibration_gives_no_finding(remembered, start, scans):
    remembered.write_bytes(remembered.read_bytes()[:500])
    examiner = start()
    assert examiner.compare(*scans[:2]) is None and not examiner.case.log
    assert "is damaged" in examiner.window.finding.advice.text()


def test_a_validation_with_nothing_to_judge_says_so_and_writes_nothing(examiner, tmp_path):
    (tmp_path / "others").mkdir()
    examiner.choose("Compare", "Calibrate and validate")
    form = examiner.dialog(CalibrateForm)
    examiner.type(form.others.path, tmp_path / "others")

    examiner.click("Validate and save the report")
    examiner.name_file(tmp_path / "validation")

    assert str(tmp_path / "others") in form.outcome.text()
    assert not list(tmp_path.glob("validation.*"))
