"""95% intervals of fractions. `samehand.calibration.metrics` finds the independent pairs behind one."""

import math

from samehand.evidence.finding import Rate

Z = 1.96


def wilson(rate: float, pairs: float) -> Rate:
    """Wilson's interval, which keeps a width where no error was seen."""
    spare = Z**2 / pairs
    middle = (rate + spare / 2) / (1 + spare)
    half = math.sqrt(spare * rate * (1 - rate) + spare**2 / 4) / (1 + spare)
    return Rate(rate, max(0.0, min(middle - half, rate)), min(1.0, max(middle + half, rate)))


def mean_of(first: Rate, second: Rate) -> Rate:
    """The mean of two rates that were measured apart."""
    rate = (first.rate + second.rate) / 2
    below = math.hypot(first.rate - first.low, second.rate - second.low)
    above = math.hypot(first.high - first.rate, second.high - second.rate)
    return Rate(rate, rate - below / 2, rate + above / 2)
