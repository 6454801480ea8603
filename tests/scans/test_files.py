import hashlib
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps, TiffImagePlugin

from samehand.errors import InputError
from samehand.scans import flatten, limits
from samehand.scans.folders import scans_below
from samehand.scans.formats import png
from samehand.scans.raster import grey_of
from samehand.scans.read import decode, decode_native, read_scan, scan_from_bytes
from samehand.scans.write import write_png
from tests.scans.savings import (
    ALTERED,
    BITONAL,
    IN_FIELDS,
    LOSSLESS,
    LOSSY,
    SAVINGS,
    UNTAGGED,
    draw,
    exif,
    flate_pdf,
    heic,
    pdf,
    pdf_image,
    points,
    resized,
    saved,
    two_tones,
)


def raster_of(data, number=1):
    return decode(scan_from_bytes("page", data), number)


def difference(first, second):
    assert first.shape == second.shape
    return np.abs(first.astype(int) - second).mean()


@pytest.mark.parametrize("way", LOSSLESS)
def test_a_lossless_file_gives_the_very_pixels(snippet, way):
    raster = raster_of(LOSSLESS[way](snippet))
    assert np.array_equal(raster.pixels, snippet)
    assert raster.pixels.dtype == np.uint8
    assert raster.pixels.flags.c_contiguous
    assert (raster.dpi, raster.bitonal, raster.reduction, raster.warnings) == (300, False, 1, ())


@pytest.mark.parametrize("way", UNTAGGED)
def test_so_does_a_format_that_states_no_resolution(snippet, way):
    raster = raster_of(UNTAGGED[way](snippet))
    assert np.array_equal(raster.pixels, snippet)
    assert (raster.dpi, raster.bitonal, raster.warnings) == (None, False, ())


@pytest.mark.parametrize("way", LOSSY)
def test_a_lossy_file_gives_nearly_the_pixels(snippet, way):
    raster = raster_of(LOSSY[way](snippet))
    grey = np.asarray(Image.fromarray(raster.pixels).convert("L"))
    assert difference(grey, snippet) < 6
    assert np.mean(two_tones(grey) != two_tones(snippet)) < 0.01
    assert (raster.dpi, raster.bitonal, raster.warnings) == (300, False, ())


@pytest.mark.parametrize("way", BITONAL)
def test_two_tones_are_known_as_such_and_not_blurred(snippet, way):
    raster = raster_of(BITONAL[way](snippet))
    assert np.array_equal(raster.pixels > 128, two_tones(snippet))
    assert (raster.dpi, raster.bitonal) == (300, True)


def test_faint_pencil_inside_a_black_border_is_not_bitonal(snippet):
    pencil = (255 - (255 - snippet) * 0.35).astype(np.uint8)
    assert not raster_of(saved(np.pad(pencil, 40), "PNG")).bitonal


@pytest.mark.parametrize(
    "format", ["PNG", "JPEG", "TIFF", "BMP", "WEBP", "PDF", "GIF", "PPM", "JPEG2000", "AVIF"]
)
def test_colour_is_kept_in_rgb_order(snippet, format):
    blue_ink = np.dstack([snippet, snippet, np.full_like(snippet, 255)])
    red, _, blue = raster_of(saved(blue_ink, format)).pixels[snippet < 80].mean(axis=0)
    assert blue > red + 80


def test_one_small_mark_keeps_a_page_in_colour():
    page = np.full((2000, 50, 3), 255, np.uint8)
    page[1001, 20] = (255, 0, 0)
    assert raster_of(saved(page, "PNG")).pixels.ndim == 3


def test_white_ink_on_transparent_paper_stays_visible(snippet):
    image = np.dstack([np.full_like(snippet, 255), 255 - snippet])
    assert np.array_equal(raster_of(saved(image, "PNG")).pixels, 255 - snippet)


def test_a_deep_tiff_in_which_zero_is_white(snippet):
    data = saved((255 - snippet) * np.uint16(257), "TIFF", tiffinfo={262: 0})
    assert np.array_equal(raster_of(data).pixels, snippet)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("format", ["JPEG", "WEBP", "TIFF"])
