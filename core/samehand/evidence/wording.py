"""A finding in words: the propositions, the strength of the support, and what to keep in mind."""

from functools import cache

import msgspec

from samehand.evidence import reasons
from samehand.evidence.calibration import Calibration
from samehand.evidence.finding import Verdict
from samehand.evidence.fitted import Population
from samehand.evidence.limits import Limits
from samehand.evidence.reliability import rates_at
from samehand.evidence.scores import Ratio
from samehand.measurement.values import Kind
from samehand_resources import FOLDER

UNTESTED = "Disguised and imitated text is untested: the figures hold for natural writing alone."
DISGUISE = (
    "A poor match does not show that someone else signed: a writer who disguises their own signature, or "
    "signs in haste or ill health, gives one too."
)
SYNTHETIC = "This calibration is for synthetic writers. Its figures say nothing about real handwriting."
WORTHWHILE = 0.05
"""The least fall in the inconclusive share that is worth asking for more text."""
MORE_TEXT = 10, 20, 30, 60, 100, 150, 250
MORE_SPECIMENS = 1, 2, 3, 5, 8, 11


class _Band(msgspec.Struct, frozen=True, rename={"least": "from"}):
    least: float
    strength: str


@cache
def _scale() -> list[_Band]:
    return msgspec.json.decode((FOLDER / "verbal_scale.json").read_bytes(), type=list[_Band])


def strength(verdict: Verdict) -> str:
    """How strongly a ratio supports the proposition that it favours."""
    if verdict.decision == "inconclusive" or verdict.log10_lr is None:
        return "insufficient"
    return [band.strength for band in _scale() if 10 ** abs(verdict.log10_lr) >= band.least][-1]


def propositions(kind: Kind, population: str) -> tuple[str, str]:
    if kind == "signature":
        return (
            "The known writer signed in their usual way.",
            f"It is not their usual signature: someone imitated it, as in this population: {population}.",
        )
    return (
        "The known writer wrote the questioned writing.",
        f"Someone else wrote it, from a population like this one: {population}.",
    )


def statement(verdict: Verdict, copy: bool, withheld: bool) -> str:
    """`withheld` says that another plausible reading gives less than the likeliest."""
    if copy:
        return "One is a copy or tracing of the other. Who made it was not examined."
    if verdict.log10_lr is None:
        cause = (
            "unsuitable for comparison"
            if verdict.decision == "unsuitable"
            else "these writings cannot be compared"
        )
        return f"Not examined: {cause}. No support is given for either proposition."
    figure = f"likelihood ratio {reasons.ratio(verdict.log10_lr, verdict.bounded)}"
    if verdict.decision == "inconclusive":
        cause = (
            "no decision holds under every plausible reading"
            if withheld
            else "the evidence is too weak for a decision"
        )
        return f"Inconclusive: {cause} ({figure})."
    if verdict.decision == "same":
        return f"The comparison supports the same writer: {strength(verdict)} support ({figure})."
    if verdict.kind == "signature":
        return (
            f"This is not the writer's usual signature, whether imitated or disguised: {strength(verdict)} "
            f"support ({figure})."
        )
    return f"The comparison supports different writers: {strength(verdict)} support ({figure})."


def cautions(verdict: Verdict, population: Population, calibration: Calibration) -> list[str]:
    """What the rates leave out."""
    if calibration.synthetic:
        return [SYNTHETIC, *filter(None, [population.weaknesses])]
    sittings = population.sitting_writers
    weaknesses = population.weaknesses or (
        f"Of the {population.repeat_writers} writers with several pages behind these rates, "
        f"{sittings or 'none'} {'is' if sittings < 2 else 'are'} known to have written at several sittings, "
        "and changes of pen and copy were simulated. Casework may be harder."
    )
    return [
        weaknesses,
        *([UNTESTED] if verdict.kind != "signature" else [DISGUISE] * (verdict.decision != "same")),
    ]


def what_more_would_gain(ratio: Ratio, limits: Limits) -> list[str]:
    """For each side, the least further writing that brings most of what further writing can."""

    def undecided(more: float, side: int) -> float:
        amounts = ratio.amounts[0] + more * (1 - side), ratio.amounts[1] + more * side
        return rates_at(ratio.population, amounts, ratio.samples, limits).inconclusive.rate

    signed = ratio.population.kind == "signature"
    now, notes, steps = undecided(0, 0), [], MORE_SPECIMENS if signed else MORE_TEXT
    for side, what in (
        [(1, "specimen{}")] if signed else [(1, "known characters"), (0, "questioned characters")]
    ):
        best = undecided(steps[-1], side)
        for more in steps if now - best >= WORTHWHILE else ():
            if now - (then := undecided(more, side)) >= max(WORTHWHILE, 2 / 3 * (now - best)):
                notes.append(
                    f"With {more} more {what.format('s' * (more > 1))}, {then:.0%} of such comparisons "
                    f"would be inconclusive instead of {now:.0%}."
                )
                break
    return notes
