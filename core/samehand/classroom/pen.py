"""Kore and Apte's question: what another pen does to each method, over many pairs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from samehand.arrays import Floats
from samehand.calibration.metrics import equal_error
from samehand.classroom.deck import Deck
from samehand.classroom.lesson import Lesson
from samehand.classroom.population import KORE_ACCURACIES
from samehand.errors import InputError
from samehand.ink.values import MM_PER_PIXEL, Ink
from samehand.ink.wipe import wipe
from samehand.measurement.conditions import path_length
from samehand.methods import method_named
from samehand.progress import Progress, silent
from samehand.simulation.pens import with_pen

METHODS = (*KORE_ACCURACIES, "hinge", "default")
"""The paper's five, then Brink's strongest and SameHand's own."""
WRITERS = 24
CHARACTERS = 200
"""Of each page: about the paper's five or six lines."""


@dataclass(frozen=True)
class Spread:
    """One method's same-writer distances, over its threshold of equal errors on the pages as written."""

    as_written: tuple[float, ...]
    with_pen: tuple[float, ...]

    @property
    def rejected(self) -> tuple[float, float]:
        """The share of these true pairs beyond the threshold, as written and with the pen."""
        before, after = (np.array([self.as_written, self.with_pen]) > 1).mean(axis=1).tolist()
        return before, after


def redrawn(lesson: Lesson) -> Ink:
    """The questioned page as if written with the lesson's pen."""
    return with_pen(lesson.questioned, lesson.pen, lesson.seed)


def ink_width(ink: Ink) -> float:
    """Of its strokes, in millimetres."""
    return MM_PER_PIXEL * ink.area / max(sum(map(path_length, ink.lines)), 1)


def pen_spreads(
    deck: Deck, pen: str, seed: int, progress: Progress = silent, writers: int = WRITERS
) -> dict[str, Spread]:
    """For each of `METHODS`, one pair a writer, of which the questioned page is then redrawn."""
    found = []
    for number, pages in enumerate(islice(deck.drawn(seed, 2), writers)):
        progress("Changing each writer's pen", number, min(writers, len(deck.writers)))
        questioned, known = (wipe(ink, CHARACTERS, seed) for ink in pages)
        changed = with_pen(questioned, pen, seed + number)
        if changed.lines:
            found.append(list(_profiles((known, questioned, changed))))
    if len(found) < 2:
        raise InputError(f"{deck.name}: a threshold needs two writers with two usable pages each")
    spreads = {}
    for name, profiles in zip(METHODS, zip(*found, strict=True), strict=True):
        known_side, *sides = np.swapaxes(profiles, 0, 1)
        before, after = (method_named(name).distances(side, known_side) for side in sides)
        threshold = max(equal_error(before.diagonal(), before[~np.eye(len(found), dtype=np.bool_)])[1], 1e-9)
        spreads[name] = Spread(*(tuple((each.diagonal() / threshold).tolist()) for each in (before, after)))
    return spreads


def _profiles(inks: Sequence[Ink]) -> Iterator[list[Floats]]:
    return ([method_named(name).profile([ink]) for ink in inks] for name in METHODS)
