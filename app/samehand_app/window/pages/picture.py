"""Pixels made ready for painting at any zoom. Make them in the worker: an A4 page takes tens of ms."""

import math
from dataclasses import dataclass, field

import numpy as np
from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from samehand.arrays import Mask, Pixels
from samehand_app.presentation.painting import image_of

_HALVINGS = 4
"""Enough to show an A3 page in a small view without skipping pixels, which would break thin strokes."""


@dataclass(frozen=True, eq=False)
class Picture:
    """An image and its successive halvings."""

    levels: tuple[Pixels | Mask, ...] = field(repr=False)

    @property
    def rect(self) -> QRectF:
        height, width = self.levels[0].shape[:2]
        return QRectF(0, 0, width, height)

    def paint(self, painter: QPainter, target: QRectF, colour_table: list[int] | None = None) -> None:
        """Draw the smallest level that still has a pixel for each of the screen's."""
        to_device = painter.deviceTransform()
        zoom = math.hypot(to_device.m11(), to_device.m12()) * target.width() / self.rect.width()
        level = min(max(int(-math.log2(zoom)), 0), len(self.levels) - 1)
        pixels = self.levels[level]
        if colour_table and pixels.dtype == np.bool_:
            colour_table = [colour_table[0], colour_table[-1]]
        painter.drawImage(target, image_of(pixels.view(np.uint8), colour_table))


def picture_of(pixels: Pixels | Mask) -> Picture:
    """The picture of grey, RGB or RGBA pixels, or of a mask, whose halvings then hold its coverage."""
    levels: list[Pixels | Mask] = [np.require(pixels, requirements="C")]
    image = Image.fromarray(levels[0] * np.uint8(255) if pixels.dtype == np.bool_ else levels[0])
    for _ in range(_HALVINGS):
        image = image.reduce(2)
        levels.append(np.asarray(image))
    return Picture(tuple(levels))
