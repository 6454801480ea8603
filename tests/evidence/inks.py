"""Synthetic pages as ink, shared by the tests of the evidence."""

import io
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
from PIL import Image

from samehand.evidence.calibration import example_calibration
from samehand.evidence.compare import compare
from samehand.ink.reading import ink_from_pixels
from samehand.ink.values import Characters
from samehand.scans.read import scan_from_bytes
from samehand.simulation.synthetic import synthetic_page


@cache
def pixels(writer, seed, characters=150, **options):
    return synthetic_page(writer, seed, characters, **options).pixels


@cache
def ink(writer, seed, characters=150, **options):
    return ink_from_pixels(pixels(writer, seed, characters, **options), f"{writer}-{seed}.png")


def scan_of(page, name="page.png"):
    file = io.BytesIO()
    Image.fromarray(page).save(file, "PNG", dpi=(300, 300), compress_level=1)
    return scan_from_bytes(name, file.getvalue())


def finding(questioned, known, method="default", limits=None):
    """By the calibration for synthetic writers. Either side may be one page or a list."""
    sides = (side if isinstance(side, list) else [side] for side in (questioned, known))
    return compare(*sides, method, example_calibration(method), limits)


def rescanned(page, degrees=0.0, scale=1.0, seed=0):
    """Turned, rescaled, blurred, grainy and compressed."""
    page = cv2.copyMakeBorder(page, 120, 120, 40, 40, cv2.BORDER_CONSTANT, value=(255,) * 3)
    height, width = page.shape[:2]
    motion = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, scale)
    motion[:, 2] += np.array([width, height]) * (scale - 1) / 2 + 0.4
    size = round(width * scale), round(height * scale)
    moved = cv2.GaussianBlur(cv2.warpAffine(page, motion, size, borderValue=(255,) * 3), (0, 0), 0.9)
    grain = np.random.default_rng(seed).integers(0, 12, moved.shape, np.uint8)
    return cv2.imdecode(
        cv2.imencode(".jpg", cv2.subtract(moved, grain), [cv2.IMWRITE_JPEG_QUALITY, 70])[1], 0
    )


def spliced(first, second, lines):
    """`first`, with its lines of these numbers taken from `second`."""
    chosen = [
        replace(second.lines[n], box=second.lines[n].box._replace(y=line.box.y)) if n in lines else line
        for n, line in enumerate(first.lines)
    ]
    count = sum(
        source.characters.count * line.area / source.area
        for n, line in enumerate(chosen)
        for source in [second if n in lines else first]
    )
    return replace(first, lines=tuple(chosen), characters=Characters(count, count, count))
