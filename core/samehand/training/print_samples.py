"""Scraps of paper on which it is known which marks are type: rendered text, real handwriting, or both."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from samehand.arrays import Pixels

SHAPE = (420, 1300)
LETTERS = "eeeeeeeeeeetttttttaaaaaaaooooooiiiiiinnnnnnssssssrrrrrhhhhlllldddcccuuummffppggwwyybbvkxjqzéà"
ALPHABETS = (LETTERS,) * 10 + (
    "оооеееаааииннттссррввллккммддппууяыьгзбчйхжшюц",
    "αααοοοιιεετττννηηυσςρπκμλωδγχθφβάέίό",
)


def typeset(fonts: Sequence[Path], random: np.random.Generator) -> Pixels:
    """The darkness of a few lines of made-up words, set by a printer or struck by a typewriter."""
    height, width = SHAPE
    image = Image.new("L", (width, height))
    draw = ImageDraw.Draw(image)
    typewriter = random.random() < 0.25
    fonts = [font for font in fonts if "Mono" in font.name and typewriter] or fonts
    alphabet = ALPHABETS[random.integers(len(ALPHABETS))]
    y, labels = int(random.integers(10, 60)), random.random() < 0.3
    for number in range(random.choice([1, 2, 3, 9, 9])):
        if not number or random.random() < 0.25:
            size = int(
                random.uniform(42, 60) if typewriter else np.clip(random.lognormal(3.75, 0.4), 20, 170)
            )
            font = ImageFont.truetype(
                fonts[int(random.integers(len(fonts)))], size, layout_engine=ImageFont.Layout.BASIC
            )
            capitals = random.random() < 0.15
        if y + 1.3 * size > height:
            break
        text = " ".join(
            _word(alphabet, random) for _ in range(random.integers(1, 4) if labels else 700 // size)
        )
        text, x = text.upper() if capitals else text, random.uniform(10, 200)
        if typewriter:
            wobble = random.uniform(0.2, 1.1)
            faults = {letter: random.normal(0, wobble) for letter in sorted(set(text))}
            for place, letter in enumerate(text[: int(width / size / 0.6)]):
                at = x + place * size * 0.6, y + faults[letter] + random.normal(0, wobble / 2)
                draw.text(at, letter, int(random.uniform(170, 255)), font)
        else:
            draw.text((x, y), text, 255, font)
        y += int(size * random.uniform(1.15, 2))
    darkness = np.asarray(image)
    if random.random() < (0.6 if typewriter else 0.15):
        darkness = np.asarray(
            cv2.dilate(darkness, np.ones((int(random.integers(2, 4)),) * 2, np.uint8)), np.uint8
        )
    if random.random() < (0.7 if typewriter else 0.2):
        ribbon = cv2.resize(
            random.uniform(0.35, 1.2, (height // 3, width // 3)).astype(np.float32), (width, height)
        )
        darkness = (darkness * np.minimum(ribbon, 1)).astype(np.uint8)
    if random.random() < 0.05:
        darkness = np.asarray(cv2.flip(darkness, -1), np.uint8)
    shear = 0.2 if random.random() < 0.08 else 0.0
    return _warped(
        darkness, random.normal(0, 0.02) * (random.random() < 0.7), shear, random.uniform(0.9, 1.1)
    )


def handwritten(darkness: Pixels, random: np.random.Generator) -> Pixels:
    """A part of a page, at another size, slant, width and weight, so that none of these is taken for type."""
    scale = float(np.clip(random.lognormal(-0.2, 0.35), 0.4, 1.7))
    rows, columns = (min(int(side / scale), whole) for side, whole in zip(SHAPE, darkness.shape, strict=True))
    places = [
        (random.integers(darkness.shape[0] - rows + 1), random.integers(darkness.shape[1] - columns + 1))
        for _ in range(3)
    ]
    part = max(
        (darkness[y : y + rows, x : x + columns] for y, x in places), key=lambda part: part[::8, ::8].sum()
    )
    if random.random() < 0.35:
        part = np.asarray(cv2.dilate(part, np.ones((int(random.integers(2, 6)),) * 2, np.uint8)), np.uint8)
    part = np.asarray(cv2.resize(part, None, fx=scale, fy=scale), np.uint8)[: SHAPE[0], : SHAPE[1]]
    scrap = np.zeros(SHAPE, np.uint8)
    scrap[: part.shape[0], : part.shape[1]] = part
    if random.random() < 0.25:
        scrap = _neatly(scrap, random)
    # Mirrored and upside-down writing stands in for the scripts that there are no samples of.
    if random.random() < 0.3:
        scrap = np.asarray(cv2.flip(scrap, int(random.integers(-1, 2))), np.uint8)
    if random.random() < 0.2:
        scrap[:, random.integers(150, 500) :] = 0
        scrap[random.integers(100, 400) :] = 0
    shear = random.normal(0, 0.15) * (random.random() < 0.6)
    return _warped(scrap, random.normal(0, 0.01), shear, random.uniform(0.75, 1.15))


def scanned(darkness: Pixels, random: np.random.Generator) -> tuple[Pixels, bool]:
    """As some scanner would give it, and whether it is then bitonal."""
    height, width = darkness.shape
    image = cv2.convertScaleAbs(darkness, alpha=random.uniform(170, 290) / max(int(darkness.max()), 100))
    image = cv2.GaussianBlur(image, (0, 0), random.uniform(0.3, 1.3))
    share = min(random.uniform(0.3, 1.4), 1)
    image = cv2.resize(image, None, fx=share, fy=share, interpolation=cv2.INTER_AREA)
    noise = random.standard_normal(image.shape, np.float32) * random.uniform(0, 0.12)
    image = cv2.convertScaleAbs(image * (1 + noise))
    if bitonal := random.random() < 0.3:
        image = cv2.threshold(image, random.uniform(0.25, 0.5) * image.max(), 255, cv2.THRESH_BINARY)[1]
    return np.asarray(cv2.resize(image, (width, height), interpolation=cv2.INTER_CUBIC), np.uint8), bitonal


def _neatly(darkness: Pixels, random: np.random.Generator) -> Pixels:
    """The same marks as a draughtsman would set them: on straight lines, and evenly high."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats((darkness > darkness.max() // 4).view(np.uint8))
    letters = [
        (label, box) for label, box in enumerate(boxes) if label and 12 < box[3] < 100 and box[2] < 200
    ]
    if not letters:
        return darkness
    low = float(np.quantile([box[3] for _, box in letters], 0.3))
    neat, x, baseline = np.zeros_like(darkness), 10, 130
    wobble, gap = random.uniform(0.8, 2), random.uniform(0.1, 0.5) * low
    for label, (left, top, width, height, _) in letters:
        box = np.s_[max(top - 1, 0) : top + height + 1, max(left - 1, 0) : left + width + 1]
        tall = (
            height
            if height > 1.8 * low
            else (1.5 if height > 1.3 * low else 1) * low + random.normal(2, wobble)
        )
        alone = darkness[box] * np.isin(labels[box], (0, label))
        letter = cv2.resize(alone, (alone.shape[1], int(np.clip(tall, 8, 110))))
        if x + letter.shape[1] > neat.shape[1]:
            x, baseline = 10, baseline + int(3 * low)
        foot = baseline + round(random.normal(0, wobble))
        if foot > len(neat):
            break
        neat[foot - len(letter) : foot, x : x + letter.shape[1]] = letter
        x += letter.shape[1] + int(gap * random.uniform(0.5, 1.5) + low * (random.random() < 0.2))
    return neat


def _word(alphabet: str, random: np.random.Generator) -> str:
    kind = random.random()
    letters = "0123456789" if kind < 0.08 else alphabet
    word = "".join(letters[index] for index in random.integers(len(letters), size=random.integers(1, 10)))
    return (word.capitalize() if kind > 0.8 else word) + str(random.choice([""] * 24 + list(",,..:;)-/?")))


def _warped(darkness: Pixels, slope: float, shear: float, stretch: float) -> Pixels:
    height, width = darkness.shape
    linear = np.array([[stretch, -shear - slope], [slope, 1]])
    middle = np.array([width, height]) / 2
    return np.asarray(
        cv2.warpAffine(darkness, np.c_[linear, middle - linear @ middle], (width, height)), np.uint8
    )
