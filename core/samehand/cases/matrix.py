"""Every questioned item against every writer, and the questioned items against each other."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median

from samehand.cases.calibrations import CalibrationFile, calibration_file_of, calibration_of
from samehand.cases.case import Case
from samehand.cases.reader import MeasuredSide, Reader
from samehand.cases.records import Id, Question, Settings
from samehand.evidence.calibration import Calibration
from samehand.evidence.finding import Reliability
from samehand.evidence.limits import Limits
from samehand.evidence.reliability import reliability_at
from samehand.evidence.verdicts import Agreement, Verdict, judge
from samehand.evidence.writing import Lineup, line_up
from samehand.measurement.values import Item
from samehand.progress import Progress, silent

Row = dict[Id, Verdict]


@dataclass(frozen=True)
class FalseSameRisk:
    """What comparing with several writers does to the chance of a false "same"."""

    comparisons: int
    each: float
    """The mean rate of one comparison."""
    any: float
    """The rates' sum, up to 1: it bounds the chance of one or more, however they depend on each other."""
    any_high: float
    """The same from the upper ends of the rates' intervals."""


@dataclass(frozen=True, eq=False)
class Matrix:
    inputs: object
    """Those of the case that it was made of."""
    settings: Settings
    calibration: CalibrationFile
    own_calibration: CalibrationFile | None
    """None if `calibration` is the shipped one."""
    questioned: Sequence[MeasuredSide]
    writers: Sequence[MeasuredSide]
    rows: Mapping[Id, Row] = field(repr=False)
    """For each questioned item, its verdict against each writer and each later questioned item."""
    agreements: Mapping[Id, Agreement]
    """By writer."""
    risk: FalseSameRisk | None
    """None with fewer than two comparisons."""
    lineups: tuple[Lineup, Lineup] = field(repr=False)
    """Of the writers and of the questioned items, for the next matrix."""

    @cached_property
    def sides(self) -> dict[Id, MeasuredSide]:
        return {each.side.id: each for each in (*self.questioned, *self.writers)}

    @cached_property
    def items(self) -> dict[Id, Item]:
        """Each item in use, as it was measured."""
        return {key: item for side in self.sides.values() for key, item in side.items.items()}

    def judged_as(self, case: Case) -> bool:
        """Whether its method, limits and calibration are the case's."""
        return (self.settings, self.own_calibration) == (case.settings, case.calibration)

    def verdict(self, question: Question) -> Verdict | None:
        return self.rows.get(question.questioned, {}).get(question.against)

    def ranked(self, questioned: Id) -> list[tuple[int | None, Id]]:
        """The writers, most alike first, each with its rank from 1; None where the pair has no score."""
        scores = {each.side.id: self.rows[questioned][each.side.id].score for each in self.writers}
        order = sorted(scores, key=lambda writer: math.inf if (score := scores[writer]) is None else -score)
        return [(None if scores[writer] is None else rank, writer) for rank, writer in enumerate(order, 1)]

    def cells(self) -> Iterator[tuple[Question, int | None, Verdict]]:
        """Each item's writers by rank, and then the pairs of questioned items, which have no rank."""
        for item, row in self.rows.items():
            yield from ((Question(item, writer), rank, row[writer]) for rank, writer in self.ranked(item))
        for item, row in self.rows.items():
            others = (each.side.id for each in self.questioned if each.side.id in row)
            yield from ((Question(item, other), None, row[other]) for other in others)


