"""What a training draws on: the pages of known writers, and text made from fonts."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from joblib import Memory

from samehand.batch import in_parallel
from samehand.corpus import CorpusPage, read_ink
from samehand.errors import or_raise
from samehand.ink.probe import ink_digest
from samehand.ink.values import Ink
from samehand.networks import shipped_network
from samehand.progress import Progress
from samehand.training.bands import Band
from samehand.training.lettering import Lettering, lettering
from samehand.training.lettering.fonts import Fonts

Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class Material:
    pages: Sequence[CorpusPage]
    fonts: Fonts
    seed: int
    cache: Path
    progress: Progress
    from_shipped: bool = False
    """Whether a network starts from the shipped one's weights."""

    def of_inks(self, make: Callable[[Ink], Result], pages: Sequence[CorpusPage], step: str) -> list[Result]:
        return list(or_raise(in_parallel(partial(_of_ink, make, self.cache), pages, step, self.progress)))

    @cached_property
    def bands(self) -> list[Band]:
        """Of each page."""
        return self.of_inks(_band_of, self.pages, "Preparing lines")

    def of_letterings(self, make: Callable[[Lettering], Result], count: int) -> list[Result]:
        """Of so many made-up writers; of none if there are no fonts."""
        job = partial(_of_lettering, make, self.fonts, self.seed, self.cache)
        numbers = range(count if self.fonts.have_hands else 0)
        return list(or_raise(in_parallel(job, numbers, "Making up writers", self.progress)))

    def checkpoint(self, name: str, steps: int) -> Path:
        """Other material or settings start a run of their own."""
        pages = [(page.corpus, page.writer, page.name) for page in self.pages]
        start = self.from_shipped and shipped_network(name).digest
        run = pages, [path.name for path in self.fonts.paths], ink_digest(), self.seed, steps, start
        return self.cache / f"{name}-{hashlib.sha256(repr(run).encode()).hexdigest()[:12]}.pt"


def _of_ink(make: Callable[[Ink], Result], cache: Path, page: CorpusPage) -> Result:
    return make(read_ink(page, cache))


def _band_of(ink: Ink) -> Band:
    masks = [line.level.mask for line in ink.lines]
    return Band.of_page(masks, ink.characters.count if ink.characters.typed else None)


def _of_lettering(
    make: Callable[[Lettering], Result], fonts: Fonts, seed: int, cache: Path, number: int
) -> Result:
    return make(Memory(cache, compress=1, verbose=0).cache(lettering)(fonts, seed, number))
