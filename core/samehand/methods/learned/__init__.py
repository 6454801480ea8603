"""The default method."""

from typing import NamedTuple

import numpy as np

from samehand.arrays import Floats
from samehand.ink.values import Line
from samehand.methods.hinge import Hinge


class LocalTerms(NamedTuple):
    points: Floats
    terms: Floats


class Learned(Hinge):
    """Hinge, until a learned model ships."""

    name = "default"
    title = "SameHand"

    def traits(self, tallies: Floats) -> Floats:
        return np.sqrt(self.finish(tallies))

    def local_terms(self, line: Line) -> LocalTerms:
        points, terms = [], []
        columns = np.broadcast_to(np.arange(line.box.width) // 32, line.mask.shape)
        for column in range(int(columns.max()) + 1):
            if piece := line.keeping(columns == column):
                points.append((piece.box.x + piece.box.width / 2, piece.box.y + piece.box.height / 2))
                terms.append(self.measure(piece))
        return LocalTerms(np.array(points), np.array(terms))
