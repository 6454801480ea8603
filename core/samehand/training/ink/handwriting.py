"""The handwriting of a composite, as its darkness on an upright square."""

import cv2
import numpy as np

from samehand.arrays import Pixels
from samehand.ink.strokes.paper import marked_pixels
from samehand.training.ink.canvas import WIDE, blank, blurred, paste, scaled, times
from samehand.training.ink.stock import Stock
from samehand.training.lettering import Lettering
from samehand.training.noise import Random, disc, edge, grain, log_uniform, one_of, smooth_noise


def handwriting(stock: Stock, scale: float, random: Random) -> Pixels:
    """Its strokes' cores are near 255."""
    if random.random() < 0.6:
        darkness = _real(one_of(stock.pages, random), scale, random)
        if random.random() < 0.3:  # A pointed pen or a pencil: dark downstrokes, and faint hairlines.
            down = cv2.blur(darkness, (1, 9)) / (darkness + np.float32(1))
            return times(darkness, np.clip(down, 0.3, 1) ** np.float32(random.uniform(0.5, 1.4)) * 1.1)
        if random.random() < 0.7:
            return darkness
        return _with_pen(marked_pixels(darkness) * np.uint8(255), 0, scale, random)
    if random.random() < 0.05:
        return _with_pen(_lone_strokes(scale, random), random.uniform(1.5, 5.5), scale, random)
    lettering = one_of(one_of((stock.signatures, stock.hanging, stock.letterings), random, (3, 1, 6)), random)
    return _with_pen(_made_up(lettering, scale, random), random.uniform(1.5, 5.5), scale, random)


def in_cells(darkness: Pixels, step: int, height: int, top: int, random: Random) -> Pixels:
    """The letters of `darkness`, one in each of a row of boxes."""
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(cv2.dilate(darkness, disc(3)) // 60)
    letters = [n for n in range(1, count) if 15 < boxes[n, 3] < 130 and boxes[n, 2] < 1.3 * boxes[n, 3]]
    sheet = blank()
    for x in range(0, WIDE, step) if letters else ():
        number = one_of(letters, random)
        left, y, width, tall, _ = boxes[number]
        place = np.s_[y : y + tall, left : left + width]
        letter = darkness[place] * (labels[place] == number)
        letter = scaled(letter, float(np.clip(height * random.uniform(0.55, 0.95) / tall, 0.6, 1.6)))
        if random.random() < 0.85:
            off = random.normal(0, 0.09 * step, 2)
            paste(
                sheet,
                letter,
                x + (step - letter.shape[1]) / 2 + off[0],
                top + (height - len(letter)) / 2 + off[1],
            )
    return sheet


def _real(page: Pixels, scale: float, random: Random) -> Pixels:
    side, narrower = round(WIDE / scale), log_uniform(0.6, 1.3, random) if random.random() < 0.4 else 1
    for _ in range(6):
        y, x = (int(random.integers(-side // 4, max(extent - 3 * side // 4, 1))) for extent in page.shape)
        cut = np.zeros((side, round(side / narrower)), np.uint8)
        paste(cut, page, -x, -y)
        if np.count_nonzero(cut[::4, ::4]) > 0.01 * cut.size / 16:
            break
    sample = cut[::3, ::3]
    strong = float(np.quantile(sample[sample > 0], 0.9)) if sample.any() else 255.0
    way = cv2.INTER_AREA if scale < 0.8 else cv2.INTER_LINEAR
    return times(
        np.asarray(cv2.resize(cut, (WIDE, WIDE), interpolation=way), np.uint8), 240 / max(strong, 30)
    )


def _made_up(lettering: Lettering, scale: float, random: Random) -> Pixels:
    sheet, size = (
        blank(),
        min(scale * log_uniform(0.6, 2.2 if lettering.kind == "signature" else 1.5, random), 3),
    )
    y = random.uniform(-30, 200) - (lettering.kind == "signature") * size * len(lettering.paths[0]) / 3
    while y < WIDE:
        path = one_of(lettering.paths, random)
        rows, columns = np.nonzero(path)
        left, right = sorted((0.15 * WIDE, 0.85 * WIDE - size * path.shape[1]))
        x = random.uniform(left, right)
        line = np.zeros((int(len(path) * size) + 3, int(path.shape[1] * size) + 3), np.uint8)
        line[(rows * size).astype(np.intp), (columns * size).astype(np.intp)] = 255
        paste(sheet, np.asarray(cv2.dilate(line, np.ones((int(size) + 1,) * 2, np.uint8)), np.uint8), x, y)
        y += len(line) * random.uniform(0.85, 1.9)
    return sheet


def _lone_strokes(scale: float, random: Random) -> Pixels:
    """Slashes, ones and ticks: as tall as a letter, and nearly straight."""
    sheet = blank()
    for _ in range(random.integers(4, 25)):
        middle, half = random.uniform(0, WIDE, 2), scale * random.uniform(20, 50)
        reach = half * np.array([random.normal(0, 0.6), 1])
        points = [middle - reach, middle + random.normal(0, 0.03 * half, 2), middle + reach]
        cv2.polylines(sheet, [np.rint(points).astype(np.int32)], False, 255)
    return sheet


def _with_pen(strokes: Pixels, wider: float, scale: float, random: Random) -> Pixels:
    pen = one_of(("plain", "marker", "nib", "pencil"), random, (5, 1.5, 1.5, 2))
    if pen == "nib":
        tip = edge(scale * random.uniform(4, 14), random.uniform(0, np.pi), 1 + (wider > 4))
    else:
        tip = disc(scale * (wider + (pen == "marker") * random.uniform(3, 13)) - 1)
    cover = blurred(np.asarray(cv2.dilate(strokes, tip), np.uint8), random.uniform(0.6, 1.1))
    pressure = 0.9 + random.uniform(0, 0.2) * smooth_noise(cover.shape, 20, random)
    tooth = random.uniform(0.15, 0.4) if pen == "pencil" else random.uniform(0, 0.1)
    return times(cover, pressure + np.float32(tooth) * grain(cover.shape, int(random.integers(2, 4)), random))
