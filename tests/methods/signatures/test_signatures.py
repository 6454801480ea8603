import msgspec
import numpy as np
import pytest

from samehand.errors import InputError
from samehand.ink.geometry import turning
from samehand.methods.signatures import (
    Shape,
    Specimens,
    complexity,
    is_tracing,
    laid_over,
    same_name,
    shape_of,
)
from tests.methods.signatures.drawing import IMITATED, drawn, rescanned, traced, with_pen

NAMES = (1, 2, 3)


def specimens(name, count=6, **how):
    return Specimens(shape_of(drawn(name, take, **how)) for take in range(1, count + 1))


@pytest.mark.parametrize("count", [1, 3, 6])
def test_one_threshold_parts_genuine_from_imitated_from_strange(count):
    found = [
        [
            specimens(name, count).distance(shape_of(mask))
            for mask in (drawn(name), drawn(name, 0, IMITATED), drawn(9))
        ]
        for name in NAMES
    ]
    genuine, imitated, strange = np.transpose(found)
    assert 0 < genuine.max() < imitated.min()
    assert (imitated < strange).all()


def test_an_unsteady_writer_varies_more_and_is_allowed_more():
    steady, unsteady = specimens(1, unsteadiness=3), specimens(1, unsteadiness=8)
    questioned = shape_of(drawn(1, 0, 8))
    assert specimens(1, 1).variation is None
    assert steady.variation < unsteady.variation
    assert unsteady.distance(questioned) < 0.8 * steady.distance(questioned)


def test_repeated_and_reordered_specimens_change_nothing():
    known, questioned = specimens(1, 3), shape_of(drawn(1))
    again = Specimens([*known.shapes[::-1], shape_of(drawn(1, 1))])
    assert again.distance(questioned) == pytest.approx(known.distance(questioned))


@pytest.mark.parametrize(
    "change",
    [
        lambda mask: rescanned(mask, scale=0.4),
        lambda mask: rescanned(mask, scale=2.5),
        lambda mask: rescanned(mask, 8),
        lambda mask: rescanned(mask, -15),
        lambda mask: with_pen(mask, 1),
        lambda mask: with_pen(rescanned(mask, scale=4), 1),
        lambda mask: with_pen(mask, 7),
    ],
)
def test_size_turn_and_pen_matter_little(change):
    known, changed = specimens(2), shape_of(change(drawn(2)))
    assert known.distance(changed) == pytest.approx(known.distance(shape_of(drawn(2))), rel=0.2)
    assert complexity(changed) == pytest.approx(complexity(shape_of(drawn(2))), rel=0.2)
    assert same_name(changed, known.shapes[0])


def test_a_shape_is_small_and_can_be_stored():
    shape = shape_of(drawn(1, words=3))
    stored = msgspec.msgpack.encode(shape)
    assert len(stored) < 20_000
    assert msgspec.msgpack.decode(stored, type=Shape) == shape


def test_more_words_are_more_complex():
    assert complexity(shape_of(drawn(1, words=3))) > 2 * complexity(shape_of(drawn(1, words=1)))


def test_an_imitation_has_the_name_and_a_stranger_has_not():
    for name in NAMES:
        assert same_name(shape_of(drawn(name)), shape_of(drawn(name, 1, IMITATED)))
        assert not same_name(shape_of(drawn(name)), shape_of(drawn(name + 1)))


@pytest.mark.parametrize(
    ("degrees", "scale", "wobble"), [(0, 1, 0), (100, 0.6, 0), (180, 2, 0.1), (-5, 1, 0.2)]
)
def test_a_tracing_is_found_and_another_signing_is_none(degrees, scale, wobble):
    model = shape_of(drawn(3))
    copy = shape_of(rescanned(traced(drawn(3), wobble, np.random.default_rng(0)), degrees, scale))
    assert is_tracing(model, copy) and is_tracing(copy, model)
    assert not is_tracing(model, shape_of(rescanned(drawn(3, 1, 6), degrees, scale)))


def test_the_overlay_undoes_a_known_turn_and_size():
    mask = drawn(1)
    truth = turning(*mask.shape[::-1], 9, 1.7)[0][:2]
    found = laid_over(shape_of(rescanned(mask, 9, 1.7)), shape_of(mask))
    corners = np.array([[100, 100, 1], [700, 200, 1]]).T
    assert np.abs((found - truth) @ corners).max() < 4


def test_added_and_lacking_strokes_are_placed():
    known, added, lacking = specimens(1, unsteadiness=2), drawn(1, 0, 2), drawn(1, 0, 2)
    assert known.outside_range(shape_of(added)) == []
    added[25:28, 520:620] = True
    lacking[:, 170:250] = False
    extra, gap = (known.outside_range(shape_of(mask))[0] for mask in (added, lacking))
    assert 510 < extra.x < 630 and abs(extra.y - 26) < extra.radius and extra.excess > 1
    assert 160 < gap.x < 260


@pytest.mark.parametrize("size", [(1, 1), (1, 900), (900, 2), (60, 60)])
def test_dots_dashes_and_blots_are_far_from_a_signature(size):
    odd, known = shape_of(np.ones(size, np.bool_)), specimens(1, 2)
    assert 2 < known.distance(odd) < np.inf
    assert 0 < Specimens([odd]).distance(odd) < 1
    assert np.isfinite(laid_over(odd, known.shapes[0])).all()
    assert known.outside_range(odd)
    assert not same_name(odd, known.shapes[0]) and not is_tracing(odd, known.shapes[0])


def test_no_ink_and_no_specimens_are_refused():
    with pytest.raises(InputError, match="no ink"):
        shape_of(np.zeros((5, 5), np.bool_))
    with pytest.raises(InputError, match="one specimen"):
        Specimens([])
