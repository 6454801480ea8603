import textwrap
from dataclasses import replace

import numpy as np
import pytest

from samehand.ink.doubts import FONT, MAY_BE_OTHER_MARKS
from samehand.ink.reading import ink_from_pixels, read_page
from samehand.ink.strokes import find_strokes
from samehand.ink.values import Box, Edits
from samehand.simulation.synthetic import synthetic_page
from tests.evidence.inks import pixels, rescanned, scan_of

TEXT = (
    "the other man sent these notes to me at home and then he met the same men on the stone steps near there"
)


def in_a_font_of(writer):
    """Every letter is one picture of that writer's, as in a font that is made from someone's hand."""
    glyphs = {" ": np.full((120, 30), 255, np.uint8)}
    for letter in set(TEXT) - {" "}:
        page = synthetic_page(writer, 0, text=letter)
        x, y, width, height = page.line_boxes[0]
        glyphs[letter] = np.full((120, width + 3), 255, np.uint8)
        glyphs[letter][100 - height : 100, :width] = page.pixels[y : y + height, x : x + width]
    rows = [np.hstack([glyphs[letter] for letter in line]) for line in textwrap.wrap(TEXT, 36)]
    return np.vstack(
        [np.pad(row, ((20, 20), (80, 1700 - row.shape[1])), constant_values=255) for row in rows]
    )


@pytest.mark.parametrize("writer", [1, 4])
def test_letters_that_repeat_exactly_are_a_font_and_the_same_words_by_hand_are_not(writer):
    typed = in_a_font_of(writer)
    for page in typed, rescanned(typed, degrees=1.2, scale=0.9):
        assert ink_from_pixels(page, "font").doubts == (FONT,)
    assert not ink_from_pixels(pixels(writer, 0, text=TEXT), "hand").doubts


def test_a_doubt_goes_with_the_doubtful_ink_and_not_with_any_exclusion(monkeypatch):
    scan = scan_of(pixels(1, 1))
    (height, width), middle = pixels(1, 1).shape, pixels(1, 1).shape[1] // 2

    def unsure_on_the_left(page, colour=None):
        strokes = find_strokes(page, colour)
        certainty = strokes.certainty.copy()
        certainty[:, : middle // 2] = 140
        return replace(strokes, certainty=certainty)

    monkeypatch.setattr("samehand.ink.reading.find_strokes", unsure_on_the_left)
    for box, doubts in (
        (Box(0, 0, 2, 2), (MAY_BE_OTHER_MARKS,)),
        (Box(middle, 0, width - middle, height), (MAY_BE_OTHER_MARKS,)),
        (Box(0, 0, middle, height), ()),
    ):
        assert read_page(scan, 1, Edits(exclusions=(box.corners,))).ink.doubts == doubts
