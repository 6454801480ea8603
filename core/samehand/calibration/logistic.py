"""Fitting the crossing and the steepness of the log ratio, by logistic regression with Gaussian priors."""

from typing import Any, NamedTuple, Self

import numpy as np
from scipy.special import expit

from samehand.arrays import Floats, Mask
from samehand.evidence.ratio import TERMS

_CONDITIONS = slice(TERMS.index("pen difference"), TERMS.index("spread"))
_SPREAD = TERMS.index("spread")
_PRIORS = {
    "constant": (2.0, 3.0, 1.0),
    "brevity": (0.0, 5.0, 1.0),
    "brevity of both": (0.0, 5.0, 1.0),
    "brevity squared": (0.0, 5.0, 1.0),
    "log brevity": (0.0, 2.0, 0.3),
    "imbalance": (0.0, 2.0, 0.1),
    "rarity": (-0.3, 0.2, 0.01),
    "rarity by own brevity": (0.0, 0.1, 0.01),
    "rarity by other brevity": (0.0, 0.1, 0.01),
    "further samples": (0.0, 0.5, 0.2),
    "pen difference": (0.0, 0.5, 0.3),
    "pen width": (0.0, 0.5, 0.2),
    "one bitonal": (0.0, 0.3, 0.1),
    "both bitonal": (0.0, 0.05, 0.03),
    "low resolution": (0.0, 0.3, 0.1),
    "spread": (-0.25, 0.05, 0.001),
}
"""Each term's mean and deviation for the crossing, and its deviation about 0 for the steepness.

The amounts of text are left to the data and the rest is held close, so that a small population that lacks a
condition gets no effect from it.
"""
_PRIOR_MEANS = np.array([[_PRIORS[term][0], 0.0] for term in TERMS]).T
_PRIOR_DEVIATIONS = np.array([_PRIORS[term][1:] for term in TERMS]).T
_MILDER = np.array([TERMS.index("rarity"), _SPREAD])
_LEAST_MILDNESS = -0.08
"""A common hand or a steady one must make a threshold stricter, whatever a small population suggests."""
TRIALS_PER_WRITER = 20
"""Against the priors, all the trials of one writer weigh as much as this many independent ones."""
_MOST_STEPS = 40
_SETTLED = 0.05


class Evidence(NamedTuple):
    """What the regression needs of each trial."""

    terms: Floats
    """Trials x `TERMS`."""
    likeness: Floats
    same: Mask
    weights: Floats
    odds: Floats
    """The log odds of one writer that the conditions alone give."""

    def take(self, chosen: Mask) -> Self:
        columns: list[Any] = [column[chosen] for column in self]
        return type(self)(*columns)


def evidence_of(terms: Floats, likeness: Floats, same: Mask, weights: Floats, writers: int) -> Evidence:
    """In a corpus a writer keeps one pen, so a like pen would pass for evidence. Its odds are set aside."""
    weights = weights * (2 * TRIALS_PER_WRITER * writers / weights.sum())
    conditions = np.column_stack([terms[:, 0], terms[:, _CONDITIONS]])
    fit = np.zeros(conditions.shape[1])
    for _ in range(5):
        chances = expit(conditions @ fit)
        curvature = (conditions.T * (weights * chances * (1 - chances))) @ conditions + np.eye(len(fit))
        fit += np.linalg.solve(curvature, conditions.T @ (weights * (same - chances)) - fit)
    return Evidence(terms, likeness, same, weights, conditions @ fit)


def fit_usual(evidence: Evidence) -> Floats:
    """The coefficients of the mean likeness of same-writer pairs, whatever their spread."""
    terms, likeness, _, weights, _ = evidence.take(evidence.same)
    terms = np.where(np.arange(len(TERMS)) == _SPREAD, 0, terms)
    weighted = terms.T * weights
    return np.linalg.solve(weighted @ terms + np.diag(1 / _PRIOR_DEVIATIONS[0] ** 2), weighted @ likeness)


def fit_line(evidence: Evidence, start: Floats = _PRIOR_MEANS) -> Floats:
    """The coefficients of the crossing and of the steepness, as two rows."""
    means, precisions = _PRIOR_MEANS.copy(), 1 / _PRIOR_DEVIATIONS**2
    held = start[0, _MILDER] > _LEAST_MILDNESS - 0.01
    while True:
        means[0, _MILDER[held]], precisions[0, _MILDER[held]] = _LEAST_MILDNESS, 1e8
        start = _fisher_scoring(evidence, start, means, precisions)
        beyond = (start[0, _MILDER] > _LEAST_MILDNESS) & ~held
        if not beyond.any():
            return start
        held |= beyond


def _fisher_scoring(evidence: Evidence, start: Floats, means: Floats, precisions: Floats) -> Floats:
    terms, likeness, same, weights, odds = evidence

    def evaluate(fit: Floats) -> tuple[float, Floats, Floats]:
        crossing, log_steepness = fit @ terms.T
        steepness = np.log(10) * np.exp(np.minimum(log_steepness, 6))
        ratios = steepness * (likeness - crossing)
        loss = weights @ np.logaddexp(0, np.where(same, -1, 1) * (ratios + odds))
        return float(loss + (precisions * (fit - means) ** 2).sum() / 2), steepness, ratios

    fit = start
    loss, steepness, ratios = evaluate(fit)
    for _ in range(_MOST_STEPS):
        chances = expit(ratios + odds)
        slopes = np.hstack([-steepness[:, None] * terms, ratios[:, None] * terms])
        gradient = (weights * (same - chances)) @ slopes - (precisions * (fit - means)).ravel()
        slopes *= np.sqrt(weights * chances * (1 - chances))[:, None]
        step = np.linalg.solve(slopes.T @ slopes + np.diag(precisions.ravel()), gradient)
        if gradient @ step < _SETTLED:
            break
        while (tried := evaluate(fit + step.reshape(fit.shape)))[0] > loss and np.abs(step).max() > 1e-6:
            step /= 2
        fit, (loss, steepness, ratios) = fit + step.reshape(fit.shape), tried
    return fit
