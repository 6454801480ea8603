import pytest

from samehand.cases import matrix as matrices
from samehand.cases import reader
from samehand.cases.examine import examine
from samehand.cases.matrix import matrix_of
from samehand.cases.reader import Reader
from samehand.evidence.limits import Limits
from samehand.evidence.verdicts import Verdicts
from tests.casework import READER, edited, id_of, named, pair, switched, whole_case


def figures(matrix):
    return {question: verdict.score for question, _, verdict in matrix.cells()}


def test_each_cell_says_what_its_comparison_says():
    case = whole_case().with_wipe("known", 100)
    matrix = matrix_of(case, READER)
    assert set(figures(matrix)) == set(case.questions()) and len(figures(matrix)) == 9
    for question, _, verdict in matrix.cells():
        finding = examine(case, READER, question=question).finding
        assert (verdict.decision, verdict.bounded) == (finding.decision, finding.bounded)
        assert verdict.score == pytest.approx(finding.score, abs=1e-3)
    assert matrix.ranked(id_of(case, "Q3")) == [(1, id_of(case, "W1")), (2, id_of(case, "W3"))]


def test_questioned_items_are_compared_without_any_writer():
    case = whole_case()
    case = case.without(*(writer.id for writer in case.writers))
    scores = figures(matrix_of(case, READER))
    assert len(scores) == 3 and max(scores, key=scores.get) == case.question(
        id_of(case, "Q3"), id_of(case, "Q1")
    )


@pytest.mark.parametrize(
    ("change", "cells", "pages"),
    [
        (lambda case: edited(case, 1, characters=70), 4, 1),
        (lambda case: edited(case, 3, characters=70), 3, 1),
        (lambda case: switched(case, 0), 0, 0),
        (lambda case: case.with_scan(named("Q4.png", 3, 3), "questioned"), 5, 1),
        (lambda case: case.with_settings(limits=Limits(same=5000)), 9, 0),
    ],
)
def test_a_change_costs_only_its_own_pages_and_cells(monkeypatch, change, cells, pages):
    case, rows, measured, row, measure = whole_case(), [], [], Verdicts.row, reader.measure
    earlier = matrix_of(case, READER)
    monkeypatch.setattr(Verdicts, "row", lambda *given: rows.append(given) or row(*given))
    monkeypatch.setattr(reader, "measure", lambda *given: measured.append(given) or measure(*given))
    refreshed = matrix_of(change(case), READER, earlier=earlier)
    assert len(rows) == cells and len(measured) <= pages
    afresh = matrix_of(change(case), READER)
    assert list(figures(refreshed).values()) == pytest.approx(list(figures(afresh).values()), abs=1e-3)


def test_measurements_stay_in_memory_and_ink_does_not(monkeypatch):
    monkeypatch.setattr(reader, "INKS", 0)
    case, forgetful = pair(), Reader(readings=0)
    matrix_of(case, forgetful)
    monkeypatch.setattr(reader, "read_page", lambda *_: 1 / 0)
    examination = examine(case, forgetful)
    assert examination.finding
    with pytest.raises(ZeroDivisionError):
        examination.inks("known")


def test_the_chance_of_a_false_same_adds_up_over_the_comparisons(monkeypatch):
    assert matrix_of(pair(), READER).risk is None
    reliability = examine(pair(), READER).finding.reliability
    monkeypatch.setattr(matrices, "reliability_at", lambda *_: reliability)
    risk, rate = matrix_of(whole_case(), READER).risk, reliability.false_same
    assert (risk.comparisons, risk.each, risk.any) == pytest.approx((9, rate.rate, 9 * rate.rate))
    assert risk.any_high == pytest.approx(min(9 * rate.high, 1)) and risk.any_high > rate.high
