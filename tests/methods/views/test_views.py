import numpy as np
import pytest

from samehand.ink.reading import ink_from_pixels
from samehand.ink.values import Box, Line
from samehand.methods import NAMES, method_named
from samehand.methods.views import VIEWS
from samehand.methods.views.diagrams import Bars
from samehand.simulation.synthetic import synthetic_page


def line_of(mask):
    return Line(Box(30, 40, *mask.shape[::-1]), mask, np.where(mask, 0, 255).astype(np.uint8))


@pytest.fixture(scope="module")
def inks():
    return [ink_from_pixels(synthetic_page(writer, 1, 60).pixels, "page") for writer in (3, 8)]


@pytest.mark.parametrize("name", NAMES)
def test_marks_lie_on_the_line_and_diagrams_tell_writers_apart(name, inks):
    line = inks[0].lines[0]
    points = np.concatenate(VIEWS[name].marks(line).paths)
    assert (points > -20).all()
    assert (points < np.add(line.box[2:], 20)).all()
    assert np.ptp(points[:, 0]) > 0.8 * line.box.width
    first, second = (VIEWS[name].diagram(method_named(name).profile([ink])) for ink in inks)
    field = "heights" if isinstance(first, Bars) else "strengths"
    assert np.abs(getattr(first, field) - getattr(second, field)).max() > 0.001
    speck = VIEWS[name].marks(line_of(np.ones((1, 1), bool)))
    assert len(speck.paths) == len(speck.kinds)


@pytest.mark.parametrize("name", ["hinge", "edge-hinge"])
def test_a_rising_stroke_shows_at_its_own_angle_on_the_polar_plot(name):
    y, x = np.indices((200, 200))
    line = line_of(np.abs(x + y - 200) < 6)
    heat = VIEWS[name].diagram(method_named(name).finish(method_named(name).measure(line))).strengths
    row, column = np.subtract(np.unravel_index(heat.argmax(), heat.shape), len(heat) / 2)
    assert np.degrees(np.arctan2(-row, column)) % 180 == pytest.approx(45, abs=25)


def test_drawn_runs_are_as_long_as_the_runs_that_are_counted():
    mask = np.tile(np.repeat([False, True, False, True, False], [2, 5, 11, 5, 2]), (3, 1))
    for name, lengths in ("hrunw", [11]), ("run-length", [5, 5]):
        assert [np.ptp(path[:, 0]) for path in VIEWS[name].marks(line_of(mask)).paths] == lengths
