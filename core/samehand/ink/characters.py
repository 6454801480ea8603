"""How many letters and digits some lines hold. Counts add up over lines."""

import math
from collections.abc import Sequence

import numpy as np

from samehand.arrays import Floats
from samehand.ink.description import described
from samehand.ink.values import Characters, Ink, Line

HAND_SPREAD, LETTER_SPREAD = 0.13, 0.8
"""The 90% half-width of the count's logarithm: the part that is the hand's own, and the part that falls with
the root of the count. Both were measured on the background writers."""


def estimate_characters(lines: Sequence[Line]) -> Characters:
    """The estimated count of `lines` together, with its 90% interval."""
    count = math.fsum(described(line).characters for line in lines)
    factor = math.exp(math.hypot(HAND_SPREAD, LETTER_SPREAD / math.sqrt(max(count, 1))))
    return Characters(round(count, 2), round(count / factor, 2), round(count * factor, 2))


def shared_out(ink: Ink) -> Floats:
    """Each line's part of a page's count, which may have been typed or left by a wipe."""
    counts = np.array([described(line).characters for line in ink.lines]) + 1e-3
    return np.asarray(counts * max(ink.characters.count, 0.1) / max(counts.sum(), 1e-3))
