"""Why the ink may not be handwriting: the network is unsure of it, or its letters repeat exactly."""

from collections.abc import Sequence

import cv2
import numpy as np

from samehand.arrays import Floats
from samehand.ink.description import described
from samehand.ink.strokes.network import MARK_CELL, REDUCTION, Mark
from samehand.ink.strokes.paper import shrunk
from samehand.ink.values import Line, Strokes

UNSURE, MOST_UNSURE = 204, 0.3
"""The chance of handwriting, of 255, below which a pixel is unsure, and the share of the ink that may be."""
TWIN, MOST_TWINS, FEWEST_TWINS = 0.985, 0.2, 6
"""The correlation of two patches that are one glyph, and the share and number of such that make a font."""
PATCH = 15
"""Samples along each side of a patch, which holds about one letter."""
MOST_PATCHES = 500
MAY_BE_OTHER_MARKS = (
    "Much of the ink may be print, a pattern or other marks. Mark the region that is handwritten, or "
    "exclude them."
)
FONT = "The letters repeat exactly, so this is a font that imitates handwriting, and no one's hand."


def doubts_about(lines: Sequence[Line], strokes: Strokes) -> tuple[str, ...]:
    if not lines:
        return ()
    return (
        (FONT,)
        if twins(lines) > MOST_TWINS
        else (MAY_BE_OTHER_MARKS,) * (unsure_share(lines, strokes) > MOST_UNSURE)
    )


def unsure_share(lines: Sequence[Line], strokes: Strokes) -> float:
    """Where a stroke crosses a rule, the doubt is only about its edge, and does not count."""
    parts = []
    for line in lines:
        y, x = np.nonzero(line.mask[::3, ::3])
        y, x = line.box.y + 3 * y, line.box.x + 3 * x
        clear = strokes.marks[y // MARK_CELL, x // MARK_CELL] != Mark.RULES
        parts.append(clear & (strokes.certainty[y // REDUCTION, x // REDUCTION] < UNSURE))
    return float(np.count_nonzero(np.concatenate(parts)) / max(sum(map(len, parts)), 1))


def twins(lines: Sequence[Line]) -> float:
    """The share of letter-sized patches that have an exact twin elsewhere; 0 if those are too few to tell."""
    fullest = sorted(lines, key=lambda line: -line.area)
    size, patches = described(fullest[0]).course.size, list[Floats]()
    while fullest and sum(map(len, patches)) < MOST_PATCHES:
        patches.append(_patches(fullest.pop(0), size))
    rows = np.concatenate(patches)[:MOST_PATCHES]
    found = np.count_nonzero((rows @ rows.T - np.eye(len(rows), dtype=np.float32) > TWIN).any(axis=1))
    return found / len(rows) * (found >= FEWEST_TWINS) if len(rows) else 0.0


def _patches(line: Line, size: float) -> Floats:
    """Unit vectors of the ink around its densest points, which a glyph has at the same places each time."""
    factor = 2 if size > 8 else 1
    ink = np.pad(shrunk(line.level.mask * np.uint8(255), factor), 2).astype(np.float32)
    size /= factor
    dense = cv2.GaussianBlur(ink, (0, 0), 0.5 * size)
    y, x = np.nonzero(
        (dense >= cv2.dilate(dense, np.ones((int(size) | 1,) * 2, np.uint8))) & (dense > dense.max() / 2)
    )
    inside = (y > 0) & (y < len(dense) - 1) & (x > 0) & (x < dense.shape[1] - 1)
    y, x = y[inside], x[inside]
    if not len(y):
        return np.zeros((0, PATCH**2), np.float32)

    def between(before: Floats, after: Floats) -> Floats:
        return np.asarray((before - after) / (2 * (before + after - 2 * dense[y, x]) - 1e-6))

    down, across = (np.indices((PATCH, PATCH)).reshape(2, -1) - PATCH // 2) * (4.2 * size / PATCH)
    columns = (x + between(dense[y, x - 1], dense[y, x + 1]))[:, None] + across
    rows = (y + between(dense[y - 1, x], dense[y + 1, x]))[:, None] + down
    soft = cv2.GaussianBlur(ink, (0, 0), 0.14 * size)
    patches = cv2.remap(soft, columns.astype(np.float32), rows.astype(np.float32), cv2.INTER_LINEAR)
    patches = (patches - patches.mean(axis=1, keepdims=True)) * np.exp(
        -((np.hypot(down, across) / (2 * size)) ** 2)
    )
    return np.asarray(patches / (np.linalg.norm(patches, axis=1, keepdims=True) + 1e-6), np.float32)
