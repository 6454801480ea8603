import pytest
from PySide6.QtWidgets import QDialogButtonBox, QInputDialog, QLabel

from samehand.cases.opinions import standing
from samehand.cases.store import open_case, save_case
from tests.cases.test_bench import charted
from tests.casework import opined, run


@pytest.fixture
def first(tmp_path):
    """Examiner A's case, with a finding, clips and an opinion."""
    save_case(opined(run(charted()), "Surely one writer"), tmp_path / "first.samehand")
    return tmp_path / "first.samehand"


def at(start, path):
    examiner = start()
    examiner.drop(examiner.window, path)
    return examiner


def may_accept(form):
    return form.buttons.button(QDialogButtonBox.StandardButton.Ok).isEnabled()


def test_a_case_is_reviewed_blind_merged_and_signed_off(start, first, tmp_path):
    owner, copy = at(start, first), tmp_path / "copy.samehand"
    owner.choose("Review", "Export a review copy")
    owner.name_file(copy)

    reviewer = at(start, copy)
    assert reviewer.finding is None and reviewer.window.welcome.review.isVisible()
    reviewer.press("Ctrl+1", "U")
    reviewer.drag(reviewer.questioned, (600, 300))
    reviewer.dialog(QInputDialog).setTextValue("Examiner B")
    reviewer.dialog(QInputDialog).accept()
    reviewer.click("Record my opinion")
    reviewer.record("Unsure", "Examiner A")
    assert not may_accept(reviewer.dialog())
    reviewer.record("Unsure", "Examiner B")
    reviewer.choose("File", "Save case")
    assert reviewer.finding is not None

    owner.choose("Review", "Merge a review")
    owner.name_file(copy)
    owner.click("Later")
    owner.press("Ctrl+Z")
    assert not owner.case.reviews and len(owner.case.opinions) == 1 and len(owner.case.observations) == 2
    owner.press("Ctrl+Y")
    owner.choose("Review", "Sign off the review")
    form = owner.dialog()
    shown = [label.text() for label in form.findChildren(QLabel)]
    assert "Surely one writer" in shown and "Unsure" in shown
    (answer,) = form.answers.values()
    answer.setCurrentText("Disagrees")
    owner.type(form.signature, "Examiner B")
    assert not may_accept(form)
    owner.type(form.comment, "Too little text")
    owner.click("Sign off")
    assert not owner.window.state.history.canUndo()
    owner.choose("File", "Save case")

    case = open_case(first)
    assert [(o.examiner, o.blind) for o in standing(case)] == [("Examiner A", False), ("Examiner B", True)]
    assert [each.author for each in case.observations] == ["Examiner A", "Examiner A", "Examiner B"]
    assert "disagrees with 1 opinion" in owner.window.notes.opinion.text()
    assert case.reviews[0].sign_off.comment == "Too little text"


def test_a_second_examiner_on_the_same_file_neither_sees_nor_takes_over_the_first_opinion(start, first):
    second = at(start, first)
    second.choose("Compare", "Hide the finding until my opinion is recorded")
    assert second.finding is None and "Surely" not in second.window.notes.opinion.text()
    assert not second.questioned.view.overlays["marks"].marks

    second.click("Record my opinion")
    assert second.dialog().examiner.text() == ""
    second.record("Unsure", "Examiner A")
    assert not may_accept(second.dialog()) and second.dialog().revises.isVisible()
    second.record("Unsure", "Examiner B")

    assert [each.conclusion for each in standing(second.case)] == ["Surely one writer", "Unsure"]
    assert second.finding is not None and second.questioned.view.overlays["marks"].marks
