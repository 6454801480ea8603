"""Pick one ink by its colour."""

import cv2
import numpy as np

from samehand.arrays import Floats, Mask, Pixels
from samehand.ink.strokes.paper import CELL, bare_paper

SAME_INK = 0.07
"""The distance between hues within which one ink varies, pale or dark."""
NEAREST_INK = 0.2
"""A colour picked at a stroke's edge, or from a palette, may be this far from its ink."""
PIECE = 2 * CELL
"""Pixels. Where two inks cross, their mark is divided in squares of this side."""


def of_colour(pixels: Pixels, mask: Mask, colour: tuple[int, int, int]) -> Mask:
    """The part of `mask` that is in the ink nearest to `colour`."""
    y, x = np.nonzero(mask)
    count, labels = cv2.connectedComponents(mask.view(np.uint8))
    stroke = labels[y, x].astype(np.intp)
    paper = bare_paper(np.ascontiguousarray(pixels[::CELL, ::CELL]))[y // CELL, x // CELL]
    square = y // PIECE * mask.shape[1] + x // PIECE
    piece = np.unique(square * count + stroke, return_inverse=True)[1]
    hues = _hue(np.column_stack([np.bincount(piece, channel) for channel in _density(pixels[y, x], paper).T]))
    weight, chosen = np.bincount(piece), np.zeros_like(mask)

    def distances(hue: Floats) -> Floats:
        return np.asarray(np.linalg.norm(hues - hue, axis=1))

    ink = _hue(_density(np.array([colour]), np.median(paper, axis=0)))[0]
    nearest = float(np.quantile(distances(ink), 0.02, weights=weight, method="inverted_cdf"))
    if nearest > NEAREST_INK:
        return chosen
    for reach in (nearest + SAME_INK / 2, *[SAME_INK / 2] * 6):
        near = weight * (distances(ink) <= reach)
        ink = np.average(hues, axis=0, weights=near) if near.any() else ink
    matches = (distances(ink) < SAME_INK)[piece]
    area = np.bincount(stroke)[stroke]
    share = np.bincount(stroke, matches)[stroke] / area
    chosen[y, x] = np.where((share > 0.25) & (share < 0.75) & (area > PIECE**2), matches, share >= 0.5)
    return chosen


def _density(colours: Pixels, paper: Floats | Pixels) -> Floats:
    """Optical density in each channel. The offset keeps the noise of nearly black pixels small."""
    return np.asarray(np.maximum(np.log((paper + np.float32(60)) / (colours + np.float32(60))), 0))


def _hue(density: Floats) -> Floats:
    """The channels' shares of the density, which do not change with the amount of ink."""
    return np.asarray((density + 1e-3) / (density + 1e-3).sum(axis=1, keepdims=True))
