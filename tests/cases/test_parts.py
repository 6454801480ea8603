from pathlib import Path

import cv2
import numpy as np
import pytest

from samehand.cases.case import Case
from samehand.cases.examine import examine
from samehand.cases.matrix import matrix_of
from samehand.cases.parts import (
    is_better_parted,
    may_be_signed,
    recognised_kinds,
    signature_pages,
    with_line_kinds,
    with_signatures,
)
from samehand.errors import InputError
from samehand.evidence.limits import Limits
from samehand.galleries.search import Index, caution
from tests.casework import READER, scan
from tests.documents import inked, scan_of, specimen_sheet
from tests.methods.signatures.drawing import cropped, drawn


def parted(case):
    item = case.items[0]
    return with_signatures(case, item.id, signature_pages(item, READER))


def test_a_sheet_s_signatures_share_out_its_ink_and_are_added_once():
    case = Case().with_scan(scan_of("sheet.png", specimen_sheet(3, 4)), "known", writer="W")
    sheet, *parts = parted(case).items
    assert not sheet.used and {(each.writer, each.kind) for each in parts} == {(sheet.writer, "signature")}
    masks = [READER.ink(each.pages[0]).mask() for each in parts]
    assert len(masks) == 4 and np.array_equal(np.sum(masks, axis=0), READER.ink(sheet.pages[0]).mask())
    assert len(parted(parted(case)).items) == 5


def test_signatures_whose_boxes_overlap_keep_only_their_own_ink():
    sheet = np.zeros((1300, 1300), bool)
    for take in range(4):
        mask = cropped(drawn(3, take))
        sheet[100 + 190 * take :, 200:][: mask.shape[0], : mask.shape[1]] |= mask
    y, x = np.argwhere(sheet[:280].T)[-1][::-1]
    tail = np.array([(x, y), (x + 70, y + 30), (x + 110, 260), (x + 90, 350)])
    sheet |= cv2.polylines(np.zeros(sheet.shape, np.uint8), [tail], False, 1, 3) > 0
    case = Case().with_scan(scan_of("sheet.png", inked(sheet)), "known")
    _, *parts = parted(case.with_item(case.items[0].id, kind="signature")).items
    readings = [READER.reading(each.pages[0]) for each in parts]
    assert len(parts) == 4 and readings[0].ink.box.overlap(readings[1].ink.box)
    assert np.sum([each.ink.mask() for each in readings], axis=0).max() == 1
    assert sum(each.ink.area for each in readings) > 0.98 * READER.ink(case.pages[0]).area


def test_a_page_of_text_has_no_signatures():
    with pytest.raises(InputError, match="No signature was recognised"):
        parted(Case().with_scan(scan(1, 1), "questioned"))


def test_all_lines_set_to_one_kind_set_the_item_s():
    case = Case().with_scan(scan(1, 1), "questioned")
    reading, kinds = recognised_kinds(case.items[0], case.pages[0], READER)
    (item,) = with_line_kinds(
        case, case.pages[0].id, reading, dict.fromkeys(range(len(kinds)), "digits")
    ).items
    assert (set(kinds), item.kind, item.pages) == ({"text"}, "digits", case.pages)


def test_the_chance_of_a_false_same_among_signatures_is_that_of_their_own_population():
    case = (
        Case().with_scan(scan_of("q.png", inked(drawn(3, 9))), "questioned").with_settings(limits=Limits(2))
    )
    for name in 3, 4:
        for take in 1, 2, 3:
            case = case.with_scan(
                scan_of(f"{take}.png", inked(drawn(name, take))), "known", writer=f"W{name}"
            )
    own = [
        examine(case, READER, question=each).finding.reliability.false_same.high for each in case.questions()
    ]
    assert matrix_of(case, READER).risk.any_high in [pytest.approx(min(2 * each, 1)) for each in own]


def test_a_long_item_that_is_said_to_be_signatures_is_offered_for_parting():
    case = Case().with_scan(scan(1, 1), "questioned").with_scan(scan(1, 2), "known")
    assert not is_better_parted(examine(case, READER))
    found = examine(case.with_item(case.items[0].id, kind="signature"), READER)
    assert found.finding.log10_lr is None and may_be_signed(found) and is_better_parted(found)


def test_a_search_among_signatures_expects_the_false_hits_of_their_own_population():
    case = Case().with_scan(scan_of("signed.png", specimen_sheet(4, 1)), "questioned")
    case = case.with_scan(scan_of("sheet.png", specimen_sheet(3, 4)), "known").with_settings(limits=Limits(2))
    for item in case.items:
        case = case.with_item(item.id, kind="signature")
    found = examine(case, READER)
    index = Index.of([found.measured["known"].writing], case, Path())
    assert found.finding.kind == "signature"
    most = f"at most {found.finding.reliability.false_same.high:.2g}"
    assert most in caution(index, found.measured["questioned"].writing)
