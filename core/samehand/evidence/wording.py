"""A finding in words: the propositions, the strength of the support, and what to keep in mind."""

from functools import cache

import msgspec

from samehand.evidence import reasons
from samehand.evidence.calibration import Calibration
from samehand.evidence.limits import Limits
from samehand.evidence.reliability import reliability_at
from samehand.evidence.ruling import Verdict
from samehand_resources import FOLDER

UNTESTED = "Disguised and forged writing is untested: the figures hold for natural writing alone."
SYNTHETIC = "This calibration is for synthetic writers. Its figures say nothing about real handwriting."
WORTHWHILE = 0.05
"""The least fall in the inconclusive share that is worth asking for more text."""
MORE_TEXT = (10, 20, 30, 60, 100, 150, 250)


class _Band(msgspec.Struct, frozen=True, rename={"least": "from"}):
    least: float
    strength: str


@cache
def _scale() -> list[_Band]:
    return msgspec.json.decode((FOLDER / "verbal_scale.json").read_bytes(), type=list[_Band])


def strength(log10_lr: float) -> str:
    """How strongly a ratio supports the proposition that it favours."""
    return [band.strength for band in _scale() if 10 ** abs(log10_lr) >= band.least][-1]


def propositions(calibration: Calibration) -> tuple[str, str]:
    return (
        "The known writer wrote the questioned writing.",
        f"Someone else wrote it, from a population like this one: {calibration.population}.",
    )


def statement(verdict: Verdict) -> str:
    if verdict.log10_lr is None:
        start = "Unsuitable for comparison" if verdict.decision == "unsuitable" else "Inconclusive"
        return f"{start}: no support is given for either proposition."
    side = "the same writer" if verdict.log10_lr > 0 else "different writers"
    word = strength(verdict.log10_lr)
    figure = f"likelihood ratio {reasons.ratio(verdict.log10_lr, verdict.bounded)}"
    if verdict.decision != "inconclusive":
        return f"The comparison supports {side}: {word} support ({figure})."
    return f"Inconclusive, on the side of {side}: {word} support ({figure})."


def cautions(verdict: Verdict, calibration: Calibration) -> list[str]:
    """What the rates leave out."""
    fitted = calibration.fitted
    if fitted.synthetic:
        return [SYNTHETIC]
    notes = [
        f"Of the {fitted.repeat_writers} writers with several pages behind these rates, "
        f"{fitted.sitting_writers or 'none'} {'is' if fitted.sitting_writers < 2 else 'are'} known to have "
        "written at several sittings, and changes of pen and copy were simulated. Casework may be harder."
    ]
    if verdict.decision == "different":
        notes.append(
            "A writer's hand changes with time, haste, health and posture more than in the calibration, "
            "so false 'different' is likely to be more frequent than stated."
        )
    return [*notes, UNTESTED]


def more_text(calibration: Calibration, questioned: float, known: float, limits: Limits) -> list[str]:
    """For each side, the least further text that brings most of what further text can."""

    def undecided(more_questioned: float, more_known: float) -> float:
        amounts = questioned + more_questioned, known + more_known
        return reliability_at(calibration, *amounts, limits).inconclusive.rate

    now, notes = undecided(0, 0), []
    for role, on_questioned in ("known", False), ("questioned", True):
        best = undecided(MORE_TEXT[-1] * on_questioned, MORE_TEXT[-1] * (not on_questioned))
        for more in MORE_TEXT if now - best >= WORTHWHILE else ():
            then = undecided(more * on_questioned, more * (not on_questioned))
            if now - then >= max(WORTHWHILE, 2 / 3 * (now - best)):
                notes.append(
                    f"With {more} more {role} characters, {then:.0%} of such comparisons would be "
                    f"inconclusive instead of {now:.0%}."
                )
                break
    return notes
