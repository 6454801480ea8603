"""Edits in the scan's own coordinates, which stay on their ink however the page is later found and turned.

A scan's coordinates are those of `samehand.scans.read.decode_native`. Whole numbers are pixels' centres.
"""

import numpy as np
from msgspec import Struct

from samehand.arrays import Floats
from samehand.ink.geometry import moved, scaling
from samehand.ink.values import Box, Edits, Page, Polygon


class AnchoredEdits(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`Edits` as they are stored. The defaults change nothing."""

    rotation: float | None = None
    """Degrees clockwise from the scan's sheet to the page, in place of the automatic orientation."""
    dpi: float | None = None
    colour: tuple[int, int, int] | None = None
    restored: tuple[Polygon, ...] = ()
    region: Polygon | None = None
    exclusions: tuple[Polygon, ...] = ()
    line_boxes: tuple[Polygon, ...] | None = None
    """The four corners of each."""
    characters: int | None = None


def from_scan(page: Page) -> Floats:
    """The 3 x 3 homography from the scan's pixels to the page's."""
    shrink = 1 / page.frame.reduction if page.frame else 1.0
    return page.from_raster @ scaling(shrink, shrink)


def in_scan(polygon: Polygon, page: Page) -> Polygon:
    return _through(polygon, np.linalg.inv(from_scan(page)))


def on_page(polygon: Polygon, page: Page) -> Polygon:
    return _through(polygon, from_scan(page))


def anchored(edits: Edits, page: Page) -> AnchoredEdits:
    """`page` is the one that `edits` give, and that their coordinates refer to."""
    return anchored_through(edits, from_scan(page), page.frame.rotation if page.frame else 0.0)


def anchored_through(edits: Edits, to_page: Floats, automatic: float) -> AnchoredEdits:
    """For a page with this homography from its scan, which was turned so far before the edits' own turn."""
    back = np.linalg.inv(to_page)
    return AnchoredEdits(
        (automatic + edits.turn) % 360 if edits.turn else None,
        edits.dpi,
        edits.colour,
        tuple(_through(each, back) for each in edits.restored),
        None if edits.region is None else _through(edits.region, back),
        tuple(_through(each, back) for each in edits.exclusions),
        None
        if edits.line_boxes is None
        else tuple(_through(Box(*box).corners, back) for box in edits.line_boxes),
        edits.characters,
    )


def placed(edits: AnchoredEdits, page: Page) -> Edits:
    """The same edits on the page that they give."""
    boxes = [np.round(on_page(corners, page)) for corners in edits.line_boxes or () if corners]
    return Edits(
        turn_of(edits, page.frame.rotation if page.frame else 0.0),
        edits.dpi,
        edits.colour,
        tuple(on_page(each, page) for each in edits.restored),
        None if edits.region is None else on_page(edits.region, page),
        tuple(on_page(each, page) for each in edits.exclusions),
        None if edits.line_boxes is None else tuple(map(Box.of_points, boxes)),
        edits.characters,
    )


def turn_of(edits: AnchoredEdits, automatic: float) -> float:
    """The turn, from -180 to 180 degrees, that gives their rotation on top of the automatic one."""
    return 0.0 if edits.rotation is None else round((edits.rotation - automatic + 180) % 360 - 180, 9)


def _through(polygon: Polygon, matrix: Floats) -> Polygon:
    points = moved(np.array(polygon), matrix).round(3).tolist() if polygon else []
    return tuple((x, y) for x, y in points)
