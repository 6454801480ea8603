"""Composites: handwriting on drawn paper, with the truth about every pixel."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from samehand.arrays import Floats, Pixels
from samehand.ink.strokes.network import (
    DIRECTION_CELL,
    MARK_CELL,
    REDUCTION,
    Mark,
    network_input,
    strongest_ink,
)
from samehand.ink.strokes.paper import darkness_of, greatest_near, marked_pixels, shrunk
from samehand.scans.raster import grey_of
from samehand.training.ink import capture, printing, stationery, wear
from samehand.training.ink.canvas import SIDE, WIDE, View, blurred, times
from samehand.training.ink.handwriting import handwriting, in_cells
from samehand.training.ink.stock import Stock
from samehand.training.noise import Random, log_uniform, one_of, smooth_noise

_INKS = (
    (1, 1, 1),
    (1, 1, 1),
    (1, 0.9, 0.35),
    (1, 0.8, 0.55),
    (0.2, 1, 0.95),
    (1, 0.4, 0.75),
    (0.7, 1, 0.4),
    (0.7, 0.85, 1),
)
"""The shares of red, green and blue that black, blue, red, green, violet and brown inks take."""
_TINTS = (
    (0, 0.04, 0.7),
    (0, 0.04, 0.7),
    (0, 0.5, 0.25),
    (0.5, 0, 0.55),
    (0, 0.3, 0.7),
    (0.55, 0.15, 0),
    (0.3, 0.3, 0.3),
)


class Composite(NamedTuple):
    image: Pixels
    """The network's input."""
    cover: Pixels
    """For each of its pixels, how many of the page's four are handwriting."""
    marks: Pixels
    """Each cell's `Mark`."""
    direction: Floats
    """2 x cells x cells: the cosine and sine of twice the lines' angle, and 0 away from handwriting."""


class _Sheet:
    def __init__(self, random: Random) -> None:
        self.random = random
        paper = (
            np.ones(3) if random.random() < 0.45 else 1 - random.uniform(0, 0.25) * random.uniform(0.5, 1, 3)
        )
        if random.random() < 0.12:
            paper = random.uniform(0.3, 1, 3) ** 0.7
        self.pixels = np.tile((255 * paper).astype(np.uint8), (SIDE, SIDE, 1))
        self.marks = np.zeros((SIDE, SIDE), np.uint8)

    def lay(self, cover: Pixels, taken: Floats, mark: Mark = Mark.NONE) -> None:
        """Ink that takes these shares of the light in each channel."""
        left = np.rint(255 - np.outer(np.arange(256), np.clip(taken, 0, 1))).astype(np.uint8)
        cv2.multiply(self.pixels, cv2.LUT(cv2.merge([cover] * 3), left[None]), self.pixels, 1 / 255)
        if mark:
            self.marks[greatest_near(cover, 2) > 50] = mark

    def paint(self, cover: Pixels, colour: Floats | Pixels) -> None:
        """Something opaque."""
        share = cover[..., None] / np.float32(255)
        self.pixels = (self.pixels * (1 - share) + share * colour).astype(np.uint8)

    def ink(self, palest: float, darkest: float = 0.98) -> Floats:
        """A colour that takes between these shares of the grey."""
        hue = np.clip(np.array(one_of(_INKS, self.random)) + self.random.normal(0, 0.06, 3), 0.05, 1)
        strength = darkest - (darkest - palest) * self.random.random() ** 1.4
        return np.asarray(np.minimum(hue * strength / (hue @ (0.3, 0.59, 0.11)), 0.98))


