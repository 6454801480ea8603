"""Plain measures of a line's pen, which condition the ratio."""

import numpy as np

from samehand.ink.values import Line
from samehand.remembered import remembered

USUAL_SIZE = 13.0
"""`Course.size` of an ordinary hand, in pixels at 300 dpi."""


@remembered
def path_length(line: Line) -> float:
    """In pixels. A slanted outline has more pixel edges than length: 4 / pi as many, over all directions."""
    mask = np.pad(line.mask, 1)
    return (
        (np.count_nonzero(mask[1:] != mask[:-1]) + np.count_nonzero(mask[:, 1:] != mask[:, :-1])) * np.pi / 8
    )
