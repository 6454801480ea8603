"""How many hands wrote some pages, in words."""

from collections.abc import Iterator, Sequence

from samehand.evidence.reasons import numbered_lines
from samehand.measurement.hands import FEWEST_CHARACTERS
from samehand.measurement.page_hands import PageHand

Written = Sequence[Sequence[PageHand]]
"""What each hand wrote, page by page."""

NO_FINDING = (
    "The groups are a lead, not a finding: another pen, day or style can look like another hand, and two "
    "hands can look like one."
)
NO_PROOF = "That is no proof of one writer: a few added words, or a like hand, can pass unnoticed."
_KINDS = {"text": "ordinary text", "capitals": "capitals", "digits": "digits", "signature": "a signature"}


def hands_in_words(hands: Written) -> str:
    if not hands:
        return "No handwriting was found."
    if hands[1:]:
        return f"The writing seems to be by {len(hands)} hands."
    if characters_of(hands[0]) < 2 * FEWEST_CHARACTERS:
        return "There is too little writing to tell hands apart."
    return "No second hand was found."


def cautions(hands: Written) -> Iterator[str]:
    kinds = [_KINDS[max(own, key=lambda written: written.characters).kind] for own in hands]
    for number, kind in enumerate(kinds, 1):
        if kind != kinds[0]:
            yield f"Hand {number} is {kind} and hand 1 {kinds[0]}, which may be all that parts them."
    if hands:
        yield NO_FINDING if hands[1:] else NO_PROOF


def characters_of(hand: Sequence[PageHand]) -> float:
    return sum(written.characters for written in hand)


def lines_in_words(written: PageHand) -> str:
    """Such as "lines 1 to 3, and part of line 4"."""
    whole, shared = ([place + 1 for place in places] for places in (written.whole, written.shared))
    words = [numbered_lines(whole)] * bool(whole) + [f"part of {numbered_lines(shared)}"] * bool(shared)
    return ", and ".join(words)