def matrix_of(
    case: Case, reader: Reader, progress: Progress = silent, earlier: Matrix | None = None
) -> Matrix:
    """With an `earlier` matrix from the same reader, only the cells whose sides changed are judged again."""
    calibration, file, limits = calibration_of(case), calibration_file_of(case), case.settings.limits
    asked = case.in_use("questioned")
    measured = reader.sides([*asked, *case.in_use("known")], calibration.measured_by, progress)
    questioned, writers = measured[: len(asked)], measured[len(asked) :]
    if earlier and not earlier.judged_as(case):
        earlier = None
    before = earlier.sides if earlier else {}
    changed = {each.side.id for each in measured if before.get(each.side.id) is not each}
    lineups = (
        earlier.lineups[0] if earlier and earlier.writers == writers else _line_up(writers),
        earlier.lineups[1] if earlier and earlier.questioned == questioned else _line_up(questioned),
    )
    blocks = _Columns(writers, lineups[0], changed), _Columns(questioned, lineups[1], changed)
    rows: dict[Id, Row] = {}
    for index, item in enumerate(questioned):
        progress("Comparing every pair", index, len(questioned))
        kept = earlier.rows[item.side.id] if earlier and item.side.id not in changed else {}
        rows[item.side.id] = blocks[0].row(item, 0, kept, calibration, limits)
        rows[item.side.id] |= blocks[1].row(item, index + 1, kept, calibration, limits)
    agreements = {}
    for index, writer in enumerate(writers):
        progress("Checking each writer's samples", index, len(writers))
        agreements[writer.side.id] = writer.agreement(calibration)
    risk = _risk(questioned, writers, rows, calibration, limits)
    return Matrix(
        case.inputs,
        case.settings,
        file,
        case.calibration,
        questioned,
        writers,
        rows,
        agreements,
        risk,
        lineups,
    )


class _Columns:
    """The writers, or the questioned items, as those that an item is judged against."""

    def __init__(self, sides: Sequence[MeasuredSide], lineup: Lineup, changed: set[Id]) -> None:
        self._ids, self._changed = [each.side.id for each in sides], changed
        fresh = [each for each in sides if each.side.id in changed]
        self._all = lineup, {key: place for place, key in enumerate(self._ids)}
        self._fresh = _line_up(fresh), {each.side.id: place for place, each in enumerate(fresh)}

    def row(self, item: MeasuredSide, start: int, kept: Row, calibration: Calibration, limits: Limits) -> Row:
        """The item against the columns from `start` on. Unchanged columns are taken from `kept`."""
        wanted = self._ids[start:]
        missing = [key for key in wanted if key in self._changed or key not in kept]
        judged = {}
        if missing:
            few = len(self._fresh[1]) < len(self._ids) and self._changed.issuperset(missing)
            lineup, places = self._fresh if few else self._all
            verdicts = judge(item.writing, lineup, calibration, limits)
            judged = {key: verdicts.row(places[key]) for key in missing}
        return {key: judged[key] if key in judged else kept[key] for key in wanted}


def _line_up(sides: Sequence[MeasuredSide]) -> Lineup:
    return line_up([each.writing for each in sides])


def _risk(
    questioned: Sequence[MeasuredSide],
    writers: Sequence[MeasuredSide],
    rows: Mapping[Id, Row],
    calibration: Calibration,
    limits: Limits,
) -> FalseSameRisk | None:
    """Each item's rate is taken in its own population, against the median of those that it is set against."""
    items, known = ([each for each in sides if each.characters] for sides in (questioned, writers))
    comparisons, total, high = 0, 0.0, 0.0
    for index, item in enumerate(items):
        for others in filter(None, (known, items[index + 1 :])):
            rate = _reliability(item, others, rows[item.side.id], calibration, limits).false_same
            comparisons += len(others)
            total, high = total + len(others) * rate.rate, high + len(others) * rate.high
    if comparisons < 2:
        return None
    return FalseSameRisk(comparisons, total / comparisons, min(total, 1.0), min(high, 1.0))


def _reliability(
    item: MeasuredSide, others: Sequence[MeasuredSide], row: Row, calibration: Calibration, limits: Limits
) -> Reliability:
    rated = [each for each in others if row[each.side.id].log10_lr is not None]
    if rated:
        middle = sorted(rated, key=lambda each: each.characters)[len(rated) // 2]
        if (row[middle.side.id].kind, item.writing.items[0].measurement.script) != ("text", "latin"):
            own = judge(item.writing, middle.together, calibration, limits).finding(0).reliability
            if own:
                return own
    return reliability_at(calibration, item.characters, median(each.characters for each in others), limits)
