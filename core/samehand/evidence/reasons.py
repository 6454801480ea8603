"""The words for why a comparison is turned away or undecided, and what the examiner can do about it."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from samehand.evidence.finding import Sample
from samehand.evidence.limits import Rule
from samehand.evidence.scores import Cover
from samehand.ink.values import Ink
from samehand.measurement.values import Hand, Item, ItemPage, Kind

Role = Literal["questioned", "known"]

TITLES: dict[Rule, str] = {
    "own": "This writer's threshold",
    "parzen": "Brink's threshold",
    "two-sample": "Kore and Apte's threshold",
}
KIND_NAMES: dict[Kind, str] = {
    "text": "text",
    "capitals": "block capitals",
    "digits": "digits",
    "signature": "signatures",
}
_REQUESTS: dict[Kind, str] = {
    "text": "a page or more in the writer's ordinary hand",
    "capitals": "the same words in block capitals, written several times",
    "digits": "the same figures, written several times",
    "signature": "6 to 12 signatures from different days",
}
BLANK = "no handwriting was found, so the page is not used."
NOT_USED = "The finding rests on the other samples."
NEEDS_TWO_SAMPLES = "Kore and Apte's threshold needs two known samples, and there is one."
KIND_IN_DOUBT = (
    "The kind or script of the writing is in doubt, and the ratio is that of the more cautious reading. "
    "Set the kind if you know it."
)
MAY_BE_SIGNATURE = (
    "These may be signatures, and as signatures they support less, since one may have been imitated. Set the "
    "kind if you know it."
)
SAME_WORDS = (
    "Both writings are the same few words, so one may have been imitated from the other. Compare them a "
    "phrase at a time as signatures, or add known writing with other words."
)
NO_SIGNATURES = (
    "These are signatures, or the same few words, and this calibration was not fitted against imitations. "
    "Use the default method with its shipped calibration, or calibrate on genuine and forged signatures."
)
NOT_ONE_SIGNATURE = "holds too much writing to be one signature. Make an item of each signature on it."
SEVERAL_PEOPLE = (
    "The known samples look like more than one person's, and the finding holds for only some of them. "
    "Leave out those that are not the known writer's."
)
PRESENT_MODEL_DISAGREES = (
    "This calibration was fitted with an earlier model, and the present one points the other way. "
    "Calibrate again."
)
_SAME_STROKES = (
    "show the same writing, stroke for stroke, which no one achieves by writing twice. A copy or tracing "
    "says nothing about who made it."
)
"""Stored logs are read by these words, so they must not change."""


def name(page: Ink | Sample | ItemPage) -> str:
    return page.file if page.page == 1 else f"{page.file}, page {page.page}"


def page_of(item: Item, place: int) -> str:
    page = name(item.measurement.pages[place])
    return f"{item.label} ({page})" if item.label and item.label not in page else page


def about(item: Item, place: int, fault: str) -> str:
    return f"{page_of(item, place)}: {fault}"


def no_ink(role: Role) -> str:
    return f"No handwriting was found on the {role} side. Print and fonts are not handwriting."


def too_little(role: Role, characters: float, least: int) -> str:
    count = max(1, min(round(characters), least - 1))
    held = f"about {count} character{'s' * (count > 1)}"
    return f"Too little ink: the {role} writing holds {held}, and a comparison needs at least {least}."


def repeats(original: str) -> str:
    return f"shows the same writing as {original}, which is counted once."


def strays(names: Sequence[str], majority: bool) -> str:
    if len(names) == 1:
        return (
            f"{names[0]}: does not fit the other known samples, and is not pooled with them. Check whose it "
            "is."
        )
    which = (
        "These known samples do not fit the others"
        if majority
        else "The known samples look like several people's"
    )
    return f"{which}, and are not pooled: {'; '.join(names)}. Check whose they are."


def left_out(parts: Sequence[tuple[Kind, float]]) -> str:
    what = " and ".join(
        f"about {max(round(count), 1)} characters of {KIND_NAMES[kind]}" for kind, count in parts
    )
    return f"the finding does not cover {what}, since like is compared with like."


def unfamiliar(population: str) -> str:
    return (
        f"the writing is unlike the calibrated population: {population}. It may be in another script, or be "
        "mixed with other marks. Exclude such marks, or calibrate on writing of this kind."
    )


def not_covered(cover: Cover, questioned: Item, known: Sequence[Item], population: str) -> str:
    kind, script = questioned.kind or questioned.measurement.kind, _script(questioned)
    if cover == Cover.NO_POPULATION:
        return (
            f"The writing ({KIND_NAMES[kind]}, {script}) is unlike the calibrated population: {population}. "
            "Calibrate on writing of this kind, or use the shipped calibration."
        )
    if cover == Cover.OTHER_SCRIPTS:
        theirs = " and ".join(dict.fromkeys(_script(item) for item in known if item.measurement.whole))
        return (
            f"The questioned writing is in {script}, and the known in {theirs}. Request specimens in the "
            "questioned script."
        )
    return (
        f"The questioned writing is of the kind '{kind}', and the known writing holds too little of it to "
        f"compare like with like. Request {_REQUESTS[kind]}, or set the kind if it is wrong."
    )


def several_signatures(count: int) -> str:
    return f"The questioned item holds {count} signatures. Make an item of each."


def other_hands(item: Item, hands: Sequence[Hand]) -> str:
    pages: dict[int, list[int]] = {}
    for page, line in sorted({place for hand in hands for place in hand.lines}):
        pages.setdefault(page, []).append(line + 1)
    places = " and ".join(
        f"{numbered_lines(lines)} of {page_of(item, page)}" for page, lines in pages.items()
    )
    count = "two hands" if len(hands) == 1 else "several hands"
    return (
        f"The questioned writing seems to come from {count}, which compare differently: the "
        f"rest is unlike writing in {places}. Compare each part on its own."
    )


def same_strokes(questioned: str, known: str) -> str:
    return f"The questioned {questioned} and the known {known} {_SAME_STROKES}"


def name_a_copy(given: Sequence[str]) -> bool:
    """Whether these are the reasons for a copy or tracing. Verdicts and their records have no other sign."""
    return any(reason.endswith(_SAME_STROKES) for reason in given)


def _script(item: Item) -> str:
    script = item.measurement.script
    return "an unknown script" if script == "unknown" else f"{script.capitalize()} script"


def numbered_lines(numbers: Sequence[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0])]
    spans = ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"line{'s' * (len(numbers) > 1)} {spans}"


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
