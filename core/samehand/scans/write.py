"""Saving pixels as a file."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from samehand.arrays import Pixels
from samehand.files import write_file


def png_bytes(pixels: Pixels, dpi: float) -> bytes:
    """A PNG file that states its resolution."""
    file = BytesIO()
    Image.fromarray(pixels).save(file, "PNG", dpi=(dpi, dpi), compress_level=3)
    return file.getvalue()


def write_png(path: Path, pixels: Pixels, dpi: float) -> None:
    write_file(path, png_bytes(pixels, dpi))
