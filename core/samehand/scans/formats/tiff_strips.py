"""Decoding a large colour TIFF a few strips at a time, so that its pixels are never all in memory."""

from io import BytesIO
from itertools import accumulate

from PIL import Image
from PIL.ExifTags import Base as Tag
from PIL.TiffImagePlugin import ImageFileDirectory_v2, TiffImageFile

from samehand.scans.flatten import BAND_PIXELS, Rows, orientation_of

PIXEL_LAYOUT = (
    Tag.ImageWidth,
    Tag.BitsPerSample,
    Tag.Compression,
    Tag.PhotometricInterpretation,
    Tag.FillOrder,
    Tag.SamplesPerPixel,
    Tag.Predictor,
    Tag.ExtraSamples,
    Tag.SampleFormat,
    Tag.JPEGTables,
    Tag.YCbCrSubSampling,
    Tag.ReferenceBlackWhite,
)


def rows_by_strips(data: bytes, image: TiffImageFile) -> Rows | None:
    """Each band is put into a small TIFF of its own. None where the layout does not allow that."""
    tags, compression = image.tag_v2, image.info["compression"]
    if (
        image.mode not in ("RGB", "RGBA", "CMYK")
        or not {Tag.StripOffsets, Tag.StripByteCounts} <= set(tags)
        or tags.get(Tag.PlanarConfiguration, 1) != 1
        or compression == "tiff_jpeg"
        or orientation_of(image) != 1
    ):
        return None
    starts, counts = tags[Tag.StripOffsets], tags[Tag.StripByteCounts]
    each = min(tags.get(Tag.RowsPerStrip, image.height), image.height)
    if compression == "raw":  # Every row can stand as a strip.
        row_bytes = image.width * tags[Tag.BitsPerSample][0] // 8 * tags.get(Tag.SamplesPerPixel, 1)
        starts = [starts[y // each] + y % each * row_bytes for y in range(image.height)]
        counts, each = [row_bytes] * image.height, 1
    if each * image.width > 4 * BAND_PIXELS:
        return None

    def rows(top: int, bottom: int) -> Image.Image:
        first, last = top // each, (bottom - 1) // each + 1
        directory = ImageFileDirectory_v2(prefix=tags.prefix)
        directory.update({tag: tags[tag] for tag in PIXEL_LAYOUT if tag in tags})
        directory[Tag.ImageLength] = min(last * each, image.height) - first * each
        directory[Tag.RowsPerStrip] = each
        directory[Tag.StripByteCounts] = tuple(counts[first:last])
        directory[Tag.StripOffsets] = tuple(accumulate(counts[first : last - 1], initial=0))
        file = BytesIO()
        directory.save(file)
        file.writelines(data[starts[strip] : starts[strip] + counts[strip]] for strip in range(first, last))
        file.seek(0)
        return TiffImageFile(file).crop((0, top - first * each, image.width, bottom - first * each))

    return rows
