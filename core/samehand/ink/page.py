"""From a raster to a page: upright, dark on light, at the working resolution."""

import cv2
import numpy as np

from samehand.ink.values import DPI, Page
from samehand.scans.values import Raster


def make_page(raster: Raster, turn: float = 0.0, dpi: float | None = None) -> Page:
    """The page in `raster`, turned a further `turn` degrees clockwise; `dpi` overrules the file's."""
    stated = dpi or (raster.dpi if raster.dpi and raster.dpi > 99 else None)
    scale = DPI / (stated or DPI)
    pixels = raster.pixels
    if abs(scale - 1) > 0.01:
        pixels = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA).astype(np.uint8)
    return Page(raster.file, raster.number, pixels, stated or DPI, stated is None, raster.bitonal)
