"""None of these fonts was used in fitting."""

import textwrap

import cv2
import numpy as np
import pytest

from samehand.ink.strokes.network import Mark
from samehand.simulation.synthetic import synthetic_page
from tests.ink.strokes.sheets import (
    SHEET,
    assert_same_ink,
    doubts_of,
    is_turned_away,
    plain_ink,
    strokes_of,
    tells_of,
    with_type,
    writing,
)

NOTICE = (
    "I declare that this statement (pages 1-3) is true; it was given freely on 14 March, at Quay House. " * 2
)


@pytest.mark.parametrize(
    ("font", "size"),
    [
        ("cmr10.ttf", 26),
        ("cmtt10.ttf", 50),
        ("cmss10.ttf", 110),
        ("STIXGeneralItalic.ttf", 42),
        ("STIXGeneralBol.ttf", 34),
    ],
)
def test_a_page_of_type_is_set_aside_and_turned_away(font, size):
    text = textwrap.fill(NOTICE, 3000 // size)
    sheet = with_type(np.full(SHEET, 250, np.uint8), text, (100, 100), font, size)
    strokes = strokes_of(blurred := cv2.GaussianBlur(sheet, (0, 0), 0.8))
    assert is_turned_away(blurred) and tells_of(strokes, Mark.PRINT)
    assert strokes.set_aside.sum() > strokes.mask.sum() / 2


def test_of_a_form_only_the_answers_are_ink():
    form = with_type(writing(), "Statement of witness", (300, 60), "cmss10.ttf", 80)
    form = with_type(form, "Name:\n\nAddress:\n\nOccupation:", (60, 330))
    form = with_type(form, "Agreed             Refused", (380, 1100))
    for x in (310, 570):
        cv2.rectangle(form, (x, 1100), (x + 44, 1144), 0, 2)
    for x in range(900, 1700, 90):
        cv2.rectangle(form, (x, 1080), (x + 90, 1180), 0, 2)
    strokes = strokes_of(form)
    assert_same_ink(strokes.mask, plain_ink(), 0.015)
    assert not doubts_of(form)


def test_one_written_line_among_much_type_is_kept():
    line = np.full(SHEET, 255, np.uint8)
    words = synthetic_page(4, 0, text="Margaret Holloway").pixels
    x, y, width, height = cv2.boundingRect(255 - words)
    line[700 : 700 + height, 420 : 420 + width] = words[y : y + height, x : x + width]
    form = with_type(with_type(line, textwrap.fill(NOTICE * 3, 85), (100, 100)), "Signed by:", (200, 720))
    assert_same_ink(strokes_of(form).mask, strokes_of(line).mask)


@pytest.mark.parametrize("style", ["capitals", "digits"])
@pytest.mark.parametrize("writer", [2, 3, 4])
def test_hand_printing_is_kept(style, writer):
    strokes = strokes_of(synthetic_page(writer, 1, 120, style=style).pixels)
    assert strokes.mask.any()
    assert not tells_of(strokes, Mark.PRINT)


def test_a_letterhead_with_a_picture_leaves_the_signature_alone():
    letter = np.full(SHEET, 255, np.uint8)
    letter[1000:1130, 300:900] = writing()[290:420, 300:900]
    hatching = cv2.GaussianBlur(np.random.default_rng(0).normal(size=(260, 400)), (0, 0), 2)
    letter[60:320, 100:500] = np.where(hatching > -0.02, 0, 255)
    strokes = strokes_of(with_type(letter, textwrap.fill(NOTICE * 2, 85), (100, 450)))
    assert not strokes.mask[:950].any()
    assert_same_ink(strokes.mask[950:], letter[950:] < 170, 0.02)
