import numpy as np
import pytest

from samehand.errors import InputError
from samehand.simulation.papers import PAPERS, with_paper

GREY = np.full((400, 600), 240, np.uint8)


@pytest.mark.parametrize("kind", PAPERS)
def test_paper_only_darkens_a_little_of_the_page_and_follows_its_seed(kind):
    page = with_paper(GREY, kind, 1)
    assert (page <= GREY).all()
    assert 0.002 < np.mean(page < 225) < 0.2
    assert np.array_equal(page, with_paper(GREY, kind, 1))
    assert not np.array_equal(page, with_paper(GREY, kind, 2))


def test_a_bitonal_page_stays_bitonal():
    assert set(np.unique(with_paper(np.full_like(GREY, 255), "ruled", 0))) == {0, 255}


def test_an_unknown_paper_is_refused():
    with pytest.raises(InputError, match="choose from ruled"):
        with_paper(GREY, "vellum", 0)
