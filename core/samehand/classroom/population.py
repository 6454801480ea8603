"""Both papers' figures over a population: those of a study, and those that ship."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np
from msgspec import Struct

from samehand.errors import InputError
from samehand.evidence.finding import Rate
from samehand.experiments.run import run_study
from samehand.experiments.values import AmountRow, Kind, Plan, Split, Study
from samehand.methods import NAMES
from samehand.progress import Progress, silent
from samehand_resources import FOLDER

SHIPPED = FOLDER / "population.json"
BRINK_MINIMA = {"hinge": 100, "fraglets": 150, "brush": 200, "hrunw": 200}
"""The characters that each method needs according to Brink, Bulacu and Schomaker (2008)."""
KORE_ACCURACIES = {"hcc": 0.7582, "vbhcc": 0.7231, "entropy": 0.5953, "run-length": 0.3974, "edge-hinge": 0.2}
"""With a ballpoint against a sketch pen, in Table 7 of Kore and Apte (2016)."""
DECIMALS = 4
Measure = Literal["equal_error", "top_1", "top_10"]


class Point(Struct, frozen=True, array_like=True):
    characters: int
    equal_error: Rate
    top_1: Rate
    top_10: Rate


class Curve(Struct, frozen=True):
    method: str
    version: str
    equal_amounts: bool
    points: tuple[Point, ...]

    def at(self, characters: float, field: Measure) -> float:
        """A rate on the straight line between the amounts that were measured."""
        rates = [getattr(point, field).rate for point in self.points]
        return float(np.interp(characters, [point.characters for point in self.points], rates))


class PenResult(Struct, frozen=True):
    """One method, with the questioned pages redrawn by one pen."""

    method: str
    pen: str
    writers: int
    """Those with three pages, who can test Kore and Apte's threshold."""
    two_sample: Rate
    """The accuracy at that threshold."""
    false_rejects: Rate
    common: Rate
    """The accuracy at one threshold for all writers, set on other writers with that pen."""


class Population(Struct, frozen=True):
    """Curves that were measured on the same pairs of pages."""

    corpus: str
    kind: Kind
    split: Split
    writers: int
    curves: tuple[Curve, ...]
    pens: tuple[PenResult, ...] = ()


def populations_of(studies: Iterable[Study]) -> tuple[Population, ...]:
    """Studies of the same pages are joined; of a method that several have, the last one's curves stay."""
    found: dict[tuple[str, Kind, Split, int], dict[tuple[str, bool], Curve]] = {}
    pens: dict[tuple[str, Kind, Split, int], dict[tuple[str, str], PenResult]] = {}
    for study in studies:
        for each in study.pens:
            if (
                each.two_sample
                and each.common
                and each.simulated
                and not (each.folds or each.both_sides or each.half_text)
            ):
                rates = each.two_sample.accuracy, each.two_sample.false_rejects, each.common.accuracy
                result = PenResult(each.method, each.pen, each.two_sample.writers, *map(_rounded, rates))
                pens.setdefault((study.corpus, each.kind, "all", each.writers), {})[each.method, each.pen] = (
                    result
                )
        rows: dict[tuple[Kind, Split, int, str, bool], list[AmountRow]] = {}
        for row in study.amounts:
            if row.characters and not row.folds and row.kind != "both":
                rows.setdefault((row.kind, row.split, row.writers, row.method, row.equal_amounts), []).append(
                    row
                )
        for (kind, split, writers, method, equal), curve in rows.items():
            points = tuple(
                Point(row.characters or 0, *map(_rounded, (row.equal_error, row.top_1, row.top_10)))
                for row in curve
            )
            curves = found.setdefault((study.corpus, kind, split, writers), {})
            curves[method, equal] = Curve(method, study.versions[method], equal, points)
    populations = (
        Population(
            *pages,
            tuple(sorted(curves.values(), key=lambda curve: NAMES.index(curve.method))),
            tuple(pens.get(pages, {}).values()),
        )
        for pages, curves in found.items()
    )
    return tuple(sorted(populations, key=lambda each: (each.kind != "grey", each.split != "all")))


def _rounded(rate: Rate) -> Rate:
    return Rate(*(round(value, DECIMALS) for value in msgspec.structs.astuple(rate)))


@cache
def shipped_populations() -> tuple[Population, ...]:
    return msgspec.json.decode(SHIPPED.read_bytes(), type=tuple[Population, ...])


def study_folder(folder: Path, methods: Iterable[str], seed: int, progress: Progress = silent) -> Study:
    """The study behind the shipped curves, on a trainer's own writers."""
    if not (chosen := tuple(methods)):
        raise InputError("Tick at least one method to study")
    return run_study(folder, Plan(methods=chosen, experiments=("amounts",), seed=seed), progress=progress)
