"""Fitting the codebook of Fraglets."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from samehand.arrays import Floats
from samehand.batch import in_parallel
from samehand.corpus import CorpusPage, by_writer, read_ink
from samehand.errors import InputError
from samehand.files import replacing
from samehand.methods.fraglets import POINTS, nearest_codes, shapes_of
from samehand.progress import Progress, silent

CODES = 400
"""As good as 1,000 on whole pages, and better on short text."""
SHAPES = 60_000
"""About this many pieces are used, in equal parts from all writers."""
ROUNDS = 15


def fit_codebook(
    pages: Sequence[CorpusPage],
    path: Path,
    seed: int = 0,
    cache: Path | None = None,
    progress: Progress = silent,
) -> None:
    """Writes the codebook of these training pages to `path`. Unreadable pages are passed over."""
    one_a_writer = [own[-1] for own in by_writer(pages).values()]
    job = partial(_some_shapes, most=SHAPES // max(1, len(one_a_writer)), seed=seed, cache=cache)
    found = in_parallel(job, one_a_writer, "Cutting fraglets", progress)
    shapes = [part for part in found if not isinstance(part, InputError) and len(part)]
    if not shapes:
        raise InputError("The codebook of Fraglets needs pages with handwriting")
    codes = cluster(np.concatenate(shapes), CODES, seed)
    with replacing(path) as file:
        np.save(file, codes.astype(np.float16))


def _some_shapes(page: CorpusPage, most: int, seed: int, cache: Path | None) -> Floats:
    none = np.empty((0, 2 * POINTS), np.float32)
    shapes = np.concatenate([none, *(shapes_of(line) for line in read_ink(page, cache).lines)])
    return np.random.default_rng(seed).permutation(shapes)[:most]


def cluster(shapes: Floats, size: int, seed: int) -> Floats:
    """The centres of k-means, started from shapes drawn at random; fewer if there are fewer shapes."""
    codes = np.random.default_rng(seed).permutation(shapes)[:size].copy()
    for _ in range(ROUNDS):
        nearest = np.concatenate([nearest_codes(part, codes) for part in np.array_split(shapes, 16)])
        order = np.argsort(nearest, kind="stable")
        used, starts, members = np.unique(nearest[order], return_index=True, return_counts=True)
        codes[used] = np.add.reduceat(shapes[order], starts) / members[:, None]
    return codes
