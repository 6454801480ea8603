"""What kind of writing each side is, and which kinds cannot be compared.

Capitals and digits are all of one height, and their forms say little of the same writer's small letters.
The small letters of some tall, narrow hands are as even, but have more upright strokes for their width.
"""

from enum import IntFlag
from typing import NamedTuple

import numpy as np

from samehand.arrays import Floats, Integers, Mask
from samehand.evidence.fitted import Screen
from samehand.evidence.shape import CROSSINGS, EVENNESS, HEIGHT, SHAPE
from samehand.evidence.sums import Sums

_USUAL_CROSSINGS = 1.9
_PER_CROSSING = 0.12
_CAPITALS_FROM = 0.73
"""The median page in small letters has an evenness of 0.52, and most pages in capitals 0.75 to 0.95."""
_SMALL_UP_TO = 0.68
_CHANCE = 0.55
"""A few small letters can be even by chance. Over the root of the characters, this is the margin for it."""
_NAME = 20
"""The most characters of a signature."""
_TALL, _TALLEST = 110, 170
"""Pixels. The tall letters of a line of text seldom reach the first, and hardly ever the second."""
_FAX_DPI = 204
"""Along a line. Down the page a fax may have half as many, which the calibration never saw."""


class Kind(IntFlag):
    SMALL_LETTERS = 1
    CAPITALS = 2
    """Or digits."""
    SHORT_AND_TALL = 4
    SIGNATURE = 8
    FAX = 16


class Clashes(NamedTuple):
    """Which pairs are ruled out, by cause."""

    signatures: Mask
    capitals: Mask


def in_capitals(sums: Sums) -> Mask:
    return _evenness(sums) > _CAPITALS_FROM + _CHANCE / np.sqrt(sums.characters)


def _evenness(sums: Sums) -> Floats:
    shapes = SHAPE.finish(sums.shapes)
    evenness: Floats = shapes[:, EVENNESS] - _PER_CROSSING * (shapes[:, CROSSINGS] - _USUAL_CROSSINGS)
    return evenness


def kinds(model: Sums) -> Integers:
    """Each row's `Kind`."""
    heights = SHAPE.finish(model.shapes)[:, HEIGHT] * (model.characters <= _NAME)
    found = {
        Kind.SMALL_LETTERS: _evenness(model) < _SMALL_UP_TO - _CHANCE / np.sqrt(model.characters),
        Kind.CAPITALS: in_capitals(model),
        Kind.SHORT_AND_TALL: heights > _TALL,
        Kind.SIGNATURE: heights > _TALLEST,
        Kind.FAX: (model.bitonal > 0.5) & (np.abs(model.dpi - _FAX_DPI) < 2),
    }
    flags: Integers = np.sum([kind.value * rows for kind, rows in found.items()], axis=0)
    return flags


def clashes(questioned: Integers, known: Integers, screen: Screen) -> Clashes:
    """One side alone may be somewhat tall. If both are, that alone would make them look alike."""
    either, both = questioned | known, questioned & known
    capitals = Kind.CAPITALS | Kind.SMALL_LETTERS if screen.capitals else Kind.CAPITALS
    return Clashes(
        (either & Kind.SIGNATURE.value | both & Kind.SHORT_AND_TALL.value) > 0,
        either & capitals.value == capitals.value,
    )
