"""A signature laid over a specimen, or a copy over what it matches, as the window and the report show it."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from samehand.cases.items import Side
from samehand.evidence.explain.pictures import superimposed_box, superimposed_picture
from samehand.evidence.explain.values import Superimposition
from samehand.ink.values import Ink
from samehand_app.presentation.case_words import page_names
from samehand_app.presentation.colours import LOWER, ON_PAPER, UPPER, rgb_of
from samehand_app.presentation.painting import image_of


def counterpart_names(found: Superimposition, known: Side) -> list[str]:
    """Several signatures on one page are numbered in reading order."""
    pages, samples = page_names(known), [each.form.sample for each in found.counterparts]
    return [
        pages[sample] + f", no. {samples[:place].count(sample) + 1}" * (samples.count(sample) > 1)
        for place, sample in enumerate(samples)
    ]


def laid_image(found: Superimposition, place: int, questioned: Sequence[Ink], known: Sequence[Ink]) -> QImage:
    colours = rgb_of(LOWER), rgb_of(UPPER)
    inks = questioned[found.questioned.sample], known[found.counterparts[place].form.sample]
    pixels = superimposed_picture(found, place, *inks, colours)
    return image_of(pixels).convertToFormat(QImage.Format.Format_RGB32)


def paint_places(painter: QPainter, found: Superimposition, frame: QRectF, weight: float) -> None:
    """Over a `laid_image` that fills `frame`. They are no evidence, so they take no side's colour."""
    box = superimposed_box(found)
    scale = frame.width() / box.width
    painter.setPen(QPen(QColor(ON_PAPER.muted), weight, Qt.PenStyle.DashLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for place in found.outside:
        centre = frame.topLeft() + QPointF(place.x - box.x, place.y - box.y) * scale
        painter.drawEllipse(centre, place.radius * scale, place.radius * scale)


def how_to_read(found: Superimposition, place: int) -> str:
    aligned = "The known writing is turned and scaled to fit; strokes that coincide are dark."
    if found.copy:
        return aligned + " No one writes so alike twice." * (place == found.closest)
    if not found.outside:
        return f"{aligned} No place falls outside the specimens' range, which is no evidence by itself."
    return (
        f"{aligned} Circles point to places outside the specimens' range. About half of genuine signatures "
        "have some: look there, but do not count them as evidence."
    )
