"""BMP."""

from io import BytesIO
from typing import Any, BinaryIO

from PIL.BmpImagePlugin import BmpImageFile

from samehand.scans.flatten import decoded_from, raw_rows
from samehand.scans.limits import check_size
from samehand.scans.values import Decoded


def places(file: BinaryIO) -> list[int]:
    check_size(*BmpImageFile(file).size)
    return [0]


def decode(data: bytes, place: int) -> Decoded:
    image = BmpImageFile(BytesIO(data))
    codec, _, first = image.tile[0][:3]
    if codec != "raw" or image.mode not in ("RGB", "RGBA"):
        return decoded_from(image)
    layout: Any = image.tile[0].args
    packing, row_bytes, direction = layout
    starts = [first + y * row_bytes for y in range(image.height)][::direction]
    return decoded_from(image, raw_rows(data, image, starts, packing, row_bytes))
