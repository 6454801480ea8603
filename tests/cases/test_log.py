import pytest

from samehand.cases.examine import examine
from samehand.cases.log import erased, logged_matrix, not_relying_on, relies_on, relying_on, scans_in, uses
from samehand.cases.matrix import matrix_of
from samehand.cases.replay import replay
from samehand.cases.store import open_case, save_case
from samehand.errors import InputError
from tests.casework import READER, asking, edited, id_of, opined, pair, run, scan, whole_case, without


def test_the_log_tells_exploring_from_the_run_that_is_relied_on():
    case = run(pair().with_details(examiner="Examiner A"))
    whole, wiped = examine(case, READER), examine(case.with_wipe("known", 40), READER)
    case = relying_on(case, whole)
    assert uses(run(case.with_wipe("known", 40))) == ["relied on", "exploring"]
    case = relying_on(case, wiped)
    assert uses(case) == ["relied on earlier", "relied on"] and not relies_on(case, whole)
    assert relying_on(case, wiped) is case
    assert uses(not_relying_on(case, case.question())) == ["relied on earlier"] * 2
    assert {line.entry.examiner for line in case.log} == {"Examiner A"}


def test_a_matrix_that_is_shown_is_logged_as_far_as_it_changed():
    def shown(case):
        return logged_matrix(case, matrix_of(case, READER))

    case = shown(whole_case())
    assert len(case.log[0].entry.cells) == 3 * 2 + 3 and shown(case) is case
    case = shown(edited(case, 1, characters=70))
    pairs = ("Q1", "Q2"), ("Q2", "W1"), ("Q2", "W3"), ("Q2", "Q3")
    assert {cell.question for cell in case.log[1].entry.cells} == {asking(case, *each) for each in pairs}
    assert scan(3, 2).sha256 in scans_in(case.without(id_of(case, "W3")))

    blind = shown(opined(whole_case().with_blind(True)))
    assert [cell.question for cell in blind.log[0].entry.cells] == [blind.question()]


def test_a_comparison_of_two_questioned_items_replays():
    case = whole_case()
    case = case.with_wipe("questioned", 60, question=asking(case, "Q3", "W1"))
    (replayed,) = replay(run(case, asking(case, "Q1", "Q3")))
    assert replayed.agrees and replayed.repeated.propositions == replayed.stored.propositions


@pytest.mark.parametrize("removed", [False, True])
def test_an_erased_scan_leaves_its_hash_and_the_reason_and_no_byte(tmp_path, removed):
    case, wrong, path = run(pair(1, 2)), scan(2, 2), tmp_path / "a.samehand"
    save_case(case, path)
    with pytest.raises(InputError, match="needs a reason"):
        erased(case, wrong.sha256, " ")
    save_case(erased(without(case, 1) if removed else case, wrong.sha256, "Another case's"), path)

    opened = open_case(path)
    assert wrong.data[2000:2040] not in path.read_bytes() and list(scans_in(opened)) == [scan(1, 1).sha256]
    assert (opened.log[-1].entry.sha256, opened.log[-1].entry.reason) == (wrong.sha256, "Another case's")
    assert opened.runs == case.runs

    save_case(without(run(opened.with_scan(wrong, "known")), 1), path)
    assert open_case(path).evidence[wrong.sha256] == wrong.data
