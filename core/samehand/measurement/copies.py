"""Whether two pages show the very same strokes, even rescanned, turned, rescaled, cropped or wiped.

Corners of the ink are matched to find the one turn, scale and shift that could lay one page on the other, or
the one perspective, as of a photograph. The ink must then coincide, stroke for stroke, which no one
achieves by writing a text twice.
"""

from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from samehand.arrays import Floats, Pixels
from samehand.ink.description import described
from samehand.ink.geometry import flipped, scaling
from samehand.ink.values import Box, Ink, mask_of
from samehand.measurement.words import may_share_strokes

SIZE = 4.4
"""Of the writing in a sketch, which makes an ordinary hand's 100 dpi."""
_SHADES = 9
"""So few compress well."""
_PATCH = 25
"""Pixels of a sketch around a corner: about three letters, and little of the lines above and below."""
_CORNERS = 4000
_TRIED = 400
"""Corners of the smaller writing that are looked for in the larger."""
_LEAST_MATCHES = 6
_LEAST_FOR_VIEW = 16
"""Matches that bear out a perspective or a stretch, which has twice as many ways to fit by chance."""
_REACH = 2.5
"""Pixels of a sketch by which a match may miss."""
_TILE = 24
_LEAST_CORRELATION = 0.85
_MOST_OF_IT = 0.7
"""The share of the smaller writing that makes a copy. A word written twice has reached 0.45."""
_PART_OF_IT, _LEAST_TILES = 0.15, 14
"""A smaller share is enough where it fills this many tiles, or about as many letters."""


class Overlap(NamedTuple):
    """The ink of the smaller writing that coincides with the other's."""

    share: float = 0.0
    tiles: int = 0


class _Corners(NamedTuple):
    points: Floats
    descriptors: Pixels
    ink: float


