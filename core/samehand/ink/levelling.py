"""Between the page and a line that was turned to run from left to right."""

import numpy as np

from samehand.arrays import Floats
from samehand.ink.geometry import moved, turning
from samehand.ink.values import Line


def to_level(line: Line) -> Floats:
    """The 3 x 3 matrix from the page's pixels to those of `line.level`."""
    matrix: Floats = np.eye(3)
    if line.angle:
        matrix = turning(line.box.width, line.box.height, -line.angle)[0]
        matrix[:2, 2] -= moved(np.argwhere(line.mask)[:, ::-1].astype(float), matrix).min(axis=0)
    matrix[:2, 2] -= matrix[:2, :2] @ line.box[:2]
    return matrix