def composite(stock: Stock, random: Random) -> Composite:
    def chance(share: float) -> bool:
        return bool(random.random() < share)

    scale = float(np.exp(random.normal(0, 0.17))) if chance(0.7) else log_uniform(0.4, 2.5, random)
    degrees = one_of((0.0, 90.0 * int(random.integers(4)), random.uniform(0, 360)), random, (6, 1.5, 2.5))
    view = View(degrees + random.normal(0, 1.5) * chance(0.7), random.uniform(0, 9) * chance(0.2), random)
    sheet, busy = _Sheet(random), one_of((0.0, 0.7, 1.5), random, (1, 4, 4))
    output = one_of(("tones", "threshold", "dither"), random, (8, 1.2, 0.7))
    ink = sheet.ink(0.13, one_of((0.98, 0.4), random, (5, 1))) if output == "tones" else sheet.ink(0.45)
    strength = float(ink @ (0.3, 0.59, 0.11))

    written = handwriting(stock, scale, random)
    if chance(0.04):
        written = np.ascontiguousarray(written[:, ::-1])
    if chance(0.22 * busy):
        step, top = round(scale * random.uniform(40, 100)), int(random.integers(WIDE // 4, WIDE // 2))
        height = round(step * random.uniform(0.75, 1.5))
        sheet.lay(
            view(printing.reproduced(stationery.letter_boxes(step, height, top, scale, random), random)),
            sheet.ink(0.25),
            Mark.RULES,
        )
        written = in_cells(written, step, height, top, random) if chance(0.35) else written
    if chance(0.33):
        written = _some_words(written, one_of((0.0, 0.2, 0.5), random), random)
    _lay_paper(sheet, view, stock, scale, busy, written, strength)

    layers = [(view(written), ink, view.degrees)]
    if chance(0.15):  # A second, perhaps paler ink, perhaps in another direction.
        other = View(view.degrees + one_of((0, 90, random.uniform(0, 180)), random, (4, 1, 1)), 0, random)
        added = _some_words(other(handwriting(stock, scale, random)), 0.8, random, layers[0][0])
        layers.append(
            (added, sheet.ink(max(0.25 * strength, 0.13 if output == "tones" else 0.45)), other.degrees)
        )
    ground = np.zeros((SIDE, SIDE), np.uint8)
    if chance(0.04) and output == "tones":
        ground = view(stationery.area(random) | stationery.area(random))
        sheet.paint(ground, random.uniform(0, 60) + random.uniform(0, 40, 3))
        sheet.marks[ground > 127] = Mark.DARK_GROUND
    for darkness, colour, _ in layers:
        sheet.lay(np.minimum(darkness, ~ground), colour)
        if ground.any():
            sheet.paint(np.minimum(darkness, ground), 255 - random.uniform(0, 70, 3))
    if chance(0.1 * busy):
        beyond = view(wear.beyond_the_sheet(random))
        sheet.lay(
            blurred(beyond, log_uniform(1, 9, random)), np.full(3, random.uniform(0, 0.9)), Mark.SURROUND
        )
        colour = one_of(
            (np.ones(3), np.full(3, 0.1), random.uniform(0, 1, 3), np.array([0.7, 0.45, 0.25])), random
        )
        sheet.paint(beyond, times(view(wear.desk(random))[..., None], 1.25 * colour.astype(np.float32)))
        layers = [(np.minimum(darkness, ~beyond), colour, angle) for darkness, colour, angle in layers]
    return _captured(sheet, layers, scale, output, strength)


def _lay_paper(
    sheet: _Sheet, view: View, stock: Stock, scale: float, busy: float, written: Pixels, strength: float
) -> None:
    random = sheet.random

    def chance(share: float) -> bool:
        return bool(random.random() < share * busy)

    if chance(0.12):
        cover = wear.highlighter(scale, random) if random.random() < 0.6 else stationery.area(random)
        sheet.lay(view(cover), np.array(one_of(_TINTS, random)) * random.uniform(0.5, 1.3), Mark.TINT)
    if chance(0.18):
        cover = stationery.pattern(scale, random) if random.random() < 0.7 else stationery.texture(random)
        cover = cover if random.random() < 0.7 else np.minimum(cover, stationery.area(random))
        sheet.lay(view(cover), sheet.ink(0.1, one_of((0.45, 0.95), random)), Mark.PATTERN)
    if chance(0.27):
        back = (
            handwriting(stock, scale, random)
            if random.random() < 0.85
            else printing.print_(stock, scale, None, random)
        )
        share = 0.12 + 0.7 * random.random() ** 0.7
        back = blurred(np.ascontiguousarray(back[:, ::-1]), scale * random.uniform(0.8 + 0.7 * share, 2.6))
        share *= strength * 200 / max(float(np.quantile(back[::4, ::4], 0.985)), 100)
        back = times(back, 1 + one_of((0, 0.3), random) * smooth_noise((WIDE, WIDE), 25, random))
        sheet.lay(view(back), sheet.ink(share, share), Mark.SHOW_THROUGH)
    if chance(0.24):
        sheet.lay(view(wear.stain(random)), sheet.ink(0.15), Mark.STAIN)
    if chance(0.36):
        cover = printing.reproduced(stationery.rules(scale, random), random)
        sheet.lay(view(cover), sheet.ink(0.08, one_of((0.45, 0.98), random)), Mark.RULES)
    if chance(0.42):
        cover = printing.print_(stock, scale, written // 60 if random.random() < 0.75 else None, random)
        cover = np.ascontiguousarray(np.rot90(cover, int(random.integers(4)) * (random.random() < 0.06)))
        sheet.lay(view(cover), sheet.ink(0.35), Mark.PRINT)
    if chance(0.18):
        sheet.lay(view(printing.stamp(stock, scale, random)), sheet.ink(0.25), Mark.STAMP)
    if chance(0.07):
        sheet.lay(view(stationery.picture(random)), sheet.ink(0.5), Mark.STAMP)


def _some_words(darkness: Pixels, share: float, random: Random, avoided: Pixels | None = None) -> Pixels:
    near = cv2.dilate(darkness // 40, np.ones((3, 11), np.uint8))
    count, labels = cv2.connectedComponents(near)
    labels = np.asarray(labels, np.int32)
    kept = random.random(count) < share
    if avoided is not None and random.random() < 0.8:
        kept[labels[avoided > 60]] = False
    kept[0] = False
    some: Pixels = darkness * kept[labels]
    return some


def _captured(
    sheet: _Sheet, layers: list[tuple[Pixels, Floats, float]], scale: float, output: str, strength: float
) -> Composite:
    random = sheet.random
    kernel = capture.lens(scale, random) if output != "threshold" else None
    pixels = capture.through(sheet.pixels, kernel)
    seen = np.ones((SIDE, SIDE), np.bool_)
    if output == "tones":
        pixels = capture.recorded(capture.lit(pixels, random) if random.random() < 0.3 else pixels, random)
    elif output == "dither":
        pixels = capture.dithered(times(pixels, random.uniform(0.8, 1.1)), random)
    else:
        level = float(np.median(grey_of(pixels))) * (1 - strength * random.uniform(0.25, 0.55))
        pixels = capture.thresholded(pixels, level, random)
        seen = pixels < 128

    written = np.zeros((SIDE, SIDE), np.bool_)
    direction = np.zeros((2, SIDE // DIRECTION_CELL, SIDE // DIRECTION_CELL), np.float32)
    for darkness, _, degrees in layers:
        shown = capture.through(darkness, kernel)
        own = (shown > 45 if output == "threshold" else marked_pixels(shown) & (shown > 28)) & seen
        cells = shrunk(own * np.uint8(255), DIRECTION_CELL) > 8
        direction[:, cells] = np.array([[np.cos(np.radians(2 * degrees))], [np.sin(np.radians(2 * degrees))]])
        written |= own
    darkness = darkness_of(grey_of(pixels))
    # Elsewhere the page has this handwriting, even if the square shows none, and may have darker marks.
    elsewhere = 255 * (
        strength * random.uniform(0.6, 1) if random.random() < 0.8 else random.uniform(strength, 1)
    )
    # Without handwriting, a page's strongest marks may be its grain. Show-through alone would be faded ink.
    unwritten = random.random() < 0.4 and Mark.SHOW_THROUGH not in sheet.marks
    own_marks = (
        strongest_ink(darkness[::3, ::3]) if written.mean() > 0.01 or output != "tones" or unwritten else 0
    )
    marks = cv2.dilate(sheet.marks, np.ones((5, 5), np.uint8))[
        MARK_CELL // 2 :: MARK_CELL, MARK_CELL // 2 :: MARK_CELL
    ]
    if output == "dither":
        marks[marks == Mark.NONE] = Mark.PATTERN
    return Composite(
        network_input(pixels, darkness, max(own_marks, elsewhere * (random.random() < 0.3 or not own_marks))),
        shrunk(written * np.uint8(REDUCTION**2), REDUCTION),
        np.asarray(marks, np.uint8),
        direction,
    )


@dataclass(frozen=True, eq=False)
class Batches:
    """A step's batch depends on the seed and the step alone, so a run can resume anywhere."""

    stock: Stock
    size: int
    seed: int

    def __call__(self, step: int) -> tuple[np.ndarray, ...]:
        random = np.random.default_rng([self.seed, step])
        return tuple(
            map(np.stack, zip(*(composite(self.stock, random) for _ in range(self.size)), strict=True))
        )
