"""What every format's pixels go through: grey if colourless, square, upright, with a sensible resolution."""

import cv2
import numpy as np

from samehand.arrays import Pixels
from samehand.scans.limits import check_size
from samehand.scans.paging import BAND, empty_pixels, release
from samehand.scans.values import Decoded, Raster

USUAL_DPI = (72, 96, 98, 100, 150, 196, 200, 204, 240, 300, 400, 600, 1200, 2400)
DPI_ROUNDING = 0.011
"""Whole dots per centimetre put 200 dpi at 198.1."""
CREDIBLE_DPI = (20, 10_000)
LONGEST_PIXEL = 4.5
"""No device has pixels that are longer than wide by more than this."""
STEP_BLUR = 0.4
"""The deviation of linear interpolation, in stored pixels. More would lose a fax's thinnest strokes."""

COLOUR_ROUNDING = 3
"""How far a lossy format moves the channels of a grey pixel apart."""
SAMPLED_ROWS = 256
MIDTONES = slice(56, 200)
"""The ringing that JPEG adds to black and white stays outside these."""
MIDTONES_AN_EDGE = 0.1
"""Grey scans have at least one midtone at each edge of a stroke."""
ENOUGH_EDGES = 200


def raster_from(decoded: Decoded, file: str, number: int) -> Raster:
    pixels = _grey_if_colourless(decoded.pixels)
    bitonal = decoded.bitonal or _looks_bitonal(pixels)
    warnings = decoded.warnings
    across, down = map(_rounded, decoded.density or (1, 1))
    if not (min(across, down) > 0 and 1 / LONGEST_PIXEL < across / down < LONGEST_PIXEL):
        across = down = 1
    finest = max(across, down)
    credible = CREDIBLE_DPI[0] <= finest <= CREDIBLE_DPI[1]
    if finest > min(across, down) * (1 + DPI_ROUNDING):
        pixels = _stretched(pixels, finest / across, finest / down, bitonal)
        stored = f"at {across:g} x {down:g} dpi" if credible else "with oblong pixels"
        warnings += (f"The page is stored {stored}, and was stretched to its true shape.",)
    dpi = finest / decoded.reduction if credible else None
    return Raster(
        file, number, _upright(pixels, decoded.orientation), dpi, bitonal, decoded.reduction, warnings
    )


def grey_of(pixels: Pixels) -> Pixels:
    return pixels if pixels.ndim == 2 else np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8)


def _rounded(dpi: float) -> float:
    if not CREDIBLE_DPI[0] <= dpi <= CREDIBLE_DPI[1]:
        return dpi
    nearest = min(USUAL_DPI, key=lambda usual: abs(usual - dpi))
    return float(nearest if abs(nearest - dpi) <= DPI_ROUNDING * nearest else round(dpi))


def _stretched(pixels: Pixels, wider: float, taller: float, bitonal: bool) -> Pixels:
    size = round(pixels.shape[1] * wider), round(pixels.shape[0] * taller)
    check_size(*size)
    stretched = cv2.resize(pixels, size, interpolation=cv2.INTER_LINEAR)
    if bitonal:
        # Stretching smooths the steps of an outline one way only, so the other way is smoothed to match.
        stretched = cv2.GaussianBlur(stretched, (0, 0), STEP_BLUR * taller, sigmaY=STEP_BLUR * wider)
    return np.asarray(stretched)


def _sample(pixels: Pixels) -> Pixels:
    rows = []
    for row in pixels[:: len(pixels) // SAMPLED_ROWS + 1]:
        rows.append(row.copy())
        release(pixels)
    return np.stack(rows)


def _grey_if_colourless(pixels: Pixels) -> Pixels:
    if pixels.ndim == 2 or _has_colour(_sample(pixels)):
        return pixels
    grey = empty_pixels(pixels.shape[:2])
    for top in range(0, len(pixels), BAND):
        if _has_colour(band := pixels[top : top + BAND]):
            return pixels
        grey[top : top + BAND] = grey_of(band)
        release(pixels)
        release(grey)
    return grey


def _has_colour(pixels: Pixels) -> bool:
    red, green, blue = cv2.split(pixels)
    return any(cv2.norm(green, other, cv2.NORM_INF) > COLOUR_ROUNDING for other in (red, blue))


def _looks_bitonal(pixels: Pixels) -> bool:
    """Two tones only, or two tones saved as JPEG: edges that pass through no grey."""
    grey = grey_of(_sample(pixels))
    counts = cv2.calcHist([grey], [0], None, [256], [0, 256]).ravel()
    if np.count_nonzero(counts) == 2:
        return True
    edges = np.count_nonzero(np.diff(grey < 128))
    return bool(edges >= ENOUGH_EDGES and counts[MIDTONES].sum() < MIDTONES_AN_EDGE * edges)


def _upright(pixels: Pixels, orientation: int) -> Pixels:
    if orientation in (5, 6, 7, 8):
        pixels = np.asarray(cv2.transpose(pixels))
    flip = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}.get(orientation)
    return pixels if flip is None else np.asarray(cv2.flip(pixels, flip))
