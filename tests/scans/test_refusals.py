import base64
import os
import struct
import tracemalloc
import zlib
from contextlib import suppress
from functools import cache
from io import BytesIO

import imagecodecs
import numpy as np
import pytest
import tifffile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from samehand.cases.case import Case
from samehand.cases.store import open_case, save_case
from samehand.errors import InputError
from samehand.scans import limits
from samehand.scans.read import decode, read_scan, scan_from_bytes
from tests.scans.savings import (
    SAVINGS,
    coded_image,
    coded_pdf,
    draw,
    flate_pdf,
    group_4,
    jbig2,
    pdf,
    pdf_image,
    points,
    saved,
    tiff,
    two_tones,
)

DAMAGEABLE = [
    *("png", "png palette", "jpeg", "jpeg progressive", "jpeg cmyk", "jpeg turned", "bmp", "bmp rgb"),
    *("tiff lzw", "tiff rgb", "tiff float", "tiff jpeg", "tiff group 4", "fax", "webp", "webp lossy", "heic"),
    *("pdf", "pdf jpeg", "pdf ccitt", "pdf layers, mask", "two tiff pages", "two pdf pages"),
    *("gif", "pgm", "ppm 12 bits in 48", "jpeg 2000", "avif", "jpeg fed, no height", "tiff big, big-endian"),
    *("tiff palette", "tiff tiles", "tiff with a mask", "pdf jbig2", "pdf jpeg too tall", "heic turned"),
]


def read_all(data):
    scan = scan_from_bytes("page.x", data)
    return [decode(scan, number + 1) for number in range(scan.pages)]


def refusal(data):
    with pytest.raises(InputError) as error:
        read_all(data)
    message = str(error.value)
    assert message.startswith("page.x")
    assert "\n" not in message
    return message


@pytest.fixture(scope="module")
def file_of(snippet):
    page = snippet[20:140, :200].copy()

    @cache
    def file_of(way):
        if way.startswith("two"):
            more = [Image.fromarray(page)]
            return saved(page, way.split()[1], save_all=True, append_images=more, compression="tiff_lzw")
        return SAVINGS[way](page)

    return file_of


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"BMW drivers, please note", "not an image or a PDF"),
        (b"PK\x03\x04\0\0 an archive that holds %PDF-1.4", "not an image or a PDF"),
        (bytes(5000), "not an image or a PDF"),
        (b"%PDF-1.4\nnothing\n%%EOF", "damaged"),
    ],
)
def test_a_file_that_is_no_scan(data, cause):
    assert cause in refusal(data)


def test_a_path_that_is_no_file(tmp_path):
    with pytest.raises(InputError, match=r"gone\.png: (no such file|.*cannot find|file not found)"):
        read_scan(tmp_path / "gone.png")
    with pytest.raises(InputError, match="a folder"):
        read_scan(tmp_path)


def test_an_encrypted_pdf(snippet):
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]/Root"
    assert "encrypted" in refusal(flate_pdf(snippet).replace(b"/Root", lock.encode()))


