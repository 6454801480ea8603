"""What docs/lesson.md says of Kore and Apte's paper."""

from dataclasses import replace

import numpy as np
import pytest

from samehand.classroom.pen import pen_spreads, redrawn
from samehand.classroom.population import KORE_ACCURACIES, shipped_populations
from samehand.classroom.threshold import trade_of, two_sample_threshold
from samehand.evidence.compare import compare
from samehand.methods import method_named
from samehand.simulation.pens import with_pen


def test_a_felt_tip_breaks_run_length_and_spares_the_chain_code(deck):
    spreads = pen_spreads(deck, "felt-tip", 0, writers=10)
    assert spreads["run-length"].rejected[1] >= 0.9
    assert spreads["hcc"].rejected[1] <= 0.5
    assert spreads["hcc"].rejected[0] <= 0.2


def test_the_peak_of_the_runs_follows_the_pen_and_the_chain_code_hardly_does(lesson):
    runs, chains = (
        [method_named(name).profile([ink]) for ink in (lesson.questioned, redrawn(lesson))]
        for name in ("run-length", "hcc")
    )
    assert runs[1].argmax() > runs[0].argmax() + 2
    assert np.abs(chains[0] - chains[1]).sum() < np.abs(runs[0] - runs[1]).sum() / 5


@pytest.mark.parametrize("method", ["default", "hcc"])
def test_a_threshold_trades_one_error_for_the_other(lesson, method):
    lesson = replace(lesson, method=method)
    trade, finding = trade_of(lesson), compare([redrawn(lesson)], [lesson.known], method, lesson.calibration)
    assert (np.diff(trade.false_accepts) >= 0).all()
    assert (np.diff(trade.false_rejects) <= 0).all()
    assert np.add(trade.false_accepts, trade.false_rejects).min() > 0
    own = finding.thresholds[0]
    at_own = [each[trade.own] for each in (trade.thresholds, trade.false_accepts, trade.false_rejects)]
    assert at_own == pytest.approx([own.distance, own.false_same, own.false_different], abs=1e-4)

    samples = [lesson.known, with_pen(lesson.second_known, lesson.pen, lesson.seed + 1)]
    theirs = compare([lesson.questioned], samples, method, lesson.calibration).thresholds[-1]
    assert (theirs.rule, theirs.distance) == (
        "two-sample",
        pytest.approx(trade.thresholds[trade.two_sample], rel=1e-3),
    )


def test_one_known_page_is_split_into_two_samples_unless_it_is_one_line(lesson):
    alone = replace(lesson, second_known=None)
    assert two_sample_threshold(alone) > 0
    assert (
        two_sample_threshold(replace(alone, known=replace(alone.known, lines=alone.known.lines[:1]))) is None
    )


def test_the_papers_results_on_the_shipped_writers():
    results = {each.method: each for each in shipped_populations()[0].pens if each.pen == "felt-tip"}
    assert results["hcc"].two_sample.rate == pytest.approx(KORE_ACCURACIES["hcc"], abs=0.05)
    assert results["run-length"].two_sample.rate == pytest.approx(0.5, abs=0.05)
    best = results["default"]
    assert best.common.rate > 0.9
    assert (best.two_sample.rate, best.false_rejects.rate) == pytest.approx((0.75, 0.5), abs=0.1)
