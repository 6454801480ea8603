"""Two pages of a deck with SameHand's finding on them, and what helps to see why it came out so."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from samehand.classroom.deck import Deck, Leaf
from samehand.classroom.pen import ink_width
from samehand.classroom.sheets import closed_up, on_equal_sheets, shortened
from samehand.errors import InputError
from samehand.evidence.compare import compare
from samehand.evidence.finding import Finding
from samehand.ink.values import Ink
from samehand.simulation.synthetic.schools import habits_of, is_bad_day, pupil_page, school_of

MOST_PAGES = 5
"""Of a writer, when all their known pages are brought in."""
SAME_WORDS = "We have just found a dozen very quiet wasps behind my big black box, so we stay indoors."
"""Every small letter."""


class Draw(NamedTuple):
    """All that it takes to make a pair again."""

    questioned: Leaf
    known: Leaf
    characters: int
    """The questioned characters aimed at; a short page may hold fewer."""
    seed: int

    @property
    def same_writer(self) -> bool:
        return self.questioned.writer == self.known.writer


@dataclass(frozen=True, eq=False)
class Pair:
    draw: Draw
    questioned: Ink
    known: Ink
    """Both are laid out for showing."""
    writers: tuple[str, str]
    look_alikes: bool
    """Whether two writers are known to be of one school."""
    finding: Finding


@dataclass(frozen=True, eq=False)
class Hands:
    """The truth about two built-in hands on the days of their pages."""

    shared_forms: int
    """Of the small letters."""
    slants: tuple[float, float]
    """Degrees to the right."""
    bad_day: bool
    """Whether either is not its usual self."""
    same_words: tuple[Ink, Ink]


@dataclass(frozen=True, eq=False)
class Account:
    pair: Pair
    ink_widths: tuple[float, float]
    fuller: Finding
    """On the whole questioned page and all other pages of the known writer."""
    hands: Hands | None


def pair_of(deck: Deck, draw: Draw) -> Pair:
    whole, known = _inks(deck, draw)
    questioned = shortened(whole, draw.characters, draw.seed)
    first, second = (deck.writers[leaf.writer] for leaf in draw[:2])
    schools = {school_of(each.pupil) for each in (first, second) if each.pupil is not None}
    return Pair(
        draw,
        *on_equal_sheets(closed_up(questioned), known),
        (first.name, second.name),
        len(schools) == 1 and not draw.same_writer,
        compare([questioned], [known], calibration=deck.calibration),
    )


def account_of(deck: Deck, draw: Draw) -> Account:
    whole, known = _inks(deck, draw)
    others = [ink for leaf, ink in deck.pages(draw.known.writer, MOST_PAGES).items() if leaf not in draw[:2]]
    fuller = compare([whole], [known, *others], calibration=deck.calibration)
    return Account(pair_of(deck, draw), (ink_width(whole), ink_width(known)), fuller, _hands(deck, draw))


def _inks(deck: Deck, draw: Draw) -> tuple[Ink, Ink]:
    questioned, known = deck.ink(draw.questioned), deck.ink(draw.known)
    if not (questioned and known):
        raise InputError(deck.troubles[draw.known if questioned else draw.questioned])
    return questioned, known


def _hands(deck: Deck, draw: Draw) -> Hands | None:
    days = [(pupil, leaf.page) for leaf in draw[:2] if (pupil := deck.writers[leaf.writer].pupil) is not None]
    if not days:
        return None
    first, second = (habits_of(*day) for day in days)
    words = [pupil_page(*day, text=SAME_WORDS).ink("the same words") for day in days]
    slants = [math.degrees(math.atan(each.traits.slant)) for each in (first, second)]
    return Hands(
        first.shared_forms(second),
        (slants[0], slants[1]),
        any(is_bad_day(*day) for day in days),
        on_equal_sheets(*words),
    )
