import numpy as np

from samehand.methods.contours import contours_of, trace
from tests.methods.shapes import boxes, line_of, ring


def test_a_ring_has_an_outer_and_an_inner_contour_and_a_dot_inside_it_is_outer():
    contours = trace(ring() | boxes((58, 58, 4, 4)))
    by_length = np.argsort(contours.lengths)
    assert contours.outer[by_length].tolist() == [True, False, True]


def test_ink_on_the_edge_of_the_box_is_traced():
    assert trace(np.ones((10, 20), bool)).lengths.tolist() == [2 * 9 + 2 * 19]


def test_steps_go_round_their_own_contour():
    contours = trace(boxes((0, 0, 5, 5), (10, 0, 5, 5)))
    assert np.array_equal(contours.along(16), np.arange(32))
    assert contours.along(np.array([-1, 1]), np.array([0, 15, 16])).tolist() == [[15, 1], [14, 0], [31, 17]]
    assert np.abs(contours.offsets(1)).max() == 1


def test_no_ink_has_no_contours():
    assert trace(np.zeros((5, 5), bool)).offsets(3).shape == (0, 2)


def test_a_line_is_traced_once():
    line = line_of(ring())
    assert contours_of(line) is contours_of(line)
