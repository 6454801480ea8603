"""Decisions that rest on the scale, the words or one of two hands. The likenesses need real pages."""

from dataclasses import replace
from itertools import combinations

import cv2
from samehand.evidence.checks import copies, size, words
from samehand.evidence.sums import Sums

from samehand.evidence import reasons
from samehand.evidence.compare import compare
from samehand.ink.characters import estimate_characters
from samehand.ink.reading import ink_from_pixels, read_page
from samehand.methods import method_named
from samehand.scans.read import read_scan
from tests.evidence.inks import ink

PHRASE, OTHER = "Please send the money by Friday", "Our old garden wall has fallen in"


def page_of(corpus, name):
    return read_page(read_scan(corpus / name))


def scaled(reading, factor, lines=slice(3)):
    """Some lines, as if the scan's resolution were false by this factor."""
    chosen = reading.ink.lines[lines]
    rows = reading.page.pixels[chosen[0].box.y : chosen[-1].box.y + chosen[-1].box.height]
    return ink_from_pixels(
        cv2.resize(rows, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA), "a.png"
    )


def only(page, lines):
    return replace(page, lines=tuple(lines), characters=estimate_characters(tuple(lines)))


def spelled(writer, seed, text):
    page = ink(writer, seed, 26, text=text)
    return copies.sketch(page), page.characters.count


def test_the_same_words_are_told_from_other_words():
    questioned = [spelled(1, 1, PHRASE)]
    assert words.same_words(questioned, [spelled(1, 2, PHRASE), spelled(1, 3, PHRASE)])
    assert not words.same_words(questioned, [spelled(1, 2, OTHER)])
    assert not words.same_words(questioned, [spelled(1, 2, PHRASE), (copies.sketch(ink(1, 3)), 150)])


def test_only_a_guessed_resolution_is_tried_at_other_sizes():
    stated = ink(1, 1)
    guessed = replace(stated, dpi_inferred=True)
    model = Sums.of([stated], method_named("default"))
    pages = stated, guessed, replace(guessed, shape=(3508, 2480))
    assert [len(size.at_guessed_sizes([page], model)) for page in pages] == [0, 2, 0]


def test_the_same_few_words_do_not_make_two_writers_one(corpus):
    pages = [page_of(corpus, f"icdar2013/{writer}/{writer}_2.tif").ink for writer in ("067", "069")]
    found = compare(*([only(page, page.lines[:1])] for page in pages))
    assert found.score > 2
    assert (found.decision, found.reasons) == ("inconclusive", (reasons.RESTS_ON_WORDS,))


def test_a_false_resolution_does_not_make_two_writers_one(corpus):
    writers = "w0001", "w0009", "w0186"
    readings = [page_of(corpus, f"csafe/{each}/{each}_s01_pLND_r01.jpg") for each in writers]
    found = [compare([a], [b]) for a, b in combinations([scaled(each, 2) for each in readings], 2)]
    assert "same" not in [each.decision for each in found]
    assert (reasons.RESTS_ON_SIZE,) in [each.reasons for each in found]
    assert compare([scaled(readings[0], 2)], [scaled(readings[0], 2, slice(4, 7))]).decision == "same"


def test_a_wrong_guess_at_the_resolution_does_not_make_one_writer_two(corpus):
    reading, known = (page_of(corpus, f"csafe/w0001/w0001_s01_p{text}_r01.jpg") for text in ("LND", "WOZ"))
    found = compare([replace(scaled(reading, 0.6), dpi_inferred=True)], [known.ink])
    assert found.score < -1
    assert (found.decision, found.reasons) == ("inconclusive", (reasons.DIFFERS_BY_SIZE,))


def test_a_line_by_a_similar_second_hand_is_shown_by_the_known_writing(corpus):
    page, other = (page_of(corpus, f"iam/{name}.jpg").ink for name in ("384/h06-092", "385/h07-020"))
    added = replace(other.lines[0], box=other.lines[0].box._replace(y=page.lines[4].box.y))
    found = compare([only(page, [*page.lines[:4], added])], [only(page, page.lines[5:])])
    assert found.decision == "unsuitable"
    assert "two hands: the rest is unlike line 5" in found.reasons[0]
