"""Synthetic writers who are hard to tell apart: pupils of one school, whose hands change from day to day.

A school has a copybook. Each pupil departs from it, some hardly at all, and each day moves their hand.
`python -m tests.measures.pupils` sets the error that this gives beside that on real writers.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from samehand.simulation.synthetic.alphabet import FORMS, LOOPED, X_HEIGHT
from samehand.simulation.synthetic.curves import Glyph, glyph_from
from samehand.simulation.synthetic.hand import OWN_BEND, Hand, bent, proportioned
from samehand.simulation.synthetic.page import PEN_WIDTH, SyntheticPage, written_page
from samehand.simulation.synthetic.text import first_characters, prose

CLASS_SIZE = 4
"""Pupils 0 to 3 are of school 0, and so on."""
DEPARTURES = 0.35, 1.4
"""The least and the most by which a pupil leaves the copybook, where 1 is about a hand of their own."""
USUAL_DRIFT, DRIFT_SPREAD, MOST_DRIFT = 0.1, 0.75, 1.0
"""By how much a day moves a hand, in the same unit. It is log-normal: most days little, and a few a lot."""
BAD_DAYS, BAD_DRIFT = 0.006, 2.5
"""The share of days on which a hand is not its usual self, as in haste or pain, and its drift then."""
OTHER_FORM = 0.5
"""The chance that a departure or a drift of 1 picks a character's allograph afresh."""
PEN_SPREAD = 0.08
"""Of the logarithm of a ballpoint's width, from day to day."""
SMALL_LETTERS = tuple(filter(str.islower, FORMS))


class Traits(NamedTuple):
    """As in `Hand`. Width, stems and tails are multiples of the alphabet's."""

    slant: float
    size: float
    width: float
    stems: float
    tails: float
    roundness: float
    joins: float
    letter_gap: float
    word_gap: float
    variation: float


_LEAST = np.array(Traits(-0.25, 2.4, 0.8, 0.7, 0.7, 0.55, 0.05, 2.2, 13, 0.6))
_RANGE = np.array(Traits(0.6, 3.4, 1.35, 1.25, 1.25, 1.2, 1.1, 4.2, 21, 1.1)) - _LEAST
_STEP, _OVERSHOOT = 0.25, 0.15
"""Shares of a trait's range: its deviation under a departure of 1, and how far it may leave the range."""


@dataclass(frozen=True, eq=False)
class Habits:
    """The truth about a hand on one day."""

    traits: Traits
    forms: dict[str, tuple[str, str]]
    """Each character's usual and lesser allograph."""
    bends: tuple[tuple[tuple[int, ...], float], ...]
    """The seed and the amount of each distortion of the letters: the school's, the pupil's, the day's."""

    def shared_forms(self, other: "Habits") -> int:
        """Of the `SMALL_LETTERS`, those that both usually make in the same way."""
        return sum(self.forms[letter][0] == other.forms[letter][0] for letter in SMALL_LETTERS)


def school_of(pupil: int) -> int:
    return pupil // CLASS_SIZE


@lru_cache(maxsize=256)
def habits_of(pupil: int, day: int) -> Habits:
    own, today = (pupil, 0, 12), (pupil, day, 13)
    random = np.random.default_rng(own)
    habits = _moved(_copybook(school_of(pupil)), random, own, random.uniform(*DEPARTURES))
    random = np.random.default_rng(today)
    drift = min(USUAL_DRIFT * random.lognormal(0, DRIFT_SPREAD), MOST_DRIFT)
    return _moved(habits, random, today, BAD_DRIFT if is_bad_day(pupil, day) else drift)


def is_bad_day(pupil: int, day: int) -> bool:
    return np.random.default_rng([pupil, day, 15]).random() < BAD_DAYS


def pupil_page(
    pupil: int, day: int, characters: int = 200, pen_width: float | None = None, text: str | None = None
) -> SyntheticPage:
    """What a pupil wrote on one day: with that day's ballpoint and words, unless they are given."""
    random = np.random.default_rng([pupil, day, 14])
    ballpoint = PEN_WIDTH * random.lognormal(0, PEN_SPREAD)
    text = " ".join(first_characters(prose(random), characters)) if text is None else text
    return written_page(hand_with(habits_of(pupil, day), text), text, random, pen_width or ballpoint)


def hand_with(habits: Habits, text: str) -> Hand:
    """It knows only the characters of `text`, since making the others would take as long as writing it."""
    traits, wanted = habits.traits, [character for character in FORMS if character in text]

    def glyph(character: str, form: str) -> Glyph:
        curves, last = glyph_from(form, traits.roundness)
        for seed, amount in habits.bends:
            curves = bent(curves, np.random.default_rng([*seed, ord(character)]), amount)
        return Glyph(proportioned(curves, traits.width, traits.stems, traits.tails), last)

    glyphs = {}
    for character in wanted:
        usual, lesser = habits.forms[character]
        first = glyph(character, usual)
        glyphs[character] = first, first if lesser == usual else glyph(character, lesser)
    return Hand(
        glyphs,
        size=traits.size,
        slant=traits.slant,
        joins=traits.joins,
        letter_gap=traits.letter_gap,
        word_gap=traits.word_gap,
        line_pitch=X_HEIGHT * (1 + traits.stems + traits.tails) + 16,
        variation=traits.variation,
        tremor=0.05,
    )


@lru_cache(maxsize=16)
def _copybook(school: int) -> Habits:
    seed = school, 0, 11
    random = np.random.default_rng(seed)
    traits, loops = _LEAST + _RANGE * random.random(len(_RANGE)), random.uniform(-0.4, 1.2)
    forms = {}
    for character, choice in FORMS.items():
        usual, lesser = (choice[index] for index in random.integers(len(choice), size=2))
        forms[character] = (
            LOOPED[character] if character in LOOPED and random.random() < loops else usual,
            lesser,
        )
    return Habits(Traits(*traits.tolist()), forms, ((seed, OWN_BEND),))


def _moved(habits: Habits, random: np.random.Generator, seed: tuple[int, ...], amount: float) -> Habits:
    places = (np.array(habits.traits) - _LEAST) / _RANGE + random.normal(0, _STEP * amount, len(_RANGE))
    traits = _LEAST + _RANGE * places.clip(-_OVERSHOOT, 1 + _OVERSHOOT)
    forms = dict(habits.forms)
    for character, chance, pick in zip(FORMS, *random.random((2, len(FORMS))), strict=True):
        if chance < OTHER_FORM * amount:
            choice = (*FORMS[character], *filter(None, [LOOPED.get(character)]))
            forms[character] = choice[int(pick * len(choice))], habits.forms[character][0]
    return Habits(
        Traits(*traits.tolist()), forms, (*habits.bends, (seed, OWN_BEND * min(amount, DEPARTURES[1])))
    )
