"""Laying one writing over another: the turn, shift and size at which their ink coincides best."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from scipy.optimize import minimize

from samehand.arrays import Floats, Pixels
from samehand.errors import InputError
from samehand.ink.values import Box, Ink
from samehand.progress import Progress, silent

TURNS = range(-21, 22, 3)
SIZES = (0.8, 0.86, 0.93, 1.0, 1.08, 1.16, 1.25)
_COARSE, _FINE, _SEARCHED = 96, 500, 1000
"""The most pixels along a side: of the part in the search and in its refinement, and of the page searched."""


class Alignment(NamedTuple):
    """The upper page is turned and sized about its origin, and then shifted."""

    x: float = 0.0
    y: float = 0.0
    turn: float = 0.0
    """Degrees clockwise."""
    size: float = 1.0

    @property
    def matrix(self) -> Floats:
        """The 3 x 3 matrix from the upper page's pixels to the lower's."""
        cos, sin = (self.size * f(math.radians(self.turn)) for f in (math.cos, math.sin))
        return np.array([[cos, -sin, self.x], [sin, cos, self.y], [0, 0, 1]])

    def about(self, point: tuple[float, float], turn: float, size: float) -> "Alignment":
        """With this turn and size, and with what lies on a point of the lower page still there."""
        held = np.linalg.solve(self.matrix, (*point, 1))
        x, y, _ = (*point, 1) - Alignment(0, 0, turn, size).matrix @ held
        return Alignment(float(x), float(y), turn, size)


def aligned(
    lower: Ink, part: Box, upper: Ink, resize: bool = False, progress: Progress = silent
) -> Alignment:
    """Where `upper` best covers the ink in a part of `lower`, by the Dice overlap of their blurred strokes.

    There always is a best place, whether or not the writings are alike.
    """
    mask = lower.mask().astype(np.uint8)
    inside = part.overlap(Box(0, 0, *mask.shape[::-1]))
    if not (inside and mask[inside.slices].any() and upper.lines):
        raise InputError("There is no handwriting in view to align by")
    box = Box(*cv2.boundingRect(mask[inside.slices])).moved(inside.x, inside.y)
    box = box.padded(max(box.width, box.height) // 6).overlap(inside) or box  # Ink that sticks out counts.
    wanted, offered = mask[box.slices], upper.mask().astype(np.uint8)[upper.box.slices]
    step = max(max(wanted.shape) / _COARSE, max(offered.shape) / _SEARCHED, 2)
    start = _searched(_blurred(wanted, step), _blurred(offered, step), SIZES if resize else (1.0,), progress)
    found = start._replace(x=start.x * step, y=start.y * step)
    for fineness in step / 2, max(min(max(wanted.shape) / _FINE, step / 2), 1):
        progress("Aligning", 0, 0)
        small = found._replace(x=found.x / fineness, y=found.y / fineness)
        small = _refined(_blurred(wanted, fineness), _blurred(offered, fineness), small, resize)
        found = small._replace(x=small.x * fineness, y=small.y * fineness)
    x, y, _ = found.matrix @ (-upper.box.x, -upper.box.y, 1)
    return found._replace(x=float(x) + box.x, y=float(y) + box.y)


def _blurred(mask: Pixels, step: float) -> Floats:
    padded = np.pad(mask * np.uint8(255), (0, math.ceil(2 * step)))
    small = cv2.resize(padded, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.GaussianBlur(small.astype(np.float32), (0, 0), 1.2), np.float32)


def _searched(wanted: Floats, offered: Floats, sizes: tuple[float, ...], progress: Progress) -> Alignment:
    best, margin = (-math.inf, Alignment()), np.array(wanted.shape[::-1])
    corners = np.array([(x, y, 1) for x, y in Box(0, 0, *offered.shape[::-1]).corners]).T
    for done, turn in enumerate(TURNS):
        progress("Aligning", done, len(TURNS))
        for size in sizes:
            reach = (Alignment(0, 0, turn, size).matrix @ corners)[:2]
            x, y = margin // 2 + 1 - reach.min(axis=1)
            width, height = np.ptp(reach, axis=1).astype(int) + margin + 2
            placed = cv2.warpAffine(offered, Alignment(x, y, turn, size).matrix[:2], (width, height))
            shared, apart = (cv2.matchTemplate(placed, wanted, way) for way in (cv2.TM_CCORR, cv2.TM_SQDIFF))
            _, score, _, at = cv2.minMaxLoc(2 * shared / (apart + 2 * shared))
            best = max(best, (score, Alignment(float(x - at[0]), float(y - at[1]), turn, size)))
    return best[1]


def _refined(wanted: Floats, offered: Floats, start: Alignment, resize: bool) -> Alignment:
    height, width = wanted.shape
    radius = math.hypot(width, height) / 2

    def moved(by: Floats) -> Alignment:
        """Each of `by` moves the part's corners by about so many pixels."""
        size = float(np.clip(start.size * (1 + by[3] / radius), 0.5, 2)) if resize else 1.0
        turned = start.about((width / 2, height / 2), start.turn + math.degrees(by[2] / radius), size)
        return turned._replace(x=turned.x + float(by[0]), y=turned.y + float(by[1]))

    def unlikeness(by: Floats) -> float:
        placed = cv2.warpAffine(offered, moved(by).matrix[:2], (width, height))
        return -float(2 * np.vdot(placed, wanted) / (np.vdot(placed, placed) + np.vdot(wanted, wanted)))

    simplex = np.vstack([np.zeros(3 + resize), 2 * np.eye(3 + resize)])
    found = minimize(
        unlikeness, simplex[0], method="Nelder-Mead", options={"initial_simplex": simplex, "xatol": 0.05}
    )
    return moved(found.x)
