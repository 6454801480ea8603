"""What another pen does to each method, and what a threshold trades."""

from dataclasses import dataclass

import numpy as np

from samehand.evidence.compare import preview
from samehand.evidence.finding import Finding
from samehand.evidence.fitted import LEVELS
from samehand.evidence.ratio import slope
from samehand.evidence.reliability import between
from samehand.evidence.writing import describe_known, describe_questioned, line_up
from samehand.ink.values import Ink
from samehand.methods import NAMES
from samehand.progress import Progress, silent
from samehand.studies.classroom.lesson import Lesson, calibration_for
from samehand.studies.pens import with_pen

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
    accepted = (
        np.interp(
            line.score(thresholds),
            LEVELS,
            between(tail.above, tables, *(side.side.characters for side in sides)),
        )
        for tail in (tables.different, tables.same)
    )
    accepts, rejects = next(accepted), 1 - next(accepted)
    return Trade(
        tuple(thresholds.tolist()),
        tuple(accepts.tolist()),
        tuple(rejects.tolist()),
        round((THRESHOLDS - 1) / FARTHEST),
    )
