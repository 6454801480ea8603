"""How far the release of format 1 turned a sheet. Its edits lie on the page that this gives."""

import math

import cv2
import numpy as np

from samehand.format1.upright import shapes_of, uprightness
from samehand.ink.layout.estimate import LayoutEstimate, projections, slope_of

LEAST_AMOUNT, FULL_AMOUNT = 45.0, 350.0
"""See `LayoutEstimate.amount`. Under about 20 letters nothing is turned; up to 150, it takes more."""
FLIP = 1.1
"""The lead in uprightness that turns a page over. Upright Greek and Arabic pages reach about 1."""
MARGIN_VETO = 12.0
"""The further lead for each unit of raggedness: Bengali's shapes look upside down, but not its margin."""
FAMILIAR = 2.0
"""The lead of level over sideways below which the shapes are another script's, and say nothing of up."""
SIDEWAYS = 3.0
"""What the shapes' lead and the lines' clarity, at 2 for each doubling, must add up to for a quarter turn."""
CROOKED_PAPER, CROOKED_LINES = 1.5, 2.5
"""Degrees from which a page is straightened by its rules, or else by its writing. Nine writers in ten keep
their first lines within the second on plain paper."""
CLEAR_LINES = 3.0
WRITERS_SLOPE = 7.0
"""Degrees either side of the writing within which rules are looked for."""
RULE = 0.3
"""The share of the writing's width that a straight thin mark must span to be the paper's."""


def quarter_turns(seen: LayoutEstimate) -> int:
    """The clockwise quarter turns that set the image upright."""
    shapes = shapes_of(seen.marks, seen.band)
    if seen.amount < LEAST_AMOUNT or not shapes.size:
        return 0
    scores = uprightness(shapes).mean(axis=1)
    doubt = math.sqrt(max(FULL_AMOUNT / seen.amount, 1))
    over = scores[2] - scores[0]
    ragged = float(np.clip(seen.raggedness, -0.5, 0.5))
    level = scores[0::2].max() - scores[1::2].max()
    if not seen.sideways:
        if level < FAMILIAR * math.sqrt(doubt):
            return 0
        return 2 if over > FLIP * doubt + MARGIN_VETO * max(ragged, 0) else 0
    if level + 2 * math.log2(seen.clarity) < SIDEWAYS * doubt:
        return 0
    return 1 if over > ragged else 3


def crookedness(seen: LayoutEstimate, upside_down: bool, by_edges: bool) -> float:
    """Degrees clockwise by which the sheet lies crooked; 0 if too few to be worth resampling.

    The paper's evidence rules over the writing's, so that a writer's own slope stays. `by_edges` says that
    the sheet's edges have set it straight already.
    """
    if abs(seen.slope) < CROOKED_PAPER or seen.clarity < CLEAR_LINES:
        return 0.0
    paper = _rules_slope(seen)
    if paper is not None:
        return paper if abs(paper) >= CROOKED_PAPER else 0.0
    needed = CROOKED_LINES * max(FULL_AMOUNT / 4 / seen.amount, 1)
    if by_edges or seen.amount < LEAST_AMOUNT or abs(seen.slope) < needed:
        return 0.0
    first = _first_lines_slope(seen, upside_down)
    return min(first, seen.slope, key=abs) if first * np.sign(seen.slope) >= needed else 0.0


def _first_lines_slope(seen: LayoutEstimate, upside_down: bool) -> float:
    """A writer starts along the sheet's top edge, and drifts from it further down."""
    y, x = np.nonzero(seen.marks[:, 1:] > seen.marks[:, :-1])
    rows = (y - x * math.tan(math.radians(seen.slope))) * (-1 if upside_down else 1)
    top, quarter = np.quantile(rows, (0.01, 0.25))
    first = rows <= max(quarter, top + 6 * seen.band)
    return slope_of(x[first], y[first])[0]


def _rules_slope(seen: LayoutEstimate) -> float | None:
    """The slope of the longest straight thin mark near that of the writing: a rule, or a printed baseline."""
    even = seen.even
    middle = even[2:-2]
    thin = cv2.subtract(np.minimum(even[:-4], even[4:]), middle) > 10
    y, x = np.divmod(np.flatnonzero(thin & (middle <= even[1:-3]) & (middle < even[3:-1])), even.shape[1])
    if not len(x):
        return None
    every = 1 + len(x) // 15_000
    degrees = seen.slope + np.linspace(-WRITERS_SLOPE, WRITERS_SLOPE, 113)
    profile = projections(x[::every], y[::every], degrees, 1)
    length = 2 * every * (cv2.blur(profile, (2, 1)) - cv2.blur(profile, (14, 1))).max(axis=1)
    return (
        float(degrees[length.argmax()]) if length.max() > RULE * max(seen.span, even.shape[1] / 2) else None
    )
