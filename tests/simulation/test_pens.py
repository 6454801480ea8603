from dataclasses import replace

import cv2
import numpy as np
import pytest

from samehand.errors import InputError
from samehand.ink.reading import ink_from_pixels
from samehand.ink.values import Box
from samehand.simulation.pens import PENS, with_pen
from samehand.simulation.synthetic import synthetic_page
from tests.methods.shapes import boxes, ink_of, line_of

FAMILIES = ["judging", "calibrating"]


@pytest.fixture(scope="module")
def writing():
    return ink_from_pixels(synthetic_page(1, 0, characters=60).pixels, "page.png")


def width_with(pen, old_width, family):
    bar = ink_of(line_of(boxes((0, 40, 400, old_width))))
    return with_pen(bar, pen, 3, family).mask()[:, 40:400].sum(axis=0).mean()


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(
    ("pen", "least", "most"),
    [("fine-liner", 1.8, 3.3), ("ballpoint", 3, 5.3), ("pencil", 3, 6.5), ("felt-tip", 6.5, 10.3)],
)
def test_a_pen_has_its_own_width_whatever_the_old_one(pen, least, most, family):
    from_thin, from_thick = width_with(pen, 1, family), width_with(pen, 13, family)
    assert least <= from_thin <= most
    assert from_thick == pytest.approx(from_thin, abs=0.3)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("pen", PENS)
def test_the_writing_stays_in_place_and_keeps_its_count(writing, pen, family):
    changed = with_pen(writing, pen, 0, family)
    for one, other in [(writing, changed), (changed, writing)]:
        near = cv2.dilate(other.mask().astype(np.uint8), np.ones((11, 11))) > 0
        assert near[one.mask()].mean() > 0.98
    assert not np.array_equal(changed.mask(), writing.mask())
    assert (len(changed.lines), changed.characters) == (len(writing.lines), writing.characters)


@pytest.mark.parametrize("pen", PENS)
def test_the_seed_and_the_family_decide_the_result(writing, pen):
    page = with_pen(writing, pen, 5).picture()
    assert np.array_equal(page, with_pen(writing, pen, 5).picture())
    assert not np.array_equal(page, with_pen(writing, pen, 6).picture())
    assert not np.array_equal(page, with_pen(writing, pen, 5, "calibrating").picture())


def test_pencil_is_paler_and_grainier_than_a_fine_liner(writing):
    def darkness(pen):
        ink = with_pen(writing, pen, 0)
        return 255.0 - ink.picture()[cv2.erode(ink.mask().astype(np.uint8), np.ones((2, 2))) > 0]

    pencil, liner = darkness("pencil"), darkness("fine-liner")
    assert pencil.mean() < 0.75 * liner.mean()
    assert pencil.std() / pencil.mean() > liner.std() / liner.mean()


def test_photocopies_and_bitonal_pages_have_no_grey(writing):
    for ink in with_pen(writing, "photocopy", 0), with_pen(replace(writing, bitonal=True), "pencil", 0):
        assert ink.bitonal
        assert set(np.unique(ink.picture())) == {0, 255}


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("pen", PENS)
@pytest.mark.parametrize("size", [1, 12])
def test_ink_that_fills_its_page_stays_on_the_page(pen, family, size):
    line = replace(line_of(np.eye(size)), box=Box(0, 0, size, size))
    changed = with_pen(replace(ink_of(line), shape=(size, size)), pen, 0, family)
    assert changed.mask().sum() == changed.area


def test_an_unknown_pen_is_refused(writing):
    with pytest.raises(InputError, match=r"quill.*felt-tip"):
        with_pen(writing, "quill", 0)
