"""Reads the pages of a case, and remembers them so that an edit costs only what it changed."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from threading import Lock
from typing import TypeVar

from samehand.cases.case import CasePage
from samehand.cases.records import Wipe
from samehand.ink.reading import read_page
from samehand.ink.values import Edits, Ink, Reading
from samehand.ink.wipe import wipe
from samehand.progress import Progress

READINGS = 4
"""Pages whose reading is kept: the two on show, and two to go back to. One holds up to 50 MB of images."""
INKS = 600
"""Pages whose latest ink is kept: more than the longest scan has."""
WIPES = 32
THREADS = 2
"""Pages read at once: one for each side of the usual comparison."""

Source = tuple[str, str, int]
Key = TypeVar("Key")
Value = TypeVar("Value")


class Reader:
    """One for each open case. What it has read outlasts a cancelled job."""

    def __init__(self, readings: int = READINGS) -> None:
        self._room = readings
        self._lock = Lock()
        self._readings: OrderedDict[Source, Reading] = OrderedDict()
        self._inks: OrderedDict[tuple[Source, int], tuple[Edits, Ink]] = OrderedDict()
        self._wiped: OrderedDict[tuple[Ink, int, int], Ink] = OrderedDict()

    def reading(self, page: CasePage) -> Reading:
        """The page as edited. Only its newest reading is kept."""
        source = _source(page)
        reading = self._readings.get(source)
        if reading is None or reading.edits != page.edits:
            reading = read_page(page.scan, page.number, page.edits, reading)
        self._keep(self._readings, source, reading, self._room)
        self._keep(self._inks, (source, page.id), (page.edits, self._known(page) or reading.ink), INKS)
        return reading

    def ink(self, page: CasePage) -> Ink:
        return self._known(page) or self.reading(page).ink

    def _known(self, page: CasePage) -> Ink | None:
        edits, ink = self._inks.get((_source(page), page.id), (None, None))
        return ink if edits == page.edits else None

    def inks(
        self, pages: Sequence[CasePage], progress: Progress, then: Callable[[CasePage, Ink], object]
    ) -> list[Ink]:
        """The pages' inks, read side by side. Each is given to `then` in the thread that read it."""

        def read(page: CasePage) -> Ink:
            ink = self.ink(page)
            then(page, ink)
            return ink

        pool = ThreadPoolExecutor(THREADS)
        try:
            reading = [pool.submit(read, page) for page in pages]
            for done, (page, future) in enumerate(zip(pages, reading, strict=True)):
                progress(f"Reading {page.label}", done, len(pages))
                future.result()
            return [future.result() for future in reading]
        finally:
            pool.shutdown(cancel_futures=True)

    def wiped(self, inks: Sequence[Ink], setting: Wipe) -> list[Ink]:
        """One side's pages, wiped together: each keeps its share of the characters."""
        counts = [ink.characters.count for ink in inks]
        if setting.characters is None or setting.characters >= sum(counts):
            return list(inks)
        wiped = []
        for index, (ink, share) in enumerate(zip(inks, shares(setting.characters, counts), strict=True)):
            key = ink, share, setting.seed + index
            wiped.append(self._wiped.get(key) or wipe(*key))
            self._keep(self._wiped, key, wiped[-1], WIPES)
        return wiped

    def _keep(self, memory: OrderedDict[Key, Value], key: Key, value: Value, room: int) -> None:
        with self._lock:
            memory[key] = value
            memory.move_to_end(key)
            while len(memory) > room:
                memory.popitem(last=False)


def shares(characters: int, counts: Sequence[float]) -> list[int]:
    """Whole numbers in proportion to `counts` that add up to `characters`."""
    total = sum(counts)
    ends = [round(characters * sum(counts[:end]) / total) for end in range(len(counts) + 1)]
    return [end - start for start, end in pairwise(ends)]


def _source(page: CasePage) -> Source:
    return page.scan.sha256, page.scan.name, page.number
