"""Whether one signature follows another stroke for stroke, as no two genuine ones do."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.spatial import KDTree

from samehand.arrays import Floats
from samehand.methods.signatures.matching import PAIRS_KEPT, similarity
from samehand.methods.signatures.shape import KEPT, Points, Shape, columns, covariance, path_of

LIMIT = 0.04
"""The greatest `departure` of a tracing: about 0.2 mm in a signature of usual size."""
SAMPLES = 120
FAR = 0.15
"""Spreads beyond which a stroke has no partner at all."""
CROSSWISE = 0.05
"""Half the spreads that it counts for when two strokes are at right angles."""
ROUNDS = 6


@dataclass(frozen=True, eq=False)
class _Strokes:
    points: Points
    directions: Points
    """At twice their angle, which is the same both ways along a stroke."""
    tree: KDTree
    samples: slice
    elongation: float
    """The logarithm of how many times as long as high the ink is."""
    axis: complex


@lru_cache(PAIRS_KEPT)
def is_tracing(a: Shape, b: Shape) -> bool:
    """Whether one is a copy or a tracing of the other, at any size and turn."""
    return departure(a, b) < LIMIT


def departure(a: Shape, b: Shape) -> float:
    """The mean spreads between two signatures' strokes at their best rigid fit, and at most `FAR`."""
    first, second = (_strokes(shape) for shape in sorted((a, b), key=lambda shape: shape.bits))
    if abs(first.elongation - second.elongation) > 0.25:
        return FAR
    # A round signature has no long axis to go by.
    starts = 2 if first.elongation > 0.35 else 24
    turns = second.axis / first.axis * np.exp(2j * np.pi * np.arange(starts) / starts)
    few = slice(None, None, 4 * first.samples.step)
    factor, shift = complex(min(turns, key=lambda turn: _nearest(first, second, turn, 0, few)[0].mean())), 0j
    for done in range(ROUNDS):
        gaps, partners = _nearest(first, second, factor, shift, first.samples)
        if done and gaps.mean() > (0.75 if done < 3 else 0.6) * FAR:
            return float(gaps.mean())
        moved = factor * first.points[first.samples] + shift
        # Nearly twice the step, since a nearest point gives only the part of it that is across the stroke.
        factor, shift = similarity(
            first.points[first.samples], moved + 1.8 * (partners - moved), FAR * 1.01 - gaps
        )
    there = _nearest(first, second, factor, shift, first.samples)[0]
    back = _nearest(second, first, 1 / factor, -shift / factor, second.samples)[0]
    return float(there.mean() + back.mean()) / 2


@lru_cache(KEPT)
def _strokes(shape: Shape) -> _Strokes:
    path = path_of(shape)
    points, directions = path.points[::2], CROSSWISE * np.exp(2j * np.angle(path.steps[::2]))
    (minor, major), axes = np.linalg.eigh(covariance(path.points, np.abs(path.steps)) + 1e-4 * np.eye(2))
    tree = KDTree(np.hstack([columns(points), columns(directions)]), balanced_tree=False)
    samples = slice(None, None, max(len(points) // SAMPLES, 1))
    return _Strokes(points, directions, tree, samples, np.log(major / minor) / 2, complex(*axes[:, 1]))


def _nearest(
    a: _Strokes, b: _Strokes, factor: complex, shift: complex, which: slice
) -> tuple[Floats, Points]:
    """For some points of a, once moved: how far it is to a like stroke of b, and the point there."""
    moved = factor * a.points[which] + shift
    turned = a.directions[which] * (factor / abs(factor)) ** 2
    gaps, found = b.tree.query(np.hstack([columns(moved), columns(turned)]), distance_upper_bound=FAR)
    return np.minimum(gaps, FAR), np.where(np.isinf(gaps), moved, b.points.take(found, mode="clip"))
