"""The two pages that a lesson is about, and the method and seed that it uses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from samehand.errors import InputError
from samehand.evidence.calibration import Calibration, example_calibration, shipped_calibration
from samehand.evidence.reasons import name
from samehand.ink.reading import ink_from_pixels, read_pages
from samehand.ink.values import Characters, Ink
from samehand.ink.wipe import wipe
from samehand.progress import Progress, silent
from samehand.scans.read import read_scan
from samehand.simulation.synthetic import synthetic_page

FEWEST_CHARACTERS = 4
"""Where Brink's curves begin."""
FIRST_WRITER = 9000
"""Synthetic writers from here on are in no calibration."""
QUESTIONED_WRITER, OTHER_WRITER = FIRST_WRITER + 3, FIRST_WRITER + 4
PAGE_CHARACTERS = 260
MARGIN = 40
"""Pixels of paper kept around the writing."""


@dataclass(frozen=True)
class Lesson:
    questioned: Ink
    known: Ink
    source: str
    """Says what the pages are, under every view and every saved plot."""
    synthetic: bool
    method: str = "default"
    seed: int = 0

    @property
    def calibration(self) -> Calibration:
        return calibration_for(self.method, self.synthetic)

    @property
    def characters(self) -> int:
        """Enough to keep the whole questioned page."""
        return max(FEWEST_CHARACTERS, round(self.questioned.characters.count))

    def wiped(self, characters: int, equal_amounts: bool, seed: int) -> tuple[Ink, Ink]:
        """The questioned page cut to this amount, and the known page whole or cut likewise."""
        questioned = (
            self.questioned if characters >= self.characters else wipe(self.questioned, characters, seed)
        )
        return questioned, wipe(self.known, characters, seed + 1) if equal_amounts else self.known


def calibration_for(method: str, synthetic: bool) -> Calibration:
    """Synthetic pages are judged against synthetic writers, and real pages against real ones."""
    return example_calibration(method) if synthetic else shipped_calibration(method)


def synthetic_ink(writer: int, seed: int) -> Ink:
    page = synthetic_page(writer, seed, PAGE_CHARACTERS)
    ink = ink_from_pixels(page.pixels, f"synthetic-writer-{writer}-page-{seed}")
    return replace(ink, characters=Characters.true(page.characters))


def synthetic_lesson(same_writer: bool) -> Lesson:
    known = synthetic_ink(QUESTIONED_WRITER if same_writer else OTHER_WRITER, 2)
    who = "one writer" if same_writer else "two writers"
    source = f"Synthetic pages by {who}, judged against synthetic writers. They say nothing of real writing."
    return Lesson(*on_equal_sheets(synthetic_ink(QUESTIONED_WRITER, 1), known), source, synthetic=True)


def lesson_of(questioned: Sequence[Ink], known: Sequence[Ink], synthetic: bool = False) -> Lesson:
    """On the page of each side that holds the most text."""
    pages = [max(side, key=lambda ink: ink.characters.count) for side in (questioned, known)]
    for ink in pages:
        if not ink.lines:
            raise InputError(f"{ink.file}: holds no handwriting to teach with")
    source = f"{'Synthetic pages: ' * synthetic}{name(pages[0])} against {name(pages[1])}."
    return Lesson(*on_equal_sheets(*pages), source, synthetic)


def lesson_from_scans(questioned: Path, known: Path, progress: Progress = silent) -> Lesson:
    sides: list[list[Ink]] = []
    for path in questioned, known:
        scan = read_scan(path)
        sides.append([])
        for number, reading in enumerate(read_pages(scan), 1):
            sides[-1].append(reading.ink)
            progress("Reading pages", number, scan.pages)
    return lesson_of(sides[0], sides[1])


def on_equal_sheets(first: Ink, second: Ink) -> tuple[Ink, Ink]:
    """Both writings without their blank margins, on sheets of one size, so that they show at one scale."""
    first, second = _trimmed(first), _trimmed(second)
    shape = max(first.shape[0], second.shape[0]), max(first.shape[1], second.shape[1])
    return replace(first, shape=shape), replace(second, shape=shape)


def _trimmed(ink: Ink) -> Ink:
    sheet = ink.box.padded(MARGIN)
    lines = tuple(replace(line, box=line.box.within(sheet)) for line in ink.lines)
    return replace(ink, shape=(sheet.height, sheet.width), lines=lines)
