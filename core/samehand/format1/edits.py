"""Format 1 kept edits in the pixels of the straightened page, and did not keep that page's frame."""

from samehand.ink.anchoring import AnchoredEdits, anchored
from samehand.ink.page import make_page
from samehand.ink.values import Edits
from samehand.scans.read import decode
from samehand.scans.values import Scan


def migrated_edits(scan: Scan, number: int, edits: Edits) -> AnchoredEdits:
    """The edits of a page in a format 1 case or gallery. The page is decoded only if they have a place."""
    if edits == Edits(dpi=edits.dpi, colour=edits.colour, characters=edits.characters):
        return AnchoredEdits(dpi=edits.dpi, colour=edits.colour, characters=edits.characters)
    return anchored(edits, make_page(decode(scan, number), edits.turn, edits.dpi))
