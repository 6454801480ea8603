"""The writers from whom the classroom draws its pairs: built-in pupils, or a trainer's own folder."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from samehand.corpus import read_corpus, read_ink
from samehand.errors import InputError
from samehand.evidence.calibration import Calibration, example_calibration, shipped_calibration
from samehand.ink.values import Ink
from samehand.simulation.synthetic.schools import CLASS_SIZE, pupil_page

PUPILS, DAYS = range(9000, 9160), 5
"""Whole schools, of which none is in a calibration."""
PAGE_CHARACTERS = 260
PAGES_KEPT = 24
"""In memory, at a few MB each."""


class Writer(NamedTuple):
    name: str
    pages: tuple[Callable[[], Ink], ...]
    pupil: int | None = None
    """Of a built-in writer, whose pages are their days."""


class Leaf(NamedTuple):
    """One page of a deck."""

    writer: int
    page: int


@dataclass(frozen=True, eq=False)
class Deck:
    """Each page is read only when it is wanted."""

    name: str
    source: str
    """Says who the writers are, under every view and every saved plot."""
    synthetic: bool
    writers: tuple[Writer, ...]
    troubles: dict[Leaf, str] = field(default_factory=dict)
    """Why pages that were wanted could not be used."""

    @property
    def calibration(self) -> Calibration:
        return calibration_for("default", self.synthetic)

    def ink(self, leaf: Leaf) -> Ink | None:
        """None for a page that cannot be used."""
        if leaf not in self.troubles:
            try:
                return self._read(leaf)
            except InputError as error:
                self.troubles[leaf] = str(error)
        return None

    def pages(self, writer: int, most: int) -> dict[Leaf, Ink]:
        """A writer's first usable pages."""
        leaves = (Leaf(writer, page) for page in range(len(self.writers[writer].pages)))
        return dict(islice(((leaf, ink) for leaf in leaves if (ink := self.ink(leaf))), most))

    def drawn(self, seed: int, pages: int) -> Iterator[list[Ink]]:
        """So many pages of each writer who has them, in a random order of writers."""
        for writer in np.random.default_rng([seed, 3]).permutation(len(self.writers)).tolist():
            if len(self.writers[writer].pages) >= pages and len(inks := self.pages(writer, pages)) == pages:
                yield list(inks.values())

    def classes(self) -> list[range]:
        """The writers in small groups, which for the built-in ones are their schools."""
        everyone = range(len(self.writers))
        return [everyone[start : start + CLASS_SIZE] for start in everyone[::CLASS_SIZE]]

    @cached_property
    def _read(self) -> Callable[[Leaf], Ink]:
        return lru_cache(PAGES_KEPT)(partial(_written, self.writers))


def calibration_for(method: str, synthetic: bool) -> Calibration:
    """Synthetic pages are judged against synthetic writers, and real pages against real ones."""
    return example_calibration(method) if synthetic else shipped_calibration(method)


def pupil_ink(pupil: int, day: int) -> Ink:
    return pupil_page(pupil, day, PAGE_CHARACTERS).ink(f"{pupil_name(pupil)}, day {day + 1}")


def pupil_name(pupil: int) -> str:
    school, place = divmod(pupil - PUPILS[0], CLASS_SIZE)
    return f"pupil {'ABCDEFGH'[place]} of school {school + 1}"


def synthetic_deck() -> Deck:
    writers = tuple(
        Writer(pupil_name(pupil), tuple(partial(pupil_ink, pupil, day) for day in range(DAYS)), pupil)
        for pupil in PUPILS
    )
    return Deck(
        "Synthetic pupils", "Synthetic writers, judged against other synthetic writers.", True, writers
    )


def folder_deck(folder: Path) -> Deck:
    pages: dict[str, list[Callable[[], Ink]]] = {}
    for page in read_corpus(folder):
        if page.authorship == "genuine":
            pages.setdefault(page.writer, []).append(partial(read_ink, page))
    if len(pages) < 2 or max(map(len, pages.values())) < 2:
        raise InputError(f"{folder}: the classroom needs two writers' folders, one of them with two scans")
    name, writers = folder.resolve().name, tuple(Writer(name, tuple(own)) for name, own in pages.items())
    return Deck(name, f"The {len(writers)} writers of {name}.", False, writers)


def _written(writers: tuple[Writer, ...], leaf: Leaf) -> Ink:
    ink = writers[leaf.writer].pages[leaf.page]()
    if not ink.lines:
        raise InputError(f"{ink.file}: holds no handwriting")
    return ink
