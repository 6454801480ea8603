"""The map, the chart's forms and superimposed writings as pixels, for the window and the report alike."""

from collections.abc import Sequence

import cv2
import numpy as np

from samehand.arrays import Pixels
from samehand.evidence.explain.values import Form, Region, Superimposition
from samehand.ink.geometry import moved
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
DARKEST_PERCENTILE = 90
"""Ink from this darkness on is drawn black, so that a pale or thin pen shows too."""
MARGIN = 16
LONGEST_SIDE = 1650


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


def form_picture(ink: Ink, form: Form) -> Pixels:
    """A form in grey with `MARGIN` around it, and other ink there paled."""
    return _cut_out(ink, form, form.box.padded(MARGIN))


def superimposed_box(found: Superimposition) -> Box:
    """The part of the questioned page that holds it, any counterpart laid over it, and the places."""
    own = found.questioned.box
    boxes = [Box(round(p.x), round(p.y), 1, 1).padded(round(p.radius)) for p in found.outside]
    for each in found.counterparts:
        laid = Box.of_points(moved(np.array(each.form.outline), np.reshape(each.onto_questioned, (3, 3))))
        boxes.append(laid.overlap(own.padded(min(own.width, own.height) // 3)) or own)
    return Box.around([own, *boxes]).padded(MARGIN)


def superimposed_picture(
    found: Superimposition, place: int, questioned: Ink, known: Ink, colours: tuple[Colour, Colour]
) -> Pixels:
    """`superimposed_box` in RGB, with one counterpart. Each has its colour, and shared strokes are dark."""
    box, counterpart = superimposed_box(found), found.counterparts[place]
    source = counterpart.form.box.padded(MARGIN)
    matrix = (
        np.array([[1, 0, -box.x], [0, 1, -box.y], [0, 0, 1]])
        @ np.reshape(counterpart.onto_questioned, (3, 3))
        @ np.array([[1, 0, source.x], [0, 1, source.y], [0, 0, 1]])
    )
    upper = cv2.warpPerspective(~form_picture(known, counterpart.form), matrix, (box.width, box.height))
    scale = min(LONGEST_SIDE / max(box.width, box.height), 1)
    size = [max(round(scale * side), 1) for side in (box.width, box.height)]
    light = np.ones((*size[::-1], 3), np.float32)
    for darkness, colour in zip((~_cut_out(questioned, found.questioned, box), upper), colours, strict=True):
        cover = cv2.resize(darkness, size, interpolation=cv2.INTER_AREA)[..., None] / np.float32(255)
        light *= 1 - cover * (1 - np.array(colour, np.float32) / 255)
    picture: Pixels = np.rint(255 * light).astype(np.uint8)
    return picture


def _square(ink: Ink, form: Form, side: int) -> Pixels:
    box = form.box
    return _cut_out(
        ink, form, Box(box.x + (box.width - side) // 2, box.y + (box.height - side) // 2, side, side)
    )


def _cut_out(ink: Ink, form: Form, frame: Box) -> Pixels:
    darkness = np.zeros((frame.height, frame.width), np.float32)
    for line in ink.lines:
        if shared := line.box.overlap(frame):
            part = darkness[shared.within(frame).slices]
            np.maximum(part, 255 - line.grey[shared.within(line.box).slices], out=part)
    inside = np.zeros(darkness.shape, np.uint8)
    cv2.fillConvexPoly(inside, np.rint(np.subtract(form.outline, frame[:2])).astype(np.int32), 1)
    own = cv2.dilate(inside, np.ones((3, 3), np.uint8)).astype(bool)
    strokes = darkness[own & (darkness > 0)]
    full = float(np.percentile(strokes, DARKEST_PERCENTILE)) if strokes.size else 1.0
    darkness = (darkness * 235 / full).clip(0, 235) * np.where(own, 1.0, CONTEXT_STRENGTH)
    picture: Pixels = (255 - darkness).astype(np.uint8)
    return picture
