"""What another pen costs: the experiments of Kore and Apte (2016), with simulated and with named pens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from samehand.arrays import Floats, Integers, Mask
from samehand.calibration.metrics import Figure
from samehand.experiments.groups import Group, Profiles, groups_of
from samehand.experiments.measuring import Form, Measured
from samehand.experiments.thresholds import common_errors, two_sample_errors
from samehand.experiments.values import AS_WRITTEN, OTHER_PEN, SAME_PEN, PenRow, Plan, SizeRow
from samehand.methods.base import Method

SKETCH_PEN = "felt-tip"
"""The simulated pen that is nearest to the paper's second one."""
SIZES = 5
"""The paper gives its figures for each fifth of its writers."""


@dataclass(frozen=True, eq=False)
class _Condition:
    pen: str
    both_sides: bool = False
    named: Mask | None = None
    """For real pens: the pairs of pages that meet the condition."""

    @property
    def simulated(self) -> bool:
        return self.pen not in (AS_WRITTEN, SAME_PEN, OTHER_PEN)


def _conditions(pages: Sequence[Measured], plan: Plan) -> Iterator[_Condition]:
    yield _Condition(AS_WRITTEN)
    pens = np.array([each.page.pen.casefold() for each in pages])
    named, equal = (pens[:, None] != "") & (pens != ""), pens[:, None] == pens
    if named.any():
        yield _Condition(SAME_PEN, named=named & equal)
        yield _Condition(OTHER_PEN, named=named & ~equal)
    for both_sides in (False, True):
        yield from (_Condition(pen, both_sides) for pen in plan.pens)


def pen_rows(
    method: Method, pages: Sequence[Measured], plan: Plan, weights: Floats, half: bool
) -> Iterator[tuple[PenRow, Figure] | SizeRow]:
    """Each pen on all or on half the text, with its equal error rate; and some by number of writers."""
    groups = list(groups_of(pages, plan, ["all"]))
    profiles = Profiles(method, "pens", pages, plan, np.any([group.valid for group in groups], axis=0))
    folds = np.array([each.page.fold for each in pages])
    plain = Form(half=half)
    as_written = profiles.distances(plain, plain, plan.pen_repeats)
    before: dict[Group, Figure] = {}
    for condition in _conditions(pages, plan):
        distances, changed = as_written, Form(condition.pen, half=half)
        if condition.simulated:
            distances = profiles.distances(
                changed, changed if condition.both_sides else plain, plan.pen_repeats
            )
        for whole_group in groups:
            planned = whole_group if condition.named is None else whole_group.within(condition.named)
            group = planned.measured(distances)
            if group is None:
                continue
            figure, fields = group.scores(distances, weights)
            common = common_errors(group, distances, distances, folds, weights)
            row = PenRow(
                **group.heading(method) | fields,
                pen=condition.pen,
                simulated=condition.simulated,
                both_sides=condition.both_sides,
                half_text=half,
                change=(figure - before.setdefault(whole_group, figure)).rate,
                two_sample=two_sample_errors(group, distances, weights),
                common=common,
                unchanged=common_errors(group, distances, as_written, folds, weights)
                if condition.simulated
                else None,
            )
            yield row, figure
            in_paper = condition.pen == SKETCH_PEN or not condition.simulated
            if in_paper and not (half or condition.both_sides or group.folds):
                yield from _by_size(method, condition, group, distances, folds, weights, plan.seed)


def _by_size(
    method: Method,
    condition: _Condition,
    group: Group,
    distances: Floats,
    folds: Integers,
    weights: Floats,
    seed: int,
) -> Iterator[SizeRow]:
    """Ever larger parts of the tested writers, each part holding the one before."""
    order = np.random.default_rng(seed).permutation(group.tested)
    for size in sorted({len(order) * part // SIZES for part in range(1, SIZES + 1)} - {0, 1}):
        part = group.among(np.isin(group.writers, order[:size]))
        yield SizeRow(
            **part.heading(method),
            pen=condition.pen,
            simulated=condition.simulated,
            two_sample=two_sample_errors(part, distances, weights),
            common=common_errors(part, distances, distances, folds, weights),
        )
