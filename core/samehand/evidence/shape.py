"""Plain measures of the writing and its pen, which condition the ratio and feed the checks."""

import numpy as np

from samehand.arrays import Floats
from samehand.ink.values import Line
from samehand.methods.base import Method
from samehand.methods.distances import city_block

STROKE_WIDTH, EVENNESS = range(2)
"""The places in a profile."""


class Shape(Method):
    """Sums over lines like any method, but its profile describes a writing rather than a writer."""

    name = "shape"
    title = "Shape"

    def measure(self, line: Line) -> Floats:
        mask = np.pad(line.mask, 1)
        edges = np.count_nonzero(mask[1:] != mask[:-1]) + np.count_nonzero(mask[:, 1:] != mask[:, :-1])
        # A slanted outline has more pixel edges than length: 4 / pi as many, over all directions.
        length = edges * np.pi / 8
        return np.array([line.area, 0.0, length, 1.0])

    def finish(self, tallies: Floats) -> Floats:
        sums, weights = np.split(tallies, 2, axis=-1)
        return sums / np.maximum(weights, 1e-9)

    def distances(self, questioned: Floats, known: Floats) -> Floats:
        return city_block(questioned, known)


SHAPE = Shape()
