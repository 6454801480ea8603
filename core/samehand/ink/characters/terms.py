"""What is counted along a line to estimate its characters. Every term is a sum, so it grows with the text."""

import cv2
import numpy as np
from cv2.typing import MatLike

from samehand.arrays import Floats, Mask

REACHES = (2, 4, 7, 12)
"""Contour steps over which direction is taken: from a stroke's wobble to a whole letter."""
STRIP = 32
"""Half-size pixels: a stretch over which even a sloping line is level."""
DOT = 12
"""Contour points, beyond those of the pen's own tip, below which a mark is a dot."""


def line_terms(half: Mask) -> Floats:
    """The terms of one line's ink, given at half size. The first is the strokes crossed along its middle."""
    ink = cv2.copyMakeBorder(
        half.view(np.uint8), 1, 1, 1, 1 + -(half.shape[1] + 1) % STRIP, cv2.BORDER_CONSTANT
    )
    return np.array([*_crossings(ink > 0), *_outlines(ink)], np.float64)


def _crossings(ink: Mask) -> list[float]:
    entered = (ink[:, 1:] > ink[:, :-1]).view(np.uint8)
    strips = cv2.resize(
        entered * np.uint8(STRIP), (entered.shape[1] // STRIP, len(entered)), interpolation=cv2.INTER_AREA
    )
    rows = cv2.blur(strips.astype(np.float32), (1, 5), borderType=cv2.BORDER_CONSTANT)
    peak, total = rows.max(axis=0), rows.sum(axis=0)
    runs = cv2.reduce((ink[1:] > ink[:-1]).view(np.uint8), 0, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel()
    inked = runs > 0
    return [
        float(peak.sum()),
        float(total.sum()),
        float((np.square(rows).sum(axis=0) / (total + 1)).sum()),
        float(np.count_nonzero(ink)),
        float(runs.sum()),
        float(np.count_nonzero(inked)),
        float(np.count_nonzero(runs > 1)),
        float(np.count_nonzero(runs > 2)),
        float(np.count_nonzero(inked[1:] > inked[:-1])),
        float(np.count_nonzero(peak)),
    ]


def _outlines(ink: MatLike) -> list[float]:
    contours, tree = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    lengths = np.array([len(contour) for contour in contours])
    outer = tree[0, :, 3] < 0
    large = lengths > DOT + 6 * np.count_nonzero(ink) / lengths.sum()
    terms = [outer & large, outer & ~large, ~outer & (lengths > DOT), outer & (lengths > 8 * DOT)]
    sums = [float(np.count_nonzero(term)) for term in terms] + [float(np.sqrt(lengths[outer]).sum())]
    x, y = np.concatenate(contours)[:, 0].T.astype(np.float32)
    last = np.cumsum(lengths) - 1
    following = np.arange(1, len(x) + 1)
    following[last] = last + 1 - lengths
    counted = np.repeat(large, lengths)
    ahead, taken = following, 1
    for reach in REACHES:
        for _ in range(reach - taken):
            ahead = following.take(ahead)
        taken = reach
        dx, dy = x.take(ahead) - x, y.take(ahead) - y
        for change in (dy, dx):
            sign = change.compress(counted & (np.abs(change) > reach / 3)) > 0
            sums.append(float(np.count_nonzero(sign[1:] != sign[:-1])))
        sums += [float(np.abs(change).sum()) / reach for change in (dx, dy)]
        sums.append(float(np.abs(dx * dy.take(ahead) - dy * dx.take(ahead)).sum()) / reach**2)
    return sums
