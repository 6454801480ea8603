"""A page's hands as the window shows them: where each wrote, and a few of its words."""

from typing import NamedTuple

from samehand.arrays import Pixels
from samehand.cases.page_images import line_glimpse
from samehand.ink.outlines import outlines_around
from samehand.ink.values import Ink, Polygon
from samehand.measurement.page_hands import PageHands, hands_on, lines_by_hand


class OutlinedHands(NamedTuple):
    found: PageHands
    outlines: tuple[tuple[Polygon, ...], ...]
    """Of each hand, in the page's pixels."""
    glimpses: tuple[Pixels, ...]


def outlined_hands(ink: Ink) -> OutlinedHands:
    hands = lines_by_hand(ink)
    return OutlinedHands(
        hands_on(ink),
        tuple(
            outlines_around(own, [line for rest in hands if rest is not own for line in rest])
            for own in hands
        ),
        tuple(line_glimpse(max(own or ink.lines, key=lambda line: line.area)) for own in hands),
    )
