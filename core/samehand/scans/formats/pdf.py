"""PDF. A page is drawn as a viewer shows it, with one pixel for each pixel of its scanned image."""

import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import BinaryIO

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from samehand.arrays import Pixels
from samehand.scans.formats.jpeg import check_whole
from samehand.scans.formats.pdf_grid import Grid, grid_of, snap
from samehand.scans.limits import CUT_OFF, DAMAGED, Refusal, check_pages, check_size
from samehand.scans.values import Decoded

TAIL_BYTES = 65_536
"""The end marker is looked for in so many last bytes, since some programs pad a file."""
ENCRYPTED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
UNSEEN_ANNOTATIONS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_WIDGET)
INFLATED_AT_A_TIME = 16_384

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


def decode(data: bytes, place: int) -> Decoded:
    with _opened(data) as document, closing(document[place]) as page:
        images = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        for image in images:
            check_size(*image.get_px_size())
        grid = grid_of(page, images)
        warnings = [warning for image in images for warning in _check_data(image)]
        if not grid.scanned:
            warnings.append("This PDF page holds no scan. It was drawn as a viewer shows it.")
        if _is_annotated(page):
            warnings.append("This PDF page has annotations, which were drawn on it as a viewer shows them.")
        bitonal = bool(images) and all(map(_has_one_bit, images))
        for image in images:
            snap(page, image, grid)
        pixels = _drawn(page, grid)
    return Decoded(pixels, grid.density, 1, grid.reduction, bitonal, tuple(dict.fromkeys(warnings)))


@contextmanager
def _opened(source: bytes | BinaryIO) -> Iterator[pdfium.PdfDocument]:
    with _pdfium:
        try:
            document = pdfium.PdfDocument(source)
        except pdfium.PdfiumError as error:
            encrypted = "the PDF is encrypted: save a copy without its password"
            raise Refusal(encrypted if error.err_code in ENCRYPTED else DAMAGED) from error
        with closing(document):
            yield document


def _check_data(image: pdfium.PdfImage) -> tuple[str, ...]:
    """PDFium draws what it can of a damaged image and says nothing."""
    filters = image.get_filters()
    if filters[-1:] == ["DCTDecode"]:
        return check_whole(bytes(image.get_data(decode_simple=True)))
    if filters[:1] == ["FlateDecode"]:
        data, inflater = memoryview(image.get_data()), zlib.decompressobj()
        for start in range(0, len(data), INFLATED_AT_A_TIME):
            inflater.decompress(data[start : start + INFLATED_AT_A_TIME])
    return ()


def _has_one_bit(image: pdfium.PdfImage) -> bool:
    return (
        not {"DCTDecode", "JPXDecode"} & set(image.get_filters()) and image.get_metadata().bits_per_pixel == 1
    )


def _is_annotated(page: pdfium.PdfPage) -> bool:
    kinds = set()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    return bool(kinds.difference(UNSEEN_ANNOTATIONS))


def _drawn(page: pdfium.PdfPage, grid: Grid) -> Pixels:
    width, height = grid.size
    pixels = np.full((height, width, 3), 255, np.uint8)
    bitmap = raw.FPDFBitmap_CreateEx(width, height, raw.FPDFBitmap_BGR, pixels.ctypes.data, width * 3)
    if not bitmap:
        raise MemoryError
    matrix = raw.FS_MATRIX(grid.scale[0], 0, 0, grid.scale[1], *grid.shift)
    flags = raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER
    raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, raw.FS_RECTF(0, 0, width, height), flags)
    raw.FPDFBitmap_Destroy(bitmap)
    return pixels