def test_exif_orientations_agree_with_pillow(snippet, format, orientation):
    data = saved(snippet[:90, :150], format, exif=exif(Orientation=orientation))
    expected = np.asarray(ImageOps.exif_transpose(Image.open(BytesIO(data))).convert("L"))
    assert difference(raster_of(data).pixels, expected) < 0.5


@pytest.mark.parametrize(
    ("format", "options", "dpi"),
    [
        ("PNG", {"dpi": None}, None),
        ("TIFF", {"dpi": None}, None),
        ("TIFF", {"dpi": (0, 0)}, None),
        ("BMP", {"dpi": (0, 0)}, None),
        ("JPEG", {"dpi": (0, 0), "exif": exif(Make="phone")}, None),
        ("JPEG", {"dpi": (0, 0), "exif": b"Exif\0\0rubbish"}, None),
        ("JPEG", {"dpi": (300, 1)}, None),
        ("JPEG", {"dpi": (0, 0), "exif": exif(XResolution=236, ResolutionUnit=3)}, 600),
        ("PNG", {"dpi": (198.12, 198.12)}, 200),
        ("PNG", {"dpi": (72, 72)}, 72),
        ("PNG", {"dpi": (350, 350)}, 350),
    ],
)
def test_the_stated_resolution(snippet, format, options, dpi):
    raster = raster_of(saved(snippet, format, **options))
    assert (raster.dpi, raster.pixels.shape) == (dpi, snippet.shape)


@pytest.mark.parametrize("way", ["fax", "pdf fax", "sideways fax"])
def test_a_fax_gets_square_pixels(snippet, way):
    if way == "sideways fax":
        turned = np.rot90(two_tones(resized(snippet, 204, 98)))
        raster = raster_of(saved(turned, "TIFF", dpi=(98, 204), tiffinfo={274: 6}))
    else:
        raster = raster_of(ALTERED[way](snippet))
    assert (raster.dpi, raster.bitonal) == (204, True)
    assert raster.pixels.shape == pytest.approx(np.array(snippet.shape) * 204 / 300, abs=1.5)
    assert ("98 x 204 dpi" if "sideways" in way else "204 x 98 dpi") in raster.warnings[0]


@pytest.mark.parametrize("format", ["TIFF", "PDF", "HEIC"])
def test_each_page_of_a_file_has_its_own_pixels(format):
    pages = [np.full((64 + 8 * index, 96), 60 * index, np.uint8) for index in range(3)]
    if format == "HEIC":
        data = heic(pages[1], pages[0], pages[2], thumbnails=[32], primary_index=1)
    else:
        data = saved(pages[0], format, save_all=True, append_images=list(map(Image.fromarray, pages[1:])))
    scan = scan_from_bytes("pages", data)
    assert scan.pages == 3
    for number in (3, 1, 2):
        assert difference(decode(scan, number).pixels, pages[number - 1]) < 2
    for number in (0, 4):
        with pytest.raises(InputError, match=f"pages: there is no page {number}; the file has 3"):
            decode(scan, number)


def test_tiff_pages_keep_their_own_kind_and_resolution_and_thumbnails_are_no_pages(snippet):
    file = BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(file) as writer:
        for pixels, options in [
            (snippet[::8, ::8], {"tiffinfo": {254: 1}}),
            (two_tones(snippet), {"dpi": (200, 200), "compression": "group4"}),
            (snippet, {"compression": "tiff_lzw"}),
        ]:
            Image.fromarray(pixels).save(writer, "TIFF", **options)
            writer.newFrame()
    scan = scan_from_bytes("pages", file.getvalue())
    rasters = [decode(scan, number + 1) for number in range(scan.pages)]
    assert [(raster.dpi, raster.bitonal) for raster in rasters] == [(200, True), (None, False)]
    assert np.array_equal(rasters[1].pixels, snippet)


def test_a_cameras_preview_is_no_page(snippet):
    data = saved(snippet, "MPO", save_all=True, append_images=[resized(snippet, 50)])
    assert scan_from_bytes("photo", data).pages == 1
    assert difference(raster_of(data).pixels, snippet) < 3


