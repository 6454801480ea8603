"""What every method is: a sum over lines, turned into a profile, and a distance between profiles."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import pairwise
from typing import ClassVar, NamedTuple
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from samehand.arrays import Floats, Integers
from samehand.ink.description import described
from samehand.ink.values import Ink, Line

PIECE_CHARACTERS = 4


class Pieces(NamedTuple):
    """A level line, a few letters at a time."""

    cuts: Integers
    """The columns of its box at which the pieces begin and end."""
    tallies: Floats
    """What the line's tally loses with each piece."""


class Method(ABC):
    """One way to measure ink and compare two measurements.

    A line is measured with no other ink in sight. A wipe, an exclusion or a further sample is therefore
    a new sum, in which only a line that was cut is measured again, and removed ink cannot reach a profile.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    sees_size: ClassVar[bool] = True
    """Whether the size of the writing enters a profile, so that the ratio must allow for it."""
    in_pixels: ClassVar[bool] = False
    """Whether the ratio takes the pen and the resolution as they are, rather than for the writing's size."""

    def __init__(self) -> None:
        self._tallies: WeakKeyDictionary[Line, Floats] = WeakKeyDictionary()

    @property
    def version(self) -> str:
        """A digest of the method's fitted numbers, if it has any."""
        return "1"

    @abstractmethod
    def measure(self, line: Line) -> Floats:
        """One level line's tally: a vector of fixed length that adds up over lines."""

    @abstractmethod
    def finish(self, tallies: Floats) -> Floats:
        """Profiles from summed tallies, along the last axis. An empty tally gives a finite profile."""

    @abstractmethod
    def distances(self, questioned: Floats, known: Floats) -> Floats:
        """The n x m distances between n and m profiles, one a row."""

    def signal_and_noise(self, tallies: Floats) -> tuple[Floats, Floats]:
        """A profile's squared length before it is normalised, and its sampling variance; 1 where unknown."""
        return np.ones(tallies.shape[:-1]), np.ones(tallies.shape[:-1])

    def pieces(self, line: Line) -> Pieces:
        """Of a level line. It is cut where its ink is thinnest, and measured again without each piece."""
        count = max(1, round(described(line).characters / PIECE_CHARACTERS))
        ink = cv2.GaussianBlur(np.count_nonzero(line.mask, axis=0)[None].astype(np.float32), (0, 0), 3)[0]
        evenly, reach = np.arange(1, count) * line.box.width // count, line.box.width // count * 2 // 5
        nearby = evenly[:, None] + np.arange(-reach, reach + 1)
        cuts = np.concatenate(
            [[0], nearby[np.arange(count - 1), ink[nearby].argmin(axis=1)], [line.box.width]]
        )
        columns = np.broadcast_to(np.arange(line.box.width), line.mask.shape)
        rests = (line.keeping((columns < left) | (columns >= right)) for left, right in pairwise(cuts))
        return Pieces(
            cuts, np.array([self.tally(line) - (self.measure(rest) if rest else 0) for rest in rests])
        )

    def obstacle(self, ink: Ink) -> str | None:
        """Why the method cannot be applied to this ink, if it cannot."""
        return None

    def tally(self, line: Line) -> Floats:
        """`measure`, remembered for as long as the line lives."""
        tally = self._tallies.get(line)
        if tally is None:
            tally = self._tallies[line] = self.measure(line.level)
        return tally

    def total(self, inks: Iterable[Ink]) -> Floats:
        """The summed tally of some pages, which together hold at least one line."""
        total: Floats = np.sum([self.tally(line) for ink in inks for line in ink.lines], axis=0)
        return total

    def profile(self, inks: Iterable[Ink]) -> Floats:
        """The one profile of some pages, which together hold at least one line."""
        return self.finish(self.total(inks))
