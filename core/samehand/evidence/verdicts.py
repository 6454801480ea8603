"""The judge: one questioned writing against one or very many writers."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from msgspec import Struct, structs

from samehand.arrays import Floats
from samehand.evidence import described, ruling
from samehand.evidence.calibration import Calibration
from samehand.evidence.compare import finding_of
from samehand.evidence.finding import Finding, Side
from samehand.evidence.limits import Limits
from samehand.evidence.ruling import Verdict
from samehand.evidence.writing import Lineup, Writing
from samehand.ink import packing

__all__ = ["Agreement", "Verdict", "Verdicts", "agreement", "judge"]


@dataclass(frozen=True, eq=False)
class Verdicts:
    """One entry a writer."""

    questioned: Writing
    lineup: Lineup
    _ruled: ruling.Verdicts

    @property
    def score(self) -> Floats:
        """Rank by this. It is NaN where a side has nothing to measure."""
        return self._ruled.score

    def row(self, index: int) -> Verdict:
        """The decision on one writer."""
        return self._ruled.row(index)

    def finding(self, index: int) -> Finding:
        """`row` with its words, reliability and plots, which take some milliseconds."""
        ruled = self._ruled
        found = finding_of(ruled.questioned, ruled.lineup.writings[index], ruled.calibration, ruled.limits)
        sides = _named(found.questioned, self.questioned), _named(found.known, self.lineup.whole(index))
        return structs.replace(found, questioned=sides[0], known=sides[1])


class Agreement(Struct, frozen=True):
    """Whether a writer's samples look like one person's."""

    groups: tuple[int, ...]
    """For each item, the hand that it seems to be by; 0 is the one with the most text."""
    scores: tuple[float | None, ...]
    """Each item against the others together; None where there is no other, or nothing to measure."""


def judge(
    questioned: Writing, lineup: Lineup, calibration: Calibration, limits: Limits | None = None
) -> Verdicts:
    known = [_described(lineup.whole(n), calibration, True) for n in range(len(lineup.writings))]
    mine = _described(questioned, calibration, False)
    return Verdicts(questioned, lineup, ruling.judge(mine, described.line_up(known), calibration, limits))


def agreement(writer: Writing, calibration: Calibration) -> Agreement:
    samples = iter(_described(writer, calibration, True).side.samples)
    groups = [int(max([next(samples).stray for _ in item.measurement.pages])) for item in writer.items]
    scores: list[float | None] = []
    for n, item in enumerate(writer.items):
        rest = Writing(writer.items[:n] + writer.items[n + 1 :])
        score = judge(Writing((item,)), Lineup([rest], [rest].__getitem__), calibration).score[0]
        scores.append(None if np.isnan(score) else float(score))
    return Agreement(tuple(groups), tuple(scores))


@lru_cache(maxsize=256)
def _described(writing: Writing, calibration: Calibration, known: bool) -> described.Writing:
    pages = [page for item in writing.items for page in item.measurement.pages]
    inks = [replace(packing.unpacked(data), file=file, page=page) for file, page, data in pages]
    return (described.describe_known if known else described.describe_questioned)(inks, calibration)


def _named(side: Side, writing: Writing) -> Side:
    labels = [item.label for item in writing.items for _ in item.measurement.pages]
    samples = (structs.replace(each, item=label) for each, label in zip(side.samples, labels, strict=True))
    return Side(side.characters, tuple(samples), writing.name)
