"""The two sides of a comparison."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec import Struct

from samehand.evidence.calibration import Calibration
from samehand.ink.values import Ink
from samehand.measurement.measuring import measure
from samehand.measurement.values import Item


class Writing(Struct, frozen=True):
    """A questioned item, or a writer's known items, each of which is one sample."""

    items: tuple[Item, ...]
    name: str = ""
    """The writer's name, or the questioned item's label."""


@dataclass(frozen=True, eq=False)
class Lineup:
    """Writers side by side. Keep it for as long as they are unchanged: it remembers what it works out."""

    writings: Sequence[Writing]
    whole: Callable[[int], Writing]


def line_up(writings: Sequence[Writing], whole: Callable[[int], Writing] | None = None) -> Lineup:
    """Where the measurements of `writings` are brief, `whole` fetches one writer's in full."""
    return Lineup(writings, whole or writings.__getitem__)


def describe_questioned(inks: Sequence[Ink], calibration: Calibration) -> Writing:
    """The pages of one questioned item, measured by the calibration's method."""
    return Writing((Item(measure(inks, calibration.method)),))


def describe_known(inks: Sequence[Ink], calibration: Calibration) -> Writing:
    """A writer's samples, one a page."""
    return Writing(tuple(Item(measure([ink], calibration.method)) for ink in inks))
