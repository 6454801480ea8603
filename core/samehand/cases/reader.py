"""Reads and measures the pages of a case, and remembers them so that an edit costs only what it changed.

Every item's measurement is kept. Images and ink are a hundred times larger, so only the latest are.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from threading import Lock
from typing import Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from samehand.arrays import Pixels
from samehand.cases.hand_outlines import OutlinedHands, outlined_hands
from samehand.cases.items import CasePage, Side
from samehand.cases.page_images import glimpse
from samehand.cases.records import Id, Wipe
from samehand.errors import InputError
from samehand.evidence.calibration import Calibration
from samehand.evidence.verdicts import Agreement, agreement
from samehand.evidence.writing import Lineup, Writing, line_up
from samehand.ink.anchoring import AnchoredEdits
from samehand.ink.reading import read_page
from samehand.ink.values import Box, Characters, Ink, Page, Reading
from samehand.ink.wipe import wipe
from samehand.measurement.like_forms import IndexedLine, index_of
from samehand.measurement.measuring import measure
from samehand.measurement.values import Item, Measurement
from samehand.progress import Progress, silent

READINGS = 4
"""Pages whose reading is kept: the two on show, and two to go back to. One holds up to 50 MB of images."""
INKS = 12
"""Pages whose ink is kept when nothing else holds it: enough for the usual comparison and the one before."""
MEASUREMENTS = 4096
WIPES = 32
GLIMPSES = 1000
THREADS = 2
"""Pages read at once: one for each side of the usual comparison."""

Source = tuple[str, str, int]
Edited = tuple[Source, AnchoredEdits]
Pages = tuple[CasePage, ...]
Key = TypeVar("Key")
Value = TypeVar("Value")


class PageSummary(NamedTuple):
    """What was read from a page, without its ink."""

    shape: tuple[int, int]
    """Height and width, in pixels at 300 dpi."""
    dpi: float
    dpi_inferred: bool
    lines: tuple[Box, ...]
    characters: Characters
    compared: Characters
    """What the wipe left."""
    warnings: tuple[str, ...]


class MeasuredPages(NamedTuple):
    measurement: Measurement
    pages: tuple[PageSummary, ...]


class IndexedPage(NamedTuple):
    """A page as a search for like forms needs it."""

    sheet: Page
    """Without its pixels: it says where the page lies in its scan."""
    lines: tuple[IndexedLine, ...]


class SideInks(NamedTuple):
    """A side's pages in order."""

    whole: list[Ink]
    """After the edits, before the wipe."""
    kept: list[Ink]
    """After the wipe: the ink that is compared."""


@dataclass(frozen=True, eq=False)
class MeasuredSide:
    """A side as the judge takes it. While the side is unchanged, a reader gives this same object."""

    side: Side
    writing: Writing = field(repr=False)
    pages: Mapping[Id, PageSummary] = field(repr=False)
    _agreements: dict[str, Agreement] = field(default_factory=dict, repr=False)

    @cached_property
    def items(self) -> dict[Id, Item]:
        return {held.id: item for held, item in zip(self.side.items, self.writing.items, strict=True)}

    @cached_property
    def characters(self) -> float:
        return sum(item.measurement.characters for item in self.writing.items)

    @cached_property
    def together(self) -> Lineup:
        """Its items as one writer's."""
        return line_up([self.writing])

    @cached_property
    def apart(self) -> Lineup:
        """Each of its items as a writer."""
        return line_up([Writing((item,), item.label) for item in self.writing.items])

    def agreement(self, calibration: Calibration) -> Agreement:
        if len(self.writing.items) == 1:
            return Agreement((0,), (None,))
        if calibration.sha256 not in self._agreements:
            self._agreements[calibration.sha256] = agreement(self.writing, calibration)
        return self._agreements[calibration.sha256]


