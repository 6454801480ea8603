"""One synthetic writer's habits, and a word as they write it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from samehand.simulation.synthetic.alphabet import FORMS, LOOPED, X_HEIGHT
from samehand.simulation.synthetic.curves import Curves, Glyph, glyph_from, join

LESSER_FORM_SHARE = 0.12
"""How often a writer uses their second allograph of a character."""
OWN_BEND = 0.55
"""How far a writer's letters lie from the alphabet's."""


@dataclass(frozen=True, eq=False)
class Hand:
    """Lengths are in the alphabet's units, unless they say otherwise."""

    glyphs: dict[str, tuple[Glyph, Glyph]]
    """Each character's usual and lesser allograph, with its left side at 0."""
    size: float
    """Pixels to a unit."""
    slant: float
    """Shift to the right for each unit of height."""
    joins: float
    """The share of pairs of small letters that are joined where they can be."""
    letter_gap: float
    word_gap: float
    line_pitch: float
    variation: float
    """How much one instance of a character differs from the next; 1 is ordinary."""
    tremor: float


@lru_cache(maxsize=32)
def hand_of(writer: int) -> Hand:
    random = np.random.default_rng(writer)
    roundness, loops, width = random.uniform(0.55, 1.2), random.uniform(-0.4, 1.2), random.uniform(0.8, 1.35)
    stems, tails = random.uniform(0.7, 1.25, 2)

    def own(form: str) -> Glyph:
        curves, last = glyph_from(form, roundness)
        return Glyph(proportioned(bent(curves, random, OWN_BEND), width, stems, tails), last)

    glyphs = {}
    for character, forms in FORMS.items():
        usual, lesser = (forms[index] for index in random.integers(len(forms), size=2))
        if character in LOOPED and random.random() < loops:
            usual = LOOPED[character]
        glyphs[character] = own(usual), own(lesser)
    return Hand(
        glyphs,
        size=random.uniform(2.4, 3.4),
        slant=random.uniform(-0.25, 0.6),
        joins=random.uniform(0.05, 1.1),
        letter_gap=random.uniform(2.2, 4.2),
        word_gap=random.uniform(13, 21),
        line_pitch=(X_HEIGHT * (1 + stems + tails)) + random.uniform(10, 16),
        variation=random.uniform(0.7, 1.3),
        tremor=random.uniform(0, 0.5) ** 2,
    )


def proportioned(curves: Curves, width: float, stems: float, tails: float) -> Curves:
    """A character with its width, stems and tails so many times the alphabet's, and its left side at 0."""
    x, y = curves.real * width, curves.imag
    y = y + np.maximum(y - X_HEIGHT, 0) * (stems - 1) + np.minimum(y, 0) * (tails - 1)
    return np.asarray(x - max(x[:, ::3].min(), 0) + 1j * y)


def bent(curves: Curves, random: np.random.Generator, amount: float) -> Curves:
    """A smooth random distortion, which moves points by about `amount` and keeps strokes connected."""
    across, up, phase, dx, dy = random.normal(size=(5, 3))
    waves = np.sin(0.2 * (curves.real[..., None] * across + curves.imag[..., None] * up) + 3 * phase)
    return np.asarray(curves + waves @ (dx + 1j * dy) * (amount * 0.8))


def write_word(hand: Hand, word: str, random: np.random.Generator) -> Curves:
    """One instance of a word, upright, starting at 0 on the baseline."""
    parts = []
    x = 0.0
    before: Glyph | None = None
    for character in word:
        curves, last = hand.glyphs[character][random.random() < LESSER_FORM_SHARE]
        grown, turned, gap = random.normal(size=3) * hand.variation
        curves = bent(curves, random, 0.25 * hand.variation) * complex(1 + 0.05 * grown, 0.03 * turned)
        glyph = Glyph(curves + complex(x, 0.7 * turned), last)  # No hand keeps to its baseline as type does.
        if before and character.islower() and random.random() < hand.joins:
            link = join(before, glyph)
            if link is not None:
                parts.append(link)
        parts.append(glyph.curves)
        x = glyph.curves.real[:, ::3].max() + hand.letter_gap + 0.5 * gap
        before = glyph if character.islower() else None
    return np.concatenate(parts)
