"""Choosing the grid of pixels on which to draw a PDF page, so that its scan is not resampled."""

from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from samehand.arrays import Floats
from samehand.scans.limits import check_size, reduction_for

POINTS_AN_INCH = 72
DRAWING_DPI = 300
"""For pages whose detail is not in a scan of known resolution."""
SMALLEST_SCAN = 0.25
"""An image below this share of the largest one's area is a logo or a stamp, and does not set the grid."""
LOGO_INCHES = 2
"""Nor does an image whose longer side is below this, on a page that is much larger."""
BACKGROUND_DPI = 190
"""Scanners keep the background layer below this, and the text in a finer mask that PDFium does not list."""
A3_POINTS = 842 * 1191
MANY_PATHS = 20
"""More than a frame and crop marks: the page has drawing of its own."""
INSET = 0.3
"""In pixels: more than the rounding of a PDF's coordinates."""
_FINE = 1 << 24


class Grid(NamedTuple):
    """Pixel = point x `scale` + `shift`, where points run right and down the page as it is shown."""

    size: tuple[int, int]
    scale: tuple[float, float]
    shift: tuple[float, float]
    density: tuple[float, float]
    reduction: int
    images: list[tuple[slice, slice]]
    """The rows and columns that each image covers."""


class _Placed(NamedTuple):
    """An image on the page as it is shown; each array is across and down."""

    corner: Floats
    points: Floats
    pixels: Floats

    @property
    def area(self) -> float:
        return float(self.points.prod())

    @property
    def density(self) -> Floats:
        return self.pixels / self.points * POINTS_AN_INCH


def grid_of(page: pdfium.PdfPage, images: list[pdfium.PdfImage], unit: float, native: bool) -> Grid:
    """PDFium takes no notice of the page's `unit`, which is the true length of one of its points."""
    sheet, inch = np.array(page.get_size()), POINTS_AN_INCH / unit
    logo = min(LOGO_INCHES * inch, sheet.max() / 2)
    placed = [_placed(page, image) for image in images]
    placed = [image for image in placed if image.area > 0]
    largest = max((image.area for image in placed), default=0)
    scans = [
        image for image in placed if image.area >= SMALLEST_SCAN * largest and image.points.max() >= logo
    ]
    finest = max(scans, key=lambda image: (round(image.density.max()), image.area), default=None)
    if finest is None or (
        finest.density.max() / unit < BACKGROUND_DPI
        and (sheet * unit).prod() <= A3_POINTS
        and _is_layered(page, placed)
    ):
        finest = _Placed(np.zeros(2), sheet, np.maximum(1, np.rint(sheet * DRAWING_DPI / inch)))

    full_size = np.rint(sheet * finest.pixels / finest.points)
    check_size(*map(int, full_size))
    reduction = reduction_for(*map(int, full_size))
    scale = finest.pixels / finest.points / reduction
    shift = np.rint(finest.corner * scale) - finest.corner * scale
    finer = reduction if native else 1
    scale, shift, (width, height) = scale * finer, shift * finer, map(int, full_size // reduction * finer)
    boxes = [np.array([image.corner, image.corner + image.points]) * scale + shift for image in placed]
    covered = [(slice(*box[:, 1]), slice(*box[:, 0])) for box in np.rint(boxes).clip(0).astype(int)]
    return Grid(
        (width, height), _pair(scale), _pair(shift), _pair(finest.density / unit), reduction // finer, covered
    )


def snap(page: pdfium.PdfPage, image: pdfium.PdfImage, grid: Grid) -> None:
    """Moves an image's edges inwards. PDFium rounds them outwards, and would stretch it by a pixel."""
    lengths = np.linalg.norm(np.diff(_corners(page, image), axis=0) * grid.scale, axis=1)
    if lengths.min() > 1:
        down, across = INSET / lengths
        inset = pdfium.PdfMatrix(1 - 2 * across, 0, 0, 1 - 2 * down, across, down)
        image.set_matrix(inset.multiply(image.get_matrix()))


def _pair(values: Floats) -> tuple[float, float]:
    return float(values[0]), float(values[1])


def _corners(page: pdfium.PdfPage, image: pdfium.PdfImage) -> Floats:
    """Where the image's own top left, bottom left and bottom right are shown."""
    matrix, form = image.get_matrix(), image.container
    while form:
        matrix, form = matrix.multiply(form.get_matrix()), form.container
    shown = pdfium.PdfPosConv(page, (0, 0, _FINE, _FINE, 0))
    corners = np.array([shown.to_bitmap(*matrix.on_point(x, y)) for x, y in ((0, 1), (0, 0), (1, 0))])
    return np.asarray(corners * np.array(page.get_size()) / _FINE)


def _placed(page: pdfium.PdfPage, image: pdfium.PdfImage) -> _Placed:
    corners = _corners(page, image)
    sides = np.diff(corners, axis=0)[::-1]
    points, pixels = np.linalg.norm(sides, axis=1), np.array(image.get_px_size(), float)
    if abs(sides[0, 1]) > abs(sides[0, 0]):
        points, pixels = points[::-1], pixels[::-1]
    return _Placed(corners.min(axis=0), points, pixels)


def _is_layered(page: pdfium.PdfPage, placed: list[_Placed]) -> bool:
    """Whether something is drawn over the largest image. Strips of one scan lie side by side."""
    below = max(placed, key=lambda image: image.area)
    centres = np.array([image.corner + image.points / 2 - below.corner for image in placed])
    over = np.count_nonzero(((centres > 0) & (centres < below.points)).all(axis=1))
    return bool(over > 1) or sum(1 for _ in page.get_objects([raw.FPDF_PAGEOBJ_PATH])) > MANY_PATHS