class Reader:
    """One for each open case. What it has read outlasts a cancelled job."""

    def __init__(self, readings: int = READINGS) -> None:
        self._readings = _Recent[Source, tuple[AnchoredEdits, Reading]](readings)
        self._inks: WeakValueDictionary[Edited, Ink] = WeakValueDictionary()
        self._recent_inks = _Recent[Edited, Ink](INKS)
        self._glimpses = _Recent[Edited, Pixels](GLIMPSES)
        self._indexed = _Recent[Edited, IndexedPage](MEASUREMENTS)
        self._hands = _Recent[Edited, OutlinedHands](MEASUREMENTS)
        self._wiped = _Recent[tuple[Ink, int, int], Ink](WIPES)
        self._measured = _Recent[tuple[tuple[Edited, ...], str], MeasuredPages](MEASUREMENTS)
        self._sides: WeakValueDictionary[tuple[Side, str], MeasuredSide] = WeakValueDictionary()

    def reading(self, page: CasePage) -> Reading:
        """The page as edited. Only its newest reading is kept."""
        key = source, _ = _edited(page)
        edits, reading = self._readings.get(source) or (None, None)
        if reading is None or edits != page.edits:
            reading = read_page(page.scan, page.number, page.edits, reading)
        self._readings.keep(source, (page.edits, reading))
        self._recent_inks.keep(key, self._inks.setdefault(key, reading.ink))
        if self._glimpses.get(key) is None:
            self._glimpses.keep(key, glimpse(reading))
        if self._indexed.get(key) is None:
            sheet = replace(reading.page, pixels=reading.page.pixels[:0].copy())
            self._indexed.keep(key, IndexedPage(sheet, index_of(reading.ink)))
        return reading

    def glimpse(self, page: CasePage) -> Pixels | None:
        """A few words of a page, if it has been read. It never reads."""
        return self._glimpses.get(_edited(page))

    def ink(self, page: CasePage) -> Ink:
        return self._inks.get(_edited(page)) or self.reading(page).ink

    def indexed(self, pages: Sequence[CasePage], progress: Progress = silent) -> list[IndexedPage]:
        """Every reading leaves its index, so only pages that were never read take time."""

        def read(page: CasePage) -> IndexedPage:
            self.reading(page)
            return self._indexed[_edited(page)]

        return _each(self._indexed, read, pages, progress)

    def hands(self, pages: Sequence[CasePage], progress: Progress = silent) -> list[OutlinedHands]:
        return _each(self._hands, lambda page: outlined_hands(self.ink(page)), pages, progress)

    def inks(self, side: Side, progress: Progress = silent) -> SideInks:
        """A side's pages are wiped together: each keeps its share of the characters."""
        whole = _in_threads(self.ink, side.pages, [page.label for page in side.pages], progress)
        return SideInks(whole, self._wipe(whole, side.wipe))

    def measured(self, pages: Pages, method: str, progress: Progress = silent) -> MeasuredPages:
        """One item's pages, unwiped, by the method that a calibration is `measured_by`."""
        key = _key(pages, method)
        if (measured := self._measured.get(key)) is None:
            inks = _in_threads(self.ink, pages, [page.label for page in pages], progress)
            measured = _measured(inks, inks, method)
        self._measured.keep(key, measured)
        return measured

    def measure_all(
        self, items: Iterable[Pages], method: str, progress: Progress = silent
    ) -> dict[Pages, InputError]:
        """`measured` for many items, side by side. Returns why some could not be read."""
        failures: dict[Pages, InputError] = {}

        def attempt(pages: Pages, progress: Progress = silent) -> None:
            try:
                self.measured(pages, method, progress)
            except InputError as error:
                failures[pages] = error

        missing = [pages for pages in items if not self._measured.get(_key(pages, method))]
        short = [pages for pages in missing if len(pages) == 1]
        _in_threads(attempt, short, [pages[0].label for pages in short], progress)
        for pages in missing:
            if len(pages) > 1:
                attempt(pages, progress)
        return failures

    def sides(self, sides: Sequence[Side], method: str, progress: Progress = silent) -> list[MeasuredSide]:
        held = [self._sides.get((side, method)) for side in sides]
        whole = [side for side, kept in zip(sides, held, strict=True) if not (kept or side.wipe.characters)]
        items = (item.pages for side in whole for item in side.items)
        if failures := self.measure_all(items, method, progress):
            raise next(iter(failures.values()))
        return [kept or self._side(side, method, progress) for side, kept in zip(sides, held, strict=True)]

    def _side(self, side: Side, method: str, progress: Progress) -> MeasuredSide:
        if side.wipe.characters is None:
            parts = [self.measured(item.pages, method, progress) for item in side.items]
        else:
            whole, kept = map(iter, self.inks(side, progress))
            parts = [
                _measured([next(whole) for _ in item.pages], [next(kept) for _ in item.pages], method)
                for item in side.items
            ]
        items = tuple(
            Item(part.measurement, item.label, item.kind)
            for item, part in zip(side.items, parts, strict=True)
        )
        summaries = (summary for part in parts for summary in part.pages)
        pages = {page.id: summary for page, summary in zip(side.pages, summaries, strict=True)}
        return self._sides.setdefault(
            (side, method), MeasuredSide(side, Writing(items, side.name, not side.is_writer), pages)
        )

    def _wipe(self, inks: Sequence[Ink], setting: Wipe) -> list[Ink]:
        counts = [ink.characters.count for ink in inks]
        if setting.characters is None or setting.characters >= sum(counts):
            return list(inks)
        wiped = []
        for index, (ink, share) in enumerate(zip(inks, shares(setting.characters, counts), strict=True)):
            key = ink, share, setting.seed + index
            wiped.append(self._wiped.get(key) or wipe(*key))
            self._wiped.keep(key, wiped[-1])
        return wiped


