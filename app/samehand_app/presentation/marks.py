"""Arrows, numbers, labels, rulers and angles, drawn alike on a page, in a clip and in a chart."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPen

from samehand.cases.bench_records import Observation, Shape
from samehand.cases.case import Case
from samehand.cases.clips import clip_pixels, superimposed_pixels
from samehand.cases.observations import MM_PER_INCH, clip_size, marks_in
from samehand_app.presentation.colours import LOWER, MARK, ON_PAPER, UPPER, rgb_of, tinted
from samehand_app.presentation.observation_words import reading_of
from samehand_app.presentation.painting import image_of, polygon_of

UNIT = 0.24
"""Marks are laid out in units that are a pixel on the screen, and so many millimetres in print."""
_HEAD, _TICK, _ARC, _TEXT, _DISC = 11, 5, 24, 12, 9


def font_of(size: float, bold: bool = False) -> QFont:
    """Of this many units, whatever the device's resolution."""
    font = QFont()
    font.setPixelSize(round(size))
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def paint_mark(
    painter: QPainter,
    shape: Shape,
    points: Sequence[QPointF],
    text: str,
    within: QRectF,
    chosen: bool = False,
) -> None:
    """In units, with a white edge that shows on any paper. Its text is kept `within` a rectangle."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    path, width = _outline(shape, points), (1.0 if shape == "clip" else 1.7) + 1.3 * chosen
    for colour, extra in (tinted("#ffffff", 0.75), 1.6), (QColor(MARK), 0):
        round_ends = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
        painter.strokePath(path, QPen(colour, width + extra, *round_ends))
    if text:
        painter.setFont(font_of(_TEXT, bold=shape == "number"))
        tag = tag_of(shape, points, text)
        if tag.intersects(within) or within.contains(points[-1]):
            tag.moveRight(min(tag.right(), within.right()))
            tag.moveBottom(min(tag.bottom(), within.bottom()))
            tag.moveTopLeft(QPointF(max(tag.left(), within.left()), max(tag.top(), within.top())))
        filled, radius = chosen or shape == "number", _DISC if shape == "number" else 2
        painter.setPen(QPen(QColor("#ffffff" if filled else MARK), 0.8))
        painter.setBrush(QColor(MARK) if filled else tinted("#ffffff", 0.9))
        painter.drawRoundedRect(tag, radius, radius)
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()


def tag_of(shape: Shape, points: Sequence[QPointF], text: str) -> QRectF:
    """Where a mark's text stands, clear of what it points at."""
    width = QFontMetricsF(font_of(_TEXT, bold=shape == "number")).horizontalAdvance(text)
    tag = QRectF(0, 0, max(width + 8, 2 * _DISC), 2 * _DISC)
    if shape == "clip":
        tag.moveBottomLeft(points[0])
    elif shape in ("ruler", "angle"):
        tag.moveBottomLeft(points[-1] + QPointF(_TICK, -_TICK))
    else:
        tag.moveCenter(points[0])
    return tag


def paint_clip(painter: QPainter, case: Case, clip: Observation, target: QRectF, dpi: float) -> None:
    """A clip with its marks, in a frame given in units. `dpi` is the pixels to an inch of the original."""
    scale = target.width() / clip_size(case, clip)[0]
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(target, clip_image(case, clip, dpi))
    painter.setPen(QPen(QColor(ON_PAPER.border), 0.6))
    painter.drawRect(target)
    painter.setClipRect(target, Qt.ClipOperation.IntersectClip)
    for mark, points in marks_in(case, clip):
        at = [target.topLeft() + QPointF(x, y) * scale for x, y in points]
        paint_mark(painter, mark.shape, at, reading_of(case, mark), target)
    painter.restore()


def clip_image(case: Case, clip: Observation, dpi: float) -> QImage:
    """Without its marks. It decodes the scan, so keep it off the window's thread."""
    if clip.upper:
        return image_of(superimposed_pixels(case, clip, dpi, (rgb_of(LOWER), rgb_of(UPPER)))).copy()
    return image_of(clip_pixels(case, clip, dpi)).copy()


def blank_image(width: float, height: float, dpi: float) -> QImage:
    """White, of this size in units, and stating its resolution."""
    scale = UNIT * dpi / MM_PER_INCH
    image = QImage(max(round(width * scale), 1), max(round(height * scale), 1), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    image.setDotsPerMeterX(round(1000 * dpi / MM_PER_INCH))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image


def _outline(shape: Shape, points: Sequence[QPointF]) -> QPainterPath:
    path = QPainterPath()

    def through(*corners: QPointF) -> None:
        path.addPolygon(polygon_of([(each.x(), each.y()) for each in corners]))

    line = QLineF(points[-2], points[-1]) if len(points) > 1 else QLineF()
    if len(points) > 1:
        through(*points, *(points[:1] if shape == "clip" else ()))
    if shape == "arrow":
        left, right = (QLineF.fromPolar(_HEAD, line.angle() + turn).p2() for turn in (155, -155))
        through(points[1] + left, points[1], points[1] + right)
    elif shape == "ruler":
        tick = QLineF.fromPolar(_TICK, line.angle() + 90).p2()
        for end in points:
            through(end - tick, end + tick)
    elif shape == "angle":
        radius, base = min(_ARC, line.length() / 2), QLineF(points[1], points[0]).angle()
        circle = QRectF(points[1] - QPointF(radius, radius), points[1] + QPointF(radius, radius))
        path.arcMoveTo(circle, base)
        path.arcTo(circle, base, (line.angle() - base) % 180)
    return path
