import math
from dataclasses import replace

import msgspec
import numpy as np
import pytest

from samehand.corpus import read_corpus, read_ink
from samehand.errors import InputError
from samehand.evidence import reasons, wording
from samehand.evidence.calibration import example_calibration
from samehand.evidence.compare import compare
from samehand.evidence.finding import Finding, Verdict
from samehand.evidence.limits import Limits
from samehand.evidence.verdicts import judge
from samehand.evidence.writing import Writing, describe_known, describe_questioned, line_up
from samehand.ink.values import Characters
from samehand.ink.wipe import wipe
from samehand.methods import NAMES, method_named
from samehand.simulation.days import on_another_day
from tests.evidence.inks import finding, ink


def test_one_writer_is_supported_and_two_are_told_apart():
    same, different = finding(ink(1, 1), ink(1, 2)), finding(ink(1, 1), ink(2, 2))

    assert (same.decision, different.decision) == ("same", "different")
    assert "supports the same writer" in same.statement
    assert "supports different writers" in different.statement
    assert same.distance < same.gauge.same_below < same.threshold < same.gauge.different_above
    assert different.distance > different.gauge.different_above
    assert same.score > different.score
    assert msgspec.json.decode(msgspec.json.encode(same), type=Finding) == same


@pytest.mark.parametrize("method", NAMES)
def test_every_figure_of_a_finding_tells_one_story(method):
    for known in ink(1, 2), ink(2, 2):
        found = finding(wipe(ink(1, 1), 25, 0), known, method)

        assert (found.distance < found.threshold) == (found.score > 0)
        assert 0 <= found.log10_lr / found.score <= 1
        expected = "same" if found.log10_lr >= 2 else "different" if found.log10_lr <= -1 else "inconclusive"
        assert found.decision == expected
        assert bool(found.reasons) == (expected == "inconclusive")
        for rate in msgspec.structs.astuple(found.reliability)[:3]:
            assert 0 <= rate.low <= rate.rate <= rate.high <= 1 and rate.low < rate.high
        assert pytest.approx(found.questioned.characters) in [point.characters for point in found.curve]


def test_the_sides_can_be_exchanged():
    short = wipe(ink(1, 1), 30, 0)
    assert finding(short, ink(2, 2)).score == pytest.approx(finding(ink(2, 2), short).score, abs=1e-4)


def test_the_threshold_is_the_writers_own_and_follows_the_text():
    thresholds = [finding(ink(1, 1), ink(writer, 2)).threshold for writer in (1, 2, 3)]
    assert len({round(threshold, 4) for threshold in thresholds}) == 3
    assert finding(wipe(ink(1, 1), 12, 0), ink(1, 2)).threshold > thresholds[0]


def test_a_writer_who_varies_more_has_a_wider_spread():
    calibration = example_calibration()
    pairs = [ink(1, 2), ink(1, 3)], [ink(1, 2), on_another_day(ink(1, 3), 1)]
    sides = line_up([describe_known(each, calibration) for each in pairs]).sides(calibration)
    steady, uneven = sides.views(0, calibration.fitted.populations[0].ratio).referenced.covariates.spread
    assert steady < uneven


def test_a_side_without_enough_ink_is_unsuitable():
    page = ink(1, 1)
    blank = replace(page, lines=(), characters=Characters(0, 0, 0))
    for questioned, known, words in [([], page, "questioned side"), (page, blank, "known side")]:
        found = finding(questioned, known)
        assert (found.decision, found.distance, found.log10_lr) == ("unsuitable", None, None)
        assert words in found.reasons[0]

    found = finding(wipe(page, 2, 0), ink(1, 2))
    assert (found.decision, found.log10_lr, found.reliability, found.gauge) == (
        "unsuitable",
        None,
        None,
        None,
    )
    assert "Too little ink" in found.reasons[0]
    assert math.isfinite(found.distance) and math.isfinite(found.score)

    found = finding(page, [blank, ink(1, 2)])
    assert found.decision == "same"
    assert "is not used" in found.notes[0]


def test_a_method_that_cannot_apply_says_so():
    found = finding(replace(ink(1, 1), bitonal=True), ink(1, 2), "brush")
    assert (found.decision, found.distance) == ("unsuitable", None)
    assert found.reasons[0].startswith("1-1.png: ")


def test_a_calibration_serves_its_own_method_alone():
    with pytest.raises(InputError, match="'hinge', not for 'default'"):
        compare([ink(1, 1)], [ink(1, 2)], calibration=example_calibration("hinge"))
    described = describe_known([ink(1, 2)], example_calibration())
    with pytest.raises(InputError, match=r"not measured by .*hinge"):
        judge(described, line_up([described]), example_calibration("hinge")).row(0)


def test_a_labs_limits_move_the_decision_and_the_stated_rates():
    usual = finding(ink(1, 1), ink(1, 2))
    strict = finding(ink(1, 1), ink(1, 2), limits=Limits(same=10_000))

    assert (strict.decision, strict.log10_lr) == ("inconclusive", usual.log10_lr)
    assert strict.strength == "insufficient" and "too weak for a decision" in strict.statement
    assert strict.gauge.same_below is None
    assert strict.reliability.inconclusive.rate >= max(0.5, usual.reliability.inconclusive.rate + 0.1)


