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
    padded = np.pad(np.ascontiguousarray(mask), 1)
    flat, width = padded.ravel(), padded.shape[1]
    # Shifted views of the page, in which one position finds a pixel and each of its neighbours.
    middle = flat[width + 1 :]
    ring = [flat[(y + 1) * width + x + 1 :].view(np.uint8) for x, y in reversed(_RING)]
    ink, before = np.flatnonzero(middle), -1
    while len(ink) != before:
        before = len(ink)
        for removable in _PASSES:
            pattern = np.zeros(len(ink), np.uint8)
            for neighbours in ring:
                pattern += pattern  # NumPy adds bytes much faster than it shifts them.
                pattern |= neighbours.take(ink)
            going = removable.take(pattern)
            middle[ink.compress(going)] = False
            ink = ink.compress(~going)
    return padded[1:-1, 1:-1]
