"""The geometry from a raster's upright sheet to the page. Whole coordinates are the centres of pixels."""

import math

import cv2
import numpy as np

from samehand.arrays import Floats
from samehand.ink.values import DPI, Frame

SAME_SCALE = 0.005
"""A resolution this close to the working one is the working one, rounded by a file format."""


def placement(frame: Frame, turn: float, dpi: float | None) -> tuple[Floats, tuple[int, int]]:
    """The homography from the raster to the page, and the page's width and height."""
    scale = DPI * frame.reduction / (dpi or frame.dpi)
    matrix, size = turning(frame.width, frame.height, turn, 1.0 if abs(scale - 1) < SAME_SCALE else scale)
    return matrix @ frame.upright, size


def turning(
    width: float, height: float, degrees: float, scale: float = 1.0
) -> tuple[Floats, tuple[int, int]]:
    """The matrix that turns an image clockwise and scales it, and the size that then just holds it."""
    cos, sin = (round(f(math.radians(degrees)), 12) * scale for f in (math.cos, math.sin))
    linear = np.array([[cos, -sin], [sin, cos]])
    size = np.maximum(np.rint(np.abs(linear) @ (width, height)), 1)
    matrix = np.eye(3)
    matrix[:2, :2] = linear
    matrix[:2, 2] = (size - 1) / 2 - linear @ ((width - 1) / 2, (height - 1) / 2)
    return matrix, (int(size[0]), int(size[1]))


def scaling(across: float, down: float) -> Floats:
    """The matrix of `cv2.resize` by these factors."""
    return np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])


def moved(points: Floats, matrix: Floats) -> Floats:
    """N x 2 `points` through a homography."""
    return np.asarray(cv2.perspectiveTransform(np.asarray(points, np.float64)[None], matrix)[0], np.float64)
