import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from samehand.errors import InputError
from samehand.ink.values import Box, Characters, Ink, Line
from samehand.ink.wipe import wipe, wipe_steps

PITCH, LETTER = 40, 22


def blocks(*lengths):
    """Lines of square 'letters' with equal ink, so that the right answer can be counted."""
    lines = []
    for row, length in enumerate(lengths):
        mask = np.tile(np.arange(PITCH * (length - 1) + LETTER) % PITCH < LETTER, (LETTER, 1))
        grey = np.where(mask, 30, 255).astype(np.uint8)
        lines.append(Line(Box(10, 50 * row, mask.shape[1], LETTER), mask, grey))
    count = sum(lengths)
    characters = Characters(count, count, count, typed=True)
    return Ink("blocks", 1, (50 * len(lengths), 2000), tuple(lines), characters, 300, False, False)


@given(st.lists(st.integers(1, 30), min_size=1, max_size=8), st.integers(1, 120), st.integers(0, 99))
def test_whole_letters_remain_and_as_many_as_asked(lengths, characters, seed):
    ink = blocks(*lengths)
    wiped = wipe(ink, characters, seed)
    expected = min(characters, sum(lengths))
    assert wiped.area == expected * LETTER**2
    assert wiped.characters.count == pytest.approx(expected)
    assert wiped.characters.low <= wiped.characters.count <= wiped.characters.high
    assert not (wiped.mask() & ~ink.mask()).any()
    assert np.array_equal(wiped.picture() < 255, wiped.mask())


def test_one_line_is_cut_and_keeps_its_left_part():
    ink = blocks(10, 10, 10, 10)
    steps = wipe_steps(ink, 24, seed=3)
    (part,) = [line for line in steps.ink.lines if line not in ink.lines]
    assert len(steps.removed) == 1
    assert part.box == steps.cut.line.box._replace(width=3 * PITCH + LETTER)


def test_the_cut_falls_between_letters():
    assert wipe(blocks(10), 4.4, seed=0).area == 4 * LETTER**2
    assert wipe(blocks(10), 4.7, seed=0).area == 5 * LETTER**2


def test_the_seed_alone_chooses_the_lines():
    ink = blocks(*[10] * 8)
    tops = [[line.box.y for line in wipe(ink, 20, seed).lines] for seed in (0, 0, 1, 2, 3)]
    assert tops[0] == tops[1]
    assert len({tuple(each) for each in tops}) > 2


def test_less_text_is_part_of_more_text_under_one_seed():
    ink = blocks(7, 12, 9, 20)
    assert not (wipe(ink, 9, 5).mask() & ~wipe(ink, 25, 5).mask()).any()


def test_a_sliver_of_a_letter_keeps_some_ink_and_zero_keeps_none():
    assert wipe(blocks(5), 0.1, 0).area > 0
    assert wipe(blocks(5), 0, 0).lines == ()


@pytest.mark.parametrize(("characters", "seed"), [(-1, 0), (float("nan"), 0), (5, -1)])
def test_impossible_requests_are_refused(characters, seed):
    with pytest.raises(InputError):
        wipe(blocks(10), characters, seed)
