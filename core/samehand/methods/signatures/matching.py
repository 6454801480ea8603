"""Two signatures laid over each other by a turn and a smooth warp, and how well each place then matches."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from samehand.arrays import Floats, Integers
from samehand.methods.signatures.descriptors import (
    COARSE,
    FINE,
    Described,
    described,
    squared_distances,
    stretched,
    turning,
)
from samehand.methods.signatures.shape import Points, Shape, columns, path_of

GREATEST_TURN = 30
"""Degrees."""
LOOSE, TIGHT = 0.1, 0.35
"""The cost of a squared step away from where a place is expected, before the warp is known and after."""
WARP_ROUNDS = 2
RARITY = 0.5
"""The power of two places' rarity by which their cost is divided."""
PAIRS_KEPT = 8192
"""About 10 KB each."""


@dataclass(frozen=True, eq=False)
class Match:
    """One signature's places in another. Each array has an entry for each place."""

    costs: Floats
    """Near 0 for the same strokes at the expected spot."""
    weights: Floats
    partners: Integers
    """The other's places."""
    warped: Points
    """Where they are expected in the other."""
    factor: complex
    shift: complex
    """The similarity nearest to that warp: `factor * point + shift`."""

    @property
    def mean(self) -> float:
        return float(self.costs @ self.weights)


def matched(a: Shape, b: Shape) -> tuple[Match, Match]:
    """A's places in b, and b's in a. The order of the two changes nothing else."""
    return _matched(a, b) if a.bits <= b.bits else _matched(b, a)[::-1]


def laid_over(questioned: Shape, specimen: Shape) -> Floats:
    """The 2 x 3 similarity from the pixels of the specimen's mask to those of the questioned mask."""
    match, source, target = matched(specimen, questioned)[0], path_of(specimen), path_of(questioned)
    factor = match.factor * target.spread / source.spread
    shift = target.centre + target.spread * match.shift - factor * source.centre
    return np.array([[factor.real, -factor.imag, shift.real], [factor.imag, factor.real, shift.imag]])


def similarity(source: Points, target: Points, weights: Floats) -> tuple[complex, complex]:
    """The factor and shift that take points nearest to their partners, whichever of the two is the source."""
    shares = weights / weights.sum()
    start, end = complex(shares @ source), complex(shares @ target)
    source, target = source - start, target - end
    size = np.sqrt((shares @ np.abs(target) ** 2 + 1e-6) / (shares @ np.abs(source) ** 2 + 1e-6))
    factor = complex(size * np.exp(1j * np.angle(shares @ (target * source.conj()))))
    return factor, end - factor * start


@lru_cache(PAIRS_KEPT)
def _matched(first: Shape, second: Shape) -> tuple[Match, Match]:
    a, b = described(first), described(second)
    degrees = _turn(a, b)
    fine = 1 - a.fine @ turning(FINE, degrees) @ b.fine.T
    coarse = 1 - a.coarse @ turning(COARSE, degrees) @ b.coarse.T
    turn = complex(np.exp(1j * np.radians(degrees)))
    there, back = stretched(a, b, turn), stretched(b, a, turn.conjugate())
    both = (fine + coarse) / 2
    rough = both + np.float32(LOOSE) * squared_distances(there, b.points)
    forth, home = rough.argmin(axis=1), rough.argmin(axis=0)
    return _match(a, b, fine, both, there, forth, home), _match(b, a, fine.T, both.T, back, home, forth)


def _turn(a: Described, b: Described) -> int:
    """The degrees clockwise that lay a over b, by the places that are each other's best match."""
    cost = 1 - a.coarse @ b.coarse.T + np.float32(LOOSE / 4) * squared_distances(stretched(a, b, 1), b.points)
    forth, home = cost.argmin(axis=1), cost.argmin(axis=0)
    source, target = np.concatenate([a.points, a.points[home]]), np.concatenate([b.points[forth], b.points])
    trust = np.concatenate([_returning(a.points, forth, home), _returning(b.points, home, forth)])
    factor, shift = similarity(source, target, trust)
    factor, _ = similarity(source, target, trust / (1 + np.abs(factor * source + shift - target) ** 2 / 0.1))
    return max(-GREATEST_TURN, min(GREATEST_TURN, round(float(np.angle(factor, deg=True)))))


def _returning(points: Points, forth: Integers, home: Integers) -> Floats:
    """Near 1 for a place whose partner's partner lies close by."""
    return np.asarray(np.exp(np.abs(points[home[forth]] - points) ** 2 / -0.1) + 1e-4)


def _match(
    a: Described, b: Described, fine: Floats, both: Floats, warped: Points, partners: Integers, home: Integers
) -> Match:
    each = np.arange(len(warped))
    trust = _returning(a.points, partners, home)
    for _ in range(WARP_ROUNDS):
        trust = trust * (1 - fine[each, partners]) ** 2
        pull = a.smoothing @ np.column_stack([columns((b.points[partners] - warped) * trust), trust])
        warped = warped + (pull[:, 0] + 1j * pull[:, 1]) / (pull[:, 2] + 0.1)
        away = squared_distances(warped, b.points) * np.float32(TIGHT)
        partners, trust = (both + away).argmin(axis=1), np.ones_like(trust)
    costs = np.maximum((fine + away).min(axis=1), 1e-4)
    costs /= (a.rarity + b.rarity[partners] + 0.1) ** RARITY
    factor, shift = similarity(a.points, b.points[partners], a.weights / (costs + 0.05))
    return Match(costs, a.weights, partners.astype(np.int16), warped, factor, shift)
