"""A linear regression with a few hidden units, small enough to keep as JSON."""

import msgspec
import numpy as np

from samehand.arrays import Floats

FURTHEST = 4.0
"""Inputs are held within this many deviations of those fitted on, so strange ink gives no wild answer."""


class Regression(msgspec.Struct, frozen=True):
    mean: list[float]
    deviation: list[float]
    hidden: list[list[float]]
    """A row for each unit: its weights, then its bias."""
    output: list[float]
    """The weights of the inputs, the bias, then the weights of the units."""

    def __call__(self, inputs: Floats) -> Floats:
        """One answer for each row of `inputs`."""
        plain = self.standardised(inputs)
        units = np.tanh(plain @ np.array(self.hidden).T)
        return np.asarray(np.hstack([plain, units]) @ np.array(self.output))

    def standardised(self, inputs: Floats) -> Floats:
        """`inputs` in deviations from the mean, with a last column of ones."""
        scaled = np.clip((inputs - self.mean) / self.deviation, -FURTHEST, FURTHEST)
        return np.hstack([scaled, np.ones((len(inputs), 1))])
