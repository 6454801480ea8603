"""Where a likelihood ratio becomes a decision."""

import math
from typing import Literal, get_args

from msgspec import Struct, structs

from samehand.errors import InputError
from samehand.ink.description import Kind

Rule = Literal["own", "parzen", "two-sample"]
"""Whose threshold: SameHand's, Brink's from Parzen windows, or Kore and Apte's from two known samples."""

MOST_BALANCE = 100.0
IMITATION = 4.0
"""A signature's limit for `same` is so many times lower. Its ratio is against a practised imitator, and the
best of those pass too often for any collection to support a ratio of 100."""


class Limits(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A lab's settings for deciding."""

    same: float = 100.0
    """The likelihood ratio from which the decision is `same`."""
    different: float = 0.1
    """The likelihood ratio up to which the decision is `different`."""
    threshold: Rule = "own"
    """A paper's threshold must agree with the likelihood ratio, so it can only make a decision harder."""
    balance: float = 1.0
    """For Brink's threshold: false 'different' accepted for each false 'same'. 1 is the equal error rate."""

    def __post_init__(self) -> None:
        if not 1 < self.same < math.inf:
            raise InputError(f"The limit for 'same' must be a likelihood ratio above 1, not {self.same:g}")
        if not 0 < self.different < 1:
            raise InputError(
                f"The limit for 'different' must be a ratio between 0 and 1, not {self.different:g}"
            )
        if self.threshold not in get_args(Rule):
            raise InputError(
                f"There is no threshold '{self.threshold}'; choose from {', '.join(get_args(Rule))}"
            )
        if not 1 / MOST_BALANCE <= self.balance <= MOST_BALANCE:
            raise InputError(
                f"The balance must be from {1 / MOST_BALANCE:g} to {MOST_BALANCE:g}, not {self.balance:g}"
            )

    def for_kind(self, kind: Kind) -> "Limits":
        """Those that decide on writing of this kind."""
        lower = max(self.same / IMITATION, min(self.same, 10.0))
        return structs.replace(self, same=lower) if kind == "signature" else self
