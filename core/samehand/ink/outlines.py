"""Outlines that hold some of a page's ink and none of the rest."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from samehand.arrays import Floats, Mask
from samehand.ink.lines import halved
from samehand.ink.values import Box, Line, Polygon, mask_of

CELL = 4
"""Pixels. The shape around the ink is found in squares this large."""
MARGIN = 4
"""Cells of paper around the ink."""
BRIDGED = 45, 101
"""In cells, the height and width of the gaps, between lines and between words, that one outline spans."""


def outlines_around(own: Sequence[Line], others: Sequence[Line]) -> tuple[Polygon, ...]:
    """From the top down. Where other ink comes near, an outline runs midway between the two."""
    if not own:
        return ()
    window = Box.around([line.box for line in own]).padded(2 * MARGIN * CELL)
    ink, foreign = mask_of(own, window), mask_of(others, window)
    inside = _bridged(ink)
    if foreign.any():
        inside &= _distances(ink) <= _distances(foreign)
    outlines = (
        tuple((float(x), float(y)) for x, y in points + window[:2])
        for points in _without_holes(inside, ink, foreign & ~ink)
    )
    return tuple(sorted(outlines, key=lambda outline: min(y for _, y in outline)))


def _bridged(ink: Mask) -> Mask:
    """A closing that leaves a margin."""
    down, across = (side // 2 + 1 for side in BRIDGED)
    cells = np.pad(halved(halved(ink)), ((down,), (across,))).view(np.uint8)
    spread = cv2.dilate(cells, np.ones(BRIDGED, np.uint8))
    shape = cv2.erode(spread, np.ones(np.subtract(BRIDGED, 2 * MARGIN), np.uint8))[down:-down, across:-across]
    return np.asarray(shape.repeat(CELL, 1).repeat(CELL, 0)[: len(ink), : ink.shape[1]] > 0)


def _distances(ink: Mask) -> Floats:
    return np.asarray(cv2.distanceTransform((~ink).view(np.uint8), cv2.DIST_L2, 3), np.float32)


def _without_holes(inside: Mask, ink: Mask, foreign: Mask) -> Iterator[Floats]:
    """A polygon has no holes, so a shape that surrounds foreign ink is cut in two at that ink's height."""
    for contour in cv2.findContours(inside.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        box = Box(*cv2.boundingRect(contour))
        filled = np.zeros((box.height, box.width), np.uint8)
        cv2.drawContours(filled, [contour], 0, 1, cv2.FILLED, offset=(-box.x, -box.y))
        masks = [mask[box.slices] & filled.view(np.bool_) for mask in (inside, ink, foreign)]
        if len(rows := np.flatnonzero(masks[2].any(axis=1))):
            row = int(rows[len(rows) // 2])
            for top, bottom in (0, row + 1), (row, box.height):
                parts = _without_holes(*(mask[top:bottom] for mask in masks))
                yield from (points + np.array([box.x, box.y + top]) for points in parts)
        elif masks[1].any():
            yield np.asarray(cv2.approxPolyDP(contour, 0.9, True)[:, 0], np.float64)
