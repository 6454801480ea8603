"""Which way up some writing lies, and how far to turn its page."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from samehand.arrays import Floats
from samehand.ink.description import KINDS, chances_of, described, evidence
from samehand.ink.layout.estimate import slope_of
from samehand.ink.page import CROOKED_PAPER
from samehand.ink.strokes.network import MARK_CELL, Mark
from samehand.ink.values import Line, Strokes

USUAL_FLIPS = np.log([0.93, 0.05, 0.015, 0.005])
"""How often a page lies each of `FLIPS`' ways before its writing is seen."""
SURE = 0.98
FEWEST_CHARACTERS = 20
"""Less writing is left as it lies, and so is a signature."""
CROOKED_LINES = 2.5
"""Degrees from which plain paper is straightened. Nine writers in ten keep their first lines within it."""
WRITERS_SLOPE = 7.0
"""Rules or print within so many degrees of the writing show how the paper lies."""
STRAIGHT_MARKS = 1500
"""Points on the upper edges of rules or print that are enough for that."""
TURNED = {
    1: "The page lay sideways and was turned clockwise.",
    2: "The page lay upside down and was turned over.",
    3: "The page lay sideways and was turned anticlockwise.",
}


def flip_chances(lines: Sequence[Line]) -> Floats:
    """The chance of each of `FLIPS`. Writing in a script that the network hardly knows says little."""
    return chances_of(USUAL_FLIPS + evidence(lines).flips)


def right_way_round(lines: Sequence[Line]) -> tuple[Line, ...]:
    """A line that runs up or down the page is given the direction in which it reads."""

    def reads_backwards(line: Line) -> bool:
        return abs(line.angle) > 45 and described(line).flips[1] > described(line).flips[0]

    return tuple(replace(line, angle=line.angle + 180) if reads_backwards(line) else line for line in lines)


def upright_rotation(strokes: Strokes, lines: Sequence[Line]) -> tuple[float, tuple[str, ...]]:
    """The degrees clockwise that set the page upright, and that in words. `lines` are as they were found."""
    counts = {line: described(line).characters for line in lines}
    main = max(
        (line.angle for line in lines), key=lambda a: sum(counts[n] for n in lines if n.angle == a), default=0
    )
    lines = [line for line in lines if line.angle == main]
    if (
        sum(counts[line] for line in lines) < FEWEST_CHARACTERS
        or KINDS[evidence(lines).kinds.argmax()] == "signature"
    ):
        return 0.0, ()
    flips = evidence(lines).flips
    over = flips[1] > flips[0] if abs(main) > 45 else flip_chances(lines)[1] > SURE
    slopes = [main + math.degrees(math.atan(described(line).course.slope)) for line in lines]
    weights = np.array([counts[line] for line in lines]) ** 2 + 1e-9
    quarters = round(main / 90)
    crooked = float(np.average(slopes, weights=weights)) - 90 * quarters
    paper = _slope_of_paper(strokes, quarters) if abs(crooked) >= CROOKED_PAPER else None
    if paper is not None and abs(paper - crooked) < WRITERS_SLOPE:
        crooked = paper * (abs(paper) >= CROOKED_PAPER)
    else:  # A writer starts along the sheet's top edge, and drifts from it further down.
        top = np.s_[-3:] if over else np.s_[:3]
        first = float(np.average(slopes[top], weights=weights[top])) - 90 * quarters
        crooked = min(first, crooked, key=abs) * (
            min(first * np.sign(crooked), abs(crooked)) >= CROOKED_LINES
        )
    turns = (2 * over - quarters) % 4
    changes = [TURNED[turns]] if turns else []
    changes += [f"The page lay {abs(crooked):.1f}° crooked and was straightened."] * bool(crooked)
    return float(90 * turns - crooked), tuple(changes)


def _slope_of_paper(strokes: Strokes, quarters: int) -> float | None:
    aside = np.rot90(strokes.set_aside[::2, ::2], quarters)
    y, x = np.nonzero(aside[1:] > aside[:-1])
    marks = np.rot90(
        strokes.marks.repeat(MARK_CELL // 2, 0).repeat(MARK_CELL // 2, 1)[
            : strokes.certainty.shape[0], : strokes.certainty.shape[1]
        ],
        quarters,
    )
    straight = np.isin(marks[y, x], (Mark.RULES, Mark.PRINT))
    return slope_of(x[straight], y[straight])[0] if np.count_nonzero(straight) >= STRAIGHT_MARKS else None
