from dataclasses import replace

import cv2
import numpy as np
import pytest

from samehand.corpus import read_corpus, read_ink
from samehand.evidence import reasons
from samehand.evidence.compare import compare
from samehand.ink.reading import ink_from_pixels
from samehand.ink.values import Characters
from samehand.ink.wipe import wipe
from tests.evidence.inks import finding, ink, pixels, rescanned, spliced

METHODS = ["default", "hinge", "hcc"]
TEXT = "The quick brown fox jumps over the lazy dog, and then sleeps under the old hedge until dark."


def assert_turned_away(found, words):
    assert found.decision in ("unsuitable", "inconclusive")
    assert (found.log10_lr, found.reliability, found.strength) == (None, None, None)
    assert found.distance is not None and found.score is not None
    assert words in " ".join(found.reasons)


@pytest.mark.parametrize("method", METHODS)
def test_the_same_writing_on_both_sides(method):
    page = ink(1, 1)
    copies = [
        page,
        wipe(page, 12, 1),
        ink_from_pixels(rescanned(pixels(1, 1), degrees=2), "turned.png"),
        ink_from_pixels(rescanned(pixels(1, 1)[:, 700:], scale=0.85), "cropped.png"),
    ]
    for copy in copies:
        assert_turned_away(finding(copy, page, method), "same writing")
    assert_turned_away(finding(copies[2], [ink(1, 2), page], method), "turned.png and the known 1-1.png")


def test_one_text_written_twice_is_no_copy():
    assert finding(ink(1, 1, text=TEXT), ink(1, 2, text=TEXT)).decision == "same"


def test_other_parts_of_one_page_are_no_copy():
    page = ink(1, 1, 300)
    top, bottom = (replace(page, lines=lines) for lines in (page.lines[:3], page.lines[3:]))
    assert finding(top, bottom).decision == "same"


def test_a_repeated_sample_counts_once():
    again = ink_from_pixels(rescanned(pixels(1, 2)[:, 600:], degrees=1), "again.png")
    once, twice = finding(ink(1, 1), ink(1, 2)), finding(ink(1, 1), [again, ink(1, 2), ink(1, 2)])

    assert (twice.score, twice.known.characters) == (once.score, once.known.characters)
    assert [sample.repeat for sample in twice.known.samples] == [True, False, True]
    assert any(note.startswith("again.png: shows the same writing as 1-2.png") for note in twice.notes)


@pytest.mark.parametrize("method", METHODS)
def test_two_hands_in_the_questioned_writing(method):
    assert_turned_away(
        finding(spliced(ink(1, 1, 300), ink(2, 1, 300), {2, 3}), ink(1, 2), method), "lines 3 to 4"
    )
    assert_turned_away(finding([ink(1, 1, 300), ink(2, 1)], ink(1, 2), method), "all of 2-1.png")


def test_two_pages_of_one_hand_are_one_writing():
    assert finding([ink(1, 1), ink(1, 3)], ink(1, 2)).decision == "same"


def test_a_stray_sample_is_pointed_out_and_cannot_carry_a_same():
    samples = [ink(1, 2), ink(2, 2), ink(1, 3)]
    found = finding(ink(1, 1), samples)
    assert [sample.stray for sample in found.known.samples] == [False, True, False]
    assert found.notes[0].startswith("2-2.png: does not fit")

    mixed = finding(ink(2, 1, 300), [ink(2, 2, 300), ink(1, 2, 60)])
    assert_turned_away(mixed, reasons.RESTS_ON_STRAY)


@pytest.mark.parametrize("method", METHODS)
def test_a_doubt_about_the_ink_turns_the_comparison_away(method):
    doubtful = replace(ink(1, 2), doubts=("Much of it may be print.",))
    assert_turned_away(finding(ink(1, 1), doubtful, method), "1-2.png: Much of it may be print.")


@pytest.mark.parametrize("style", ["capitals", "digits"])
def test_capitals_and_digits(style):
    even, again = ink(1, 1, style=style), ink(1, 2, style=style)
    for questioned, known in (even, ink(1, 2)), (ink(1, 2), even), (even, again):
        assert_turned_away(finding(questioned, known), "digits")


def test_a_fax_cannot_exclude_a_writer():
    fax = replace(ink(1, 1), bitonal=True, dpi=204.0)
    assert_turned_away(finding(fax, ink(2, 2)), reasons.DIFFERS_BY_FAX)
    assert finding(fax, ink(1, 2)).decision == "same"
    assert finding(replace(fax, dpi=200.0), ink(2, 2)).decision == "different"


def flourish(seed):
    """Large loops in one stroke, like an illegible signature."""
    random, turn = np.random.default_rng(seed), np.linspace(0, 1, 1500)
    waves = [np.sin(2 * np.pi * (random.uniform(4, 9) * turn + random.random())) for _ in range(4)]
    x, y = 300 + 800 * turn + 60 * (waves[0] + waves[1]), 350 + 70 * (waves[2] + waves[3]) * (1.3 - turn)
    page = np.full((700, 1500), 255, np.uint8)
    cv2.polylines(page, [np.column_stack([x, y]).round().astype(np.int32)], False, 40, 4, cv2.LINE_AA)
    return replace(ink_from_pixels(page, f"signature-{seed}.png"), characters=Characters(10, 10, 10, True))


def test_signatures_alone():
    for seed in range(3):
        assert_turned_away(compare([flourish(seed)], [flourish(seed + 10)]), "signature")


@pytest.mark.parametrize("method", ["default", "hinge"])
def test_another_script(corpus, method):
    pages = {page.writer: page for page in read_corpus(corpus / "arabic")}
    first, second = (read_ink(pages[writer]) for writer in ("004", "005"))
    assert_turned_away(compare([first], [second], method), "unlike the calibrated population")


@pytest.mark.parametrize(
    "corners",
    [[(0.07, 0.02), (0.94, 0.06), (1, 1), (0, 0.97)], [(0, 0), (1, 0), (1, 0.92), (0, 0.92)]],
    ids=["photographed", "stretched"],
)
def test_a_copy_that_changed_its_shape(corners):
    page = pixels(1, 1, 300)
    size = page.shape[1::-1]
    square = [(0, 0), (1, 0), (1, 1), (0, 1)]
    view = cv2.getPerspectiveTransform(*(np.float32(each) * np.float32(size) for each in (square, corners)))
    copy = ink_from_pixels(cv2.warpPerspective(page, view, size, borderValue=(255,) * 3), "copy.png")
    assert_turned_away(finding(copy, ink(1, 1, 300)), "same writing")
