"""Groups a page's strokes by the direction in which their lines run."""

import numpy as np

from samehand.arrays import Floats, Integers, Mask

LEVEL = 12
"""Degrees. The line tracker follows slopes well beyond this, so a smaller angle counts as none."""
APART = 32
"""Degrees from which a stroke runs another way."""
FEWEST_POINTS, FEWEST_STROKES, SURE = 400, 3, 0.6
"""A further direction needs about a word, on whose direction the network agrees this well."""
_ANGLES = np.arange(-89, 91)


def by_direction(stroke: Integers, vectors: Floats) -> list[tuple[float, Mask]]:
    """Each direction in degrees clockwise, the main one first, with its points. Strokes are not divided.

    `stroke` numbers each point's stroke, and `vectors` holds its `Labels.direction`.
    """
    sums = np.bincount(stroke, vectors[:, 0]) + 1j * np.bincount(stroke, vectors[:, 1])
    degrees, weights, points = np.degrees(np.angle(sums)) / 2, np.abs(sums), np.bincount(stroke)
    apart = np.abs((degrees - _ANGLES[:, None] + 90) % 180 - 90)
    found: list[int] = []
    while len(found) < 4:
        best = int((np.exp(-((apart / LEVEL) ** 2)) @ weights).argmax())
        near = (apart[best] < LEVEL) & (weights > SURE * points)
        if found and (points[near].sum() < FEWEST_POINTS or np.count_nonzero(near) < FEWEST_STROKES):
            break
        found.append(best)
        weights = np.where(apart[best] < APART, 0, weights)
    group = apart[found].argmin(axis=0)
    group[np.abs(sums) < SURE / 2 * points] = 0
    angles = [float(_ANGLES[best] * (abs(_ANGLES[best]) > LEVEL)) for best in found]
    return [(angle, own) for n, angle in enumerate(angles) if (own := (group == n)[stroke]).any()]
