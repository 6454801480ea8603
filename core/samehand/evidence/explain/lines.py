"""The questioned lines one by one: against the known writer, and against the other lines."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from samehand.arrays import Floats, Mask
from samehand.evidence.calibration import Calibration
from samehand.evidence.checks import hands
from samehand.evidence.described import LEAST_CHARACTERS
from samehand.evidence.explain.traits import line_traits, stated
from samehand.evidence.explain.values import LineEvidence
from samehand.evidence.ratio import slope
from samehand.evidence.sums import Sums, place
from samehand.ink.values import Ink
from samehand.methods import method_named

BLOCK = 64
"""Lines compared with the rest at a time, which bounds the memory."""


def weigh_lines(
    pages: Mapping[int, Ink], calibration: Calibration, score: Callable[[Floats, Floats], Floats] | None
) -> tuple[LineEvidence, ...]:
    """`score` scores tallies with so many characters; without it the known side plays no part."""
    places = [
        (sample, number, line) for sample, ink in pages.items() for number, line in enumerate(ink.lines)
    ]
    if not places:
        return ()
    screen = calibration.fitted.screen
    lines = hands.line_sums(list(pages.values()), method_named("default"))
    numbers = np.repeat(np.arange(len(pages)), [len(ink.lines) for ink in pages.values()])
    division = hands.weakest_division(lines, numbers, screen.scale)
    second = (
        division.lines if division and division.score < screen.two_hands else np.zeros(len(lines), np.bool_)
    )

    scores = np.full((2, len(lines)), np.nan)
    if score:
        method = method_named(calibration.method)
        scores[0] = score(np.array([method.tally(line) for _, _, line in places]), lines.characters)
    scores[1] = _with_the_rest(lines, second, calibration)
    scores[:, lines.characters < LEAST_CHARACTERS] = np.nan
    return tuple(
        LineEvidence(
            sample=sample,
            line=number,
            box=line.box,
            characters=round(float(lines.characters[row]), 1),
            traits=tuple(map(stated, line_traits(line))),
            score=stated(scores[0, row]),
            with_rest=stated(scores[1, row]),
            second_hand=bool(second[row]),
        )
        for row, (sample, number, line) in enumerate(places)
    )


def _with_the_rest(lines: Sums, second: Mask, calibration: Calibration) -> Floats:
    """Each line against the other lines of the main hand, so that a second hand cannot vouch for itself."""
    scale, scores = calibration.fitted.screen.scale, np.full(len(lines), np.nan)
    for start in range(0, len(lines), BLOCK):
        rows = np.arange(start, min(start + BLOCK, len(lines)))
        rests = ~second & (np.arange(len(lines)) != rows[:, None])
        enough = rests @ lines.characters >= LEAST_CHARACTERS
        if enough.any():
            sides = lines.take(rows[enough]), lines.pooled(rests[enough])
            line, rest = (place(replace(side, samples=np.ones(len(side))), scale) for side in sides)
            distances = lines.method.distances(line.profiles, rest.profiles).diagonal()
            scores[rows[enough]] = slope(scale, line.facts, rest.facts).score(distances)
    return scores
