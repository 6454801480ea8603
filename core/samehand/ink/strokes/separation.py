"""The network says where handwriting is, and the page's own pixels give each stroke its edge."""

from dataclasses import replace

import cv2
import numpy as np

from samehand.arrays import Mask, Pixels
from samehand.ink.strokes.colours import of_colour
from samehand.ink.strokes.network import (
    DIRECTION_CELL,
    MARK_CELL,
    REDUCTION,
    Labels,
    Mark,
    label_pixels,
    marked_parts,
    strongest_ink,
)
from samehand.ink.strokes.paper import darkness_of, greatest_near, marked_pixels
from samehand.ink.values import Box, Page, Strokes
from samehand.scans.raster import grey_of

SOME, WHOLE = 102, 128
"""Of 255. A marked pixel is ink from the first, in `Labels.some`; any from the second, in `whole`."""
STROKE = 128
"""A connected stroke is ink only if the network is this sure of it on average."""
PALEST_SHARE, PALEST = 0.16, 26
"""A stroke is paler than any that the network was taught if its mean darkness is under both this share of the
page's strongest marks and this level."""
WORTH_TELLING = 1500
"""Pixels: a few letters' worth. Less than this of one kind is set aside without a warning."""
PALER = 0.8
"""Of the page's strongest marks: handwriting below this is looked at again."""
DARK_AREA = 10_000
"""Pixels: the least dark ground that can hold a word."""
CLEARANCE = 3
"""Pixels around the ink in which nothing that was set aside is left in the grey page."""
TITLES = {
    Mark.RULES: "Rules, boxes or frames",
    Mark.PRINT: "Printed or typed text",
    Mark.STAMP: "A stamp, logo or picture",
    Mark.PATTERN: "A pattern, halftone or dither",
    Mark.TINT: "Highlighter or a coloured area",
    Mark.SHOW_THROUGH: "Show-through",
    Mark.STAIN: "Stains, creases or holes",
    Mark.SURROUND: "The sheet's edge or surroundings",
    Mark.NONE: "Other marks",
}
OTHER_INKS = "Ink of other colours was set aside."
NO_COLOUR = "The page has no colour, so its inks cannot be told apart."


def find_strokes(page: Page, colour: tuple[int, int, int] | None = None) -> Strokes:
    """With `colour`, an RGB value as it appears on the page, only the ink of that colour is handwriting."""
    strokes = _separated(page)
    # Beside black print, pale writing looks like show-through. So the writing itself may set the scale.
    clear = strokes.mask[::MARK_CELL, ::MARK_CELL] & (strokes.marks == Mark.NONE)
    darkness = ~strokes.grey[::MARK_CELL, ::MARK_CELL]
    if np.count_nonzero(clear) * MARK_CELL**2 > WORTH_TELLING:
        own = strongest_ink(darkness[clear])
        if own < PALER * strongest_ink(darkness):
            strokes = max(strokes, _separated(page, own), key=_mean_certainty)
    return strokes if colour is None or not strokes.mask.any() else _in_colour(strokes, page.pixels, colour)


def _mean_certainty(strokes: Strokes) -> float:
    return float(cv2.mean(strokes.certainty, strokes.mask[::REDUCTION, ::REDUCTION].astype(np.uint8))[0])


