"""Format 1 kept edits in the pixels of the straightened page, and did not keep that page's frame."""

from dataclasses import replace

from samehand.format1.turn import crookedness, quarter_turns
from samehand.ink.anchoring import AnchoredEdits, anchored_through
from samehand.ink.geometry import scaling
from samehand.ink.layout.sheet import find_sheet
from samehand.ink.page import find_frame, layout_in, placement, turned
from samehand.ink.values import Edits
from samehand.scans.formats import SIGNATURE_BYTES
from samehand.scans.read import decode
from samehand.scans.values import Scan


def migrated_number(scan: Scan, number: int) -> int:
    """Format 1 counted a file's images in their stored order, even where a later one was its primary."""
    return scan.places.index(sorted(scan.places)[number - 1]) + 1


def migrated_edits(scan: Scan, number: int, edits: Edits) -> AnchoredEdits:
    """The edits of a page in a format 1 case or gallery. The page is decoded only if they have a place."""
    if edits == Edits(dpi=edits.dpi, colour=edits.colour, characters=edits.characters):
        return AnchoredEdits(dpi=edits.dpi, colour=edits.colour, characters=edits.characters)
    raster = decode(scan, number)
    if raster.dpi and b"%PDF-" in scan.data[:SIGNATURE_BYTES]:  # Format 1 took no notice of /UserUnit.
        from samehand.scans.formats.pdf_objects import examined

        unit = examined(scan.data, scan.places[number - 1], lambda _: True).unit
        raster = replace(raster, dpi=raster.dpi * unit)
    frame = find_frame(raster)
    if seen := layout_in(raster, frame)[0]:
        quarters = quarter_turns(seen)
        by_edges = find_sheet(~raster.pixels if frame.negative else raster.pixels) is not None
        crooked = crookedness(seen, quarters in (1, 2), by_edges) if seen.sideways == quarters % 2 else 0.0
        frame = turned(frame, 90 * quarters - crooked)
    to_page = placement(frame, edits.turn, edits.dpi)[0] @ scaling(1 / raster.reduction, 1 / raster.reduction)
    return anchored_through(edits, to_page, frame.rotation)
