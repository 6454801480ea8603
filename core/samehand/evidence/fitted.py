"""What a calibration holds: the figures that `samehand calibrate` fits."""

import numpy as np
from msgspec import Struct

from samehand.arrays import Floats

LEVELS = np.linspace(-4, 4, 33)
"""The log10 likelihood ratios at which rates are tabulated. None is ever reported beyond their ends."""
BALANCES = np.linspace(-2, 2, 9)
"""The log10 balances at which Brink's threshold is tabulated."""
SHARES = (np.arange(48) + 0.5) / 48
"""The quantiles that stand for a distribution."""


class Scale(Struct, frozen=True):
    """What turns one method's distance into a likelihood ratio. Coefficients go with `ratio.terms`."""

    background: Floats
    """One profile for each background writer."""
    power: float
    """Distances are raised to this, which evens out their spread."""
    origin: float
    """The mean of the raised distances among the background writers."""
    unit: float
    """Their standard deviation."""
    most_characters: float
    """Longer writings count as this long, since too few were seen to say what more text does."""
    crossing: Floats
    """Gives the likeness at which the ratio is 1."""
    steepness: Floats
    """Gives the natural logarithm of what one unit of likeness adds to the log10 ratio."""
    caution: Floats
    """Gives the natural logarithm of what a log10 ratio above 0 is divided by, where that is more than 1."""
    usual: Floats
    """Gives the likeness that two writings of one writer have on average."""


class Subspace(Struct, frozen=True):
    centre: Floats
    basis: Floats
    """The main directions in which the population's pages differ, one a row."""


class Bearings(Struct, frozen=True):
    """What gives `familiarity.signals`."""

    network: Subspace
    contours: Subspace
    reversal: Floats
    """The direction of the network's features from writing to its mirror image."""


class Familiarity(Struct, frozen=True):
    """Where the population lies, and how far from there its own writings stray."""

    bearings: Bearings
    most_characters: float
    usual: Floats
    """With `familiarity.terms`, gives each signal's mean."""
    deviation: Floats
    """Likewise its log standard deviation."""
    blends: Floats
    """From the standardised signals to the strangeness of the marks and that of the script."""
    limits: Floats
    """For the marks and the script, the strangeness beyond which a writing is turned away."""
    shared_limits: Floats
    """The lower ones for the mean of both sides."""


class Screen(Struct, frozen=True):
    """What the checks know of the population, in the default model's terms."""

    scale: Scale
    familiarity: Familiarity
    two_hands: float
    """The log10 ratio between two parts of one writing below which they are taken for two hands."""
    capitals: bool
    """Whether capitals or digits, or a script as even as they are, are usual in the population."""


class Tail(Struct, frozen=True):
    """One kind of pair's log10 ratios. The first two axes are the amounts of text on the two sides."""

    above: Floats
    """The share at or above each of `LEVELS`."""
    pairs: Floats
    """For each level, as many independent pairs as would measure that share equally well."""
    quantiles: Floats
    """At `SHARES`."""


class Tables(Struct, frozen=True):
    """What was measured on writers left out of the fit, by the amounts of text on the two sides."""

    amounts: Floats
    """Characters, rising."""
    same: Tail
    different: Tail
    bounds: Floats
    """The lowest and the highest log10 ratio that the data supports."""
    equal_error: Floats
    parzen: Floats
    """For each of `BALANCES`: Brink's threshold, its false 'same' and its false 'different'."""
    two_sample: Floats | None
    """By questioned amount, the false 'same' and false 'different' of Kore and Apte's threshold."""


class Fitted(Struct, frozen=True, kw_only=True):
    method: str
    method_version: str
    model_version: str
    """Of the default model, on which the screen rests."""
    ink_version: int
    population: str
    synthetic: bool
    writers: int
    repeat_writers: int
    """Those with two pages or more, who alone give same-writer pairs."""
    sitting_writers: int
    """Those known to have written at several sittings."""
    pages: tuple[str, ...]
    """The start of each fitted scan's SHA-256, so that none is used to validate."""
    scale: Scale
    screen: Screen
    tables: Tables
