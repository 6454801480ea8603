"""BMP, GIF, PNM, WebP, JPEG 2000 and AVIF, and any image's metadata. An animation is its first frame."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from typing import Any, BinaryIO, cast

import cv2
import imagecodecs
import numpy as np
from PIL import ExifTags, Image, ImageFile

from samehand.scans.flatten import BAND_PIXELS, Samples, flattened
from samehand.scans.formats import pillow_name
from samehand.scans.limits import MAX_PIXELS, check_size, room_for
from samehand.scans.refusals import DAMAGED, Refusal, decoding
from samehand.scans.values import Decoded

# Pillow's own limit is below ours, and its and OpenCV's remarks on odd files are of no use to an examiner.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)

UNITS_AN_INCH = {2: 1.0, 3: 2.54}
"""By EXIF's ResolutionUnit."""


def places(file: BinaryIO) -> list[int]:
    opened(file)
    return [0]


def opened(file: BinaryIO) -> ImageFile.ImageFile:
    """The header of an image that is within the limits."""
    plugin = Image.OPEN[pillow_name(file.read(16))][0]
    file.seek(0)
    with decoding():
        image = plugin(file, "")
    check_size(*image.size)
    return image


def decode(data: bytes, place: int, native: bool) -> Decoded:
    image = opened(BytesIO(data))
    with room_for(*image.size):
        with decoding():
            samples = _samples(data, image)
        return loaded(image, native) if samples is None else described(lambda: [samples], image, native)


def _samples(data: bytes, image: ImageFile.ImageFile) -> Samples | None:
    """Where Pillow would copy the pixels, be slow, hold Python's lock, or keep only a colour's upper byte."""
    if image.format == "BMP" and (tile := cast(Any, image.tile[0])).args[0] == "BGR":
        _, row_bytes, direction = tile.args
        shape, strides = (image.height, image.width, 3), (row_bytes, 3, 1)
        return np.ndarray(shape, np.uint8, data, tile.offset, strides)[::direction, :, ::-1]
    if image.format == "WEBP" and not getattr(image, "is_animated", False):
        return imagecodecs.webp_decode(data)
    if image.format == "JPEG2000" and image.mode != "CMYK":
        samples = imagecodecs.jpeg2k_decode(data, planar=False)
        return samples if samples.max() > 15 else samples.astype(np.uint16)
    if image.format == "PPM" and image.mode != "1" and image.tile[0].codec_name != "raw":
        stored = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
        if stored is None:
            raise Refusal(DAMAGED)
        return (stored[..., ::-1] if stored.ndim == 3 else stored).astype(np.uint16, copy=False)
    return None


def loaded(image: Image.Image, native: bool) -> Decoded:
    """Pillow's own decoding of an image of any mode."""
    mode = ("L" if image.mode in ("1", "L", "LA") else "RGB") + "A" * image.has_transparency_data
    rows = BAND_PIXELS // image.width + 1

    def strips() -> Iterator[Samples]:
        for top in range(0, image.height, rows):
            with decoding():
                band = image.crop((0, top, image.width, min(top + rows, image.height)))
                band = band if image.mode.startswith(("I", "F")) else band.convert(mode)
            yield np.asarray(band)

    with room_for(*image.size):
        decoded = described(strips, image, native)
    return replace(decoded, bitonal=True) if image.mode == "1" else decoded


def described(strips: Callable[[], Iterable[Samples]], header: Image.Image, native: bool) -> Decoded:
    decoded = flattened(strips, header.size, native)
    return replace(decoded, density=density_of(header), orientation=orientation_of(header))


def density_of(image: Image.Image) -> tuple[float, float] | None:
    with suppress(Exception):  # Broken metadata is common, and leaves the pixels whole.
        # Where a JPEG has no resolution of its own, Pillow gives the EXIF's across for both, or makes up 72.
        if "dpi" in image.info and (image.format != "JPEG" or image.info.get("jfif_unit") in (1, 2)):
            across, down = map(float, image.info["dpi"])
            return across, down
        exif, tag = image.getexif(), ExifTags.Base
        if tag.XResolution in exif and (units := UNITS_AN_INCH.get(exif.get(tag.ResolutionUnit, 2))):
            across = exif[tag.XResolution]
            return float(across) * units, float(exif.get(tag.YResolution, across)) * units
        for shape in ("aspect", "jfif_density"):
            if shape in image.info:
                across, down = map(float, image.info[shape])
                return across / down, 1.0
    return None


def orientation_of(image: Image.Image) -> int:
    with suppress(Exception):
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    return 1


class _Header(Image.Image):
    """`Image.new` would set memory aside for the pixels, and hold Python's lock meanwhile."""

    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__()
        self._mode, self._size = "1", size


def header_of(size: tuple[int, int], **info: object) -> Image.Image:
    """An image that has this metadata and no pixels."""
    header = _Header(size)
    header.info.update({name: value for name, value in info.items() if value})
    return header
