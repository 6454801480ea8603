"""The frozen values that the steps from page to wipe pass on. All coordinates are the page's pixels."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import cv2
import msgspec
import numpy as np

from samehand.arrays import Floats, Mask, Pixels
from samehand.ink.geometry import flipped, turning

DPI = 300
"""The working resolution of every page."""

MM_PER_PIXEL = 25.4 / DPI


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.y, self.y + self.height), slice(self.x, self.x + self.width)

    @property
    def area(self) -> int:
        return self.width * self.height

    @classmethod
    def around(cls, boxes: Collection["Box"]) -> Self:
        """The one box that just holds them all."""
        x, y = min(box.x for box in boxes), min(box.y for box in boxes)
        right, bottom = max(box.x + box.width for box in boxes), max(box.y + box.height for box in boxes)
        return cls(x, y, right - x, bottom - y)

    @classmethod
    def of_points(cls, points: Floats) -> Self:
        """The box of the pixels that hold N x 2 points."""
        (x, y), (right, bottom) = np.floor(points.min(axis=0)), np.ceil(points.max(axis=0))
        return cls(int(x), int(y), int(right - x) + 1, int(bottom - y) + 1)

    @property
    def corners(self) -> "Polygon":
        """The centres of its corner pixels, clockwise from the top left."""
        right, bottom = self.x + self.width - 1, self.y + self.height - 1
        return (self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)

    def moved(self, right: int, down: int) -> Self:
        return self._replace(x=self.x + right, y=self.y + down)

    def within(self, whole: "Box") -> Self:
        """This box, counted from the corner of `whole`."""
        return self.moved(-whole.x, -whole.y)

    def padded(self, margin: int) -> "Box":
        return Box(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def overlap(self, other: "Box") -> "Box | None":
        x, y = max(self.x, other.x), max(self.y, other.y)
        width = min(self.x + self.width, other.x + other.width) - x
        height = min(self.y + self.height, other.y + other.height) - y
        return Box(x, y, width, height) if width > 0 and height > 0 else None


@dataclass(frozen=True, eq=False)
class Frame:
    """Where the upright sheet lies in a raster, as found before any edit."""

    upright: Floats
    """The 3 x 3 homography from the raster's pixels to the upright sheet's, which keep about their size."""
    width: float
    height: float
    dpi: float
    """The resolution of the stored image."""
    reduction: float = 1.0
    """See `Raster.reduction`."""
    rotation: float = 0.0
    """The degrees clockwise by which the sheet was turned to set it upright."""
    dpi_inferred: bool = False
    negative: bool = False
    changes: tuple[str, ...] = ()
    """What was done to the image, in words."""


@dataclass(frozen=True, eq=False)
class Page:
    """One image from a scan: upright, dark on light, at the working resolution."""

    file: str
    number: int
    """Counted from 1."""
    pixels: Pixels = field(repr=False)
    dpi: float
    """The resolution at which it was scanned."""
    dpi_inferred: bool
    bitonal: bool
    from_raster: Floats = field(default_factory=lambda: np.eye(3), repr=False)
    """The 3 x 3 homography from the raster's pixels to the page's."""
    warnings: tuple[str, ...] = ()
    frame: Frame | None = field(default=None, repr=False)
    """None where the pixels were given as they are."""


@dataclass(frozen=True, eq=False)
class Strokes:
    """A page split into handwriting and everything else, before lines are found."""

    mask: Mask = field(repr=False)
    grey: Pixels = field(repr=False)
    """The page in grey, with its paper evened out to 255."""
    set_aside: Mask = field(repr=False)
    """Marks that are not handwriting."""
    marks: Pixels = field(repr=False)
    """For each square of 8 pixels, the `Mark` that is set aside there."""
    certainty: Pixels = field(repr=False)
    """At half size, the chance of handwriting, from 0 to 255."""
    direction: Floats = field(repr=False)
    """See `Labels.direction`."""
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Line:
    """One line's strokes alone, cut to their box.

    Methods measure line by line and remember the result for as long as the object lives, so a step
    that leaves a line unchanged passes on the same object.
    """

    box: Box
    mask: Mask = field(repr=False)
    grey: Pixels = field(repr=False)
    """The evened grey on and just around this line's strokes, and 255 elsewhere."""
    angle: float = 0.0
    """Degrees clockwise by which it runs across the page's own direction; 0 for all but a steep line."""

    @property
    def level(self) -> "Line":
        """The line turned to run from left to right, with the same corner."""
        return self._levelled if self.angle else self

    def flipped(self, flip: int) -> "Line":
        """The level line as it lies under one of `description.FLIPS`."""
        if flip and flip not in self._flips:
            level = self.level
            self._flips[flip] = Line(level.box, flipped(level.mask, flip), flipped(level.grey, flip))
        return self._flips[flip] if flip else self.level

    @cached_property
    def _flips(self) -> dict[int, "Line"]:
        return {}

    @cached_property
    def _levelled(self) -> "Line":
        matrix, size = turning(self.box.width, self.box.height, -self.angle)
        mask = cv2.warpAffine(self.mask * np.uint8(255), matrix[:2], size)
        grey = ~np.asarray(cv2.warpAffine(~self.grey, matrix[:2], size), np.uint8)
        mask = mask > mask.max() // 2
        inner = Box(*cv2.boundingRect(mask.view(np.uint8)))
        return Line(
            self.box._replace(width=inner.width, height=inner.height),
            mask[inner.slices].copy(),
            grey[inner.slices].copy(),
        )

    @cached_property
    def area(self) -> int:
        return int(np.count_nonzero(self.mask))

    def keeping(self, keep: Mask) -> Self | None:
        """What remains inside `keep` (box-sized), in a box of its own; None if nothing does."""
        mask = self.mask & keep
        rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
        if not rows.size:
            return None
        if np.count_nonzero(mask) == self.area:
            return self
        x, y = int(columns[0]), int(rows[0])
        inner = Box(x, y, int(columns[-1]) + 1 - x, int(rows[-1]) + 1 - y)
        grey = np.where(keep[inner.slices], self.grey[inner.slices], np.uint8(255))
        return type(self)(inner.moved(self.box.x, self.box.y), mask[inner.slices].copy(), grey, self.angle)


