"""The order in which a page is taken apart, and what the examiner is told of it."""

import cv2
import numpy as np

from samehand.arrays import Integers, Mask, Pixels
from samehand.ink.strokes import clutter, faint, stationery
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
LEFTOVER = 700
"""Outline, in pixels, of two or three letters. No more than this on a page of type is part of the type."""
CLEARANCE = 3
"""Pixels around the ink in which nothing that was set aside is left in the grey page."""
MOST_CRUMBS = 0.3
"""The share of the ink's outline in marks smaller than a letter, above which it is not whole writing."""
MOST_COVER = 0.45
"""The share of a page that writing can cover."""
SMALLEST_JUDGED = 700 * 700
"""Pixels. A smaller cutting may be nearly all ink."""
MOST_UNSURE = 0.25
"""The share of the ink that may be type on a page that has type; a neat hand alone may have more."""


SPECKLE = "The page is speckled, and was smoothed."
SURROUND = "Dark or coloured areas that are not the sheet were ignored."
DOTS = "The paper's printed dots were set aside."
BORDERS = "Edges, frames or long lines were set aside."
BLOTS = "Holes, blots or creases were set aside."
PICTURES = "A picture or emblem was set aside."
PRINT = "Printed or typed text was set aside."
FAINT = "Show-through or other faint marks were set aside."
OTHER_INKS = "Ink of other colours was set aside."
NO_COLOUR = "The page has no colour, so its inks cannot be told apart."
NOISE = "The page is covered with noise or a pattern, in which no handwriting could be made out."
MAY_BE_PRINT = "Some of the ink may be print or ornament. Mark the region that is handwritten."
"""The one doubt that the examiner can settle, by saying where the handwriting is."""


def find_strokes(page: Page, colour: tuple[int, int, int] | None = None) -> Strokes:
    """With `colour`, an RGB value as it appears on the page, only the ink of that colour is handwriting."""
    paper = even_out(page.pixels)
    darkness = paper.darkness
    ruling = lift_rules(darkness)
    warnings = _ruling_warnings(ruling) + [SURROUND] * bool(paper.surround.any())
    mask = marked_pixels(darkness, page.bitonal)
    if noisy := _is_speckled(mask):
        darkness = np.asarray(cv2.medianBlur(darkness, 3), np.uint8)
        mask = marked_pixels(darkness, page.bitonal)
        warnings.append(SPECKLE)
    if np.count_nonzero(mask) > MOST_COVER * max(mask.size, SMALLEST_JUDGED):
        return Strokes(np.zeros_like(mask), ~darkness, mask, (*warnings, NOISE))
    marks = find_marks(mask, darkness)

    # What is joined to the writing is cut off first, and the marks are then found again.
    cut = {BORDERS: stationery.frames(marks), FAINT: faint.heavy_show_through(marks, darkness)}
    aside = {warning: pixels for warning, pixels in cut.items() if pixels.size}
    if aside:
        mask.ravel()[np.concatenate(list(aside.values()))] = False
        marks = find_marks(mask, darkness)
        warnings += aside

    kept = ~clutter.specks(marks) & (marks.size >= clutter.LETTER * noisy)
    visible = kept.copy()
    found, unsure = _sort_marks(marks, kept, darkness, paper.brink, ruling, noisy)
    warnings += [warning for warning, which in found.items() if marks.area[which].sum() >= WORTH_TELLING]
    mask.ravel()[marks.pixels(~kept)] = False
    if colour is not None and page.pixels.ndim == 2:
        warnings.append(NO_COLOUR)
    elif colour is not None and kept.any():
        aside[OTHER_INKS] = marks.at[kept[marks.label] & ~of_colour(page.pixels, marks, kept, colour)]
        mask.ravel()[aside[OTHER_INKS]] = False
        warnings += [OTHER_INKS] * bool(aside[OTHER_INKS].size)

    others = np.concatenate([marks.pixels(visible & ~kept), *aside.values()])
    set_aside = np.zeros(mask.shape, np.bool_)
    rules = ruling.covered[ruling.before > 1.5 * FAINTEST]
    set_aside.ravel()[rules] = ~mask.ravel()[rules]
    set_aside.ravel()[others] = True
    grey = _grey(darkness, mask, ruling, others)
    return Strokes(mask, grey, set_aside, tuple(dict.fromkeys(warnings)), _doubts(marks, kept, found, unsure))


def _sort_marks(
    marks: Marks, kept: Mask, darkness: Pixels, brink: Mask, ruling: Ruling, noisy: bool
) -> tuple[dict[str, Mask], Mask]:
    """Take all that is not handwriting out of `kept`. Returns it by kind, and the marks that may be type."""

    def take(which: Mask) -> Mask:
        which = which & kept
        kept[which] = False
        return which

    if ruling.covered.size:
        take(stationery.rests_of_rules(marks, ruling.covered, squared=_is_squared(ruling)))
    found = {
        DOTS: take(stationery.dot_grid(marks)),
        PICTURES: take(clutter.pictures(marks, kept)),
        BORDERS: take(stationery.borders(marks, brink) | stationery.boxes(marks)),
        BLOTS: take(stationery.holes(marks) | clutter.blots(marks, kept) | faint.shadows(marks, kept)),
    }
    printed = find_print(marks, darkness, kept)
    found[PRINT] = take(printed.found)
    found[FAINT] = take(faint.show_through(marks, kept))
    take(clutter.strays(marks, kept))
    found[NOISE] = take(kept & clutter.is_noise(marks, kept, noisy))
    if marks.outline[kept].sum() < min(LEFTOVER, 0.03 * marks.outline[found[PRINT]].sum()):
        found[PRINT] |= take(kept)
    return found, printed.unsure & kept


def _is_squared(ruling: Ruling) -> bool:
    return min(ruling.across, ruling.down) >= 8


def _ruling_warnings(ruling: Ruling) -> list[str]:
    if _is_squared(ruling):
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


def _doubts(marks: Marks, kept: Mask, found: dict[str, Mask], unsure: Mask) -> tuple[str, ...]:
    outline = marks.outline[kept].sum()
    doubts = []
    if marks.outline[kept & (marks.size < clutter.LETTER)].sum() > MOST_CRUMBS * outline:
        doubts.append(
            "The ink is mostly specks and fragments: the writing is too faint or the scan too noisy."
        )
    printed = marks.outline[found[PRINT]].sum()
    letterhead = found[PICTURES].any() and printed > 0.5 * outline > 0
    if letterhead or marks.outline[unsure].sum() > (MOST_UNSURE if printed else 2.5 * MOST_UNSURE) * outline:
        doubts.append(MAY_BE_PRINT)
    return tuple(doubts)
