"""From a raster to a page: upright, dark on light, at the working resolution."""

import math
from dataclasses import replace

import cv2
import numpy as np

from samehand.arrays import Floats, Pixels
from samehand.errors import InputError
from samehand.ink.geometry import scaling, turning
from samehand.ink.layout.estimate import LayoutEstimate, estimate_layout, reduced
from samehand.ink.layout.resolution import infer_dpi, is_believable
from samehand.ink.layout.sheet import Sheet, find_sheet
from samehand.ink.values import DPI, Frame, Page
from samehand.scans.raster import grey_of
from samehand.scans.values import Raster

ESTIMATE_SIDE = 1800
"""The longest side at which the layout is estimated: A4 at 150 dpi."""
MOST_PIXELS = 72_000_000
"""Of a page: A1 at the working resolution."""
SAME_SCALE = 0.005
"""A resolution this close to the working one is the working one, rounded by a file format."""
DARK = 140
CROOKED_PAPER = 1.5
"""Degrees from which a page is straightened by its edges, rules or print."""
MOSTLY_SHEET, ALL_SHEET = 0.75, 0.88
"""A straight sheet that fills this much of a scan, or of an image of unknown resolution, is left in it."""


def find_frame(raster: Raster) -> Frame:
    """The flat sheet and its resolution, as yet unturned.

    The edits of format 1 lie in this frame. Before changing what it finds, copy it to `samehand.format1`.
    """
    negative = _is_negative(raster.pixels)
    height, width = raster.pixels.shape[:2]
    stated = raster.dpi * raster.reduction if raster.dpi else None
    stated = stated if is_believable(stated) else None
    changes = ("The writing is light on dark, and was inverted.",) * negative
    frame = Frame(np.eye(3), width, height, stated or DPI, raster.reduction, 0, False, negative, changes)
    sheet = find_sheet(~raster.pixels if negative else raster.pixels)
    sheet = sheet if sheet and _stands_out(sheet, scanned=stated is not None) else None
    if sheet:
        changes += ("The sheet was cut from its surroundings and straightened.",)
        frame = replace(
            frame, upright=sheet.flat, width=round(sheet.width), height=round(sheet.height), changes=changes
        )
    if stated and not (sheet and sheet.in_perspective and sheet.sides == 4):
        return frame
    seen, factor = layout_in(raster, frame)
    size = frame.width * raster.reduction, frame.height * raster.reduction
    dpi = infer_dpi(size, seen, factor * raster.reduction, sheet is not None, stated)
    return replace(frame, dpi=dpi, dpi_inferred=dpi != stated)


def layout_in(raster: Raster, frame: Frame) -> tuple[LayoutEstimate | None, int]:
    """The estimate from a small copy of the sheet, and the factor by which that is smaller."""
    small, factor = reduced(grey_of(~raster.pixels if frame.negative else raster.pixels), ESTIMATE_SIDE)
    if not np.array_equal(frame.upright, np.eye(3)):
        to_small = scaling(1 / factor, 1 / factor)
        size = int(frame.width) // factor, int(frame.height) // factor
        small = _warped(small, to_small @ frame.upright @ np.linalg.inv(to_small), size, cv2.INTER_LINEAR)
    return estimate_layout(small), factor


def turned(frame: Frame, rotation: float, *changes: str) -> Frame:
    matrix, (width, height) = turning(frame.width, frame.height, rotation)
    return replace(
        frame,
        upright=matrix @ frame.upright,
        width=width,
        height=height,
        rotation=rotation,
        changes=frame.changes + changes,
    )


def placement(frame: Frame, turn: float, dpi: float | None) -> tuple[Floats, tuple[int, int]]:
    """The homography from the raster to the page, and the page's width and height."""
    scale = DPI * frame.reduction / (dpi or frame.dpi)
    matrix, size = turning(frame.width, frame.height, turn, 1.0 if abs(scale - 1) < SAME_SCALE else scale)
    return matrix @ frame.upright, size


def make_page(raster: Raster, frame: Frame, turn: float = 0.0, dpi: float | None = None) -> Page:
    """The page in this frame, turned a further `turn` degrees clockwise; `dpi` overrules the frame's.

    An upright scan at the working resolution keeps its own pixels. Every change is told in a warning.
    """
    matrix, size = placement(frame, turn, dpi)
    if size[0] * size[1] > MOST_PIXELS:
        width, height = (round(side * 2.54 / DPI) for side in size)
        raise InputError(
            f"{raster.file}: at {dpi or frame.dpi:.0f} dpi the page is {width} x {height} cm, more than A1"
        )
    pixels = _warped(~raster.pixels if frame.negative else raster.pixels, matrix, size)
    page = Page(
        raster.file,
        raster.number,
        pixels,
        dpi or frame.dpi,
        frame.dpi_inferred and dpi is None,
        raster.bitonal,
        matrix,
    )
    inferred = f"The resolution was inferred as {frame.dpi:.0f} dpi, so sizes in millimetres are uncertain."
    return replace(
        page, warnings=raster.warnings + frame.changes + (inferred,) * page.dpi_inferred, frame=frame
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
