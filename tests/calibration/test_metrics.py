import numpy as np
import pytest

from samehand.calibration.metrics import (
    Pairs,
    equal_error,
    equal_error_figure,
    equal_error_rate,
    error_figures,
    mean_figure,
    ranks,
    top_n_figures,
    writer_weights,
)
from samehand.evidence.finding import Rate

WRITERS = np.arange(120) // 3
OTHERS = ~np.eye(120, dtype=bool)
SAME = WRITERS[:, None] == WRITERS


def noisy(seed=0, apart=2.5):
    """Two repeats, in which some writers vary more than others."""
    random = np.random.default_rng(seed)
    return random.normal(size=(2, 120, 120)) + np.where(SAME, random.normal(size=40)[WRITERS], apart)


@pytest.mark.parametrize(
    ("same", "different", "rate"),
    [
        ([1, 2], [3, 4], 0),
        ([3, 4], [1, 2], 1),
        ([1, 1], [1, 1, 1], 0.5),
        ([1, 2, 3, 6], [4, 5, 7, 8], 0.25),
        ([1, 2, 3, 5], [4, *range(6, 15)], 0.1),
    ],
)
def test_equal_error_rate_of_small_cases(same, different, rate):
    assert equal_error_rate(np.array(same), np.array(different)) == pytest.approx(rate)


def test_two_normal_distributions_meet_halfway():
    random = np.random.default_rng(0)
    rate, threshold = equal_error(random.normal(0, 1, 50_000), random.normal(2, 1, 50_000))
    assert (rate, threshold) == pytest.approx((0.1587, 1), abs=0.01)


def test_without_errors_the_threshold_is_in_the_middle_of_the_gap():
    assert equal_error(np.array([1, 2]), np.array([4, 9])) == (0, 3)


def test_a_draw_is_the_rate_of_the_pairs_repeated_by_their_writers_weights():
    pairs, weights = Pairs.of(noisy(), WRITERS, WRITERS, OTHERS), writer_weights(40, draws=12)
    figure, (accepts, rejects) = equal_error_figure(pairs, weights), error_figures(pairs, 1.0, weights)
    for draw, row in enumerate(weights.astype(int)):
        same = np.repeat(pairs.distances, row[pairs.known] * pairs.same, axis=1)
        different = np.repeat(pairs.distances, row[pairs.known] * row[pairs.questioned] * ~pairs.same, axis=1)
        assert figure.draws[draw] == pytest.approx(equal_error_rate(same, different), abs=0.003)
        assert (accepts.draws[draw], rejects.draws[draw]) == pytest.approx(
            (np.mean(different <= 1), np.mean(same > 1))
        )


def test_more_repeats_of_the_same_writers_do_not_narrow_an_interval():
    weights, distances = writer_weights(40), noisy()
    once, often = (
        equal_error_figure(
            Pairs.of(np.tile(distances, (times, 1, 1)), WRITERS, WRITERS, OTHERS), weights
        ).rate
        for times in (1, 5)
    )
    assert once.low < once.rate < once.high
    assert (often.low, often.high) == pytest.approx((once.low, once.high), abs=1e-3)


def test_a_paired_interval_shows_a_gain_that_two_intervals_hide():
    weights = writer_weights(40)
    worse, better = (
        equal_error_figure(Pairs.of(noisy(apart=apart), WRITERS, WRITERS, OTHERS), weights)
        for apart in (2.5, 2.8)
    )
    assert better.rate.high > worse.rate.low
    assert (better - worse).rate.high < 0


def test_two_writers_are_enough_for_a_figure():
    writers = np.array([0, 0, 1])
    distances = np.array([[0, 1, 5], [1, 0, 5], [5, 5, 0.0]])
    figure = equal_error_figure(
        Pairs.of(distances, writers, writers, ~np.eye(3, dtype=bool)), writer_weights(2)
    )
    assert figure.rate == Rate(0, 0, 0)


def test_no_errors_among_100_writers_leave_room_for_clopper_and_pearsons_bound():
    weights = writer_weights(100)
    never, always = (mean_figure(np.full(100, each), np.arange(100), weights) for each in (False, True))
    assert never.rate_among(100).high == pytest.approx(1 - always.rate_among(100).low)
    assert 0.0362 <= never.rate_among(100).high < 0.038


def test_a_hit_list_holds_only_valid_pages_and_a_tie_counts_against():
    distances = np.array([[0, 5, 1, 2], [5, 0, 5, 9], [1, 5, 0, 3], [2, 9, 3, 0.0]])
    writers, valid = np.array([0, 0, 1, 2]), ~np.eye(4, dtype=bool)
    assert ranks(distances, writers[:, None] == writers, valid)[:2].tolist() == [3, 2]
    tops = top_n_figures(distances, writers, valid, (1, 2, 3), writer_weights(3))
    assert [top.value for top in tops] == [0, 0.5, 1]


def test_the_interval_of_a_mean_is_that_of_its_writers_not_of_its_items():
    rate = mean_figure(np.arange(1000) < 500, np.arange(1000) // 10, writer_weights(100)).rate
    assert (rate.low, rate.rate, rate.high) == pytest.approx((0.4, 0.5, 0.6), abs=0.015)
