"""The map and the chart's forms as pixels, for the window and the report alike."""

from collections.abc import Sequence

import cv2
import numpy as np

from samehand.arrays import Pixels
from samehand.evidence.explain.values import Form, Region
from samehand.ink.values import Box, Ink

Colour = tuple[int, int, int]

FOR: Colour = (0, 114, 178)
AGAINST: Colour = (230, 130, 0)
"""Blue and orange, which stay apart in every kind of colour blindness."""
FULL_COLOUR_PERCENTILE = 95
HALO = 6
"""Pixels of colour around each stroke, so that the map can be read with the whole page in view."""
ON_INK, AROUND_INK = 50, 170
"""The fullest opacities. The strokes themselves must stay legible."""
CONTEXT_STRENGTH = 0.22
"""How dark the ink around a form is drawn."""


def map_picture(inks: Sequence[Ink], regions: Sequence[Region], sample: int, reduction: int = 1) -> Pixels:
    """An RGBA wash over one page's strokes, of the page's size divided by `reduction`.

    All pages of a side share one scale of colour.
    """
    ink = inks[sample]
    picture = np.zeros((*(-(-side // reduction) for side in ink.shape), 4), np.uint8)
    full = np.percentile([abs(region.weight) for region in regions] or [0.0], FULL_COLOUR_PERCENTILE)
    if not full:
        return picture
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * HALO + 1, 2 * HALO + 1))
    for region in regions:
        if region.sample != sample:
            continue
        line = ink.lines[region.line]
        strokes = np.pad(line.mask[region.box.within(line.box).slices], HALO)
        rows, columns = np.nonzero(cv2.dilate(strokes.view(np.uint8), disc))
        opacity = np.where(strokes[rows, columns], ON_INK, AROUND_INK) * min(1.0, abs(region.weight) / full)
        rows = np.clip(rows + region.box.y - HALO, 0, ink.shape[0] - 1) // reduction
        columns = np.clip(columns + region.box.x - HALO, 0, ink.shape[1] - 1) // reduction
        picture[rows, columns, :3] = FOR if region.weight > 0 else AGAINST
        picture[rows, columns, 3] = opacity
    return picture


def pair_pictures(questioned: Ink, form: Form, known: Ink, match: Form) -> tuple[Pixels, Pixels]:
    """Two forms in grey, in squares of one size and at one scale, with the ink around them paled."""
    side = round(1.25 * max(*form.box[2:], *match.box[2:]))
    return _square(questioned, form, side), _square(known, match, side)


def _square(ink: Ink, form: Form, side: int) -> Pixels:
    box = form.box
    left, top = box.x + (box.width - side) // 2, box.y + (box.height - side) // 2
    darkness = np.zeros((side, side), np.float32)
    square = Box(left, top, side, side)
    for line in ink.lines:
        if shared := line.box.overlap(square):
            part = darkness[shared.within(square).slices]
            np.maximum(part, 255 - line.grey[shared.within(line.box).slices], out=part)
    inside = np.zeros((side, side), np.uint8)
    cv2.fillConvexPoly(inside, np.rint(np.subtract(form.outline, (left, top))).astype(np.int32), 1)
    own = cv2.dilate(inside, np.ones((3, 3), np.uint8)).astype(bool)
    darkness *= np.where(own, 1.0, CONTEXT_STRENGTH) * 235 / max(1.0, float(darkness[own].max(initial=0)))
    picture: Pixels = (255 - darkness.clip(0, 255)).astype(np.uint8)
    return picture
