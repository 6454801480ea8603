"""How many hands wrote some items, and an item for each hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from msgspec import structs

from samehand.arrays import Pixels
from samehand.cases.case import Case
from samehand.cases.items import CaseItem, CasePage
from samehand.cases.reader import Reader
from samehand.cases.records import ItemDetails, new_id
from samehand.ink.anchoring import AnchoredEdits, in_scan
from samehand.ink.values import Page, Polygon
from samehand.measurement.page_hands import PageHand, across_pages
from samehand.progress import Progress, silent


class Share(NamedTuple):
    """What one hand wrote on one page of the case."""

    page: CasePage
    written: PageHand
    outlines: tuple[Polygon, ...]
    """In the page's pixels."""
    glimpse: Pixels
    edits: AnchoredEdits
    """The page's own, and those that leave only this hand's ink."""

    @property
    def alone(self) -> bool:
        """Whether no other hand wrote on the page."""
        return self.edits is self.page.edits


@dataclass(frozen=True, eq=False)
class Hands:
    pages: tuple[CasePage, ...]
    """Those that were grouped."""
    shares: tuple[tuple[Share, ...], ...]
    """Of each hand, in the order of the pages. The hand with the most text is the first."""


def hands_in(pages: Sequence[CasePage], reader: Reader, progress: Progress = silent) -> Hands:
    """Of the pages as edited, before any wipe."""
    outlined, shares = reader.hands(pages, progress), dict[int, list[Share]]()
    numbers = across_pages([each.found for each in outlined])
    for page, each, indexed, own in zip(
        pages, outlined, reader.indexed(pages, progress), numbers, strict=True
    ):
        for place, number in enumerate(own):
            edits = _leaving(page.edits, each.outlines, place, indexed.sheet)
            share = Share(page, each.found.hands[place], each.outlines[place], each.glimpses[place], edits)
            shares.setdefault(number, []).append(share)
    return Hands(tuple(pages), tuple(tuple(shares[number]) for number in sorted(shares)))


def are_apart(case: Case, hands: Hands) -> bool:
    """Whether each hand is one item already, and has that item to itself."""
    items = [{case.item_of(share.page.id).id for share in shares} for shares in hands.shares]
    return sum(map(len, items)) == len(set().union(*items)) == len(items)


def with_hands(case: Case, hands: Hands) -> Case:
    """An item for each hand, over all its pages, in place of the items that were grouped.

    Those must be all questioned or all one writer's. They stay in the case, switched out.
    """
    parts, grouped = [], {case.item_of(page.id).id: case.item_of(page.id) for page in hands.pages}
    grouping = new_id()
    for number, shares in enumerate(hands.shares, 1):
        first, *others = (case.item_of(share.page.id) for share in shares)
        details, *further = (structs.replace(item.details, description="") for item in (first, *others))
        parts.append(
            CaseItem(
                label=f"{first.label}, hand {number}" if len(grouped) == 1 else f"Hand {number}",
                pages=tuple(
                    replace(share.page, id=new_id(), edits=share.edits, grouping=grouping) for share in shares
                ),
                writer=first.writer,
                kind=first.kind if all(item.kind == first.kind for item in others) else None,
                details=details if all(each == details for each in further) else ItemDetails(),
            )
        )
    return case.with_parts(grouped, parts)


def _leaving(
    edits: AnchoredEdits, outlines: Sequence[Sequence[Polygon]], hand: int, sheet: Page
) -> AnchoredEdits:
    """A lesser hand in one place becomes the page's region. Otherwise the other hands are excluded."""
    if len(outlines) == 1:
        return edits
    if hand and len(outlines[hand]) == 1 and edits.region is None:
        return structs.replace(edits, region=in_scan(outlines[hand][0], sheet), characters=None)
    others = (in_scan(each, sheet) for other, own in enumerate(outlines) if other != hand for each in own)
    return structs.replace(edits, exclusions=(*edits.exclusions, *others), characters=None)
