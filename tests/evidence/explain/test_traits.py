import cv2
import numpy as np
import pytest

from samehand.evidence.explain.traits import compare_traits, line_traits, spread
from samehand.ink.values import MM_PER_PIXEL, Box, Line


def arches(slant, height, gap, width):
    """Five words of twelve upright strokes, joined alternately at the top and the bottom."""
    mask, left = np.zeros((200, 2600), np.uint8), 150
    for _ in range(5):
        x = left + 20 * np.repeat(np.arange(12), 2)
        rise = height * np.tile([0, 1, 1, 0], 6)
        points = np.stack([x + rise * np.tan(np.radians(slant)), 150 - rise], axis=1)
        cv2.polylines(mask, [np.rint(points).astype(np.int32)], False, 1)
        left = x[-1] + gap
    mask = cv2.distanceTransform(1 - mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE) <= (width - 1) / 2
    return Line(Box(0, 0, 2600, 200), mask, np.where(mask, 0, 255).astype(np.uint8))


@pytest.mark.parametrize(
    ("slant", "height", "gap", "width"), [(0, 40, 70, 3), (0, 40, 70, 9), (25, 60, 110, 5), (-15, 50, 50, 5)]
)
def test_a_drawn_pattern_gives_its_own_measures(slant, height, gap, width):
    found = line_traits(arches(slant, height, gap, width))
    assert found[0] == pytest.approx(slant, abs=2)
    assert found[1:3] / MM_PER_PIXEL == pytest.approx([height, gap], rel=0.1)
    assert found[3] / MM_PER_PIXEL == pytest.approx(width, abs=1)


def test_a_wider_pen_changes_the_stroke_width_alone(page):
    *others, width = compare_traits([page(3, 1, pen_width=3.0)], [page(3, 1, pen_width=8.0)])
    assert width.known_mean - width.questioned == pytest.approx(5 * MM_PER_PIXEL, rel=0.25)
    assert width.questioned_percentile < width.known_percentile == 100
    for trait in others:
        assert abs(trait.questioned - trait.known_mean) < 0.5 * np.std(trait.population)
    values, density = spread(width)
    assert values[0] < width.questioned < width.known_mean < values[-1]
    assert max(density) == 1
