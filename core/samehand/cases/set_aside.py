"""What was set aside on a page, in the four classes that the window and the report tint."""

from collections.abc import Iterator

import cv2
import numpy as np

from samehand.arrays import Mask
from samehand.ink.strokes.network import MARK_CELL, Mark
from samehand.ink.values import Box, Strokes

COLOURS = {
    "rules": (227, 203, 0),
    "print, stamps": (240, 130, 40),
    "ground, show-through": (86, 190, 233),
    "stains, other": (204, 150, 200),
}
"""All are lighter than the ink that is used, so that they differ from it without colour too."""
_MARKS = (Mark.RULES,), (Mark.PRINT, Mark.STAMP), (Mark.PATTERN, Mark.TINT, Mark.SHOW_THROUGH)
_CLASSES = np.array([next((n for n, own in enumerate(_MARKS) if mark in own), len(_MARKS)) for mark in Mark])


def by_class(strokes: Strokes) -> Iterator[tuple[str, Box, Mask]]:
    """Each class that is on the page, with its mask cut to a box."""
    height, width = strokes.set_aside.shape
    classes = _CLASSES.astype(np.uint8)[strokes.marks].repeat(MARK_CELL, 1).repeat(MARK_CELL, 0)
    for number, name in enumerate(COLOURS):
        mask = strokes.set_aside & (classes[:height, :width] == number)
        if (box := Box(*cv2.boundingRect(mask.view(np.uint8)))).area:
            yield name, box, mask[box.slices].copy()
