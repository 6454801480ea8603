"""The two pages that a lesson is about, and the method, pen and seed that it uses."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from samehand.classroom.deck import PUPILS, calibration_for, pupil_ink
from samehand.classroom.sheets import on_equal_sheets, shortened
from samehand.errors import InputError
from samehand.evidence.calibration import Calibration
from samehand.evidence.compare import compare
from samehand.evidence.reasons import name
from samehand.evidence.verdicts import Matrix, judge
from samehand.evidence.writing import describe_known, describe_questioned, line_up
from samehand.experiments.pen_changes import SKETCH_PEN
from samehand.ink.reading import read_pages
from samehand.ink.values import Ink
from samehand.progress import Progress, silent
from samehand.scans.read import read_scan
from samehand.simulation.synthetic.schools import CLASS_SIZE

FEWEST_CHARACTERS = 6
"""Where a calibration's tables begin."""


@dataclass(frozen=True)
class Lesson:
    questioned: Ink
    known: Ink
    source: str
    """Says what the pages are, under every view and every saved plot."""
    synthetic: bool
    second_known: Ink | None = None
    """Another page by the known writer."""
    method: str = "default"
    pen: str = SKETCH_PEN
    """The one that the views of Kore and Apte's paper change to."""
    seed: int = 0

    @property
    def calibration(self) -> Calibration:
        return calibration_for(self.method, self.synthetic)

    @property
    def characters(self) -> int:
        """Enough to keep the whole questioned page."""
        return max(FEWEST_CHARACTERS, round(self.questioned.characters.count))

    def judged(self, questioned: Ink, known: Ink | None = None) -> Matrix:
        """Some form of the questioned page against the known page, or against a form of that."""
        calibration = self.calibration
        writer = line_up([describe_known([known or self.known], calibration)])
        return judge(describe_questioned([questioned], calibration), writer, calibration).matrix

    def wiped(self, characters: int, equal_amounts: bool, seed: int) -> tuple[Ink, Ink]:
        """The questioned page cut to this amount, and the known page whole or cut likewise."""
        whole = characters >= self.characters
        questioned = self.questioned if whole else shortened(self.questioned, characters, seed)
        return questioned, shortened(self.known, characters, seed + 1) if equal_amounts else self.known


def synthetic_lesson(same_writer: bool) -> Lesson:
    """The first pair that is decided rightly on its whole pages, since the lesson starts from there."""
    who, wanted = ("one writer", "same") if same_writer else ("two writers", "different")
    source = f"Synthetic pages by {who}, judged against synthetic writers."
    for pupil in PUPILS[CLASS_SIZE:]:
        other = pupil if same_writer else pupil - CLASS_SIZE
        lesson = Lesson(
            *on_equal_sheets(pupil_ink(pupil, 0), pupil_ink(other, 1)), source, True, pupil_ink(other, 2)
        )
        if compare([lesson.questioned], [lesson.known], calibration=lesson.calibration).decision == wanted:
            break
    return lesson


def lesson_of(questioned: Sequence[Ink], known: Sequence[Ink], synthetic: bool = False) -> Lesson:
    """On the page of each side that holds the most text."""
    pages = [max(side, key=lambda ink: ink.characters.count) for side in (questioned, known)]
    for ink in pages:
        if not ink.lines:
            raise InputError(f"{ink.file}: holds no handwriting to teach with")
    source = f"{'Synthetic pages: ' * synthetic}{name(pages[0])} against {name(pages[1])}."
    others = [ink for ink in known if ink is not pages[1] and ink.lines]
    second = max(others, key=lambda ink: ink.characters.count, default=None)
    return Lesson(*on_equal_sheets(*pages), source, synthetic, second)


def lesson_from_scans(questioned: Path, known: Path, progress: Progress = silent) -> Lesson:
    sides: list[list[Ink]] = []
    for path in questioned, known:
        scan = read_scan(path)
        sides.append([])
        for number, reading in enumerate(read_pages(scan), 1):
            sides[-1].append(reading.ink)
            progress("Reading pages", number, scan.pages)
    return lesson_of(sides[0], sides[1])
