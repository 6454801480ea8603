"""How much text is needed: Algorithm 1 of Brink, Bulacu and Schomaker (2008)."""

from collections.abc import Iterator, Sequence

import numpy as np

from samehand.arrays import Floats
from samehand.calibration.metrics import Figure
from samehand.experiments.groups import Profiles, groups_of
from samehand.experiments.measuring import Form, Measured
from samehand.experiments.values import AmountRow, Experiment, Minimum, Plan
from samehand.methods.base import Method

CLOSE_ERROR, CLOSE_TOP_1 = 0.02, 0.05
"""Brink read the minimum off his graphs by eye. These are the gains too small to see on such a graph."""


def amount_rows(
    method: Method,
    experiment: Experiment,
    pages: Sequence[Measured],
    plan: Plan,
    weights: Floats,
    equal: bool,
) -> Iterator[tuple[AmountRow, Figure]]:
    """Each amount against as much, up to whole pages, or against a whole page; with the equal error rate."""
    groups = list(groups_of(pages, plan, plan.splits))
    if not groups:
        return
    profiles = Profiles(method, experiment, pages, plan, np.any([group.valid for group in groups], axis=0))
    amounts = sorted(plan.amounts) if experiment == "amounts" else []
    for characters in [*amounts, None] if equal else amounts:
        form = Form(characters=characters)
        distances = profiles.distances(form, form if equal else Form(), plan.repeats if characters else 1)
        for planned in groups:
            if group := planned.measured(distances):
                figure, fields = group.scores(distances, weights)
                heading = group.heading(method) | fields
                yield (
                    AmountRow(**heading, split=group.split, characters=characters, equal_amounts=equal),
                    figure,
                )


def minima(rows: Sequence[AmountRow]) -> Iterator[Minimum]:
    """For each curve, the least amount from which more text, up to the largest amount, gains little."""
    curves: dict[tuple[object, ...], dict[int, AmountRow]] = {}
    for row in rows:
        if row.characters is not None:
            name = row.method, row.kind, row.folds, row.split, row.equal_amounts
            curves.setdefault(name, {})[row.characters] = row
    for curve in curves.values():
        if len(curve) < 2:
            continue
        last, enough = curve[max(curve)], max(curve)
        for characters in sorted(curve, reverse=True):
            row = curve[characters]
            worse_error = row.equal_error.rate > last.equal_error.rate + CLOSE_ERROR
            if worse_error or row.top_1.rate < last.top_1.rate - CLOSE_TOP_1:
                break
            enough = characters
        yield Minimum(
            method=last.method,
            kind=last.kind,
            folds=last.folds,
            writers=last.writers,
            split=last.split,
            equal_amounts=last.equal_amounts,
            characters=enough,
        )
