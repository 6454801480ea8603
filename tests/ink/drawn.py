"""Pages for tests, and what can happen to one on its way into a file."""

from functools import cache
from unittest.mock import patch

import cv2
import numpy as np
from PIL import Image

from samehand.ink.lines import find_lines
from samehand.ink.reading import read_page
from samehand.ink.values import Edits
from samehand.scans.values import Raster
from samehand.simulation.synthetic import synthetic_page, synthetic_scan


def raster_of(pixels, dpi=300.0):
    return Raster("page.png", 1, np.ascontiguousarray(pixels), dpi, bitonal=False)


def upright(pixels, stated=300.0, **edits):
    """The page that is made of an image with this stated resolution."""
    raster = raster_of(pixels, stated)
    with patch("samehand.ink.reading.decode", return_value=raster):
        return read_page(synthetic_scan(0, 0, 1), 1, Edits(**edits)).page


def crooked(pixels, degrees, fill="white"):
    """Turned clockwise."""
    return np.asarray(
        Image.fromarray(pixels).rotate(-degrees, Image.Resampling.BILINEAR, True, fillcolor=fill)
    )


def rescanned(pixels, dpi):
    method = cv2.INTER_AREA if dpi < 300 else cv2.INTER_LINEAR
    return cv2.resize(pixels, None, fx=dpi / 300, fy=dpi / 300, interpolation=method)


def on_letter_sheet(pixels):
    sheet = np.full((3300, 2550, *pixels.shape[2:]), np.median(pixels[::16, ::16]), np.uint8)
    part = pixels[:3100, :2550]
    sheet[200 : 200 + len(part), : part.shape[1]] = part
    return sheet


def photographed(pixels, seed):
    """A 12-megapixel photo of the sheet on a desk, from a tilted camera, under a shadow.

    Also gives the homography from the sheet to the photo.
    """
    random = np.random.default_rng(seed)
    height, width = pixels.shape[:2]
    rotation = cv2.Rodrigues(np.radians(random.uniform((-18, -12, -6), (18, 12, 6))))[0]
    focal = 4032 * random.uniform(0.7, 0.95)
    distance = focal * max(height / 4032, width / 3024) * random.uniform(1.3, 1.55)
    camera = np.array([[focal, 0, 1512], [0, focal, 2016], [0, 0, 1]])
    matrix = camera @ np.c_[rotation[:, :2], (0, 0, distance) - rotation[:, :2] @ (width / 2, height / 2)]
    colour = [(120, 80, 45), (40, 40, 45), (175, 170, 160), (200, 165, 120)][seed % 4]
    grain = (colour * random.normal(1, 0.06, (500, 12, 1))).clip(0, 255).astype(np.uint8)
    photo = cv2.resize(grain, (3024, 4032))
    sheet = pixels if pixels.ndim == 3 else cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB)
    cv2.warpPerspective(sheet, matrix, (3024, 4032), photo, borderMode=cv2.BORDER_TRANSPARENT)
    light = cv2.resize(random.uniform(150, 250, (4, 3, 1)).repeat(3, axis=2).astype(np.uint8), (3024, 4032))
    return cv2.multiply(photo, light, scale=1 / 255), matrix


@cache
def written(writer=3, characters=300, pen_width=4.5):
    return synthetic_page(writer, 1, characters, pen_width)


def lines_of(pixels):
    return find_lines(pixels < 150, pixels)


def turn_of(page):
    """Degrees clockwise from the raster to the page."""
    return np.degrees(np.arctan2(page.from_raster[1, 0], page.from_raster[0, 0]))
