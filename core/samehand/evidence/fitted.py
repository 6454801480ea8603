"""What a calibration holds: the figures that `samehand calibrate` fits."""

import math

import numpy as np
from msgspec import Struct

from samehand.arrays import Floats
from samehand.measurement.values import Kind

LEVELS = np.linspace(-4, 4, 33)
"""The log10 likelihood ratios at which rates are tabulated. None is ever reported beyond their ends."""
BALANCES = np.linspace(-2, 2, 9)
"""The log10 balances at which Brink's threshold is tabulated."""
SHARES = (np.arange(48) + 0.5) / 48
"""The quantiles that stand for a distribution."""


class RatioModel(Struct, frozen=True):
    """What turns one method's distance into a likelihood ratio. Coefficients go with `ratio.terms`."""

    background: Floats | None
    """One profile for each background writer. Signatures have none."""
    power: float
    """Distances are raised to this, which evens out their spread."""
    origin: float
    """The mean of the raised distances between different writers."""
    unit: float
    """Their standard deviation."""
    most_characters: float
    """Longer writings count as this long, since too few were seen to say what more text does."""
    most_rarity: float
    """A hand further from the background may be of a school that they lack, rather than rare."""
    crossing: Floats
    """Gives the z-score at which the ratio is 1."""
    steepness: Floats
    """Gives the natural logarithm of what one unit of z-score adds to the log10 ratio."""
    shrinkage: Floats
    """Two rows, for log10 ratios above and below 0. Each gives the natural logarithm of what they are divided
    by, where that is more than 1: for the sake of look-alike hands, and of a hand that has changed."""
    usual: Floats
    """Gives the z-score that two writings of one writer have on average."""
    strange_from: float = math.inf
    """The rarity beyond which few of the population's own pages lie."""


class Tail(Struct, frozen=True):
    """One kind of pair's reported log10 ratios, by the two amounts. A pair that got none counts as 0."""

    above: Floats
    """The share at or above each of `LEVELS`."""
    effective_n: Floats
    """For each level, as many independent pairs as would measure that share equally well."""


class SetRates(Struct, frozen=True):
    """What one set of writers gave, judged by a ratio that was fitted without them."""

    name: str
    same: Tail | None
    different: Tail | None
    several_samples: bool = False


class Tables(Struct, frozen=True):
    """Figures by the amounts on the two sides: characters, or a signature's complexity and its specimens."""

    questioned: Floats
    """Rising."""
    known: Floats
    bounds: Floats
    """The lowest and the highest log10 ratio that the data supports."""
    sets: tuple[SetRates, ...] = ()
    quantiles: Floats | None = None
    """Of the same-writer scores and of the others, at `SHARES`. From here on, all sets weigh alike."""
    equal_error: Floats | None = None
    parzen: Floats | None = None
    """For each of `BALANCES`: Brink's threshold, its false 'same' and its false 'different'."""
    two_sample: Floats | None = None
    """By questioned amount, the false 'same' and false 'different' of Kore and Apte's threshold."""


class Population(Struct, frozen=True, kw_only=True):
    """Writing of one kind and some scripts."""

    name: str
    kind: Kind
    scripts: tuple[str, ...]
    """None at all where it serves any script that has no population of its own."""
    weaknesses: str = ""
    writers: int
    repeat_writers: int
    """Those with two pages or more, who alone give same-writer pairs."""
    sitting_writers: int
    """Those known to have written at several sittings."""
    ratio: RatioModel
    tables: Tables


class Fitted(Struct, frozen=True, kw_only=True):
    method: str
    fingerprint: bytes
    name: str
    synthetic: bool
    writers: int
    pages: tuple[str, ...]
    """The start of each fitted scan's SHA-256, so that none is used to validate."""
    populations: tuple[Population, ...]
    """The first gives the score by which writings that none covers are ranked."""
