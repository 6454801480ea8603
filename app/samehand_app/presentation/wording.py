"""A finding's figures in words, the same on the command line and in a report."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from samehand.evidence import reasons
from samehand.evidence.finding import Decision, Finding, Rate, Reliability
from samehand.ink.values import Characters
from samehand.measurement.values import Kind

NONE = "–"
COPY, NOT_EXAMINED, POOR_MATCH = "copy or tracing", "not examined", "poor match"
HEADLINES = {
    "same": "Supports the same writer",
    "different": "Supports different writers",
    "inconclusive": "Inconclusive",
    "unsuitable": "Unsuitable for comparison",
    POOR_MATCH: "Not the writer's usual signature",
    COPY: "One is a copy or tracing of the other",
    NOT_EXAMINED: "Not examined",
}


class Outcome(Protocol):
    """A finding, a verdict, or a record of one."""

    @property
    def log10_lr(self) -> float | None: ...
    @property
    def bounded(self) -> bool: ...


class Decided(Outcome, Protocol):
    @property
    def decision(self) -> Decision: ...
    @property
    def reasons(self) -> Sequence[str]: ...


class Terms(NamedTuple):
    """What the two sides of a kind's calibration are called, and the amount that its figures go by."""

    same: str
    different: str
    same_pairs: str
    different_pairs: str
    false_different: str
    amount: str


_WRITING = Terms(
    "same writer",
    "different writers",
    "pairs by one person",
    "pairs by different people",
    "false “different”",
    "questioned characters",
)
_SIGNATURES = Terms(
    "genuine", "imitated", "genuine signatures", "practised imitations", f"false “{POOR_MATCH}”", "specimens"
)


def terms_for(kind: Kind) -> Terms:
    return _SIGNATURES if kind == "signature" else _WRITING


def decision_of(outcome: Decided, kind: Kind) -> str:
    """The decision in a word or three. A signature that differs may be disguised, so it names no writer."""
    if outcome.log10_lr is None:
        return COPY if reasons.name_a_copy(outcome.reasons) else NOT_EXAMINED
    return POOR_MATCH if (outcome.decision, kind) == ("different", "signature") else outcome.decision


def headline(finding: Finding) -> str:
    return HEADLINES[decision_of(finding, finding.kind)]


def amount_of(finding: Finding) -> float:
    """Where a finding stands on its curve."""
    return finding.specimens or finding.questioned.characters


def amounts_in_words(finding: Finding) -> str:
    """What its reliability is stated for."""
    if finding.specimens:
        return counted(finding.specimens, "specimen")
    return f"{finding.questioned.characters:,.0f} against {finding.known.characters:,.0f} characters"


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def counted(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if round(number) == 1 else 's'}"


def figure(value: float | None, form: str = "#.3g") -> str:
    return NONE if value is None else format(value, form).rstrip(".")


def percent(fraction: float) -> str:
    """Two significant figures, down to a hundredth of a per cent."""
    decimals = 0 if fraction >= 0.1 or fraction < 0.00005 else 1 if fraction >= 0.01 else 2
    return f"{fraction:.{decimals}%}"


def interval(rate: Rate) -> str:
    return f"{percent(rate.low)} to {percent(rate.high)}"


def ratio(log10_lr: float | None, bounded: bool = False) -> str:
    return NONE if log10_lr is None else reasons.ratio(log10_lr, bounded)


def ratio_of(outcome: Outcome) -> str:
    """The likelihood ratio of a comparison. At its bound it reads "at least" or "at most"."""
    return ratio(outcome.log10_lr, outcome.bounded)


def log_ratio_of(outcome: Outcome) -> str:
    bound = ("≥ " if (outcome.log10_lr or 0) > 0 else "≤ ") * outcome.bounded
    return bound + figure(outcome.log10_lr, "+.2f")


def count(characters: Characters) -> str:
    spread = "typed" if characters.typed else f"{characters.low:,.0f} to {characters.high:,.0f}"
    return f"{characters.count:,.0f} ({spread})"


def threshold_name(finding: Finding) -> str:
    return reasons.TITLES[finding.limits.threshold]


def figures(finding: Finding) -> list[tuple[str, str]]:
    """The figures that count as evidence: none for a comparison that was turned away."""
    if finding.log10_lr is None:
        return []
    return [
        ("Likelihood ratio", ratio_of(finding)),
        ("log10 of the ratio", log_ratio_of(finding)),
        ("Distance", figure(finding.distance)),
        (threshold_name(finding), figure(finding.threshold)),
    ]


def rates(reliability: Reliability, kind: Kind = "text") -> list[tuple[str, Rate]]:
    return [
        ("False “same”", reliability.false_same),
        (capitalised(terms_for(kind).false_different), reliability.false_different),
        ("Inconclusive", reliability.inconclusive),
    ]
