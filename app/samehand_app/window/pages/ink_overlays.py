"""The overlays that show what was made of a page."""

from collections.abc import Sequence

from PySide6.QtGui import QPainter

from samehand.ink.values import Box, Edits, Ink, Line
from samehand_app.presentation.colours import ON_PAPER
from samehand_app.window.pages.drawn_page import DrawnPage
from samehand_app.window.pages.overlays import Outlines, Outside, Overlay, Tint, Veil, line_masks

TITLES = {
    "ink": "Ink used (blue)",
    "set aside": "Set aside (amber)",
    "boxes": "Line boxes (green)",
    "exclusions": "Exclusions (hatched)",
    "wiped": "Wiped regions (faded)",
}
"""The overlays that can be switched off."""
_SET_ASIDE = "#f0a020"
"""Light beside the ink's dark blue, so that the two differ without colour too."""
TINTS = ("ink", "set aside")
KEY = {"ink used": ON_PAPER.accent, "set aside": _SET_ASIDE}


class _Together:
    def __init__(self, *overlays: Overlay) -> None:
        self.overlays = overlays

    def paint(self, painter: QPainter) -> None:
        for overlay in self.overlays:
            overlay.paint(painter)


def overlays_of(drawn: DrawnPage, edits: Edits, whole: Ink, kept: Ink) -> dict[str, Overlay]:
    """From the lowest to the highest. `kept` is what the wipe left of the page's `whole` ink."""
    overlays = {"set aside": Tint(drawn.set_aside, _SET_ASIDE), **wipe_overlays(whole, kept)}
    if edits.line_boxes is not None:
        overlays["boxes"] = _boxes(edits.line_boxes)
    outlines: list[Overlay] = [
        Outlines(edits.exclusions, ON_PAPER.muted, 1.5, fill=0.15, hatched=True),
        Outlines(edits.restored, ON_PAPER.same, 1.0, dashed=True),
    ]
    if edits.region:
        outlines.append(Outside(edits.region, drawn.picture.rect, ON_PAPER.muted))
    return {**overlays, "exclusions": _Together(*outlines)}


def wipe_overlays(whole: Ink, kept: Ink) -> dict[str, Overlay]:
    """The wiped regions, the ink that is left, and its line boxes, from the lowest to the highest."""
    cut = [line for line in kept.lines if line not in whole.lines]
    regions = [_wiped_part(line, cut) for line in whole.lines if line not in kept.lines]
    return {
        "wiped": Veil(regions),
        "ink": Tint(line_masks(kept.lines), ON_PAPER.accent),
        "boxes": _boxes([line.box for line in kept.lines]),
    }


def _boxes(boxes: Sequence[Box]) -> Overlay:
    return Outlines(boxes, ON_PAPER.known, opacity=0.4)


def _wiped_part(line: Line, cut: list[Line]) -> Box:
    """All of a wiped line's box, or its right part if it is the line that was cut."""
    box = line.box
    for left in cut:
        x, y, width, height = left.box
        if x == box.x and y >= box.y and y + height <= box.y + box.height and width < box.width:
            return Box(x + width, box.y, box.width - width, box.height)
    return box