def test_a_scan_placed_anywhere_on_a_pdf_page_is_not_resampled(snippet):
    logo = pdf_image(np.zeros((300, 300), np.uint8))
    content = draw(5, points(snippet, 200), (20.17, 33.41)) + draw(6, (9, 9), (270, 3))
    raster = raster_of(pdf((283.3, 150.9), content, [pdf_image(snippet), logo]))
    x, y = round(20.17 * 200 / 72), round((150.9 - 33.41) * 200 / 72) - len(snippet)
    assert raster.dpi == 200
    assert np.array_equal(raster.pixels[y : y + snippet.shape[0], x : x + snippet.shape[1]], snippet)


def test_a_pdf_without_a_scan_is_drawn_and_says_so():
    raster = raster_of(pdf((144, 72), "0 0 72 72 re f"))
    assert (raster.dpi, raster.pixels.shape) == (300, (300, 600))
    assert raster.pixels[:, :299].max() < 10 < 250 < raster.pixels[:, 301:].min()
    assert "no scan" in raster.warnings[0]


def test_pdf_annotations_are_drawn_and_named(snippet):
    ink = "/Annots[<</Subtype/Ink/Rect[0 0 50 50]/InkList[[5 5 45 45]]/C[1 0 0]/BS<</W 2>>>>]"
    raster = raster_of(flate_pdf(snippet, page=ink))
    assert (raster.pixels == (255, 0, 0)).all(axis=2).any()
    assert "annotations" in raster.warnings[0]


@pytest.mark.parametrize("kind", IN_FIELDS)
def test_writing_in_a_form_field_is_drawn_untinted_and_named(snippet, kind):
    raster = raster_of(IN_FIELDS[kind](snippet))
    assert difference(raster.pixels, snippet) < 3
    assert "form fields" in raster.warnings[0]


def test_an_invisible_digital_signature_is_not_named(snippet):
    seal = "/Annots[<</Subtype/Widget/FT/Sig/Rect[0 0 0 0]/V<<>>>>]"
    assert raster_of(flate_pdf(snippet, page=seal)).warnings == ()


def test_a_drawn_page_in_larger_units_has_its_true_size():
    raster = raster_of(pdf((14.4, 7.2), "0 0 7.2 7.2 re f", page="/UserUnit 10"))
    assert (raster.dpi, raster.pixels.shape) == (300, (300, 600))


@pytest.mark.parametrize(
    ("below", "above", "named"),
    [
        ("", "10 10 m 30 50 50 0 70 30 c S", True),
        ("", "BT /F 20 Tf 10 10 Td (Signed) Tj ET", True),
        ("", "BT 3 Tr /F 20 Tf 10 10 Td (recognised text) Tj ET", False),
        ("q 1 g 0 0 200 100 re f Q ", "", False),
        ("", "150 70 40 20 re S", False),
    ],
)
def test_vectors_are_named_where_they_show_on_a_scan(snippet, below, above, named):
    raster = raster_of(pdf((200, 100), below + draw(5, points(snippet)) + above, [pdf_image(snippet)]))
    assert ["may have been added" in warning for warning in raster.warnings] == [True] * named


def test_pdfs_can_be_decoded_from_several_threads(snippet):
    data = flate_pdf(snippet)
    with ThreadPoolExecutor(4) as threads:
        assert all(np.array_equal(raster.pixels, snippet) for raster in threads.map(raster_of, [data] * 24))


