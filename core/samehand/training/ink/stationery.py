"""Drawn rules, grids, boxes and printed grounds. Each is a cover on the upright square, 255 on ink."""

import cv2
import numpy as np

from samehand.arrays import Floats, Pixels
from samehand.training.ink.canvas import WIDE, blank, times
from samehand.training.noise import Random, grain, log_uniform, one_of, smooth_noise

_Y, _X = np.indices((WIDE, WIDE), np.float32)


def rules(scale: float, random: Random) -> Pixels:
    """Ruled, squared, dotted or graph paper, or a few lines of a form or table."""
    kind = one_of(("ruled", "squared", "graph", "dots", "form"), random, (4, 3, 1, 2, 4))
    step, breadth = scale * log_uniform(40, 140, random), scale * log_uniform(1, 5, random)
    if kind == "form":
        return _form(breadth, scale, random)
    if kind == "dots":
        radius = scale * random.uniform(1.2, 4.5)
        x, y = (axis + np.float32(step * random.random()) for axis in (_X, _Y))
        return times(radius + 0.5 - np.hypot(x % step - step / 2, y % step - step / 2), 255)
    rows, columns = (_stripes(step, breadth, random) for _ in range(2))
    if kind == "graph":
        fine = _stripes(step / one_of((2, 4, 5), random), 0.6 * breadth, random) * random.uniform(0.4, 0.9)
        rows, columns = np.maximum(rows, fine), np.maximum(columns, fine)
    if kind == "ruled":
        margin = np.abs(_X[0] - random.uniform(0, 2 * WIDE)) < breadth
        return times(np.maximum(np.outer(rows, _dashes(breadth, random)), margin), 255)
    return times(np.maximum(rows[:, None] * _dashes(breadth, random, 0.1), columns), 255)


