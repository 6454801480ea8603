"""Group 3 and Group 4 fax data, in a TIFF or a PDF."""

import logging
import threading
from io import BytesIO
from itertools import accumulate

import imagecodecs
from PIL.ExifTags import Base as Tag
from PIL.TiffImagePlugin import ImageFileDirectory_v2

from samehand.arrays import Mask
from samehand.scans.refusals import decoding

_heard = threading.local()


def _hear(record: logging.LogRecord) -> bool:
    _heard.complaint = True
    return True


logging.getLogger("imagecodecs").addFilter(_hear)
logging.getLogger("imagecodecs").setLevel(logging.WARNING)  # Whatever a calling program sets for the rest.


def fax_bits(strips: list[bytes], layout: dict[int, int]) -> tuple[Mask | None, bool]:
    """The bits, unless the data cannot be decoded, and whether every row is sound. `layout` is in TIFF tags.

    libtiff only warns of a bad row, as it does of an odd tag. So the strips get a TIFF with flawless tags.
    """
    directory, file = ImageFileDirectory_v2(), BytesIO()
    with decoding():
        directory.update({Tag.PhotometricInterpretation: 1, Tag.BitsPerSample: 1} | layout)
        directory[Tag.StripByteCounts] = tuple(map(len, strips))
        directory[Tag.StripOffsets] = tuple(accumulate(map(len, strips[:-1]), initial=0))
        directory.save(file)
    file.writelines(strips)
    _heard.complaint = False
    try:
        return imagecodecs.tiff_decode(file.getvalue(), verbose=1), not _heard.complaint
    except imagecodecs.TiffError:
        return None, False
