"""WebP. An animation is its first frame."""

from io import BytesIO
from typing import BinaryIO

import cv2
import numpy as np
from PIL.WebPImagePlugin import WebPImageFile

from samehand.scans.flatten import decoded_from, density_of, orientation_of, reduced
from samehand.scans.limits import CUT_OFF, DAMAGED, Refusal, check_size, reduction_for, room_for
from samehand.scans.values import Decoded

cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def places(file: BinaryIO) -> list[int]:
    if int.from_bytes(file.read(8)[4:], "little") + 8 > file.seek(0, 2):
        raise Refusal(CUT_OFF)
    file.seek(0)
    check_size(*WebPImageFile(file).size)
    return [0]


def decode(data: bytes, place: int) -> Decoded:
    image = WebPImageFile(BytesIO(data))
    if image.has_transparency_data or image.is_animated:
        return decoded_from(image)
    with room_for(*image.size):
        # OpenCV takes a third of Pillow's time and a quarter of its memory.
        pixels = cv2.imdecode(
            np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR_RGB | cv2.IMREAD_IGNORE_ORIENTATION
        )
        if pixels is None:
            raise Refusal(DAMAGED)
        reduction = reduction_for(*image.size)
        return Decoded(
            reduced(np.asarray(pixels), reduction), density_of(image), orientation_of(image), reduction
        )
