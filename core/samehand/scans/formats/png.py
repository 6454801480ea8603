"""PNG. An animation is its first frame."""

from io import BytesIO
from typing import BinaryIO

import numpy as np
from PIL import Image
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
    image = PngImageFile(BytesIO(data))
    if len(image.getbands()) > 1:
        # Pillow holds Python's lock while it clears and frees its own memory, four bytes a pixel, which
        # would stall the window. NumPy's is cleared as the decoder reaches it.
        memory = np.zeros(4 * image.width * image.height, np.uint8)
        core = Image.core  # type: ignore[attr-defined]
        image.im = core.map_buffer(memory, image.size, "raw", 0, (image.mode, 0, 1))
    return decoded_from(image)