@pytest.mark.parametrize(
    "wrong", [{"same": 1}, {"same": math.nan}, {"different": 1}, {"balance": 0}, {"threshold": "best"}]
)
def test_senseless_limits_are_refused(wrong):
    with pytest.raises(InputError):
        Limits(**wrong)


def test_brinks_threshold_follows_the_balance():
    short = wipe(ink(1, 1), 9, 0)
    found = [finding(short, ink(1, 2), "hinge", Limits(threshold="parzen", balance=b)) for b in (0.1, 1, 10)]
    brinks = [each.thresholds[1] for each in found]

    assert [each.threshold for each in found] == [each.distance for each in brinks]
    assert brinks[0].distance > brinks[1].distance > brinks[2].distance
    assert brinks[0].false_same > brinks[2].false_same
    assert brinks[1].false_same == pytest.approx(brinks[1].false_different, abs=0.04)


def test_kore_and_aptes_threshold_is_the_distance_between_two_samples():
    hcc, limits = method_named("hcc"), Limits(threshold="two-sample")
    samples = [ink(1, 2), ink(1, 3)]
    between = np.abs(hcc.profile(samples[:1]) - hcc.profile(samples[1:])).sum()
    assert finding(ink(1, 1), samples, "hcc", limits).threshold == pytest.approx(between)

    alone = finding(ink(1, 1), ink(1, 2), limits=limits)
    assert (alone.decision, alone.threshold, alone.reasons) == (
        "inconclusive",
        None,
        (reasons.NEEDS_TWO_SAMPLES,),
    )


def test_a_papers_threshold_can_withhold_a_decision_but_never_make_one():
    samples, outcomes = [ink(1, 2), ink(1, 3)], set()
    for characters in 9, 60:
        questioned = wipe(ink(1, 1), characters, 0)
        for rule in "parzen", "two-sample":
            own, papers = (finding(questioned, samples, limits=Limits(threshold=r)) for r in ("own", rule))
            outcomes.add((own.decision, papers.decision))
    assert ("same", "inconclusive") in outcomes
    assert all(papers in (own, "inconclusive") for own, papers in outcomes)


@pytest.mark.parametrize("method", ["default", "hinge"])
def test_a_row_of_a_stored_gallery_is_what_compare_says(method):
    calibration, questioned = example_calibration(method), wipe(ink(1, 1), 40, 0)
    writers = [[ink(2, 2)], [], [ink(1, 2), ink(1, 3)], [ink(1, 1)]]
    stored = msgspec.msgpack.encode([describe_known(samples, calibration) for samples in writers])
    lineup = line_up(msgspec.msgpack.decode(stored, type=list[Writing]))

    verdicts = judge(describe_questioned([questioned], calibration), lineup, calibration)

    for index, samples in enumerate(writers):
        row, found = verdicts.row(index), finding(questioned, samples, method)
        assert (row.decision, row.reasons) == (found.decision, found.reasons)
        for field in "distance", "threshold", "score", "log10_lr":
            assert getattr(row, field) == pytest.approx(getattr(found, field), abs=1e-4)


@pytest.mark.parametrize(
    ("log10_lr", "figure", "strength"),
    [
        (0.0, "1", "next to no"),
        (-0.5, "1/3.2", "weak"),
        (1.0, "10", "moderate"),
        (2.54, "350", "moderately strong"),
        (4.0, "10,000", "strong"),
    ],
)
def test_ratios_in_words(log10_lr, figure, strength):
    decision = "same" if log10_lr > 0 else "different"
    verdict = Verdict(decision, (), 1.0, 1.0, log10_lr, log10_lr)
    assert (reasons.ratio(log10_lr), wording.strength(verdict)) == (figure, strength)
    assert wording.strength(msgspec.structs.replace(verdict, decision="inconclusive")) == "insufficient"


def test_a_ratio_short_of_the_limit_is_not_rounded_up_to_it():
    assert "nearly 100" in reasons.short_of_limit(1.9999, 100, bounded=False)


def test_real_pages_and_what_a_finding_says_of_its_limits(corpus):
    pages = {page.path.stem: page for page in read_corpus(corpus / "csafe")}
    names = "w0001_s01_pLND_r01", "w0001_s01_pLND_r02", "w0002_s01_pLND_r01"
    first, again, other = (read_ink(pages[name], true_count=False) for name in names)

    assert compare([first], [again]).decision == "same"  # One text written twice is no copy.
    different = compare([first], [other])
    assert different.decision == "different"
    assert any("wrote on different days" in note for note in different.notes)
    assert wording.UNTESTED in different.notes

    short = [compare([again], [wipe(first, characters, 1)]) for characters in (100, 25, 9)]
    undecided = [found.reliability.inconclusive.rate for found in short]
    assert undecided == sorted(set(undecided))
    assert any("more known characters" in note for note in short[-1].notes)
