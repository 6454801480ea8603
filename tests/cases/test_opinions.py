import pytest

from samehand.cases.opinions import GONE, changes_since, standing
from samehand.cases.store import open_case, save_case
from samehand.errors import InputError
from samehand.evidence.limits import Limits
from tests.casework import asking, edited, id_of, named, opined, pair, run, switched, whole_case


def test_an_opinion_belongs_to_one_question_and_one_named_examiner():
    case = whole_case()
    first, second = asking(case, "Q1", "W1"), asking(case, "Q1", "W3")
    case = opined(
        opined(opined(opined(case, "Yes", first), "No", second), "Perhaps", first, "Examiner B"),
        "Surely",
        first,
    )
    assert [(each.examiner, each.conclusion) for each in standing(case, first)] == [
        ("Examiner A", "Surely"),
        ("Examiner B", "Perhaps"),
    ]
    assert [each.names for each in standing(case, second)] == [("Q1", "W3")] and len(case.opinions) == 4
    with pytest.raises(InputError, match="examiner's name"):
        opined(case, examiner=" ")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda case: edited(case, characters=50), "the questioned writing"),
        (lambda case: case.with_wipe("questioned", 30), "the questioned writing"),
        (lambda case: case.with_item(id_of(case, "Q1"), kind="digits"), "the questioned writing"),
        (lambda case: switched(case, 4), "compared with"),
        (lambda case: case.with_scan(named("more.png", 2, 2), "known", writer="W1"), "compared with"),
        (lambda case: case.with_settings(limits=Limits(same=5000)), "the limits"),
        (lambda case: case.with_calibration(None), "the calibration"),
        (lambda case: case.without(id_of(case, "W1")), GONE),
    ],
)
def test_an_opinion_is_marked_when_what_it_rested_on_changes_and_not_once_that_is_undone(change, words):
    case = opined(whole_case())
    (found,) = changes_since(case.opinions[0], change(case))
    assert words in found
    assert changes_since(case.opinions[0], change(case).back_to(case)) == ()


def test_names_other_items_and_saving_leave_an_opinion_standing(tmp_path):
    case = opined(edited(whole_case(), dpi=300, exclusions=(((0, 0), (9, 0), (9, 9.5)),)))
    case = case.with_item(id_of(case, "Q1"), label="Note").with_writer(id_of(case, "W1"), name="W9")
    save_case(edited(case, 1, characters=50).without(id_of(case, "W3")), tmp_path / "a.samehand")
    assert changes_since(case.opinions[0], open_case(tmp_path / "a.samehand")) == ()


def test_a_blind_opinion_rests_on_the_writing_alone():
    case = opined(pair().with_blind(True))
    assert changes_since(case.opinions[0], case.with_settings(method="hinge")) == ()


def test_an_opinion_is_blind_only_if_its_finding_was_never_shown():
    blind = run(pair().with_blind(True))
    assert blind.hidden and opined(blind).opinions[0].blind and not opined(blind).hidden
    assert not opined(run(pair()).with_blind(True)).opinions[0].blind
    assert not opined(blind.with_blind(False).with_blind(True)).opinions[0].blind
    assert [each.blind for each in opined(opined(blind)).opinions] == [True, False]
    again = opined(blind).without(blind.writers[0].id).with_scan(blind.pages[1].scan, "known")
    assert not opined(again).opinions[1].blind


def test_an_opinion_uncovers_its_own_question_and_for_its_own_examiner():
    case = opined(whole_case().with_blind(True))
    assert [question for question in case.questions() if not case.hides(question)] == [
        asking(case, "Q1", "W1")
    ]
    assert case.hidden and case.with_details(examiner="Examiner B").hides(asking(case, "Q1", "W1"))
