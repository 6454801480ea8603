"""From a raster to a page: upright, dark on light, at the working resolution."""

import math
from dataclasses import replace

import cv2
import numpy as np

from samehand.arrays import Floats, Pixels
from samehand.errors import InputError
from samehand.ink.layout.glimpse import glimpse, reduced
from samehand.ink.layout.resolution import infer_dpi, is_believable
from samehand.ink.layout.sheet import Sheet, find_sheet
from samehand.ink.layout.turn import CROOKED_PAPER, crookedness, quarter_turns
from samehand.ink.placement import placement, scaling, turning
from samehand.ink.values import DPI, Frame, Page
from samehand.scans.raster import grey_of
from samehand.scans.values import Raster

GLIMPSE = 1800
"""The longest side at which the layout is judged: A4 at 150 dpi."""
MOST_PIXELS = 72_000_000
"""Of a page: A1 at the working resolution."""
DARK = 140
MOSTLY_SHEET, ALL_SHEET = 0.75, 0.88
"""A straight sheet that fills this much of a scan, or of an image of unknown resolution, is left in it."""
TURNED = {
    1: "lay sideways and was turned clockwise",
    2: "lay upside down and was turned over",
    3: "lay sideways and was turned anticlockwise",
}


def make_page(
    raster: Raster, turn: float = 0.0, dpi: float | None = None, rotation: float | None = None
) -> Page:
    """The page in `raster`, turned a further `turn` degrees clockwise; `dpi` overrules the file's.

    An upright scan at the working resolution keeps its own pixels. Every change is told in a warning.
    """
    warnings = list(raster.warnings)
    if _is_negative(raster.pixels):
        raster = replace(raster, pixels=~raster.pixels)
        warnings.append("The writing is light on dark, and was inverted.")
    frame, inferred, changes = _find_frame(raster)
    warnings += changes
    if inferred and dpi is None:
        warnings.append(
            f"The resolution was inferred as {frame.dpi:.0f} dpi, so the size of the writing is uncertain."
        )
    matrix, size = placement(frame, turn if rotation is None else rotation - frame.rotation, dpi)
    if size[0] * size[1] > MOST_PIXELS:
        width, height = (round(side * 2.54 / DPI) for side in size)
        raise InputError(
            f"{raster.file}: at {dpi or frame.dpi:.0f} dpi the page is {width} x {height} cm, more than A1"
        )
    pixels = _warped(raster.pixels, matrix, size)
    return Page(
        raster.file,
        raster.number,
        pixels,
        dpi or frame.dpi,
        inferred and dpi is None,
        raster.bitonal,
        matrix,
        tuple(warnings),
        frame,
    )


def _find_frame(raster: Raster) -> tuple[Frame, bool, list[str]]:
    """The upright sheet, whether its resolution is inferred, and what was changed."""
    small, factor = reduced(grey_of(raster.pixels), GLIMPSE)
    changes = []
    height, width = raster.pixels.shape[:2]
    upright: Floats = np.eye(3)
    stated = raster.dpi * raster.reduction if raster.dpi else None
    stated = stated if is_believable(stated) else None
    sheet = find_sheet(raster.pixels)
    by_edges = sheet is not None
    if sheet and _stands_out(sheet, scanned=stated is not None):
        upright, width, height = sheet.flat, round(sheet.width), round(sheet.height)
        to_small = scaling(1 / factor, 1 / factor)
        small = _warped(
            small,
            to_small @ upright @ np.linalg.inv(to_small),
            (width // factor, height // factor),
            cv2.INTER_LINEAR,
        )
        changes.append("The sheet was cut from its surroundings and straightened.")
    else:
        sheet = None
    seen = glimpse(small)

    dpi = stated
    if dpi is None or (sheet and sheet.in_perspective and sheet.sides == 4):
        size = (width * raster.reduction, height * raster.reduction)
        dpi = infer_dpi(size, seen, factor * raster.reduction, sheet is not None, stated)

    quarters = quarter_turns(seen) if seen else 0
    crooked = (
        crookedness(seen, quarters in (1, 2), by_edges) if seen and seen.sideways == quarters % 2 else 0.0
    )
    if quarters:
        changes.append(f"The page {TURNED[quarters]}.")
    if crooked:
        changes.append(f"The page lay {abs(crooked):.1f}° crooked and was straightened.")
    matrix, (width, height) = turning(width, height, 90 * quarters - crooked)
    return (
        Frame(matrix @ upright, width, height, dpi, raster.reduction, 90 * quarters - crooked),
        dpi != stated,
        changes,
    )


def _stands_out(sheet: Sheet, scanned: bool) -> bool:
    return sheet.skew >= CROOKED_PAPER or sheet.share < (MOSTLY_SHEET if scanned else ALL_SHEET)


def _is_negative(pixels: Pixels) -> bool:
    """Whether the image is mostly dark and its fine detail is light. Dark paper is only the first."""
    step = 1 + max(pixels.shape) // 800
    if np.median(grey_of(pixels[:: 8 * step, :: 8 * step])) > DARK:
        return False
    sample = np.ascontiguousarray(grey_of(pixels[::step, ::step]))
    detail = sample.astype(np.float32) - cv2.medianBlur(sample, 15)
    return float(np.sum(np.maximum(detail, 0) ** 3)) > 2 * float(np.sum(np.maximum(-detail, 0) ** 3))


def _warped(
    pixels: Pixels, matrix: Floats, size: tuple[int, int], interpolation: int = cv2.INTER_CUBIC
) -> Pixels:
    """`pixels` through `matrix` onto a canvas of `size`, with paper where they do not reach."""
    height, width = pixels.shape[:2]
    scale = math.sqrt(abs(np.linalg.det(matrix / (matrix[2] @ (width / 2, height / 2, 1)))))
    for quarters in range(4):
        square, expected = turning(width, height, 90 * quarters, scale)
        if expected == size and np.allclose(matrix, square, atol=1e-6):
            resized = _resized(pixels, size[::-1] if quarters % 2 else size)
            return np.asarray(cv2.rotate(resized, quarters - 1), np.uint8) if quarters else resized
    if scale < 0.75:  # Warping alone would skip pixels, and break thin strokes.
        pixels = _resized(pixels, (max(round(width * scale), 1), max(round(height * scale), 1)))
        matrix = matrix @ scaling(width / pixels.shape[1], height / pixels.shape[0])
    sample = cv2.resize(pixels, (48, 48), interpolation=cv2.INTER_NEAREST)[8:-8, 8:-8]
    paper = np.median(np.atleast_3d(sample), axis=(0, 1)).tolist()
    return np.asarray(
        cv2.warpPerspective(pixels, matrix, size, flags=interpolation, borderValue=paper), np.uint8
    )


def _resized(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    if size == pixels.shape[1::-1]:
        return pixels
    interpolation = cv2.INTER_AREA if size[0] < pixels.shape[1] else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(pixels, size, interpolation=interpolation), np.uint8)