@pytest.mark.parametrize(
    "way",
    [
        *("png", "png 16-bit", "png transparent", "bmp rgb", "webp", "jpeg", "jpeg cmyk", "heic", "pdf"),
        *("tiff rgb", "tiff rgb lzw", "tiff cmyk", "tiff jpeg", "tiff turned", "tiff group 4", "pdf ccitt"),
        *("png rgb", "png 12 bits in 48", "png palette", "png two tones", "tiff 12 bits in 48", "tiff tiles"),
        *("tiff 48-bit, big-endian", "tiff transparent", "avif"),
    ],
)
def test_a_large_image_is_decoded_smaller(snippet, way, monkeypatch):
    page = snippet[:248, :600].copy()
    monkeypatch.setattr(limits, "DECODED_PIXELS", page.size // 10)
    monkeypatch.setattr(flatten, "BAND_PIXELS", page.size // 5)
    raster = raster_of(SAVINGS[way](page))
    assert (raster.reduction, raster.dpi, raster.bitonal) == (4, 75, way in BITONAL)
    assert difference(raster.pixels, page.reshape(62, 4, 150, 4).mean(axis=(1, 3))) < 6


@pytest.mark.parametrize("way", ["png rgb", "png 16-bit", "png 12 bits in 48", "png grey, transparent"])
def test_a_png_in_many_strips_gives_the_very_pixels(snippet, way, monkeypatch):
    page = np.random.default_rng(0).integers(0, 9, (248, 600), np.uint8) ^ snippet[:248, :600]
    monkeypatch.setattr(limits, "DECODED_PIXELS", page.size // 10)
    monkeypatch.setattr(png, "BAND_PIXELS", 5000)
    monkeypatch.setattr(png, "INFLATED_AT_A_TIME", 1000)
    assert np.array_equal(decode_native(scan_from_bytes("page", SAVINGS[way](page))).pixels, page)


@pytest.mark.parametrize(
    "way",
    ["png turned", "tiff turned, deflated", "jpeg turned", "jpeg cmyk", "heic turned", "pdf turned", "gif"],
)
def test_the_native_pixels_cover_the_same_area_the_same_way_up(snippet, way, monkeypatch):
    monkeypatch.setattr(limits, "DECODED_PIXELS", snippet.size // 10)
    scan = scan_from_bytes("page", SAVINGS[way](snippet))
    small, native = decode(scan), decode_native(scan)
    height, width = small.pixels.shape[:2]
    assert (small.reduction, native.reduction) == (4, 1)
    assert native.pixels.shape[:2] == (4 * height, 4 * width)
    assert native.dpi == (small.dpi and 300)
    means = cv2.resize(native.pixels, (width, height), interpolation=cv2.INTER_AREA)
    assert difference(grey_of(means), grey_of(small.pixels)) < (6 if "pdf" in way else 2)
    assert cv2.matchTemplate(grey_of(native.pixels), snippet[9:-9, 9:-9], cv2.TM_CCOEFF_NORMED).max() > 0.99


@pytest.mark.parametrize("name", ["page.pdf", "no extension", "Écriture à vérifier 笔迹.jpg"])
def test_the_content_decides_whatever_the_name(snippet, tmp_path, name):
    path = tmp_path / name
    write_png(path, snippet, 300)
    scan = read_scan(path)
    assert (scan.name, scan.sha256) == (name, hashlib.sha256(path.read_bytes()).hexdigest())
    assert np.array_equal(decode(scan).pixels, snippet)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only Unicode names")
def test_a_name_in_an_old_encoding_can_still_be_printed(snippet, tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.png")
    write_png(path, snippet, 300)
    assert read_scan(path).name == "caf\N{REPLACEMENT CHARACTER}.png"


def test_the_scans_in_a_folder(tmp_path):
    for name in ["b.PNG", "a.tif", "._a.tif", "notes.txt", "Thumbs.db"]:
        (tmp_path / name).touch()
    (tmp_path / "folder.png").mkdir()
    assert [path.name for path in scans_below(tmp_path)] == ["a.tif", "b.PNG"]


def test_a_folder_skips_no_picture(snippet, tmp_path):
    names = ["SCAN0001", "archive.jp2", "fax.001", "layers.psd", "photo.jxl", "sane.pnm"]
    for name in names:
        (tmp_path / name).write_bytes(b"8BPS" if name.endswith(("psd", "jxl")) else saved(snippet, "TIFF"))
    (tmp_path / "README").write_text("Python was used to sort these.")
    assert [path.name for path in scans_below(tmp_path)] == names
    with pytest.raises(InputError, match=r"layers\.psd: the format is unsupported"):
        read_scan(tmp_path / "layers.psd")


def test_a_real_pdf_is_read_at_its_own_resolution(corpus):
    scan = read_scan(corpus / "messy" / "pdf-2pages-palette-notes.pdf")
    raster = decode(scan, 2)
    assert (scan.pages, raster.dpi, raster.pixels.shape) == (2, 300, (2735, 2122, 3))
    assert Image.fromarray(raster.pixels).getcolors(256), "resampling would mix the palette's colours"
