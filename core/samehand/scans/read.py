"""From a file to a scan, and from a scan to its rasters."""

import hashlib
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from samehand.errors import InputError
from samehand.scans.values import Raster, Scan

SUFFIXES = (".bmp", ".heic", ".heif", ".jpeg", ".jpg", ".pdf", ".png", ".tif", ".tiff", ".webp")


def is_scan_name(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".")


def scans_in(folder: Path) -> list[Path]:
    """The scans directly in a folder, by name."""
    return sorted(path for path in folder.iterdir() if is_scan_name(path) and path.is_file())


def read_scan(path: Path) -> Scan:
    try:
        return scan_from_bytes(path.name, path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def scan_from_bytes(name: str, data: bytes) -> Scan:
    try:
        if data.startswith(b"%PDF"):
            import pypdfium2

            pages = len(pypdfium2.PdfDocument(data))
        else:
            pages = getattr(Image.open(BytesIO(data)), "n_frames", 1)
    except Exception as error:
        raise InputError(f"{name}: not an image or a PDF") from error
    return Scan(name, data, hashlib.sha256(data).hexdigest(), pages)


def decode(scan: Scan, number: int = 1) -> Raster:
    if scan.data.startswith(b"%PDF"):
        import pypdfium2

        picture = pypdfium2.PdfDocument(scan.data)[number - 1].render(300 / 72).to_pil().convert("RGB")
        return Raster(scan.name, number, np.asarray(picture), 300.0, False)
    image = Image.open(BytesIO(scan.data))
    image.seek(number - 1)
    dpi = float(round(image.info.get("dpi", (0, 0))[0]))
    pixels = np.asarray(ImageOps.exif_transpose(image).convert("L" if image.mode in "1L" else "RGB"))
    return Raster(scan.name, number, pixels, dpi if dpi > 1 else None, image.mode == "1")
