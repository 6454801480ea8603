"""Distances between all rows of two tables of profiles."""

import numpy as np

from samehand.arrays import Floats

_BLOCK_BYTES = 1 << 22
"""The working table of `chi_square` stays in the processor's cache."""
_BUFFER = 256
"""NumPy copies rows that are shorter than its buffer before it adds to them, which takes a third longer."""
_MANY_PAIRS = 1_000_000
"""From here `chi_square` works in single precision: twice as fast, and right to five decimals."""
_MANY_TERMS = 100_000
"""From here `city_block` loads SciPy, which is faster but takes 40 MB."""


@np.errstate()  # Confines the size of the buffer to this call.
def chi_square(questioned: Floats, known: Floats) -> Floats:
    """The sum over bins of (q - k)² / (q + k), for non-negative profiles: n x m.

    A term equals k - 3q + 4q² / (q + k), so only the bins that the questioned profile fills need a
    division, and their sum is a matrix product.
    """
    np.setbufsize(_BUFFER)
    precision = np.float32 if len(questioned) * len(known) >= _MANY_PAIRS else np.float64
    width = max(1, _BLOCK_BYTES // (np.dtype(precision).itemsize * known.shape[1]))
    blocks: list[tuple[slice, Floats]] = [
        (slice(start, start + width), np.ascontiguousarray(known[start : start + width].T, precision))
        for start in range(0, len(known), width)
    ]
    distances = np.empty((len(questioned), len(known)))
    for row, profile in zip(distances, questioned, strict=True):
        bins = np.flatnonzero(profile)
        shares = profile[bins].astype(precision)
        weights, column = 4 * shares * shares, shares[:, None]
        for span, block in blocks:
            table = block.take(bins, axis=0)
            table += column
            row[span] = weights @ np.divide(1, table, out=table)
    distances += known.sum(axis=1, dtype=np.float64)
    distances -= 3 * questioned.sum(axis=1, dtype=np.float64, keepdims=True)
    # Rounding errors would otherwise put equal profiles a little above or below zero.
    return np.maximum(distances.round(12, out=distances), 0.0, out=distances)


def city_block(questioned: Floats, known: Floats) -> Floats:
    """The sum over bins of |q - k|: n x m."""
    if len(questioned) * known.size < _MANY_TERMS:
        terms = np.abs(np.subtract(questioned[:, None], known, dtype=np.float64))
        return terms.cumsum(axis=2)[..., -1]  # Added in SciPy's order, so both round alike.
    from scipy.spatial.distance import cdist

    return cdist(questioned, known, "cityblock")
