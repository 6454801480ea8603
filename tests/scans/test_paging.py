import numpy as np
import pytest
from PIL import Image

from samehand.scans import limits, paging
from samehand.scans.read import decode_native, read_scan


@pytest.mark.parametrize("suffix", ["png", "tif", "jpg"])
@pytest.mark.parametrize("channels", [1, 3])
def test_pixels_that_lie_in_a_file_are_those_that_memory_would_hold(tmp_path, monkeypatch, suffix, channels):
    pixels = np.random.default_rng(0).integers(0, 256, (601, 203, channels), np.uint8)
    Image.fromarray(np.broadcast_to(pixels, (601, 203, 3)).copy()).save(tmp_path / f"a.{suffix}")
    scan = read_scan(tmp_path / f"a.{suffix}")
    monkeypatch.setattr(limits, "DECODED_PIXELS", 50_000)
    held = decode_native(scan).pixels
    monkeypatch.setattr(paging, "IN_MEMORY", 0)
    filed = decode_native(scan).pixels
    paging.release(filed)
    assert paging._mapping(filed) is not None and np.array_equal(filed, held)
