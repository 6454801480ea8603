from dataclasses import replace

import numpy as np
import pytest

from samehand.classroom import exercise
from samehand.classroom.amounts import gauge_span, luck, step
from samehand.classroom.lesson import lesson_of, synthetic_lesson
from samehand.classroom.pen import Change, trade_of
from samehand.classroom.population import shipped_populations
from samehand.errors import InputError
from samehand.evidence.compare import compare
from samehand.ink.wipe import wipe
from samehand.methods import NAMES, method_named
from samehand.simulation.synthetic import synthetic_scan


@pytest.fixture(scope="module")
def lesson():
    return synthetic_lesson(same_writer=True)


def test_the_two_synthetic_pairs_are_decided_rightly_against_synthetic_writers(lesson):
    for each, decision in (lesson, "same"), (synthetic_lesson(same_writer=False), "different"):
        assert step(each, each.characters).finding.decision == decision
        assert each.calibration.synthetic
        assert "Synthetic" in each.source


def test_a_step_is_what_an_examiner_would_get_with_that_wipe(lesson):
    taken = step(replace(lesson, seed=7), 40, span=gauge_span(lesson, False))
    finding = compare([wipe(lesson.questioned, 40, 7)], [lesson.known], calibration=lesson.calibration)
    assert (taken.finding.score, taken.finding.decision) == (finding.score, finding.decision)
    assert (
        taken.finding.gauge.distances
        == step(lesson, 200, span=gauge_span(lesson, False)).finding.gauge.distances
    )
    assert step(lesson, 40, equal_amounts=True).known.characters.count == pytest.approx(40, abs=5)


def test_luck_spreads_more_with_less_text_and_each_draw_can_be_shown_again(lesson):
    lesson = replace(lesson, method="hinge")
    few, many = luck(lesson, 9, draws=15), luck(lesson, 196, draws=15)
    assert np.std([each.score for each in few.verdicts]) > np.std([each.score for each in many.verdicts])
    assert few.flipped > many.flipped
    for seed in 3, 14:
        assert step(replace(lesson, seed=seed), 9).finding.score == few.verdicts[seed].score


@pytest.mark.parametrize("method", ["default", "hrunw"])
def test_a_threshold_trades_one_error_for_the_other(lesson, method):
    lesson = replace(lesson, method=method)
    trade, own = trade_of(lesson), step(lesson, lesson.characters).finding.thresholds[0]
    assert (np.diff(trade.false_accepts) >= 0).all()
    assert (np.diff(trade.false_rejects) <= 0).all()
    assert min(trade.false_rejects[0], trade.false_accepts[-1]) > 0.5
    at_own = [each[trade.own] for each in (trade.thresholds, trade.false_accepts, trade.false_rejects)]
    assert at_own == pytest.approx([own.distance, own.false_same, own.false_different], abs=1e-4)


def test_a_method_breaks_only_where_the_pen_takes_it_across_the_old_threshold(lesson):
    from msgspec.structs import replace

    before = replace(step(lesson, 100).finding, distance=0.5, threshold=1.0)
    assert Change(before, replace(before, distance=1.5, threshold=2.0)).breaks
    assert not Change(before, replace(before, distance=0.9, threshold=0.1)).breaks
    assert not Change(before, replace(before, distance=None)).breaks


def test_a_blank_page_is_no_lesson(lesson):
    with pytest.raises(InputError, match="no handwriting"):
        lesson_of([replace(lesson.questioned, lines=())], [lesson.known])


def test_the_shipped_curves_are_those_of_the_installed_methods():
    first = shipped_populations()[0]
    assert {(curve.method, curve.equal_amounts) for curve in first.curves} == {
        (m, e) for m in NAMES for e in (True, False)
    }
    for curve in (curve for each in shipped_populations() for curve in each.curves):
        assert curve.version == method_named(curve.method).version, "run resources/make_population.py again"
    hinge = next(curve for curve in first.curves if curve.method == "hinge")
    assert hinge.at(4, "equal_error") > hinge.at(100, "equal_error")


def test_a_folder_is_dealt_by_its_seed_past_unreadable_pages_and_scored_by_amount(tmp_path):
    for writer in 3, 8:
        (tmp_path / str(writer)).mkdir()
        with pytest.raises(InputError):
            exercise.folder_deck(tmp_path)
        for seed in 1, 2:
            (tmp_path / str(writer) / f"{seed}.png").write_bytes(synthetic_scan(writer, seed, 60).data)
        (tmp_path / str(writer) / "cut off.png").write_bytes(b"\x89PNG")
    deck = exercise.folder_deck(tmp_path)
    tasks = [exercise.deal(deck, number, 1) for number in range(12, 20)]

    assert {task.same_writer for task in tasks} == {True, False}
    assert all(task.questioned.file != task.known.file for task in tasks if task.same_writer)
    assert [task.questioned.characters.count for task in tasks] == pytest.approx([25] * 4 + [16] * 4, abs=3)
    assert "cut off.png" in " ".join(reason for task in tasks for reason in task.skipped)
    again = exercise.deal(deck, 12, 1)
    assert (again.writers, again.finding) == (tasks[0].writers, tasks[0].finding)

    answers = [exercise.Answer(task, task.same_writer != (n > 4), 0.75) for n, task in enumerate(tasks)]
    figures = [
        (each.amount, each.pairs, each.wrong, each.expected_wrong) for each in exercise.results(answers)
    ]
    assert figures == [(25, 4, 0, 0.25), (16, 4, 0.75, 0.25)]
