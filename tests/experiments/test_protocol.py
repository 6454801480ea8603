"""The splits, thresholds and minima, on numbers whose answer is known."""

from pathlib import Path

import numpy as np
import pytest

from samehand.calibration.metrics import writer_weights
from samehand.corpus import CorpusPage
from samehand.evidence.finding import Rate
from samehand.experiments.amounts import minima
from samehand.experiments.groups import groups_of
from samehand.experiments.measuring import Measured
from samehand.experiments.thresholds import common_errors, two_sample_errors
from samehand.experiments.values import BRINK_AMOUNTS, AmountRow, Plan


def page(name, characters=300, bitonal=False, fold=0):
    listed = CorpusPage(Path(name), "corpus", name, name[0], fold)
    return Measured(listed, name, characters, bitonal, False, (), {})


def pairs_of(group, pages):
    return {(pages[q].page.name, pages[k].page.name) for q, k in np.argwhere(group.valid)}


def all_pairs(writers, each):
    pages = [page(f"{chr(65 + writer)}{number}") for writer in range(writers) for number in range(each)]
    return next(groups_of(pages, Plan(), ["all"]))


def test_the_amounts_are_brinks():
    assert BRINK_AMOUNTS == (4, 9, 16, 25, 36, 49, 64, 81, 100, 121, 144, 169, 196, 200)


def test_brinks_split_questions_the_second_longest_page_and_drops_short_pages_and_lone_writers():
    counts = {"a1": 250, "a2": 400, "a3": 300, "b1": 200, "b2": 210, "c1": 500, "c2": 199, "d1": 300}
    pages = [page(*item) for item in counts.items()]
    (group,) = groups_of(pages, Plan(), ["brink"])
    assert pairs_of(group, pages) == {(q, k) for q in ("a3", "b1") for k in ("a2", "b2")}


def test_grey_is_never_compared_with_bitonal_even_when_pooled():
    pages = [page(name, bitonal=name[1] > "2") for name in ["a1", "a2", "a3", "a4", "b1", "b3"]]
    grey, bitonal, both = (pairs_of(group, pages) for group in groups_of(pages, Plan(), ["all"]))
    assert {name for pair in grey for name in pair} == {"a1", "a2", "b1"}
    assert (len(grey), len(bitonal), both) == (6, 6, grey | bitonal)


def test_patterns_choose_each_side_and_folds_stand_beside_all():
    pages = [page(writer + text, fold=fold) for fold, writer in enumerate("abc") for text in "123"]
    everyone, beside = groups_of(pages, Plan(questioned=("*1",), known=("*2",), beside_folds=(1, 2)), ["all"])
    assert pairs_of(everyone, pages) == {(f"{q}1", f"{k}2") for q in "abc" for k in "abc"}
    assert pairs_of(beside, pages) == {(f"{q}1", f"{k}2") for q in "bc" for k in "bc"}


def test_the_two_sample_threshold_rejects_half_of_a_writers_own_pages_however_good_the_method():
    group = all_pairs(25, 8)
    distances = np.random.default_rng(0).random((4, 200, 200)) + 10 * ~group.same
    errors = two_sample_errors(group, distances, writer_weights(25))
    assert errors.false_accepts.rate == 0
    assert errors.false_rejects.rate == pytest.approx(0.5, abs=0.03)
    assert errors.accuracy.rate == pytest.approx(1 - errors.false_rejects.rate / 2)


def test_the_two_sample_threshold_is_never_tested_on_its_own_pair():
    assert two_sample_errors(all_pairs(3, 2), np.ones((1, 6, 6)), writer_weights(3)) is None


def test_a_common_threshold_comes_from_the_other_folds():
    group, weights = all_pairs(4, 2), writer_weights(4)
    folds = group.writers // 2
    # Fold 0 has its same-writer pairs at 1 and fold 1 at 8, so the thresholds are 9 and 5.5.
    distances = np.where(group.same, np.where(folds, 8.0, 1.0), 10.0)[None]
    errors = common_errors(group, distances, distances, folds, weights)
    assert (errors.false_accepts.rate, errors.false_rejects.rate) == (0, 0.5)
    assert common_errors(group, distances, distances, 0 * folds, weights) is None


@pytest.mark.parametrize(
    ("errors", "tops", "least"),
    [
        ([0.2, 0.06, 0.05, 0.05], [0.9] * 4, 49),
        ([0.05, 0.2, 0.05, 0.05], [0.9] * 4, 100),
        ([0.05] * 4, [0.5, 0.6, 0.8, 0.9], 200),
    ],
)
def test_the_minimum_is_where_both_curves_have_levelled_off_for_good(errors, tops, least):
    rows = [
        AmountRow(
            method="hinge",
            kind="grey",
            folds=(),
            writers=9,
            same_pairs=9,
            different_pairs=72,
            equal_error=Rate(error, 0, 1),
            top_1=Rate(top, 0, 1),
            top_10=Rate(1, 1, 1),
            split="brink",
            characters=characters,
            equal_amounts=True,
        )
        for characters, error, top in zip((9, 49, 100, 200), errors, tops, strict=True)
    ]
    assert [minimum.characters for minimum in minima(rows)] == [least]
