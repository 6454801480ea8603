"""Find printed and typed text."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from samehand.arrays import Floats, Integers, Mask, Pixels
from samehand.ink.strokes.cells import grow
from samehand.ink.strokes.glyphs import Glyphs, describe_glyphs
from samehand.ink.strokes.marks import Marks, connected_groups
from samehand_resources import FOLDER

WEIGHTS = FOLDER / "print.npz"
ROUNDS = 3
"""How many times glyphs pass what they know to their neighbours."""
SURE, SURE_BESIDE_A_NEAT_HAND = 3.0, 5.5
"""The mean log odds above which a row of glyphs is type. Type in good order reaches `CEILING`."""
CEILING = 8.0
MARGIN = 4.0
"""Log odds by which a row's total must pass its bar, so that a letter or two decide nothing."""
NEAT = -2.0
"""A hand is neat if a tenth of its glyphs have higher log odds than this."""
ALL_PRINT = 0.75
"""If this share of a page's glyphs pass the lower bar, it is type in poor order."""
MOSTLY_PRINT = 0.6
"""With this share of a page's glyphs in type, the burden of proof moves to the rest."""
SURELY_WRITTEN = -4.0
"""The mean log odds below which a row is handwriting even on a printed page."""


@dataclass(frozen=True, eq=False)
class Print:
    found: Mask
    """Which marks are type."""
    unsure: Mask
    """Which of the others might be."""


def log_odds(weights: Mapping[str, Any], own: Any, neighbour: Any, present: Any, pair: Any) -> Any:
    """That each glyph is type. Runs on NumPy's arrays here, and on PyTorch's tensors when it is fitted."""
    state = (own @ weights["own"] + weights["own_bias"]).clip(min=0)
    for step in range(ROUNDS):
        heard = pair @ weights["pair"][step] + (state @ weights["speaker"][step])[neighbour]
        heard = (heard + (state @ weights["hearer"][step] + weights["bias"][step])[:, None]).clip(min=0)
        state = state + (present.swapaxes(1, 2) @ heard)[:, 0] @ weights["update"][step] / neighbour.shape[1]
    return state.clip(min=0) @ weights["out"] + weights["out_bias"]


def find_print(marks: Marks, darkness: Pixels, chosen: Mask) -> Print:
    found, unsure = np.zeros(len(marks), np.bool_), np.zeros(len(marks), np.bool_)
    glyphs = describe_glyphs(marks, darkness, chosen)
    if glyphs is None:
        return Print(found, unsure)
    odds = log_odds(_weights(), glyphs.own, glyphs.neighbour, glyphs.present, glyphs.pair)
    odds = odds.clip(-CEILING, CEILING)
    typed = _typed(glyphs, odds, marks.height[glyphs.mark])
    found[glyphs.mark[typed]] = True
    unsure[glyphs.mark[~typed & (odds > 0)]] = True
    return Print(found | _punctuation(marks, found, chosen) if typed.any() else found, unsure)


def _typed(glyphs: Glyphs, odds: Floats, height: Integers) -> Mask:
    """Decide row by row, in the light of the rest of the page."""
    leaning = odds > 0
    if not leaning.any():
        return leaning

    def rows_above(bar: float) -> Mask:
        return leaning & (_row_totals(glyphs, leaning, odds - bar) >= MARGIN)

    typed = rows_above(SURE_BESIDE_A_NEAT_HAND)
    if typed.sum() >= 0.6 * leaning.sum() or np.mean(odds > SURE) >= ALL_PRINT:
        # On a page that has type, a short label of the same size needs less evidence.
        usual = height < 1.5 * np.median(height[leaning])
        typed = rows_above(1.0) | rows_above(0.0) & usual
    elif np.quantile(odds[~rows_above(SURE)], 0.9) < NEAT:
        typed = rows_above(SURE)
    if typed.mean() >= MOSTLY_PRINT:
        small = height < 2 * np.median(height[typed])
        typed |= small & (_row_totals(glyphs, ~typed, np.where(small, odds - SURELY_WRITTEN, odds)) > 0)
    company = (typed[glyphs.neighbour] & glyphs.alike).sum(axis=1)
    surrounded = company >= 0.7 * np.maximum(glyphs.present.sum(axis=(1, 2)), 3)
    return np.asarray(typed | surrounded & (odds > SURELY_WRITTEN))


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS) as stored:
        return dict(stored)


def _row_totals(glyphs: Glyphs, members: Mask, values: Floats) -> Floats:
    """For each member, the sum of `values` over the members that it is linked to along its line."""
    first, place = np.nonzero(members[:, None] & members[glyphs.neighbour] & glyphs.alike)
    row = connected_groups(len(members), first, glyphs.neighbour[first, place])
    return np.asarray(np.bincount(row, values)[row], np.float64)


def _punctuation(marks: Marks, letters: Mask, chosen: Mask) -> Mask:
    """Dots, accents, dashes and broken-off pieces that belong with these letters."""
    height = np.median(marks.height[letters])
    rest = chosen & ~letters
    small = rest & (marks.height < 0.75 * height) & (marks.width < 2.5 * height)
    among_type = marks.share_in(grow(marks.cells(letters), 3)) > 0.3
    among_writing = marks.share_in(grow(marks.cells(rest & ~small), 1)) > 0.5
    return small & among_type & ~among_writing
