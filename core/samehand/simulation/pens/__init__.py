"""Simulated changes of pen and of scan, from ink to ink.

Each has two forms with different mechanisms: one for calibrating and one for judging. A figure that is
reported must come from the form that nothing was fitted on.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal

import cv2
import numpy as np

from samehand.arrays import Mask, Pixels
from samehand.errors import InputError
from samehand.ink.values import Box, Ink, Line
from samehand.simulation.pens import cameras, copiers
from samehand.simulation.pens.nibs import Nib, broad_edge, soaked, stamped

Family = Literal["judging", "calibrating"]
_Redraw = Callable[[Mask, Pixels, np.random.Generator, np.random.Generator], Pixels]

_FAMILIES: dict[Family, dict[str, _Redraw]] = {
    "judging": {
        "fine-liner": partial(stamped, Nib((2.2, 2.9), (0.85, 0.95), 0.05, 0.04, 2.0)),
        "ballpoint": partial(stamped, Nib((3.4, 4.6), (0.6, 0.8), 0.16, 0.16, 2.5)),
        "pencil": partial(stamped, Nib((4.0, 5.6), (0.35, 0.5), 0.14, 0.36, 1.6, roundness=0.75)),
        "felt-tip": partial(stamped, Nib((7.5, 9.5), (0.8, 0.95), 0.07, 0.07, 3.0, roundness=0.85)),
        "jpeg-150": copiers.jpeg_150,
        "photocopy": copiers.photocopy,
        "chisel-nib": partial(stamped, Nib((4.5, 6.5), (0.8, 0.95), 0.05, 0.05, 2.0, roundness=0.2)),
        "marker": partial(stamped, Nib((11.0, 14.0), (0.85, 0.98), 0.05, 0.04, 3.0)),
        "shake": cameras.wandering_shake,
        "defocus": cameras.defocus,
        "fax": copiers.fax,
    },
    "calibrating": {
        "fine-liner": partial(soaked, Nib((2.0, 3.0), (0.8, 1.0), 0.08, 0.06, 1.5)),
        "ballpoint": partial(soaked, Nib((3.0, 5.0), (0.55, 0.85), 0.22, 0.2, 4.0)),
        "pencil": partial(soaked, Nib((3.6, 6.0), (0.3, 0.55), 0.2, 0.32, 2.2, roundness=0.85)),
        "felt-tip": partial(soaked, Nib((6.5, 9.5), (0.75, 1.0), 0.12, 0.1, 2.0)),
        "jpeg-150": copiers.soft_jpeg,
        "photocopy": copiers.copy_of_copy,
        "chisel-nib": broad_edge,
        "marker": partial(soaked, Nib((10.0, 14.0), (0.8, 1.0), 0.1, 0.06, 2.0)),
        "shake": cameras.straight_shake,
        "defocus": cameras.haze,
        "fax": copiers.coarse_rows,
    },
}
CHANGES = tuple(_FAMILIES["judging"])
PENS = CHANGES[:6]
"""Those of a study: the usual writing instruments from thin to thick, then the two kinds of copy."""

_MARGIN = 14
"""Room around a line's box for the widest tip and the scanner's blur."""
_SMALLEST_MARK = 5
"""Pixels. Less is grain that has come loose from its stroke."""
_HALO = np.ones((7, 7), np.uint8)
"""How far around its strokes a line keeps its grey."""


def with_pen(ink: Ink, pen: str, seed: int, family: Family = "judging") -> Ink:
    """The same writing as if made with `pen`, or copied. The seed also chooses one pen of the kind.

    The count of characters stays, and a bitonal page stays bitonal.
    """
    if pen not in CHANGES:
        raise InputError(f"There is no pen '{pen}'; choose from {', '.join(CHANGES)}")
    bitonal = ink.bitonal or pen in ("photocopy", "fax")
    lines = []
    for number, line in enumerate(ink.lines):
        box, mask, grey = _with_margin(line, ink.shape)
        page_random = np.random.default_rng([seed, CHANGES.index(pen)])
        line_random = np.random.default_rng([seed, CHANGES.index(pen), number + 1])
        redrawn = _FAMILIES[family][pen](mask, grey, page_random, line_random)
        if found := _read_again(box, redrawn, bitonal):
            lines.append(replace(found, angle=line.angle))
    return replace(ink, lines=tuple(lines), bitonal=bitonal)


def _with_margin(line: Line, shape: tuple[int, int]) -> tuple[Box, Mask, Pixels]:
    x, y, width, height = line.box
    left, top = min(_MARGIN, x), min(_MARGIN, y)
    right, bottom = min(_MARGIN, shape[1] - x - width), min(_MARGIN, shape[0] - y - height)
    margins = (top, bottom), (left, right)
    box = Box(x - left, y - top, width + left + right, height + top + bottom)
    return box, np.pad(line.mask, margins), np.pad(line.grey, margins, constant_values=255)


def _read_again(box: Box, grey: Pixels, bitonal: bool) -> Line | None:
    """The line that a scan of these pixels would give."""
    _, dark = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    mask = np.array(dark, np.bool_)
    places = np.flatnonzero(mask)
    marks = np.asarray(cv2.connectedComponents(dark)[1], np.int32).take(places)
    mask.put(places, np.bincount(marks)[marks] >= _SMALLEST_MARK)
    if not mask.any():
        return None
    if bitonal:
        grey = np.where(mask, np.uint8(0), np.uint8(255))
    else:
        grey = np.where(cv2.dilate(mask.view(np.uint8), _HALO), grey, np.uint8(255))
    inner = Box(*cv2.boundingRect(mask.view(np.uint8)))
    return Line(inner.moved(box.x, box.y), mask[inner.slices].copy(), grey[inner.slices].copy())
