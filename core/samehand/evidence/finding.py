"""A finding: all that one comparison says. Its JSON form is what `samehand compare --json` prints."""

from typing import Literal

from msgspec import Struct

from samehand.evidence.limits import Limits, Rule
from samehand.ink.values import Characters
from samehand.measurement.values import Kind

Decision = Literal["same", "different", "inconclusive", "unsuitable"]


class Rate(Struct, frozen=True):
    """A measured fraction, with its 95% interval over writers."""

    rate: float
    low: float
    high: float


class Reliability(Struct, frozen=True):
    """How often comparisons with these amounts of text went wrong or stayed undecided."""

    false_same: Rate
    false_different: Rate
    inconclusive: Rate
    population: str
    writers: int


class Sample(Struct, frozen=True):
    """One page, as it entered a comparison."""

    file: str
    page: int
    characters: Characters
    warnings: tuple[str, ...] = ()
    stray: bool = False
    """Whether this known sample does not fit the others."""
    repeat: bool = False
    """Whether it shows the same writing as another page of its side, which is counted in its place."""
    item: str = ""
    """The label of the item that it belongs to."""
    unusable: bool = False
    """Whether this known sample was left out, because its ink is in doubt."""

    @property
    def counted(self) -> bool:
        return not (self.repeat or self.unusable)


class Side(Struct, frozen=True):
    """The questioned or the known writing."""

    characters: float
    samples: tuple[Sample, ...]
    name: str = ""
    """The writer's name, or the questioned item's label."""


class Gauge(Struct, frozen=True):
    """The scale of distances for this writer and these amounts of text."""

    distances: tuple[float, ...]
    same_density: tuple[float, ...]
    different_density: tuple[float, ...]
    same_below: float | None
    """The inconclusive band starts here; None where no distance would be enough for `same`."""
    different_above: float | None


class CurvePoint(Struct, frozen=True):
    """The reliability that another amount of questioned text would have against the same known text."""

    characters: float
    """For a signature, the number of specimens."""
    false_same: float
    false_different: float
    inconclusive: float
    equal_error: float


class Threshold(Struct, frozen=True):
    """One rule's threshold, and how often a plain yes or no at it was wrong with these amounts of text."""

    rule: Rule
    title: str
    distance: float
    false_same: float | None
    false_different: float | None


class Verdict(Struct, frozen=True):
    """The fields of the same names in a `Finding`."""

    decision: Decision
    reasons: tuple[str, ...]
    distance: float | None
    threshold: float | None
    score: float | None
    log10_lr: float | None
    bounded: bool = False
    kind: Kind = "text"


class Finding(Struct, frozen=True, kw_only=True):
    decision: Decision
    statement: str
    """The decision in words, as support for a proposition, with its verbal strength."""
    reasons: tuple[str, ...]
    """Why the comparison is undecided or was turned away."""
    distance: float | None
    threshold: float | None
    """This writer's own: the distance at which the likelihood ratio is 1. `limits` may ask for a paper's."""
    score: float | None
    """Unbounded, larger for more alike, and comparable between comparisons. Not a figure to report."""
    log10_lr: float | None
    """The bounded figure to report. None when the comparison is turned away: show no figure then."""
    reliability: Reliability | None
    questioned: Side
    known: Side
    method: str
    propositions: tuple[str, str]
    """Same writer, then different writers."""
    notes: tuple[str, ...] = ()
    """What else the examiner must know: what more text would gain, a stray sample, the rates' limits."""
    gauge: Gauge | None = None
    curve: tuple[CurvePoint, ...] = ()
    strength: str | None = None
    """The verbal strength of `log10_lr`, such as "moderately strong"."""
    thresholds: tuple[Threshold, ...] = ()
    """The writer's own, and beside it the papers' where they apply."""
    equal_error: float | None = None
    """The method's equal error rate with these amounts of text."""
    limits: Limits = Limits()
    calibration: str = ""
    """The SHA-256 of the calibration's file."""
    kind: Kind = "text"
    """The kind of writing that was judged."""
    bounded: bool = False
    """Whether the ratio stands at its ceiling or floor, and so is to be read as "at least" or "at most"."""
    script: str = "latin"
    """Of the questioned writing, as recognised."""
    copy: tuple[int, int] | None = None
    """The places among each side's `samples` of two that match stroke for stroke."""
    specimens: int | None = None
    """How many signatures a signature's ratio rests on. One sample may hold several."""
