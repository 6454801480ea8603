"""Find printed and typed text."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from samehand.arrays import Floats, Mask, Pixels
from samehand.ink.strokes.cells import grow
from samehand.ink.strokes.glyphs import Glyphs, describe_glyphs
from samehand.ink.strokes.marks import Marks, connected_groups
from samehand_resources import FOLDER

WEIGHTS = FOLDER / "print.npz"
ROUNDS = 3
"""How many times glyphs pass what they know to their neighbours."""
SURE = 12.0
"""The summed log odds at which a row of glyphs is type. A few neat letters by hand stay below it."""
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
    odds = log_odds(_weights(), glyphs.own, glyphs.neighbour, glyphs.present, glyphs.pair).clip(-8, 8)
    typed = (odds > 0) & (_row_totals(glyphs, odds > 0, odds) >= SURE)
    if not typed.any():
        return Print(found, unsure)
    if typed.mean() >= MOSTLY_PRINT:
        typed |= _row_totals(glyphs, ~typed, odds - SURELY_WRITTEN) > 0
    company = (typed[glyphs.neighbour] * glyphs.present[..., 0]).sum(axis=1)
    typed |= (company >= 0.7 * np.maximum(glyphs.present.sum(axis=(1, 2)), 3)) & (odds > SURELY_WRITTEN)
    found[glyphs.mark[typed]] = True
    unsure[glyphs.mark[~typed & (odds > -1)]] = True
    return Print(found | _punctuation(marks, found, chosen), unsure)


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS) as stored:
        return dict(stored)


def _row_totals(glyphs: Glyphs, members: Mask, values: Floats) -> Floats:
    """For each member, the sum of `values` over the members that it is linked to along its line."""
    first, place = np.nonzero(members[:, None] & members[glyphs.neighbour] & (glyphs.present[..., 0] > 0))
    row = connected_groups(len(members), first, glyphs.neighbour[first, place])
    return np.bincount(row, values)[row]


def _punctuation(marks: Marks, letters: Mask, chosen: Mask) -> Mask:
    """Dots, accents, dashes and broken-off pieces that belong with these letters."""
    height = np.median(marks.height[letters])
    rest = chosen & ~letters
    small = rest & (marks.height < 0.75 * height) & (marks.width < 2.5 * height)
    among_type = marks.share_in(grow(marks.cells(letters), 3)) > 0.3
    among_writing = marks.share_in(grow(marks.cells(rest & ~small), 1)) > 0.5
    return small & among_type & ~among_writing
