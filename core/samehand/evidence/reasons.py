"""The words for why a comparison is turned away or undecided, and what the examiner can do about it."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

import numpy as np

from samehand.arrays import Mask
from samehand.evidence.finding import Sample
from samehand.evidence.limits import Rule
from samehand.ink.values import Ink

Role = Literal["questioned", "known"]

TITLES: dict[Rule, str] = {
    "own": "This writer's threshold",
    "parzen": "Brink's threshold",
    "two-sample": "Kore and Apte's threshold",
}
_UNFAMILIAR = (
    "may be in another script, or be print or digits, or be mixed with other marks. Exclude such marks, or "
    "calibrate on writing of this kind."
)
NEEDS_TWO_SAMPLES = "Kore and Apte's threshold needs two known samples, and there is one."
RESTS_ON_WORDS = (
    "Both writings seem to be the same few words, which makes any two hands look more alike, and the "
    "likeness is too slight to outweigh that. Add known writing with other words."
)
RESTS_ON_SIZE = (
    "Both writings are unusually large or small, and at the usual size they are less alike. Check each "
    "scan's resolution, and set it if it is wrong."
)
DIFFERS_BY_SIZE = (
    "The writings differ in size, and are alike once one is resized. Check each scan's resolution, and set "
    "it if it is wrong or was inferred."
)
DIFFERS_BY_FAX = (
    "The writings differ, but a fax loses enough detail to make one hand look like two. Scan the original."
)
RESTS_ON_STRAY = (
    "The known samples seem to come from more than one writer, and the likeness holds for only some of them. "
    "Leave out those that are not the known writer's."
)


def name(page: Ink | Sample) -> str:
    return page.file if page.page == 1 else f"{page.file}, page {page.page}"


def about(page: Ink, fault: str) -> str:
    return f"{name(page)}: {fault}"


def no_ink(role: Role) -> str:
    return f"No handwriting was found on the {role} side."


def too_little(role: Role, characters: float, least: int) -> str:
    count = max(1, min(round(characters), least - 1))
    held = f"about {count} character{'s' * (count > 1)}"
    return f"Too little ink: the {role} writing holds {held}, and a comparison needs at least {least}."


def blank(page: Ink) -> str:
    return about(page, "no handwriting was found, so the page is not used.")


def repeat(page: Ink, original: Ink) -> str:
    return about(page, f"shows the same writing as {name(original)}, which is counted once.")


def strays(pages: Sequence[Ink]) -> str:
    if len(pages) == 1:
        return about(pages[0], "does not fit the other known samples. Check that it is the known writer's.")
    names = "; ".join(map(name, pages))
    return f"These known samples do not fit the others: {names}. Check that they are all the known writer's."


def unfamiliar(page: Ink, population: str) -> str:
    return about(page, f"the writing is unlike the calibrated population: {population}. It {_UNFAMILIAR}")


def both_unusual(population: str) -> str:
    return (
        f"Both writings are unlike the calibrated population: {population}. That alone can make them look "
        f"alike. They {_UNFAMILIAR}"
    )


def signature(questioned: bool, known: bool) -> str:
    which = "Each" if questioned and known else "The questioned" if questioned else "The known"
    return f"{which} writing is short and very tall, like a signature. The calibration covers text alone."


def two_hands(pages: Sequence[Ink], parts: Sequence[Mask]) -> str:
    places = [
        f"all of {name(page)}" if part.all() else f"{_lines(part)} of {name(page)}"
        for page, part in zip(pages, parts, strict=True)
        if part.any()
    ]
    return (
        f"The questioned writing seems to come from two hands: the rest is unlike {' and '.join(places)}. "
        "Compare each part on its own."
    )


def _lines(part: Mask) -> str:
    numbers = np.flatnonzero(part) + 1
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0])]
    spans = ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"line{'s' * (len(numbers) > 1)} {spans}"


def same_writing(questioned: Sample, known: Sample) -> str:
    return (
        f"The questioned {name(questioned)} and the known {name(known)} show the same writing, stroke "
        "for stroke. A copy says nothing about who wrote it."
    )


def capitals(questioned: bool, known: bool) -> str:
    if questioned and known:
        return (
            "Both writings seem to be in capitals or digits, of which the calibrated population holds too "
            "few. Calibrate on writing of that kind."
        )
    return (
        f"The {'questioned' if questioned else 'known'} writing seems to be in capitals or digits and the "
        "other does not, so they have few forms in common. Compare like with like."
    )


def ratio(log10_lr: float, bounded: bool = False) -> str:
    """A likelihood ratio to two figures, as 350, 1/40 or, where it is `bounded`, at least 2,100."""
    size = float(f"{10 ** abs(log10_lr):.2g}")
    bound = ("at least " if log10_lr > 0 else "at most ") * bounded
    return f"{bound}{'1/' * (log10_lr < 0 and size > 1)}{size:,g}"


def short_of_limit(log10_lr: float, limit: float, bounded: bool) -> str:
    needed = f"{limit:,g} or more for 'same'" if limit > 1 else f"1/{1 / limit:,g} or less for 'different'"
    figure = ratio(log10_lr)
    if figure == ratio(math.log10(limit)):
        figure = f"nearly {figure}"
    cause = ", the furthest that the calibration supports with this much text," if bounded else ","
    return f"The likelihood ratio is {figure}{cause} and it takes {needed}."


def disagrees(rule: Rule) -> str:
    return f"{TITLES[rule]} and the likelihood ratio point to different sides."
