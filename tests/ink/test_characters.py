import numpy as np
import pytest

from samehand.ink.characters import estimate_characters
from samehand.ink.values import Characters
from tests.ink.drawn import lines_of, rescanned, written


def count_of(pixels):
    return estimate_characters(lines_of(pixels)).count


def test_no_lines_hold_no_characters():
    assert estimate_characters([]) == Characters(0, 0, 0)


@pytest.mark.parametrize("characters", [8, 25, 300])
def test_the_count_is_near_the_truth(characters):
    pages = [written(writer, characters) for writer in range(4)]
    assert np.median([count_of(page.pixels) / page.characters for page in pages]) == pytest.approx(1, abs=0.2)


def test_the_count_stays_when_the_ink_doubles_with_the_pen():
    thin, thick = (lines_of(written(pen_width=width).pixels) for width in (3, 7))
    assert sum(line.area for line in thick) > 1.8 * sum(line.area for line in thin)
    assert estimate_characters(thick).count == pytest.approx(estimate_characters(thin).count, rel=0.08)


def test_the_count_stays_when_the_writing_is_larger():
    assert count_of(rescanned(written().pixels, 400)) == pytest.approx(count_of(written().pixels), rel=0.08)


def test_counts_add_up_over_lines_and_their_parts():
    lines = lines_of(written().pixels)
    whole = estimate_characters(lines).count
    assert sum(estimate_characters([line]).count for line in lines) == pytest.approx(whole, abs=0.1)
    thirds = [
        line.keeping(
            np.broadcast_to(3 * np.arange(line.box.width) // line.box.width == third, line.mask.shape)
        )
        for line in lines
        for third in range(3)
    ]
    assert estimate_characters([part for part in thirds if part]).count == pytest.approx(whole, rel=0.06)


def test_the_interval_is_relatively_wider_on_less_text():
    few, many = (estimate_characters(lines_of(written(3, amount).pixels)) for amount in (8, 300))
    assert few.low < few.count < few.high
    assert few.high / few.low > 1.2 * many.high / many.low
