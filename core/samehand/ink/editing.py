"""Applies the examiner's edits to a page's strokes and lines, and helps the window to make them."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import msgspec
import numpy as np

from samehand.arrays import Floats, Mask
from samehand.errors import InputError
from samehand.ink.anchoring import AnchoredEdits
from samehand.ink.geometry import moved
from samehand.ink.lines import cut_line, halved
from samehand.ink.page import placement
from samehand.ink.values import Box, Edits, Frame, Line, Page, Polygon, Strokes

DPI_RANGE = (50, 4800)
FAR = 1e6
"""Pixels. No corner of a polygon or box lies further from the page than this."""
STEEPEST_BOXES = 15
"""Degrees. After a larger turn, the old line boxes no longer lie along the lines."""
PICK_RADIUS = 14
"""Pixels around a click in which a stroke is looked for."""
FAINTEST_PICK = 0.9
"""The lightest that a picked stroke may be, as a share of the paper around it."""
STACKED_VALLEY = 0.45
"""A box holds two lines if its rows' ink falls below this share of the peaks above and below."""


def check_edits(edits: Edits | AnchoredEdits, name: str) -> None:
    """Refuses edits that no page can take, such as those of a damaged case."""
    polygons = (*edits.restored, *edits.exclusions, edits.region or ())
    places = [value for polygon in polygons for point in polygon for value in point]
    places += [value for box in edits.line_boxes or () for value in np.ravel(box)]
    if edits.dpi is not None and not DPI_RANGE[0] <= edits.dpi <= DPI_RANGE[1]:
        raise InputError(
            f"{name}: the resolution must be {DPI_RANGE[0]} to {DPI_RANGE[1]} dpi, not {edits.dpi:g}"
        )
    if not math.isfinite(edits.turn if isinstance(edits, Edits) else edits.rotation or 0):
        raise InputError(f"{name}: the turn must be a number of degrees")
    if edits.characters is not None and not 1 <= edits.characters <= FAR:
        raise InputError(f"{name}: a page cannot hold {edits.characters} characters")
    if not all(abs(value) <= FAR for value in places):
        raise InputError(f"{name}: a region or line box lies far outside the page")
    if not all(0 <= value <= 255 for value in edits.colour or ()):
        raise InputError(f"{name}: the ink's colour must be three numbers from 0 to 255")


def with_restored(strokes: Strokes, restored: Sequence[Polygon]) -> Strokes:
    """`strokes` with the marks that were set aside inside these polygons made ink again."""
    if not restored:
        return strokes
    back = _inside(restored, Box(0, 0, *strokes.mask.shape[::-1])) & strokes.set_aside
    certainty = np.where(halved(back), np.uint8(255), strokes.certainty)
    return replace(strokes, mask=strokes.mask | back, set_aside=strokes.set_aside ^ back, certainty=certainty)


def edited_lines(lines: Sequence[Line], strokes: Strokes, edits: Edits) -> tuple[Line, ...]:
    """What the region, the exclusions and the line boxes leave of `lines`. Untouched ones are passed on."""
    bounds = [(polygon, Box.of_points(np.array(polygon))) for polygon in edits.exclusions if polygon]
    left = []
    for line in lines:
        near = tuple(polygon for polygon, box in bounds if box.overlap(line.box))
        whole = not near and edits.region is None
        if kept := line if whole else line.keeping(_allowed(edits.region, near, line.box)):
            left.append(kept)
    return tuple(left) if edits.line_boxes is None else _boxed(left, strokes, edits)


