"""Whether two short writings spell the same words.

A profile of a few words depends on their letters, so any two hands that write them look more alike than the
calibration, whose pairs mostly differ in their words, expects. Less the writing's own mean, the network's
features follow the letters rather than the hand, and those of one text can be aligned in reading order.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, cast

import cv2
import numpy as np

from samehand.arrays import Floats
from samehand.evidence.checks.copies import full_size
from samehand.ink.lines import find_lines
from samehand.methods import method_named
from samehand.methods.learned.extractor import unit
from samehand.methods.learned.network import cell_grid

if TYPE_CHECKING:
    from samehand.methods.learned import Learned

MOST_CHARACTERS = 70
"""On a page. A longer text holds most letters, whatever it says."""
_LONGER = 2.0
"""A page that is this many times longer than the other is mostly other words."""
_STEPS = 2
"""Places in a sequence for each character."""
_STAY, _SKIP = 0.7, 0.5
"""What an alignment pays to match one place twice, and to pass one over."""
_ALIGNED = 1.5
"""Other words by one hand reach about 1.4; the same words by two similar hands seldom fall below 1.6."""

Page = tuple[bytes, float]
"""A sketch, and its characters."""


def same_words(questioned: Sequence[Page], known: Sequence[Page]) -> bool:
    """Whether at least half of each side's text is on short pages that the other side repeats."""
    repeats = np.array([[_repeats(mine, theirs) for theirs in known] for mine in questioned])
    return all(
        np.average(found, weights=[characters + 1 for _, characters in side]) >= 0.5
        for found, side in ((repeats.any(axis=1), questioned), (repeats.any(axis=0), known))
    )


def _repeats(*pages: Page) -> bool:
    short, long = sorted(pages, key=lambda page: page[1])
    if long[1] > min(MOST_CHARACTERS, _LONGER * short[1]):
        return False
    first, second = _sequence(*short), _sequence(*long)
    return first is not None and second is not None and _alignment(first, second) >= _ALIGNED


def _alignment(short: Floats, long: Floats) -> float:
    """The mean likeness of places along the best path through both, in standard deviations."""
    likeness = short @ long.T
    likeness /= max(float(likeness.std()), 1e-6)
    best = likeness[0]
    for row in likeness[1:]:
        reach = best - _STAY
        reach[1:] = np.maximum(reach[1:], best[:-1])
        reach[2:] = np.maximum(reach[2:], best[:-2] - _SKIP)
        best = reach + row
    return float(best.max()) / len(likeness)


@lru_cache(maxsize=32)
def _sequence(sketch: bytes, characters: float) -> Floats | None:
    """Unit vectors along the lines, without the gaps between words; None if the sketch is too faint."""
    network = cast("Learned", method_named("default")).model.extractor.network
    mask, columns = full_size(sketch), list[Floats]()
    for line in find_lines(mask, ~mask * np.uint8(255)):
        cells, features = network.features(line.mask)
        places, roots = cells % cell_grid(line.mask)[1], np.sqrt(np.maximum(features, 0))
        columns += [roots[places == place].mean(axis=0) for place in np.unique(places)]
    if not columns:
        return None
    count = max(round(_STEPS * characters), 1)
    resized = cv2.resize(np.array(columns), (len(columns[0]), count), interpolation=cv2.INTER_AREA)
    rows = np.asarray(resized, np.float32)
    rows -= rows.mean(axis=0)
    rows /= rows.std(axis=0) + 0.3 * rows.std() + 1e-3  # Rarely active features must not be blown up.
    return unit(rows)
