"""However a page was saved, it gives the same ink."""

import cv2
import numpy as np
import pytest

from samehand.ink.reading import read_page
from samehand.scans.read import scan_from_bytes
from samehand.simulation.synthetic import synthetic_page
from tests.scans.savings import ALTERED, BITONAL, LOSSY, SAVINGS

# The other lossless ways are shown to give the very same raster.
WAYS = ["png 16-bit", "png palette", "png transparent", "tiff cmyk", *LOSSY, *BITONAL, *ALTERED]


def ink_of(data):
    return read_page(scan_from_bytes("page", data)).ink


@pytest.fixture(scope="module")
def page():
    return synthetic_page(2, 1, 150).pixels


@pytest.fixture(scope="module")
def clean(page):
    return ink_of(SAVINGS["png"](page))


def share_near(mask, other, reach):
    near = cv2.dilate(other.astype(np.uint8), np.ones((2 * reach + 1,) * 2, np.uint8))
    return near[mask].mean()


@pytest.mark.parametrize("way", WAYS)
def test_the_same_ink(page, clean, way):
    ink = ink_of(SAVINGS[way](page))
    assert ink.shape == pytest.approx(clean.shape, abs=3)
    assert len(ink.lines) == len(clean.lines) == 4
    assert ink.characters.count == pytest.approx(clean.characters.count, rel=0.1)
    mask = cv2.resize(ink.mask().astype(np.uint8), clean.shape[::-1], interpolation=cv2.INTER_NEAREST) > 0
    reach = 3 if "fax" in way else 1
    assert share_near(mask, clean.mask(), reach) > 0.98
    assert share_near(clean.mask(), mask, reach) > 0.98
    assert ink.dpi_inferred == ("false" in way or way == "no resolution")
    assert not ink.doubts