def letter_boxes(step: int, height: int, top: int, scale: float, random: Random) -> Pixels:
    """Rows of boxes or combs that hold one letter each, the first with its top at `top`."""
    sheet, breadth = blank(), max(round(scale * log_uniform(1, 4.5, random)), 1)
    gap, teeth = one_of((0, 0, 3, 5, 7), random), one_of((0.0, 0.0, 0.0, 0.4, 0.7), random)
    pitch = round(height * one_of((1, 1.15, 1.3, 1.5, 2, 9), random))
    first = one_of((0, 0, int(random.integers(WIDE // 2 // step + 1))), random)
    for y in range(top % pitch - pitch, WIDE, pitch):
        for x in range(first * step, WIDE, step):
            high, low = y + round(teeth * height), y + height
            corners = np.array(
                [(x + gap, high), (x + gap, low), (x + step - gap, low), (x + step - gap, high)]
            )
            for across in range(breadth):
                cv2.polylines(sheet, [corners + across - breadth // 2], not teeth, 255)
    return sheet


def pattern(scale: float, random: Random) -> Pixels:
    """A cheque's waves or rosettes, hatching, a halftone screen or specks."""
    kind = one_of(("waves", "rosette", "hatching", "screen", "specks"), random, (4, 1.5, 1.5, 3, 1.5))
    if kind == "specks":
        return times(grain(_X.shape, int(random.integers(1, 5)), random) > random.uniform(1.3, 3), 255)
    if kind == "screen":
        return screen(np.float32(random.uniform(0.05, 0.4)), log_uniform(3.5, 12, random), random)
    step, breadth = scale * log_uniform(7, 45, random), log_uniform(1, 3.5, random)
    cover: Floats = np.zeros_like(_X)
    along, across = _turned(one_of((0.0, random.uniform(0, np.pi)), random))
    swing, length = (
        scale * log_uniform(3, 40, random) * (kind != "hatching"),
        scale * log_uniform(8, 60, random),
    )
    if kind == "rosette":
        x, y = _X - np.float32(random.uniform(-WIDE, 2 * WIDE)), _Y - np.float32(random.uniform(0, WIDE))
        along, across = np.arctan2(y, x) * np.float32(length * random.integers(8, 40)), np.hypot(x, y)
    for _ in range(one_of((1, 2, 3), random, (3, 2, 1))):
        wave = np.sin(along / np.float32(length) + np.float32(random.uniform(0, 7)))
        phase = (across + np.float32(min(swing, 1.5 * length)) * wave) / np.float32(step)
        cover = np.maximum(
            cover, np.float32(breadth / 2 + 0.5) - np.float32(step) * np.abs(phase - np.rint(phase))
        )
        if kind == "hatching":
            along, across = across, along
    return times(cover, 255)


def texture(random: Random) -> Pixels:
    """Marbled, mottled or fibrous paper, cloth, or a copier's snow: noise, its peaks or its contours."""
    size, stretch = log_uniform(1.5, 30, random), one_of((1.0, log_uniform(1, 8, random)), random)
    field = smooth_noise((WIDE, round(WIDE / stretch)), size, random)
    field = np.rot90(cv2.resize(field, (WIDE, WIDE)), int(random.integers(2)))
    kind = one_of(("shades", "peaks", "contours"), random)
    if kind == "shades":
        return times(field + 1, 90)
    level = field - random.uniform(0, 1.8) if kind == "peaks" else random.uniform(0.1, 0.4) - np.abs(field)
    return times(level * log_uniform(2, 30, random), 255)


def screen(tone: Floats | np.floating, period: float, random: Random) -> Pixels:
    """A halftone's dots, or an engraving's lines, for tones from 0 to 1."""
    along, across = (axis * np.float32(2 * np.pi / period) for axis in _turned(random.uniform(0, np.pi / 2)))
    level = (np.cos(along) + np.cos(across)) / 4 + 0.5 if random.random() < 0.7 else np.cos(across) / 2 + 0.5
    return times((tone - level) * np.float32(period) + 0.5, 255)


def picture(random: Random) -> Pixels:
    """An engraving, a photograph or a bar code, on part of the square."""
    tone = 0.45 + sum(0.2 * smooth_noise(_X.shape, size, random) for size in (9, 30, 110))
    cover = (
        screen(np.asarray(tone), log_uniform(3.5, 9, random), random)
        if random.random() < 0.6
        else times(np.asarray(tone), 255)
    )
    if random.random() < 0.25:  # Shaded by a woodcut's or a copier's blotches.
        cover = times(smooth_noise(_X.shape, log_uniform(3, 14, random), random) + 1 > 2 * tone, 255)
    elif random.random() < 0.3:
        cells = int(WIDE / random.uniform(4, 14))
        bits = random.integers(2, size=(one_of((1, cells), random), cells), dtype=np.uint8) * np.uint8(255)
        cover = np.asarray(cv2.resize(bits, (WIDE, WIDE), interpolation=cv2.INTER_NEAREST), np.uint8)
    return np.minimum(cover, area(random))


def area(random: Random) -> Pixels:
    """A rectangle, an ellipse or a ragged patch."""
    sheet = blank()
    x, y = random.integers(0, WIDE, 2).tolist()
    width, height = random.integers(50, WIDE // 2, 2).tolist()
    shape = one_of(("rectangle", "ellipse", "patch"), random, (3, 1, 1.5))
    if shape == "patch":
        return times(
            smooth_noise(_X.shape, 200, random) + 0.15 * smooth_noise(_X.shape, 14, random) > 0.3, 255
        )
    if shape == "ellipse":
        return np.asarray(cv2.ellipse(sheet, (x, y), (width, height), 0, 0, 360, 255, -1), np.uint8)
    return np.asarray(
        cv2.rectangle(sheet, (x - width, y - height), (x + width, y + height), 255, -1), np.uint8
    )


def _turned(radians: float) -> tuple[Floats, Floats]:
    cos, sin = np.float32(np.cos(radians)), np.float32(np.sin(radians))
    return _X * cos + _Y * sin, _Y * cos - _X * sin


def _stripes(step: float, breadth: float, random: Random) -> Floats:
    phase = _X[0] / np.float32(step) + np.float32(random.random())
    return np.asarray(np.clip(breadth / 2 + 0.5 - step * np.abs(phase - np.rint(phase)), 0, 1), np.float32)


def _dashes(breadth: float, random: Random, chance: float = 0.3) -> Floats:
    if random.random() > chance:
        return np.ones(WIDE, np.float32)
    step = breadth * 1.5 + log_uniform(4, 45, random)
    return _stripes(step, one_of((breadth + 1, step * random.uniform(0.4, 0.75)), random), random)


def _form(breadth: float, scale: float, random: Random) -> Pixels:
    sheet = blank()
    for _ in range(random.integers(1, 7)):
        x, y = random.integers(-WIDE // 4, WIDE, 2).tolist()
        thick = max(round(breadth * random.uniform(0.7, 1.6)), 1)
        shape = one_of(("line", "upright", "frame", "tick box", "ring"), random, (4, 1.5, 2, 1.5, 0.5))
        length, small = round(scale * log_uniform(170, 1500, random)), round(scale * random.uniform(25, 70))
        if shape == "line":
            under = sheet[max(y, 0) : max(y + thick, 0), max(x, 0) : max(x + length, 0)]
            under[:] = times(_dashes(thick, random)[: under.shape[1]], 255)
        elif shape == "upright":
            sheet[max(y - length, 0) : max(y + length, 0), max(x, 0) : max(x + thick, 0)] = 255
        elif shape == "ring":
            cv2.circle(sheet, (x, y), small // 2, 255, max(thick - 1, 1), cv2.LINE_AA)
        else:
            width, height = (
                (small, small) if shape == "tick box" else (length, small * int(random.integers(2, 7)))
            )
            for inset in range(thick):
                cv2.rectangle(sheet, (x + inset, y + inset), (x + width - inset, y + height - inset), 255)
    return sheet
