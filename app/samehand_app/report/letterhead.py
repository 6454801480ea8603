"""The lab's name, address and logo at the head of a document."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QImageReader

from samehand.errors import InputError
from samehand_app.report.document import CAPTION, LEAD, WIDTH, Cell, Part, Picture, Table, Text
from samehand_app.report.drawings import png_bytes
from samehand_app.report.lab import Lab, lab_path

LOGO_ROOM = QSizeF(520, 190)
LOGO_PIXELS = QSize(1230, 450)
"""600 dpi in that room."""
_KEEP = Qt.AspectRatioMode.KeepAspectRatio


def letterhead(lab: Lab) -> list[Part]:
    lines = (lab.name, replace(LEAD, below=0)), (lab.address, CAPTION)
    words = [Text(line, style) for line, style in lines if line.strip()]
    if not lab.logo:
        return [Table((), [[words]], [1])] if words else []
    image = QImage.fromData(lab.logo)
    if image.isNull():
        raise InputError(f"{lab_path()}: the lab's logo is damaged")
    size = QSizeF(image.size()).scaled(LOGO_ROOM, _KEEP)
    place = QRectF(0, 0, size.width(), size.height())
    logo = Picture(size.width(), size.height(), lambda painter: painter.drawImage(place, image))
    row: list[Cell] = [words, logo]
    return [Table((), [row], (WIDTH - size.width() - 2, size.width() + 2))]


def read_logo(path: Path) -> bytes:
    """A picture as a PNG that is no larger than the letterhead can show."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    image = reader.read()
    if image.isNull():
        raise InputError(f"{path}: cannot be read as a picture: {reader.errorString().lower()}")
    if image.size().boundedTo(LOGO_PIXELS) != image.size():
        image = image.scaled(LOGO_PIXELS, _KEEP, Qt.TransformationMode.SmoothTransformation)
    return png_bytes(image)
