"""HEIC. Each top-level image is a page, the primary one first; thumbnails, depth and gain maps are not."""

from dataclasses import replace
from io import BytesIO
from typing import BinaryIO

import numpy as np
import pillow_heif

from samehand.scans.formats.pillow import described, header_of
from samehand.scans.limits import check_size, room_for
from samehand.scans.refusals import CUT_OFF, Refusal, decoding
from samehand.scans.values import Decoded


def places(file: BinaryIO) -> list[int]:
    _check_boxes(file)
    file.seek(0)
    with decoding():
        images = pillow_heif.open_heif(file)
    for image in images:
        check_size(*image.size)
    return sorted(range(len(images)), key=lambda index: index != images.primary_index)


def decode(data: bytes, place: int, native: bool) -> Decoded:
    with decoding():
        image = pillow_heif.open_heif(BytesIO(data))[place]
    with room_for(*image.size):
        with decoding():
            samples = np.asarray(image)
        decoded = described(lambda: [samples], header_of(image.size, exif=image.info["exif"]), native)
    # libheif has turned the image already; the EXIF orientation only repeats that.
    return replace(decoded, orientation=1)


def _check_boxes(file: BinaryIO) -> None:
    """libheif carries on without the metadata that lies past the end of the file."""
    end, at = file.seek(0, 2), 0
    while at + 8 <= end:
        file.seek(at)
        head = file.read(16)
        size = int.from_bytes(head[:4])
        if size == 1:
            size = int.from_bytes(head[8:])
        at += size
        if head[4:8] in (b"meta", b"mdat") and at > end:
            raise Refusal(CUT_OFF)
        if size < 8:
            break