def split_box(lines: Sequence[Line], box: Box) -> tuple[Box, ...]:
    """`box` in two at the valley of its ink: between its lines if it holds two, else at its widest gap.

    A box with too little ink to split comes back alone.
    """
    ink = np.zeros((max(box.height, 0), max(box.width, 0)), np.bool_)
    owners = [line for line in lines if _mostly_in(line.box, box)]
    for line in owners or lines:
        if part := line.box.overlap(box):
            ink[part.within(box).slices] |= line.mask[part.within(line.box).slices]
    x, y, width, height = cv2.boundingRect(ink.view(np.uint8)) if ink.size else (0, 0, 0, 0)
    if width < 3:
        return (box,)
    row, depth = _valley(ink.sum(axis=1), height / 25)
    if depth > (1 - STACKED_VALLEY):
        return box._replace(height=row), box._replace(y=box.y + row, height=box.height - row)
    middle = np.hanning(width + 2)[1:-1] ** 0.25
    columns = ink[y : y + height, x : x + width].sum(axis=0)
    clear = cv2.distanceTransform((columns <= columns[1:-1].min()).view(np.uint8)[None], cv2.DIST_L1, 3)[0]
    column = x + 1 + int(np.argmax((np.minimum(clear, width) * middle)[1:-1]))
    return box._replace(width=column), box._replace(x=box.x + column, width=box.width - column)


def carry_edits(edits: Edits, page: Page, turn: float, dpi: float | None) -> Edits:
    """`edits` with another `turn` and `dpi`, their polygons and boxes moved to stay on the same ink.

    `page` is any reading's page of this image, whatever its own turn and resolution.
    """
    frame = page.frame or Frame(np.eye(3), page.pixels.shape[1], page.pixels.shape[0], page.dpi)
    check_edits(Edits(turn=turn, dpi=dpi), page.file)
    matrix = placement(frame, turn, dpi)[0] @ np.linalg.inv(placement(frame, edits.turn, edits.dpi)[0])

    def polygon(old: Polygon) -> Polygon:
        return (
            tuple((round(x, 2), round(y, 2)) for x, y in moved(np.array(old), matrix).tolist()) if old else ()
        )

    def box(old: Box) -> Box:
        return Box.of_points(moved(np.array(old.corners), matrix).round(3))

    level = abs((turn - edits.turn + 90) % 180 - 90) <= STEEPEST_BOXES
    return msgspec.structs.replace(
        edits,
        turn=turn,
        dpi=dpi,
        restored=tuple(map(polygon, edits.restored)),
        region=None if edits.region is None else polygon(edits.region),
        exclusions=tuple(map(polygon, edits.exclusions)),
        line_boxes=tuple(map(box, edits.line_boxes)) if level and edits.line_boxes is not None else None,
    )


def colour_at(page: Page, x: float, y: float) -> tuple[int, int, int] | None:
    """The colour at the heart of the stroke nearest to a click; None on blank paper."""
    around = Box(round(x) - PICK_RADIUS, round(y) - PICK_RADIUS, 2 * PICK_RADIUS + 1, 2 * PICK_RADIUS + 1)
    box = around.overlap(Box(0, 0, page.pixels.shape[1], page.pixels.shape[0]))
    if box is None:
        return None
    patch = np.broadcast_to(np.atleast_3d(page.pixels[box.slices]), (box.height, box.width, 3))
    light = patch.mean(axis=2)
    darkness = np.quantile(light, 0.9) - light
    if light.min() >= FAINTEST_PICK * np.quantile(light, 0.9):
        return None
    rows, columns = np.indices(light.shape)
    weight = darkness * np.exp(-np.hypot(columns + box.x - x, rows + box.y - y) / PICK_RADIUS)
    red, green, blue = np.median(patch[weight >= 0.75 * weight.max()], axis=0).astype(int).tolist()
    return red, green, blue


