"""The ways in which one grey 300 dpi page reaches an examiner, each a function from pixels to a file."""

import struct
import zlib
from io import BytesIO

import imagecodecs
import numpy as np
import pillow_heif
import tifffile
from PIL import Image, ImageOps, PngImagePlugin


def saved(image, format, **options):
    file = BytesIO()
    image = image if isinstance(image, Image.Image) else Image.fromarray(image)
    image.save(file, format, **{"dpi": (300, 300)} | options)
    return file.getvalue()


def exif(**tags):
    found = Image.Exif()
    found.update({Image.ExifTags.Base[name]: value for name, value in tags.items()})
    return found


def heic(*pages, **options):
    images = pillow_heif.from_pillow(Image.fromarray(pages[0]).convert("RGB"))
    for page in pages[1:]:
        images.add_from_pillow(Image.fromarray(page).convert("RGB"))
    file = BytesIO()
    images.save(file, quality=70, enc_params={"preset": "ultrafast"}, **options)
    return file.getvalue()


def pdf(size, content, objects=(), page="", catalog=""):
    """A one-page PDF. Each object is a dictionary's entries and a stream; the first is number 5, or /X5."""
    names = " ".join(f"/X{5 + index} {5 + index} 0 R" for index in range(len(objects)))
    bodies = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>".encode(),
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {size[0]} {size[1]}]/Contents 4 0 R"
        f"/Resources<</XObject<<{names}>>>>{page}>>".encode(),
    ]
    for entries, stream in [("", content.encode()), *objects]:
        if stream is None:
            bodies.append(f"<<{entries}>>".encode())
        else:
            bodies.append(f"<<{entries}/Length {len(stream)}>>\nstream\n".encode() + stream + b"\nendstream")
    data, table = b"%PDF-1.5\n", "0000000000 65535 f \n"
    for number, body in enumerate(bodies, 1):
        table += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    count = len(bodies) + 1
    end = f"xref\n0 {count}\n{table}trailer\n<</Size {count}/Root 1 0 R>>\nstartxref\n{len(data)}\n%%EOF\n"
    return data + end.encode()


def pdf_image(pixels, entries=""):
    """Grey pixels as an image, or a mask as a stencil that is painted where it is true."""
    head = f"/Subtype/Image/Width {pixels.shape[1]}/Height {pixels.shape[0]}/Filter/FlateDecode{entries}"
    if pixels.dtype == bool:
        return f"{head}/ImageMask true", zlib.compress(np.packbits(~pixels, axis=1).tobytes(), 1)
    return f"{head}/ColorSpace/DeviceGray/BitsPerComponent 8", zlib.compress(pixels.tobytes(), 1)


def points(pixels, dpi=300):
    return round(pixels.shape[1] * 72 / dpi, 2), round(pixels.shape[0] * 72 / dpi, 2)


def draw(number, size, at=(0, 0)):
    return f"q {size[0]} 0 0 {size[1]} {at[0]} {at[1]} cm /X{number} Do Q "


def flate_pdf(pixels, dpi=300, page=""):
    size = points(pixels, dpi)
    return pdf(size, draw(5, size), [pdf_image(pixels)], page)


def coded_image(shape, codec, stream, entries="/ColorSpace/DeviceGray/BitsPerComponent 8"):
    return f"/Subtype/Image/Width {shape[1]}/Height {shape[0]}/Filter{codec}{entries}", stream


def coded_pdf(pixels, *coded):
    return pdf(points(pixels), draw(5, points(pixels)), [coded_image(pixels.shape, *coded)])


def group_4(pixels):
    """The bare data, in which ink is black."""
    data = saved(~two_tones(pixels), "TIFF", compression="group4", tiffinfo={278: len(pixels)})
    page = tifffile.TiffFile(BytesIO(data)).pages[0]
    return data[page.dataoffsets[0] :][: page.databytecounts[0]]


def jbig2(pixels):
    """A page's information, and one region that is coded as Group 4."""
    size = struct.pack(">IIII", *pixels.shape[::-1], 0, 0)
    segments = [(48, size + bytes(3)), (38, size + b"\0\1" + group_4(pixels))]
    return b"".join(
        struct.pack(">IBBBI", number, kind, 0, 1, len(body)) + body
        for number, (kind, body) in enumerate(segments)
    )


