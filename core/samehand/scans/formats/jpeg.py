"""JPEG. The previews and depth maps that cameras append (MPO) are not pages."""

from dataclasses import replace
from io import BytesIO
from typing import BinaryIO

import numpy as np
import simplejpeg
from PIL.JpegImagePlugin import JpegImageFile

from samehand.arrays import Pixels
from samehand.scans.flatten import decoded_from, density_of, orientation_of
from samehand.scans.limits import CUT_OFF, DAMAGED, Refusal, check_size, reduction_for
from samehand.scans.values import Decoded

LOST_PIXELS = ("premature end of data", "bad Huffman code", "bad arithmetic code", "instead of RST")
"""Complaints after which libjpeg makes up the rest of the image. Pillow hears none of them."""
SPARE_BYTES = "extraneous bytes"
"""Some cameras pad their data, but this is also what most damage comes to."""


def places(file: BinaryIO) -> list[int]:
    check_size(*JpegImageFile(file).size)
    return [0]


def decode(data: bytes, place: int) -> Decoded:
    image = JpegImageFile(BytesIO(data))
    reduction = reduction_for(*image.size)
    size = image.width // reduction, image.height // reduction
    if image.mode == "CMYK":
        warnings = check_whole(data)
    else:
        pixels, warnings = _strictly(data, "GRAY" if image.mode == "L" else "RGB", size)
        if pixels is not None:
            return Decoded(pixels, density_of(image), orientation_of(image), reduction)
    image.draft(None, size)
    return replace(decoded_from(image), reduction=reduction, warnings=warnings)


def check_whole(data: bytes) -> tuple[str, ...]:
    """Refuses JPEG data from which pixels are lost, and warns of data from which they may be."""
    cmyk = JpegImageFile(BytesIO(data)).mode == "CMYK"
    return _strictly(data, "CMYK" if cmyk else "GRAY", (1, 1))[1]


def _strictly(data: bytes, colours: str, size: tuple[int, int]) -> tuple[Pixels | None, tuple[str, ...]]:
    """The pixels, or None if the file is irregular in a way that a lenient decoder can get past."""
    try:
        pixels = simplejpeg.decode_jpeg(data, colours, min_width=size[0], min_height=size[1])
    except ValueError as error:
        complaint = str(error)
        if "Premature end of JPEG" in complaint:
            raise Refusal(CUT_OFF) from error
        if any(sign in complaint for sign in LOST_PIXELS):
            raise Refusal(DAMAGED) from error
        doubt = "The JPEG data is irregular and may be damaged: check that the page looks right."
        return None, (doubt,) if SPARE_BYTES in complaint else ()
    return np.asarray(pixels[..., 0] if colours == "GRAY" else pixels), ()
