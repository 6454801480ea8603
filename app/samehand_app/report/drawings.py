"""The report's pictures, and the plots of a finding."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QBuffer, QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter, QPen

from samehand.arrays import Pixels
from samehand.evidence.explain.values import Trait
from samehand.evidence.finding import CurvePoint, Gauge
from samehand_app.presentation.colours import ON_PAPER
from samehand_app.presentation.painting import image_of, polygon_of
from samehand_app.report.document import ACCENT, INK, MUTED, RULE, Picture
from samehand_app.report.fonts import start_qt
from samehand_app.report.plots import DASHED, UNJOINED, Axis, Line, Plot, upright

PLOT_HEIGHT = 400
BACKGROUND = "#aab1bb"


def pen(colour: str, weight: float = 2) -> QPen:
    return QPen(QColor(colour), weight)


def framed(
    pixels: Callable[[], Pixels | QImage],
    width: float,
    height: float,
    over: Callable[[QPainter], object] | None = None,
) -> Picture:
    """Its pixels are made only when it is painted, so that one is in memory at a time."""

    def paint(painter: QPainter) -> None:
        frame, made = QRectF(0, 0, width, height), pixels()
        painter.drawImage(frame, made if isinstance(made, QImage) else owned(made))
        painter.setPen(pen(RULE, 1.5))
        painter.drawRect(frame)
        if over:
            painter.setClipRect(frame)
            over(painter)

    return Picture(width, height, paint)


def owned(pixels: Pixels) -> QImage:
    """A copy that outlives the pixels."""
    image = image_of(pixels)
    return image.convertToFormat(QImage.Format.Format_RGB32) if pixels.ndim == 3 else image.copy()


def png_of(picture: Picture, scale: float, maker: str = "", margin: float = 0) -> bytes:
    """`scale` is in pixels for a tenth of a millimetre."""
    start_qt()
    size = (max(1, math.ceil(scale * (side + 2 * margin))) for side in (picture.width, picture.height))
    image = QImage(next(size), next(size), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(scale, scale)
        painter.translate(margin, margin)
        picture.paint(painter)
    return png_bytes(image, maker)


def png_bytes(image: QImage, maker: str = "") -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, b"png")
    writer.setText("Software", maker)
    writer.write(image)
    return bytes(buffer.data().data())


def gauge(scale: Gauge, distance: float, threshold: float, width: float) -> Picture:
    low, high = min(scale.distances[0], distance, threshold), max(scale.distances[-1], distance, threshold)
    y = Axis("", 0, 1.08 * max(*scale.same_density, *scale.different_density) or 1, ())
    ends = (
        low if scale.same_below is None else scale.same_below,
        high if scale.different_above is None else scale.different_above,
    )
    lines = [Line(ends, (0, 0), MUTED, dash=UNJOINED, band=((0, 0), (y.high, y.high)))]
    for density, colour in (scale.same_density, ON_PAPER.same), (scale.different_density, ON_PAPER.different):
        lines.append(_area(scale.distances, density, colour))
    lines += [upright(threshold, y, INK, DASHED), upright(distance, y, INK, label="this comparison")]
    return Plot(Axis.linear("Distance", low, high), y, lines).picture(width, PLOT_HEIGHT)


def curve(points: Sequence[CurvePoint], amount: float, name: str, width: float) -> Picture:
    """The equal error rate over the amount of writing, which `name` names."""
    here, *amounts = (math.log10(max(each, 1)) for each in (amount, *(point.characters for point in points)))
    low, high, errors = (
        min(here, *amounts),
        max(here, *amounts),
        [100 * point.equal_error for point in points],
    )
    rounds = (factor * 10**power for power in range(5) for factor in (1, 2, 5))
    x = Axis(name, low, high, [(math.log10(n), str(n)) for n in rounds if low <= math.log10(n) <= high])
    y = Axis.linear("", 0, 1.1 * max(0.1, *errors), "%")
    lines = _area(amounts, errors, ACCENT), upright(here, y, INK, label=f"this comparison: {amount:.0f}")
    return Plot(x, y, lines).picture(width, PLOT_HEIGHT)


def trait_strip(trait: Trait, width: float, height: float) -> Picture:
    """A tick for each background writer, with the questioned value above and the known ones below."""
    above = [] if trait.questioned is None else [trait.questioned]
    below = [value for value in trait.known if value is not None]
    values = [*trait.population, *above, *below] or [0.0]
    low, span = min(values), max(values) - min(values) or 1

    def x(value: float) -> float:
        return 10 + (width - 20) * (value - low) / span

    def paint(painter: QPainter) -> None:
        middle = height / 2
        painter.setPen(pen(BACKGROUND, 1.2))
        painter.drawLines([QLineF(at, middle - 7, at, middle + 7) for at in map(x, trait.population)])
        painter.setPen(Qt.PenStyle.NoPen)
        for marked, colour, way in ((above, ON_PAPER.questioned, -1), (below, ON_PAPER.known, 1)):
            painter.setBrush(QColor(colour))
            for at in map(x, marked):
                tip, base = middle + 6 * way, middle + 22 * way
                painter.drawPolygon(polygon_of([(at, tip), (at - 10, base), (at + 10, base)]))

    return Picture(width, height, paint)


def _area(xs: Sequence[float], ys: Sequence[float], colour: str) -> Line:
    return Line(xs, ys, colour, 3, band=([0] * len(xs), ys))
