"""PDF. A page is drawn as a viewer shows it, with one pixel for each pixel of its scanned image."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import BinaryIO

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from samehand.arrays import Pixels
from samehand.scans.formats.pdf_grid import Grid, grid_of, snap
from samehand.scans.formats.pdf_objects import examined
from samehand.scans.limits import check_pages, check_size
from samehand.scans.refusals import CUT_OFF, DAMAGED, Refusal, decoding
from samehand.scans.values import Decoded

TAIL_BYTES = 65_536
"""The end marker is looked for in so many last bytes, since some programs pad a file."""
ENCRYPTED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
VECTORS = (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_TEXT)

_pdfium = threading.Lock()
"""PDFium is not thread-safe, even across documents. All that it opens is also closed under this lock."""


def places(file: BinaryIO) -> range:
    # PDFium rebuilds what it can of a cut-off file, and draws the rest as blank paper.
    file.seek(max(0, file.seek(0, 2) - TAIL_BYTES))
    _, marker, after = file.read().rpartition(b"%%EOF")
    if not marker or b" obj" in after:
        raise Refusal(CUT_OFF)
    with _opened(file) as document:
        check_pages(len(document))
        return range(len(document))


def decode(data: bytes, place: int, native: bool) -> Decoded:
    found = examined(data, place, _can_decode)
    with _opened(found.data) as document:
        document.init_forms()
        page = document[found.place]
        images = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        for image in images:
            check_size(*image.get_px_size())
        grid, warnings = grid_of(page, images, found.unit, native), found.warnings
        bitonal = bool(images) and all(map(_has_one_bit, images))
        for image in images:
            snap(page, image, grid)
        pixels = _drawn(page, grid)
        if not grid.images:
            warnings += ("This PDF page holds no scan. It was drawn as a viewer shows it.",)
        elif _vectors_show(page, grid, pixels):
            warnings += (
                "Vector strokes or text lie over this PDF page's scan, and may have been added to it.",
            )
    return Decoded(pixels, grid.density, 1, grid.reduction, bitonal, warnings, found.damage)


@contextmanager
def _opened(source: bytes | BinaryIO) -> Iterator[pdfium.PdfDocument]:
    try:
        with _pdfium, closing(pdfium.PdfDocument(source)) as document:
            yield document
    except pdfium.PdfiumError as error:
        encrypted = "the PDF is encrypted: save a copy without its password"
        raise Refusal(encrypted if error.err_code in ENCRYPTED else DAMAGED) from error


def _can_decode(data: bytes) -> bool:
    """Whether PDFium can decode the one image in this PDF."""
    with _opened(data) as document:
        bitmap = raw.FPDFImageObj_GetBitmap(next(document[0].get_objects()))
        raw.FPDFBitmap_Destroy(bitmap)
        return bool(bitmap)


def _has_one_bit(image: pdfium.PdfImage) -> bool:
    with decoding():
        lossy = {"DCTDecode", "JPXDecode"} & set(image.get_filters())
        return not lossy and image.get_metadata().bits_per_pixel == 1


def _vectors_show(page: pdfium.PdfPage, grid: Grid, pixels: Pixels) -> bool:
    """Whether they change how an image looks. A white ground or a layer of recognised text does not."""
    vectors = [
        vector
        for vector in page.get_objects(VECTORS)
        if raw.FPDFTextObj_GetTextRenderMode(vector) != raw.FPDF_TEXTRENDERMODE_INVISIBLE
    ]
    for vector in vectors:
        raw.FPDFPageObj_SetIsActive(vector, False)
    bare = _drawn(page, grid) if vectors else None
    return bare is not None and not all(np.array_equal(pixels[box], bare[box]) for box in grid.images)


def _drawn(page: pdfium.PdfPage, grid: Grid) -> Pixels:
    width, height = grid.size
    pixels = np.full((height, width, 3), 255, np.uint8)
    bitmap = raw.FPDFBitmap_CreateEx(width, height, raw.FPDFBitmap_BGR, pixels.ctypes.data, width * 3)
    if not bitmap:
        raise MemoryError
    matrix = raw.FS_MATRIX(grid.scale[0], 0, 0, grid.scale[1], *grid.shift)
    flags = raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER
    raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, raw.FS_RECTF(0, 0, width, height), flags)
    if page.formenv:
        sheet = map(round, (*grid.shift, *np.multiply(page.get_size(), grid.scale)))
        raw.FPDF_RemoveFormFieldHighlight(page.formenv)
        raw.FPDF_FFLDraw(page.formenv, bitmap, page, *sheet, 0, flags)
    raw.FPDFBitmap_Destroy(bitmap)
    return pixels
