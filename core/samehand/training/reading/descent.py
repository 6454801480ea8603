"""Fits a `Regression` to any smooth loss."""

from collections.abc import Callable

import numpy as np
from msgspec.structs import replace
from scipy.optimize import minimize

from samehand.arrays import Floats
from samehand.ink.characters.regression import Regression

Loss = Callable[[Floats], tuple[float, Floats]]
"""From the answers for all rows to the loss and its gradient."""
DIGITS = 5


def fit_regression(
    inputs: Floats, loss: Loss, units: int, decay: float, seed: int, steps: int = 400
) -> Regression:
    """The regression that minimises `loss` plus `decay` times its squared weights."""
    empty = Regression(
        inputs.mean(axis=0).round(DIGITS).tolist(), (inputs.std(axis=0) + 1e-3).round(DIGITS).tolist(), [], []
    )
    plain = empty.standardised(inputs).astype(np.float32)
    width = plain.shape[1]
    start = np.zeros(units * width + width + units)
    start[: units * width] = np.random.default_rng(seed).normal(0, width**-0.5, units * width)
    decayed = np.full(len(start), decay)
    decayed[-units - 1] = 0

    def objective(weights: Floats) -> tuple[float, Floats]:
        hidden, direct, outer = np.split(weights.astype(np.float32), [units * width, -units])
        active = np.tanh(plain @ hidden.reshape(units, width).T)
        value, slope = loss((plain @ direct + active @ outer).astype(np.float64))
        slope = slope.astype(np.float32)
        inner = (slope[:, None] * outer * (1 - active**2)).T @ plain
        gradient = np.concatenate([inner.ravel(), slope @ plain, slope @ active])
        return value + float(decayed @ weights**2), gradient + 2 * decayed * weights

    best = minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": steps}).x.round(DIGITS)
    hidden = best[: units * width].reshape(units, width)
    return replace(empty, hidden=hidden.tolist(), output=best[units * width :].tolist())