class _Recent(Generic[Key, Value]):
    """The values that were kept last."""

    def __init__(self, room: int) -> None:
        self._room, self._lock = room, Lock()
        self._values: OrderedDict[Key, Value] = OrderedDict()

    def get(self, key: Key) -> Value | None:
        return self._values.get(key)

    def __getitem__(self, key: Key) -> Value:
        return self._values[key]

    def keep(self, key: Key, value: Value) -> None:
        with self._lock:
            self._values[key] = value
            self._values.move_to_end(key)
            while len(self._values) > self._room:
                self._values.popitem(last=False)


def shares(characters: int, counts: Sequence[float]) -> list[int]:
    """Whole numbers in proportion to `counts` that add up to `characters`."""
    total = sum(counts)
    ends = [round(characters * sum(counts[:end]) / total) for end in range(len(counts) + 1)]
    return [end - start for start, end in pairwise(ends)]


def _each(
    kept: _Recent[Edited, Value],
    make: Callable[[CasePage], Value],
    pages: Sequence[CasePage],
    progress: Progress,
) -> list[Value]:
    """What is kept of each page, or else made now."""

    def value_of(page: CasePage) -> Value:
        value = kept.get(_edited(page)) or make(page)
        kept.keep(_edited(page), value)
        return value

    if missing := [page for page in pages if kept.get(_edited(page)) is None]:
        _in_threads(value_of, missing, [page.label for page in missing], progress)
    return [value_of(page) for page in pages]


def _in_threads(
    job: Callable[[Key], Value], inputs: Sequence[Key], labels: Sequence[str], progress: Progress
) -> list[Value]:
    if len(inputs) == 1:
        progress(f"Reading {labels[0]}", 0, 1)
        return [job(inputs[0])]
    pool = ThreadPoolExecutor(THREADS)
    try:
        futures = [pool.submit(job, each) for each in inputs]
        for done, (label, future) in enumerate(zip(labels, futures, strict=True)):
            progress(f"Reading {label}", done, len(inputs))
            future.result()
        return [future.result() for future in futures]
    finally:
        pool.shutdown(cancel_futures=True)


def _measured(whole: Sequence[Ink], kept: Sequence[Ink], method: str) -> MeasuredPages:
    summaries = tuple(
        PageSummary(
            (int(ink.shape[0]), int(ink.shape[1])),
            ink.dpi,
            ink.dpi_inferred,
            tuple(Box(*map(int, line.box)) for line in ink.lines),
            ink.characters,
            left.characters,
            ink.warnings + ink.doubts,
        )
        for ink, left in zip(whole, kept, strict=True)
    )
    return MeasuredPages(measure(kept, method), summaries)


def _edited(page: CasePage) -> Edited:
    return (page.scan.sha256, page.scan.name, page.number), page.edits


def _key(pages: Pages, method: str) -> tuple[tuple[Edited, ...], str]:
    return tuple(map(_edited, pages)), method
