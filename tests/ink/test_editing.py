import math

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samehand.errors import InputError
from samehand.ink.editing import carry_edits, colour_at, split_box
from samehand.ink.reading import ink_from_pixels, read_page, read_pages
from samehand.ink.values import Box, Characters, Edits
from samehand.scans.read import scan_from_bytes
from samehand.scans.write import png_bytes
from tests.ink.drawn import crooked, written


def scan_of(pixels):
    return scan_from_bytes("page.png", png_bytes(pixels, 300))


def around(box):
    right, bottom = box.x + box.width - 1, box.y + box.height - 1
    return (box.x, box.y), (right, box.y), (right, bottom), (box.x, bottom)


def boxes_of(reading):
    return tuple(line.box for line in reading.ink.lines)


@pytest.fixture(scope="module")
def scan():
    return scan_of(written(3, 160).pixels)


@pytest.fixture(scope="module")
def plain(scan):
    return read_page(scan)


def test_the_three_ways_in_give_the_same_ink(scan, plain):
    (only,) = read_pages(scan)
    for ink in (only.ink, ink_from_pixels(written(3, 160).pixels, "page.png")):
        assert np.array_equal(ink.picture(), plain.ink.picture())


def test_a_blank_page_has_no_characters_even_if_some_are_typed():
    ink = read_page(scan_of(np.full((800, 600), 250, np.uint8)), 1, Edits(characters=40)).ink
    assert (ink.lines, ink.characters.count) == ((), 0)


def test_a_typed_count_replaces_the_estimate(scan, plain):
    ink = read_page(scan, 1, Edits(characters=123), plain).ink
    assert (ink.characters, ink.lines) == (Characters(123, 123, 123, typed=True), plain.ink.lines)


