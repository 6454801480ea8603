"""Fitting the crossing and the steepness of the log ratio, by logistic regression with Gaussian priors."""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.optimize import least_squares

from samehand.arrays import Floats, Mask
from samehand.evidence.ratio import SIGNATURE_TERMS, TERMS

_PRIORS = {
    "constant": (2.0, 3.0, 1.0),
    "brevity": (0.0, 5.0, 1.0),
    "brevity of both": (0.0, 5.0, 1.0),
    "brevity squared": (0.0, 5.0, 1.0),
    "log brevity": (0.0, 2.0, 0.3),
    "imbalance": (0.0, 2.0, 0.1),
    "rarity": (-0.15, 0.02, 0.01),
    "rarity by own brevity": (0.0, 0.03, 0.01),
    "rarity by other brevity": (0.0, 0.03, 0.01),
    "further samples": (0.0, 0.5, 0.2),
    "pen difference": (0.0, 0.5, 0.3),
    "pen width": (0.0, 0.5, 0.2),
    "one bitonal": (0.0, 0.1, 0.05),
    "both bitonal": (0.0, 0.02, 0.02),
    "low resolution": (0.0, 0.3, 0.1),
    "spread": (-0.25, 0.05, 0.001),
    "size difference": (0.0, 1.0, 0.5),
    "unusual size": (0.0, 0.5, 0.3),
    "signal": (0.5, 0.2, 0.05),
    "signal by brevity": (0.0, 0.3, 0.02),
    "noise": (0.0, 0.15, 0.05),
    "other forms": (0.0, 0.5, 0.5),
    "simplicity": (0.3, 0.05, 0.02),
    "fewness of specimens": (0.0, 2.0, 1.0),
}
"""Each term's mean and deviation for the crossing, and its deviation about 0 for the steepness.

The amounts of text are left to the data and the rest is held close, so that a small population that lacks a
condition gets no effect from it. Rarity is held low and the signal high for the sake of schools that the fit
never saw: their hands all lie far from the background writers, and in one direction. Simplicity is held too,
or it would stand for the collection that a signature comes from.
"""
_CONDITIONS = (
    "pen difference",
    "pen width",
    "one bitonal",
    "both bitonal",
    "low resolution",
    "size difference",
    "unusual size",
)
_LIMITS = {"rarity": (-np.inf, -0.08), "spread": (-np.inf, -0.08), "simplicity": (0.0, np.inf)}
"""Of the crossing. A common or steady hand, or a simple signature, must make a threshold stricter."""
TRIALS_PER_WRITER = 20
"""Against the priors, all the trials of one writer weigh as much as this many independent ones."""


class Evidence(NamedTuple):
    """What the regression needs of each trial."""

    terms: Floats
    """Trials x terms."""
    z_scores: Floats
    same: Mask
    weights: Floats

    def take(self, chosen: Mask) -> Self:
        columns: list[Any] = [column[chosen] for column in self]
        return type(self)(*columns)

    @property
    def names(self) -> tuple[str, ...]:
        return TERMS if self.terms.shape[1] == len(TERMS) else SIGNATURE_TERMS


def fit_usual(evidence: Evidence, writers: int) -> Floats:
    """The coefficients of the mean z-score of same-writer pairs, whatever their spread."""
    terms, z_scores, _, weights = evidence.take(evidence.same)
    terms = terms * (np.array(evidence.names) != "spread")
    weighted = terms.T * weights * TRIALS_PER_WRITER * writers / weights.sum()
    return np.linalg.solve(
        weighted @ terms + np.diag([_PRIORS[name][1] ** -2 for name in evidence.names]), weighted @ z_scores
    )


def fit_line(evidence: Evidence, writers: int) -> Floats:
    """The coefficients of the crossing and of the steepness, as two rows.

    In a corpus a writer keeps one pen, so a like pen would pass for evidence. The odds that the conditions
    give by themselves are therefore fitted first, and set aside.
    """
    terms, z_scores, same, weights = evidence
    names, weights = evidence.names, weights * (2 * TRIALS_PER_WRITER * writers / weights.sum())
    conditions = terms[:, np.isin(names, ["constant", *_CONDITIONS])]
    odds = conditions @ fit_plain(conditions, same, weights, 1.0)

    def log_odds(fit: Floats) -> tuple[Floats, Floats]:
        crossing, log_steepness = fit.reshape(2, -1) @ terms.T
        steepness = np.log(10) * np.exp(np.minimum(log_steepness, 6))
        ratios = steepness * (z_scores - crossing)
        return ratios + odds, np.hstack([-steepness[:, None] * terms, ratios[:, None] * terms])

    means, *deviations = np.array([_PRIORS[name] for name in names]).T
    limits = np.array([_LIMITS.get(name, (-np.inf, np.inf)) for name in (*names, *[""] * len(names))]).T
    return _most_probable(
        log_odds, same, weights, np.append(means, 0 * means), np.concatenate(deviations), limits
    ).reshape(2, -1)


def fit_plain(terms: Floats, same: Mask, weights: Floats | None = None, deviation: float = 5.0) -> Floats:
    """The coefficients of trials x terms that give the natural log odds of one writer."""
    weights, means = np.ones(len(same)) if weights is None else weights, np.zeros(terms.shape[1])
    return _most_probable(lambda fit: (terms @ fit, terms), same, weights, means, means + deviation)


def _most_probable(
    log_odds: Callable[[Floats], tuple[Floats, Floats]],
    same: Mask,
    weights: Floats,
    means: Floats,
    deviations: Floats,
    limits: Floats | None = None,
) -> Floats:
    """`log_odds` gives each trial's, and their derivatives. Squared residuals are deviances."""
    signs, limits = (
        np.where(same, -1.0, 1.0),
        np.outer((-1, 1), np.full(len(means), np.inf)) if limits is None else limits,
    )

    def residuals(fit: Floats) -> Floats:
        return np.append(
            np.sqrt(2 * weights * np.logaddexp(0, signs * log_odds(fit)[0])), (fit - means) / deviations
        )

    def slopes(fit: Floats) -> Floats:
        odds, derivatives = log_odds(fit)
        losses = np.logaddexp(0, signs * odds)
        factors = -signs * np.expm1(-losses) * np.sqrt(weights / (2 * losses + 1e-12))
        return np.vstack([factors[:, None] * derivatives, np.diag(1 / deviations)])

    return least_squares(
        residuals,
        means.clip(limits[0] + 1e-3, limits[1] - 1e-3),
        slopes,
        tuple(limits),
        ftol=1e-4,
        x_scale="jac",
    ).x
