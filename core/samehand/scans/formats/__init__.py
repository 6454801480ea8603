"""One module a file format, chosen by the file's first bytes and imported only when needed."""

import re
from collections.abc import Iterable
from typing import BinaryIO, Protocol

from samehand.scans.limits import Refusal
from samehand.scans.values import Decoded

SIGNATURE_BYTES = 1024
"""A PDF's signature may follow a mail or web header."""


class Format(Protocol):
    def places(self, file: BinaryIO) -> Iterable[int]:
        """Where each page is. Holds the headers to the limits, and decodes no pixels."""

    def decode(self, data: bytes, place: int) -> Decoded: ...


def format_of(start: bytes) -> Format:
    if start.startswith(b"\xff\xd8\xff"):
        from samehand.scans.formats import jpeg

        return jpeg
    if start.startswith(b"\x89PNG"):
        from samehand.scans.formats import png

        return png
    if start.startswith((b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")):
        from samehand.scans.formats import tiff

        return tiff
    if re.match(rb"RIFF....WEBP", start, re.DOTALL):
        from samehand.scans.formats import webp

        return webp
    if re.match(rb"BM.{13}\0\0\0", start, re.DOTALL):
        from samehand.scans.formats import bmp

        return bmp
    if re.match(rb"....ftyp(he[iv][cxms]|mif1|msf1)", start, re.DOTALL):
        from samehand.scans.formats import heic

        return heic
    if re.match(rb"[^\0]*%PDF-", start):
        from samehand.scans.formats import pdf

        return pdf
    raise Refusal("this is not an image or a PDF that can be read (PNG, JPEG, TIFF, BMP, WebP, HEIC, PDF)")
