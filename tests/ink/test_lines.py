import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from samehand.corpus import read_corpus
from samehand.ink.characters import estimate_characters
from samehand.ink.lines import find_lines
from samehand.ink.reading import read_page
from samehand.scans.read import read_scan
from tests.evidence import inks
from tests.evidence.inks import finding, scan_of
from tests.ink.drawn import crooked, lines_of, upright, written
from tests.measures.labels import Label, matched, read_labels


def coverage(lines, shape):
    """How many lines hold each pixel."""
    count = np.zeros(shape, np.uint8)
    for line in lines:
        count[line.box.slices] += line.mask
    return count


def two_rows():
    pixels = np.full((330, 1100), 255, np.uint8)
    for y in (110, 220):
        cv2.putText(pixels, "a rare sour worm was seen", (30, y), cv2.FONT_HERSHEY_SIMPLEX, 2, 0, 2)
    return pixels


@pytest.mark.parametrize("writer", range(4))
def test_each_stroke_is_in_exactly_one_line_with_a_tight_box(writer):
    page = written(writer)
    lines = lines_of(page.pixels)
    pairs = matched([Label(box, 0) for box in page.line_boxes], lines, 0.7)
    assert len(pairs) == len(lines) == len(page.line_boxes)
    assert np.array_equal(coverage(lines, page.pixels.shape), page.pixels < 150)
    assert [line.box.y for line in lines] == sorted(line.box.y for line in lines)
    assert all(cv2.boundingRect(line.mask.view(np.uint8)) == (0, 0, *line.box[2:]) for line in lines)


@pytest.mark.parametrize("degrees", [-12, 7])
def test_lines_follow_a_slope_that_makes_their_boxes_overlap(degrees):
    level = lines_of(written().pixels)
    sloping = lines_of(crooked(written().pixels, degrees))
    assert [line.area for line in sloping] == pytest.approx([line.area for line in level], rel=0.1)


def test_a_stroke_that_joins_two_lines_is_cut_and_a_descender_is_not():
    pixels = two_rows()
    cv2.line(pixels, (45, 80), (45, 220), 0, 4)
    cv2.line(pixels, (1000, 70), (1000, 172), 0, 4)
    cv2.putText(pixels, "more more more", (620, 110), cv2.FONT_HERSHEY_SIMPLEX, 2, 0, 2)
    upper, lower = (coverage([line], pixels.shape) for line in lines_of(pixels))
    assert upper[120, 45] and lower[175, 45]
    assert upper[170, 1000]


def test_accents_go_to_their_line_and_far_dust_to_none():
    pixels = np.pad(two_rows(), ((0, 600), (0, 0)), constant_values=255)
    for x in range(50, 600, 30):
        cv2.circle(pixels, (x, 50), 3, 0, -1)
    cv2.circle(pixels, (900, 800), 3, 0, -1)
    first, second = lines_of(pixels)
    assert first.box.y <= 47
    assert second.box.y + second.box.height < 260


def test_a_lines_grey_holds_no_other_lines_ink():
    pixels = crooked(written().pixels, 7)
    for line in lines_of(pixels):
        assert np.array_equal(line.grey < 150, line.mask)
        assert np.array_equal(line.grey[line.mask], pixels[line.box.slices][line.mask])


def test_blank_paper_and_dust_have_no_lines():
    pixels = np.full((900, 900), 255, np.uint8)
    assert lines_of(pixels) == ()
    pixels[::90, ::70] = 0
    assert lines_of(cv2.erode(pixels, np.ones((4, 4), np.uint8))) == ()


@given(st.integers(1, 300), st.integers(1, 300), st.floats(0, 1), st.integers(1, 12))
def test_any_noise_is_read_without_sharing_or_inventing_ink(height, width, share, grain):
    coarse = np.random.default_rng(0).random((height, width)) < share
    mask = np.ascontiguousarray(coarse.repeat(grain, 0).repeat(grain, 1)[:height, :width])
    pixels = np.where(mask, 0, 255).astype(np.uint8)
    lines = find_lines(mask, pixels)
    assert (coverage(lines, mask.shape) <= mask).all()
    characters = estimate_characters(lines)
    assert 0 <= characters.low <= characters.count <= characters.high < mask.size + 1
    assert upright(pixels, None).pixels.size


@pytest.mark.parametrize("name", ["iam", "copiste"])
def test_real_lines_and_characters_match_their_labels(corpus, name):
    labels = read_labels(corpus / name)
    pages = [page for page in read_corpus(corpus / name) if page.fold == 0 and page.name in labels][::5][:6]
    inks = {page: read_page(read_scan(page.path)).ink for page in pages}
    found = sum(len(matched(labels[page.name], ink.lines, 0.5)) for page, ink in inks.items())
    assert found >= 0.97 * sum(len(labels[page.name]) for page in pages)
    assert np.median([abs(ink.characters.count / page.characters - 1) for page, ink in inks.items()]) < 0.1


def block(writer):
    """A narrow paragraph on white, and its number of lines."""
    page = written(writer, 300)
    boxes = page.line_boxes[:4]
    top, bottom = boxes[0].y - 10, boxes[-1].y + boxes[-1].height + 10
    return page.pixels[top:bottom, boxes[0].x - 10 :][:, :700], len(boxes)


@pytest.mark.parametrize("degrees", [30, -45, 70, 125])
def test_a_page_at_any_angle_gives_its_lines_and_its_writer(degrees):
    ink = read_page(scan_of(crooked(inks.pixels(1, 1), degrees))).ink
    assert len(ink.lines) == len(inks.ink(1, 1).lines)
    assert finding(ink, inks.ink(1, 2)).decision == "same"


def test_two_columns_give_lines_of_their_own():
    (left, count), sheet = block(3), np.full((900, 2000), 255, np.uint8)
    sheet[100 : 100 + len(left), 100:800] = sheet[100 : 100 + len(left), 1200:1900] = left
    lines = read_page(scan_of(sheet)).ink.lines
    assert len(lines) == 2 * count and all(line.box.width <= 700 for line in lines)


def test_a_note_up_the_margin_is_a_line_of_its_own():
    page = written(3)
    x, y, width, height = page.line_boxes[1]
    sheet = np.pad(page.pixels, ((0, 300), (250, 0)), constant_values=255)
    sheet[150:850, 60 : 60 + height] = np.rot90(page.pixels[y : y + height, x : x + width][:, :700])
    lines = read_page(scan_of(sheet)).ink.lines
    (note,) = (line for line in lines if line.box.x < 200)
    assert len(lines) == len(page.line_boxes) + 1 and note.box.height > 600
    assert note.angle % 360 == pytest.approx(270, abs=10)
