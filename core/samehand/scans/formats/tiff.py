"""TIFF. Each directory is a page, unless it is marked as a thumbnail or a mask."""

import math
import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from typing import BinaryIO, cast

import imagecodecs
import numpy as np
from PIL import Image
from PIL.ExifTags import Base as Tag
from tifffile import COMPRESSION, EXTRASAMPLE, FILETYPE, PHOTOMETRIC, TIFF, TiffFile, TiffPage

from samehand.scans.flatten import BAND_PIXELS, Samples
from samehand.scans.formats.fax import fax_bits
from samehand.scans.formats.pillow import UNITS_AN_INCH, described, header_of
from samehand.scans.limits import MAX_PAGES, check_pages, check_size, reduction_for, room_for
from samehand.scans.refusals import CUT_OFF, DAMAGED, Refusal, decoding, unsupported
from samehand.scans.values import Decoded

MAX_DIRECTORIES = 4 * MAX_PAGES
COLOURS: dict[int, int] = {PHOTOMETRIC.MINISWHITE: 1, PHOTOMETRIC.MINISBLACK: 1, PHOTOMETRIC.PALETTE: 1}
COLOURS |= {PHOTOMETRIC.RGB: 3, PHOTOMETRIC.YCBCR: 3, PHOTOMETRIC.CIELAB: 3, PHOTOMETRIC.SEPARATED: 4}
"""The samples of a pixel that come before its alpha."""
T4_OPTIONS, XMP = 292, 700
FAX = (COMPRESSION.CCITTRLE, COMPRESSION.CCITTFAX3, COMPRESSION.CCITTFAX4)
FAX_LAYOUT = (Tag.ImageWidth, Tag.ImageLength, Tag.Compression, Tag.FillOrder, T4_OPTIONS)
AFTER_LIBTIFF = {5: 5, 6: 7, 7: 5, 8: 7}
"""The orientation that is left once libtiff has made RGB, for it mirrors an image but never turns it."""


