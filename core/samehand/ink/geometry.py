"""Homographies between images. Whole coordinates are the centres of pixels."""

import math

import cv2
import numpy as np

from samehand.arrays import Floats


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


def flipped(image: np.ndarray, flip: int) -> np.ndarray:
    """An image or mask as it lies under this one of `description.FLIPS`. Doing it again undoes it."""
    return np.ascontiguousarray(image[:: -1 if flip in (1, 3) else 1, :: -1 if flip in (1, 2) else 1])
