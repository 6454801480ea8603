import numpy as np
import pytest

from samehand.ink.strokes import MAY_BE_PRINT
from samehand.ink.strokes.separation import PRINT
from samehand.scans.read import decode, read_scan
from tests.ink.strokes.sheets import strokes_of


def strokes_in(path):
    return strokes_of(decode(read_scan(path), 1).pixels)


def test_a_heavily_written_sheet_loses_its_header_and_all_its_rules(corpus):
    strokes = strokes_in(corpus / "copiste/c0123/c0123_1.webp")
    assert strokes.warnings == ("25 ruled lines were set aside.", PRINT)
    assert not strokes.mask[:235].any()


@pytest.mark.parametrize("name", ["iam/298/g01-031.tif", "icdar2013/051/051_3.tif", "iam/294/f07-101a.tif"])
def test_a_draughtsmans_hand_is_not_type(corpus, name):
    strokes = strokes_in(corpus / name)
    assert (strokes.warnings, strokes.doubts) == ((), ())


def test_bengali_headlines_stay(corpus):
    strokes = strokes_in(corpus / "messy/bengali-skewed-lines.jpg")
    middle = np.s_[100:-100, 150:-150]
    assert strokes.set_aside[middle].sum() < 0.005 * strokes.mask[middle].sum()


def test_typewriting_is_set_aside_and_the_letterhead_doubted(corpus):
    strokes = strokes_in(corpus / "messy/typed-letter-signature-only.jpg")
    body = np.s_[850:1850]
    assert strokes.mask[body].sum() < 0.01 * strokes.set_aside[body].sum()
    assert strokes.mask[1900:2200].sum() > 5000
    assert strokes.doubts == (MAY_BE_PRINT,)
