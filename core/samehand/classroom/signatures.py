"""A genuine, an imitated and a traced signature against one writer's specimens."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from samehand.classroom.deck import PUPILS
from samehand.classroom.sheets import trimmed
from samehand.evidence.calibration import shipped_calibration
from samehand.evidence.explain.superimposition import superimpose
from samehand.evidence.explain.values import Superimposition
from samehand.evidence.finding import Finding
from samehand.evidence.samples import sorted_samples
from samehand.evidence.verdicts import judge
from samehand.evidence.writing import Lineup, Writing
from samehand.ink.values import Ink
from samehand.measurement.measuring import measure
from samehand.measurement.values import Item
from samehand.progress import Progress, silent
from samehand.simulation.synthetic.signatures import genuine, imitated, traced

Origin = Literal["genuine", "imitated", "traced"]
ORIGINS: tuple[Origin, ...] = get_args(Origin)
SPECIMENS, SIGNERS = 5, 10


@dataclass(frozen=True, eq=False)
class Questioned:
    origin: Origin
    ink: Ink
    finding: Finding
    laid_over: Superimposition | None


@dataclass(frozen=True, eq=False)
class Signer:
    specimens: tuple[Ink, ...]
    questioned: tuple[Questioned, ...]
    """One of each origin, in a random order."""


def signers(seed: int, progress: Progress = silent, count: int = SIGNERS) -> list[Signer]:
    """They are judged by the calibration of real signatures, since no other has imitations."""
    random, found = np.random.default_rng([seed, 6]), []
    for done, pupil in enumerate(random.permutation(PUPILS)[:count].tolist()):
        progress("Comparing signatures", done, count)
        found.append(_signer(pupil, random))
    return found


def _signer(pupil: int, random: np.random.Generator) -> Signer:
    calibration = shipped_calibration()
    specimens = tuple(trimmed(genuine(pupil, n).ink(f"specimen {n + 1}")) for n in range(SPECIMENS))
    known = Writing(tuple(map(_item, specimens)))
    lineup, questioned = Lineup([known], lambda _: known, sorted_out=True), []
    pages = genuine(pupil, SPECIMENS), imitated(pupil, 0), traced(pupil, int(random.integers(SPECIMENS)))
    for place in random.permutation(len(ORIGINS)).tolist():
        ink = trimmed(pages[place].ink("the questioned signature"))
        writing = Writing((_item(ink),))
        finding, samples = (
            judge(writing, lineup, calibration).finding(0),
            sorted_samples(lineup, 0, calibration),
        )
        laid_over = superimpose(finding, (writing, known), samples, ([ink], specimens))
        questioned.append(Questioned(ORIGINS[place], ink, finding, laid_over))
    return Signer(specimens, tuple(questioned))


def _item(ink: Ink) -> Item:
    return Item(measure([ink]), kind="signature")
