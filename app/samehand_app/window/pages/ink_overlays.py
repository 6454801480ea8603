"""The overlays that show what was made of a page."""

from collections.abc import Sequence

from PySide6.QtGui import QColor, QPainter

from samehand.cases import set_aside
from samehand.ink.values import Box, Edits, Ink, Line
from samehand_app.presentation.colours import ON_PAPER
from samehand_app.window.pages.drawn_page import DrawnPage
from samehand_app.window.pages.overlays import Numbers, Outlines, Outside, Overlay, Tint, Veil, line_masks

TITLES = {
    "ink": "Ink used (green)",
    "set aside": "Set aside (a colour for each class)",
    "boxes": "Numbered line boxes",
    "exclusions": "Exclusions (hatched)",
    "wiped": "Wiped regions (faded)",
    "marks": "Marks (magenta)",
}
"""The overlays that can be switched off."""
_INK_USED = "#1d8a1d"
TINTS = ("ink", "set aside")
"""Off until they are asked for, since they hide the quality of the line."""
KEY = {"ink used": _INK_USED, **{name: QColor(*colour).name() for name, colour in set_aside.COLOURS.items()}}


class _Together:
    def __init__(self, *overlays: Overlay) -> None:
        self.overlays = overlays

    def paint(self, painter: QPainter) -> None:
        for overlay in self.overlays:
            painter.save()
            overlay.paint(painter)
            painter.restore()


def overlays_of(drawn: DrawnPage, edits: Edits, whole: Ink, kept: Ink, side: str) -> dict[str, Overlay]:
    """From the lowest up. `kept` is what the wipe left of the `whole` ink, and `side` its side's colour."""
    overlays = {"set aside": set_aside_overlay(drawn), **wipe_overlays(whole, kept)}
    lines = [line.box for line in kept.lines]
    overlays["ink"] = Tint(line_masks(kept.lines), _INK_USED)
    overlays["boxes"] = _Together(
        _boxes(lines if edits.line_boxes is None else edits.line_boxes, side), Numbers(lines, side)
    )
    outlines: list[Overlay] = [
        Outlines(edits.exclusions, ON_PAPER.muted, 1.5, fill=0.15, hatched=True),
        Outlines(edits.restored, _INK_USED, 1.0, dashed=True),
    ]
    if edits.region:
        outlines.append(Outside(edits.region, drawn.picture.rect, ON_PAPER.muted))
    return {**overlays, "exclusions": _Together(*outlines)}


def set_aside_overlay(drawn: DrawnPage) -> Overlay:
    """The one place that tints what was set aside. `KEY` explains its colours."""
    return _Together(*(Tint([mask], KEY[name]) for name, mask in drawn.set_aside.items()))


def wipe_overlays(whole: Ink, kept: Ink) -> dict[str, Overlay]:
    """The wiped regions, the ink that is left, and its line boxes, from the lowest to the highest."""
    cut = [line for line in kept.lines if line not in whole.lines]
    regions = [_wiped_part(line, cut) for line in whole.lines if line not in kept.lines]
    return {
        "wiped": Veil(regions),
        "ink": Tint(line_masks(kept.lines), ON_PAPER.accent),
        "boxes": _boxes([line.box for line in kept.lines]),
    }


def _boxes(boxes: Sequence[Box], colour: str = ON_PAPER.muted) -> Overlay:
    return Outlines(boxes, colour, opacity=0.3)


def _wiped_part(line: Line, cut: list[Line]) -> Box:
    """All of a wiped line's box, or its right part if it is the line that was cut."""
    box = line.box
    for left in cut:
        x, y, width, height = left.box
        if x == box.x and y >= box.y and y + height <= box.y + box.height and width < box.width:
            return Box(x + width, box.y, box.width - width, box.height)
    return box
