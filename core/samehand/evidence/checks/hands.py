"""Whether one writing's lines or pages come from two hands."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from samehand.arrays import Floats, Integers, Mask
from samehand.evidence.fitted import Scale
from samehand.evidence.ratio import slope
from samehand.evidence.shape import SHAPE
from samehand.evidence.sums import Sums, split
from samehand.ink.values import Ink
from samehand.methods.base import Method

LEAST_CHARACTERS = 15
"""A part with fewer says too little of its writer."""
SUSPECT_SCORE, SUSPECT_CHARACTERS = -1.5, 28
"""Parts this unlike are each compared with the known writer, if the smaller is a line's worth of text. A
clerk's label or a word in capitals is shorter, and hardly moves a finding."""
MOST_BLOCKS = 20
"""Longer writings are judged in blocks of neighbouring lines, which bounds the time."""


class Division(NamedTuple):
    score: float
    """The log10 ratio, unbounded, that the two parts are by one writer."""
    lines: Mask
    """The smaller part."""


def line_sums(inks: Sequence[Ink], method: Method) -> Sums:
    """A row for each line of some pages."""
    lines = [line for ink in inks for line in ink.lines]
    pages = np.repeat(np.arange(len(inks)), [len(ink.lines) for ink in inks])
    tallies, shapes = (np.array([each.tally(line) for line in lines]) for each in (method, SHAPE))
    return lines_of(Sums.of(inks, method), pages, tallies, shapes)


def lines_of(sums: Sums, pages: Integers, tallies: Floats, shapes: Floats) -> Sums:
    """Lines with these tallies, on these rows of `sums`. A page's characters are shared out by ink."""
    shares = shapes[:, 0] / sums.shapes[pages, 0]
    return replace(
        sums.take(pages),
        tallies=tallies,
        shapes=shapes,
        characters=sums.characters[pages] * shares,
        samples=np.zeros(len(pages)),
    )


def weakest_division(lines: Sums, pages: Integers, scale: Scale, own: int = -1) -> Division | None:
    """Of the likely ways to divide the lines between two hands, the one whose parts are least alike."""
    if lines.characters.sum() < 2 * LEAST_CHARACTERS:
        return None
    members = _blocks(lines.characters, pages)
    blocks = lines.pooled(members)
    parts = _candidates(blocks)
    if not len(parts):
        return None
    distances, part, rest = split(blocks, parts, scale, own)
    one = np.ones(len(parts))
    scores = slope(scale, part._replace(samples=one), rest._replace(samples=one)).score(distances)
    weakest = int(np.argmin(scores))
    smaller = parts[weakest] ^ (part.characters[weakest] > rest.characters[weakest])
    return Division(float(scores[weakest]), members[smaller].any(axis=0))


def _blocks(characters: Floats, pages: Integers) -> Mask:
    """Blocks x lines. No block spans two pages, unless there are more pages than blocks."""
    before = np.cumsum(characters) - characters
    numbers = np.arange(len(pages))
    if len(pages) > MOST_BLOCKS:
        numbers = (before * MOST_BLOCKS / characters.sum()).astype(np.intp)
        numbers += pages if pages[-1] < MOST_BLOCKS else 0
    members: Mask = np.unique(numbers)[:, None] == numbers
    return members


def _candidates(blocks: Sums) -> Mask:
    """Each block alone, each break in reading order, and each break along the blocks' main difference."""
    count = len(blocks)
    profiles = blocks.method.finish(blocks.tallies)
    weights = np.sqrt(blocks.characters)
    centred = profiles - np.average(profiles, axis=0, weights=blocks.characters)
    weighted = centred * weights[:, None]
    main = np.linalg.eigh(weighted @ weighted.T)[1][:, -1] / weights
    breaks = np.arange(1, count)[:, None]
    parts = np.concatenate(
        [np.eye(count, dtype=np.bool_), np.arange(count) < breaks, main.argsort().argsort() < breaks]
    )
    parts = np.unique(parts ^ parts[:, :1], axis=0)
    enough: Mask = np.minimum(parts @ blocks.characters, ~parts @ blocks.characters) >= LEAST_CHARACTERS
    return parts[enough]
