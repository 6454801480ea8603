import cv2
import numpy as np
import pytest

from samehand.errors import InputError
from samehand.simulation.papers import PAPERS, RULED, with_paper

GREY = np.full((400, 600), 240, np.uint8)


@pytest.mark.parametrize("kind", PAPERS)
def test_every_paper_marks_a_grey_or_colour_page_as_its_seed_says(kind):
    grey = cv2.putText(GREY.copy(), "ink", (60, 200), cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, 3, 30, 3)
    for page in grey, np.dstack([grey] * 3):
        marked = with_paper(page, kind, 1)
        assert (marked.shape[:2], marked.dtype) == (GREY.shape, np.uint8)
        assert (np.atleast_3d(marked) != np.atleast_3d(page)).any()
        assert np.array_equal(marked, with_paper(page, kind, 1))
        assert not np.array_equal(marked, with_paper(page, kind, 2))


@pytest.mark.parametrize("kind", RULED)
def test_ruled_paper_only_darkens_a_little_of_the_page(kind):
    page = with_paper(GREY, kind, 1)
    assert (page <= GREY).all()
    assert 0.002 < np.mean(page < 225) < 0.2


def test_a_bitonal_page_stays_bitonal():
    assert set(np.unique(with_paper(np.full_like(GREY, 255), "ruled", 0))) == {0, 255}


def test_an_unknown_paper_is_refused():
    with pytest.raises(InputError, match="choose from ruled"):
        with_paper(GREY, "vellum", 0)
