"""A writer's lines as one long band at the networks' size, from which crops are redrawn.

Strokes are kept as a signed distance field, in which another pen is another level. The pens of
`samehand.simulation` work otherwise, so that no figure is measured on the simulation that was learned.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import cv2
import numpy as np

from samehand.arrays import Floats, Integers, Mask, Pixels
from samehand.ink.centre_line import centre_line
from samehand.ink.strips import HEIGHT, SIZE, STEP, course_of, strip_of
from samehand.training.lettering import Lettering
from samehand.training.noise import Random, disc, edge, grain, one_of

ZOOM = 2
"""Bands are this many times finer than strips."""
BAND_HEIGHT = 112
LEVELS, EDGE = 16, 128
"""Levels of the field to a pixel of distance, and its level on the edge of a stroke."""
WIDEST_GAP = 48
"""Pixels of blank band, to which longer gaps are cut."""
USUAL_SIZES = 0.6, 1.5
"""Of a line, against its page's. Others are stray marks, or several lines run together."""


@dataclass(frozen=True, eq=False)
class Band:
    levels: Pixels
    characters: Floats
    """For each column, its share of a character; NaN where the count is not known."""
    letters: Integers
    """For each column, the code point of its letter; 0 where there is none or it is not known."""

    @classmethod
    def of_page(cls, masks: Sequence[Mask], characters: float | None) -> Self:
        """Real lines. The page's characters are shared out by the length of the pen's path."""
        strips, usual = _strips(masks)
        paths = [centre_line(strip > 127).sum(axis=0, dtype=np.float32) for strip in strips]
        each = (characters or np.nan) / max(sum(float(path.sum()) for path in paths), 1)
        cover = np.hstack([strip for strip, kept in zip(strips, usual, strict=True) if kept])
        counts = each * np.concatenate([path for path, kept in zip(paths, usual, strict=True) if kept])
        return cls._of(cover, counts, np.zeros(len(counts), np.int32))

    @classmethod
    def of_lettering(cls, lettering: Lettering) -> Self:
        masks = [cv2.dilate(path.astype(np.uint8), disc(5)) > 0 for path in lettering.paths]
        strips, _ = _strips(masks)
        counts, letters = [], []
        for mask, strip, own in zip(masks, strips, lettering.letters, strict=True):
            counts.append(np.full(strip.shape[1], 0 if own else np.nan, np.float32))
            letters.append(np.zeros(strip.shape[1], np.int32))
            scale = (strip.shape[1] - 2.5 * STEP) / mask.shape[1]
            for letter, left, right in own:
                span = slice(STEP + int(left * scale), STEP + int(right * scale) + 1)
                counts[-1][span] += 1 / (span.stop - span.start)
                letters[-1][span] = ord(letter)
        return cls._of(np.hstack(strips), np.concatenate(counts), np.concatenate(letters))

    @classmethod
    def _of(cls, cover: Pixels, characters: Floats, letters: Integers) -> Self:
        kept = cv2.dilate(cover.max(axis=0)[None], np.ones((1, WIDEST_GAP), np.uint8))[0] > 0
        cover = np.ascontiguousarray(cover[:, kept])
        ink = (cover > 110).view(np.uint8)
        inside, outside = (cv2.distanceTransform(part, cv2.DIST_L2, 5) for part in (ink, 1 - ink))
        distance = np.where(ink, inside - 0.5, 0.5 - outside)
        distance = np.where((cover > 0) & (cover < 255), cover / np.float32(255) - 0.5, distance)
        return cls(
            np.clip(distance * LEVELS + EDGE, 0, 255).astype(np.uint8), characters[kept], letters[kept]
        )


def _strips(masks: Sequence[Mask]) -> tuple[list[Pixels], list[bool]]:
    """All lines at the size of their page, and whether each is of about that size."""
    courses = [course_of(mask) for mask in masks]
    sizes, widths = [course.size for course in courses], [mask.shape[1] for mask in masks]
    size = float(np.quantile(sizes, 0.5, weights=np.square(widths), method="inverted_cdf"))
    usual = [USUAL_SIZES[0] < own / size < USUAL_SIZES[1] for own in sizes]
    size = float(np.average(sizes, weights=np.multiply(widths, usual)))
    strips = [
        strip_of(mask, course._replace(size=size), ZOOM, BAND_HEIGHT)
        for mask, course in zip(masks, courses, strict=True)
    ]
    return strips, usual


class Style(NamedTuple):
    """A change to the path of the pen. The numbers are logarithms or slopes, and 0 changes nothing."""

    slant: float = 0.0
    width: float = 0.0
    size: float = 0.0
    tilt: float = 0.0
    ascenders: float = 0.0
    descenders: float = 0.0
    bow: float = 0.0
    """Bends upright strokes."""

    def varied(self, spread: "Style", random: Random) -> "Style":
        return Style(*(self + random.standard_normal(len(self)) * spread).tolist())


