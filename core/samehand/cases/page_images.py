"""Pictures of a case's pages, for wiped files, reports and hit lists."""

from collections.abc import Sequence

import cv2
import numpy as np

from samehand.arrays import Pixels
from samehand.cases import set_aside
from samehand.errors import InputError
from samehand.ink.values import DPI, Box, Ink, Line, Reading

GAP = DPI // 3
TALLEST = 24 * DPI
"""Two sheets' worth, which still reads back as a page."""
USED, WIPED = (16, 62, 140), (176, 182, 190)
PALING = 0.45
"""How much of its own darkness a page keeps under the overlays."""
LONGEST_SIDE = 1650
"""About 250 to 300 dpi at the size that a report prints it."""
WASH_REDUCTION = 2
GLIMPSE, GLIMPSE_SCALE = (280, 60), 0.36
THUMBNAIL = 560, 140
THUMBNAIL_SCALE = 0.4
"""The same for every page, so that thumbnails show how large the writing is."""


def ink_image(inks: Sequence[Ink]) -> Pixels:
    """One page's ink where it stands; that of several pages, each below the last."""
    written = [ink for ink in inks if ink.lines]
    if len(written) < 2:
        return (written or inks)[0].picture()
    height = GAP + sum(ink.box.height + GAP for ink in written)
    if height > TALLEST:
        raise InputError(
            f"{inks[0].file}: the ink of {len(written)} pages does not fit on one; choose a page"
        )
    picture = np.full((height, max(ink.shape[1] for ink in written)), 255, np.uint8)
    y = GAP
    for ink in written:
        picture[y : y + ink.box.height, : ink.shape[1]] = ink.picture()[ink.box.slices[0]]
        y += ink.box.height + GAP
    return picture


def page_image(reading: Reading, whole: Ink, kept: Ink, longest_side: float = LONGEST_SIDE) -> Pixels:
    """The page, paled, with the ink that was compared, wiped or set aside each in its colour."""
    pixels = reading.page.pixels
    scale = longest_side / max(pixels.shape)
    image = cv2.convertScaleAbs(_scaled(pixels, scale), alpha=PALING, beta=255 * (1 - PALING))
    image = cv2.cvtColor(image, cv2.COLOR_GRAY2RGB) if pixels.ndim == 2 else image
    used = kept.mask()
    layers = []
    for name, box, own in set_aside.by_class(reading.strokes):
        layers.append((np.zeros_like(used), set_aside.COLOURS[name]))
        layers[-1][0][box.slices] = own
    for mask, colour in (*layers, (whole.mask() > used, WIPED), (used, USED)):
        cover = _scaled(mask * np.uint8(255), scale)
        at = np.nonzero(cover > 0)
        share = cover[at][:, None] / np.float32(255)
        image[at] = np.rint(image[at] * (1 - share) + share * np.array(colour, np.float32))
    return np.asarray(image, np.uint8)


def written_part(ink: Ink) -> Box:
    """The box around all of a page's lines, of which it has at least one, with a margin."""
    return ink.box.padded(DPI // 15).overlap(Box(0, 0, ink.shape[1], ink.shape[0])) or ink.box


def map_image(ink: Ink, wash: Pixels) -> Pixels:
    """The written part of a page, over an RGBA wash of the page's size divided by `WASH_REDUCTION`."""
    part = written_part(ink)
    grey = _scaled(ink.picture()[part.slices], LONGEST_SIDE / max(part.width, part.height))
    wash = wash[Box(*(length // WASH_REDUCTION for length in part)).slices]
    image = np.empty((*grey.shape, 3), np.uint8)
    for channel in range(3):
        ground = 255 - cv2.multiply(255 - wash[..., channel], wash[..., 3], scale=1 / 255)
        image[..., channel] = cv2.multiply(cv2.resize(ground, grey.shape[::-1]), grey, scale=1 / 255)
    return image


def thumbnail(ink: Ink) -> Pixels:
    """A few words from the fullest line of a page and from the next."""
    line = max(ink.lines, key=lambda line: line.area).box
    width, height = (round(side / THUMBNAIL_SCALE) for side in THUMBNAIL)
    picture = np.pad(ink.picture(), ((GAP, height), (GAP, width)), constant_values=255)
    part = picture[Box(line.x + GAP * 3 // 4, line.y + GAP * 3 // 4, width, height).slices]
    small = _scaled(part, THUMBNAIL_SCALE)
    # Pencil too must be legible.
    return cv2.normalize(small, small, 0, 255, cv2.NORM_MINMAX).astype(np.uint8)


def glimpse(reading: Reading) -> Pixels:
    """The start of a page's fullest line in its own ink, small, for a list of items."""
    pixels, (width, height) = reading.page.pixels, (round(side / GLIMPSE_SCALE) for side in GLIMPSE)
    lines, (rows, columns) = reading.ink.lines, pixels.shape[:2]
    line = max(lines, key=lambda line: line.area).box if lines else Box(0, 0, columns, rows)
    shrink = max(1, min(line.height / height, 3))
    width, height = round(width * shrink), round(height * shrink)
    x, y = max(min(line.x - DPI // 20, columns - width), 0), max(line.y + (line.height - height) // 2, 0)
    return _scaled(pixels[Box(x, y, width, height).slices], GLIMPSE_SCALE / shrink).copy()


def line_glimpse(line: Line) -> Pixels:
    """The start of a line, its ink alone, no larger than a page's glimpse."""
    grey = line.level.grey
    return _scaled(grey, min(GLIMPSE_SCALE, GLIMPSE[1] / len(grey)))[:, : GLIMPSE[0]].copy()


def _scaled(pixels: Pixels, scale: float) -> Pixels:
    size = [max(1, round(side * min(scale, 1))) for side in pixels.shape[1::-1]]
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)
