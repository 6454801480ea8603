"""One module a family of file formats, chosen by the file's first bytes and imported only when needed."""

import logging
import re
from collections.abc import Iterable
from importlib import import_module
from typing import BinaryIO, Protocol, cast

from PIL import Image

from samehand.scans.refusals import Refusal
from samehand.scans.values import Decoded

SIGNATURE_BYTES = 1024
"""A PDF's signature may follow a mail or web header."""
PLUGINS = ("Jpeg", "Png", "Tiff", "WebP", "Bmp", "Gif", "Ppm", "Jpeg2K", "Avif")
"""Pillow's, with the commonest first, since each takes time to import."""
MODULES = {"JPEG": "jpeg", "PNG": "png", "TIFF": "tiff"}
WORDS = re.compile(rb"BM[^\0]*$|P.\S")
"""Text that starts as a BMP or a PNM does."""

for _library in ("imagecodecs", "pikepdf", "tifffile"):  # They would print their remarks on odd files.
    logging.getLogger(_library).addHandler(logging.NullHandler())


class Format(Protocol):
    def places(self, file: BinaryIO) -> Iterable[int]:
        """Where each page is. Holds the headers to the limits, and decodes no pixels."""

    def decode(self, data: bytes, place: int, native: bool) -> Decoded:
        """Unless it is to be `native`, a large page is reduced by `reduction_for` its size."""


def format_of(file: BinaryIO) -> Format:
    start = file.read(SIGNATURE_BYTES)
    file.seek(0)
    if re.match(rb"....ftyp(he[iv][cxms]|mif1|msf1)", start, re.DOTALL) and b"avif" not in start[:32]:
        module = "heic"
    elif re.match(rb"[^\0]*%PDF-", start):
        module = "pdf"
    else:
        module = MODULES.get(pillow_name(start), "pillow")
    return cast(Format, import_module(f"{__name__}.{module}"))


def pillow_name(start: bytes) -> str:
    """Asks Pillow's plugins without opening the file, so that a damaged one is still known for what it is."""
    for plugin in () if WORDS.match(start[:16]) else PLUGINS:
        import_module(f"PIL.{plugin}ImagePlugin")
        name = plugin.upper().replace("2K", "2000")
        if (accept := Image.OPEN[name][1]) and accept(start[:16]) is True:
            return name
    raise Refusal(
        "the format is unsupported: this is not an image or a PDF that can be read "
        "(PNG, JPEG, JPEG 2000, TIFF, BMP, GIF, PNM, WebP, AVIF, HEIC, PDF)"
    )