def test_an_exclusion_takes_its_ink_and_grey_and_passes_other_lines_on(scan, plain):
    first = plain.ink.lines[0].box
    box = Box(first.x + 300, first.y, 400, first.height // 2 + 10)
    edited = read_page(scan, 1, Edits(exclusions=(around(box), around(box))), plain)
    assert plain.ink.mask()[box.slices].any()
    assert (edited.ink.picture()[box.slices] == 255).all()
    assert edited.ink.characters.count < plain.ink.characters.count
    assert edited.ink.lines[1:] == plain.ink.lines[1:]
    assert edited.page is plain.page and edited.strokes is plain.strokes
    second = read_page(scan, 1, Edits(exclusions=(around(box), around(boxes_of(plain)[-1]))), edited)
    assert second.ink.lines[0] is edited.ink.lines[0]
    assert read_page(scan, 1, Edits(), second).ink.lines == plain.ink.lines


def test_only_the_region_is_used(scan, plain):
    box = Box(0, 0, 900, 400)
    expected = np.zeros(plain.ink.shape, bool)
    expected[box.slices] = plain.ink.mask()[box.slices]
    assert np.array_equal(read_page(scan, 1, Edits(region=around(box)), plain).ink.mask(), expected)


def test_a_rule_that_was_set_aside_can_be_restored():
    pixels = written(3, 160).pixels.copy()
    pixels[40::90][:] = pixels[41::90][:] = pixels[42::90][:] = 60
    scan, box = scan_of(pixels), Box(400, 0, 600, len(pixels))
    before = read_page(scan)
    after = read_page(scan, 1, Edits(restored=(around(box),)), before)
    assert before.strokes.set_aside[box.slices].any() and not after.strokes.set_aside[box.slices].any()
    assert after.ink.mask()[box.slices].sum() > before.ink.mask()[box.slices].sum() + 1000
    assert np.array_equal(read_page(scan, 1, Edits(), after).ink.mask(), before.ink.mask())


def test_a_click_picks_one_of_two_inks():
    grey = written(3, 160).pixels
    pixels = np.dstack([grey] * 3)
    pixels[:, :1100, 0] = np.maximum(grey[:, :1100], 200)
    pixels[:, 1100:, 2] = np.maximum(grey[:, 1100:], 200)
    scan = scan_of(pixels)
    both = read_page(scan)
    y, x = np.argwhere(grey[:, :1000] < 90)[0]
    red = colour_at(both.page, x + 3, y - 3)
    assert red[0] > red[2] + 50
    assert colour_at(both.page, 20, 20) is colour_at(both.page, -500, 20) is None
    mask = read_page(scan, 1, Edits(colour=red), both).ink.mask()
    assert mask[:, :1100].sum() > 0.9 * both.ink.mask()[:, :1100].sum()
    assert not mask[:, 1200:].any()


def test_deleting_a_box_drops_its_line_alone(scan, plain):
    assert read_page(scan, 1, Edits(line_boxes=boxes_of(plain)[1:]), plain).ink.lines == plain.ink.lines[1:]
    assert read_page(scan, 1, Edits(line_boxes=()), plain).ink.lines == ()


def test_merged_lines_split_again_where_they_met(scan, plain):
    first, second, *rest = boxes_of(plain)
    both = Box.around([first, second])
    merged = read_page(scan, 1, Edits(line_boxes=(both, *rest)), plain)
    assert boxes_of(merged) == (both, *rest)
    split = read_page(scan, 1, Edits(line_boxes=(*split_box(merged.ink.lines, both), *rest)), merged)
    assert [line.area for line in split.ink.lines] == pytest.approx(
        [line.area for line in plain.ink.lines], rel=0.05
    )
    assert np.array_equal(split.ink.mask(), plain.ink.mask())


def test_one_line_splits_between_words_and_an_empty_box_does_not_split(plain):
    line = plain.ink.lines[0]
    left, right = split_box(plain.ink.lines, line.box)
    assert Box.around([left, right]) == line.box and left.height == line.box.height
    assert not line.mask[:, left.width - 5 : left.width + 5].any()
    assert split_box(plain.ink.lines, Box(0, 0, 20, 20)) == (Box(0, 0, 20, 20),)


def test_where_drawn_boxes_overlap_each_stroke_goes_to_one(scan, plain):
    grown = tuple(Box(x - 5, y - 40, width + 10, height + 80) for x, y, width, height in boxes_of(plain))
    ink = read_page(scan, 1, Edits(line_boxes=grown), plain).ink
    assert ink.area == plain.ink.area
    assert [line.area for line in ink.lines] == pytest.approx(
        [line.area for line in plain.ink.lines], rel=0.05
    )


def test_a_box_drawn_inside_a_line_takes_its_ink(scan, plain):
    first = boxes_of(plain)[0]
    ink = read_page(scan, 1, Edits(line_boxes=(*boxes_of(plain), first._replace(width=400))), plain).ink
    assert (len(ink.lines), ink.area) == (len(plain.ink.lines) + 1, plain.ink.area)


@pytest.mark.parametrize(("turn", "dpi"), [(90, None), (-4, None), (180, 400)])
def test_edits_stay_on_their_ink_when_the_page_is_turned_or_rescaled(turn, dpi):
    scan = scan_of(cv2.flip(crooked(written(3, 160).pixels, 5), -1))
    edits = Edits(region=around(Box(0, 0, 1200, 900)), exclusions=(around(Box(500, 0, 300, 900)),))
    before = read_page(scan, 1, edits)
    carried = carry_edits(edits, before.page, turn, dpi)
    after = read_page(scan, 1, carried, before)
    assert after.ink.area * ((dpi or 300) / 300) ** 2 == pytest.approx(before.ink.area, rel=0.08)
    back = carry_edits(carried, after.page, 0, None)
    assert np.array(back.region) == pytest.approx(np.array(edits.region), abs=0.1)


def test_line_boxes_are_carried_through_a_half_turn_but_not_a_quarter(plain):
    edits = Edits(line_boxes=(Box(0, 0, 100, 50),))
    height, width = plain.ink.shape
    assert carry_edits(edits, plain.page, 180, None).line_boxes == (Box(width - 100, height - 50, 100, 50),)
    assert carry_edits(edits, plain.page, 90, None).line_boxes is None


def test_another_scans_reading_is_not_built_on(scan, plain):
    other = read_page(scan_of(written(1, 25).pixels))
    assert boxes_of(read_page(scan, 1, Edits(), other)) == boxes_of(plain)


boxes = st.builds(
    Box, st.integers(-200, 2400), st.integers(-200, 900), st.integers(-5, 900), st.integers(-5, 300)
)
polygons = st.lists(st.tuples(st.floats(-500, 3000), st.floats(-500, 1500)), max_size=5).map(tuple)
any_edits = st.builds(
    Edits,
    region=st.none() | polygons,
    exclusions=st.lists(polygons, max_size=2).map(tuple),
    line_boxes=st.none() | st.lists(boxes, max_size=4).map(tuple),
)


@settings(max_examples=15)
@given(any_edits, any_edits)
def test_the_way_to_some_edits_does_not_change_their_ink(scan, plain, first, second):
    stepwise = read_page(scan, 1, second, read_page(scan, 1, first, plain)).ink
    direct = read_page(scan, 1, second).ink
    assert np.array_equal(stepwise.picture(), direct.picture())
    assert stepwise.characters == direct.characters
    assert stepwise.area == stepwise.mask().sum()


@pytest.mark.parametrize(
    "edits",
    [
        Edits(dpi=0),
        Edits(dpi=math.nan),
        Edits(turn=math.inf),
        Edits(characters=-3),
        Edits(colour=(300, 0, 0)),
        Edits(region=((1e30, 0), (0, 0), (0, 5))),
    ],
)
def test_impossible_edits_are_refused_by_name(scan, edits):
    with pytest.raises(InputError, match=r"^page\.png: "):
        read_page(scan, 1, edits)
