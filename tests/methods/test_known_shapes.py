"""Each published method, on shapes whose answer follows from its definition."""

import cv2
import numpy as np
import pytest

from samehand.methods import method_named
from samehand.methods.brush import WINDOW, stroke_endings
from samehand.methods.edge_hinge import PAIRS, edge_strengths
from samehand.methods.fraglets import POINTS, Fraglets, cut, shapes_of
from samehand.methods.hinge import LEG, pair_bins
from tests.methods.shapes import boxes, ink_of, line_of, ring, stroke


def profile(name, mask, grey=None):
    return method_named(name).profile([ink_of(line_of(mask, grey))])


def pieces(mask):
    return cv2.connectedComponents(mask.astype(np.uint8))[0] - 1


@pytest.mark.parametrize(("end", "sector"), [((390, 110), 0), ((110, 10), 3), ((10, 10), 6)])
def test_hinge_of_a_straight_stroke_has_opposite_legs_along_it(end, sector):
    hinge = profile("hinge", stroke([(10, 110), end], width=3))
    assert len(hinge) == 300
    assert hinge[pair_bins(sector, sector + 12)] > 0.7


def test_hinge_finds_each_corner_of_a_square_once():
    tally = method_named("hinge").measure(line_of(boxes((10, 10, 51, 51))))
    assert [tally[pair_bins(*legs)] for legs in [(0, 6), (6, 12), (12, 18), (18, 0)]] == [1, 1, 1, 1]
    assert tally[pair_bins(0, 12)] == 2 * (51 - 2 * LEG)
    assert tally.sum() == 200


def test_hinge_counts_holes_and_hcc_does_not():
    solid = boxes((10, 10, 51, 51))
    frame = line_of(solid & ~boxes((20, 20, 30, 30)))
    assert method_named("hinge").measure(frame).sum() == 200 + 4 * 30
    assert method_named("hcc").measure(frame).sum() == 200


def test_hrunw_counts_only_paper_between_ink():
    tally = method_named("hrunw").measure(line_of(boxes((5, 0, 3, 10), (20, 0, 3, 4), (300, 0, 3, 10))))
    assert {int(run) + 1: tally[run] for run in np.flatnonzero(tally)} == {12: 4}


def test_run_length_counts_ink_up_to_the_edge_of_the_box():
    tally = method_named("run-length").measure(line_of(boxes((0, 0, 3, 10), (393, 0, 7, 4))))
    assert len(tally) == 100
    assert {int(run) + 1: tally[run] for run in np.flatnonzero(tally)} == {3: 10, 7: 4}


def test_hcc_of_a_rectangle_and_of_a_rising_stroke():
    assert profile("hcc", boxes((5, 5, 31, 11))) == pytest.approx(np.array([30, 0, 10, 0] * 2) / 80)
    assert profile("hcc", np.eye(30)[::-1]).tolist() == [0, 0.5, 0, 0, 0, 0.5, 0, 0]


def test_vbhcc_is_the_variance_between_components_even_of_different_lines():
    wide, tall = line_of(boxes((5, 5, 31, 11))), line_of(boxes((5, 5, 11, 31), (50, 50, 2, 3)))
    vbhcc = method_named("vbhcc")
    assert vbhcc.profile([ink_of(wide, tall)]) == pytest.approx([(1 / 8) ** 2, 0] * 4)
    assert vbhcc.profile([ink_of(wide, wide)]) == pytest.approx(np.zeros(8))


@pytest.mark.parametrize(
    ("greys", "bits"), [([0, 255], 1), ([0, 90, 180, 255], 2), ([0, 255, 255, 255], 0.8113)]
)
def test_entropy_is_in_bits(greys, bits):
    grey = np.tile(greys, (8, 10))
    assert profile("entropy", grey < 128, grey) == pytest.approx([bits], abs=1e-4)


@pytest.mark.parametrize(("end", "directions"), [((390, 110), (0, 12)), ((10, 10), (6, 18))])
def test_edge_hinge_of_a_straight_stroke_has_opposite_fragments_along_it(end, directions):
    best = profile("edge-hinge", stroke([(10, 110), end], width=7)).argmax()
    assert (PAIRS[0][best], PAIRS[1][best]) == directions


def test_edge_strengths_are_exact_so_that_every_run_finds_the_same_edges():
    grey = np.random.default_rng(0).integers(0, 100, (200, 300), np.uint8)
    across, down = (cv2.Sobel(grey, cv2.CV_64F, *way) for way in ((1, 0), (0, 1)))
    assert np.array_equal(edge_strengths(grey), np.rint(np.sqrt(across**2 + down**2) / 4))


def test_a_stroke_has_endings_at_its_two_ends_and_a_ring_has_none():
    _, x = stroke_endings(boxes((100, 50, 200, 3)))
    assert set(x) == {*range(100, 107), *range(293, 300)}
    assert not stroke_endings(ring())[0].size


def test_brush_sees_how_the_ink_fades_towards_an_ending():
    mask = boxes((100, 50, 200, 3))
    fading = np.where(mask, np.clip(200 - 14 * (np.arange(400) - 100), 0, 255), 255)
    even, faded = (profile("brush", mask, grey).reshape(WINDOW, WINDOW) for grey in (None, fading))
    assert even == pytest.approx(even[:, ::-1])
    assert not even[:5].any()
    assert faded[:, :7].sum() > 1.1 * faded[:, 8:].sum()


def test_brush_says_that_it_needs_grey():
    line = line_of(boxes((100, 50, 200, 3)))
    assert "bitonal" in method_named("brush").obstacle(ink_of(line, bitonal=True))
    assert method_named("brush").obstacle(ink_of(line)) is None


def test_fraglets_cuts_a_garland_in_its_three_troughs_and_leaves_a_loop_whole():
    x = np.arange(20, 321)
    garland = stroke(np.stack([x, 60 - 30 * np.cos((x - 20) * np.pi / 50)], axis=1))
    assert pieces(cut(line_of(garland))) == 4
    assert np.array_equal(cut(line_of(ring())), ring())


def test_fraglets_does_not_cut_through_a_blot_under_a_notch():
    blot = boxes((20, 20, 41, 60)) & ~stroke([(40, 15), (40, 25)], width=9)
    mask = blot | boxes((100, 20, 280, 2), (100, 40, 280, 2))
    assert np.array_equal(cut(line_of(mask)), mask)


def test_a_fraglet_has_no_place_or_size():
    small, large = shapes_of(line_of(boxes((5, 5, 26, 26), (200, 10, 101, 101))))
    assert small == pytest.approx(large, abs=1e-5)
    assert np.sum(small**2) == pytest.approx(POINTS, rel=1e-4)


def test_fraglets_counts_the_nearest_code_and_its_version_names_the_codebook():
    codes = np.concatenate([shapes_of(line_of(mask)) for mask in (ring(), boxes((5, 5, 4, 60)))])
    text = ring((40, 40), 15) | boxes((100, 5, 5, 90), (150, 5, 3, 40), (200, 5, 2, 2))
    assert Fraglets(codes).measure(line_of(text)).tolist() == [1, 2]
    assert Fraglets(codes).version != Fraglets(codes[::-1]).version
