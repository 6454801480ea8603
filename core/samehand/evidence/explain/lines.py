"""The questioned lines one by one: against the known writer, and against the other lines."""

from collections.abc import Mapping

import numpy as np

from samehand.evidence.explain.parts import PartJudge
from samehand.evidence.explain.traits import line_traits, stated
from samehand.evidence.explain.values import LineEvidence
from samehand.evidence.sides import LEAST_CHARACTERS
from samehand.ink.characters import shared_out
from samehand.ink.values import Ink
from samehand.measurement.hands import with_the_rest


def weigh_lines(pages: Mapping[int, Ink], parts: PartJudge, against_known: bool) -> tuple[LineEvidence, ...]:
    """The lines that are marked as a second hand's are those that a finding names."""
    places = [
        (sample, number, line) for sample, ink in pages.items() for number, line in enumerate(ink.lines)
    ]
    if not places or not (detail := parts.measurement.detail):
        return ()
    others = {place for hand in detail.hands[1:] for place in hand.lines}
    second = np.array([place[:2] in others for place in places])
    characters = np.concatenate([shared_out(ink) for ink in pages.values()])
    scores = np.full((2, len(places)), np.nan)
    if against_known:
        scores[0] = parts.scores(np.array([parts.tally(line) for _, _, line in places]), characters)
        scores[0, [not parts.compared(sample, number) for sample, number, _ in places]] = np.nan
    scores[1] = with_the_rest([line.flipped(parts.flip) for _, _, line in places], ~second)
    scores[:, characters < LEAST_CHARACTERS] = np.nan
    return tuple(
        LineEvidence(
            sample=sample,
            line=number,
            box=line.box,
            characters=round(float(characters[row]), 1),
            traits=tuple(map(stated, line_traits(line))),
            score=stated(scores[0, row]),
            with_rest=stated(scores[1, row]),
            second_hand=bool(second[row]),
            kind=detail.line_kinds[sample][number],
        )
        for row, (sample, number, line) in enumerate(places)
    )
