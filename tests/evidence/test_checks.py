from dataclasses import replace

import cv2
import numpy as np
import pytest

from samehand.corpus import read_corpus, read_ink
from samehand.evidence import reasons
from samehand.evidence.calibration import example_calibration
from samehand.evidence.compare import compare
from samehand.evidence.verdicts import judge
from samehand.evidence.writing import Writing, describe_questioned, line_up
from samehand.ink.geometry import flipped
from samehand.ink.reading import ink_from_pixels, read_page
from samehand.ink.values import Characters
from samehand.ink.wipe import wipe
from samehand.measurement.measuring import measure
from tests.evidence.inks import finding, ink, pixels, rescanned, scan_of, spliced
from tests.methods.signatures.drawing import cropped, drawn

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
        wipe(page, 60 if method == "hcc" else 12, 1),  # To HCC less is too unlike to be looked at.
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
    assert_turned_away(finding([ink(1, 1, 300), ink(2, 1)], ink(1, 2), method), "of 2-1.png")


def test_a_second_hand_counts_in_either_of_two_questioned_items():
    calibration = example_calibration()
    note = describe_questioned([ink(1, 2)], calibration)
    mixed = describe_questioned([spliced(ink(1, 1, 300), ink(2, 1, 300), {2, 3})], calibration)
    found = judge(note, line_up([Writing(mixed.items, in_question=True)]), calibration).finding(0)
    assert_turned_away(found, "lines 3 to 4 of 1-1.png")


def test_two_signatures_side_by_side_are_not_measured_as_one():
    page = np.full((500, 2500), 255, np.uint8)
    for name, left in (1, 100), (2, 1650):
        mask = cropped(drawn(name))[:400, :700]
        page[50 : 50 + len(mask), left : left + mask.shape[1]][mask] = 30
    both, one = ink_from_pixels(page, "both.png"), ink_from_pixels(page[:, :1000].copy(), "one.png")
    assert [len(measure([each]).detail.signatures) for each in (one, both)] == [1, 2]


def test_two_pages_of_one_hand_are_one_writing():
    assert finding([ink(1, 1), ink(1, 3)], ink(1, 2)).decision == "same"


def test_a_stray_sample_is_pointed_out_and_cannot_carry_a_same():
    samples = [ink(1, 2), ink(2, 2), ink(1, 3)]
    found = finding(ink(1, 1), samples)
    assert [sample.stray for sample in found.known.samples] == [False, True, False]
    assert found.notes[0].startswith("2-2.png: does not fit")

    for writer in 1, 2:
        mixed = finding(ink(writer, 1, 300), [ink(2, 2, 300), ink(1, 2, 60)])
        assert (mixed.decision, mixed.log10_lr) == ("inconclusive", 0)
        assert reasons.SEVERAL_PEOPLE in mixed.reasons
    assert finding(ink(2, 1), samples).decision == "inconclusive"


@pytest.mark.parametrize("method", METHODS)
def test_a_doubt_about_the_ink_turns_the_comparison_away(method):
    doubtful = replace(ink(1, 2), doubts=("Much of it may be print.",))
    assert_turned_away(finding(ink(1, 1), doubtful, method), "1-2.png: Much of it may be print.")


def test_one_doubted_sample_among_sound_ones_is_left_out():
    doubtful, sound = replace(ink(2, 2), doubts=("Much of it may be print.",)), [ink(1, 2), ink(1, 3)]
    found, without = finding(ink(1, 1), [doubtful, *sound]), finding(ink(1, 1), sound)
    assert (found.score, found.known.characters) == (without.score, without.known.characters)
    assert found.notes[0] == f"2-2.png: Much of it may be print. {reasons.NOT_USED}"
    assert_turned_away(finding(ink(1, 1), [doubtful, sound[0]]), "may be print")


@pytest.mark.parametrize("style", ["capitals", "digits"])
def test_like_is_compared_with_like_and_only_where_a_population_covers_it(style):
    first, again = ink(1, 1, style=style), ink(1, 2, style=style)
    for questioned, known in (first, ink(1, 2)), (ink(1, 2), first):
        assert_turned_away(finding(questioned, known), "like with like")
    assert_turned_away(finding(first, again), "unlike the calibrated population")
    assert compare([first], [again]).kind == style


@pytest.mark.parametrize("flip", [1, 2, 3])
@pytest.mark.parametrize("characters", [8, 150])
def test_no_orientation_makes_one_writer_two(flip, characters):
    scan = scan_of(flipped(pixels(1, 1, characters), flip))
    found = finding(read_page(scan).ink, ink(1, 2))
    assert found.score > 0 and (characters < 100 or found.decision == "same")


def test_the_same_few_words_may_be_an_imitation():
    phrase = "Please send the money by Friday"
    found = finding(ink(1, 1, text=phrase), ink(1, 2, text=phrase))
    assert (found.decision, found.log10_lr) == ("inconclusive", None)
    assert "same few words" in found.reasons[0]
    other_words = finding(ink(1, 1, text=phrase), ink(1, 2, text="Our old garden wall has fallen in"))
    assert other_words.log10_lr is not None


def flourish(seed):
    """Large loops in one stroke, like an illegible signature."""
    random, turn = np.random.default_rng(seed), np.linspace(0, 1, 1500)
    waves = [np.sin(2 * np.pi * (random.uniform(4, 9) * turn + random.random())) for _ in range(4)]
    x, y = 300 + 800 * turn + 60 * (waves[0] + waves[1]), 350 + 70 * (waves[2] + waves[3]) * (1.3 - turn)
    page = np.full((700, 1500), 255, np.uint8)
    cv2.polylines(page, [np.column_stack([x, y]).round().astype(np.int32)], False, 40, 4, cv2.LINE_AA)
    return replace(ink_from_pixels(page, f"signature-{seed}.png"), characters=Characters(10, 10, 10, True))


def test_signatures_need_a_calibration_against_imitations():
    assert_turned_away(finding(flourish(0), flourish(10)), "signature")
    found = compare([flourish(0)], [flourish(10)])
    assert found.kind == "signature" and found.decision != "same"


def test_each_script_is_judged_by_its_own_population_and_never_against_another(corpus):
    pages = {page.writer: page for page in read_corpus(corpus / "arabic")}
    first, second = (read_ink(pages[writer]) for writer in ("004", "005"))
    found = compare([first], [second])
    assert "Arabic" in found.reliability.population and found.decision != "same"
    assert_turned_away(compare([first], [ink(1, 2)]), "Request specimens in the questioned script")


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
