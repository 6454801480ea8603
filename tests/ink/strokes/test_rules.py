import cv2
import numpy as np
import pytest

from samehand.simulation.papers import RULED, with_paper
from tests.ink.strokes.sheets import SHEET, assert_same_ink, not_yet, plain_ink, strokes_of, writing


def pieces(mask):
    return cv2.connectedComponents(mask.view(np.uint8))[0] - 1


@pytest.mark.parametrize("kind", RULED)
@pytest.mark.parametrize("bitonal", [False, True])
def test_printed_paper_is_set_aside(kind, bitonal):
    sheet = np.where(plain_ink(), 0, 255).astype(np.uint8) if bitonal else writing()
    strokes = strokes_of(with_paper(sheet, kind, 1))
    assert_same_ink(strokes.mask, plain_ink(), 0.08 if kind.startswith("do") or "squared" in kind else 0.045)
    assert strokes.set_aside[:200].any()
    assert not (strokes.mask & strokes.set_aside).any()
    assert strokes.warnings


@pytest.mark.parametrize("kind", RULED)
def test_unwritten_paper_has_no_ink(kind):
    assert not strokes_of(with_paper(np.full((900, 1100, 3), 245, np.uint8), kind, 2)).mask.any()


@not_yet("Lone straight strokes are broken, or taken for rules")
@pytest.mark.parametrize("pen", [0, 150])
def test_strokes_stay_whole_where_they_cross_a_black_rule(pen):
    sheet = np.full((400, 1500), 255, np.uint8)
    for number, slant in enumerate(range(-40, 41, 10)):
        cv2.line(sheet, (150 + 140 * number - slant, 160), (150 + 140 * number + slant, 240), pen, 4)
    drawn = sheet < 255
    sheet[199:202] = 0
    mask = strokes_of(sheet).mask
    assert pieces(mask) == 9
    assert_same_ink(mask, drawn, 0.02)


def test_curved_and_sloping_rules_in_a_photo_are_followed():
    rules = np.full(SHEET, 255, np.uint8)
    x = np.arange(0, SHEET[1], 10)
    for top in range(60, 1200, 90):
        curve = np.column_stack([x, top + 0.03 * x + 25 * np.sin(x / 500)])
        cv2.polylines(rules, [np.rint(16 * curve).astype(np.int32)], False, 110, 2, cv2.LINE_AA, 4)
    assert_same_ink(strokes_of(writing() * (rules / 255)).mask, plain_ink(), 0.035)


def test_bars_stems_and_headlines_are_not_rules():
    sheet = writing()
    for left, rise in zip(range(300, 1500, 260), (0, 3, -2, 1, 4), strict=True):
        cv2.ellipse(sheet, (left + 95, 152 + rise), (100, 4), rise / 3, 190, 350, 30, 4)
        for x in range(left + 20, left + 180, 45):
            cv2.ellipse(sheet, (x, 175), (14, 24), x % 30, 0, 290, 30, 4)
    cv2.ellipse(sheet, (900, 1200), (330, 40), 0, 235, 305, 30, 4)
    for x in (750, 1040):
        cv2.ellipse(sheet, (x, 1190), (25, 90), 10, 0, 330, 30, 4)
    assert_same_ink(strokes_of(sheet).mask[:290], sheet[:290] < 170, 0.05)


def test_rules_can_be_restored_but_do_not_cling_to_the_ink():
    strokes = strokes_of(with_paper(writing(), "dark-ruled", 3))
    near = cv2.dilate(strokes.mask.view(np.uint8), np.ones((5, 5), np.uint8)) > 0
    assert np.median(strokes.grey[strokes.set_aside & ~near]) < 150
    assert np.median(strokes.grey[strokes.set_aside & near]) > 230
