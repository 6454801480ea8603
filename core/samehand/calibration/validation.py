"""A validation's figures. Their JSON form is what `samehand validate` writes."""

from msgspec import Struct

from samehand.evidence.finding import Rate, Reliability
from samehand.evidence.limits import Limits
from samehand.measurement.values import Kind


class Curves(Struct, frozen=True):
    """Over rising log10 likelihood ratios, as reported."""

    levels: tuple[float, ...]
    same_above: tuple[float, ...]
    """The share of same-writer pairs above each level: with `different_above`, the Tippett plot."""
    different_above: tuple[float, ...]
    false_accepts: tuple[float, ...]
    """With `false_rejects`, the DET plot of the unbounded scores."""
    false_rejects: tuple[float, ...]
    stated: tuple[float, ...]
    """With `observed`, the calibration plot: reported log10 ratios, and what they turned out to be worth."""
    observed: tuple[float, ...]


class Row(Struct, frozen=True, kw_only=True):
    """The results at one amount of text. Pairs that were turned away count as a ratio of 1."""

    questioned: int | None
    """Characters; None for whole pages."""
    known: int | None
    samples: int = 1
    """Of the known side: 2 stands for two to four pages. For signatures, the specimens."""
    kind: Kind = "text"
    another_pen: bool
    """Whether the questioned page was redrawn with a simulated pen, or copied."""
    same_pairs: int
    different_pairs: int
    cllr: Rate
    least_cllr: float
    equal_error: float
    """Of the scores, which pairs that are turned away have too."""
    false_same: Rate
    false_different: Rate
    inconclusive: Rate
    """This and the next two weigh both kinds of pair the same. It includes those turned away."""
    turned_away: float
    right: float
    misleading_same: Rate
    """Different-writer pairs with a ratio above 1."""
    misleading_different: Rate
    """Same-writer pairs with a ratio below 1."""
    stated: Reliability
    """What a finding states at the median counts of these pairs."""
    agrees: bool
    """False if a rate of false decisions is higher than stated, by more than both intervals allow."""
    curves: Curves


class Validation(Struct, frozen=True, kw_only=True):
    samehand: str
    """The program's version."""
    method: str
    method_version: str
    calibration: str
    """The SHA-256 of its file."""
    population: str
    """The calibration's."""
    limits: Limits
    corpora: tuple[str, ...]
    writers: int
    repeat_writers: int
    pages: int
    seen_writers: int
    """Left out, because the model or the calibration was fitted on a page of theirs."""
    skipped: tuple[str, ...]
    rows: tuple[Row, ...]
