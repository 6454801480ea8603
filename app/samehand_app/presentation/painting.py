"""Pixels and outlines as Qt paints them."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPolygonF

from samehand.arrays import Pixels
from samehand.ink.values import Box

_FORMATS = {
    1: QImage.Format.Format_Grayscale8,
    3: QImage.Format.Format_RGB888,
    4: QImage.Format.Format_RGBA8888,
}


def image_of(pixels: Pixels, colour_table: list[int] | None = None) -> QImage:
    """A QImage that shares the memory of contiguous grey, RGB or RGBA pixels: copy it to outlive them."""
    height, width = pixels.shape[:2]
    channels = pixels.shape[2] if pixels.ndim == 3 else 1
    kind = QImage.Format.Format_Indexed8 if colour_table else _FORMATS[channels]
    image = QImage(pixels.data, width, height, width * channels, kind)
    if colour_table:
        image.setColorTable(colour_table)
    return image


def polygon_of(shape: Box | Sequence[tuple[float, float]]) -> QPolygonF:
    if isinstance(shape, Box):
        return QPolygonF(QRectF(*shape))
    return QPolygonF([QPointF(x, y) for x, y in shape])


def corners_of(rect: QRectF) -> list[QPointF]:
    """Clockwise from the top left."""
    rect = rect.normalized()
    return [rect.topLeft(), rect.topRight(), rect.bottomRight(), rect.bottomLeft()]
