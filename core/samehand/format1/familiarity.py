"""Whether a writing belongs to a format 1 calibration's population.

Writings of a kind that its model never saw all look alike to it. Three signals show them: the residuals of
the network's features and of the contour fragments outside the directions in which the population's pages
differ, and how far the features lean towards those pages mirrored. Each is judged for the amount of text.
"""

from typing import cast

import numpy as np
from msgspec import Struct

from samehand.arrays import Floats
from samehand.format1.model import FEATURES, PREFIX, Format1, measurer


class Subspace(Struct, frozen=True):
    centre: Floats
    basis: Floats

    def residual(self, row: Floats) -> float:
        centred = row - self.centre
        return float(np.log(np.square(centred - (self.basis @ centred) @ self.basis).sum() + 1e-12))


class NoveltySubspaces(Struct, frozen=True):
    network: Subspace
    contours: Subspace
    reversal: Floats


class Familiarity(Struct, frozen=True, rename={"subspaces": "bearings"}):
    subspaces: NoveltySubspaces
    most_characters: float
    usual: Floats
    deviation: Floats
    blends: Floats
    limits: Floats

    def __post_init__(self) -> None:
        own = self.subspaces
        shapes = [
            each.shape
            for each in (
                self.usual,
                self.deviation,
                self.blends,
                self.limits,
                own.reversal,
                own.network.centre,
            )
        ]
        bases = [each.basis.shape[1:] == each.centre.shape for each in (own.network, own.contours)]
        if shapes != [(3, 3), (3, 3), (2, 3), (2,), (FEATURES,), (FEATURES,)] or not all(bases):
            raise ValueError("its tables do not fit together")

    def is_unfamiliar(self, tally: bytes, characters: float) -> bool:
        features, _, contours = cast("Format1", measurer(f"{PREFIX}default")).parts(
            np.frombuffer(tally, "<f4")
        )
        network, own = np.log(features), self.subspaces
        signals = own.network.residual(network), own.contours.residual(contours), network @ own.reversal
        amounts = np.log(3 / np.sqrt(np.clip(characters, 4, self.most_characters))) ** np.arange(3)
        deviations = (signals - self.usual @ amounts) / np.exp(self.deviation @ amounts)
        return bool((self.blends @ deviations > self.limits).any())