def _separated(page: Page, strongest: float | None = None) -> Strokes:
    grey = grey_of(page.pixels)
    darkness = darkness_of(grey)
    strongest, areas = strongest or strongest_ink(darkness[::3, ::3]), np.zeros(len(Mark))
    palest = min(PALEST_SHARE * strongest, PALEST)
    half, cells, coarse = (
        [-(-side // step) for side in grey.shape] for step in (REDUCTION, MARK_CELL, DIRECTION_CELL)
    )
    mask, set_aside = np.zeros((2, *grey.shape), np.bool_)
    certainty, marks, direction = (
        np.zeros(half, np.uint8),
        np.zeros(cells, np.uint8),
        np.zeros((*coarse, 2), np.float32),
    )
    for box in marked_parts(darkness):
        own = darkness[box.slices]
        labels = label_pixels(page.pixels[box.slices], own, strongest)
        if np.count_nonzero(labels.marks == Mark.DARK_GROUND) * MARK_CELL**2 > DARK_AREA:
            own[:], labels = _with_dark_ground_inverted(page.pixels[box.slices], labels, box)
        mask[box.slices], set_aside[box.slices] = ink, aside = _parted(own, labels, page.bitonal, palest)
        if aside.any():
            own[aside & greatest_near(ink.view(np.uint8), CLEARANCE).view(np.bool_)] = 0
            y, x = np.nonzero(aside[::4, ::4])
            areas += 16 * np.bincount(
                labels.marks[4 * y // MARK_CELL, 4 * x // MARK_CELL], minlength=len(Mark)
            )
        for whole, part, step in (
            (certainty, labels.some, REDUCTION),
            (marks, labels.marks, MARK_CELL),
            (direction, labels.direction, DIRECTION_CELL),
        ):
            under = whole[box.y // step :, box.x // step :][: len(part), : part.shape[1]]
            under[:] = part[: len(under), : under.shape[1]]
    told = tuple(
        f"Set aside: {title[0].lower()}{title[1:]}."
        for mark, title in TITLES.items()
        if areas[mark] >= WORTH_TELLING
    )
    return Strokes(mask, np.invert(darkness, out=darkness), set_aside, marks, certainty, direction, told)


def _parted(darkness: Pixels, labels: Labels, bitonal: bool, palest: float) -> tuple[Mask, Mask]:
    """The handwriting, and the other marks."""
    some, whole = (
        cv2.resize(chances, None, fx=REDUCTION, fy=REDUCTION)[: len(darkness), : darkness.shape[1]]
        for chances in (labels.some, labels.whole)
    )
    marked = marked_pixels(darkness, bitonal)
    ink = marked & (some > SOME) | (whole > WHOLE)
    places = np.flatnonzero(ink)
    strokes = np.asarray(cv2.connectedComponents(ink.view(np.uint8))[1], np.int32).take(places)
    unsure, faint = (
        np.bincount(strokes, values.ravel()[places] - np.float32(least)) < 0
        for values, least in ((some, STROKE), (darkness, palest))
    )
    doubted = places[(unsure | faint)[strokes]]
    aside = marked & ~ink & (some < SOME // 2)
    ink.put(doubted, False)
    aside.put(doubted, True)
    return ink, aside


def _with_dark_ground_inverted(pixels: Pixels, labels: Labels, box: Box) -> tuple[Pixels, Labels]:
    """The darkness and the labels of a part whose light writing has been made dark."""
    cells = cv2.medianBlur((labels.marks == Mark.DARK_GROUND).view(np.uint8), 5) > 0
    dark = cells.repeat(MARK_CELL, axis=1).repeat(MARK_CELL, axis=0)[: box.height, : box.width]
    pixels = np.where(dark[..., None] if pixels.ndim == 3 else dark, ~pixels, pixels)
    darkness = darkness_of(grey_of(pixels))
    again = label_pixels(pixels, darkness, strongest_ink(darkness[::3, ::3]))
    again.marks[cells] = Mark.DARK_GROUND
    return darkness, again


def _in_colour(strokes: Strokes, pixels: Pixels, colour: tuple[int, int, int]) -> Strokes:
    if pixels.ndim == 2:
        return replace(strokes, warnings=(*strokes.warnings, NO_COLOUR))
    mask = of_colour(pixels, strokes.mask, colour)
    others = strokes.mask ^ mask
    grey = np.where(
        others & greatest_near(mask.view(np.uint8), CLEARANCE).view(np.bool_), np.uint8(255), strokes.grey
    )
    warnings = strokes.warnings + (OTHER_INKS,) * bool(others.any())
    return replace(strokes, mask=mask, grey=grey, set_aside=strokes.set_aside | others, warnings=warnings)
