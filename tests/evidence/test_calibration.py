import hashlib

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from samehand.errors import InputError
from samehand.evidence.calibration import (
    OtherModelError,
    calibration_from_bytes,
    calibration_from_fitted,
    example_calibration,
    load_calibration,
    save_calibration,
    shipped_calibration,
)
from samehand.evidence.limits import Limits
from samehand.evidence.reliability import limits_for, reliability_at, wilson
from samehand.measurement.fingerprint import fingerprint, is_current
from samehand.methods import NAMES


def sealed(body):
    return b"SameHand calibration 2 %d\n" % len(body) + hashlib.sha256(body).digest() + body


def body():
    return example_calibration().data.split(b"\n", 1)[1][32:]


@pytest.mark.parametrize("method", NAMES)
def test_every_shipped_calibration_matches_its_models_and_keeps_within_its_writers(method):
    for calibration in shipped_calibration(method), example_calibration(method):
        assert calibration.method == method and is_current(calibration.fitted.fingerprint, method, False)
        assert not calibration.ink and not calibration.familiarity
        for each in calibration.fitted.populations:
            lowest, highest = each.tables.bounds.T
            assert 10 ** -lowest.min() <= 1.01 * (each.repeat_writers + 1) or each.kind == "signature"
            assert 10 ** highest.max() <= min(10_000, each.writers * (each.writers - 1) / 2 + 1)
    assert not shipped_calibration(method).synthetic


def test_a_saved_calibration_is_the_same_again(tmp_path):
    save_calibration(example_calibration(), tmp_path / "ours")
    assert load_calibration(tmp_path / "ours").sha256 == example_calibration().sha256


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda data: b"", "is not a SameHand calibration"),
        (lambda data: b"\x89PNG" + data, "is not a SameHand calibration"),
        (lambda data: data[: len(data) // 2], "is damaged"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "is damaged"),
        (lambda data: data.replace(b"calibration 2", b"calibration 3", 1), "needs a newer SameHand"),
        (lambda data: sealed(msgspec.msgpack.encode({"method": 3})), "is damaged"),
    ],
)
def test_other_and_damaged_files_are_named(tmp_path, change, words):
    (tmp_path / "ours").write_bytes(change(example_calibration().data))
    with pytest.raises(InputError, match=f"ours: .*{words}"):
        load_calibration(tmp_path / "ours")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="gone: cannot be read"):
        load_calibration(tmp_path / "gone")


def test_a_calibration_for_another_model_is_not_used_as_it_is():
    other = replace(example_calibration().fitted, fingerprint=fingerprint("hinge"))
    with pytest.raises(OtherModelError, match="does not match"):
        calibration_from_bytes("ours", calibration_from_fitted(other).data)


def test_figures_that_do_not_fit_together_are_refused():
    fitted = example_calibration().fitted
    population = fitted.populations[0]
    tables, ratio = population.tables, population.ratio
    for wrong in (
        {"tables": replace(tables, bounds=tables.bounds * 9)},
        {"tables": replace(tables, questioned=tables.questioned[::-1])},
        {"tables": replace(tables, equal_error=tables.equal_error[1:])},
        {"ratio": replace(ratio, crossing=ratio.crossing * np.nan)},
        {"ratio": replace(ratio, unit=0.0)},
        {"ratio": replace(ratio, background=ratio.background[:, 1:])},
    ):
        with pytest.raises(InputError, match="damaged"):
            altered = calibration_from_fitted(replace(fitted, populations=(replace(population, **wrong),)))
            calibration_from_bytes("ours", altered.data)


@given(st.integers(0, 700), st.integers(0, 255))
def test_a_file_that_was_altered_and_sealed_again_loads_or_is_refused(place, value):
    altered = bytearray(body())
    altered[place] = value
    try:
        assert calibration_from_bytes("ours", sealed(bytes(altered))).method == "default"
    except InputError as error:
        assert str(error).startswith("ours: ")
        assert "\n" not in str(error)


def test_wilsons_interval():
    assert wilson(0.0, 100).high == pytest.approx(0.0370, abs=1e-4)
    assert (wilson(0.5, 100).low, wilson(0.5, 100).high) == pytest.approx((0.4038, 0.5962), abs=1e-4)


@pytest.mark.parametrize("method", ["default", "hinge"])
def test_the_stated_reliability_worsens_as_text_is_wiped(method):
    calibration = shipped_calibration(method)
    stated = [reliability_at(calibration, characters, 300) for characters in (5, 12, 30, 80, 300)]
    undecided = [each.inconclusive.rate for each in stated]

    assert undecided == sorted(undecided, reverse=True)
    assert all(each.false_same.rate < 0.005 for each in stated)
    assert all(
        each.false_different.high > 3 / calibration.fitted.populations[0].repeat_writers for each in stated
    )


def test_limits_follow_the_error_rates_that_a_lab_accepts():
    calibration = shipped_calibration()
    mild, strict = limits_for(calibration, 0.02, 0.05), limits_for(calibration, 0.001, 0.01)
    assert mild.same < strict.same and mild.different > strict.different
    for characters in 6, 20, 300:
        stated = reliability_at(calibration, characters, characters, strict)
        assert stated.false_same.rate <= 0.001 and stated.false_different.rate <= 0.01

    for impossible in 1e-9, 0, 2:
        with pytest.raises(InputError, match="false 'same'"):
            limits_for(calibration, impossible, 0.05)


def test_each_shipped_population_supports_both_decisions_with_enough_writing():
    """But digits, whose two collections are too unlike to bear each other out."""
    for population in (each for each in shipped_calibration().fitted.populations if each.kind != "digits"):
        limits = Limits().for_kind(population.kind)
        lowest, highest = 10 ** population.tables.bounds[-1, -1]
        assert lowest <= limits.different and highest >= limits.same, population.name


@pytest.mark.parametrize(("text", "signature"), [(1000, 250), (100, 25), (20, 10), (3, 3)])
def test_a_signatures_limit_is_lower_but_not_weak(text, signature):
    assert Limits(text).for_kind("signature") == Limits(signature)
    assert Limits(text).for_kind("capitals") == Limits(text)
