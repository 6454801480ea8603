"""Finding the usual contour fragments."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.vq import kmeans2

from samehand.arrays import Floats, Integers
from samehand.methods.learned.fragments import Vocabulary, curves_of
from samehand.training.model.material import Writer
from samehand.training.model.redrawing import Hand, Occasion, redrawn_line

REACHES = (2, 4, 6, 9, 13, 18), (3, 6, 10, 15, 21, 28)
"""Steps along an outline (one bend of a stroke) and along the pen's path (about half a letter)."""
CENTRES = 128
DEPTH = 12


def fit_vocabularies(writers: Sequence[Writer], seed: int) -> tuple[Vocabulary, ...]:
    """From one line of each writer, each with a pen of its own."""
    random = np.random.default_rng(seed)
    lines = (
        redrawn_line(writer.any_field(random), Hand(), Occasion.drawn(random), random) for writer in writers
    )
    kinds = zip(*map(curves_of, lines), strict=True)
    return tuple(
        _clustered(reaches, np.concatenate([curves.shapes(reaches)[::4] for curves in kind]), seed)
        for reaches, kind in zip(map(np.array, REACHES), kinds, strict=True)
    )


def _clustered(reaches: Integers, shapes: Floats, seed: int) -> Vocabulary:
    axes = np.linalg.eigh(np.cov(shapes.T))[1][:, -DEPTH:].astype(np.float32)
    centres, _ = kmeans2(shapes @ axes, CENTRES, iter=20, minit="++", rng=seed)
    return Vocabulary(reaches, axes, centres.astype(np.float32))
