"""The default method's local terms: the network's features and the contour fragments, cell by cell."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from samehand.arrays import Floats, Integers
from samehand.ink.values import Line
from samehand.methods.learned.fragments import Vocabulary, curves_of
from samehand.methods.learned.network import CELL, FLOOR, MARGIN, Network, cell_grid


class LocalTerms(NamedTuple):
    points: Floats
    """The centres on the page of the cells that hold ink: k x 2, x first."""
    terms: Floats
    """What each of these cells adds to the line's tally."""


@dataclass(frozen=True, eq=False)
class Extractor:
    """A tally is the number of cells, the sum of their features, and the VLAD sums of each vocabulary."""

    network: Network
    vocabularies: tuple[Vocabulary, ...]

    def tally(self, line: Line) -> Floats:
        cells, features = self.network.features(line.mask)
        fragments = self._fragment_terms(line, cells, np.zeros_like(cells), 1)
        return np.hstack([np.float32(len(cells)), features.sum(axis=0), *(terms[0] for terms in fragments)])

    def local_terms(self, line: Line) -> LocalTerms:
        cells, features = self.network.features(line.mask)
        fragments = self._fragment_terms(line, cells, np.arange(len(cells)), len(cells))
        rows, columns = np.divmod(cells, cell_grid(line.mask)[1])
        points = (np.column_stack([columns, rows]) + 0.5) * CELL - MARGIN + (line.box.x, line.box.y)
        return LocalTerms(points, np.hstack([np.ones((len(cells), 1), np.float32), features, *fragments]))

    def parts(self, tallies: Floats) -> list[Floats]:
        """The network's part and each vocabulary's, freed of the amount of text.

        The square roots keep one form that is repeated often from outweighing all others.
        """
        sizes = [1, *(vocabulary.centres.size for vocabulary in self.vocabularies)]
        sizes.insert(1, tallies.shape[-1] - sum(sizes))
        cells, features, *fragments = np.split(tallies.astype(np.float32), np.cumsum(sizes)[:-1], axis=-1)
        means = np.maximum(features, 0) / np.maximum(cells, 1)
        return [np.sqrt(means + FLOOR), *(unit(np.sign(sums) * np.sqrt(np.abs(sums))) for sums in fragments)]

    def _fragment_terms(self, line: Line, cells: Integers, places: Integers, count: int) -> list[Floats]:
        """`places` gives each of the `cells` its row in the result."""
        height, columns = cell_grid(line.mask)
        row_of_cell, terms = np.zeros(height * columns, np.intp), []
        row_of_cell[cells] = places
        for vocabulary, curves in zip(self.vocabularies, curves_of(line), strict=True):
            x, y = ((curves.contours.points.take(curves.origins, axis=0) + MARGIN) // CELL).T
            rows = row_of_cell[y * columns + x]
            terms.append(vocabulary.terms(curves, rows, count))
        return terms


def unit(vectors: Floats) -> Floats:
    """Scaled to length 1 along the last axis; zeros stay zeros."""
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return scaled
