"""What every method is: a sum over lines, turned into a profile, and a distance between profiles."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar
from weakref import WeakKeyDictionary

import numpy as np

from samehand.arrays import Floats
from samehand.ink.values import Ink, Line


class Method(ABC):
    """One way to measure ink and compare two measurements.

    A line is measured with no other ink in sight. A wipe, an exclusion or a further sample is therefore
    a new sum, in which only a line that was cut is measured again, and removed ink cannot reach a profile.
    """

    name: ClassVar[str]
    title: ClassVar[str]

    def __init__(self) -> None:
        self._tallies: WeakKeyDictionary[Line, Floats] = WeakKeyDictionary()

    @property
    def version(self) -> str:
        """Changes whenever the same ink would give another profile; calibrations and galleries name it."""
        return "1"

    @abstractmethod
    def measure(self, line: Line) -> Floats:
        """One line's tally: a vector of fixed length that adds up over lines."""

    @abstractmethod
    def finish(self, tallies: Floats) -> Floats:
        """Profiles from summed tallies, along the last axis. An empty tally gives a finite profile."""

    @abstractmethod
    def distances(self, questioned: Floats, known: Floats) -> Floats:
        """The n x m distances between n and m profiles, one a row."""

    def obstacle(self, ink: Ink) -> str | None:
        """Why the method cannot be applied to this ink, if it cannot."""
        return None

    def tally(self, line: Line) -> Floats:
        """`measure`, remembered for as long as the line lives."""
        tally = self._tallies.get(line)
        if tally is None:
            tally = self._tallies[line] = self.measure(line)
        return tally

    def total(self, inks: Iterable[Ink]) -> Floats:
        """The summed tally of some pages, which together hold at least one line."""
        total: Floats = np.sum([self.tally(line) for ink in inks for line in ink.lines], axis=0)
        return total

    def profile(self, inks: Iterable[Ink]) -> Floats:
        """The one profile of some pages, which together hold at least one line."""
        return self.finish(self.total(inks))