def _png_header(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\1IDAT"


def test_too_many_pixels_are_refused_from_the_header():
    tiny = np.zeros((17, 19), np.uint8)
    entry = struct.Struct("<HHII").pack
    wide = saved(tiny, "TIFF").replace(entry(256, 4, 1, 19), entry(256, 4, 1, 30_000))
    huge_image = "/Subtype/Image/Width 30000/Height 30000/ColorSpace/DeviceGray/BitsPerComponent 8", b"0"
    for data in [
        _png_header(30_000, 30_000),
        _png_header(70_000, 10),
        saved(tiny, "JPEG").replace(struct.pack(">HH", 17, 19), struct.pack(">HH", 30_000, 30_000)),
        saved(tiny, "BMP").replace(struct.pack("<II", 19, 17), struct.pack("<II", 30_000, 30_000)),
        wide.replace(entry(257, 4, 1, 17), entry(257, 4, 1, 30_000)),
        pdf((600, 600), draw(5, (600, 600)), [huge_image]),
        pdf((14_400, 14_400), ""),
    ]:
        assert "too large" in refusal(data)


def test_the_limits_are_above_real_use():
    limits.check_size(14_032, 19_843)
    limits.check_pages(500)


@pytest.mark.parametrize(("size", "cause"), [(300_000_000, "too large"), (limits.MAX_BYTES + 1, "2 GB")])
def test_a_large_file_is_refused_without_reading_it(tmp_path, size, cause):
    path = tmp_path / "large.png"
    path.write_bytes(_png_header(30_000, 30_000))
    os.truncate(path, size)
    tracemalloc.start()
    with pytest.raises(InputError, match=cause):
        read_scan(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    path.unlink()
    assert peak < 20_000_000


@pytest.mark.parametrize("way", ["two tiff pages", "two pdf pages"])
def test_too_many_pages(file_of, way, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGES", 1)
    assert "more pages than the limit" in refusal(file_of(way))


@pytest.mark.parametrize("way", DAMAGEABLE)
def test_a_cut_off_file_is_never_half_read(file_of, way, capfd):
    data = file_of(way)
    whole = read_all(data)
    for length in np.random.default_rng(0).integers(1, len(data) - 20, 30):
        refusal(data[:length])
    for length in range(len(data) - 20, len(data)):  # The last bytes may be mere padding.
        try:
            rasters = read_all(data[:length])
        except InputError:
            continue
        for raster, expected in zip(rasters, whole, strict=True):
            assert np.array_equal(raster.pixels, expected.pixels)
            assert raster.dpi == expected.dpi
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("way", ["png", "jpeg", "jpeg cmyk", "tiff lzw", "pdf", "pdf jpeg"])
def test_a_file_with_a_hole_in_its_pixels_is_not_read_as_if_whole(file_of, way):
    data = file_of(way)
    middle = len(data) // 2
    try:
        (raster,) = read_all(data[:middle] + b"\xfe" * 300 + data[middle + 300 :])
    except InputError as error:
        assert "damaged" in str(error)
    else:
        assert "damaged" in raster.warnings[0]


def test_a_tiff_with_an_empty_strip_is_not_read_as_black(snippet):
    file = BytesIO(tiff(snippet, compression="lzw", rowsperstrip=200))
    counts = tifffile.TiffFile(file).pages[0].tags["StripByteCounts"]
    counts.overwrite((counts.value[0], 0))
    assert "damaged" in refusal(file.getvalue())


def test_a_cut_off_jpeg_whose_end_was_put_back(file_of):
    assert "damaged" in refusal(file_of("jpeg")[:2000] + b"\xff\xd9")


def test_bytes_after_the_end_do_no_harm(file_of):
    for way in DAMAGEABLE:
        clean, padded = (read_all(file_of(way) + padding)[0] for padding in (b"", bytes(3000)))
        assert np.array_equal(clean.pixels, padded.pixels), way


def test_a_noisy_fax_is_read_with_a_warning_but_damaged_group_4_is_refused(snippet):
    def noisy(compression):
        data = saved(two_tones(snippet), "TIFF", compression=compression)
        return data[:600] + np.random.default_rng(0).bytes(200) + data[800:]

    assert "damaged" in read_all(noisy("group3"))[0].warnings[0]
    assert "damaged" in refusal(noisy("group4"))


def test_one_wrong_byte_in_group_4_is_nearly_always_noticed(snippet):
    data, read = saved(two_tones(snippet), "TIFF", compression="group4"), 0
    for at in range(100, 1100, 25):
        with suppress(InputError):
            read += len(read_all(data[:at] + bytes([data[at] ^ 0x5A]) + data[at + 1 :]))
    assert read <= 8


ONE_BIT = "/ColorSpace/DeviceGray/BitsPerComponent 1"
STREAMS = {
    "/FlateDecode": lambda p: [zlib.compress(p.tobytes())],
    "/LZWDecode": lambda p: [imagecodecs.lzw_encode(p.tobytes())],
    "/ASCIIHexDecode": lambda p: [p.tobytes().hex().encode()],
    "[]": lambda p: [p.tobytes()],
    "[/ASCII85Decode/FlateDecode]": lambda p: [base64.a85encode(zlib.compress(p.tobytes())) + b"~>"],
    "/DCTDecode": lambda p: [saved(p, "JPEG")],
    "/JPXDecode": lambda p: [saved(p, "JPEG2000")],
    "/JBIG2Decode": lambda p: [jbig2(p), ONE_BIT],
    "/CCITTFaxDecode": lambda p: [group_4(p), f"{ONE_BIT}/DecodeParms<</K -1/Columns {p.shape[1]}>>"],
}


@pytest.mark.parametrize("codec", STREAMS)
@pytest.mark.parametrize("role", ["image", "mask"])
def test_a_pdf_image_that_is_cut_off_or_undecodable(snippet, codec, role):
    whole, *entries = STREAMS[codec](snippet)

    def pdf_of(stream):
        image = coded_image(snippet.shape, codec, stream, *entries)
        objects = [image] if role == "image" else [pdf_image(snippet * 0, "/SMask 6 0 R"), image]
        return pdf(points(snippet), draw(5, points(snippet)), objects)

    assert read_all(pdf_of(whole))[0].warnings == ()
    for stream in (whole[: len(whole) // 2], whole[: len(whole) * 9 // 10], b"\xfe" * 900, b""):
        assert "an image in the PDF is" in refusal(pdf_of(stream))


def test_a_broken_image_that_the_page_does_not_draw_does_no_harm(snippet):
    objects = [pdf_image(snippet), coded_image(snippet.shape, "/FlateDecode", b"")]
    assert np.array_equal(
        read_all(pdf(points(snippet), draw(5, points(snippet)), objects))[0].pixels, snippet
    )


def test_a_damaged_page_that_a_case_holds_stays_open_with_a_warning(snippet, tmp_path):
    stream = zlib.compress(snippet.tobytes())
    data = coded_pdf(snippet, "/FlateDecode", stream[: len(stream) // 2])
    save_case(Case().with_scan(scan_from_bytes("page.pdf", data), "questioned"), tmp_path / "old.samehand")
    raster = decode(open_case(tmp_path / "old.samehand").pages[0].scan)
    assert np.array_equal(raster.pixels[:40], snippet[:40])
    assert "may be missing" in raster.warnings[0]


def test_a_valid_file_of_an_unsupported_kind_is_not_called_damaged(snippet):
    entry, bmp = struct.Struct("<HHII").pack, saved(snippet, "BMP")
    for data in [
        saved(snippet, "TIFF").replace(entry(259, 3, 1, 1), entry(259, 3, 1, 34661)),  # JBIG
        saved(snippet, "TIFF").replace(entry(262, 3, 1, 1), entry(262, 3, 1, 32803)),  # A sensor's mosaic
        tiff(snippet.astype(np.complex64)),
        tiff(snippet, subfiletype=1),
        imagecodecs.jpeg8_encode(snippet * np.uint16(16), bitspersample=12),
        bmp[:30] + b"\5" + bmp[31:],  # A PNG inside
        saved(snippet, "PCX"),
        imagecodecs.jpegxl_encode(snippet),
        coded_pdf(snippet, "/JXLDecode", b"0"),
    ]:
        assert "unsupported" in refusal(data)
        assert "damaged" not in refusal(data)


@pytest.mark.parametrize(
    ("way", "step"),
    [("png", "flatten._eight_bits"), ("tiff lzw", "formats.tiff._colours"), ("pdf", "formats.pdf.grid_of")],
)
def test_a_fault_in_the_program_is_not_blamed_on_the_file(file_of, way, step, monkeypatch):
    monkeypatch.setattr(f"samehand.scans.{step}", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        read_all(file_of(way))


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
@pytest.mark.parametrize("way", DAMAGEABLE)
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(seed=st.integers(0, 2**32))
def test_a_corrupted_file_gives_pixels_or_one_line(file_of, way, capfd, monkeypatch, seed):
    monkeypatch.setattr(limits, "MAX_PIXELS", 4_000_000)
    random = np.random.default_rng(seed)
    data = np.frombuffer(file_of(way), np.uint8).copy()
    # Headers lie at either end, and are where damage does most.
    reach = random.choice([min(200, len(data)), len(data)])
    places = random.integers(-reach, reach, random.integers(1, 8))
    data[places] = random.integers(0, 256, len(places))
    try:
        rasters = read_all(data.tobytes())
    except InputError as error:
        assert str(error).startswith("page.x")
        assert "\n" not in str(error)
    else:
        assert all(raster.pixels.dtype == np.uint8 and raster.pixels.size for raster in rasters)
    assert capfd.readouterr() == ("", "")
