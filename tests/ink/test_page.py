from dataclasses import replace

import cv2
import numpy as np
import pytest

from samehand.corpus import read_corpus
from samehand.errors import InputError
from samehand.ink.geometry import moved
from samehand.ink.layout.sheet import find_sheet
from samehand.ink.page import find_frame, make_page
from samehand.ink.reading import read_page
from samehand.measurement.measuring import measure
from samehand.scans.read import decode, read_scan
from tests.evidence.inks import scan_of
from tests.ink.drawn import (
    crooked,
    on_letter_sheet,
    photographed,
    raster_of,
    rescanned,
    turn_of,
    upright,
    written,
)


@pytest.fixture
def pixels():
    return written().pixels


def ruled(pixels):
    sheet = pixels.copy()
    for top in range(60, len(sheet), 100):
        sheet[top : top + 3] = np.minimum(sheet[top : top + 3], 170)
    return sheet


def test_an_ordinary_scan_keeps_its_own_pixels(pixels):
    for scan in (pixels, crooked(pixels, 1), np.pad(on_letter_sheet(pixels), 40)):
        page = upright(scan, 299.9994)
        assert np.shares_memory(page.pixels, scan)
        assert not page.warnings and not page.dpi_inferred


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_turned_page_is_set_upright_exactly(pixels, quarters):
    page = upright(np.rot90(pixels, quarters))
    assert np.array_equal(page.pixels, pixels)
    assert "turned" in page.warnings[0]


def test_too_little_ink_is_left_as_it_lies():
    word = np.rot90(written(3, 6).pixels, 2)
    assert np.array_equal(upright(word).pixels, word)


def test_white_on_black_is_inverted_and_dark_paper_is_not(pixels):
    assert np.array_equal(upright(~pixels).pixels, pixels)
    assert np.array_equal(upright(pixels // 3).pixels, pixels // 3)


@pytest.mark.parametrize("degrees", [-5, 4])
def test_a_crooked_page_is_straightened_by_its_rules_edges_or_lines(pixels, degrees):
    assert turn_of(upright(crooked(ruled(pixels), degrees))) == pytest.approx(-degrees, abs=0.2)
    assert turn_of(upright(crooked(pixels, degrees))) == pytest.approx(-degrees, abs=1.5)
    on_black = upright(crooked(pixels, degrees, fill="black"))
    assert turn_of(on_black) == pytest.approx(-degrees, abs=0.3)
    assert on_black.pixels.shape == pytest.approx(pixels.shape, abs=15)


def test_a_page_both_sideways_and_crooked_is_set_upright(pixels):
    assert turn_of(upright(crooked(ruled(pixels), -94))) == pytest.approx(94, abs=0.2)


def test_a_writers_own_slope_on_straight_paper_stays(pixels):
    sloping = ruled(crooked(pixels, 4))
    assert np.array_equal(upright(sloping).pixels, sloping)


@pytest.mark.parametrize("dpi", [150, 204, 600])
def test_a_stated_resolution_is_believed_even_of_a_snippet(dpi):
    snippet = written(3, 8).pixels[:, :600]
    page = upright(rescanned(snippet, dpi), dpi)
    assert (page.dpi, page.dpi_inferred) == (dpi, False)
    assert page.pixels.shape == pytest.approx(snippet.shape, abs=2)


@pytest.mark.parametrize(("true", "stated"), [(300, None), (300, 72), (150, 96), (200, None), (600, 72)])
def test_a_missing_or_false_resolution_is_inferred_from_the_sheet(pixels, true, stated):
    page = upright(rescanned(on_letter_sheet(pixels), true), stated)
    assert (page.dpi, page.dpi_inferred, page.pixels.shape) == (true, True, (3300, 2550))
    assert f"inferred as {true} dpi" in page.warnings[0]


@pytest.mark.parametrize("true", [300, 600])
def test_without_a_sheet_the_writing_gives_the_resolution(pixels, true):
    assert upright(rescanned(pixels, true), None).dpi == true


def test_an_image_that_was_decoded_smaller_reports_its_stored_resolution(pixels):
    raster = replace(raster_of(pixels), reduction=4)
    page = make_page(raster, find_frame(raster))
    assert (page.dpi, page.pixels.shape) == (1200, pixels.shape)


def test_the_examiners_turn_and_resolution_come_on_top(pixels):
    page = upright(np.rot90(pixels, 2), None, turn=90, dpi=300)
    assert np.array_equal(page.pixels, np.rot90(pixels, -1))
    assert not page.dpi_inferred


def test_a_resolution_that_makes_a_wall_of_the_page_is_refused(pixels):
    with pytest.raises(InputError, match=r"page\.png: at 50 dpi .* more than A1"):
        upright(on_letter_sheet(pixels), dpi=50)


@pytest.mark.parametrize("seed", [0, 2, 5])
def test_a_photo_gives_the_flat_sheet_without_the_desk(pixels, seed):
    photo, matrix = photographed(on_letter_sheet(pixels), seed)
    page = upright(photo, 72)
    corners = np.array([(0, 0), (2550, 0), (2550, 3300), (0, 3300)])
    assert moved(corners, page.from_raster @ matrix) == pytest.approx(corners, abs=30)
    assert page.pixels.shape[:2] == pytest.approx((3300, 2550), abs=15)


def test_a_hard_shadow_cuts_off_no_writing(pixels):
    sheet = np.vstack([pixels] * 3)
    shadow = cv2.fillPoly(
        np.zeros_like(sheet), [np.array([(0, 1500), (3000, 1800), (3000, 9000), (0, 9000)])], 1
    )
    photo, matrix = photographed(np.where(shadow, sheet // 2, sheet), 1)
    found = find_sheet(photo)
    bottom = moved(np.array([(sheet.shape[1] / 2, len(sheet))]), found.flat @ matrix)
    assert bottom[0, 1] == pytest.approx(found.height, abs=30)


def test_upright_pages_in_other_scripts_are_not_turned_over(corpus):
    greek = [page.path for page in read_corpus(corpus / "icdar2013") if page.path.stem[-1] in "34"]
    paths = [*greek[::20], *(page.path for page in read_corpus(corpus / "arabic")[::20])]
    paths += [*corpus.glob("messy/bengali*"), *corpus.glob("messy/*cyrillic*")]
    assert [path.name for path in paths if abs(turn_of(read_page(read_scan(path)).page)) > 20] == []


def test_real_pages_are_turned_over_or_left_in_doubt(corpus):
    rotations = []
    for page in read_corpus(corpus / "iam")[::80]:
        reading = read_page(scan_of(np.rot90(decode(read_scan(page.path), 1).pixels, 2)))
        rotations.append(reading.page.frame.rotation)
        assert rotations[-1] == 180 or 1 in dict(measure([reading.ink]).flips)
    assert rotations.count(180) >= len(rotations) - 1
