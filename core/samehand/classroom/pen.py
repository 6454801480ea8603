"""What another pen does to each method, and what a threshold trades."""

from dataclasses import dataclass

import numpy as np

from samehand.arrays import Floats
from samehand.classroom.lesson import Lesson, calibration_for
from samehand.evidence.compare import preview
from samehand.evidence.described import describe_known, describe_questioned, line_up
from samehand.evidence.finding import Finding
from samehand.evidence.fitted import LEVELS, SHARES, Tables, Tail
from samehand.evidence.ratio import slope
from samehand.evidence.reliability import between
from samehand.ink.values import Ink
from samehand.methods import NAMES
from samehand.progress import Progress, silent
from samehand.simulation.pens import with_pen

THRESHOLDS = 181
FARTHEST = 3
"""Distances are followed up to this many times the writer's own threshold."""


@dataclass(frozen=True)
class Change:
    """One method's findings before and after the questioned page was redrawn."""

    before: Finding
    after: Finding

    @property
    def relative(self) -> tuple[float, float] | None:
        """Both distances in thresholds, as set for the page as written; None if one cannot be measured."""
        threshold, before, after = self.before.threshold, self.before.distance, self.after.distance
        if not threshold or before is None or after is None:
            return None
        return before / threshold, after / threshold

    @property
    def breaks(self) -> bool:
        """Whether the pen alone takes the distance across that threshold."""
        return self.relative is not None and (self.relative[0] < 1) != (self.relative[1] < 1)


@dataclass(frozen=True)
class Trade:
    """The errors of a plain yes or no at each threshold, as fractions."""

    thresholds: tuple[float, ...]
    false_accepts: tuple[float, ...]
    false_rejects: tuple[float, ...]
    own: int = 0
    """The index of this writer's own threshold."""


@dataclass(frozen=True, eq=False)
class PenTrial:
    pen: str | None
    questioned: Ink
    changes: dict[str, Change]
    """By method."""
    trade: Trade | None
    """Of the lesson's method."""


def try_pen(lesson: Lesson, pen: str | None, progress: Progress = silent) -> PenTrial:
    """Every method on the questioned page as written, and as if written with a simulated `pen`."""
    redrawn = with_pen(lesson.questioned, pen, lesson.seed) if pen else lesson.questioned
    changes = {}
    for done, method in enumerate(NAMES):
        progress("Comparing by every method", done, len(NAMES))
        calibration = calibration_for(method, lesson.synthetic)
        changes[method] = Change(
            *(preview([ink], [lesson.known], method, calibration) for ink in (lesson.questioned, redrawn))
        )
    return PenTrial(pen, redrawn, changes, trade_of(lesson))


def trade_of(lesson: Lesson) -> Trade | None:
    """The calibration's measured rates for the pages as written; None if the pair is turned away."""
    calibration = lesson.calibration
    sides = (
        describe_questioned([lesson.questioned], calibration, False),
        describe_known([lesson.known], calibration, False),
    )
    if any(side.faults for side in sides):
        return None
    line = slope(calibration.fitted.scale, *(line_up([side]).placed.facts for side in sides))
    tables, own = calibration.fitted.tables, line.distance(0.0).item()
    thresholds = np.linspace(0, FARTHEST * own, THRESHOLDS)
    amounts = sides[0].side.characters, sides[1].side.characters
    accepts, found = (
        _above(line.score(thresholds), tail, tables, amounts) for tail in (tables.different, tables.same)
    )
    at_own = (THRESHOLDS - 1) // FARTHEST
    return Trade(tuple(thresholds.tolist()), tuple(accepts.tolist()), tuple((1 - found).tolist()), at_own)


def _above(scores: Floats, tail: Tail, tables: Tables, amounts: tuple[float, float]) -> Floats:
    """The share of pairs above each of some falling scores, the first of which no pair exceeds.

    Rates are tabulated near the threshold alone; further out, the quantiles stand in.
    """
    quantiles = np.sort(between(tail.quantiles, tables, *amounts))
    beyond = np.abs(quantiles) > LEVELS[-1]
    lowest = min(2 * quantiles[0] - quantiles[1], LEVELS[0] - 1)
    levels = np.concatenate(
        [[lowest], LEVELS, quantiles[beyond], [max(scores[0], quantiles[-1] + 1, LEVELS[-1] + 1)]]
    )
    shares = np.concatenate([[1], between(tail.above, tables, *amounts), 1 - SHARES[beyond], [0]])
    order = np.argsort(levels)
    # Each stretch is held to the tabulated rate next to it, so that the curve never turns back.
    tabulated = np.interp(levels[order], LEVELS, between(tail.above, tables, *amounts))
    held = np.where(
        levels[order] < 0, np.maximum(shares[order], tabulated), np.minimum(shares[order], tabulated)
    )
    above: Floats = np.interp(scores, levels[order], held)
    return above
