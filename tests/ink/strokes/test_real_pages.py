import numpy as np
import pytest

from samehand.ink.reading import read_page
from samehand.ink.strokes.network import Mark
from samehand.scans.read import decode, read_scan
from tests.ink.strokes.sheets import not_yet, strokes_of, tells_of


def strokes_in(path):
    return strokes_of(decode(read_scan(path), 1).pixels)


def test_a_heavily_written_sheet_loses_its_header_and_all_its_rules(corpus):
    strokes = strokes_in(corpus / "copiste/c0123/c0123_1.webp")
    assert tells_of(strokes, Mark.RULES) and tells_of(strokes, Mark.PRINT)
    assert strokes.mask[:235].sum() < 0.03 * strokes.set_aside[:235].sum()


@pytest.mark.parametrize(
    "name",
    [
        "iam/298/g01-031.tif",
        pytest.param(
            "icdar2013/051/051_3.tif", marks=not_yet("A tenth of this very neat Greek is taken for type")
        ),
        "iam/294/f07-101a.tif",
    ],
)
def test_a_draughtsmans_hand_is_not_type(corpus, name):
    strokes = strokes_in(corpus / name)
    assert strokes.set_aside.sum() < 0.07 * strokes.mask.sum()


@not_yet("Some headlines are taken for rules")
def test_bengali_headlines_stay(corpus):
    strokes = strokes_in(corpus / "messy/bengali-skewed-lines.jpg")
    middle = np.s_[100:-100, 150:-150]
    assert strokes.set_aside[middle].sum() < 0.005 * strokes.mask[middle].sum()


def test_typewriting_is_set_aside(corpus):
    strokes = strokes_in(corpus / "messy/typed-letter-signature-only.jpg")
    body = np.s_[850:1850]
    assert strokes.mask[body].sum() < 0.02 * strokes.set_aside[body].sum()
    assert strokes.mask[1900:2200].sum() > 5000


def test_a_letterhead_in_script_type_is_set_aside_or_doubted(corpus):
    reading = read_page(read_scan(corpus / "messy/typed-letter-signature-only.jpg"))
    assert reading.ink.doubts or reading.strokes.mask[:850].sum() < 500