def fed_jpeg(pixels, height, dnl=True, **options):
    """A sheet feeder's JPEG, whose header states this `height`."""
    data = saved(pixels, "JPEG", quality=90, **options)
    at = data.index(struct.pack(">BHH", 8, *pixels.shape[:2])) + 1
    lines = b"\xff\xdc" + struct.pack(">HH", 4, len(pixels)) if dnl else b""
    return data[:at] + struct.pack(">H", height) + data[at + 2 : -2] + lines + data[-2:]


def tiff(*pages, bigtiff=False, byteorder="<", **options):
    """A page is its samples, or those and its own options."""
    file = BytesIO()
    with tifffile.TiffWriter(file, bigtiff=bigtiff, byteorder=byteorder) as writer:
        for page in pages:
            samples, own = page if isinstance(page, tuple) else (page, {})
            writer.write(samples, **{"resolution": (300, 300), "metadata": None} | options | own)
    return file.getvalue()


def rgb(pixels, bits=8):
    return np.dstack([pixels if bits == 8 else np.rint(pixels / 255 * (2**bits - 1)).astype(np.uint16)] * 3)


def with_chunk(png, kind, body, before=b"IDAT"):
    chunk = BytesIO()
    PngImagePlugin.putchunk(chunk, kind, body)
    at = png.index(before) - 4
    return png[:at] + chunk.getvalue() + png[at:]


def _deep_png(pixels, bits):
    return with_chunk(
        imagecodecs.png_encode(rgb(pixels, bits)), b"pHYs", struct.pack(">IIB", 11811, 11811, 1)
    )


def _masked_tiff(pixels):
    return tiff(pixels, (np.ones(pixels.shape, bool), {"photometric": "mask", "subfiletype": 4}))


def _in_a_field(pixels, kind):
    width, height = size = points(pixels)
    box = f"[0 0 {width} {height}]"
    objects = [
        pdf_image(pixels),
        (f"/Subtype/Form/BBox{box}/Resources<</XObject<</X5 5 0 R>>>>", draw(5, size).encode()),
        (f"/Subtype/Widget/FT/{kind}/T(field)/F 4/Rect{box}/AP<</N 6 0 R>>", None),
    ]
    return pdf(size, "", objects, "/Annots[7 0 R]", "/AcroForm<</Fields[7 0 R]>>")


def resized(pixels, across, down=None):
    size = round(pixels.shape[1] * across / 300), round(pixels.shape[0] * (down or across) / 300)
    return Image.fromarray(pixels).resize(size, Image.Resampling.BICUBIC)


def two_tones(pixels):
    return np.asarray(pixels) > 150


def _pdf_of_strips(pixels):
    strips = np.array_split(pixels, 5)
    content, y = "", points(pixels)[1]
    for number, strip in enumerate(strips, 5):
        y -= points(strip)[1]
        content += draw(number, points(strip), (0, round(y, 2)))
    return pdf(points(pixels), content, list(map(pdf_image, strips)))


def _pdf_in_a_form(pixels):
    width, height = size = points(pixels)
    form = f"/Subtype/Form/BBox[0 0 {width} {height}]/Matrix[2 0 0 2 0 0]/Resources<</XObject<</X6 6 0 R>>>>"
    return pdf(size, draw(5, (0.5, 0.5)), [(form, draw(6, size).encode()), pdf_image(pixels)])


