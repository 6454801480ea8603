"""Error and top-1 against characters: a study's curves, and those that ship."""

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
DECIMALS = 4


class Point(Struct, frozen=True, array_like=True):
    characters: int
    equal_error: Rate
    top_1: Rate


class Curve(Struct, frozen=True):
    method: str
    version: str
    equal_amounts: bool
    points: tuple[Point, ...]

    def at(self, characters: float, field: Literal["equal_error", "top_1"]) -> float:
        """A rate on the straight line between the amounts that were measured."""
        rates = [getattr(point, field).rate for point in self.points]
        return float(np.interp(characters, [point.characters for point in self.points], rates))


class Population(Struct, frozen=True):
    """Curves that were measured on the same pairs of pages."""

    corpus: str
    kind: Kind
    split: Split
    writers: int
    curves: tuple[Curve, ...]


def populations_of(studies: Iterable[Study]) -> tuple[Population, ...]:
    """Studies of the same pages are joined; of a method that several have, the last one's curves stay."""
    found: dict[tuple[str, Kind, Split, int], dict[tuple[str, bool], Curve]] = {}
    for study in studies:
        rows: dict[tuple[Kind, Split, int, str, bool], list[AmountRow]] = {}
        for row in study.amounts:
            if row.characters and not row.folds and row.kind != "both":
                rows.setdefault((row.kind, row.split, row.writers, row.method, row.equal_amounts), []).append(
                    row
                )
        for (kind, split, writers, method, equal), curve in rows.items():
            points = tuple(
                Point(row.characters or 0, _rounded(row.equal_error), _rounded(row.top_1)) for row in curve
            )
            curves = found.setdefault((study.corpus, kind, split, writers), {})
            curves[method, equal] = Curve(method, study.versions[method], equal, points)
    populations = (
        Population(*pages, tuple(sorted(curves.values(), key=lambda curve: NAMES.index(curve.method))))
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
