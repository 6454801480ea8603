"""Forms, stamps, patterns, tints and copies. Each takes a grey or RGB page, and gives one of its size."""

from string import ascii_lowercase

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from samehand.arrays import Floats, Pixels
from samehand.scans.raster import grey_of
from samehand.simulation.papers.ruled_paper import MILLIMETRE

Random = np.random.Generator
_BLACK = 1.0, 1.0, 1.0
_DYES = (0.0, 0.05, 0.75), (0.0, 0.45, 0.2), (0.45, 0.0, 0.55)
"""The shares of red, green and blue that yellow, pink and green take."""
_STAMP_INKS = (0.15, 0.8, 0.8), (0.8, 0.7, 0.2), (0.5, 0.75, 0.3)


def letter_boxes(pixels: Pixels, random: Random) -> Pixels:
    """Rows of boxes that are meant for one letter each."""
    cover, step = _blank(pixels), round(MILLIMETRE * random.uniform(4.5, 7))
    height, thickness = round(step * random.uniform(1.1, 1.4)), int(random.integers(2, 4))
    for top in range(int(random.integers(height)), len(cover), round(height * random.uniform(1.3, 1.9))):
        for left in range(step // 2, cover.shape[1] - step, step):
            cv2.rectangle(cover, (left, top), (left + step, top + height), 255, thickness - 1)
    return _inked(pixels, cover, _BLACK, random.uniform(0.5, 0.9))


def printed_form(pixels: Pixels, random: Random) -> Pixels:
    """Labels in type, each with a line to write on."""
    image = Image.fromarray(_blank(pixels))
    draw, size = ImageDraw.Draw(image), int(random.integers(30, 48))
    font = ImageFont.load_default(size)
    for top in range(int(random.integers(60)), image.height, int(random.integers(170, 260))):
        left = int(random.integers(40, 200))
        while left < image.width - 300:
            label = " ".join(_word(random) for _ in range(random.integers(1, 4))).capitalize() + ":"
            draw.text((left, top), label, 255, font)
            start = left + draw.textlength(label, font) + 20
            left = int(start + random.integers(350, 900))
            draw.line((start, top + size, left - 40, top + size), 255, 2)
    return _inked(pixels, np.array(image), _BLACK, 0.88)


def stamp(pixels: Pixels, random: Random) -> Pixels:
    """A framed word in large letters, askew across the middle."""
    image = Image.fromarray(_blank(pixels))
    draw, middle = ImageDraw.Draw(image), (image.width / 2, image.height / 2)
    word, font = _word(random).upper(), ImageFont.load_default(int(random.integers(110, 190)))
    outline = int(random.integers(2)) * 5
    draw.text(middle, word, 0 if outline else 255, font, "mm", stroke_width=outline, stroke_fill=255)
    left, top, right, bottom = draw.textbbox(middle, word, font, "mm")
    draw.rounded_rectangle((left - 40, top - 40, right + 40, bottom + 40), 25, None, 255, 9)
    cover = np.array(image.rotate(random.uniform(-25, 25), Image.Resampling.BILINEAR))
    worn = np.clip(1 + 0.25 * _clouds(cover, 14, random), 0, 1)
    return _inked(pixels, cover * worn, _STAMP_INKS[random.integers(3)], random.uniform(0.6, 0.95))


def security_pattern(pixels: Pixels, random: Random) -> Pixels:
    """Two families of fine waves, as on a cheque."""
    cover, x = _blank(pixels), np.arange(0, pixels.shape[1] + 8, 8)
    for _ in range(2):
        step, height, length = random.uniform((16, 10, 25), (30, 35, 70))
        for top in np.arange(-height, len(cover) + height, step):
            wave = np.column_stack([x, top + height * np.sin(x / length + top / 200)])
            cv2.polylines(cover, [np.rint(16 * wave).astype(np.int32)], False, 255, 1, cv2.LINE_AA, 4)
    return _inked(pixels, cover, (1, 0.55, random.uniform(0.2, 0.9)), random.uniform(0.35, 0.6))


def highlighter(pixels: Pixels, random: Random) -> Pixels:
    cover, width = _blank(pixels), pixels.shape[1]
    for top in range(int(random.integers(90)), len(cover), int(random.integers(100, 170))):
        left, right = (round(width * share) for share in random.uniform((0, 0.6), (0.25, 1)))
        rise, height = int(random.integers(-12, 12)), int(random.integers(45, 62))
        corners = (left, top), (right, top + rise), (right - 9, top + rise + height), (left - 9, top + height)
        cv2.fillConvexPoly(cover, np.array(corners, np.int32), 255)
    streaks = np.clip(0.88 + 0.07 * _clouds(cover, 40, random), 0, 1)
    return _inked(pixels, cover * streaks, _DYES[random.integers(3)], 1)


def sticky_note(pixels: Pixels, random: Random) -> Pixels:
    """Some of the writing is on a coloured square, which casts a thin shadow."""
    cover = _blank(pixels)
    middle = random.uniform(0.1, 0.9, 2) * cover.shape[::-1]
    corners = cv2.boxPoints((tuple(middle), (76 * MILLIMETRE,) * 2, random.uniform(-8, 8)))
    cv2.fillConvexPoly(cover, corners.astype(np.int32), 255)
    shadow = np.minimum(cv2.GaussianBlur(np.roll(cover, 5, (0, 1)), (0, 0), 3), ~cover)
    return _inked(_inked(pixels, cover, _DYES[random.integers(3)], 0.8), shadow, _BLACK, 0.35)


def show_through(pixels: Pixels, random: Random) -> Pixels:
    """The back of the sheet holds the same lines, mirrored and at other heights."""
    grey = grey_of(pixels)
    back = np.roll(np.maximum(np.median(grey) - grey, 0)[:, ::-1], random.integers(len(grey)), axis=0)
    blurred = cv2.GaussianBlur(back, (0, 0), random.uniform(1.6, 2.4))
    return _inked(pixels, blurred, _BLACK, random.uniform(0.35, 0.6))


def stains(pixels: Pixels, random: Random) -> Pixels:
    """Damp patches with dark tide lines, and the ring of a cup."""
    cover = _blank(pixels)
    damp = _clouds(cover, 350, random) + 0.12 * _clouds(cover, 40, random) - 0.7
    middle = random.uniform(0.2, 0.8, 2) * cover.shape[::-1]
    cv2.circle(cover, middle.astype(int).tolist(), int(random.integers(300, 450)), 200, 9)
    patches = 255 * (damp > 0) * (0.4 + 0.6 * np.exp(-np.abs(damp) * 25))
    return _inked(pixels, np.maximum(cover, patches), (0.45, 0.65, 1), random.uniform(0.35, 0.6))


def halftone(pixels: Pixels, random: Random) -> Pixels:
    """A field that is shaded by a printer's screen of dots."""
    y, x = (np.arange(side, dtype=np.float32) for side in pixels.shape[:2])
    pace = np.float32(2 * np.pi / random.uniform(6, 10))
    dots = np.cos(pace * y)[:, None] * np.cos(pace * x)
    return _inked(pixels, 255 * (dots > random.uniform(0.45, 0.75)), _BLACK, 0.7)


def dither(pixels: Pixels, random: Random) -> Pixels:
    """A copier's photo mode: every grey, the paper's too, becomes black dots."""
    toned = (grey_of(pixels) * random.uniform(0.85, 0.97)).astype(np.uint8)
    return np.array(Image.fromarray(toned).convert("1").convert("L"))


def _blank(pixels: Pixels) -> Pixels:
    return np.zeros(pixels.shape[:2], np.uint8)


def _word(random: Random) -> str:
    return "".join(random.choice(list(ascii_lowercase + "aeiou" * 3), random.integers(4, 9)))


def _clouds(like: Pixels, size: int, random: Random) -> Floats:
    coarse = random.standard_normal([side // size + 2 for side in like.shape], np.float32)
    return np.asarray(cv2.resize(coarse, like.shape[::-1], interpolation=cv2.INTER_CUBIC), np.float32)


def _inked(pixels: Pixels, cover: np.ndarray, taken: tuple[float, float, float], strength: float) -> Pixels:
    """Where `cover` is 255, an ink takes these shares of the light, times its strength."""
    soft = cv2.GaussianBlur(cover.astype(np.float32), (0, 0), 0.7) * np.float32(strength / 255)
    if taken == _BLACK and pixels.ndim == 2:
        return np.asarray(pixels * (1 - soft) + 0.5).astype(np.uint8)
    left = 1 - soft[..., None] * np.array(taken, np.float32)
    return np.asarray(np.atleast_3d(pixels) * left + 0.5).astype(np.uint8)
