"""The default method: a network describes each few letters, and a profile is the mean of these pieces."""

import numpy as np

from samehand.arrays import Floats
from samehand.ink.description import described
from samehand.ink.strips import SIZE, STEP, inked_columns, strip_of
from samehand.ink.values import Line
from samehand.methods.base import Method, Pieces
from samehand.networks import Network, shipped_network
from samehand.remembered import remembered

PIECE = 16
"""Columns with ink to a piece: about seven letters, as in training."""
CHARACTERS, COUNT, SQUARES = range(3)
"""A tally's first places: the pieces' weight, number and weighed squared lengths. Their sum follows."""
EMBEDDING = np.s_[..., 3:]
USUAL_SCATTER, PRIOR_PIECES = 30.0, 3.0
"""The usual squared distance of one character from its writer's mean, and the pieces that this counts as."""


class Learned(Method):
    name = "default"
    title = "Learned"
    sees_size = False

    def __init__(self, network: Network | None = None) -> None:
        super().__init__()
        self.network = network or shipped_network("writers")
        self._pieces = remembered(self._embedded)

    @property
    def version(self) -> str:
        return self.network.digest[:12]

    def measure(self, line: Line) -> Floats:
        total: Floats = self._pieces(line).tallies.sum(axis=0)
        return total

    def pieces(self, line: Line) -> Pieces:
        return self._pieces(line)

    def finish(self, tallies: Floats) -> Floats:
        return unit(tallies[EMBEDDING])

    def distances(self, questioned: Floats, known: Floats) -> Floats:
        """One minus the cosine: about 1 between different writers."""
        return np.maximum(1 - questioned @ known.T, 0)

    def signal_and_noise(self, tallies: Floats) -> tuple[Floats, Floats]:
        characters = np.maximum(tallies[..., CHARACTERS], 0.1)
        signal = np.square(tallies[EMBEDDING]).sum(axis=-1) / characters**2
        scatter = np.maximum(tallies[..., SQUARES] - characters * signal, 0) + PRIOR_PIECES * USUAL_SCATTER
        return signal + 1e-6, scatter / (np.maximum(tallies[..., COUNT] - 1, 0) + PRIOR_PIECES) / characters

    def _embedded(self, line: Line) -> Pieces:
        found = described(line)
        strip = strip_of(line.mask, found.course)
        inked = np.flatnonzero(inked_columns(strip))
        parts = np.array_split(
            inked if inked.size else np.zeros(1, np.intp), max(round(len(inked) / PIECE), 1)
        )
        pooling = np.zeros((strip.shape[1] // STEP, len(parts)), np.float32)
        for number, columns in enumerate(parts):
            pooling[columns, number] = 1 / len(columns)
        embeddings = self.network(strip[..., None], pieces=pooling)[0].T
        weights = np.array([len(columns) for columns in parts], np.float32)[:, None]
        weights *= max(found.characters, 0.05) / weights.sum()
        counts = np.minimum(weights / 4, 1)  # A stray mark tells nothing of the scatter.
        squares = weights * np.square(embeddings).sum(axis=1, keepdims=True)
        starts = np.array([columns[0] - 1 for columns in parts[1:]]) * STEP * found.course.size / SIZE
        cuts = np.array([0, *starts.clip(0, line.box.width), line.box.width], np.intp)
        return Pieces(cuts, np.hstack([weights, counts, squares, weights * embeddings]))


def unit(vectors: Floats) -> Floats:
    """Scaled to length 1 along the last axis; zeros stay zeros."""
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return scaled
