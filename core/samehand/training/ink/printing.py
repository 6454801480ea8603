"""Drawn print, stamps and logos. Each is a cover on the upright square, 255 on ink."""

import cv2
import numpy as np

from samehand.arrays import Pixels
from samehand.training.ink.canvas import WIDE, blank, blurred, paste, scaled, times
from samehand.training.ink.stock import Stock
from samehand.training.noise import Random, disc, grain, log_uniform, one_of, smooth_noise, warped


def print_(stock: Stock, scale: float, avoided: Pixels | None, random: Random) -> Pixels:
    """Paragraphs or lone labels. Words that would lie on `avoided` are left out."""
    words, sheet = one_of(stock.types, random), blank()
    size = scale * (
        log_uniform(0.3, 0.85, random) if random.random() < 0.85 else log_uniform(0.8, 2.2, random)
    )
    pitch, kept = size * random.uniform(75, 150), one_of((1.0, 0.5, 0.15, 0.06), random)
    width = size * float(np.exp(random.normal(0, 0.08)))
    for y in np.arange(-pitch * random.random(), WIDE, pitch):
        x = -random.uniform(0, 200)
        while x < WIDE:
            word = one_of(words, random)
            across = word.shape[1] * width
            under = np.s_[
                max(int(y + 25 * size), 0) : max(int(y + 90 * size), 0),
                max(int(x), 0) : max(int(x + across), 0),
            ]
            if random.random() < kept and (avoided is None or not avoided[under].any()):
                paste(sheet, scaled(word, width, size), x, y)
            x += across + 24 * size
    return _worn(sheet, random) if random.random() < 0.35 else sheet


def stamp(stock: Stock, scale: float, random: Random) -> Pixels:
    """A rubber stamp, an outlined word or a logo, at any angle."""
    sheet, words = blank(), one_of(stock.types, random)
    kind = one_of(("round", "framed", "word", "outline", "logo"), random, (3, 2, 2, 3, 2.5))
    middle, thick = WIDE // 2, int(random.integers(2, 7))

    def centred(part: Pixels, factor: float, down: float = 0) -> None:
        part = scaled(part, factor)
        paste(sheet, part, middle - part.shape[1] / 2, middle + down - len(part) / 2)

    if kind == "round":
        radius = int(min(scale * random.uniform(110, 260), middle - 10))
        strip = np.hstack([np.pad(one_of(words, random), ((0, 0), (0, 30))) for _ in range(6)])[:, :1300]
        polar = np.pad(scaled(strip, 1, radius / 300).T[:, ::-1], ((0, 0), (round(0.62 * radius), 0)))
        flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS
        sheet = np.asarray(cv2.warpPolar(polar, (WIDE, WIDE), (middle, middle), radius, flags), np.uint8)
        for ring in (1, 0.95, 0.62)[: random.integers(1, 4)]:
            cv2.circle(sheet, (middle, middle), round(ring * radius), 255, thick, cv2.LINE_AA)
        centred(one_of(stock.emblems or words, random), radius / 140)
    elif kind == "framed":
        size = scale * random.uniform(0.5, 1.2)
        for row in range(-1, 2):
            centred(one_of(words, random), size, 75 * size * row)
        x, y, width, height = cv2.boundingRect(sheet)
        cv2.rectangle(sheet, (x - 20, y - 15), (x + width + 20, y + height + 15), 255, thick)
    elif kind == "logo":
        centred(one_of(stock.emblems or words, random), scale * log_uniform(0.5, 3, random))
    else:
        centred(
            one_of(words, random),
            scale * (log_uniform(0.7, 3, random) if kind == "word" else log_uniform(2, 10, random)),
        )
        if kind == "outline":
            solid = cv2.dilate(times(blurred(sheet, 2) > 127, 255), disc(random.uniform(1, 14)))
            sheet = np.asarray(cv2.morphologyEx(solid, cv2.MORPH_GRADIENT, disc(thick)), np.uint8)
    turn = cv2.getRotationMatrix2D((middle, middle), random.normal(0, 25) * (kind != "logo"), 1)
    turn = turn + np.pad(random.uniform(-170, 170, (2, 1)), ((0, 0), (2, 0)))
    sheet = np.asarray(cv2.warpAffine(sheet, turn, (WIDE, WIDE)), np.uint8)
    return _worn(sheet, random) if random.random() < 0.6 else sheet


def reproduced(cover: Pixels, random: Random) -> Pixels:
    """Lines as a press, or an office printer and its copies, leave them."""
    if random.random() < 0.45:
        return times(
            cover, 1 + random.uniform(0, 0.25) * np.minimum(smooth_noise(cover.shape, 60, random), 0)
        )
    return _worn(warped(cover, log_uniform(6, 80, random), random.uniform(0.2, 0.7), random), random)


def _worn(cover: Pixels, random: Random) -> Pixels:
    """As a typewriter's ribbon or a stamp's pad leaves it: spread, ragged and uneven."""
    spread = times(blurred(cover, random.uniform(0.7, 1.6)), random.uniform(1, 2))
    uneven = random.uniform(0, 0.3) * smooth_noise(cover.shape, log_uniform(20, 150, random), random)
    return times(
        spread, 0.85 + uneven + np.float32(random.uniform(0.05, 0.3)) * grain(cover.shape, 3, random)
    )