def _layered_pdf(pixels, kind):
    size = points(pixels)
    paper = np.full((len(pixels) // 3, pixels.shape[1] // 3), 250, np.uint8)
    text = {
        "stencil": [pdf_image(~two_tones(pixels))],
        "mask": [pdf_image(paper // 8, "/Mask 7 0 R"), pdf_image(~two_tones(pixels))],
        "soft mask": [pdf_image(paper * 0, "/SMask 7 0 R"), pdf_image(255 - pixels)],
    }[kind]
    return pdf(size, draw(5, size) + draw(6, size), [pdf_image(paper), *text])


def _transparent(pixels, mode):
    ink = Image.new(mode, pixels.shape[::-1], "black")
    ink.putalpha(Image.fromarray(255 - pixels))
    return ink


def _as(pixels, mode):
    return Image.fromarray(pixels).convert(mode)


def _palette(pixels):
    image = Image.fromarray(255 - pixels).convert("P")
    image.putpalette([255 - index for index in range(256) for _ in "RGB"])
    return image


def _palette_with_clear_black_paper(pixels):
    image = _palette(pixels)
    image.putpalette([0, 0, 0, *image.getpalette()[3:]])
    return saved(image, "PNG", transparency=0)


def _big_endian(pixels):
    return Image.frombytes("I;16B", pixels.shape[::-1], (pixels * np.uint16(257)).astype(">u2").tobytes())


LOSSLESS = {
    "png": lambda p: saved(p, "PNG"),
    "png rgb": lambda p: saved(_as(p, "RGB"), "PNG"),
    "png 16-bit": lambda p: saved(p * np.uint16(257), "PNG"),
    "png palette": lambda p: saved(_palette(p), "PNG"),
    "png palette, transparent": _palette_with_clear_black_paper,
    "png grey, transparent": lambda p: saved(_transparent(p, "L"), "PNG"),
    "png transparent": lambda p: saved(_transparent(p, "RGB"), "PNG"),
    "png turned": lambda p: saved(np.rot90(p), "PNG", exif=exif(Orientation=6)),
    "png 12 bits in 48": lambda p: _deep_png(p, 12),
    "png turned by a last chunk": lambda p: with_chunk(
        saved(np.rot90(p), "PNG"), b"eXIf", exif(Orientation=6).tobytes()[6:], before=b"IEND"
    ),
    "png with much xmp": lambda p: with_chunk(
        saved(p, "PNG"), b"iTXt", b"XML:com.adobe.xmp\0\1\0\0\0" + zlib.compress(b" " * 3_000_000)
    ),
    "png with a large profile": lambda p: saved(p, "PNG", icc_profile=bytes(3_000_000)),
    "tiff big, big-endian": lambda p: tiff(p, bigtiff=True, byteorder=">"),
    "tiff with a mask": _masked_tiff,
    "tiff 10-bit rgb": lambda p: tiff(rgb(p, 10), bitspersample=10),
    "tiff 12-bit rgb": lambda p: tiff(rgb(p, 12), bitspersample=12),
    "tiff 14-bit rgb": lambda p: tiff(rgb(p, 14), bitspersample=14),
    "tiff 12 bits in 48": lambda p: tiff(rgb(p, 12), compression="lzw", rowsperstrip=9),
    "tiff 48-bit, big-endian": lambda p: tiff(rgb(p, 16), byteorder=">"),
    "tiff webp": lambda p: tiff(rgb(p), compression="webp", compressionargs={"lossless": True}),
    "tiff zstd": lambda p: tiff(p, compression="zstd"),
    "tiff tiles": lambda p: tiff(p, tile=(64, 64), compression="zlib"),
    "tiff planes": lambda p: tiff(np.stack([p] * 3), photometric="rgb", planarconfig="separate"),
    "tiff palette": lambda p: saved(_palette(p), "TIFF"),
    "tiff white is zero": lambda p: tiff(~p, photometric="miniswhite"),
    "tiff transparent": lambda p: saved(_transparent(p, "RGB"), "TIFF"),
    "tiff transparent, premultiplied": lambda p: tiff(np.dstack([rgb(p * 0), ~p]), extrasamples=[1]),
    "tiff with an infrared channel": lambda p: tiff(np.dstack([rgb(p), ~p]), extrasamples=[0]),
    "tiff lzw": lambda p: saved(p, "TIFF", compression="tiff_lzw"),
    "tiff rgb": lambda p: saved(_as(p, "RGB"), "TIFF", tiffinfo={278: 7}),
    "tiff rgb lzw": lambda p: saved(_as(p, "RGB"), "TIFF", compression="tiff_lzw", tiffinfo={317: 2}),
    "tiff big": lambda p: saved(p, "TIFF", big_tiff=True),
    "tiff 16-bit, big-endian": lambda p: saved(_big_endian(p), "TIFF"),
    "tiff 12 bits in 16": lambda p: saved(np.rint(p / 255 * 4095).astype(np.uint16), "TIFF"),
    "tiff float": lambda p: saved(p / np.float32(255), "TIFF"),
    "tiff cmyk": lambda p: saved(_as(p, "CMYK"), "TIFF"),
    "tiff turned": lambda p: saved(np.rot90(p), "TIFF", tiffinfo={274: 6}),
    "tiff turned, deflated": lambda p: saved(
        np.rot90(p, 3), "TIFF", tiffinfo={274: 8}, compression="tiff_deflate"
    ),
    "bmp": lambda p: saved(p, "BMP"),
    "bmp rgb": lambda p: saved(_as(p, "RGB"), "BMP"),
    "webp": lambda p: saved(p, "WEBP", lossless=True, method=0, exif=exif(XResolution=300)),
    "webp transparent": lambda p: saved(
        _transparent(p, "RGB"), "WEBP", lossless=True, method=0, exif=exif(XResolution=300)
    ),
    "pdf": flate_pdf,
    "pdf turned": lambda p: flate_pdf(np.rot90(p), page="/Rotate 90"),
    "pdf in larger units": lambda p: flate_pdf(p, 1200, "/UserUnit 4"),
    "pdf jpeg 2000": lambda p: coded_pdf(p, "/JPXDecode", saved(p, "JPEG2000")),
    "pdf lzw": lambda p: coded_pdf(p, "/LZWDecode", imagecodecs.lzw_encode(p.tobytes())),
    "pdf deflated without an end": lambda p: coded_pdf(p, "/FlateDecode", zlib.compress(p.tobytes())[:-4]),
    "pdf in a form": _pdf_in_a_form,
    "pdf of strips": _pdf_of_strips,
}
"""These hold the very pixels, and state 300 dpi."""

UNTAGGED = {
    "gif": lambda p: saved(p, "GIF"),
    "gif transparent": lambda p: saved(_palette(p), "GIF", transparency=0),
    "pgm": lambda p: saved(p, "PPM"),
    "pgm 16-bit": lambda p: saved(p * np.uint16(257), "PPM"),
    "pgm as text": lambda p: b"P2 %d %d 255 " % p.shape[::-1] + b"".join(b"%d " % tone for tone in p.flat),
    "pgm 12-bit": lambda p: b"P5 %d %d 4095 " % p.shape[::-1] + rgb(p, 12)[..., 0].astype(">u2").tobytes(),
    "ppm": lambda p: saved(rgb(p), "PPM"),
    "ppm 12 bits in 48": lambda p: b"P6 %d %d 65535 " % p.shape[::-1] + rgb(p, 12).astype(">u2").tobytes(),
    "jpeg 2000": lambda p: saved(p, "JPEG2000"),
    "jpeg 2000 codestream": lambda p: saved(rgb(p), "JPEG2000", no_jp2=True),
    "jpeg 2000 transparent": lambda p: saved(_transparent(p, "RGB"), "JPEG2000"),
    "jpeg 2000 12-bit": lambda p: imagecodecs.jpeg2k_encode(rgb(p, 12), bitspersample=12, reversible=True),
}
"""These hold the very pixels, and state no resolution."""

IN_FIELDS = {kind: lambda p, kind=kind: _in_a_field(p, kind) for kind in ("Sig", "Tx", "Btn/Ff 65536")}
IN_FIELDS["no form"] = lambda p: _in_a_field(p, "Sig").replace(b"/AcroForm", b"/Leftover")
"""These hold the pixels as the appearance of a PDF's form field."""

LOSSY = {
    "jpeg fed, tallest": lambda p: fed_jpeg(p, 65_535),
    "jpeg fed, no height": lambda p: fed_jpeg(rgb(p), 0, restart_marker_rows=1),
    "jpeg fed, too tall": lambda p: fed_jpeg(p, 7000),
    "pdf jpeg too tall": lambda p: coded_pdf(p, "/DCTDecode", fed_jpeg(p, 7000, dnl=False)),
    "pdf jpeg tallest": lambda p: coded_pdf(p, "/DCTDecode", fed_jpeg(p, 65_535, dnl=False, comment="fed")),
    "pdf jpeg fed, deflated": lambda p: coded_pdf(
        p, "[/FlateDecode/DCTDecode]", zlib.compress(fed_jpeg(p, 0))
    ),
    "pdf jpeg after a newline": lambda p: coded_pdf(p, "/DCTDecode", b"\r\n" + saved(p, "JPEG", quality=90)),
    "avif": lambda p: saved(p, "AVIF", quality=90, speed=10, exif=exif(XResolution=300)),
    "avif turned": lambda p: saved(
        np.rot90(p), "AVIF", quality=90, speed=10, exif=exif(XResolution=300, Orientation=6)
    ),
    "tiff ycbcr": lambda p: saved(_as(p, "YCbCr"), "TIFF", compression="tiff_lzw"),
    "tiff ycbcr turned": lambda p: saved(
        _as(np.rot90(p), "YCbCr"), "TIFF", compression="tiff_lzw", tiffinfo={274: 6}
    ),
    "jpeg": lambda p: saved(p, "JPEG", quality=90),
    "jpeg progressive": lambda p: saved(_as(p, "RGB"), "JPEG", quality=90, progressive=True),
    "jpeg cmyk": lambda p: saved(_as(p, "CMYK"), "JPEG", quality=90),
    "jpeg turned": lambda p: saved(np.rot90(p), "JPEG", quality=90, exif=exif(Orientation=6)),
    "tiff jpeg": lambda p: saved(_as(p, "RGB"), "TIFF", compression="jpeg", quality=90),
    "webp lossy": lambda p: saved(p, "WEBP", quality=90, method=0, exif=exif(XResolution=300)),
    "heic": lambda p: heic(p, exif=exif(XResolution=300).tobytes()),
    "heic turned": lambda p: heic(np.rot90(p), exif=exif(XResolution=300, Orientation=6).tobytes()),
    "pdf jpeg": lambda p: saved(p, "PDF", quality=90),
    "pdf cmyk jpeg": lambda p: saved(_as(p, "CMYK"), "PDF", quality=90),
    "pdf layers, soft mask": lambda p: _layered_pdf(p, "soft mask"),
}
"""These hold nearly the pixels, and state 300 dpi."""

BITONAL = {
    "tiff group 4": lambda p: saved(two_tones(p), "TIFF", compression="group4"),
    "png 1-bit": lambda p: saved(two_tones(p), "PNG"),
    "png two tones": lambda p: saved(_as(two_tones(p), "RGB"), "PNG"),
    "jpeg two tones": lambda p: saved(_as(two_tones(p), "L"), "JPEG", quality=75),
    "pdf jbig2": lambda p: coded_pdf(
        p, "/JBIG2Decode", jbig2(p), "/ColorSpace/DeviceGray/BitsPerComponent 1"
    ),
    "pdf ccitt": lambda p: saved(two_tones(p), "PDF"),
    "pdf layers, stencil": lambda p: _layered_pdf(p, "stencil"),
    "pdf layers, mask": lambda p: _layered_pdf(p, "mask"),
}
"""These hold `two_tones` of the pixels, and state 300 dpi."""


def _fax(pixels):
    return two_tones(resized(pixels, 204, 98))


ALTERED = {
    "white on black": lambda p: saved(ImageOps.invert(Image.fromarray(p)), "PNG"),
    "no resolution": lambda p: saved(p, "PNG", dpi=None),
    "false 72 dpi": lambda p: saved(p, "JPEG", dpi=(72, 72), quality=90),
    "false 96 dpi": lambda p: saved(p, "PNG", dpi=(96, 96)),
    "pdf, false 72 dpi": lambda p: flate_pdf(p, 72),
    "150 dpi": lambda p: saved(resized(p, 150), "PNG", dpi=(150, 150)),
    "200 dpi": lambda p: saved(resized(p, 200), "JPEG", dpi=(200, 200), quality=90),
    "600 dpi": lambda p: saved(resized(p, 600), "JPEG", dpi=(600, 600), quality=90),
    "1200 dpi": lambda p: saved(resized(p, 1200), "JPEG", dpi=(1200, 1200), quality=90),
    "fax": lambda p: saved(_fax(p), "TIFF", dpi=(204, 98), compression="group3"),
    "pdf fax": lambda p: saved(_fax(p), "PDF", dpi=(204, 98)),
}
"""These need more than decoding to give the same page."""

SAVINGS = LOSSLESS | UNTAGGED | LOSSY | BITONAL | ALTERED
