import cv2
import numpy as np
import pytest

from samehand.evidence.explain.explanation import explain
from samehand.evidence.explain.pictures import superimposed_picture
from samehand.ink.geometry import turning
from samehand.ink.reading import ink_from_pixels
from tests.documents import inked
from tests.methods.signatures.drawing import drawn, rescanned

RED, BLUE = (255, 0, 0), (0, 0, 255)


def signed(mask, name="signature"):
    return ink_from_pixels(inked(mask), name)


def covered(found, place, questioned, known, reach):
    """The share of the questioned strokes that have one of the counterpart's within so many pixels."""
    ink = known[found.counterparts[place].form.sample]
    picture = superimposed_picture(found, place, questioned, ink, (RED, BLUE))
    near = cv2.dilate((picture[..., 0] < 160).astype(np.uint8), np.ones((2 * reach + 1,) * 2, np.uint8))
    return near[picture[..., 2] < 160].mean()


@pytest.fixture(scope="module")
def known():
    return [signed(drawn(3, take), f"specimen {take}") for take in range(1, 6)]


def test_each_specimen_is_aligned_with_a_turned_and_smaller_signature(known):
    questioned = signed(np.pad(rescanned(drawn(3, 9, 2), 8, 0.8), ((90, 0), (140, 0))))
    found = explain([questioned], known)
    laid = found.superimposition
    assert [each.form.sample for each in laid.counterparts] == [0, 1, 2, 3, 4] and not laid.copy
    assert min(covered(laid, place, questioned, known, 7) for place in range(5)) > 0.85
    assert not (found.regions or found.chart.pairs or found.traits)


def test_an_added_loop_is_pointed_at_where_it_lies_on_the_page(known):
    mask = cv2.circle(drawn(3, 9, 2).astype(np.uint8), (600, 225), 35, 1, 3) > 0
    place = explain([signed(np.pad(mask, ((100, 0), (200, 0))))], known).superimposition.outside[0]
    assert np.hypot(place.x - 800, place.y - 325) < 55


@pytest.mark.parametrize(("degrees", "scale"), [(0, 1), (2, 0.8), (180, 1.2)])
def test_a_copy_of_a_text_is_laid_on_its_original(page, degrees, scale):
    known = [page(3, 2), page(3, 1)]
    matrix, size = turning(*known[1].shape[::-1], degrees, scale)
    copy = ink_from_pixels(cv2.warpAffine(known[1].picture(), matrix[:2], size, borderValue=255), "copy")
    laid = explain([copy], known).superimposition
    assert laid.copy and laid.counterparts[0].form.sample == 1
    assert covered(laid, 0, copy, known, 2) > 0.9


def test_ordinary_text_is_not_superimposed(page):
    assert explain([page(3, 1)], [page(3, 2)]).superimposition is None
