"""Whether a writing belongs to the calibrated population.

Writings of a kind that the model never saw all look alike to it, which would pass for one writer. They
show in the residual: the part of their traits that lies outside the directions in which the population's
pages differ. Short writings have larger residuals, so the residual is judged for its amount of text.
"""

from typing import TYPE_CHECKING, cast

import numpy as np

from samehand.arrays import Floats, Mask
from samehand.evidence.fitted import Familiarity
from samehand.evidence.ratio import brevity
from samehand.evidence.sums import Sums

if TYPE_CHECKING:
    from samehand.methods.learned import Learned

TERMS = 3
_FLOOR = 0.005


def terms(characters: Floats, most: float) -> Floats:
    """`TERMS` x writings."""
    return np.log(brevity(characters, most)) ** np.arange(TERMS)[:, None]


def traits(sums: Sums) -> Floats:
    """In logarithms, so that a form which the population hardly has counts as much as a common one."""
    return np.log(cast("Learned", sums.method).traits(sums.tallies) + _FLOOR)


def residuals(traits: Floats, centre: Floats, basis: Floats) -> Floats:
    """The logarithm of each row's squared distance from the population's subspace."""
    centred = traits - centre
    outside = centred - (centred @ basis.T) @ basis
    logarithms: Floats = np.log(np.einsum("ij,ij->i", outside, outside) + 1e-12)
    return logarithms


def strangeness(sums: Sums, familiar: Familiarity) -> Floats:
    """The standard deviations by which each row's residual exceeds the population's."""
    amounts = terms(sums.characters, familiar.most_characters)
    excess = residuals(traits(sums), familiar.centre, familiar.basis) - familiar.usual @ amounts
    deviations: Floats = excess / np.exp(familiar.deviation @ amounts)
    return deviations


def unfamiliar(sums: Sums, familiar: Familiarity) -> Mask:
    return strangeness(sums, familiar) > familiar.limit
