"""What another pen does to each method, and what a threshold trades."""

from dataclasses import dataclass

import numpy as np

from samehand.classroom.lesson import Lesson, calibration_for
from samehand.evidence.compare import compare
from samehand.evidence.finding import Finding
from samehand.evidence.reliability import errors_at
from samehand.evidence.verdicts import judge
from samehand.evidence.writing import describe_known, describe_questioned, line_up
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
            *(compare([ink], [lesson.known], method, calibration) for ink in (lesson.questioned, redrawn))
        )
    return PenTrial(pen, redrawn, changes, trade_of(lesson))


def trade_of(lesson: Lesson) -> Trade | None:
    """The calibration's measured rates for the pages as written; None if the pair is turned away."""
    calibration = lesson.calibration
    writer = line_up([describe_known([lesson.known], calibration)])
    ruling = judge(describe_questioned([lesson.questioned], calibration), writer, calibration).matrix.ruling(
        0, 0
    )
    if ruling.refusal or not (ratio := ruling.ratio):
        return None
    thresholds = np.linspace(0, FARTHEST * float(ratio.slope.distance(0.0)), THRESHOLDS)
    accepts, rejects = errors_at(ratio.population.tables, ratio.amounts, ratio.slope.score(thresholds))
    at_own = (THRESHOLDS - 1) // FARTHEST
    return Trade(tuple(thresholds.tolist()), tuple(accepts.tolist()), tuple(rejects.tolist()), at_own)
