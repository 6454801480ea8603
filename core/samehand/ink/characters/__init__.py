"""How many letters and digits some lines hold.

Each line's count is the strokes crossed along its middle, times a factor that a small fitted regression reads
from the ratios of the line's other terms. Counts therefore add up over lines, and over parts of a line.
"""

import math
from collections.abc import Sequence
from functools import cache
from weakref import WeakKeyDictionary

import msgspec
import numpy as np

from samehand.arrays import Floats
from samehand.ink.characters.regression import Regression
from samehand.ink.characters.terms import line_terms
from samehand.ink.lines import halved
from samehand.ink.values import Characters, Line
from samehand_resources import FOLDER

ESTIMATOR_PATH = FOLDER / "characters.json"


class Estimator(msgspec.Struct, frozen=True):
    regression: Regression
    hand_spread: float
    """The 90% half-width of the count's logarithm that is left on any amount of text: the hand's own."""
    letter_spread: float
    """The part of that half-width which falls with the root of the count."""


_counts: WeakKeyDictionary[Line, float] = WeakKeyDictionary()


def estimate_characters(lines: Sequence[Line]) -> Characters:
    """The estimated count of `lines` together, with its 90% interval."""
    if not lines:
        return Characters(0, 0, 0)
    estimator = shipped_estimator()
    if new := [line for line in lines if line not in _counts]:
        base, ratios = split_terms(np.array([line_terms(halved(line.mask)) for line in new]))
        _counts.update(zip(new, (base * np.exp(estimator.regression(ratios))).tolist(), strict=True))
    count = math.fsum(_counts[line] for line in lines)
    factor = math.exp(math.hypot(estimator.hand_spread, estimator.letter_spread / math.sqrt(max(count, 1))))
    return Characters(round(count, 2), round(count / factor, 2), round(count * factor, 2))


def split_terms(terms: Floats) -> tuple[Floats, Floats]:
    """Rows of `line_terms` as the crossings, and the logarithms of the other terms' ratios to them."""
    base = terms[:, 0]
    return base, np.log(terms[:, 1:] / base[:, None] + 0.03)


@cache
def shipped_estimator() -> Estimator:
    return msgspec.json.decode(ESTIMATOR_PATH.read_bytes(), type=Estimator)
