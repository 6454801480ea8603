import pytest
from PySide6.QtCore import Qt

from samehand.cases.entries import Overview
from samehand.cases.log import uses
from samehand_app.presentation import wording
from tests.casework import asking, id_of, setup, written

FILES = {
    "notes/Q1": (1, 1),
    "notes/Q2": (2, 1),
    "known/W1/K1-1": (1, 2),
    "known/W1/K1-2": (1, 3),
    "known/W2/K2-1": (2, 2),
}


@pytest.fixture
def folder(tmp_path):
    for name, (writer, seed) in FILES.items():
        written(tmp_path / f"{name}.png", writer, seed)
    return tmp_path


def begin(examiner, folder, case):
    examiner.window.state.open(case)
    examiner.drop(examiner.window, folder / "notes", folder / "known")
    return examiner


@pytest.fixture
def working(examiner, folder):
    return begin(examiner, folder, setup())


def index(examiner, *names):
    return examiner.window.details.matrix.cells.index_of(asking(examiner.case, *names))


def open_cell(examiner, *names):
    table = examiner.window.details.matrix.table
    examiner.click_item(table, table.visualRect(index(examiner, *names)))


def select(examiner, name):
    items = examiner.window.items
    items.scrollToItem(items.rows[id_of(examiner.case, name)])
    examiner.click_item(items, items.visualItemRect(items.rows[id_of(examiner.case, name)]))


def test_a_folder_of_folders_makes_the_writers_and_a_cell_opens_its_comparison(working):
    matrix = working.window.details.matrix
    assert [writer.name for writer in working.case.writers] == ["W1", "W2"] and matrix.isVisible()
    assert "Each of these 5 comparisons is another chance" in matrix.note.text()

    for names, label in (("Q2", "W2"), "W2: K2-1"), (("Q1", "Q2"), "Q2"), (("Q1", "W1"), "W1: K1-1"):
        open_cell(working, *names)
        finding = working.finding
        assert (finding.questioned.name, finding.known.name) == names
        assert working.known.pages.currentText() == label
        assert index(working, *names).data() == f"{finding.decision}\n{wording.ratio_of(finding)}"

    working.click("Rely on this")
    assert "relied on" in index(working, "Q1", "W1").data()
    assert uses(working.case).count("relied on") == 1 and len(working.case.runs) == 3
    assert any(isinstance(line.entry, Overview) for line in working.case.log)
    working.type(working.questioned.amounts.true_count, 99, enter=True)
    assert (
        "relied on" not in index(working, "Q1", "W1").data() and not working.window.finding.rely.isChecked()
    )


def test_an_edit_takes_down_its_own_cells_until_they_are_judged_again(working):
    other = index(working, "Q2", "W2").data()
    working.type(working.questioned.amounts.keep, 20, enter=True, wait=False)
    assert (index(working, "Q1", "W2").data(), index(working, "Q2", "W2").data()) == ("…", other)
    working.wait()
    assert index(working, "Q1", "W1").data().endswith(wording.ratio_of(working.finding))


def test_another_person_s_sample_is_pointed_out_and_can_be_given_to_its_writer(working, folder):
    working.drop(working.known, written(folder / "K1-3.png", 3, 2))
    assert "samples disagree" in working.window.details.matrix.cells.headerData(0, Qt.Orientation.Horizontal)
    working.press("F4")
    samples = working.window.details.samples
    assert [samples.table.topLevelItem(row).text(5) for row in range(3)] == [
        "fits",
        "fits",
        "unlike the others",
    ]
    assert "do not look like one person's" in samples.note.text()

    select(working, "K1-3")
    working.press("F2")
    form = working.dialog()
    working.type(form.label, "K3-1")
    working.type(form.description, "A card")
    assert form.kind.currentText().startswith("As recognised: ")
    form.kind.setCurrentText("Capitals")
    form.writer.setCurrentText("A new writer")
    working.click("Apply")
    assert "needs a name" in form.problem.text()
    working.type(form.new_writer, "W3", enter=True)

    item = working.case.item(id_of(working.case, "K3-1"))
    assert (working.finding.known.name, item.kind, item.details.description) == ("W3", "capitals", "A card")
    assert "capitals (set" in working.window.items.rows[item.id].text(0)


def test_an_opinion_stays_with_its_question_and_is_marked_when_that_changes(working):
    working.press("Ctrl+Shift+O")
    working.record("W1 wrote it")
    open_cell(working, "Q1", "W2")
    assert "No opinion on this question" in working.window.notes.opinion.text()

    select(working, "K1-2")
    assert "W1 wrote it" in working.window.notes.opinion.text()
    working.press("Del")
    assert "out of date" in working.window.finding.cautions.text()
    assert "old opinion" in index(working, "Q1", "W1").data()
    working.press("Ctrl+Z")
    assert not working.window.finding.cautions.isVisible()


def test_a_blind_case_uncovers_one_question_at_a_time(examiner, folder):
    working = begin(examiner, folder, setup().with_blind(True))
    working.click("Record my opinion")
    working.record("W1 wrote it")
    assert working.finding and index(working, "Q1", "W2").data() == "hidden"
    open_cell(working, "Q2", "W1")
    working.press("F4")
    assert working.finding is None and working.window.details.samples.table.topLevelItemCount() == 0


def test_folders_of_one_name_are_not_pooled_and_one_dropped_again_adds_nothing(working, folder):
    items = working.case.items
    working.drop(working.known, folder / "known")
    assert working.case.items == items
    working.drop(working.known, written(folder / "other" / "W1" / "a.png", 3, 2).parent)
    assert [writer.name for writer in working.case.writers] == ["W1", "W2", "W1 (2)"]
