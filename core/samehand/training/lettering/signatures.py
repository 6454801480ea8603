"""Made-up signatures: a name or a scribble, with large initials, underlines and flourishes."""

import cv2
import numpy as np
from scipy.interpolate import CubicSpline

from samehand.arrays import Floats, Mask
from samehand.ink.centre_line import centre_line
from samehand.training.lettering.hands import FontHand
from samehand.training.lettering.type import EM
from samehand.training.lettering.words import word
from samehand.training.noise import Random, one_of, warped

HEIGHT, WIDTH, BASELINE = 8 * EM, 14 * EM, 4.6 * EM
_LEFT = 2 * EM


def signature(hand: FontHand, random: Random) -> Mask:
    """The pen's path of one signature."""
    sheet, x = np.zeros((HEIGHT, WIDTH), np.uint8), float(_LEFT)
    cased = hand.script in ("latin", "cursive", "cyrillic", "greek")
    scribbled = one_of((0.0, 0.5, 1.0), random, (4, 3, 2.5) if cased else (8, 1, 0))
    for _ in range(one_of((1, 2, 3), random, (3, 5, 1))):
        name = word(hand.script, "text", random).strip(",.")[: one_of((1, 4, 8), random, (2, 2, 4))]
        initial = (name[0].upper(), random.uniform(1.1, 2.4)), (name[1:].lower(), 1.0)
        for part, scale in initial if cased else [(word(hand.script, "text", random), 1.0)]:
            if part and random.random() < scribbled:
                x = _scribble(sheet, x, len(part), scale * (1.6 if scale > 1 else 1), random)
            elif part:
                x = _lettered(sheet, x, hand.written(part, random).strokes, scale, random)
        x += EM * random.uniform(-0.1, 0.5)
    for _ in range(one_of((0, 1, 2), random, (1 - scribbled + 3 * (not cased), 1, 0.7))):
        _stroke(sheet, (_flourish if random.random() < 0.55 else _sweep)(min(x, WIDTH - EM), random))
    turn = cv2.getRotationMatrix2D(
        ((_LEFT + x) / 2, BASELINE), abs(random.normal(0, 12 if cased else 4)) - 3, 1
    )
    strokes = warped(np.asarray(cv2.warpAffine(sheet, turn, (WIDTH, HEIGHT)), np.uint8), 2 * EM, 7, random)
    left, top, width, height = cv2.boundingRect(strokes)
    return centre_line(strokes[top : top + height, left : left + width] > 100)


def _lettered(sheet: np.ndarray, x: float, strokes: np.ndarray, scale: float, random: Random) -> float:
    wider = scale * random.uniform(0.7, 1.2)
    placed = np.array([[wider, 0, x], [0, scale, BASELINE - scale * 1.55 * EM]])
    np.maximum(sheet, cv2.warpAffine(strokes, placed, (WIDTH, HEIGHT)), out=sheet)
    return float(x + wider * strokes.shape[1] * random.uniform(0.75, 1.0))


def _scribble(sheet: np.ndarray, x: float, letters: int, scale: float, random: Random) -> float:
    """Two oscillations and a drift to the right, which is Hollerbach's model of handwriting."""
    turns = max(round(letters * random.uniform(0.7, 1.6)), 2)
    time = np.linspace(0, turns, 30 * turns)

    def wandering(mean: float, spread: float) -> Floats:
        knots = mean + spread * random.standard_normal(2 * turns + 1)
        return np.asarray(CubicSpline(np.linspace(0, turns, len(knots)), knots)(time))

    fading = np.linspace(1, random.uniform(0.3, 1), len(time)) * scale * EM
    up = np.exp(wandering(-1.7, 0.5)) * np.sin(2 * np.pi * time) * fading + 0.2 * scale * EM
    across = wandering(0.09, 0.07) * np.sin(2 * np.pi * time + wandering(1.2, 0.7)) * fading
    along = x + time * EM * random.uniform(0.15, 0.45) + across + random.uniform(0, 0.9) * up
    _stroke(sheet, np.column_stack([along, BASELINE - up]))
    return float(along[-1])


def _flourish(end: float, random: Random) -> Floats:
    """An underline, a stroke through the name, a zigzag or a loop round it."""
    first, middle = _LEFT - 0.3 * EM, (_LEFT + end) / 2
    knots = one_of(
        (
            [(first, 0.3), (middle, 0.3), (end + EM, 0.2)],
            [(end, -0.2), (end + 0.3 * EM, 0.1), (middle, 0.4), (first, 0.6)],
            [(first, -0.2), (middle, -0.5), (end + EM, -0.9)],
            [(end, 0), (first, 0.5), (end, 0.4), (middle, 0.9)],
            [(end, 0), (middle, -1.3), (first - EM / 2, 0), (middle, 0.6), (end + EM, -0.3)],
            [(end, 0), (end + EM, -0.1), (end + 2 * EM, -0.5)],
        ),
        random,
    )
    points = (
        np.array(knots) * (1, EM) + (0, BASELINE) + random.normal(0, (0.4 * EM, 0.14 * EM), (len(knots), 2))
    )
    return np.asarray(CubicSpline(np.arange(len(points)), points)(np.linspace(0, len(points) - 1, 90)))


def _sweep(end: float, random: Random) -> Floats:
    """A few long strokes made from the wrist: tall or wide loops, which may be flattened to zigzags."""
    time = np.linspace(0, random.uniform(0.6, 3), 200) + random.random()
    long = (
        EM * random.uniform(1, 3.6) * (1 + 0.25 * np.sin(time * random.uniform(1, 4) + random.uniform(0, 6)))
    )
    short = EM * random.uniform(0, 1) ** 2 * 1.4
    path = long * np.cos(2 * np.pi * time) + 1j * (
        short * np.sin(2 * np.pi * time) + time * random.normal(0, 0.5 * EM)
    )
    path = (path - path.mean()) * np.exp(
        -1j * one_of((random.normal(0.15, 0.15), random.normal(1.2, 0.3)), random)
    )
    return np.column_stack(
        [path.real + random.uniform(_LEFT, max(end, _LEFT)), path.imag + BASELINE - EM / 3]
    )


def _stroke(sheet: np.ndarray, points: Floats) -> None:
    cv2.polylines(sheet, [np.rint(points).astype(np.int32)], False, 255, 4)
