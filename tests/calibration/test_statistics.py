import numpy as np
import pytest

from samehand.calibration import logistic, ratios, tables
from samehand.calibration.metrics import Weighted, equal_error_rate, shares_above
from samehand.evidence.fitted import BALANCES, LEVELS
from samehand.evidence.intervals import wilson
from samehand.evidence.ratio import TERMS


def even(values):
    return Weighted(values, np.ones(len(values)))


def drawn(seed, same, different, scale=1.0):
    """Log10 ratios that are exactly right at a scale of 1."""
    random = np.random.default_rng(seed)
    both = random.normal(4.5, 3, same), random.normal(-4.5, 3, different)
    return [scale * each / np.log(10) for each in both]


@pytest.mark.parametrize(("seed", "scale"), [(0, 1.0), (1, 3.0), (2, 0.5)])
def test_costs_and_bounds_agree_with_lir(seed, scale):
    from lir import metrics
    from lir.algorithms.bayeserror import elub
    from lir.data.models import LLRData

    same, different = drawn(seed, 150, 3000, scale)
    values, labels = np.concatenate([same, different]), np.repeat([1, 0], [150, 3000])
    theirs = LLRData(features=values, labels=labels)

    assert ratios.cllr(even(same), even(different)) == pytest.approx(metrics.cllr(theirs), abs=1e-9)
    assert ratios.least_cllr(even(same), even(different)) == pytest.approx(metrics.cllr_min(theirs), abs=1e-6)
    assert ratios.bounds(even(same), even(different), 150, 3000) == pytest.approx(
        elub(values, labels), abs=0.021
    )


def test_repeating_pairs_does_not_widen_the_bounds():
    same, different = np.full(30, 6.0), np.full(435, -6.0)
    once = ratios.bounds(even(same), even(different), 30, 435)
    assert ratios.bounds(even(np.tile(same, 50)), even(np.tile(different, 50)), 30, 435) == once
    assert once == pytest.approx((-np.log10(31), np.log10(436)), abs=0.035)


def test_the_equal_error_rate_of_two_normal_distributions():
    same, different = drawn(0, 20_000, 20_000)
    assert equal_error_rate(-same, -different) == pytest.approx(0.0668, abs=0.004)


def test_intervals_cover_the_truth_when_a_writers_pairs_go_together():
    random, writers = np.random.default_rng(0), np.repeat(np.arange(80), 25)
    covered, widths = [], []
    for _ in range(200):
        values = 0.9 * random.normal(size=80)[writers] + np.sqrt(0.19) * random.normal(size=len(writers))
        shares, worth = shares_above(values, writers, writers, np.array([1.0]))
        rate = wilson(shares[0], worth[0])
        covered.append(rate.low <= 0.1587 <= rate.high)
        widths.append(rate.high - rate.low)
    assert 0.91 <= np.mean(covered) <= 0.99
    assert np.mean(widths) < np.ptp([wilson(0.1587, 80).low, wilson(0.1587, 80).high])


def test_without_errors_a_rate_is_worth_its_writers_and_no_more():
    writers = np.repeat(np.arange(50), 100)
    shares, worth = shares_above(np.full(5000, 9.0), writers, writers, LEVELS)
    assert shares == pytest.approx(1)
    assert worth == pytest.approx(50)


def test_brinks_threshold_between_two_normal_distributions():
    random = np.random.default_rng(0)
    found = tables.parzen(even(random.normal(10, 1, 20_000)), even(random.normal(13, 1, 20_000)), 20_000)
    assert found[BALANCES == 0][0] == pytest.approx([11.5, 0.0668, 0.0668], abs=0.02)
    _, false_same, false_different = found[BALANCES == 1][0]
    assert false_different / false_same == pytest.approx(10, rel=0.15)


def test_the_regression_finds_the_true_ratio_and_takes_no_shared_pen_for_evidence():
    random, count = np.random.default_rng(0), 20_000
    same = np.arange(count) % 2 == 0
    terms = np.zeros((count, len(TERMS)))
    terms[:, 0] = 1
    pen = TERMS.index("pen difference")
    terms[:, pen] = random.random(count) < np.where(same, 0.2, 0.8)
    likeness = random.normal(3.0 * same, 1)

    crossing, steepness = logistic.fit_line(logistic.Evidence(terms, likeness, same, np.ones(count)), 500)

    assert crossing[0] == pytest.approx(1.5, abs=0.06)
    assert np.exp(steepness[0]) == pytest.approx(3 / np.log(10), rel=0.06)
    assert crossing[pen] == pytest.approx(0, abs=0.08)
