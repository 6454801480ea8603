"""A case's items, writers and matrix by name. Its JSON form is what `samehand examine --json` prints."""

from msgspec import Struct

from samehand.cases.case import Case
from samehand.cases.items import CaseItem
from samehand.cases.matrix import FalseSameRisk, Matrix
from samehand.cases.records import Id, ItemDetails, Question, Wipe
from samehand.evidence.finding import Decision
from samehand.measurement.values import Item, Kind


class ItemSummary(Struct, frozen=True, kw_only=True):
    """What is measured is None for an item that is switched out."""

    id: Id
    label: str
    writer: str | None
    """None for a questioned item."""
    files: tuple[str, ...]
    details: ItemDetails
    used: bool
    wipe: Wipe
    characters: float | None
    recognised_kind: Kind | None
    script: str | None
    chosen_kind: Kind | None
    """The examiner's, which takes the place of the recognised one."""


class WriterSummary(Struct, frozen=True, kw_only=True):
    id: Id
    name: str
    origin: str
    wipe: Wipe
    hands: tuple[tuple[str, ...], ...]
    """The labels of the items in use, grouped by the hand that they seem to be by. One group is agreement."""


class Cell(Struct, frozen=True, kw_only=True):
    """One comparison of the matrix. From `decision` on, the fields are those of its finding."""

    question: Question
    questioned: str
    writer: str
    """The writer's name, or the second questioned item's label."""
    against_writer: bool
    rank: int | None
    decision: Decision
    reasons: tuple[str, ...]
    distance: float | None
    threshold: float | None
    score: float | None
    log10_lr: float | None
    bounded: bool
    kind: Kind


class Summary(Struct, frozen=True):
    items: tuple[ItemSummary, ...]
    writers: tuple[WriterSummary, ...]
    comparisons: tuple[Cell, ...]
    false_same_risk: FalseSameRisk | None


def summary_of(case: Case, matrix: Matrix) -> Summary:
    cells = tuple(
        Cell(
            question=question,
            questioned=case.sides[question.questioned].name,
            writer=case.sides[question.against].name,
            against_writer=case.sides[question.against].is_writer,
            rank=rank,
            **{name: getattr(verdict, name) for name in _OF_THE_VERDICT},
        )
        for question, rank, verdict in matrix.cells()
    )
    writers = tuple(
        WriterSummary(
            id=each.id, name=each.name, origin=each.origin, wipe=each.wipe, hands=hands(matrix, each.id)
        )
        for each in case.writers
    )
    items = tuple(_item(case, item, matrix.items.get(item.id)) for item in case.items)
    return Summary(items, writers, cells, matrix.risk)


def hands(matrix: Matrix, writer: Id) -> tuple[tuple[str, ...], ...]:
    """The labels of a writer's items for each hand that they seem to be by, the main one first."""
    if writer not in matrix.agreements:
        return ()
    items = list(zip(matrix.sides[writer].side.items, matrix.agreements[writer].groups, strict=True))
    groups = sorted({group for _, group in items})
    return tuple(tuple(item.label for item, own in items if own == group) for group in groups)


def _item(case: Case, item: CaseItem, measured: Item | None) -> ItemSummary:
    return ItemSummary(
        id=item.id,
        label=item.label,
        writer=case.sides[item.writer].name if item.writer else None,
        files=tuple(dict.fromkeys(page.scan.name for page in item.pages)),
        details=item.details,
        used=item.used,
        wipe=item.wipe,
        characters=measured.measurement.characters if measured else None,
        recognised_kind=measured.measurement.kind if measured else None,
        script=measured.measurement.script if measured else None,
        chosen_kind=item.kind,
    )


_OF_THE_VERDICT = Cell.__struct_fields__[Cell.__struct_fields__.index("decision") :]
