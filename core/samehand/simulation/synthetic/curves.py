"""Pen paths as cubic Bézier curves. A point is the complex number x + iy."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Curves = NDArray[np.complex128]
"""n x 4: each row is the start, the two handles and the end of one curve."""

_STEPS = np.linspace(0, 1, 7)[:, None]
_BERNSTEIN = np.array([1, 3, 3, 1]) * _STEPS ** np.arange(4) * (1 - _STEPS) ** np.arange(3, -1, -1)


class Glyph(NamedTuple):
    curves: Curves
    last: int
    """The last curve before the pen first lifts, from which a join leaves."""


def glyph_from(form: str, roundness: float) -> Glyph:
    """The path of a form in `alphabet`'s notation. A `roundness` of 0 gives straight lines, 1 full arcs."""
    strokes = []
    for stroke in form.split(";"):
        pieces = []
        points: list[complex] = []
        for piece in stroke.split("/"):
            points = points[-1:] + [complex(*map(float, point.split(","))) for point in piece.split()]
            pieces.append(_through(np.array(points), roundness))
        strokes.append(np.concatenate(pieces))
    return Glyph(np.concatenate(strokes), len(strokes[0]) - 1)


def _through(points: Curves, roundness: float) -> Curves:
    chords = np.diff(points)
    along = np.sign(chords)
    heading = np.concatenate([along[:1], np.sign(along[:-1] + along[1:]), along[-1:]])
    if len(chords) > 1:
        # Mirroring the neighbour's heading in the chord makes each end an arc.
        heading[[0, -1]] = along[[0, -1]] ** 2 / heading[[1, -2]]
    reach = np.abs(chords) * roundness * 0.37
    starts, ends = points[:-1], points[1:]
    return np.stack([starts, starts + reach * heading[:-1], ends - reach * heading[1:], ends], axis=1)


def join(before: Glyph, after: Glyph) -> Curves | None:
    """The line from one letter into the next; None where the first ends going backwards."""
    handle, start = map(complex, before.curves[before.last, 2:])
    end, next_handle = map(complex, after.curves[0, :2])
    leaving, entering = (start - handle) / abs(start - handle), (next_handle - end) / abs(next_handle - end)
    if leaving.real < -0.3 or end.real <= start.real:
        return None
    if leaving.imag < -0.7:
        leaving = 1
    if entering.real < 0 or entering.imag < -0.7:
        # The pen arrives along the letter's first stroke, stops, and retraces it.
        entering = -entering
    reach = min(abs(end - start) / 3, end.real - start.real)
    return np.array([[start, start + reach * leaving, end - reach * entering, end]])


def points_on(curves: Curves) -> Curves:
    """A row of points along each curve, close enough to be drawn as straight steps."""
    return np.asarray(curves @ _BERNSTEIN.T)
