"""What holds for all nine published methods."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samehand.calibration.metrics import equal_error_rate
from samehand.corpus import read_corpus, read_ink
from samehand.methods import NAMES, method_named
from tests.methods.shapes import boxes, ink_of, line_of, ring, stroke

PUBLISHED = [name for name in NAMES if name != "default"]


@pytest.mark.parametrize("name", PUBLISHED)
@settings(max_examples=15)
@given(st.integers(1, 40), st.integers(1, 40), st.floats(0, 1), st.integers(0, 99))
def test_any_line_gives_a_finite_profile_at_distance_0_from_itself(name, height, width, density, seed):
    mask = np.random.default_rng(seed).random((height, width)) < density
    mask[0, 0] = True
    method = method_named(name)
    tally = method.measure(line_of(mask))
    profiles = method.finish(np.array([tally, 0 * tally]))
    assert tally.shape == method.measure(line_of(ring())).shape
    assert np.isfinite(profiles).all()
    assert method.distances(profiles, profiles).diagonal().tolist() == [0, 0]


@pytest.mark.parametrize("name", PUBLISHED)
def test_twice_the_same_writing_has_the_same_profile(name):
    method = method_named(name)
    ink = ink_of(line_of(ring() | stroke([(120, 100), (160, 10), (200, 100)])))
    assert method.obstacle(ink) is None
    assert method.profile([ink, ink]) == pytest.approx(method.profile([ink]))


@pytest.mark.parametrize("name", ["hinge", "fraglets", "hrunw", "vbhcc"])
def test_a_method_that_finds_nothing_to_count_says_so(name):
    assert "finds none" in method_named(name).obstacle(ink_of(line_of(boxes((5, 5, 2, 2)))))


@pytest.fixture(scope="module")
def grey_iam(corpus):
    """Two pages of each of 25 writers on whom no parameter was chosen."""
    by_writer = {}
    for page in read_corpus(corpus / "iam"):
        if page.fold >= 2 and page.name.endswith(".jpg"):
            by_writer.setdefault(page.writer, []).append(page)
    pairs = [pages[:2] for pages in by_writer.values() if len(pages) > 1][:25]
    return [[read_ink(page) for page in side] for side in zip(*pairs, strict=True)]


@pytest.mark.parametrize(
    ("name", "most"), [("hinge", 0.07), ("fraglets", 0.07), ("brush", 0.25), ("hrunw", 0.25), ("hcc", 0.25)]
)
def test_equal_error_rate_on_whole_real_pages(grey_iam, name, most):
    method = method_named(name)
    distances = method.distances(*(np.array([method.profile([ink]) for ink in side]) for side in grey_iam))
    same = np.eye(len(distances), dtype=bool)
    assert equal_error_rate(distances[same], distances[~same]) <= most
