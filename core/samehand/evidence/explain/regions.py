"""The map: how much each few letters of the questioned ink add to the score, or take from it.

A profile is a mean over the ink, so leaving out a region shows only whether it is more or less like the
known writer than the rest is. Each region also gets its share of the whole score, as in the jackknife's
pseudo-values, so the weights sum to the score and a page that speaks for the writer mostly shows so.
"""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from samehand.evidence.explain.parts import PartJudge
from samehand.evidence.explain.values import Region
from samehand.ink.values import Box, Ink
from samehand.progress import Progress, silent


def weigh_regions(
    pages: Mapping[int, Ink], parts: PartJudge, progress: Progress = silent
) -> tuple[Region, ...]:
    """The regions of the lines that were compared on the questioned `pages`, by sample."""
    lines = [
        (sample, n, line)
        for sample, ink in pages.items()
        for n, line in enumerate(ink.lines)
        if parts.compared(sample, n)
    ]
    total = np.sum([parts.tally(line) for _, _, line in lines], axis=0)
    regions, areas, rests = [], [], [total]
    for done, (sample, number, line) in enumerate(lines):
        progress("Weighing the ink", done, len(lines))
        level = line.flipped(parts.flip)
        cuts, tallies = parts.method.pieces(level)
        for (left, right), tally in zip(pairwise(cuts.tolist()), tallies, strict=True):
            if area := np.count_nonzero(level.mask[:, left:right]):
                regions.append(
                    Region(
                        sample,
                        number,
                        _box_of(
                            line.box, left / level.box.width, right / level.box.width, line.angle, parts.flip
                        ),
                        0.0,
                    )
                )
                areas.append(area)
                rests.append(total - tally)
    whole, *scores = parts.scores(np.array(rests), np.full(len(rests), parts.characters)).tolist()
    falls = whole - np.array(scores) if len(scores) > 1 else np.zeros(len(scores))
    weights = falls + (whole - falls.sum()) * np.array(areas) / sum(areas)
    return tuple(
        replace(region, weight=weight) for region, weight in zip(regions, weights.tolist(), strict=True)
    )


def _box_of(line: Box, start: float, end: float, angle: float, flip: int) -> Box:
    """The part of a line's box between these shares of its length, in reading order."""
    quarters = round(angle / 90) % 4
    if (quarters >= 2) != (flip in (1, 2)):
        start, end = 1 - end, 1 - start
    if quarters % 2:
        return line._replace(
            y=line.y + round(start * line.height),
            height=round(end * line.height) - round(start * line.height),
        )
    return line._replace(
        x=line.x + round(start * line.width), width=round(end * line.width) - round(start * line.width)
    )
