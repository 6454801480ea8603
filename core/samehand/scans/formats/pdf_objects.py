"""What PDFium does not tell of a page: its unit, and whether its images, masks included, are whole."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any, NamedTuple

import imagecodecs
import pikepdf
from PIL.ExifTags import Base as Tag

from samehand.scans.formats.fax import fax_bits
from samehand.scans.formats.jpeg import check_whole, with_true_height
from samehand.scans.formats.png import inflated
from samehand.scans.limits import check_size
from samehand.scans.refusals import DAMAGED, Refusal, decoding, unsupported

PLAIN_FILTERS = ("/Fl", "/LZW", "/A85", "/AHx", "/ASCII", "/RL", "/RunLength", "/Crypt")
"""How the names start, short or long, of the filters that give bytes and know nothing of images."""
COMPONENTS = {"/DeviceRGB": 3, "/CalRGB": 3, "/Lab": 3, "/DeviceCMYK": 4}
GROUP_4 = 4


class Examined(NamedTuple):
    data: bytes
    place: int
    """The PDF to draw, and the page in it: a copy, if something had to be mended."""
    unit: float = 1
    warnings: tuple[str, ...] = ()
    damage: str = ""


def examined(data: bytes, place: int, can_decode: Callable[[bytes], bool]) -> Examined:
    """`can_decode` tries a PDF that holds one image."""
    try:
        with decoding():
            pdf = pikepdf.open(BytesIO(data))
            page: Any = pdf.pages[place]
            unit = float(page.get("/UserUnit", 1))
            marks = [mark for mark in page.get("/Annots", ()) if _is_shown(mark)]
            page.externalize_inline_images(0)
            page.remove_unreferenced_resources()
            images = list(_images([page.obj, *(mark.get("/AP", {}).get("/N") for mark in marks)], set()))
    except Refusal:  # PDFium has opened it, and repairs more than qpdf does.
        return Examined(
            data, place, 1, ("The PDF is irregular and may be damaged: check that the page looks right.",)
        )
    for _, width, height in images:
        check_size(width, height)
    warnings, damage, mended = [], "", False
    fields = [mark for mark in marks if mark.get("/Subtype") == "/Widget"]
    if fields and "/AcroForm" not in pdf.Root:
        # Programs that split or join PDFs drop the form, without which PDFium draws no field.
        pdf.Root.AcroForm, mended = pikepdf.Dictionary(Fields=fields), True
    if marks:
        warnings.append(
            "This PDF page has annotations or form fields, which were drawn as a viewer shows them."
        )
    for image, width, height in images:
        try:
            codec, options, coded = _unwrapped(pdf, image)
            if codec.startswith("/DCT"):
                jpeg = with_true_height(coded[max(0, coded.find(b"\xff\xd8")) :], height)
                warnings += check_whole(jpeg)
                if not coded.endswith(jpeg):
                    image.write(jpeg, filter=pikepdf.Name(codec), decode_parms=options or None)
                    mended = True
            elif codec == "/JBIG2Decode":
                if not (_segments_fit(coded) and can_decode(_alone(image))):
                    raise Refusal(DAMAGED)
            else:
                _check(codec, options, coded, image, width, height)
        except Refusal as refusal:
            damage = str(refusal).replace("the file", "an image in the PDF")
    if mended:
        del pdf.pages[place + 1 :], pdf.pages[:place]
        data, place = _saved(pdf), 0
    return Examined(data, place, unit if unit > 0 else 1, tuple(dict.fromkeys(warnings)), damage)


def _is_shown(annotation: Any) -> bool:
    kind = annotation.get("/Subtype") if isinstance(annotation, pikepdf.Dictionary) else "/Link"
    if kind == "/Widget":
        return ("/AP" in annotation or "/V" in annotation) and pikepdf.Rectangle(annotation.Rect).width != 0
    return kind not in ("/Link", "/Popup")


def _images(holders: Iterable[Any], seen: set[tuple[int, int]]) -> Iterator[tuple[Any, int, int]]:
    """Each image that these pages, forms, patterns or images draw, with its width and height."""
    for holder in holders:
        if isinstance(holder, pikepdf.Dictionary | pikepdf.Stream) and holder.objgen not in seen:
            seen.add(holder.objgen)
            if holder.get("/Subtype") == "/Image":
                yield holder, int(holder.Width), int(holder.Height)
            resources: Any = holder.get("/Resources", {})
            inner = [each for kind in ("/XObject", "/Pattern") for each in resources.get(kind, {}).values()]
            yield from _images([holder.get("/Mask"), holder.get("/SMask"), *inner], seen)


def _unwrapped(pdf: pikepdf.Pdf, image: Any) -> tuple[str, Any, bytes]:
    """The last filter, its options, and the bytes that reach it."""
    with decoding():
        filters, options = (
            list(image.get(key, pikepdf.Array()).wrap_in_array()) for key in ("/Filter", "/DecodeParms")
        )
        options += [None] * len(filters)
        *outer, last = filters or [""]
        coded = image.read_raw_bytes()
        if outer:
            wrapped = pdf.make_stream(coded, Filter=outer, DecodeParms=options[: len(outer)])
            coded = wrapped.read_bytes(pikepdf.StreamDecodeLevel.specialized)
        return str(last), (options[len(outer)] if filters else None) or {}, coded


def _check(codec: str, options: Any, coded: bytes, image: Any, width: int, height: int) -> None:
    with decoding():
        if codec == "/JPXDecode":
            with suppress(NotImplementedError):  # PDFium reads more kinds.
                imagecodecs.jpeg2k_decode(coded)
        elif codec.startswith("/CC"):
            layout = {Tag.ImageWidth: int(options.get("/Columns", 1728)), Tag.ImageLength: height}
            plain_group_4 = options.get("/K", 0) < 0 and not options.get("/EncodedByteAlign")
            if plain_group_4 and not fax_bits([coded], layout | {Tag.Compression: GROUP_4})[1]:
                raise Refusal(DAMAGED)
        elif not codec or codec.startswith(PLAIN_FILTERS):
            space = image.get("/ColorSpace", pikepdf.Name.DeviceGray).wrap_in_array()
            components = int(space[1].N) if space[0] == "/ICCBased" else COMPONENTS.get(str(space[0]), 1)
            row_bytes = -(-width * components * int(image.get("/BitsPerComponent", 1)) // 8)
            if codec.startswith("/Fl"):
                size = sum(map(len, inflated([coded]))) - height * (options.get("/Predictor", 1) >= 10)
            else:
                size = len(image.read_bytes(pikepdf.StreamDecodeLevel.specialized))
            if size < row_bytes * (height - 1):
                raise Refusal(DAMAGED)
        else:
            raise unsupported(f"a PDF image with the filter {codec[:30]!r}")


def _segments_fit(jbig2: bytes) -> bool:
    """Whether the last segment ends within the data. PDFium decodes as far as it gets."""
    at = 0
    while at + 11 <= len(jbig2):
        number, flags, referred = int.from_bytes(jbig2[at : at + 4]), jbig2[at + 4], jbig2[at + 5] >> 5
        if referred == 7:
            referred = int.from_bytes(jbig2[at + 5 : at + 9]) & 0x1FFFFFFF
            at += 4 + referred // 8
        at += (
            10 + referred * (1 if number <= 256 else 2 if number <= 65_536 else 4) + (4 if flags & 64 else 1)
        )
        if jbig2[at - 4 : at] == b"\xff" * 4:  # The length is left open.
            return True
        at += int.from_bytes(jbig2[at - 4 : at])
    return 0 < at <= len(jbig2)


def _alone(image: pikepdf.Object) -> bytes:
    pdf = pikepdf.new()
    page = pdf.add_blank_page()
    page.contents_add(f"{page.add_resource(pdf.copy_foreign(image), pikepdf.Name.XObject)} Do".encode())
    return _saved(pdf)


def _saved(pdf: pikepdf.Pdf) -> bytes:
    file = BytesIO()
    with decoding():
        pdf.save(file, compress_streams=False, fix_metadata_version=False)
    return file.getvalue()
