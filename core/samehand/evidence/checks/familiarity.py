"""Whether a writing belongs to the calibrated population.

Writings of a kind that the model never saw all look alike to it, which would pass for one writer. Three
signals show them, each learned from the population's own pages alone:

- the residual of the network's features, outside the directions in which those pages differ. Print, rules
  and other marks raise it;
- the same residual of the contour fragments;
- how far the features lean towards those of the same pages mirrored and upside down. Reversing a line keeps
  the hand's size, pen and pace and destroys its letters, so this follows the script rather than the writer.

Short writings give noisier signals, so each is judged for its amount of text.
"""

from typing import TYPE_CHECKING, cast

import numpy as np

from samehand.arrays import Floats, Mask
from samehand.evidence.fitted import Bearings, Familiarity, Subspace
from samehand.evidence.ratio import brevity
from samehand.evidence.sums import Sums
from samehand.methods import method_named

if TYPE_CHECKING:
    from samehand.methods.learned import Learned

SIGNALS = 3
TERMS = 3
_CHUNK = 2048


def terms(characters: Floats, most: float) -> Floats:
    """`TERMS` x writings."""
    return np.log(brevity(characters, most)) ** np.arange(TERMS)[:, None]


def traits(tallies: Floats) -> tuple[Floats, Floats]:
    """The network's features and the contour fragments', from the default model's tallies.

    The first are in logarithms, so that a form which is rare in the population counts like a common one.
    """
    network, *_, contours = cast("Learned", method_named("default")).model.extractor.parts(tallies)
    return np.log(network), contours


def _residuals(rows: Floats, subspace: Subspace) -> Floats:
    centred = rows - subspace.centre
    outside = centred - (centred @ subspace.basis.T) @ subspace.basis
    logarithms: Floats = np.log(np.einsum("ij,ij->i", outside, outside) + 1e-12)
    return logarithms


def signals(tallies: Floats, bearings: Bearings) -> Floats:
    """`SIGNALS` x writings."""
    found = []
    for start in range(0, len(tallies), _CHUNK):
        network, contours = traits(tallies[start : start + _CHUNK])
        residuals = _residuals(network, bearings.network), _residuals(contours, bearings.contours)
        found.append([*residuals, network @ bearings.reversal])
    return np.concatenate(found, axis=1)


def strangeness_of(signals: Floats, characters: Floats, familiar: Familiarity) -> Floats:
    amounts = terms(characters, familiar.most_characters)
    deviations = (signals - familiar.usual @ amounts) / np.exp(familiar.deviation @ amounts)
    return (familiar.blends @ deviations).T


def strangeness(model: Sums, familiar: Familiarity) -> Floats:
    """Writings x 2: by how many standard deviations the marks and the script are unlike the usual."""
    return strangeness_of(signals(model.tallies, familiar.bearings), model.characters, familiar)


def unfamiliar(strangeness: Floats, familiar: Familiarity) -> Mask:
    beyond: Mask = np.asarray((strangeness > familiar.limits).any(axis=-1))
    return beyond


def both_unusual(questioned: Floats, known: Floats, familiar: Familiarity) -> Mask:
    """One side alone may lie at the population's edge. If both do, that alone would make them look alike."""
    beyond: Mask = np.asarray(((questioned + known) / 2 > familiar.shared_limits).any(axis=-1))
    return beyond
