"""The errors that a rule for the threshold makes on a group of comparisons."""

from dataclasses import replace

import numpy as np

from samehand.arrays import Floats, Integers
from samehand.calibration.metrics import Figure, equal_error, error_figures
from samehand.experiments.groups import Group
from samehand.experiments.values import Errors


def two_sample_errors(group: Group, distances: Floats, weights: Floats) -> Errors | None:
    """Kore and Apte's rule: a known page's threshold is its distance to a second known page.

    That is the writer's next page in the group, which is then not tested against it. Where that would
    leave nothing to test, a page from outside the group serves.
    """
    pages = len(group.writers)
    valid, thresholds = group.valid.copy(), np.full((len(distances), pages), np.nan)
    others = group.same & ~np.isnan(distances[0]) & ~np.eye(pages, dtype=np.bool_)
    for known in range(pages):
        inside = np.flatnonzero(others[:, known] & valid[:, known])
        seconds = inside if len(inside) > 1 else np.flatnonzero(others[:, known] & ~valid[:, known])
        if len(inside) and len(seconds):
            second = seconds[seconds.searchsorted(known) % len(seconds)]
            thresholds[:, known] = distances[:, second, known]
            valid[second, known] = False
    return _errors(replace(group, valid=valid), distances, thresholds, weights)


def common_errors(
    group: Group, distances: Floats, fitting: Floats, folds: Integers, weights: Floats
) -> Errors | None:
    """One threshold for each fold of known writers: where the other folds' `fitting` errors are equal."""
    thresholds = np.full((1, len(folds)), np.nan)
    rows, columns = np.nonzero(group.valid)
    pairs = group.pairs(fitting)
    for fold in np.unique(folds):
        elsewhere = (folds[rows] != fold) & (folds[columns] != fold)
        same, different = (
            pairs.distances.compress(elsewhere & each, axis=1) for each in (pairs.same, ~pairs.same)
        )
        if same.size and different.size:
            thresholds[:, folds == fold] = equal_error(same, different)[1]
    return _errors(group, distances, thresholds, weights)


def _errors(group: Group, distances: Floats, thresholds: Floats, weights: Floats) -> Errors | None:
    """Over the known pages that have a threshold, which is given for each repeat or once for all."""
    group = group.within(~np.isnan(thresholds[:1]))
    if not group.has_both_answers:
        return None
    columns = np.nonzero(group.valid)[1]
    accepts, rejects = error_figures(group.pairs(distances), thresholds[:, columns], weights)
    accuracy = Figure(1 - (accepts.value + rejects.value) / 2, 1 - (accepts.draws + rejects.draws) / 2)
    writers = len(group.tested)
    return Errors(writers, *(figure.rate_among(writers) for figure in (accepts, rejects, accuracy)))