def places(file: BinaryIO) -> list[int]:
    with decoding():
        pages, seen = [], set()
        for index, page in enumerate(_directories(file)):
            if page.offset in seen:
                break
            seen.add(page.offset)
            _check_whole(page)
            not_a_page = page.tags.valueof(Tag.NewSubfileType, 0) & (FILETYPE.REDUCEDIMAGE | FILETYPE.MASK)
            if not not_a_page and page.photometric != PHOTOMETRIC.MASK:
                check_size(page.imagewidth, page.imagelength)
                pages.append(index)
            check_pages(max(1, len(pages), len(seen) * MAX_PAGES // MAX_DIRECTORIES))
    if not pages:
        raise unsupported("a file of previews, such as a camera's raw file,") if seen else Refusal(DAMAGED)
    return pages


def _directories(file: BinaryIO) -> Sequence[TiffPage]:
    return cast(Sequence[TiffPage], TiffFile(file, is_lsm=False, is_ndpi=False, is_scanimage=False).pages)


def _check_whole(page: TiffPage) -> None:
    """tifffile carries on without the strips, tags and directories that lie past the end of the file."""
    tiff, file = page.parent.tiff, page.parent.filehandle
    counts = page.tags.valueof(Tag.StripByteCounts) or page.tags.valueof(Tag.TileByteCounts, ())
    ends = [0, *map(sum, zip(page.dataoffsets, counts, strict=False))]
    file.seek(page.offset)
    for _ in range(struct.unpack(tiff.tagnoformat, file.read(tiff.tagnosize))[0]):
        _, kind, count, value = struct.unpack(tiff.tagheaderformat, file.read(tiff.tagsize))
        if (size := count * struct.calcsize(TIFF.DATA_FORMATS.get(kind, ""))) > len(value):
            ends.append(struct.unpack(tiff.offsetformat, value)[0] + size)
    if max(struct.unpack(tiff.offsetformat, file.read(tiff.offsetsize))[0] + 16, *ends) > file.size:
        raise Refusal(CUT_OFF)


def decode(data: bytes, place: int, native: bool) -> Decoded:
    with decoding():
        page = _directories(BytesIO(data))[place]
        _check_supported(page)
        header = _header(page)
    with room_for(*header.size):
        samples, sound = _whole(data, page)
        if samples is not None and samples.shape[:2] != header.size[::-1]:
            raise Refusal(DAMAGED)
        decoded = described(
            lambda: (
                _colours(strip, page) for strip in (_strips(data, page) if samples is None else [samples])
            ),
            header,
            native,
        )
    if _needs_libtiff(page):
        decoded = replace(decoded, orientation=AFTER_LIBTIFF.get(decoded.orientation, 1))
    if page.photometric == PHOTOMETRIC.MINISWHITE and page.bitspersample > 8:
        decoded = replace(decoded, pixels=~decoded.pixels)
    if not sound and page.compression == COMPRESSION.CCITTFAX3:  # It codes rows afresh, to survive noise.
        decoded, sound = replace(decoded, warnings=("Some rows of this fax are damaged.",)), True
    bitonal = decoded.bitonal or page.bitspersample == page.samplesperpixel == 1
    return replace(decoded, bitonal=bitonal, damage="" if sound else DAMAGED)


def _check_supported(page: TiffPage) -> None:
    if page.compression not in TIFF.DECOMPRESSORS:
        raise unsupported(f"TIFF with compression {getattr(page.compression, 'name', page.compression)}")
    if (
        page.photometric not in COLOURS
        or page.dtype is None
        or page.dtype.kind == "c"
        or not isinstance(page.bitspersample, int)
        or page.imagedepth != 1
    ):
        raise unsupported("TIFF with this kind of pixel")
    no_palette = page.photometric == PHOTOMETRIC.PALETTE and getattr(page.colormap, "shape", 0) != (
        3,
        2**page.bitspersample,
    )
    stored = sum(map(all, zip(page.dataoffsets, page.databytecounts, strict=False)))
    gaps = stored < math.prod(page.chunked) and not (page.is_contiguous or _needs_libtiff(page))
    if no_palette or gaps or page.samplesperpixel not in range(COLOURS[page.photometric], 9):
        raise Refusal(DAMAGED)


def _header(page: TiffPage) -> Image.Image:
    header = header_of((page.imagewidth, page.imagelength), xmp=page.tags.valueof(XMP))
    with suppress(Exception):  # Broken metadata is common, and leaves the pixels whole.
        if Tag.Orientation in page.tags:
            header.getexif()[Tag.Orientation] = page.tags.valueof(Tag.Orientation)
        units = UNITS_AN_INCH.get(page.tags.valueof(Tag.ResolutionUnit, 2))
        header.info["dpi" if units else "aspect"] = [side * (units or 1) for side in page.resolution]
    return header


def _needs_libtiff(page: TiffPage) -> bool:
    """Whether tifffile would leave the colours as luminance and chroma."""
    lab, ycbcr = page.photometric == PHOTOMETRIC.CIELAB, page.photometric == PHOTOMETRIC.YCBCR
    return lab or (ycbcr and page.compression != COMPRESSION.JPEG) or page.compression == COMPRESSION.OJPEG


def _whole(data: bytes, page: TiffPage) -> tuple[Samples | None, bool]:
    """The samples, unless they are many and come in strips, and whether every row is sound."""
    bits, sound = None, True
    with decoding():
        if page.compression in FAX and not page.is_tiled:
            layout = {tag: int(page.tags.valueof(tag)) for tag in FAX_LAYOUT if tag in page.tags}
            spans = zip(page.dataoffsets, page.databytecounts, strict=False)
            strips = [data[start : start + count] for start, count in spans]
            bits, sound = fax_bits(strips, layout | {Tag.RowsPerStrip: page.rowsperstrip})
        elif _needs_libtiff(page):
            return imagecodecs.tiff_decode(data, page.index, asrgb=True)[..., :3], True
        elif (
            reduction_for(page.imagewidth, page.imagelength) > 1 and not page.is_tiled and page.shaped[0] == 1
        ):
            return None, True
        if bits is not None:
            return bits[..., None], sound
        planes = page.asarray(squeeze=False, maxworkers=1)[:, 0]
    return planes[0] if len(planes) == 1 else np.moveaxis(planes[..., 0], 0, -1), sound


def _strips(data: bytes, page: TiffPage) -> Iterator[Samples]:
    with decoding():
        if page.is_final:
            kind = np.dtype(page.dtype).newbyteorder(page.parent.byteorder)
            yield np.ndarray(page.shaped[2:], kind, data, page.dataoffsets[0])
        else:
            segments = page.segments(maxworkers=1, buffersize=BAND_PIXELS)
            yield from (cast(Samples, strip)[0] for strip, _, _ in segments)


def _colours(samples: Samples, page: TiffPage) -> Samples:
    """From rows x columns x samples as they are stored, to grey or RGB with any alpha."""
    count = COLOURS[page.photometric]
    if page.bitspersample < 8 and page.photometric != PHOTOMETRIC.PALETTE:
        samples = samples * np.uint8(255 // (2**page.bitspersample - 1))
    colours, alpha = samples[..., :count], samples[..., count : count + 1]
    full = np.iinfo(samples.dtype).max if samples.dtype.kind in "iu" else 1
    if page.photometric == PHOTOMETRIC.PALETTE:
        colours = (cast(Samples, page.colormap).T >> 8).astype(np.uint8)[colours[..., 0].astype(np.uint16)]
    if page.photometric == PHOTOMETRIC.MINISWHITE and page.bitspersample <= 8:
        colours = ~colours
    if page.photometric == PHOTOMETRIC.SEPARATED:
        clear = 1 - colours / np.float32(full if page.bitspersample <= 8 else 2**page.bitspersample - 1)
        colours = np.rint(255 * clear[..., :3] * clear[..., 3:]).astype(np.uint8)
    meaning = page.extrasamples[0] if page.extrasamples else EXTRASAMPLE.UNASSALPHA
    if not alpha.size or meaning == EXTRASAMPLE.UNSPECIFIED or alpha.dtype != colours.dtype:
        return colours[..., 0] if colours.shape[2] == 1 else colours
    if meaning == EXTRASAMPLE.ASSOCALPHA:
        colours = (colours * (full / np.maximum(alpha, 1e-9, dtype=np.float32))).clip(0, full)
    return np.dstack([colours.astype(alpha.dtype), alpha])