def sketch(ink: Ink, flip: int = 0) -> bytes:
    """A small picture of some ink, as PNG, with its writing at about one size and under this of `FLIPS`."""
    reduction, box = _reduction(ink), ink.box
    width, height = -(-box.width // reduction), -(-box.height // reduction)
    mask = mask_of(ink.lines, Box(box.x, box.y, width * reduction, height * reduction))
    small = cv2.resize(mask * np.uint8(_SHADES), (width, height), interpolation=cv2.INTER_AREA)
    return cv2.imencode(".png", flipped(small, flip))[1].tobytes()


def is_copy(first: tuple[bytes, bytes], second: tuple[bytes, bytes]) -> bool:
    """Whether two pages, each given as its forms and its sketch, share much of the smaller one's strokes."""
    if first[1] == second[1]:
        return True
    share, tiles = overlap(first[1], second[1]) if may_share_strokes(first[0], second[0]) else Overlap()
    return share >= _MOST_OF_IT or (share >= _PART_OF_IT and tiles >= _LEAST_TILES)


def overlap(first: bytes, second: bytes) -> Overlap:
    return max((each for each, _ in _fits(first, second)), default=Overlap())


def copy_laid_over(questioned: Ink, known: Ink, flips: tuple[int, int]) -> Floats | None:
    """The homography from the known page's pixels to the questioned page's under which most ink coincides."""
    sketches = sketch(questioned, flips[0]), sketch(known, flips[1])
    fits = [(Overlap(), np.eye(3))] if sketches[0] == sketches[1] else _fits(*sketches)
    if not fits:
        return None
    motion = max(fits, key=lambda fit: fit[0])[1]
    first, second = map(_into_picture, (questioned, known), sketches, flips)
    matrix: Floats = np.linalg.inv(motion @ first) @ second
    return matrix


def _reduction(ink: Ink) -> int:
    return max(round(described(max(ink.lines, key=lambda line: line.area)).course.size / SIZE), 1)


def _into_picture(ink: Ink, sketched: bytes, flip: int) -> Floats:
    """The matrix from a page's pixels to those of its sketch's picture."""
    shrink, (height, width), margin = 1 / _reduction(ink), _picture(sketched).shape, _PATCH + 8
    matrix = scaling(shrink, shrink)
    matrix[:2, 2] += margin - shrink * np.array(ink.box[:2])
    for axis, side, flips in (0, width, (1, 2)), (1, height, (1, 3)):
        if flip in flips:
            matrix[axis] = (0, 0, side - 1) - matrix[axis]
    return matrix


def _fits(first: bytes, second: bytes) -> list[tuple[Overlap, Floats]]:
    """Each plausible homography from the first sketch's picture to the second's, with what then coincides."""
    small, large = sorted((first, second), key=lambda each: _corners(each).ink)
    few, many = _corners(small), _corners(large)
    if min(len(few.points), len(many.points)) < _LEAST_MATCHES:
        return []
    tried = np.unique(np.linspace(0, len(few.points) - 1, _TRIED).astype(np.intp))
    matches = cv2.BFMatcher(cv2.NORM_HAMMING).match(few.descriptors[tried], many.descriptors)
    best = sorted(matches, key=lambda match: match.distance)[: max(len(matches) // 3, 30)]
    here = few.points[tried[[match.queryIdx for match in best]]]
    there = many.points[[match.trainIdx for match in best]]
    motion, agreeing = cv2.estimateAffinePartial2D(here, there, ransacReprojThreshold=_REACH, maxIters=500)
    if (
        motion is None
        or np.count_nonzero(agreeing) < _LEAST_MATCHES
        or not 0.3 < np.hypot(*motion[0, :2]) < 3
    ):
        return []
    motions = [np.vstack([motion, (0, 0, 1)])]
    view, agreeing = cv2.findHomography(here, there, cv2.USAC_FAST, _REACH, maxIters=500)
    if view is not None and np.count_nonzero(agreeing) >= _LEAST_FOR_VIEW:
        motions.append(view)
    picture, other = _picture(small), _picture(large)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    laid_over = (cv2.warpPerspective(other, each, picture.shape[::-1], flags=flags) for each in motions)
    return [
        (_coinciding(picture, np.asarray(each, np.uint8)), way if small is first else np.linalg.pinv(way))
        for each, way in zip(laid_over, motions, strict=True)
    ]


def _coinciding(picture: Pixels, other: Pixels) -> Overlap:
    """The ink of `picture` in tiles where the two correlate."""
    rows, columns = (max(1, round(side / _TILE)) for side in picture.shape)

    def means(values: Floats) -> Floats:
        return np.asarray(cv2.resize(values, (columns, rows), interpolation=cv2.INTER_AREA), np.float32)

    first, second = picture.astype(np.float32), other.astype(np.float32)
    ink = means(first)
    cosines = means(first * second) / np.sqrt(means(first * first) * means(second * second) + 1e-6)
    shared = ink[cosines >= _LEAST_CORRELATION]
    return Overlap(float(shared.sum() / ink.sum()), int(np.count_nonzero(shared > ink.max() / 4)))


def _picture(sketch: bytes) -> Pixels:
    shades = np.asarray(cv2.imdecode(np.frombuffer(sketch, np.uint8), cv2.IMREAD_GRAYSCALE), np.uint8)
    padded = np.pad(shades * np.uint8(255 // _SHADES), _PATCH + 8)
    return np.asarray(cv2.GaussianBlur(padded, (3, 3), 0.7), np.uint8)


@lru_cache(maxsize=512)
def _corners(sketch: bytes) -> _Corners:
    picture = _picture(sketch)
    finder = cv2.ORB.create(_CORNERS, 1.25, 3, edgeThreshold=_PATCH - 6, patchSize=_PATCH, fastThreshold=30)
    corners, descriptors = finder.detectAndCompute(picture, None)
    points = np.array([corner.pt for corner in corners], np.float32)
    return _Corners(points, np.asarray(descriptors), float(cv2.sumElems(picture)[0]))
