"""The map: how much each few letters of the questioned ink add to the score, or take from it.

A profile is a mean over the ink, so leaving out a region shows only whether it is more or less like the
known writer than the rest is. Each region also gets its share of the whole score, as in the jackknife's
pseudo-values, so the weights sum to the score and a page that speaks for the writer mostly shows so.
"""

from collections.abc import Callable, Mapping
from itertools import pairwise

import cv2
import numpy as np
from msgspec.structs import replace

from samehand.arrays import Floats, Integers
from samehand.evidence.explain.centres import centres_of
from samehand.evidence.explain.values import Region
from samehand.ink.values import Box, Ink, Line
from samehand.methods.base import Method
from samehand.methods.learned import Learned
from samehand.progress import Progress, silent

REGION_WIDTH = 3.5
"""In letter heights: about three letters."""
CUT_BLUR = 3.0
"""Pixels."""


def cuts_of(line: Line) -> Integers:
    """The columns at which a line's regions begin and end, each where the ink is thinnest nearby."""
    count = max(1, round(line.box.width / (REGION_WIDTH * centres_of(line).height)))
    ink = cv2.GaussianBlur(np.count_nonzero(line.mask, axis=0)[None].astype(np.float32), (0, 0), CUT_BLUR)[0]
    evenly, reach = np.arange(1, count) * line.box.width // count, line.box.width // count * 2 // 5
    nearby = evenly[:, None] + np.arange(-reach, reach + 1)
    thinnest = nearby[np.arange(count - 1), ink[nearby].argmin(axis=1)]
    return np.concatenate([[0], thinnest, [line.box.width]])


def weigh_regions(
    pages: Mapping[int, Ink], method: Method, score: Callable[[Floats], Floats], progress: Progress = silent
) -> tuple[Region, ...]:
    """The regions of the questioned `pages`, by sample. `score` gives the score of each of some tallies."""
    total, area = method.total(pages.values()), sum(ink.area for ink in pages.values())
    whole = float(score(total[None])[0])
    lines = [(sample, number, line) for sample, ink in pages.items() for number, line in enumerate(ink.lines)]
    regions, shares = [], []
    for done, (sample, number, line) in enumerate(lines):
        progress("Weighing the ink", done, len(lines))
        cuts = cuts_of(line)
        falls = whole - score(total - _tallies(line, cuts, method))
        for (left, right), fall in zip(pairwise(cuts.tolist()), falls, strict=True):
            if share := np.count_nonzero(line.mask[:, left:right]) / area:
                box = Box(line.box.x + left, line.box.y, right - left, line.box.height)
                regions.append(Region(sample, number, box, float(fall)))
                shares.append(share)
    left_over = whole - sum(region.weight for region in regions)
    return tuple(
        replace(region, weight=float(region.weight + share * left_over))
        for region, share in zip(regions, shares, strict=True)
    )


def _tallies(line: Line, cuts: Integers, method: Method) -> Floats:
    """What the line's tally loses with each region."""
    if isinstance(method, Learned):
        points, terms = method.local_terms(line)
        region = np.searchsorted(cuts[1:-1], points[:, 0] - line.box.x, side="right")
        summed: Floats = (region == np.arange(len(cuts) - 1)[:, None]).astype(terms.dtype) @ terms
        return summed
    columns = np.broadcast_to(np.arange(line.box.width), line.mask.shape)
    rests = (line.keeping((columns < left) | (columns >= right)) for left, right in pairwise(cuts))
    return np.array([method.tally(line) - (method.measure(rest) if rest else 0) for rest in rests])
