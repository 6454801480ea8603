"""Pages made up for testing what is told from handwriting."""

from functools import cache
from pathlib import Path

import cv2
import matplotlib
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from samehand.evidence.sides import LEAST_CHARACTERS
from samehand.ink.reading import ink_from_pixels
from samehand.ink.strokes import find_strokes
from samehand.ink.strokes.network import Mark
from samehand.ink.strokes.separation import TITLES
from samehand.ink.values import DPI, Page
from samehand.simulation.synthetic import synthetic_page

FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
SHEET = 1300, 1900


def page_of(pixels):
    return Page("sheet", 1, pixels, DPI, False, bool(np.isin(pixels[::5, ::5], (0, 255)).all()))


def strokes_of(pixels, **options):
    return find_strokes(page_of(np.asarray(pixels).astype(np.uint8)), **options)


def doubts_of(pixels):
    return ink_from_pixels(np.asarray(pixels).astype(np.uint8), "sheet").doubts


def is_turned_away(pixels):
    """Whether no finding could rest on this page."""
    ink = ink_from_pixels(np.asarray(pixels).astype(np.uint8), "sheet")
    return bool(ink.doubts) or ink.characters.count < LEAST_CHARACTERS


def not_yet(reason):
    """Marks a test of the right value that the shipped network misses. docs/limits.md has these."""
    return pytest.mark.xfail(strict=True, raises=AssertionError, reason=reason)


def tells_of(strokes, mark: Mark):
    return TITLES[mark].lower() in " ".join(strokes.warnings).lower()


@cache
def _writing(writer):
    pixels = synthetic_page(writer, 1, 130).pixels
    x, y, width, height = cv2.boundingRect(255 - pixels)
    part = pixels[y : y + min(height, 700), x : x + min(width, 1450)]
    sheet = np.full(SHEET, 255, np.uint8)
    sheet[300 : 300 + part.shape[0], 300 : 300 + part.shape[1]] = part
    return sheet


def writing(writer=3):
    """A white sheet with handwriting in the middle; its top and left 300 pixels are bare."""
    return _writing(writer).copy()


@cache
def plain_ink(writer=3):
    return strokes_of(writing(writer)).mask


def with_type(pixels, text, at, font="STIXGeneral.ttf", size=42):
    image = Image.fromarray(pixels)
    ImageDraw.Draw(image).multiline_text(
        at, text, 10, ImageFont.truetype(FONTS / font, size), spacing=size // 3
    )
    return np.array(image)


def beyond(mask, other):
    """The share of `mask` that is more than a pixel from `other`."""
    near = cv2.dilate(other.view(np.uint8), np.ones((3, 3), np.uint8)) > 0
    return np.count_nonzero(mask & ~near) / max(np.count_nonzero(mask), 1)


def assert_same_ink(mask, expected, tolerance=0.01):
    assert expected.any()
    assert (extra := beyond(mask, expected)) < tolerance, f"{extra:.1%} is not the handwriting"
    assert (lost := beyond(expected, mask)) < tolerance, f"{lost:.1%} of the handwriting is missing"
