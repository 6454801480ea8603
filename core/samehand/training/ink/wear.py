"""Drawn highlighter, stains, creases and the sheet's edge. Each is a cover on the upright square."""

import cv2
import numpy as np

from samehand.arrays import Pixels
from samehand.training.ink.canvas import WIDE, blank, blurred, times
from samehand.training.noise import Random, grain, log_uniform, one_of, smooth_noise, warped

_SHAPE = WIDE, WIDE


def highlighter(scale: float, random: Random) -> Pixels:
    sheet, breadth = blank(), round(scale * random.uniform(25, 80))
    for y in np.arange(-breadth * random.random(), WIDE, breadth * random.uniform(1.2, 3.5)):
        left, right = random.uniform(-WIDE, WIDE / 2), random.uniform(WIDE / 2, 2 * WIDE)
        sheet[max(int(y), 0) : int(y) + breadth, max(int(left), 0) : int(right)] = 255
    streaks = cv2.resize(random.standard_normal((WIDE // 5, 3), np.float32), _SHAPE)
    return times(warped(sheet, 120, random.uniform(0, 5), random), 0.9 + random.uniform(0, 0.12) * streaks)


def stain(random: Random) -> Pixels:
    kind = one_of(
        ("blots", "tide mark", "crease", "foxing", "holes", "crumples", "ring"),
        random,
        (2, 4, 2, 2, 3, 2, 1.5),
    )
    if kind == "crumples":
        folds = smooth_noise(_SHAPE, log_uniform(15, 70, random), random)
        lit = np.abs(cv2.Sobel(np.abs(folds), -1, 1, int(random.integers(2)), ksize=5))
        return times(
            lit / np.quantile(lit[::8, ::8], 0.97), 110 * np.maximum(smooth_noise(_SHAPE, 90, random), 0)
        )
    if kind == "foxing":
        spots = smooth_noise(_SHAPE, log_uniform(6, 40, random), random) - np.float32(random.uniform(1, 2.2))
        return times(spots + 0.15 * grain(_SHAPE, 3, random), 220)
    if kind == "tide mark":
        wet = smooth_noise(_SHAPE, log_uniform(120, 400, random), random) - np.float32(0.4)
        wet += np.float32(random.uniform(0.03, 0.2)) * smooth_noise(
            _SHAPE, log_uniform(12, 50, random), random
        )
        inside, rim = random.uniform(0.1, 0.5), np.exp(-np.abs(wet) * np.float32(log_uniform(4, 40, random)))
        return times((wet > 0) * (inside + (1 - inside) * rim), 200)
    sheet = blank()
    for _ in range(random.integers(1, 4)):
        x, y = random.integers(0, WIDE, 2).tolist()
        if kind == "crease":
            angle = one_of((0, np.pi / 2, random.uniform(0, np.pi)), random) + random.normal(0, 0.03)
            dx, dy = round(WIDE * np.cos(angle)), round(WIDE * np.sin(angle))
            cv2.line(sheet, (x - dx, y - dy), (x + dx, y + dy), 170, int(random.integers(1, 7)))
        elif kind == "ring":
            radius = int(random.integers(200, 500))
            cv2.circle(sheet, (x + radius, y), radius, 200, int(random.integers(4, 22)))
        else:
            cv2.circle(
                sheet,
                (x, y),
                int(random.integers(12, 45)),
                255,
                one_of((-1, -1, 3), random) if kind == "holes" else -1,
            )
    if kind != "holes":
        sheet = warped(sheet, log_uniform(12, 60, random), 5 if kind == "blots" else 1.5, random)
    return times(blurred(sheet, log_uniform(0.7, 4, random)), 0.85 + 0.25 * smooth_noise(_SHAPE, 30, random))


def beyond_the_sheet(random: Random) -> Pixels:
    """255 past a straight or torn edge, or a corner."""
    sheet = blank()
    for _ in range(one_of((1, 2), random, (3, 1))):
        sheet[: random.integers(WIDE // 5, WIDE // 2)] = 255
        sheet = np.ascontiguousarray(np.rot90(sheet, int(random.integers(4))))
    return warped(sheet, log_uniform(10, 200, random), one_of((0.5, 1, 4), random), random)


def desk(random: Random) -> Pixels:
    """The shades of wood, cloth, a scanner's lid or the edges of a book's leaves."""
    along = one_of((1, 2, 12, 200), random)
    streaks = cv2.resize(
        random.standard_normal((int(WIDE / log_uniform(2, 14, random)), along), np.float32), _SHAPE
    )
    shades = 0.75 + one_of((0.01, 0.08, 0.25), random) * (streaks if random.random() < 0.5 else streaks.T)
    return times(np.full(_SHAPE, 255, np.uint8), shades + 0.1 * smooth_noise(_SHAPE, 200, random))
