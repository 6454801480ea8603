"""Made-up writers: a font's centre lines, with habits of their own and a hand's unevenness."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, Self

import cv2
import numpy as np

from samehand.arrays import Floats, Pixels
from samehand.ink.centre_line import centre_line
from samehand.training.lettering.fonts import font_at
from samehand.training.lettering.type import EM, set_in_type
from samehand.training.lettering.words import word
from samehand.training.noise import Random, disc, one_of, warped

_LETTER_BY_LETTER = ("latin", "greek", "cyrillic", "hebrew", "han", "hangul", "armenian", "georgian")
"""The words of other scripts are joined or carry vowel signs, and are set whole."""
_STROKE = 5
"""Pixels: wide enough for a stroke to stay whole while it is bent."""


class Letter(NamedTuple):
    letter: str
    left: float
    right: float


class Written(NamedTuple):
    strokes: Pixels
    letters: list[Letter]
    """Where each letter and digit lies along the strokes."""


@dataclass(frozen=True)
class FontHand:
    script: str
    fonts: tuple[Path, ...]
    """Each letter always comes from the same one."""
    seed: int
    slant: float
    width: float
    unevenness: float
    letter_gap: float
    word_gap: float

    @classmethod
    def drawn(cls, script: str, fonts: list[Path], random: Random) -> Self:
        return cls(
            script,
            tuple(one_of(fonts, random) for _ in range(3 if script in _LETTER_BY_LETTER else 1)),
            int(random.integers(1 << 30)),
            random.normal(0.05, 0.18),
            float(np.exp(random.normal(0, 0.18))),
            random.uniform(0.5, 1.5),
            random.uniform(-0.35, 0.5) ** 2 - 0.07,
            random.uniform(0.2, 0.7),
        )

    def line(self, kind: str, characters: int, random: Random) -> Written:
        """The pen's path along a line of at least so many characters, one pixel wide."""
        words: list[Written] = []
        while sum(len(each.letters) for each in words) < characters:
            words.append(self.written(word(self.script, kind, random), random))
        strokes, letters = _side_by_side(words, self.word_gap * random.uniform(0.6, 1.4, len(words)))
        for size, reach in ((1.6 * EM, 0.06 * EM), (0.45 * EM, 0.026 * EM)):
            strokes = warped(strokes, size, reach * self.unevenness, random)
        return Written(centre_line(strokes > 100) * np.uint8(255), letters)

    def written(self, text: str, random: Random) -> Written:
        pieces = list(text) if self.script in _LETTER_BY_LETTER else [text]
        gaps = self.letter_gap + 0.04 * self.unevenness * random.standard_normal(len(pieces))
        return _side_by_side([self._piece(each, random) for each in pieces], gaps)

    def _piece(self, text: str, random: Random) -> Written:
        habit = np.random.default_rng([self.seed, *map(ord, text)])
        font = one_of(self.fonts, habit)
        path = centre_line(set_in_type(text, font, _size_of(font, self.script)) > 110)
        strokes = cv2.dilate(np.pad(path, ((0, 0), (EM, EM))) * np.uint8(255), disc(_STROKE))
        strokes = warped(np.asarray(strokes, np.uint8), 0.4 * EM, 0.035 * EM, habit)
        taller, wider, lean, rise = 0.06 * (
            habit.standard_normal(4) + self.unevenness * random.normal(size=4)
        )
        linear = np.array([[self.width * (1 + wider), -self.slant - lean], [0, 1 + taller]])
        size = int(strokes.shape[1] * linear[0, 0]) + EM, len(strokes)
        shift = (size[0] / 2, (1.6 + rise / 2) * EM) - linear @ (strokes.shape[1] / 2, 1.6 * EM)
        strokes = cv2.warpAffine(strokes, np.column_stack([linear, shift]), size)
        x, _, width, _ = cv2.boundingRect(strokes)
        ends = np.cumsum([0, *(font_at(font, EM).getlength(letter) + 1 for letter in text)])
        spans = pairwise((ends * width / ends[-1]).tolist())
        letters = [
            Letter(each, *span) for each, span in zip(text, spans, strict=True) if each.isalnum() and width
        ]
        return Written(np.asarray(strokes[:, x : x + max(width, 1)], np.uint8), letters)


@cache
def _size_of(font: Path, script: str) -> int:
    """The size at which the font's tall letters are as high as most fonts' are at one em."""
    tall = {"latin": "H", "cursive": "H", "greek": "Η", "cyrillic": "Н", "hebrew": "ל", "arabic": "ل"}.get(
        script
    )
    _, top, _, bottom = font_at(font, EM).getbbox(tall) if tall else (0, 0, 0, 0.75 * EM)
    return round(EM * float(np.clip(0.75 * EM / (bottom - top), 0.7, 1.5)))


def _side_by_side(parts: list[Written], gaps: Floats) -> Written:
    """Each part with the gap after it, in ems. A negative gap makes neighbours touch."""
    steps = [max(part.strokes.shape[1] + round(gap * EM), 1) for part, gap in zip(parts, gaps, strict=True)]
    row, letters = np.zeros((len(parts[0].strokes), sum(steps) + EM), np.uint8), []
    for (strokes, own), x in zip(parts, np.cumsum([0, *steps]).tolist(), strict=False):
        np.maximum(row[:, x : x + strokes.shape[1]], strokes, out=row[:, x : x + strokes.shape[1]])
        letters += [Letter(letter, left + x, right + x) for letter, left, right in own]
    return Written(row[:, : sum(steps[:-1]) + parts[-1].strokes.shape[1]], letters)
