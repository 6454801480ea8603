"""Made-up documents: a contract, a specimen sheet, a form and a photograph."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from samehand.scans.read import scan_from_bytes
from samehand.scans.write import png_bytes
from samehand.simulation.synthetic import synthetic_page
from tests.methods.signatures.drawing import cropped, drawn, sheet_of

CLAUSE = "The seller agrees to deliver the goods named above within thirty days of this date."


def inked(mask):
    return cv2.GaussianBlur(np.where(mask, 30, 255).astype(np.uint8), (3, 3), 0.7)


def scan_of(name, pixels):
    return scan_from_bytes(name, png_bytes(pixels, 300))


def filed(folder, name, pixels):
    (folder / name).write_bytes(png_bytes(pixels, 300))
    return folder / name


def contract(*signatures):
    """Print, with the masks of one or two signatures under it."""
    page = Image.new("L", (2200, 1100), 255)
    for row in range(5):
        ImageDraw.Draw(page).text((150, 120 + 75 * row), CLAUSE, 0, ImageFont.load_default(46))
    pixels = np.array(page)
    for place, mask in enumerate(map(cropped, signatures)):
        left = 150 + 1150 * place
        pixels[700 : 700 + mask.shape[0], left : left + mask.shape[1]] = inked(mask)
    return pixels


def specimen_sheet(name, count=6):
    return inked(np.pad(sheet_of([drawn(name, take) for take in range(1, count + 1)], 2, 2.5, 0.9), 120) > 0)


def form(writer, seed):
    """Some lines of text, and then one of digits."""
    text, digits = synthetic_page(writer, seed, 130), synthetic_page(writer, seed, 24, style="digits")
    return np.vstack([text.pixels[:-100], digits.pixels[80:]])


def photographed(pixels):
    """As JPEG with no resolution: the sheet lies askew on a dark desk, under uneven light."""
    height, width = pixels.shape
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    seen = 0.8 * corners + np.float32([(210, 170), (150, 200), (190, 190), (160, 170)])
    size = round(0.8 * width) + 380, round(0.8 * height) + 380
    view = cv2.warpPerspective(pixels, cv2.getPerspectiveTransform(corners, seen), size, borderValue=60)
    lit = view[..., None] * np.linspace(0.75, 0.92, size[0])[:, None] * (0.9, 0.97, 1.0)
    return cv2.imencode(".jpg", lit.astype(np.uint8))[1].tobytes()
