"""The two sides of a comparison."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from msgspec import Struct

from samehand.errors import InputError
from samehand.evidence.calibration import Calibration
from samehand.evidence.sides import Sides
from samehand.format1.model import measurer
from samehand.ink.values import Ink
from samehand.measurement.measuring import measure
from samehand.measurement.values import Item

FETCHED = 512
"""Whole writings that a lineup keeps in memory."""


class Writing(Struct, frozen=True):
    """A questioned item, or a writer's known items, each of which is one sample."""

    items: tuple[Item, ...]
    name: str = ""
    """The writer's name, or the questioned item's label."""
    in_question: bool = False
    """Whether nobody vouches that it is one person's, even where it stands on the known side."""


@dataclass(frozen=True, eq=False)
class Lineup:
    """Writings side by side. Keep it for as long as they are unchanged: it remembers what it works out."""

    writings: Sequence[Writing]
    whole: Callable[[int], Writing]
    sorted_out: bool = False
    """Whether each writing's samples are known to be one person's, with none repeated."""
    kept: dict[tuple[Any, ...], Any] = field(default_factory=dict, repr=False)

    def sides(self, calibration: Calibration) -> Sides:
        method = calibration.measured_by
        if (method,) not in self.kept:
            if any(item.measurement.method != method for writing in self.writings for item in writing.items):
                raise InputError(f"The writings were not measured by '{method}', and must be measured again")
            self.kept[method,] = Sides([writing.items for writing in self.writings], measurer(method))
        sides: Sides = self.kept[method,]
        return sides


def line_up(writings: Sequence[Writing], whole: Callable[[int], Writing] | None = None) -> Lineup:
    """Where the measurements of `writings` are brief, `whole` fetches one writer's in full."""
    return Lineup(writings, lru_cache(FETCHED)(whole) if whole else writings.__getitem__)


def describe_questioned(inks: Sequence[Ink], calibration: Calibration) -> Writing:
    """The pages of one questioned item, measured by the calibration's method."""
    return Writing((Item(measure(inks, calibration.measured_by)),))


def describe_known(inks: Sequence[Ink], calibration: Calibration) -> Writing:
    """A writer's samples, one a page."""
    return Writing(tuple(Item(measure([ink], calibration.measured_by)) for ink in inks))
