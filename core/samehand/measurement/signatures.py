"""The signatures of an item, kept as small pictures from which the matcher's shapes are made when needed."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import cv2
import numpy as np

from samehand.ink.values import Box, Line
from samehand.measurement.values import Signature
from samehand.methods.signatures import Shape, find_signatures, shape_of

NARROWEST = 150
"""Pixels. A part of less width is an initial or a stray mark."""


def signatures_on(lines: Sequence[Line], page: int, alone: bool) -> list[Signature]:
    """Of lines that may be signatures. Those that are `alone` are all of a short item.

    They are one signature, unless blank paper as wide as either of two parts lies between them.
    """
    boxes = sorted(line.box for line in lines if line.box.width > NARROWEST)
    apart = any(b.x - a.x - a.width > min(a.width, b.width) for a, b in pairwise(boxes))
    groups = [lines] if alone and not apart else find_signatures(lines)
    return [_pictured(group, page) for group in groups if group]


@lru_cache(maxsize=2048)
def shape_in(signature: Signature) -> Shape:
    return shape_of(
        np.asarray(cv2.imdecode(np.frombuffer(signature.picture, np.uint8), cv2.IMREAD_GRAYSCALE)) > 0
    )


def _pictured(lines: Sequence[Line], page: int) -> Signature:
    box = Box.around([line.box for line in lines])
    mask = np.zeros((box.height, box.width), np.uint8)
    for line in lines:
        mask[line.box.within(box).slices] |= line.mask
    return Signature(page, box, cv2.imencode(".png", mask, [cv2.IMWRITE_PNG_BILEVEL, 1])[1].tobytes())