def _boxed(lines: Sequence[Line], strokes: Strokes, edits: Edits) -> tuple[Line, ...]:
    """A line whose box was left alone stays as it is. The other boxes share out the rest of the ink."""
    sheet = Box(0, 0, *strokes.mask.shape[::-1])
    wanted = dict.fromkeys(part for box in edits.line_boxes or () if (part := sheet.overlap(Box(*box))))
    kept = [line for line in lines if line.box in wanted]
    inner = wanted.keys() - {line.box for line in lines}
    if len(kept) == len(lines):  # Boxes were only added, and one inside a line is meant to take from it.
        kept = [line for line in kept if not any(_mostly_in(box, line.box) for box in inner)]
    if drawn := [box for box in wanted if all(box != line.box for line in kept)]:
        window = Box.around(drawn)
        loose = strokes.mask[window.slices] & _allowed(edits.region, edits.exclusions, window)
        for line in kept:
            if part := line.box.overlap(window):
                loose[part.within(window).slices] &= ~line.mask[part.within(line.box).slices]
        for box, own in zip(drawn, _shares(loose, [box.within(window) for box in drawn]), strict=True):
            if cut := cut_line(strokes.mask, strokes.grey, (box.x, box.y), own):
                angle = next((line.angle for line in lines if _mostly_in(cut.box, line.box)), 0.0)
                kept.append(replace(_faded(cut, edits), angle=angle))
    return tuple(sorted(kept, key=lambda line: (line.box.y + line.box.height / 2, line.box.x)))


def _faded(line: Line, edits: Edits) -> Line:
    """`line` without the grey rims of excluded strokes."""
    return replace(
        line, grey=np.where(_allowed(edits.region, edits.exclusions, line.box), line.grey, np.uint8(255))
    )


def _shares(ink: Mask, boxes: Sequence[Box]) -> list[Mask]:
    """Each box's part. A stroke goes to the box that holds most of it, else the nearest or smallest."""
    if len(boxes) == 1:
        return [ink]
    count, labels, _, centres = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    best, favourite = np.full(count, -np.inf), np.zeros(count, np.intp)
    for number, box in enumerate(boxes):
        held = np.bincount(labels[box.slices][ink[box.slices]], minlength=count)
        off_centre = np.abs(centres[:, 1] - box.y - box.height / 2) + box.area / ink.size
        claim = held - off_centre / (len(ink) + 1)
        favourite[claim > best] = number
        best = np.fmax(best, claim)
    free = ink.copy()
    shares = []
    for number, box in enumerate(boxes):
        own = ink[box.slices].copy()
        own[own] = favourite[labels[box.slices][own].astype(np.intp)] == number
        free[box.slices] &= ~own
        shares.append(own)
    for own, box in zip(shares, boxes, strict=True):
        own |= free[box.slices]
        free[box.slices] = False
    return shares


def _valley(profile: Floats, smoothing: float) -> tuple[int, float]:
    """The deepest valley between two real peaks, and its depth as a share of the lower one."""
    soft = cv2.GaussianBlur(
        profile.astype(np.float32)[None], (0, 0), max(smoothing, 1), borderType=cv2.BORDER_CONSTANT
    )[0]
    lower_peak = np.minimum(np.maximum.accumulate(soft), np.maximum.accumulate(soft[::-1])[::-1])
    depth = np.where(lower_peak > 0.15 * soft.max(), 1 - soft / np.maximum(lower_peak, 1e-6), 0)
    deepest = np.flatnonzero(depth >= depth.max() - 1e-6)
    return int(deepest[len(deepest) // 2]), float(depth.max())


def _allowed(region: Polygon | None, exclusions: Sequence[Polygon], box: Box) -> Mask:
    outside = ~_inside(exclusions, box)
    return outside if region is None else outside & _inside([region], box)


def _inside(polygons: Sequence[Polygon], box: Box) -> Mask:
    canvas = np.zeros((box.height, box.width), np.uint8)
    for polygon in filter(None, polygons):  # One at a time, or their overlaps would count as holes.
        cv2.fillPoly(canvas, [np.rint(polygon).astype(np.int32)], 1, offset=(-box.x, -box.y))
    return canvas.view(np.bool_)


def _mostly_in(box: Box, other: Box) -> bool:
    part = box.overlap(other)
    return part is not None and part.area > box.area / 2
