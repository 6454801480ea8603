"""From a Pillow image of any mode to 8-bit opaque pixels, in little more memory than the image itself."""

import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress

import cv2
import numpy as np
from PIL import ExifTags, Image

from samehand.arrays import Pixels
from samehand.scans.limits import MAX_PIXELS, reduction_for, room_for
from samehand.scans.values import Decoded

# Pillow's own limit is below ours, and its remarks on odd metadata are of no use to an examiner.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")

BAND_PIXELS = 1_000_000
"""Converted at a time: few enough to stay in the processor's cache."""
FULL_SCALES = (255, 1023, 4095, 16383, 65535)
"""Scanners and cameras put 8, 10, 12 or 14 bits into 16 without stretching them."""
FLOAT_OVERSHOOT = 4
"""Floating-point pixels up to this are taken to have white at 1."""
FAINTEST_MARK = 230
"""Where nothing on white would be darker than this, a transparent page has light ink."""
UNITS_AN_INCH = {2: 1.0, 3: 2.54}
"""By EXIF's ResolutionUnit."""

Rows = Callable[[int, int], Image.Image]
"""Gives an image's rows from a top to a bottom."""


def decoded_from(image: Image.Image, rows: Rows | None = None) -> Decoded:
    """`rows` may stand in for the image's own pixels, which are then never loaded."""
    if rows:
        return _decoded(image, rows)
    with room_for(*image.size):
        image.load()
        return _decoded(image, None)


def _decoded(image: Image.Image, rows: Rows | None) -> Decoded:
    reduction = reduction_for(*image.size)
    # Two tones can no longer be told once they are reduced.
    two_tones = reduction > 1 and not rows and image.mode in ("L", "P") and len(image.getcolors(2) or ()) == 2
    pixels = _flattened(image, rows or (lambda top, bottom: image.crop((0, top, image.width, bottom))))
    return Decoded(
        pixels, density_of(image), orientation_of(image), reduction, image.mode == "1" or two_tones
    )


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
        for shape in ("aspect", "jfif_density", "resolution"):
            if shape in image.info:
                across, down = map(float, image.info[shape])
                return across / down, 1.0
    return None


def orientation_of(image: Image.Image) -> int:
    with suppress(Exception):
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    return 1


def raw_rows(
    data: bytes | memoryview, image: Image.Image, starts: list[int], packing: str, row_bytes: int
) -> Rows:
    """Rows straight from an uncompressed file, in which row `y` begins at `starts[y]`."""

    def rows(top: int, bottom: int) -> Image.Image:
        band = b"".join(data[start : start + row_bytes] for start in starts[top:bottom])
        return Image.frombytes(image.mode, (image.width, bottom - top), band, "raw", packing, row_bytes)

    return rows


def reduced(pixels: Pixels, reduction: int) -> Pixels:
    """Block means. What is left over at the right and the bottom is dropped."""
    if reduction == 1:
        return pixels
    height, width = pixels.shape[0] // reduction, pixels.shape[1] // reduction
    whole = pixels[: height * reduction, : width * reduction]
    return np.asarray(cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA))


def _flattened(image: Image.Image, rows: Rows) -> Pixels:
    reduction = reduction_for(*image.size)
    step = (BAND_PIXELS // image.width // reduction + 1) * reduction
    height = image.height // reduction * reduction
    spans = [(top, min(top + step, height)) for top in range(0, height, step)]

    def converted(convert: Callable[[Image.Image], Pixels]) -> Pixels:
        return np.concatenate([reduced(convert(rows(*span)), reduction) for span in spans])

    if image.mode.startswith(("I", "F")):
        black, white = _range(image.mode, (rows(*span) for span in spans))
        return converted(lambda band: _eight_bits(band, black, white))
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    if not image.has_transparency_data:
        return converted(lambda band: np.asarray(band if band.mode == mode else band.convert(mode)))
    pixels = converted(lambda band: _on_paper(band, mode, "white"))
    if pixels.min() > FAINTEST_MARK and _mostly_clear(rows(*span) for span in spans):
        return converted(lambda band: _on_paper(band, mode, "black"))
    return pixels


def _on_paper(band: Image.Image, mode: str, colour: str) -> Pixels:
    ink = band.convert(f"{mode}A")
    paper = Image.new(mode, band.size, colour)
    paper.paste(ink, mask=ink)
    return np.asarray(paper)


def _mostly_clear(bands: Iterable[Image.Image]) -> bool:
    opacities = [np.asarray(band.convert("RGBA").getchannel("A")).mean() for band in bands]
    return bool(0 < np.mean(opacities) < 128)


def _range(mode: str, bands: Iterable[Image.Image]) -> tuple[float, float]:
    """The values that stand for black and white in a deep image."""
    low = high = 0.0
    for band in bands:
        values = np.nan_to_num(np.asarray(band), posinf=0, neginf=0)
        low, high = min(low, float(values.min())), max(high, float(values.max()))
    if mode == "F" and high <= FLOAT_OVERSHOOT:
        return 0.0, 1.0
    return low, next((full for full in FULL_SCALES if high <= full), high)


def _eight_bits(band: Image.Image, black: float, white: float) -> Pixels:
    values = np.nan_to_num(np.asarray(band).astype(np.float32), nan=white).clip(black, white)
    return np.asarray(np.rint((values - black) * (255 / (white - black))), np.uint8)
