"""A synthetic writer's signature: their own, a practised imitation, and a tracing."""

from dataclasses import replace

import numpy as np

from samehand.simulation.synthetic.curves import Curves, Glyph, glyph_from, points_on
from samehand.simulation.synthetic.hand import bent, write_word
from samehand.simulation.synthetic.page import PEN_WIDTH, SyntheticPage, draw_line
from samehand.simulation.synthetic.schools import habits_of, hand_with

WORDS = "Harbour", "Bakery", "Quarry", "Bridge", "Chapel", "Garden"
"""What is signed. It is nobody's name."""
SHEET, ORIGIN = (480, 1200), complex(150, 280)
SCALE = 6.0
"""Pixels to a unit of the alphabet."""
SIGNER, IMITATOR = 1.0, 1.6
"""By how much one signing misses the design."""
HESITATION = 0.16
"""The shake of a line that is drawn slowly, in units."""
_FLOURISH = "100,4 104,-2 70,-7 25,-8 4,-6 12,-3 60,-9 96,-12"
"""Across, in hundredths of the word's width."""


def genuine(writer: int, take: int) -> SyntheticPage:
    random = np.random.default_rng([writer, take, 21])
    return _page(_signed(writer, random, SIGNER), random)


def imitated(writer: int, take: int) -> SyntheticPage:
    """Freehand from a model: the design is right, its proportions less so, and the line is slow."""
    random = np.random.default_rng([writer, take, 22])
    return _page(_slowly(_signed(writer, random, IMITATOR), random), random)


def traced(writer: int, take: int) -> SyntheticPage:
    """Over `genuine(writer, take)`, slowly, on a sheet that lies askew."""
    random = np.random.default_rng([writer, take, 21])
    points = _slowly(_signed(writer, random, SIGNER), random) * np.exp(1j * random.normal(0, 0.03))
    return _page(points, random)


def _signed(writer: int, random: np.random.Generator, miss: float) -> Curves:
    """Points in the alphabet's units. A signer keeps to their usual allographs."""
    word = WORDS[writer % len(WORDS)]
    hand = hand_with(habits_of(writer, 0), word)
    glyphs = {}
    for character, ((curves, last), _) in hand.glyphs.items():
        glyphs[character] = (Glyph(bent(curves, random, 0.55 * miss**2), last),) * 2
    hand = replace(hand, glyphs=glyphs, joins=1.0, letter_gap=3.0, variation=1.8 * miss)
    letters = write_word(hand, word, random)
    flourish = bent(glyph_from(_FLOURISH, 1).curves, random, 0.9 * miss)
    points = points_on(
        np.concatenate([letters, flourish.real * letters.real.max() / 100 + 1j * flourish.imag])
    )
    slant, wider = 0.3 + random.normal(0, 0.06 * miss), random.lognormal(0, 0.05 * miss)
    return np.asarray(points.real * wider + (slant + 1j) * points.imag)


def _slowly(points: Curves, random: np.random.Generator) -> Curves:
    shake = np.sin(2.1 * points.imag + random.uniform(0, 6)) + 1j * np.sin(1.7 * points.real)
    return np.asarray(points + HESITATION * shake)


def _page(points: Curves, random: np.random.Generator) -> SyntheticPage:
    pixels = np.full(SHEET, 255, np.uint8)
    box = draw_line(pixels, ORIGIN + SCALE * points.conj(), PEN_WIDTH, random)
    return SyntheticPage(pixels, len(WORDS[0]), (box,), ("",))
