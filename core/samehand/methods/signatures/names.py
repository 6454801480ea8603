"""Whether two short writings are the same words or design, whoever wrote them.

In the same words, a place matches its own part of the other writing better than any other part. In other
words by the same hand it may match well too, but as well anywhere.
"""

from functools import lru_cache

import numpy as np

from samehand.methods.signatures.descriptors import (
    COARSE,
    FINE,
    Described,
    described,
    squared_distances,
    stretched,
    turning,
)
from samehand.methods.signatures.matching import GREATEST_TURN, PAIRS_KEPT
from samehand.methods.signatures.shape import Shape

LIMIT = -0.3
"""The greatest `mismatch` of one name. It leans to "the same", which leads to the more careful reading."""
CLEAR = 0.3
"""So far above the limit, one way round settles it."""
SAMPLED = slice(None, None, 4)
AWAY = 0.05
"""The cost of a squared spread between a place and its partner."""
COARSE_WEIGHT, ELSEWHERE_WEIGHT = 0.6, 1.05
UNRELATED = 0.25
"""The most that a place is taken to cost elsewhere, since a small writing has few other parts."""
SLIGHT_TURN = 4
"""Degrees that the descriptors bear as they are."""


@lru_cache(PAIRS_KEPT)
def same_name(a: Shape, b: Shape) -> bool:
    """True for a signature and its imitation; false for two names, or for two phrases by one hand."""
    first, second = (described(shape) for shape in sorted((a, b), key=lambda shape: shape.bits))
    turn = round(second.slope - first.slope)
    for degrees in (0, turn) if SLIGHT_TURN < abs(turn) <= GREATEST_TURN else (0,):
        there = mismatch(first, second, degrees)
        if there < LIMIT + CLEAR:
            back = mismatch(second, first, -degrees)
            if back < LIMIT + CLEAR and there + back < 2 * LIMIT:
                return True
    return False


def mismatch(a: Described, b: Described, degrees: int) -> float:
    """The logarithm of what a's places cost in their own parts of b, against what they cost elsewhere."""
    away = squared_distances(stretched(a, b, complex(np.exp(1j * np.radians(degrees))))[SAMPLED], b.points)
    fine = 1 - a.fine[SAMPLED] @ turning(FINE, degrees) @ b.fine.T
    coarse = 1 - a.coarse[SAMPLED] @ turning(COARSE, degrees) @ b.coarse.T
    costs = fine + AWAY * away, coarse + AWAY * away, np.minimum(coarse + (away < 1), UNRELATED)
    logs = np.log([max(cost.min(axis=1).mean(), 1e-3) for cost in costs])
    return float(logs @ (1, COARSE_WEIGHT, -ELSEWHERE_WEIGHT))
