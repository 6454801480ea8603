import numpy as np
import pytest

from samehand.methods.signatures import find_signatures
from tests.methods.signatures.drawing import drawn, line_of, owners, rescanned, sheet_of


@pytest.mark.parametrize("scale", [0.5, 2])
@pytest.mark.parametrize(("columns", "across", "down"), [(3, 3, 1), (3, 1, 0.3), (1, 0, 0.15), (6, 1, 0)])
def test_a_specimen_sheet_in_one_line_is_cut_in_reading_order(columns, across, down, scale):
    sheet = sheet_of([rescanned(drawn(1, take), 0, scale) for take in range(6)], columns, across, down)
    assert owners(find_signatures([line_of(sheet > 0)]), sheet) == list(range(6))


def test_the_parties_to_a_contract_are_parted():
    sheet = sheet_of([drawn(name) for name in range(4)], 2, 3, 1)
    assert owners(find_signatures([line_of(sheet == n) for n in (4, 2, 3, 1)]), sheet) == [0, 1, 2, 3]


@pytest.mark.parametrize("name", range(4))
def test_words_an_underline_and_a_dot_stay_one_signature(name):
    words = np.pad(drawn(name, words=3), ((0, 60), (0, 0)))
    underline, dot = np.zeros_like(words), np.zeros_like(words)
    underline[320:323, 100:1100], dot[200:204, 1150:1154] = True, True
    lines = tuple(map(line_of, (words, underline, dot)))
    assert find_signatures(lines) == [lines]


def test_nothing_and_a_single_pixel():
    dot = line_of(np.ones((1, 1), np.bool_))
    assert find_signatures([]) == []
    assert find_signatures([dot]) == [(dot,)]
