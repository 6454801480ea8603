"""TIFF. Each directory is a page, unless it is marked as a thumbnail or a mask."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import IO, BinaryIO, Literal, cast

from PIL import TiffImagePlugin as tags
from PIL.TiffImagePlugin import TiffImageFile

from samehand.scans.flatten import decoded_from, orientation_of
from samehand.scans.formats.libtiff import decoding_errors
from samehand.scans.formats.tiff_strips import rows_by_strips
from samehand.scans.limits import CUT_OFF, DAMAGED, MAX_PAGES, Refusal, check_pages, check_size, reduction_for
from samehand.scans.values import Decoded

NEW_SUBFILE_TYPE = 254
THUMBNAIL_OR_MASK = 0b101
MAX_DIRECTORIES = 4 * MAX_PAGES
WHITE_IS_ZERO = 0


class _Whole:
    """A file that refuses to be read past its end, where Pillow would carry on with the tags that it got."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self.seek, self.tell = file, file.seek, file.tell

    def read(self, size: int) -> bytes:
        if len(chunk := self._file.read(size)) < size:
            raise Refusal(CUT_OFF)
        return chunk


class _StartingAt(BytesIO):
    """A TIFF file whose header points at a later directory, so that no page waits for those before it."""

    def __init__(self, data: bytes, directory: int) -> None:
        super().__init__(data)
        size = 8 if b"+" in data[2:4] else 4
        order: Literal["little", "big"] = "little" if data.startswith(b"II") else "big"
        self._header = data[:size] + directory.to_bytes(size, order)

    def read(self, size: int | None = -1, /) -> bytes:
        header = self._header[self.tell() :]
        chunk = super().read(size)
        return header[: len(chunk)] + chunk[len(header) :]


def places(file: BinaryIO) -> list[int]:
    end = file.seek(0, 2)
    file.seek(0)
    pages = []
    for image in _directories(file):
        found = image.tag_v2
        check_size(*image.size)
        starts = found.get(tags.STRIPOFFSETS) or found.get(tags.TILEOFFSETS, ())
        counts = found.get(tags.STRIPBYTECOUNTS) or found.get(tags.TILEBYTECOUNTS, ())
        if any(start + count > end for start, count in zip(starts, counts, strict=False)):
            raise Refusal(CUT_OFF)
        if not found.get(NEW_SUBFILE_TYPE, 0) & THUMBNAIL_OR_MASK:
            pages.append(found.offset)
            check_pages(len(pages))
    if not pages:
        raise Refusal("the file holds only previews, as a camera's raw file does: export the full image")
    return pages


def _directories(file: BinaryIO) -> Iterator[TiffImageFile]:
    try:
        image = TiffImageFile(cast(IO[bytes], _Whole(file)))
        for index in range(MAX_DIRECTORIES):
            image.seek(index)
            yield image
    except EOFError:
        return
    except SyntaxError as error:
        raise Refusal("the TIFF is damaged, or stores its pixels in a way that cannot be read") from error
    check_pages(MAX_DIRECTORIES)


def decode(data: bytes, place: int) -> Decoded:
    image = TiffImageFile(_StartingAt(data, place))
    sideways = orientation_of(image) in (5, 6, 7, 8)
    rows = rows_by_strips(data, image) if reduction_for(*image.size) > 1 else None
    with decoding_errors() as errors:
        decoded = decoded_from(image, rows)
    if errors:
        # Only Group 3 codes each row afresh, so that a fax survives a noisy line.
        if image.info["compression"] != "group3":
            raise Refusal(DAMAGED)
        decoded = replace(decoded, warnings=("Some rows of this fax are damaged.",))
    if sideways and decoded.density:  # Pillow turns a TIFF as it loads it, but not its resolution.
        decoded = replace(decoded, density=decoded.density[::-1])
    if (
        image.mode.startswith(("I", "F"))
        and image.tag_v2.get(tags.PHOTOMETRIC_INTERPRETATION) == WHITE_IS_ZERO
    ):
        decoded = replace(decoded, pixels=255 - decoded.pixels)
    return decoded
