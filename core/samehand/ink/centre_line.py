"""The path of the pen: strokes thinned to one pixel."""

import numpy as np

from samehand.arrays import Mask

_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""A pixel's neighbours as (x, y), clockwise from above. Neighbour i is bit i of its pattern."""


def _removable() -> tuple[Mask, Mask]:
    """For each of the 256 patterns, whether the pixel goes in Guo and Hall's two alternating passes."""
    n, ne, e, se, s, sw, w, nw = (np.arange(256) >> np.arange(8)[:, None] & 1).astype(np.bool_)
    pieces = np.sum([~n & (ne | e), ~e & (se | s), ~s & (sw | w), ~w & (nw | n)], axis=0)
    neighbours = np.minimum(
        np.sum([nw | n, ne | e, se | s, sw | w], axis=0), np.sum([n | ne, e | se, s | sw, w | nw], axis=0)
    )
    simple = (pieces == 1) & (neighbours >= 2) & (neighbours <= 3)
    return simple & ~((s | sw | ~nw) & w), simple & ~((n | ne | ~se) & e)


_PASSES = _removable()


def centre_line(mask: Mask) -> Mask:
    """The skeleton of a mask. It keeps every component and every hole."""
    padded = np.pad(np.ascontiguousarray(mask), 1).view(np.uint8)
    flat = padded.ravel()
    offsets = [y * padded.shape[1] + x for x, y in _RING]
    ink, before = np.flatnonzero(flat), -1
    while len(ink) != before:
        before = len(ink)
        for removable in _PASSES:
            pattern = np.zeros(len(ink), np.uint8)
            for bit, offset in enumerate(offsets):
                pattern |= flat.take(ink + offset) << bit
            going = removable.take(pattern)
            flat[ink[going]] = 0
            ink = ink[~going]
    return padded[1:-1, 1:-1].view(np.bool_)
