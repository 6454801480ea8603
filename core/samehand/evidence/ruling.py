"""What the checks leave of one pair's ratio, before a lab's limits make a decision of it."""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from samehand.evidence import reasons
from samehand.evidence.scores import Ratio, nearest_to_one
from samehand.measurement.values import Item, Kind

Refusal = Literal["unsuitable", "inconclusive"]


@dataclass(frozen=True, eq=False)
class Ruling:
    kind: Kind
    ratio: Ratio | None
    """None where a side has nothing to measure."""
    refusal: Refusal | None = None
    """The decision on a pair for which no ratio is reported."""
    reasons: tuple[str, ...] = ()
    """For that, or why the ratio is nearer to 1 than its likeliest reading gives."""
    copy: tuple[int, Item, int] | None = None
    """The place of a questioned page, and the known item and page that match it stroke for stroke."""

    def held_to(self, log10_lr: float, reason: str) -> Self:
        """With the ratio of another plausible reading, where that is nearer to 1."""
        assert self.ratio
        held = float(nearest_to_one(np.array(self.ratio.log10_lr), np.array(log10_lr)))
        if held == self.ratio.log10_lr:
            return self
        return replace(self, ratio=self.ratio._replace(log10_lr=held, bounded=False), reasons=(reason,))

    def copied(self, questioned: Item, known: Item, pages: tuple[int, int], refusal: Refusal) -> Self:
        why = reasons.same_strokes(reasons.page_of(questioned, pages[0]), reasons.page_of(known, pages[1]))
        return replace(self, refusal=refusal, reasons=(why,), copy=(pages[0], known, pages[1]))