class Pen(NamedTuple):
    """A pen, and what a camera or copier makes of its line. Lengths are in the band's pixels."""

    redrawn: bool
    """Whether the strokes are first thinned to their centre line, which forgets the old pen."""
    spread: float
    """Added to each side of a stroke; negative for a thinner pen."""
    nib: float
    shake: float
    angle: float
    """Of the nib or the shake."""
    pressure: float
    grain: float
    blur: float
    fading: float

    @classmethod
    def drawn(cls, random: Random) -> Self:
        pressure, rough, blur, fading = (
            random.random(4) * (0.35, 1, 1.1, 0.7) * (random.random(4) < (0.4, 0.2, 0.25, 0.08))
        )
        tip = one_of(("own", "round", "redrawn", "nib", "shaken", "marker"), random, (36, 20, 13, 15, 11, 5))
        spread = {
            "round": random.uniform(-1.2, 1.3),
            "redrawn": random.uniform(0.3, 2.2),
            "marker": random.uniform(1.3, 4.5),
            "nib": random.uniform(-1.3, 0.2),
        }.get(tip, random.normal(0, 0.25))
        length = random.uniform(2, 14)
        angle = random.uniform(0, np.pi)
        return cls(
            tip == "redrawn",
            spread,
            length * (tip == "nib"),
            length * (tip == "shaken"),
            angle,
            pressure,
            rough,
            blur,
            fading,
        )


def crop(
    band: Band, middle: float, width: int, style: Style, pen: Pen, wobble: float, random: Random
) -> Pixels:
    """A strip `width` wide, around the band's column `middle`. `wobble` distorts each letter a little."""
    shape = ZOOM * HEIGHT, ZOOM * width
    down = (np.arange(shape[0], dtype=np.float32)[:, None] - shape[0] / 2) / ZOOM / SIZE + random.normal(
        0, 0.25
    )
    across = np.arange(shape[1], dtype=np.float32) - shape[1] / 2
    beyond = np.maximum(np.abs(down) - 1.2, 0) * np.sign(down)
    rows = down + beyond * np.expm1(-np.where(down < 0, style.ascenders, style.descenders))
    lean = ZOOM * SIZE * (style.slant * down + style.bow * np.minimum(down**2, 16) / 4)
    x = (across + lean).astype(np.float32) * np.float32(np.exp(-style.size - style.width)) + np.float32(
        middle
    )
    y = (ZOOM * SIZE * rows + style.tilt * across).astype(np.float32) * np.float32(np.exp(-style.size))
    x += np.float32(wobble) * grain(shape, 22, random)
    y += np.float32(wobble) * grain(shape, 22, random) + np.float32(BAND_HEIGHT / 2)
    left = max(int(x.min()) - 1, 0)  # OpenCV cannot remap from an image as wide as a whole band.
    source = band.levels[:, min(left, band.levels.shape[1] - 1) : max(int(x.max()) + 2, 1)]
    levels = np.asarray(cv2.remap(source, x - np.float32(left), y, cv2.INTER_LINEAR), np.uint8)
    return np.asarray(
        cv2.resize(inked(levels, pen, random), (width, HEIGHT), interpolation=cv2.INTER_AREA), np.uint8
    )


def inked(levels: Pixels, pen: Pen, random: Random) -> Pixels:
    """The cover of a field's strokes as this pen would have drawn them."""
    depth = (levels.astype(np.float32) - EDGE) / LEVELS
    if pen.redrawn:
        path = centre_line(levels > EDGE - 4)
        depth[:] = 0.6 - cv2.distanceTransform((~path).view(np.uint8), cv2.DIST_L2, 3)
    if pen.spread < 0:  # A thinner pen takes from a stroke's sides, but leaves its core.
        depth -= np.clip(cv2.dilate(depth, np.ones((3, 3), np.uint8)) - 0.8, 0, -pen.spread)
    else:
        depth += np.float32(pen.spread)
    if pen.pressure:
        depth += np.float32(pen.pressure) * grain(depth.shape, 12, random)
    if pen.fading:
        depth -= np.float32(2.5 * pen.fading) * np.maximum(grain(depth.shape, 7, random), 0)
    cover = np.minimum(np.maximum(depth + 0.5, 0), 1)
    if pen.nib:
        cover = cv2.dilate(cover, edge(pen.nib, pen.angle))
    if pen.shake:
        shake = edge(pen.shake, pen.angle)
        cover = cv2.filter2D(cover, -1, shake / np.float32(shake.sum()))
        cover = cover / np.maximum(cv2.dilate(cover, np.ones((5, 5), np.uint8)), 0.25)
    if pen.blur:
        cover = cv2.GaussianBlur(cover, (5, 5), pen.blur)
    if pen.grain:
        cover = cover + np.float32(0.25 * pen.grain) * np.clip(grain(depth.shape, 2, random), -1.2, 1.2)
    if pen.shake or pen.blur or pen.grain:
        cover = 2.5 * (cover - 0.42) + 0.5
    return np.asarray(cv2.convertScaleAbs(np.maximum(cover, 0), alpha=255), np.uint8)
