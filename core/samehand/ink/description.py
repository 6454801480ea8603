"""What the line network says of one line: its size, characters, kind, script and orientation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import numpy as np

from samehand.arrays import Floats
from samehand.ink.strips import SIZE, SMALLEST, STEP, Course, course_of, inked_columns, strip_of
from samehand.ink.values import Line
from samehand.networks import shipped_network
from samehand.remembered import remembered

Kind = Literal["text", "capitals", "digits", "signature"]
KINDS: tuple[Kind, ...] = get_args(Kind)
SCRIPTS = "latin", "greek", "cyrillic", "arabic", "hebrew", "han", "devanagari", "unknown"
FROM_FONTS = np.array([0, 4, 2.5, 1.5, 1.5, 1.5, 1.5, 1.5])
"""Added to the network's log likelihood of each script. It has seen real pages of hardly any but the first,
and leans to that for all real writing. The scripts that look most like it need the most."""
FLIPS = "upright", "upside down", "mirrored", "mirrored and upside down"
ANSWERS = len(KINDS), len(SCRIPTS), len(FLIPS), 1, 1
"""For each column: the log likelihoods of those three, the logarithm of the true size over the strip's, and
the characters."""
FORMS = 48
CROP_CHARACTERS, MOST_WEIGHT = 9, 2.5
"""The network is right about its own certainty on so many characters."""
UNITS = np.repeat(np.array([1, 1, 1, 0.05, 0.1], np.float32), ANSWERS)
"""The answers share one 8-bit scale, so the small ones come in smaller units."""


@dataclass(frozen=True, eq=False)
class Description:
    """The likelihoods are natural logarithms, as means over the columns: the evidence of a few words."""

    course: Course
    """Of `Line.level`, with the size that the network finds, which depends less on the line's letters."""
    kinds: Floats
    scripts: Floats
    flips: Floats
    characters: float
    forms: Floats
    """A row for each column of the strip that holds ink. It follows the letter there rather than the hand."""
    places: Floats
    """The middle of each such column, in the line's pixels."""
    log_sizes: Floats
    """The size of the writing about each."""


def described(line: Line) -> Description:
    return _described(line.level)


@remembered
def _described(line: Line) -> Description:
    course = course_of(line.mask)
    strip = strip_of(line.mask, course)
    answers, forms = (each[0, :, 0].T for each in shipped_network("lines")(strip[..., None]))
    inked = np.flatnonzero(inked_columns(strip))
    means = UNITS * answers[inked].sum(axis=0) / max(len(inked), 1)
    kinds, scripts, flips, size, count = np.split(means, np.cumsum(ANSWERS)[:-1])
    refined = course._replace(size=max(course.size * float(np.exp(size[0])), SMALLEST))
    places = (inked - 0.5) * STEP * course.size / SIZE
    return Description(
        refined,
        kinds,
        scripts + FROM_FONTS,
        flips,
        max(float(count[0]) * len(inked), 0.0),
        forms[inked],
        places,
        np.log(course.size) + UNITS[-2] * answers[inked, -2],
    )


class Evidence(NamedTuple):
    """The log likelihoods that some lines give together."""

    kinds: Floats
    scripts: Floats
    flips: Floats


def evidence(lines: Sequence[Line]) -> Evidence:
    found = [described(line) for line in lines]
    counts = np.array([each.characters for each in found]) + 1e-3
    weight = weight_of(counts.sum()) * counts / counts.sum()
    kinds, scripts, flips = (
        weight @ np.array(rows) for rows in zip(*((d.kinds, d.scripts, d.flips) for d in found), strict=True)
    )
    return Evidence(kinds, scripts, flips)


def weight_of(characters: Floats) -> Floats:
    """A hand's oddities recur in all its words, so more text adds less and less."""
    return np.minimum(np.sqrt(characters / CROP_CHARACTERS), MOST_WEIGHT)


def chances_of(log_odds: Floats) -> Floats:
    """Along the last axis."""
    chances: Floats = np.exp(log_odds - np.logaddexp.reduce(log_odds, axis=-1, keepdims=True))
    return chances
