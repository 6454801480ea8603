"""Whether two writings spell the same words, from the forms that the line network finds along them."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from samehand.arrays import Floats
from samehand.ink.description import FORMS, described
from samehand.ink.values import Line
from samehand.methods.learned import unit

RUN = 12
"""Columns, or about five letters, that are looked for at a time."""
RUNS = 16
"""Looked for in all, spread over the shorter writing."""
SAME_WORDS = 0.62
"""The mean cosine along a run from which it holds the same letters."""
SAME_STROKES = 0.7, 0.85
"""That from which it may be a copy: as the only run, and as the best of ten or more."""


def forms_of(lines: Sequence[Line]) -> bytes:
    """Unit vectors along the lines, in reading order, a byte for each number."""
    return (
        np.rint(127 * unit(np.concatenate([described(line).forms for line in lines])))
        .astype(np.int8)
        .tobytes()
    )


def best_matches(first: bytes, second: bytes) -> Floats:
    """For some runs of the shorter writing, the mean cosine with their best match in the longer."""
    short, long = (_columns(each) for each in sorted((first, second), key=len))
    run = min(RUN, len(short)) // 2 * 2
    if not run:
        return np.zeros(1)
    starts = np.unique(np.linspace(0, len(short) - run, min(RUNS, 2 * len(short) // run)).astype(np.intp))
    cosines = (short[starts[:, None] + np.arange(run)].reshape(-1, FORMS) @ long.T).reshape(
        len(starts), run, -1
    )
    # Each column may lie one place off, as one writing runs a little wider than the other.
    cosines[..., :-1] = np.maximum(cosines[..., :-1], cosines[..., 1:])
    places = len(long) - run + 1
    best: Floats = np.sum([cosines[:, n, n : n + places] for n in range(run)], axis=0).max(axis=1) / run
    return best


def same_words(first: bytes, second: bytes) -> bool:
    """Whether most of each is in the other."""
    short, long = sorted((len(first), len(second)))
    return long < 2 * short and float(np.median(best_matches(first, second))) >= SAME_WORDS


def may_share_strokes(first: bytes, second: bytes) -> bool:
    """A copy shares its words too, and words are far quicker to compare than strokes."""
    matches = best_matches(first, second)
    return bool(matches.max() >= np.interp(len(matches), (1, 10), SAME_STROKES))


@lru_cache(maxsize=512)
def _columns(forms: bytes) -> Floats:
    return np.frombuffer(forms, np.int8).reshape(-1, FORMS) / np.float32(127)
