"""The order in which a page is taken apart, and what the examiner is told of it."""

import cv2
import numpy as np

from samehand.arrays import Integers, Mask, Pixels
from samehand.ink.strokes import clutter
from samehand.ink.strokes.cells import grow
from samehand.ink.strokes.colours import of_colour
from samehand.ink.strokes.marks import Marks, find_marks
from samehand.ink.strokes.paper import even_out
from samehand.ink.strokes.printed import find_print
from samehand.ink.strokes.rules import Ruling, lift_rules
from samehand.ink.strokes.threshold import FAINTEST, marked_pixels
from samehand.ink.values import Page, Strokes

SPECKLED = 0.004
"""Specks for each pixel of the page above which it is noisy. Grainy pencil makes a tenth of this."""
WORTH_TELLING = 1500
"""Pixels: a few letters' worth. Less than this of one kind is set aside without a warning."""
CLEARANCE = 3
"""Pixels around the ink in which nothing that was set aside is left in the grey page."""
MOST_CRUMBS = 0.35
"""The share of the ink's outline in marks smaller than a letter, above which it is not whole writing."""
MOST_COVER = 0.3
"""The share of a page that writing can cover."""
MOST_UNSURE = 0.25
"""The share of the ink that may be type on a page that has type."""


def find_strokes(page: Page, colour: tuple[int, int, int] | None = None) -> Strokes:
    """With `colour`, an RGB value as it appears on the page, only the ink of that colour is handwriting."""
    paper = even_out(page.pixels)
    darkness = paper.darkness
    ruling = lift_rules(darkness)
    mask = marked_pixels(darkness, page.bitonal)
    warnings = _ruling_warnings(ruling)
    if noisy := _is_speckled(mask):
        darkness = np.asarray(cv2.medianBlur(darkness, 3), np.uint8)
        mask = marked_pixels(darkness, page.bitonal)
        warnings.append("The page is speckled, and was smoothed.")
    marks = find_marks(mask, darkness)
    set_aside = np.zeros_like(mask)

    kept = ~clutter.specks(marks)
    if noisy:
        kept &= marks.size >= 2 * clutter.LETTER

    def leave_out(found: Mask, warning: str = "") -> None:
        found = found & kept
        kept[found] = False
        set_aside.ravel()[marks.pixels(found)] = True
        if warning and marks.area[found].sum() >= WORTH_TELLING:
            warnings.append(warning)

    if ruling.covered.size:
        set_aside.ravel()[ruling.covered] = True
        crumbs = marks.mean(set_aside.ravel()[marks.at]) > 0.9
        set_aside.ravel()[ruling.covered] = ruling.before > FAINTEST
        leave_out(crumbs)
    leave_out(clutter.dot_grid(marks), "The paper's printed dots were set aside.")
    leave_out(clutter.borders(marks, paper.brink), "Edges, frames or long lines were set aside.")
    leave_out(clutter.holes(marks) | clutter.blots(marks, kept), "Holes, blots or pictures were set aside.")
    printed = find_print(marks, darkness, kept)
    leave_out(printed.found, "Printed or typed text was set aside.")
    leave_out(
        clutter.show_through(marks, darkness, kept), "Show-through or other faint marks were set aside."
    )
    leave_out(clutter.strays(marks, kept))
    mask.ravel()[marks.pixels(~kept)] = False

    if colour is not None and page.pixels.ndim == 2:
        warnings.append("The page has no colour, so its inks cannot be told apart.")
    elif colour is not None and kept.any():
        other = marks.at[kept[marks.label] & ~of_colour(page.pixels, marks, kept, colour)]
        mask.ravel()[other], set_aside.ravel()[other] = False, True
        if other.size:
            warnings.append("Ink of other colours was set aside.")
    set_aside.ravel()[marks.at] &= ~mask.ravel()[marks.at]
    grey = _grey(darkness, mask, ruling, marks.at[~mask.ravel()[marks.at]])
    return Strokes(mask, grey, set_aside, tuple(warnings), _doubts(marks, kept, printed.unsure))


def _ruling_warnings(ruling: Ruling) -> list[str]:
    if min(ruling.across, ruling.down) >= 8:
        return ["The paper's squares were set aside."]
    count = ruling.across + ruling.down
    if count == 1:
        return ["A ruled line was set aside."]
    return [f"{count} ruled lines were set aside."] if count else []


def _is_speckled(mask: Mask) -> bool:
    """Counts, in a sample of rows, the marked pixels that have no marked neighbour along or across."""
    above, row, below = (mask[start : len(mask) - 2 + start : 16] for start in range(3))
    alone = row[:, 1:-1] & ~(row[:, :-2] | row[:, 2:] | above[:, 1:-1] | below[:, 1:-1])
    return bool(np.count_nonzero(alone) > SPECKLED * row.size)


def _grey(darkness: Pixels, mask: Mask, ruling: Ruling, others: Integers) -> Pixels:
    """The evened page with its rules back in, so that they can be restored, but clear around the ink."""
    flat = darkness.ravel()
    if ruling.covered.size or others.size:
        near = grow(mask, CLEARANCE).ravel()
        away = ~near[ruling.covered]
        flat[ruling.covered[away]] = ruling.before[away]
        flat[others[near[others]]] = 0
    return np.invert(darkness, out=darkness)


def _doubts(marks: Marks, kept: Mask, unsure: Mask) -> tuple[str, ...]:
    outline = marks.outline[kept].sum()
    doubts = []
    if marks.outline[kept & (marks.size < clutter.LETTER)].sum() > MOST_CRUMBS * outline:
        doubts.append(
            "The ink is mostly specks and fragments: the writing is too faint or the scan too noisy."
        )
    if marks.area[kept].sum() > MOST_COVER * max(marks.shape[0] * marks.shape[1], 500**2):
        doubts.append("Too much of the page is dark for it to be handwriting alone.")
    if marks.outline[kept & unsure].sum() > MOST_UNSURE * outline:
        doubts.append(
            "Some of the ink may be printed text. Exclude it, or mark the region that is handwritten."
        )
    return tuple(doubts)
