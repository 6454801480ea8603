"""Finds the sheet in a photo, or on a scanner's lid, and undoes its perspective."""

from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from samehand.arrays import Floats, Mask, Pixels
from samehand.ink.geometry import moved, scaling

THUMBNAIL = 480
EDGES = (0.05, 0.1, 0.025)
"""Steps in the logarithm of a colour that bound the sheet, tried in turn: usual, strong and faint."""
MARK = 0.2
"""How much darker than its paper a pixel is to count as writing."""
WRITTEN, SAME_TINT = (0.02, 0.25), 0.06
"""The share of all marks that makes an area part of the sheet: with the paper's tint, and with another."""
SMALLEST = 0.08
"""The share of the image that the sheet must fill."""
STRAIGHT = 0.012
"""How far a side may bend, as a share of the image's length."""
FOCAL_LENGTH = 0.78
"""Of a phone's main camera, in lengths of the image."""
PAPER_SHAPES, SNAP = (11 / 8.5, 2**0.5), 0.045
KEYSTONE = 0.02
"""Opposite sides that differ by more were seen in perspective."""
OUTWARDS = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)], np.float64)
"""The top, right, bottom and left sides."""


@dataclass(frozen=True, eq=False)
class Sheet:
    flat: Floats
    """The homography from the image to the flat sheet, at about the image's scale."""
    width: float
    height: float
    sides: int
    """How many of its sides the image shows."""
    skew: float
    """The most by which one of them misses the image's axes, in degrees."""
    share: float
    """Of the image's area."""
    in_perspective: bool


def find_sheet(pixels: Pixels) -> Sheet | None:
    """None unless at least three straight sides part the written paper from something else."""
    height, width = pixels.shape[:2]
    scale = THUMBNAIL / max(height, width)
    size = (round(width * scale), round(height * scale))
    if scale > 1 or min(size) < THUMBNAIL / 8:
        return None
    small = cv2.resize(pixels, size, interpolation=cv2.INTER_LINEAR)
    paper = cv2.medianBlur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8)), 5)
    logarithm = cv2.LUT(paper, np.rint(100 * np.log(np.arange(256) / 40 + 1)).astype(np.uint8))
    steps = _strongest(cv2.morphologyEx(logarithm, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))
    if np.count_nonzero(steps > 100 * min(EDGES)) < 2 * min(size):
        return None
    marks = _strongest(cv2.subtract(paper, small)) > MARK * np.maximum(_strongest(paper), 100)
    to_image = scaling(width / size[0], height / size[1])
    for edge in EDGES:
        region = _written_region(steps > 100 * edge, marks, np.atleast_3d(logarithm))
        if region is not None and (found := _corners(region)):
            return _flattened(moved(found[0], to_image), found[1], (width, height))
    return None


def _strongest(channels: MatLike) -> Pixels:
    return np.asarray(channels if channels.ndim == 2 else np.maximum.reduce(cv2.split(channels)), np.uint8)


def _written_region(edges: Mask, marks: Mask, colours: Pixels) -> Mask | None:
    """The smooth areas that hold writing, as one. A hard shadow or a fold makes two of a sheet."""
    walls = cv2.dilate(edges.view(np.uint8), np.ones((3, 3), np.uint8))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(1 - walls, connectivity=4)
    marks = marks > cv2.dilate(walls, np.ones((9, 9), np.uint8))  # Not the shadow under the sheet's edge.
    written = np.bincount(labels[marks], minlength=count)
    sums = np.transpose([np.bincount(labels[marks], channel, count) for channel in colours[marks].T])
    tints = (sums - sums.mean(axis=1, keepdims=True)) / np.maximum(written, 1)[:, None]
    same_paper = np.abs(tints - tints[written.argmax()]).max(axis=1) < 100 * SAME_TINT
    needed = np.where(same_paper, *WRITTEN) * written.sum()
    chosen = (written > np.maximum(needed, 10)) & (stats[:, cv2.CC_STAT_AREA] > 0.01 * edges.size)
    if stats[chosen, cv2.CC_STAT_AREA].sum() < SMALLEST * edges.size:
        return None
    region = cv2.dilate(chosen[labels].view(np.uint8), np.ones((5, 5), np.uint8))
    return np.asarray(cv2.morphologyEx(region, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8)) > 0)


