"""JPEG. The previews and depth maps that cameras append (MPO) are not pages."""

import re
from io import BytesIO
from typing import BinaryIO

import numpy as np
import simplejpeg
from PIL.JpegImagePlugin import JpegImageFile

from samehand.arrays import Pixels
from samehand.scans.formats.pillow import density_of, loaded, orientation_of
from samehand.scans.limits import check_size, reduction_for
from samehand.scans.paging import empty_pixels, extended
from samehand.scans.refusals import CUT_OFF, DAMAGED, Refusal, decoding, unsupported
from samehand.scans.values import Decoded

MARKER = re.compile(rb"\xff([^\0\xd0-\xd8\xff])")
FRAMES, HIERARCHICAL_FRAMES = b"\xc0\xc1\xc2\xc3\xc9\xca\xcb", b"\xc5\xc6\xc7\xcd\xce\xcf"
START_OF_SCAN, NUMBER_OF_LINES = b"\xda", b"\xdc"

# libjpeg gives a harmless irregularity and a loss of pixels the same rank: only its words tell them apart.
LOST_PIXELS = ("premature end of data", "bad Huffman code", "bad arithmetic code", "instead of RST")
SPARE_BYTES = "extraneous bytes"
"""Some cameras pad their data, but this is also what most damage comes to."""


def places(file: BinaryIO) -> list[int]:
    _opened(with_true_height(file.read()))
    return [0]


def decode(data: bytes, place: int, native: bool) -> Decoded:
    image = _opened(data := with_true_height(data))
    block = reduction_for(*image.size)
    reduction = 1 if native else block
    size = image.width // reduction, image.height // reduction
    if image.mode == "CMYK":
        pixels, warnings = None, check_whole(data)
    else:
        grey = image.mode == "L"
        room = empty_pixels((*size[::-1], 1 if grey else 3)) if native else None
        pixels, warnings = _strictly(data, "GRAY" if grey else "RGB", size, room)
    if pixels is None:
        image.draft(None, size)
        pixels = loaded(image, native).pixels
    if native and block > 1:  # A reduced JPEG keeps its last, partial blocks.
        right, below = (-(-side // block) * block for side in image.size)
        pixels = extended(pixels, right, below)
    return Decoded(pixels, density_of(image), orientation_of(image), reduction, warnings=warnings)


def with_true_height(data: bytes, height: int = 0) -> bytes:
    """A sheet feeder writes the header before it knows the height; a DNL segment or a PDF gives it."""
    at, frame = 0, None
    while (marker := MARKER.search(data, at)) and not (frame and marker[1] == START_OF_SCAN):
        at = marker.end() + int.from_bytes(data[marker.end() : marker.end() + 2])
        if marker[1] in FRAMES + HIERARCHICAL_FRAMES:
            frame = marker.end() + 3
            if marker[1] not in FRAMES or data[frame - 1 : frame] in (b"\x0c", b"\x10"):
                raise unsupported("hierarchical JPEG, or JPEG of more than 8 bits,")
    if not (marker and frame):
        raise Refusal(DAMAGED)
    stated = int.from_bytes(data[frame : frame + 2])
    if (after := MARKER.search(data, marker.end())) and after[1] == NUMBER_OF_LINES:
        height = int.from_bytes(data[after.end() + 2 : after.end() + 4])
    if 0 < height < (stated or 65_536):
        return data[:frame] + height.to_bytes(2) + data[frame + 2 :]
    return data


def check_whole(data: bytes) -> tuple[str, ...]:
    """Refuses JPEG data from which pixels are lost, and warns of data from which they may be."""
    image = _opened(data)
    pixels, warnings = _strictly(data, "CMYK" if image.mode == "CMYK" else "GRAY", (1, 1))
    if pixels is None:
        image.draft(None, (1, 1))
        with decoding():
            image.load()
    return warnings


def _opened(data: bytes) -> JpegImageFile:
    with decoding():
        image = JpegImageFile(BytesIO(data))
    check_size(*image.size)
    return image


def _strictly(
    data: bytes, colours: str, size: tuple[int, int], room: Pixels | None = None
) -> tuple[Pixels | None, tuple[str, ...]]:
    """The pixels, or None if the file is irregular in a way that a lenient decoder may get past."""
    try:
        pixels = simplejpeg.decode_jpeg(data, colours, min_width=size[0], min_height=size[1], buffer=room)
    except ValueError as error:
        complaint = str(error)
        if "Premature end of JPEG" in complaint:
            raise Refusal(CUT_OFF) from error
        if any(sign in complaint for sign in LOST_PIXELS):
            raise Refusal(DAMAGED) from error
        doubt = "The JPEG data is irregular and may be damaged: check that the page looks right."
        return None, (doubt,) if SPARE_BYTES in complaint else ()
    return np.asarray(pixels[..., 0] if colours == "GRAY" else pixels), ()
