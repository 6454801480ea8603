"""The crops that the line network learns from."""

import string
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from samehand.arrays import Floats, Integers, Mask, Pixels
from samehand.ink.description import FLIPS, KINDS, SCRIPTS, Kind
from samehand.ink.geometry import flipped
from samehand.ink.strips import HEIGHT, STEP
from samehand.training.bands import ZOOM, Band, Pen, Style, crop
from samehand.training.noise import Random, one_of, warped

WIDTH = 160
LETTERS = string.ascii_letters + string.digits
UNKNOWN = -100
FLIP_SHARES = np.array([0.55, 0.2, 0.15, 0.1])
SPREAD = Style(0.14, 0.14, 0.17, 0.025, 0.12, 0.12, 0.04)
MIXED = {"text": 1.0, "capitals": 0.15, "digits": 0.08, "signature": 0.05}
"""How well each kind fits a crop of a real page of text, which is not labelled word by word."""
STRAY_SHARE, SIGNED_SHARE = 0.02, 0.12
REAL_SCRIPT_SHARE = 0.03
"""Of the real crops, those whose script is told. With more, any real writing would be taken for Latin."""


class Source(NamedTuple):
    band: Band
    script: str
    kind: Kind
    real: bool


class Example(NamedTuple):
    image: Pixels
    kinds: Floats
    """How well each kind fits."""
    script: int
    flip: int
    size: np.float32
    characters: Floats
    """Of each column."""
    letters: Integers
    """Of each column, as a place in `LETTERS`."""


@dataclass(frozen=True, eq=False)
class Batches:
    sources: list[Source]
    size: int
    seed: int

    def __call__(self, step: int) -> tuple[np.ndarray, ...]:
        random = np.random.default_rng([self.seed, step])
        real = np.array([source.real for source in self.sources])
        weights = np.array([_weight(source) for source in self.sources])
        weights *= np.where(real, 0.4 / weights[real].sum(), 0.6 / max(weights[~real].sum(), 1))
        chosen = random.choice(len(weights), self.size, p=weights / weights.sum())
        examples = [
            _stray_marks(random) if random.random() < STRAY_SHARE else _example(self.sources[n], random)
            for n in chosen
        ]
        return tuple(map(np.stack, zip(*examples, strict=True)))


def _weight(source: Source) -> float:
    return 0.15 if source.real and source.script == "han" else 1.0


def _example(source: Source, random: Random) -> Example:
    band, style, pen = source.band, Style().varied(SPREAD, random), Pen.drawn(random)
    if random.random() < 0.3:  # Or a real pen's texture would tell the real writers from the made-up ones.
        pen = pen._replace(redrawn=True, spread=random.uniform(0.3, 1.8))
    length = band.levels.shape[1]
    middle = random.uniform(min(WIDTH / 2, length / 2), max(length - WIDTH / 2, length / 2))
    image = crop(band, middle, WIDTH, style, pen, 1.5 * random.random(), random)
    edges = middle + ZOOM * np.linspace(-WIDTH / 2, WIDTH / 2, WIDTH // STEP + 1) * np.exp(
        -style.size - style.width
    )
    counts = np.diff(np.interp(edges, np.arange(length), np.cumsum(band.characters))).astype(np.float32)
    codes = band.letters.take(((edges[1:] + edges[:-1]) / 2).astype(np.intp), mode="clip")
    letters = np.array([LETTERS.find(chr(code)) for code in codes])
    mixed, kind = source.real and source.kind == "text" and source.script == "latin", source.kind
    signed = mixed and random.random() < SIGNED_SHARE
    if signed or (kind != "signature" and random.random() < 0.35):
        outside = _beyond_some_words(image, random)
        image[:, outside], counts[outside[STEP // 2 :: STEP]], letters[outside[STEP // 2 :: STEP]] = 0, 0, -1
    if signed:
        image, mixed, kind = _signed(image, random), False, "signature"
    flip = one_of(range(len(FLIPS)), random, FLIP_SHARES.tolist())
    script = SCRIPTS.index(source.script if source.script in SCRIPTS else "unknown")
    return Example(
        flipped(image, flip)[..., None],
        np.array([MIXED[each] if mixed else each == kind for each in KINDS], np.float32),
        UNKNOWN if source.real and random.random() > REAL_SCRIPT_SHARE else script,
        flip,
        np.float32(style.size),
        counts[::-1] if flip in (1, 2) else counts,
        np.where((letters < 0) | (flip > 0), UNKNOWN, letters),
    )


def _beyond_some_words(image: Pixels, random: Random) -> Mask:
    """The columns to clear so that a word or two stand alone, as on a short line."""
    columns, ink = np.arange(WIDTH), cv2.blur(image.sum(axis=0, dtype=np.float32)[None], (5, 1))[0]
    start = int(random.integers(WIDTH // 3))
    left, right = (
        at + int(ink[at : at + 30].argmin()) for at in (start, int(random.integers(start + 60, WIDTH)))
    )
    return np.asarray((columns < left) | (columns >= right))


def _signed(image: Pixels, random: Random) -> Pixels:
    """Real words as a name: each with a tall initial, and perhaps with a stroke through or under them."""
    inked = cv2.morphologyEx(image.max(axis=0)[None], cv2.MORPH_CLOSE, np.ones((1, 7), np.uint8))[0] > 60
    starts = np.flatnonzero(np.diff(inked, prepend=False) & inked)
    rows, columns = (np.asarray(axis, np.float32) for axis in np.indices(image.shape))
    taller = np.ones(WIDTH, np.float32)
    for start in starts:
        taller += random.uniform(0.7, 1.8) * np.exp(
            -(((columns[0] - start - 5) / random.uniform(8, 14)) ** 4)
        )
    base = np.float32(HEIGHT / 2 + 4)
    image = np.asarray(cv2.remap(image, columns, base + (rows - base) / taller, cv2.INTER_LINEAR), np.uint8)
    if starts.size and random.random() < 0.5:
        ends = [
            (int(x + random.normal(0, 8)), int(base + random.normal(2, 6)))
            for x in np.flatnonzero(inked)[[0, -1]]
        ]
        cv2.line(image, ends[0], ends[1], 255, 1, cv2.LINE_AA)
    return image


def _stray_marks(random: Random) -> Example:
    """An underline, a tick or a few specks, which hold no character."""
    image = np.zeros((HEIGHT, WIDTH), np.uint8)
    for _ in range(random.integers(1, 4)):
        start = random.normal((WIDTH / 2, HEIGHT / 2), (WIDTH / 3, 4))
        end = start + random.normal(0, one_of(((2, 2), (90, 4)), random))
        cv2.line(
            image,
            start.astype(int).tolist(),
            end.astype(int).tolist(),
            255,
            int(random.integers(1, 9)),
            cv2.LINE_AA,
        )
    columns = WIDTH // STEP
    return Example(
        warped(image, 30, 2 * random.random(), random)[..., None],
        np.ones(len(KINDS), np.float32),
        UNKNOWN,
        UNKNOWN,
        np.float32(0),
        np.zeros(columns, np.float32),
        np.full(columns, UNKNOWN),
    )
