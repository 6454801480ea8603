import cv2
import numpy as np
import pytest

from samehand.ink.anchoring import AnchoredEdits, anchored
from samehand.ink.reading import read_page
from samehand.ink.values import Edits
from samehand.scans.read import scan_from_bytes
from samehand.scans.write import png_bytes
from samehand.simulation.synthetic import synthetic_page

PAGE = synthetic_page(3, 1, 200)


def sideways_scan(dpi):
    pixels = cv2.resize(PAGE.pixels, None, fx=dpi / 300, fy=dpi / 300, interpolation=cv2.INTER_AREA)
    return scan_from_bytes("page.png", png_bytes(np.rot90(pixels).copy(), dpi))


@pytest.mark.parametrize("dpi", [200, 600])
@pytest.mark.parametrize("turn", [0.0, 3.0])
def test_anchored_edits_give_the_ink_of_the_edits_that_they_were_made_from(dpi, turn):
    scan = sideways_scan(dpi)
    boxes = tuple(line.box for line in read_page(scan, 1, Edits(turn=turn)).ink.lines)
    edits = Edits(turn=turn, exclusions=(boxes[0].padded(2).corners,), line_boxes=boxes[:-1])
    reading = read_page(scan, 1, edits)
    again = read_page(scan, 1, anchored(edits, reading.page))
    assert again.edits.line_boxes == boxes[:-1]
    assert np.array_equal(again.ink.mask(), reading.ink.mask())


def test_an_anchored_exclusion_stays_on_its_ink_whichever_way_the_page_is_turned():
    scan, first = sideways_scan(300), PAGE.line_boxes[0]
    whole = read_page(scan)
    kept = anchored(Edits(exclusions=(first.padded(4).corners,)), whole.page).exclusions
    areas = [
        read_page(scan, 1, AnchoredEdits(rotation, exclusions=kept)).ink.area for rotation in (None, 90, 270)
    ]
    assert areas == pytest.approx([whole.ink.area - whole.ink.lines[0].area] * 3, rel=0.03)