def _corners(region: Mask) -> tuple[Floats, int] | None:
    """The corners clockwise from the top left, and the number of sides seen."""
    contours, _ = cv2.findContours(region.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    outline = np.concatenate(contours)[:, 0]
    hull = cv2.convexHull(outline)
    if sum(map(cv2.contourArea, contours)) < 0.88 * cv2.contourArea(hull):
        return None
    free = outline[((outline > 0) & (outline < np.array(region.shape[::-1]) - 1)).all(axis=1)].astype(
        np.float64
    )
    polygon = cv2.approxPolyDP(hull, STRAIGHT * THUMBNAIL / 2, True)[:, 0].astype(np.float64)
    found = [_side(polygon, free, outwards) for outwards in OUTWARDS]
    seen = sum(side is not None for side in found)
    if seen < 3:
        return None
    sides = np.array([np.zeros(3) if side is None else side for side in found])
    for missing in np.flatnonzero(~sides.any(axis=1)):  # Out of the frame, so parallel to its opposite.
        normal = -sides[missing - 2, :2]
        sides[missing] = *normal, -(outline @ normal).max()
    meetings = np.cross(np.roll(sides, 1, axis=0), sides)
    if (np.abs(meetings[:, 2]) < 0.7).any():
        return None
    corners = meetings[:, :2] / meetings[:, 2:]
    beyond = (np.c_[outline, np.ones(len(outline))] @ sides.T).max()
    convex = cv2.isContourConvex(corners.astype(np.float32))
    return (corners, seen) if convex and beyond < 5 * STRAIGHT * THUMBNAIL else None


def _side(polygon: Floats, points: Floats, outwards: Floats) -> Floats | None:
    """The line `(a, b, c)` through most of `points` that faces `outwards`, if it spans much of the sheet."""
    centre = polygon.mean(axis=0)
    extent = np.ptp(polygon @ outwards[::-1])
    best = points[:0]
    for start, end in zip(polygon, np.roll(polygon, 1, axis=0), strict=True):
        normal = (end - start)[::-1] * (1, -1) / max(float(np.hypot(*(end - start))), 1)
        normal *= np.sign(normal @ (start - centre))
        if normal @ outwards > 0.75:
            best = max(best, points[np.abs((points - start) @ normal) < STRAIGHT * THUMBNAIL], key=len)
    if len(best) < max(0.35 * extent, 10):
        return None
    dx, dy, x, y = cv2.fitLine(best.astype(np.float32), cv2.DIST_WELSCH, 1.5, 0.01, 0.001).ravel()
    normal = np.array([dy, -dx], np.float64) * np.sign(outwards @ (dy, -dx))
    return np.append(normal, -normal @ (x, y))


def _flattened(corners: Floats, seen: int, size: tuple[int, int]) -> Sheet:
    edges = np.roll(corners, -1, axis=0) - corners
    lengths = np.hypot(*edges.T)
    area = cv2.contourArea(corners.astype(np.float32))
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    # The sheet's true shape is the ratio of its axes' lengths in the camera's space.
    rays = ((corners - np.array(size) / 2) / (FOCAL_LENGTH * max(size))).astype(np.float32)
    across, down = np.linalg.norm(cv2.getPerspectiveTransform(square, rays)[:, :2], axis=0)
    shape = float(down / across)
    in_perspective = bool(np.abs(np.log(lengths[:2] / lengths[2:])).max() > KEYSTONE)
    standard = min((s**way for s in PAPER_SHAPES for way in (1, -1)), key=lambda s: abs(np.log(s / shape)))
    if in_perspective and seen == 4 and abs(np.log(standard / shape)) < SNAP:
        shape = standard
    width, height = (area / shape) ** 0.5, (area * shape) ** 0.5
    flat = cv2.getPerspectiveTransform(
        corners.astype(np.float32), (square * (width, height) - 0.5).astype(np.float32)
    )
    skew = np.abs((np.degrees(np.arctan2(edges[:, 1], edges[:, 0])) + 45) % 90 - 45).max()
    return Sheet(
        np.asarray(flat, np.float64),
        width,
        height,
        seen,
        float(skew),
        area / (size[0] * size[1]),
        in_perspective,
    )
