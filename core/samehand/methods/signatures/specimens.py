"""A writer's specimen signatures, and how far a questioned one lies from them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from samehand.arrays import Floats
from samehand.errors import InputError
from samehand.methods.signatures.descriptors import described, squared_distances
from samehand.methods.signatures.matching import matched
from samehand.methods.signatures.shape import Points, Shape, path_of

USUAL_COST, COST_FALL = 0.225, 0.095
"""A genuine signature's usual cost against one specimen, and the power of their number by which it falls."""
NEAREST = 4
"""The negative power of the mean over specimens, which lets the nearest few count most."""
OWN_SHARE = 0.85
"""How far the writer's own variation replaces the usual one, given many specimens."""
VARIATION_RANGE = (0.5, 1.6)
"""Beyond this, specimens are more likely copies or unrelated than one writer's habit."""
RADIUS = 0.2
"""Of a place that is shown, in spreads."""
MARGIN = 1.5
"""How many times the writer's greatest cost at a place is outside their range."""


class Place(NamedTuple):
    """A circle in the pixels of the questioned signature's mask."""

    x: float
    y: float
    radius: float
    excess: float
    """Its cost as a multiple of the most that the writer's range allows there: above 1."""


class Specimens:
    """One writer's signatures. One that is given twice counts once."""

    def __init__(self, shapes: Iterable[Shape]) -> None:
        self.shapes = tuple(dict.fromkeys(shapes))
        if not self.shapes:
            raise InputError("A signature needs at least one specimen to be compared with")

    @cached_property
    def variation(self) -> float | None:
        """The median cost of a specimen against the others: 1 for a usual writer; None for one specimen."""
        if len(self.shapes) == 1:
            return None
        return float(np.median([_cost(shape, self._others(shape)) for shape in self.shapes]))

    def distance(self, questioned: Shape) -> float:
        """About 1 for a genuine signature, with any number of specimens, and larger for one less alike."""
        own = float(np.clip(self.variation or 1, *VARIATION_RANGE))
        return float(_cost(questioned, self.shapes) / own ** (OWN_SHARE * (1 - 1 / len(self.shapes))))

    def outside_range(self, questioned: Shape) -> list[Place]:
        """Where it has strokes that no specimen has, or lacks strokes that all have. The worst come first."""
        pairs = [matched(questioned, shape) for shape in self.shapes]
        ranges = [self._range(shape) for shape in self.shapes]
        allowed = np.median([own[pair[0].partners] for own, pair in zip(ranges, pairs, strict=True)], axis=0)
        strange = _nearby(questioned, _nearest([there.costs for there, _ in pairs])) / allowed
        closest = min(range(len(pairs)), key=lambda index: pairs[index][0].mean + pairs[index][1].mean)
        model, back = self.shapes[closest], pairs[closest][1]
        # A stroke is lacking only as far as the other specimens have it.
        rivals = [_nearby(model, matched(model, other)[0].costs) for other in self._others(model)]
        shared = MARGIN * np.quantile(rivals, 0.75, axis=0) if rivals else 0
        lacking = _nearby(model, back.costs) / np.maximum(shared, ranges[closest])
        points = np.concatenate([described(questioned).points, back.warped])
        return _peaks(questioned, points, np.concatenate([strange, lacking]))

    def _others(self, shape: Shape) -> list[Shape]:
        return [other for other in self.shapes if other is not shape]

    def _range(self, shape: Shape) -> Floats:
        """The greatest cost that is still the writer's, at each place of a specimen."""
        usual = USUAL_COST * max(self.variation or 1, 1) * (1 + 1 / len(self.shapes))
        costs = [matched(shape, other)[0].costs for other in self._others(shape)]
        own = _nearby(shape, _nearest(costs)) if costs else np.zeros(len(described(shape).points))
        return MARGIN * np.maximum(own, usual)


def _cost(shape: Shape, specimens: Sequence[Shape]) -> float:
    """As a multiple of the usual. Each place may find its like in another specimen, but some whole specimens
    must be found in the signature too."""
    pairs = [matched(shape, specimen) for specimen in specimens]
    found = _nearest([there.costs for there, _ in pairs]) @ pairs[0][0].weights
    whole = _nearest([back.mean for _, back in pairs])
    return float(np.sqrt(found * whole) / USUAL_COST * len(specimens) ** COST_FALL)


def _nearest(costs: Sequence[Floats] | Sequence[float]) -> Floats:
    inverse = 1 / np.asarray(costs, np.float64)
    return np.asarray(np.mean(inverse**NEAREST, axis=0) ** (-1 / NEAREST))


def _nearby(shape: Shape, costs: Floats) -> Floats:
    """The mean cost within about `RADIUS` of each place."""
    places = described(shape)
    near = np.exp(squared_distances(places.points, places.points) / -(RADIUS**2)) * places.weights
    return np.asarray(near @ costs / near.sum(axis=1))


def _peaks(shape: Shape, points: Points, excess: Floats) -> list[Place]:
    path, places = path_of(shape), []
    while excess[worst := excess.argmax()] > 1:
        centre = path.centre + path.spread * complex(points[worst])
        places.append(Place(centre.real, centre.imag, 1.5 * RADIUS * path.spread, float(excess[worst])))
        excess = np.where(np.abs(points - points[worst]) < 3 * RADIUS, 0, excess)
    return places
