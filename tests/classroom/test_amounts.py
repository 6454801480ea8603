from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from samehand.classroom.amounts import error_curves, gauge_span, luck, step
from samehand.classroom.lesson import FEWEST_CHARACTERS, lesson_of, synthetic_lesson
from samehand.classroom.population import shipped_populations
from samehand.errors import InputError
from samehand.evidence.compare import compare
from samehand.ink.wipe import wipe
from samehand.methods import NAMES, method_named


def test_the_two_synthetic_pairs_are_decided_rightly_against_synthetic_writers(lesson):
    for each, decision in (lesson, "same"), (synthetic_lesson(same_writer=False), "different"):
        assert step(each, each.characters).finding.decision == decision
        assert each.calibration.synthetic
        assert "Synthetic" in each.source


def test_a_step_is_what_an_examiner_would_get_with_that_wipe(lesson):
    taken = step(replace(lesson, seed=7), 40, span=gauge_span(lesson))
    finding = compare([wipe(lesson.questioned, 40, 7)], [lesson.known], calibration=lesson.calibration)
    assert (taken.finding.score, taken.finding.decision) == (finding.score, finding.decision)
    assert taken.finding.gauge.distances == step(lesson, 200, span=gauge_span(lesson)).finding.gauge.distances
    assert step(lesson, 40, equal_amounts=True).known.characters.count == pytest.approx(40, abs=5)


@pytest.mark.parametrize("method", ["default", "hinge"])
def test_luck_spreads_more_with_less_text_and_each_draw_can_be_shown_again(lesson, method):
    lesson = replace(lesson, method=method)
    few, many = luck(lesson, 9, draws=15), luck(lesson, 196, draws=15)
    assert np.std([each.score for each in few.verdicts]) > np.std([each.score for each in many.verdicts])
    for seed in 3, 14:
        assert step(replace(lesson, seed=seed), 9).finding.score == few.verdicts[seed].score


def test_the_sliders_far_left_has_figures_and_decides_nothing(lesson):
    for seed, equal in product(range(8), (False, True)):
        finding = step(replace(lesson, seed=seed), FEWEST_CHARACTERS, equal).finding
        assert finding.gauge and finding.decision != "same"


def test_the_curve_is_the_findings_own_and_a_whole_known_page_helps(lesson):
    curves = error_curves(lesson)
    finding = compare([wipe(lesson.questioned, 16, 0)], [lesson.known], calibration=lesson.calibration)
    assert curves.at(finding.questioned.characters, False) == pytest.approx(finding.equal_error, abs=0.005)
    assert curves.at(16, True) > curves.at(16, False) > curves.at(200, False)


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


def test_brinks_findings_hold_on_the_shipped_writers():
    curves = {(each.method, each.equal_amounts): each for each in shipped_populations()[0].curves}

    def still_to_gain(method):
        return curves[method, True].at(100, "equal_error") - curves[method, True].at(200, "equal_error")

    assert still_to_gain("hinge") < min(0.015, still_to_gain("fraglets"), still_to_gain("brush"))
    for method in "default", "hinge", "fraglets":
        assert curves[method, True].at(16, "top_10") > curves[method, True].at(16, "top_1") + 0.1
        assert curves[method, True].at(16, "equal_error") > curves[method, False].at(16, "equal_error")
