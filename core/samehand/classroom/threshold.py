"""What a threshold trades, and where SameHand's and Kore and Apte's lie for one pair."""

from dataclasses import dataclass, replace

import numpy as np

from samehand.classroom.lesson import Lesson
from samehand.classroom.pen import redrawn
from samehand.errors import InputError
from samehand.evidence.reliability import errors_at
from samehand.methods import method_named
from samehand.simulation.pens import with_pen

THRESHOLDS = 181
FARTHEST = 2.5
"""Thresholds are followed up to this many times SameHand's own, or as far as this pair needs."""


@dataclass(frozen=True)
class Trade:
    """The errors of a plain yes or no at each threshold, as fractions of the calibration's pairs."""

    thresholds: tuple[float, ...]
    false_accepts: tuple[float, ...]
    false_rejects: tuple[float, ...]
    distance: float
    """Of the lesson's pair, with its pen."""
    own: int
    """The index of SameHand's threshold for this pair."""
    two_sample: int | None
    """That of Kore and Apte's."""


def trade_of(lesson: Lesson) -> Trade:
    ruling = lesson.judged(redrawn(lesson)).ruling(0, 0)
    if ruling.refusal or not (ratio := ruling.ratio):
        raise InputError(" ".join(ruling.reasons[:1]))
    own, between = float(ratio.slope.distance(0.0)), two_sample_threshold(lesson)
    marks = [own] if between is None else [own, between]
    farthest = max(FARTHEST * own, 1.1 * max(*marks, ratio.distance))
    thresholds = np.sort(np.append(np.linspace(0, farthest, THRESHOLDS), marks))
    accepts, rejects = errors_at(ratio.population.tables, ratio.amounts, ratio.slope.score(thresholds))
    return Trade(
        tuple(thresholds.tolist()),
        tuple(accepts.tolist()),
        tuple(rejects.tolist()),
        ratio.distance,
        int(thresholds.searchsorted(own)),
        None if between is None else int(thresholds.searchsorted(between)),
    )


def two_sample_threshold(lesson: Lesson) -> float | None:
    """The distance between two known samples, of which the second has the other pen: their equation 2.

    A known page without a second is split into its odd and even lines. None where it has one line.
    """
    first, second = lesson.known, lesson.second_known
    if second is None:
        first, second = (replace(first, lines=first.lines[start::2]) for start in (0, 1))
    second, method = with_pen(second, lesson.pen, lesson.seed + 1), method_named(lesson.method)
    if not second.lines or method.obstacle(second):
        return None
    return float(method.distances(method.profile([second])[None], method.profile([first])[None])[0, 0])
