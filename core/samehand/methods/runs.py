"""Horizontal runs of ink and of paper."""

import numpy as np

from samehand.arrays import Integers, Mask


def horizontal_runs(mask: Mask) -> tuple[Integers, Integers]:
    """The lengths of the runs of ink, and of the runs of paper that have ink at both ends."""
    padded = np.pad(mask, ((0, 0), (1, 1)))
    flat = padded.ravel()
    changes = np.flatnonzero(flat[1:] != flat[:-1])
    starts, ends = changes[::2], changes[1::2]
    rows = starts // padded.shape[1]
    return ends - starts, (starts[1:] - ends[:-1])[rows[1:] == rows[:-1]]
