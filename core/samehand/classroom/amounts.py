"""One pair of pages at any amount of text: a step of the slider, and the luck of the wipe."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from samehand.classroom.lesson import Lesson
from samehand.evidence.finding import Decision, Finding
from samehand.evidence.fitted import Population
from samehand.evidence.limits import Limits
from samehand.evidence.reliability import between, bounds_at
from samehand.evidence.verdicts import Verdict, Verdicts, judge
from samehand.evidence.writing import describe_known, describe_questioned, line_up
from samehand.ink.values import Box, Ink
from samehand.progress import Progress, silent

DRAWS = 100
LUCK_AMOUNTS = (9, 16, 25, 49, 100, 196)
"""Some of Brink's squares."""
TAIL = 0.08
"""Beyond a gauge's own ends, its distributions fade out over this share of its width."""
Span = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Step:
    questioned: Ink
    known: Ink
    finding: Finding


@dataclass(frozen=True)
class Draws:
    """The wipes at one amount."""

    characters: int
    seeds: range
    verdicts: tuple[Verdict, ...]
    whole: Decision
    """The decision on the whole pages."""
    undecided: Span
    """The scores that stay inconclusive; without end where this little text cannot support a decision."""

    @property
    def decisions(self) -> Counter[Decision]:
        return Counter(verdict.decision for verdict in self.verdicts)

    @property
    def flipped(self) -> float:
        """The share of wipes whose decision is not that of the whole pages."""
        return 1 - self.decisions[self.whole] / len(self.verdicts)


@dataclass(frozen=True)
class ErrorCurves:
    """The equal error rate in the lesson's calibration, whose pairs include other pens and other days."""

    population: str
    writers: int
    characters: tuple[float, ...]
    whole_known: tuple[float, ...]
    equal_amounts: tuple[float, ...]

    def at(self, characters: float, equal_amounts: bool) -> float:
        rates = self.equal_amounts if equal_amounts else self.whole_known
        return float(np.interp(math.log(characters), np.log(self.characters), rates))


def step(lesson: Lesson, characters: int, equal_amounts: bool = False, span: Span | None = None) -> Step:
    """With a `span`, the gauge covers those distances, so that its scale stands still from step to step."""
    questioned, known = lesson.wiped(characters, equal_amounts, lesson.seed)
    finding = lesson.judged(questioned, known).finding(0, 0, rated=False)
    if span and (gauge := finding.gauge):
        distances = np.linspace(*span, 2 * len(gauge.distances))
        first, last = gauge.distances[0], gauge.distances[-1]
        faded = first - TAIL * (last - first), *gauge.distances, last + TAIL * (last - first)
        same, different = (
            tuple(np.interp(distances, faded, (0, *density, 0)).tolist())
            for density in (gauge.same_density, gauge.different_density)
        )
        gauge = replace(
            gauge, distances=tuple(distances.tolist()), same_density=same, different_density=different
        )
        finding = replace(finding, gauge=gauge)
    return Step(questioned, known, finding)


def gauge_span(lesson: Lesson) -> Span | None:
    """The distances that the gauge needs from a few characters to the whole page, on one side or on both."""
    cases = (LUCK_AMOUNTS[0], False), (LUCK_AMOUNTS[1], True), (lesson.characters, False)
    gauges = [step(lesson, *case).finding.gauge for case in cases]
    ends = [gauge.distances[end] for gauge in gauges if gauge for end in (0, -1)]
    return (min(ends), max(ends)) if ends else None


def error_curves(lesson: Lesson) -> ErrorCurves:
    population = _population(lesson)
    tables, known = population.tables, lesson.known.characters.count
    assert tables.equal_error is not None
    amounts = tables.questioned
    whole, equal = (
        tuple(between(tables.equal_error, tables, amounts, np.minimum(each, known)).tolist())
        for each in (np.full_like(amounts, known), amounts)
    )
    return ErrorCurves(population.name, population.writers, tuple(amounts.tolist()), whole, equal)


def luck_amounts(lesson: Lesson) -> tuple[int, ...]:
    return tuple(each for each in LUCK_AMOUNTS if each < lesson.characters)


def luck(
    lesson: Lesson,
    characters: int,
    equal_amounts: bool = False,
    progress: Progress = silent,
    draws: int = DRAWS,
) -> Draws:
    """The verdicts on `draws` wipes, from the lesson's seed on. With its seed, the slider shows any one."""
    calibration = lesson.calibration
    whole = line_up([describe_known([lesson.known], calibration)])

    def judged_pair(questioned: Ink, known: Ink) -> Verdicts:
        writer = whole if known is lesson.known else line_up([describe_known([known], calibration)])
        return judge(describe_questioned([questioned], calibration), writer, calibration)

    seeds, verdicts = range(lesson.seed, lesson.seed + draws), []
    judged: dict[tuple[Box, ...], Verdict] = {}  # A page of few lines has few different short wipes.
    for done, seed in enumerate(seeds):
        progress(f"Wiping to {characters} characters", done, draws)
        sides = lesson.wiped(characters, equal_amounts, seed)
        kept = tuple(line.box for ink in sides for line in ink.lines)
        if kept not in judged:
            judged[kept] = judged_pair(*sides).row(0)
        verdicts.append(judged[kept])
    known = min(characters if equal_amounts else math.inf, lesson.known.characters.count)
    pages = judged_pair(lesson.questioned, lesson.known)
    lowest, highest = bounds_at(_population(lesson).tables, characters, known)
    low, high = math.log10(Limits().different), math.log10(Limits().same)
    undecided = low if lowest <= low else -math.inf, high if highest >= high else math.inf
    return Draws(characters, seeds, tuple(verdicts), pages.row(0).decision, undecided)


def _population(lesson: Lesson) -> Population:
    """The one that judges the whole pages."""
    ratio = lesson.judged(lesson.questioned).ruling(0, 0).ratio
    return ratio.population if ratio else lesson.calibration.fitted.populations[0]
