"""The signatures of an item, kept as small pictures from which the matcher's shapes are made when needed."""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from samehand.ink.values import Box, Line, mask_of
from samehand.measurement.values import Signature
from samehand.methods.signatures import Shape, find_signatures, shape_of
from samehand.methods.signatures.finding import without_strays

NARROWEST = 150
"""Pixels. A part of less width is an initial, and such a gap is a space."""


def signatures_on(lines: Sequence[Line], page: int, alone: bool) -> list[Signature]:
    """Of lines that may be signatures. Those that are `alone` are all of a short item.

    They are one signature, unless a wide gap parts them.
    """
    lines = without_strays(lines)
    groups = [lines] if alone and not _in_two_parts(lines) else find_signatures(lines)
    return [_pictured(group, page) for group in groups if group]


@lru_cache(maxsize=2048)
def shape_in(signature: Signature) -> Shape:
    return shape_of(
        np.asarray(cv2.imdecode(np.frombuffer(signature.picture, np.uint8), cv2.IMREAD_GRAYSCALE)) > 0
    )


def _in_two_parts(lines: Sequence[Line]) -> bool:
    inked = np.unique(
        np.concatenate([[0], *(line.box.x + np.flatnonzero(line.mask.any(axis=0)) for line in lines)])
    )[1:]
    gaps = np.diff(inked)
    narrower = np.minimum(inked[:-1] - inked[:1], inked[-1:] - inked[1:])
    return bool(((2 * gaps > narrower) & (np.minimum(gaps, narrower) > NARROWEST)).any())


def _pictured(lines: Sequence[Line], page: int) -> Signature:
    box = Box.around([line.box for line in lines])
    mask = mask_of(lines, box).view(np.uint8)
    return Signature(page, box, cv2.imencode(".png", mask, [cv2.IMWRITE_PNG_BILEVEL, 1])[1].tobytes())
