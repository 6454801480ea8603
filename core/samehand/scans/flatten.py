"""From samples of any depth to 8-bit opaque pixels, a band at a time, so that a large page is never whole."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from samehand.arrays import Pixels
from samehand.scans.limits import reduction_for
from samehand.scans.paging import empty_pixels, release
from samehand.scans.raster import grey_of
from samehand.scans.refusals import DAMAGED, Refusal
from samehand.scans.values import Decoded

BAND_PIXELS = 1_000_000
"""Converted at a time: few enough to stay in the processor's cache."""
FULL_SCALES = (1, 3, 15, 255, 1023, 4095, 16383, 65535)
"""Scanners, cameras and decoders put fewer bits into 16 without stretching them."""
FLOAT_OVERSHOOT = 4
"""Floating-point pixels up to this are taken to have white at 1."""
FAINTEST_MARK = 230
"""Where nothing on white would be darker than this, a transparent page has light ink."""

Samples = NDArray[Any]
"""Rows x columns of grey, or rows x columns x 2, 3 or 4: grey and alpha, RGB, RGBA."""


def flattened(strips: Callable[[], Iterable[Samples]], size: tuple[int, int], native: bool) -> Decoded:
    """`strips` gives an image of this width and height from the top down, and may be called again.

    What a reduction leaves over at the right and the bottom is dropped, from the `native` pixels too.
    """
    block = reduction_for(*size)
    reduction = 1 if native else block
    width, height = (side // block * block for side in size)
    black, white = _range(strips())
    tones: set[int] = set()
    opacities: list[float] = []

    def on(paper: str) -> Pixels:
        pixels, top = np.empty(0, np.uint8), 0
        for samples in _bands(strips(), (BAND_PIXELS // width // block + 1) * block, height):
            band = _eight_bits(samples[:, :width], black, white)
            if band.shape[2:] in ((2,), (4,)):
                opacities.append(band[::8, :, -1].mean())
                band = _on_paper(band, paper)
            if reduction > 1:
                if len(tones) <= 2:  # Two tones can no longer be told once they are reduced.
                    tones.update(np.flatnonzero(cv2.calcHist([grey_of(band)], [0], None, [256], [0, 256])))
                smaller = width // reduction, len(band) // reduction
                band = np.asarray(cv2.resize(band, smaller, interpolation=cv2.INTER_AREA))
            if not top:
                pixels = empty_pixels((height // reduction, *band.shape[1:]))
            pixels[top : (top := top + len(band))] = band
            release(pixels)
        return pixels

    pixels = on("white")
    if opacities and 0 < np.mean(opacities) < 128 and pixels.min() > FAINTEST_MARK:
        pixels = on("black")
    return Decoded(pixels, reduction=reduction, bitonal=len(tones) == 2)


def _bands(strips: Iterable[Samples], rows: int, height: int) -> Iterator[Samples]:
    """The first `height` rows, so many `rows` at a time. Every strip is decoded, so that damage shows."""
    parts, missing = [], min(rows, height)
    for strip in strips:
        while len(strip) and height:
            parts.append(strip[:missing])
            strip, missing, height = strip[missing:], missing - len(parts[-1]), height - len(parts[-1])
            if not missing:
                yield np.concatenate(parts) if parts[1:] else parts[0]
                parts, missing = [], min(rows, height)
    if height:
        raise Refusal(DAMAGED)


def _range(strips: Iterable[Samples]) -> tuple[float, float]:
    """The values that stand for black and white."""
    low = high = 0.0
    for strip in strips:
        if strip.dtype in (bool, np.uint8):
            return 0, 1 if strip.dtype == bool else 255
        finite = np.isfinite(strip) if strip.dtype.kind == "f" else True
        low, high = float(strip.min(initial=low, where=finite)), float(strip.max(initial=high, where=finite))
        if strip.dtype == np.uint16 and high > FULL_SCALES[-2]:
            break
    if strip.dtype.kind == "f" and high <= FLOAT_OVERSHOOT:
        return 0, 1
    return low, next((full for full in FULL_SCALES if high <= full), high)


def _eight_bits(band: Samples, black: float, white: float) -> Pixels:
    if band.dtype in (bool, np.uint8):
        return band * np.uint8(255) if band.dtype == bool else band
    values = np.nan_to_num(band.clip(black, white).astype(np.float32), nan=white)
    return np.asarray(np.rint((values - black) * (255 / (white - black))), np.uint8)


def _on_paper(band: Pixels, colour: str) -> Pixels:
    ink = Image.fromarray(band)
    paper = Image.new(ink.mode.removesuffix("A"), ink.size, colour)
    paper.paste(ink, mask=ink)
    return np.asarray(paper)
