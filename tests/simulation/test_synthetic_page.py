import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from samehand.errors import InputError
from samehand.scans.read import decode
from samehand.simulation.synthetic import synthetic_page, synthetic_scan
from samehand.simulation.synthetic.alphabet import FORMS


def test_a_seed_repeats_a_page_and_another_seed_writes_the_same_text_differently():
    first, again, other = (synthetic_page(3, seed, text="the same words").pixels for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@given(st.integers(0, 999), st.integers(0, 150), st.sampled_from(["mixed", "capitals", "digits"]))
def test_the_stated_characters_and_line_boxes_are_true(writer, characters, style):
    page = synthetic_page(writer, 0, characters, style=style)
    assert page.characters == sum(map(str.isalnum, "".join(page.line_texts))) == characters
    outside = page.pixels < 128
    for box in page.line_boxes:
        assert outside[box.slices].any()
        outside[box.slices] = False
    assert not outside.any()


def test_styles():
    assert "".join(synthetic_page(1, 1, 40, style="digits").line_texts).replace(" ", "").isdigit()
    assert "".join(synthetic_page(1, 1, 40, style="capitals").line_texts).isupper()


def test_a_wider_pen_follows_the_same_path():
    thin, wide = (synthetic_page(2, 5, 120, width).pixels < 150 for width in (3, 9))
    assert (thin & wide).sum() > 0.99 * thin.sum()
    assert wide.sum() / thin.sum() == pytest.approx(3, rel=0.2)


@pytest.mark.filterwarnings("error")
def test_every_form_can_be_drawn():
    for writer in range(12):
        page = synthetic_page(writer, 0, text=" ".join(character * 2 for character in FORMS))
        assert all(box.height < 200 for box in page.line_boxes)


@pytest.mark.parametrize(("text", "cause"), [("naïve", "cannot write ï"), ("m" * 200, "too long")])
def test_text_that_cannot_be_written_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        synthetic_page(0, 0, text=text)


def test_a_scan_says_that_it_is_synthetic_and_holds_the_page():
    scan = synthetic_scan(4, 2, 30)
    raster = decode(scan, 1)
    assert "synthetic" in scan.name
    assert raster.dpi == 300
    assert np.array_equal(raster.pixels, synthetic_page(4, 2, 30).pixels)
