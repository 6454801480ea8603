"""Clips as pictures: cut from the scans' own pixels, adjusted, and laid over one another."""

import math
from functools import cache
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from samehand.arrays import Floats, Pixels
from samehand.cases.bench_records import Adjustments, Observation
from samehand.cases.case import Case
from samehand.cases.native_pixels import native_pixels
from samehand.cases.observations import MM_PER_INCH, clip_size, in_millimetres, to_millimetres, upper_clip
from samehand.evidence.explain.pictures import Colour
from samehand.scans.raster import grey_of
from samehand.scans.values import Scan

CLIP_BYTES = 64_000_000
"""Of clips that are remembered for one scan."""
LARGEST_CLIP = 16_000_000
"""Pixels. A larger clip is given at a lower resolution."""
_CHANNELS = {"red": 0, "green": 1, "blue": 2}
_CONTRAST = 1.8
"""A layer has its full colour well before black."""
_clips: WeakKeyDictionary[Scan, dict[object, Pixels]] = WeakKeyDictionary()


def adjusted(pixels: Pixels, adjustments: Adjustments) -> Pixels:
    """Grey or RGB pixels as they are viewed. One channel comes as grey."""
    if adjustments == Adjustments():
        return pixels
    if pixels.ndim == 3 and adjustments.channel != "all":
        channel = _CHANNELS.get(adjustments.channel)
        pixels = grey_of(pixels) if channel is None else np.ascontiguousarray(pixels[..., channel])
    span = max(adjustments.white - adjustments.black, 1)
    tones = np.clip((np.arange(256) - adjustments.black) / span, 0, 1) ** (1 / adjustments.gamma)
    table = np.rint(255 * (1 - tones if adjustments.inverted else tones)).astype(np.uint8)
    return np.asarray(cv2.LUT(pixels, table), np.uint8)


@cache
def shades(colour: Colour, paper: int) -> Pixels:
    """256 x 3, by grey level: white for the paper, however dark, and this colour for the ink."""
    shares = np.clip(_CONTRAST * (1 - np.arange(256) / max(paper, 1)), 0, 1)
    return np.asarray(np.rint(255 + shares[:, None] * (np.array(colour) - 255)), np.uint8)


def clip_pixels(case: Case, clip: Observation, dpi: float) -> Pixels:
    """A clip, upright and with its adjustments, at so many pixels to an inch of the paper."""
    page, (matrix, size) = case.page(clip.page), _onto_picture(case, clip, dpi)
    held, key = _clips.setdefault(page.scan, {}), (page.number, matrix.tobytes(), size)
    if (pixels := held.get(key)) is None:
        pixels = native_pixels(page).seen_through(matrix, size)
        if sum(each.nbytes for each in list(held.values())) > CLIP_BYTES:
            held.clear()
        held[key] = pixels
    return adjusted(pixels, clip.adjustments)


def superimposed_pixels(case: Case, clip: Observation, dpi: float, colours: tuple[Colour, Colour]) -> Pixels:
    """A superimposition in RGB, the lower page in the first colour. Strokes that coincide are dark."""
    matrix, size = _onto_picture(case, clip, dpi)
    picture = np.full((size[1], size[0], 3), 255, np.uint8)
    for layer, colour in zip(filter(None, (clip, upper_clip(clip))), colours, strict=True):
        own, lower = (np.array(each.points, np.float32) for each in (layer, clip))
        onto_clip = cv2.getPerspectiveTransform(own, lower)
        native = native_pixels(case.page(layer.page))
        seen = native.seen_through(matrix @ onto_clip, size, outside=native.paper)
        paper = int(adjusted(np.full((1, 1), native.paper, np.uint8), layer.adjustments)[0, 0])
        tinted = shades(colour, paper)[grey_of(adjusted(seen, layer.adjustments))]
        cv2.multiply(picture, tinted, picture, 1 / 255)
    return picture


def _onto_picture(case: Case, clip: Observation, dpi: float) -> tuple[Floats, tuple[int, int]]:
    """The homography from the scan's pixels to those of a clip's picture, and its width and height."""
    width, height = clip_size(case, clip)
    scale = min(dpi / MM_PER_INCH, math.sqrt(LARGEST_CLIP / (width * height)), 30_000 / max(width, height))
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    (x, y), across, down = in_millimetres(case, clip).min(axis=0), size[0] / width, size[1] / height
    to_clip = np.array([[across, 0, -x * across - 0.5], [0, down, -y * down - 0.5], [0, 0, 1]])
    return to_clip @ to_millimetres(case, clip), size