def mask_of(lines: Sequence[Line], window: Box) -> Mask:
    """The ink of some lines inside a window of their page."""
    mask = np.zeros((window.height, window.width), np.bool_)
    for line in lines:
        if part := line.box.overlap(window):
            mask[part.within(window).slices] |= line.mask[part.within(line.box).slices]
    return mask


class Characters(msgspec.Struct, frozen=True):
    """How many letters and digits some ink holds, with a 90% interval."""

    count: float
    low: float
    high: float
    typed: bool = False
    """Whether the count comes from a person rather than from the estimator."""

    @classmethod
    def true(cls, count: int) -> Self:
        return cls(count, count, count, typed=True)


@dataclass(frozen=True, eq=False)
class Ink:
    """The handwriting of one page, with all that later steps need to know of the page."""

    file: str
    page: int
    shape: tuple[int, int]
    """The page's height and width."""
    lines: tuple[Line, ...]
    """From top to bottom."""
    characters: Characters
    dpi: float
    """The resolution at which the page was scanned."""
    dpi_inferred: bool
    bitonal: bool
    warnings: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    """Why the lines cannot be trusted to be handwriting. Any doubt keeps a finding from being decided."""

    @property
    def area(self) -> int:
        return sum(line.area for line in self.lines)

    @property
    def box(self) -> Box:
        """Around all lines, of which there must be one."""
        return Box.around([line.box for line in self.lines])

    def mask(self) -> Mask:
        """All lines on one page-sized mask."""
        return mask_of(self.lines, Box(0, 0, *self.shape[::-1]))

    def picture(self) -> Pixels:
        """The ink alone, in grey on a white page."""
        picture = np.full(self.shape, 255, np.uint8)
        for line in self.lines:
            np.minimum(picture[line.box.slices], line.grey, out=picture[line.box.slices])
        return picture


Polygon = tuple[tuple[float, float], ...]


class Edits(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The examiner's corrections to one page. The defaults change nothing."""

    turn: float = 0.0
    """Degrees clockwise, on top of the automatic orientation."""
    dpi: float | None = None
    colour: tuple[int, int, int] | None = None
    """Use only the ink of this RGB colour."""
    restored: tuple[Polygon, ...] = ()
    """Where marks that were set aside are ink after all."""
    region: Polygon | None = None
    """The one region to use."""
    exclusions: tuple[Polygon, ...] = ()
    line_boxes: tuple[Box, ...] | None = None
    """These replace the boxes found; ink outside all of them is not used."""
    characters: int | None = None
    """The true count of the ink that remains after the other edits."""


UNEDITED = Edits()


@dataclass(frozen=True, eq=False)
class Reading:
    """A page together with what was found on it."""

    page: Page
    strokes: Strokes
    """With the marks that the examiner restored."""
    ink: Ink
    edits: Edits = UNEDITED
    sha256: str = ""
    """The scan's. With the fields below, it lets the next edit start from this reading."""
    found_strokes: Strokes | None = field(default=None, repr=False)
    found_lines: tuple[Line, ...] = field(default=(), repr=False)
    """The lines of `strokes`, before the region, the exclusions and the examiner's boxes."""
