"""HEIC. Each top-level image is a page; thumbnails, depth and gain maps are not."""

from dataclasses import replace
from io import BytesIO
from typing import BinaryIO

import pi_heif
from PIL import Image

from samehand.scans.flatten import decoded_from, raw_rows
from samehand.scans.limits import CUT_OFF, Refusal, check_size, room_for
from samehand.scans.values import Decoded


def places(file: BinaryIO) -> range:
    _check_boxes(file)
    file.seek(0)
    images = pi_heif.open_heif(file)
    for image in images:
        check_size(*image.size)
    return range(len(images))


def decode(data: bytes, place: int) -> Decoded:
    stored = pi_heif.open_heif(BytesIO(data), remove_stride=False)[place]
    with room_for(*stored.size):
        pixels, stride, (width, height) = memoryview(stored.data), stored.stride, stored.size
        header = Image.new(stored.mode, (width, height), None)
        header.info["exif"] = stored.info["exif"] or b""
        starts = [y * stride for y in range(height)]
        decoded = decoded_from(header, raw_rows(pixels, header, starts, stored.mode, stride))
    # libheif has turned the image already; the EXIF orientation only repeats that.
    return replace(decoded, orientation=1)


def _check_boxes(file: BinaryIO) -> None:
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
