import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from samehand.ink.centre_line import centre_line
from samehand.methods.contours import trace
from tests.methods.shapes import boxes


def test_a_bar_thins_to_its_middle_row():
    y, x = np.nonzero(centre_line(boxes((0, 10, 100, 9))))
    assert set(y) == {14}
    assert len(x) == len(set(x)) >= 90


@given(st.integers(0, 999), st.floats(0.2, 0.95))
def test_every_component_and_hole_is_kept(seed, density):
    mask = density > np.random.default_rng(seed).random((20, 30)).T
    thin = centre_line(mask)
    assert not (thin & ~mask).any()
    assert sorted(trace(thin).outer) == sorted(trace(mask).outer)
