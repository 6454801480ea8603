"""A finding's figures in words, the same on the command line and in a report."""

from typing import Protocol

from samehand.evidence import reasons
from samehand.evidence.finding import Finding, Rate, Reliability
from samehand.ink.values import Characters

NONE = "–"


class Outcome(Protocol):
    """A finding, a verdict, or a record of one."""

    @property
    def log10_lr(self) -> float | None: ...
    @property
    def bounded(self) -> bool: ...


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


def rates(reliability: Reliability) -> list[tuple[str, Rate]]:
    return [
        ("False “same”", reliability.false_same),
        ("False “different”", reliability.false_different),
        ("Inconclusive", reliability.inconclusive),
    ]
