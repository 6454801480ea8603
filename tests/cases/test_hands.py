from functools import cache

import numpy as np
import pytest

from samehand.cases.case import Case
from samehand.cases.hands import are_apart, hands_in, with_hands
from samehand.cases.reader import Reader
from samehand.cases.store import open_case, save_case
from samehand.ink.editing import edited_lines
from samehand.ink.outlines import outlines_around
from samehand.ink.values import Box, Edits, Line
from samehand.measurement import page_hands
from samehand.measurement.hands import Grouping, table_of
from samehand.measurement.page_hands import PageHands, across_pages, hands_on
from samehand.methods import method_named
from samehand.scans.read import scan_from_bytes
from samehand.scans.write import png_bytes
from tests.casework import edited, scan
from tests.diaries import OWNER, STRANGER, diary, stacked, with_words_inside_a_line

READER = Reader()


def case_of(*pictures):
    case = Case()
    for number, pixels in enumerate(pictures, 1):
        case = case.with_scan(scan_from_bytes(f"{number}.png", png_bytes(pixels, 300)), "questioned")
    return case


@cache
def diary_case():
    return case_of(*(pixels for pixels, _ in diary()))


def split(case):
    return with_hands(case, hands_in(case.pages, READER))


def shared_out(page, *parts):
    """The masks of some pages that must hold all of a page's ink between them, and none of it twice."""
    whole, masks = READER.ink(page).mask(), [READER.ink(part).mask() for part in parts]
    assert np.count_nonzero(np.sum(masks, axis=0) != whole) < 0.002 * whole.sum()
    return masks


def test_each_hand_becomes_one_item_over_all_its_pages(tmp_path):
    case = split(diary_case())
    first, second, owner, stranger = case.items
    assert [item.used for item in case.items] == [False, False, True, True]
    assert [len(item.pages) for item in (owner, stranger)] == [2, 1]
    assert owner.pages[0].edits == first.pages[0].edits
    _, added = shared_out(second.pages[0], owner.pages[1], stranger.pages[0])
    lines = READER.ink(second.pages[0]).lines
    assert [added[line.box.slices][line.mask].mean() > 0.99 for line in lines] == [
        writer == STRANGER for writer in diary()[1][1]
    ]
    assert are_apart(case, hands_in(owner.pages + stranger.pages, READER))
    assert not are_apart(case, hands_in(second.pages, READER))
    save_case(case, tmp_path / "diary.samehand")
    assert [page.edits for page in open_case(tmp_path / "diary.samehand").pages] == [
        p.edits for p in case.pages
    ]


def test_words_inside_a_line_go_to_their_hand_whole(monkeypatch):
    """The grouping is given, piece by piece, since so few words are not always found."""
    pixels, box = with_words_inside_a_line()

    def true_grouping(lines):
        rows, numbers = table_of(lines)
        cuts = [line.box.x + method_named("default").pieces(line).cuts for line in lines]
        middles = np.concatenate([(each[:-1] + each[1:]) / 2 for each in cuts])
        return Grouping(((numbers == 2) & (middles > box.x)).astype(np.intp), numbers, rows[:, 0])

    monkeypatch.setattr(page_hands, "group_by_hand", true_grouping)
    page, owner, stranger = split(case_of(pixels)).pages
    assert hands_on(READER.ink(page)).hands[1].shared == (2,)
    _, added = shared_out(page, owner, stranger)
    inside = added[box.padded(10).slices].sum()
    assert inside > 0.9 * added.sum()
    assert inside > 0.9 * READER.ink(page).mask()[box.slices].sum()


def test_a_hand_in_two_places_and_earlier_corrections_both_hold():
    entries = (OWNER, 1, 130), (STRANGER, 2, 75), (OWNER, 3, 170), (STRANGER, 4, 75)
    region = ((0, 0), (1700, 0), (1700, 4000), (0, 4000))
    case = edited(case_of(stacked(*entries)[0]), region=region, rotation=2.0, characters=400)
    page, *parts = split(case).pages
    assert len(parts) == 2
    assert all(part.edits.region == region and part.edits.characters is None for part in parts)
    assert all(mask.any() for mask in shared_out(page, *parts))


def test_numbers_hold_across_pages_in_any_order():
    case = Case()
    for writer, seed in (1, 1), (0, 1), (4, 1), (0, 2), (1, 2), (0, 3):
        case = case.with_scan(scan(writer, seed), "questioned")
    found = [hands_on(READER.ink(page)) for page in case.pages]
    assert across_pages(found) == [(1,), (0,), (2,), (0,), (1,), (0,)]
    assert across_pages(found[::-1]) == across_pages(found)[::-1]


def test_a_few_letters_continue_a_page_but_an_insertion_needs_evidence():
    page, other = (hands_on(READER.ink(each)) for each in diary_case().pages)
    few = page.hands[0]._replace(sums=page.hands[0].sums * 4 / page.hands[0].characters)
    assert across_pages([page, PageHands((few,), ())]) == [(0,), (0,)]
    assert across_pages([page, PageHands((other.hands[1], few), ())]) == [(0,), (1, 2)]


def test_a_blank_page_has_no_hand():
    case = case_of(np.full((400, 600), 255, np.uint8))
    assert hands_in(case.pages, READER).shares == ()


@pytest.mark.parametrize("inner_is_own", [True, False])
def test_outlines_part_ink_from_the_ink_that_surrounds_it(inner_is_own):
    ring = np.pad(np.zeros((60, 200), np.bool_), 6, constant_values=True)
    outer, inner = (
        Line(box, mask, np.where(mask, 0, 255).astype(np.uint8))
        for box, mask in ((Box(0, 0, 212, 72), ring), (Box(12, 30, 150, 8), np.ones((8, 150), np.bool_)))
    )
    own, other = (inner, outer) if inner_is_own else (outer, inner)
    exclusions = outlines_around([own], [other])
    assert edited_lines([own, other], None, Edits(exclusions=exclusions)) == (other,)
