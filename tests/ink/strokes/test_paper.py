"""The same writing gives the same ink, whatever it was written on or with."""

import cv2
import numpy as np
import pytest

from samehand.ink.reading import ink_from_pixels
from samehand.ink.strokes.network import Mark
from samehand.ink.strokes.separation import NO_COLOUR, OTHER_INKS
from tests.ink.strokes.sheets import (
    SHEET,
    assert_same_ink,
    beyond,
    doubts_of,
    plain_ink,
    strokes_of,
    tells_of,
    writing,
)


def in_colour(grey, ink, paper=(255, 255, 255)):
    amount = (1 - grey[..., None] / np.float32(255)) / (1 - grey.min() / 255)
    return np.float32(paper) * (1 - amount) + np.float32(ink) * amount


def test_plain_writing_is_all_ink_and_draws_no_remark():
    strokes = strokes_of(writing())
    assert_same_ink(strokes.mask, writing() < 170)
    assert (strokes.warnings, doubts_of(writing())) == ((), ())


@pytest.mark.parametrize(
    ("ink", "paper"),
    [
        ((40, 50, 170), (255, 255, 255)),
        ((30, 10, 20), (190, 50, 80)),
        ((170, 170, 170), (250, 250, 250)),
        ((130, 180, 200), (205, 190, 150)),
    ],
    ids=["blue pen", "red paper", "pale pencil", "faded blue pencil on tan"],
)
def test_colours_of_ink_and_paper_change_nothing(ink, paper):
    strokes = strokes_of(in_colour(writing(), ink, paper))
    assert_same_ink(strokes.mask, plain_ink())
    assert strokes.mask.sum() == pytest.approx(plain_ink().sum(), rel=0.2)
    assert np.median(strokes.grey) >= 253


@pytest.mark.parametrize("softness", [3, 60])
def test_a_shadow_across_the_writing_changes_nothing(softness):
    y, x = np.indices(SHEET)
    light = cv2.blur(np.where(x + y / 2 > 1200, 0.45, 1), (4 * softness,) * 2)
    assert_same_ink(strokes_of(writing() * light).mask, plain_ink(), 0.015)


def test_a_coloured_cast_is_not_taken_for_the_desk():
    cast = 1 - np.linspace(0, 1, SHEET[1])[:, None] ** 2 * np.array([0.55, 0.35, 0])
    assert_same_ink(strokes_of(writing()[..., None] * cast).mask, plain_ink())


@pytest.mark.parametrize("desk", [(20, 20, 20), (170, 100, 40)])
def test_the_desk_beside_the_sheet_is_ignored(desk):
    photo = in_colour(writing(), (20, 20, 20), (225, 225, 220))
    photo[:, :230] = np.float32(desk) * np.random.default_rng(0).uniform(0.7, 1, (230, 1))
    strokes = strokes_of(photo)
    assert_same_ink(strokes.mask, plain_ink())


def test_grain_and_speckle_stay_out():
    random = np.random.default_rng(0)
    grainy = np.clip(writing() * 0.85 + random.normal(0, 12, SHEET), 0, 255)
    assert_same_ink(strokes_of(grainy).mask, plain_ink())
    speckled = strokes_of(np.where(plain_ink() | (random.random(SHEET) < 0.03), 0, 255))
    assert_same_ink(speckled.mask, plain_ink(), 0.06)
    assert speckled.warnings


def test_show_through_is_set_aside_even_where_it_touches_the_writing():
    back = cv2.GaussianBlur(255 - writing(5)[:, ::-1], (0, 0), 2)
    strokes = strokes_of(writing() * (1 - 0.3 * back / back.max()))
    assert_same_ink(strokes.mask, plain_ink(), 0.02)
    assert tells_of(strokes, Mark.SHOW_THROUGH)


def test_pencil_beside_ink_is_not_show_through():
    sheet = writing()
    sheet[:, 1100:] = 255 - (255 - sheet[:, 1100:]) * 0.35
    assert_same_ink(strokes_of(sheet).mask, plain_ink(), 0.02)


def test_a_few_letters_alone_give_the_ink_that_they_had_on_their_page():
    part = np.s_[290:430, 403:701]
    alone = np.full(SHEET, 255)
    alone[part] = writing()[part]
    whole = plain_ink()[part]
    assert np.count_nonzero(strokes_of(alone).mask[part] ^ whole) < 0.02 * whole.sum()


def test_the_picture_of_the_ink_reads_as_the_same_ink():
    ink = ink_from_pixels(in_colour(writing(), (40, 50, 170), (230, 220, 190)).astype(np.uint8), "tan")
    assert np.count_nonzero(strokes_of(ink.picture()).mask ^ ink.mask()) < 0.004 * ink.area


@pytest.mark.parametrize(("picked", "side"), [((60, 70, 190), 0), ((190, 190, 235), 0), ((30, 30, 30), 1)])
def test_a_colour_picks_one_ink(picked, side):
    sheet = in_colour(writing(), (40, 50, 170))
    sheet[:, 1000:] = in_colour(writing(), (35, 35, 40))[:, 1000:]
    wanted = plain_ink() & ((np.arange(SHEET[1]) >= 1000) == side)
    strokes = strokes_of(sheet, colour=picked)
    assert_same_ink(strokes.mask, wanted, 0.04)
    assert beyond(plain_ink() & ~wanted, strokes.set_aside) < 0.04
    assert OTHER_INKS in strokes.warnings


def test_a_colour_that_is_not_on_the_page_picks_nothing():
    assert not strokes_of(in_colour(writing(), (40, 50, 170)), colour=(220, 30, 30)).mask.any()


def test_a_grey_page_says_that_it_has_no_colours():
    strokes = strokes_of(writing(), colour=(0, 0, 200))
    assert np.array_equal(strokes.mask, plain_ink())
    assert strokes.warnings == (NO_COLOUR,)
