import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from tests.ink.strokes.sheets import (
    SHEET,
    assert_same_ink,
    doubts_of,
    is_turned_away,
    plain_ink,
    strokes_of,
    writing,
)

CLUTTER = {
    "black hole": lambda sheet: cv2.circle(sheet, (140, 600), 36, 10, -1),
    "small black hole": lambda sheet: cv2.circle(sheet, (140, 600), 24, 10, -1),
    "grey hole": lambda sheet: cv2.circle(sheet, (140, 600), 36, 150, -1),
    "rim of a hole": lambda sheet: cv2.circle(sheet, (140, 600), 36, 120, 2),
    "scanner's lid": lambda sheet: cv2.fillPoly(
        sheet, [np.array([(0, 0), (120, 0), (70, 1300), (0, 1300)])], 5
    ),
    "thin border": lambda sheet: cv2.rectangle(sheet, (4, 4), (1895, 1295), 0, 16),
    "tape": lambda sheet: cv2.rectangle(sheet, (500, 60), (1100, 220), 170, -1),
    "dust": lambda sheet: [cv2.circle(sheet, (x, 100 + x % 70), 3, 0, -1) for x in range(200, 1800, 190)],
}


@pytest.mark.parametrize("kind", CLUTTER)
def test_clutter_is_not_ink(kind):
    sheet = writing()
    CLUTTER[kind](sheet)
    strokes = strokes_of(sheet)
    assert_same_ink(strokes.mask, plain_ink(), 0.015 if "hole" in kind else 0.001)
    assert not doubts_of(sheet)


def test_a_marker_beside_a_fine_pen_is_not_a_blot():
    sheet = writing()
    sheet[1050:1230, 300:1500] = cv2.erode(
        cv2.resize(writing(5)[290:380, 300:900], None, fx=2, fy=2), np.ones((9, 9))
    )
    assert_same_ink(strokes_of(sheet).mask[1050:], sheet[1050:] < 170, 0.03)


def noise(blur):
    field = cv2.GaussianBlur(np.random.default_rng(0).standard_normal(SHEET, np.float32), (0, 0), blur)
    return field / field.std()


NOTHING = {
    "white": lambda: np.full(SHEET, 255),
    "black": lambda: np.zeros(SHEET),
    "grain": lambda: np.clip(200 + 25 * noise(0.3), 0, 255),
    "mottle": lambda: np.clip(200 + 15 * noise(5), 0, 255),
    "speckle": lambda: 255 * (noise(0.1) < 1.5),
    "snow": lambda: 255 * (noise(0.1) < 0),
    "lumps": lambda: 255 * (noise(4) < 1),
    "maze": lambda: 255 * (abs(noise(5)) > 0.2),
}


@pytest.mark.parametrize("kind", NOTHING)
def test_a_blank_or_noisy_page_is_turned_away(kind):
    assert strokes_of(NOTHING[kind]()).mask.mean() < 0.01 and is_turned_away(NOTHING[kind]())


@given(arrays(np.uint8, array_shapes(min_dims=2, max_dims=2, max_side=70)), st.booleans())
def test_any_small_image_is_split_without_overlap(pixels, coloured):
    page = np.dstack([pixels, pixels[::-1], pixels[:, ::-1]]) if coloured else pixels
    strokes = strokes_of(page, colour=(0, 0, 120))
    assert strokes.mask.shape == strokes.grey.shape == strokes.set_aside.shape == pixels.shape
    assert not (strokes.mask & strokes.set_aside).any()


def test_white_writing_in_a_dark_box_on_a_white_page_is_ink():
    sheet = np.pad(np.maximum(~writing(), 30), 700, constant_values=255)
    assert_same_ink(strokes_of(sheet).mask, np.pad(plain_ink(), 700), 0.05)
