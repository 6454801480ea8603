"""Finds the signatures among a page's other handwriting, as on a contract or a specimen sheet."""

from collections.abc import Sequence

from samehand.ink.description import KINDS, described
from samehand.ink.values import Line
from samehand.measurement.kinds import NAME_CHARACTERS, kind_chances, line_kinds, stands_alone
from samehand.measurement.signatures import shape_in, signatures_on
from samehand.measurement.values import Signature
from samehand.methods.signatures import find_signatures, same_name

MOST_NAMES = 40
"""A page with more short lines of text is no specimen sheet."""


def signatures_among(lines: Sequence[Line], models: Sequence[Signature] = ()) -> list[tuple[Line, ...]]:
    """The lines of each, in reading order.

    A legible signature is often recognised as text, so short text counts too where it repeats a design:
    one on the page, or one of the `models`.
    """
    if not lines:
        return []
    if stands_alone(lines):
        groups = find_signatures(lines)
        return [each for each in groups if KINDS[kind_chances(each, alone=True).argmax()] != "digits"]
    kinds = [KINDS[kind] for kind in line_kinds(lines)]
    signed = [line for line, kind in zip(lines, kinds, strict=True) if kind == "signature"]
    short = [
        line
        for line, kind in zip(lines, kinds, strict=True)
        if kind in ("text", "capitals") and described(line).characters <= NAME_CHARACTERS
    ]
    short *= len(short) <= MOST_NAMES
    groups = [(line,) for line in short] + find_signatures(signed)
    shapes = [shape_in(signatures_on(each, 0, alone=True)[0]) for each in groups]
    shapes += map(shape_in, models[:MOST_NAMES])
    repeated = [
        line
        for line, shape in zip(short, shapes, strict=False)
        if any(other is not shape and same_name(shape, other) for other in shapes)
    ]
    return find_signatures([*signed, *repeated])
