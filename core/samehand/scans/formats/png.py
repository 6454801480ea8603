"""PNG. An animation is its first frame."""

from io import BytesIO
from typing import BinaryIO

from PIL.PngImagePlugin import PngImageFile

from samehand.scans.flatten import decoded_from
from samehand.scans.limits import check_size
from samehand.scans.values import Decoded


def places(file: BinaryIO) -> list[int]:
    image = PngImageFile(file)
    check_size(*image.size)
    image.verify()  # Decoding skips the checksums, and does not miss the end.
    return [0]


def decode(data: bytes, place: int) -> Decoded:
    return decoded_from(PngImageFile(BytesIO(data)))
