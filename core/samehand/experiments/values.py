"""What a study is asked to do, and what it finds. The JSON form of a `Study` is `study.json`."""

from typing import Literal, get_args

from msgspec import Struct

from samehand.errors import InputError
from samehand.evidence.finding import Rate
from samehand.methods import NAMES
from samehand.simulation.pens import PENS

Experiment = Literal["pages", "amounts", "pens"]
"""Whole pages alone; Brink's Algorithm 1; Kore and Apte's changes of pen."""
Split = Literal["brink", "all"]
"""Brink's one questioned and one known page a writer, or every page against every other."""
Kind = Literal["grey", "bitonal", "both"]
"""Pages are only compared within their kind; `both` pools the two sets of comparisons."""

BRINK_AMOUNTS = (*(root * root for root in range(2, 15)), 200)
BASELINE = "hinge"
AS_WRITTEN, SAME_PEN, OTHER_PEN = "as written", "same pen", "another pen"
"""The conditions that are not simulated. The last two go by the pens that `pages.tsv` names."""
MOST_REPEATS = 100
MOST_AMOUNTS = 50


class Plan(Struct, frozen=True, kw_only=True):
    methods: tuple[str, ...] = NAMES
    experiments: tuple[Experiment, ...] = ("amounts", "pens")
    splits: tuple[Split, ...] = ("brink", "all")
    """For `pages` and `amounts`. The pens are always tried on all pairs."""
    amounts: tuple[int, ...] = BRINK_AMOUNTS
    repeats: int = 10
    """Wipes of each page to each amount."""
    pens: tuple[str, ...] = PENS
    pen_repeats: int = 1
    """Redrawings of each page with each pen."""
    seed: int = 0
    folds: tuple[int, ...] = ()
    """Only the writers of these folds take part; all if empty."""
    beside_folds: tuple[int, ...] = ()
    """Every figure is also given for these folds alone."""
    questioned: tuple[str, ...] = ()
    """Patterns such as `*_1.tif` for the names of the questioned pages; all pages if empty."""
    known: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for what, chosen, offered in (
            ("method", self.methods, NAMES),
            ("experiment", self.experiments, get_args(Experiment)),
            ("split", self.splits, get_args(Split)),
            ("pen", self.pens, PENS),
        ):
            for name in chosen or ("",):
                if name not in offered:
                    raise InputError(f"There is no {what} '{name}'; choose from {', '.join(offered)}")
        if not 1 <= len(self.amounts) <= MOST_AMOUNTS or min(self.amounts) < 1:
            raise InputError(f"A study takes 1 to {MOST_AMOUNTS} amounts, each of 1 character or more")
        if not all(1 <= repeats <= MOST_REPEATS for repeats in (self.repeats, self.pen_repeats)):
            raise InputError(f"A study takes 1 to {MOST_REPEATS} repeats")
        if self.seed < 0:
            raise InputError(f"The seed must be 0 or more, not {self.seed}")


class Row(Struct, frozen=True, kw_only=True):
    """Whose figures these are. Rates are fractions, with 95% intervals over writers."""

    method: str
    kind: Kind
    folds: tuple[int, ...]
    """Empty for all writers of the study."""
    writers: int
    """Those with a same-writer pair."""


class Scores(Row, frozen=True, kw_only=True):
    same_pairs: int
    different_pairs: int
    equal_error: Rate
    top_1: Rate
    top_10: Rate
    against_hinge: Rate | None = None
    """The equal error rate less Hinge's on the same pairs, with a paired interval."""


class AmountRow(Scores, frozen=True, kw_only=True):
    split: Split
    characters: int | None
    """On the questioned page; None for the whole page."""
    equal_amounts: bool
    """Whether the known page is wiped too. True for whole pages."""


class Minimum(Row, frozen=True, kw_only=True):
    split: Split
    equal_amounts: bool
    characters: int
    """From here on, the figures stay close to those at the study's largest amount."""


class Errors(Struct, frozen=True):
    """What one rule for the threshold comes to."""

    writers: int
    false_accepts: Rate
    false_rejects: Rate
    accuracy: Rate
    """One less the mean of the two."""


class PenRow(Scores, frozen=True, kw_only=True):
    pen: str
    simulated: bool
    both_sides: bool
    """Whether the known page has the change too."""
    half_text: bool
    change: Rate
    """The equal error rate less that of the pages as written, with a paired interval."""
    two_sample: Errors | None
    """Kore and Apte's threshold: the distance between two known samples. It needs a third page to test."""
    common: Errors | None
    """One threshold for all writers, at the equal error rate of the other folds under this change."""
    unchanged: Errors | None
    """The same, but set on pages as written: the change comes as a surprise."""


class SizeRow(Row, frozen=True, kw_only=True):
    """Whole pages of a random part of the writers."""

    pen: str
    simulated: bool
    two_sample: Errors | None
    common: Errors | None


class Skipped(Struct, frozen=True):
    page: str
    reason: str


class Study(Struct, frozen=True, kw_only=True):
    corpus: str
    plan: Plan
    versions: dict[str, str]
    """Of SameHand and of each method."""
    pages: int
    writers: int
    true_counts: int
    """The pages whose characters were given rather than estimated."""
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...]
    amounts: tuple[AmountRow, ...]
    minima: tuple[Minimum, ...]
    pens: tuple[PenRow, ...]
    sizes: tuple[SizeRow, ...]
