"""What two writers gain in a naive score when they share a school, a pen or a form."""

import math
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from samehand.arrays import Pixels
from samehand.classroom.deck import PUPILS, calibration_for
from samehand.evidence.verdicts import Verdict, judge
from samehand.evidence.writing import describe_known, describe_questioned, line_up
from samehand.ink.reading import ink_from_pixels
from samehand.ink.values import Box, Ink, Line
from samehand.methods import method_named
from samehand.progress import Progress, silent
from samehand.remembered import remembered
from samehand.simulation.papers import with_paper
from samehand.simulation.synthetic.page import HALF_COVERED
from samehand.simulation.synthetic.schools import CLASS_SIZE, pupil_page

Shared = Literal["nothing", "school", "pen", "form", "writer"]
SHARED: tuple[Shared, ...] = get_args(Shared)
COUPLES, CHARACTERS = 10, 100
BROAD, FINE = 8.0, 4.0
"""The two pens' widths in pixels."""
FORM = "letter-boxes"
NAIVE = "hinge", "run-length"
"""The naive distance is the geometric mean of these methods' distances, on all dark pixels of the page."""


@dataclass(frozen=True, eq=False)
class Trial:
    """The pairs that have one thing in common."""

    naive: tuple[float, ...]
    verdicts: tuple[Verdict, ...]
    example: tuple[Pixels, Pixels]


def confounds(seed: int, progress: Progress = silent, couples: int = COUPLES) -> dict[Shared, Trial]:
    """Each couple starts with two schools, two pens and plain paper. One thing at a time is then shared."""
    schools = np.random.default_rng([seed, 5]).permutation(PUPILS[::CLASS_SIZE]).reshape(-1, 2)[:couples]
    calibration = calibration_for("default", synthetic=True)
    rows: dict[Shared, list[tuple[float, Verdict]]] = {shared: [] for shared in SHARED}
    examples: dict[Shared, tuple[Pixels, Pixels]] = {}
    for number, (pupil, stranger) in enumerate(schools.tolist()):
        progress("Comparing strangers", number, couples)
        for shared, pages in _pairs(pupil, stranger, seed + number).items():
            first, second = (_read(page) for page in pages)
            verdicts = judge(
                describe_questioned([first], calibration),
                line_up([describe_known([second], calibration)]),
                calibration,
            )
            rows[shared].append((_naive_distance(*pages), verdicts.row(0)))
            examples.setdefault(shared, (pages[0].grey, pages[1].grey))
    return {
        shared: Trial(
            tuple(naive for naive, _ in own), tuple(verdict for _, verdict in own), examples[shared]
        )
        for shared, own in rows.items()
    }


def _pairs(pupil: int, stranger: int, seed: int) -> dict[Shared, tuple[Line, Line]]:
    """Each page is one `Line` of all its dark pixels, which is how the naive score takes it."""

    def page(writer: int, day: int, pen: float, form: bool = False) -> Line:
        pixels = pupil_page(writer, day, CHARACTERS, pen).pixels
        pixels = with_paper(pixels, FORM, seed) if form else pixels
        return Line(Box(0, 0, *pixels.shape[::-1]), pixels < HALF_COVERED, pixels)

    questioned = page(pupil, 0, BROAD)
    return {
        "nothing": (questioned, page(stranger, 1, FINE)),
        "school": (questioned, page(pupil + 1, 1, FINE)),
        "pen": (questioned, page(stranger, 1, BROAD)),
        "form": (page(pupil, 0, BROAD, form=True), page(stranger, 1, FINE, form=True)),
        "writer": (questioned, page(pupil, 1, FINE)),
    }


@remembered
def _read(page: Line) -> Ink:
    return ink_from_pixels(page.grey, "a synthetic page")


def _naive_distance(first: Line, second: Line) -> float:
    distances = [
        method.distances(*(method.finish(method.tally(page))[None] for page in (first, second)))[0, 0]
        for method in map(method_named, NAIVE)
    ]
    return float(math.prod(distances) ** (1 / len(NAIVE)))
