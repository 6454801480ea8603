"""A case, and the changes that can be made to it. Each change returns a new case."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Any, Self

from msgspec import structs

from samehand.cases.bench_records import Chart, Observation, Review, ReviewCopy
from samehand.cases.calibrations import CalibrationFile
from samehand.cases.entries import LogLine, Reliance, Run
from samehand.cases.items import (
    CaseItem,
    CasePage,
    Comparison,
    Side,
    items_of,
    label_for,
    one_line,
    unused_name,
    writer_name,
)
from samehand.cases.records import (
    Details,
    Id,
    KeptReport,
    Opinion,
    Question,
    Role,
    RunSettings,
    Settings,
    Wipe,
    Writer,
    new_id,
)
from samehand.errors import InputError
from samehand.ink.anchoring import AnchoredEdits
from samehand.ink.values import Polygon
from samehand.scans.values import Scan

UNNAMED_WRITER = "Known writer"


@dataclass(frozen=True, kw_only=True)
class Case:
    """The items, writers, runs, opinions and reports of one examination."""

    id: Id = field(default_factory=new_id, compare=False)
    """The same in every copy of the case."""
    items: tuple[CaseItem, ...] = ()
    writers: tuple[Writer, ...] = ()
    """Each has at least one item."""
    settings: Settings = field(default_factory=Settings)
    calibration: CalibrationFile | None = None
    """A lab's own; None for the one that is shipped with the method."""
    details: Details = field(default_factory=Details)
    picks: Mapping[Question, tuple[str, ...]] = field(default_factory=dict)
    """The keys of the chart's pairs that go into the report, where the examiner has picked."""
    blind: bool = False
    """Whether a question's finding stays hidden until the examiner has recorded an opinion on it."""
    blind_since: int = 0
    """How many opinions were on record when the findings were hidden. Those uncover nothing."""
    revealed: bool = False
    """Whether findings were ever on show without an opinion."""
    opinions: tuple[Opinion, ...] = ()
    """Oldest first. A later one revises the same examiner's on the same question, which stays on record."""
    observations: tuple[Observation, ...] = ()
    """Each is on a page of the case, and goes with it."""
    charts: tuple[Chart, ...] = ()
    reviews: tuple[Review, ...] = ()
    review_copy: ReviewCopy | None = None
    """Set in a copy that was made for a second examiner."""
    reports: tuple[KeptReport, ...] = ()
    log: tuple[LogLine, ...] = field(default=(), repr=False)
    evidence: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    """By hash: every kept report, and each scan and calibration that the log names and was not erased."""
    seen: set[str] = field(default_factory=set, repr=False, compare=False)
    """The revisions that it was opened from or saved as, which are all that a save may replace.

    It is no part of the value: the cases that changes make of one case share it, and each save adds to it.
    """

    # What it holds

    @cached_property
    def pages(self) -> tuple[CasePage, ...]:
        return tuple(page for item in self.items for page in item.pages)

    def item(self, item_id: Id) -> CaseItem:
        return self._items[item_id]

    def item_of(self, page_id: Id) -> CaseItem:
        return self._owners[page_id]

    def page(self, page_id: Id) -> CasePage:
        return next(page for page in self.item_of(page_id).pages if page.id == page_id)

    def writer(self, writer_id: Id) -> Writer | None:
        return next((writer for writer in self.writers if writer.id == writer_id), None)

    def items_by(self, writer_id: Id) -> Sequence[CaseItem]:
        """A writer's items, or with 0 the questioned ones, whether switched in or out."""
        return self._by_writer.get(writer_id, ())

    def observation(self, observation_id: Id) -> Observation:
        return self._observations[observation_id]

    def chart(self, chart_id: Id) -> Chart:
        return next(chart for chart in self.charts if chart.id == chart_id)

    @cached_property
    def _observations(self) -> dict[Id, Observation]:
        return {each.id: each for each in self.observations}

    @cached_property
    def _items(self) -> dict[Id, CaseItem]:
        return {item.id: item for item in self.items}

    @cached_property
    def _owners(self) -> dict[Id, CaseItem]:
        return {page.id: item for item in self.items for page in item.pages}

    @cached_property
    def _by_writer(self) -> dict[Id, list[CaseItem]]:
        groups: dict[Id, list[CaseItem]] = {}
        for item in self.items:
            groups.setdefault(item.writer, []).append(item)
        return groups

    # What it asks

    @cached_property
    def sides(self) -> dict[Id, Side]:
        """Each questioned item and then each writer, by id. One that is switched out has no items."""
        sides = [Side(i.id, i.label, (i.compared,) * i.used, i.wipe) for i in self.items_by(0)]
        for writer in self.writers:
            items = tuple(item.compared for item in self.items_by(writer.id) if item.used)
            sides.append(Side(writer.id, writer.name, items, writer.wipe, is_writer=True))
        return {side.id: side for side in sides}

    def in_use(self, role: Role) -> list[Side]:
        """The questioned items, or the writers, that are compared."""
        return [side for side in self.sides.values() if side.items and side.is_writer == (role == "known")]

    def questions(self) -> Iterator[Question]:
        """Each questioned item against each writer, and then against each later questioned item."""
        questioned, writers = self.in_use("questioned"), self.in_use("known")
        yield from (Question(item.id, writer.id) for item in questioned for writer in writers)
        yield from (Question(first.id, second.id) for first, second in combinations(questioned, 2))

    def question(self, questioned: Id = 0, against: Id = 0) -> Question:
        """The question on these two. The case's first stands in for a side that it lacks."""

        def first(role: Role, other_than: Id = 0) -> Id:
            held = (side for side in self.sides.values() if side.is_writer == (role == "known"))
            return next((side.id for side in (*self.in_use(role), *held) if side.id != other_than), 0)

        if questioned not in self.sides or self.sides[questioned].is_writer:
            questioned = first("questioned")
        if against not in self.sides or against == questioned:
            others = (side.id for side in self.in_use("questioned") if side.id != questioned)
            against = first("known") or next(others, 0)
        if against and not self.sides[against].is_writer:
            questioned, against = sorted((questioned, against), key=list(self.sides).index)
        return Question(questioned, against)

    def comparison(self, question: Question | None = None) -> Comparison:
        """By default of the first question. A side that the case no longer has is empty."""
        question = question or self.question()
        mine, theirs = (self.sides.get(each, Side(each)) for each in (question.questioned, question.against))
        settings = RunSettings(**structs.asdict(self.settings), questioned=mine.wipe, known=theirs.wipe)
        return Comparison(mine, theirs, settings, self.calibration)

    @cached_property
    def inputs(self) -> tuple[object, ...]:
        """Equal for two cases exactly when every finding for one holds for the other."""
        return self.in_use("questioned"), self.in_use("known"), self.settings, self.calibration

    @property
    def comparable(self) -> bool:
        return any(self.questions())

    def hides(self, question: Question) -> bool:
        """Whether this question's finding must be kept from the examiner for now."""
        return self.blind and question not in self._answered

    @property
    def hidden(self) -> bool:
        """Whether any finding must."""
        return self.blind and (not self._answered or any(map(self.hides, self.questions())))

    @cached_property
    def _answered(self) -> set[Question]:
        names = one_line(self.details.examiner), ""  # Format 1 let an opinion go without a name.
        return {
            opinion.question for opinion in self.opinions[self.blind_since :] if opinion.examiner in names
        }

    # What its log says

    @cached_property
    def runs(self) -> tuple[Run, ...]:
        return tuple(line.entry for line in self.log if isinstance(line.entry, Run))

    def last_run(self, question: Question) -> Run | None:
        """The newest on this question by the case's method."""
        wanted = question, self.settings.method
        return next((r for r in reversed(self.runs) if (r.question, r.settings.method) == wanted), None)

    @cached_property
    def relied_on(self) -> dict[Question, str]:
        """The hash of the run's line, for each question on which the examiner relies on one."""
        marks = {line.entry.question: line.entry.run for line in self.log if isinstance(line.entry, Reliance)}
        return {question: run for question, run in marks.items() if run}

    # Changes to its items and writers

    def with_scan(
        self, scan: Scan, role: Role, numbers: Iterable[int] | None = None, writer: str | None = None
    ) -> Self:
        """Add a scan's pages, or those numbered, as one questioned item or as a known item each.

        Known ones go to the writer of this name, who may be new, or else to the first writer.
        """
        if role == "known" and writer is None:
            writer = self.writers[0].name if self.writers else UNNAMED_WRITER
        return self.with_items(items_of(scan, role, numbers), writer if role == "known" else None)

    def with_items(self, items: Iterable[CaseItem], writer: str | None = None) -> Self:
        """Add questioned items, or the named writer's. One that is there already is only switched in."""
        case, owner = self._having_writer(writer)
        group = list(case.items_by(owner))
        held, labels = {_writing_of(item): item for item in group}, {item.label for item in group}
        changed: dict[Id, CaseItem] = {}
        for item in (replace(item, writer=owner, author=self.details.examiner) for item in items):
            key = _writing_of(item)
            if key not in held:
                held[key] = replace(item, label=unused_name(item.label, labels))
                labels.add(held[key].label)
            changed[held[key].id] = replace(held[key], used=True)
        return case._holding((case._items | changed).values())

    def with_region(self, page_id: Id, region: Polygon, label: str = "") -> Self:
        """Add a region of a page, in its scan's coordinates, as the last item, beside the page's own.

        The page's item is switched out if it is that whole page, so that no writing counts twice.
        """
        page, parent = self.page(page_id), self.item_of(page_id)
        edits = structs.replace(page.edits, region=region, characters=None)
        labels = {item.label for item in self.items_by(parent.writer)}
        item = CaseItem(
            label=unused_name(one_line(label) or f"{label_for([page])}, region", labels),
            pages=(replace(page, id=new_id(), edits=edits),),
            writer=parent.writer,
            details=structs.replace(parent.details, description=""),
            author=self.details.examiner,
        )
        whole = parent.pages == (page,) and page.edits.region is None
        return self._holding((*(self.with_item(parent.id, used=False) if whole else self).items, item))

    def with_parts(self, wholes: Iterable[Id], parts: Iterable[CaseItem]) -> Self:
        """Add items that share out the writing of others, which are switched out so that it counts once."""
        items = self._items | {each: replace(self.item(each), used=False) for each in wholes}
        for part in parts:
            labels = {item.label for item in items.values() if item.writer == part.writer}
            items[part.id] = replace(
                part, label=unused_name(part.label, labels), author=self.details.examiner
            )
        return self._holding(items.values())

    def with_item(self, item_id: Id, **changes: Any) -> Self:
        """Change an item's `label`, `details`, `kind` or whether it is `used`."""
        item = self.item(item_id)
        if "label" in changes:
            changes["label"] = label = one_line(changes["label"])
            if not label:
                raise InputError("An item needs a label")
            if any(other.label == label for other in self.items_by(item.writer) if other is not item):
                raise InputError(f"Another item is labelled “{label}” already")
        return self._holding((self._items | {item_id: replace(item, **changes)}).values())

    def with_owner(self, item_id: Id, writer: str | None) -> Self:
        """Give an item to the writer of this name, who may be new; with None, make it a questioned item."""
        case, owner = self._having_writer(writer)
        item = self.item(item_id)
        if owner == item.writer:
            return self
        label = unused_name(item.label, {other.label for other in self.items_by(owner)})
        moved = replace(item, writer=owner, label=label, wipe=Wipe())
        return case._holding((self._items | {item_id: moved}).values())

    def with_joined(self, first: Id, *others: Id) -> Self:
        """Make the other items' pages part of the first."""
        pages = tuple(page for item_id in (first, *others) for page in self.item(item_id).pages)
        return self.with_item(first, pages=pages).without(*others)

    def with_split(self, item_id: Id) -> Self:
        """Make each page of an item, after its first, an item of its own."""
        item = self.item(item_id)
        labels, parts = {other.label for other in self.items_by(item.writer)}, []
        for page in item.pages[1:]:
            labels.add(label := unused_name(label_for([page]), labels))
            parts.append(replace(item, id=new_id(), label=label, pages=(page,), wipe=Wipe()))
        return self._holding(
            (*(self._items | {item_id: replace(item, pages=item.pages[:1])}).values(), *parts)
        )

    def with_writer(self, writer_id: Id, **changes: Any) -> Self:
        """Change a writer's `name` or `origin`."""
        if "name" in changes:
            changes["name"] = name = writer_name(changes["name"])
            if any(other.name == name and other.id != writer_id for other in self.writers):
                raise InputError(f"Another writer is called “{name}” already")
        writers = (structs.replace(w, **changes) if w.id == writer_id else w for w in self.writers)
        return replace(self, writers=tuple(writers))

    def without(self, *ids: Id) -> Self:
        """Remove these items, and these writers with theirs."""
        return self._holding(item for item in self.items if item.id not in ids and item.writer not in ids)

    def without_scan(self, sha256: str) -> Self:
        """Remove every page of a scan from its items."""
        rest = ((item, tuple(p for p in item.pages if p.scan.sha256 != sha256)) for item in self.items)
        return self._holding(replace(item, pages=pages) for item, pages in rest if pages)

    def with_edits(self, page_id: Id, edits: AnchoredEdits) -> Self:
        item = self.item_of(page_id)
        pages = tuple(replace(page, edits=edits) if page.id == page_id else page for page in item.pages)
        return self.with_item(item.id, pages=pages)

    def with_wipe(
        self, role: Role, characters: int | None, seed: int = 0, question: Question | None = None
    ) -> Self:
        """Wipe one side of a question, by default the first, wherever that item or writer is compared."""
        side, wipe = (question or self.question()).side(role), Wipe(characters, seed)
        return self.with_item(side, wipe=wipe) if side in self._items else self.with_writer(side, wipe=wipe)

    def _having_writer(self, name: str | None) -> tuple[Self, Id]:
        if name is None:
            return self, 0
        name = writer_name(name)
        if known := next((writer for writer in self.writers if writer.name == name), None):
            return self, known.id
        writer = Writer(id=new_id(), name=name, author=self.details.examiner)
        return replace(self, writers=(*self.writers, writer)), writer.id

    def _holding(self, items: Iterable[CaseItem]) -> Self:
        held = tuple(items)
        owners = {item.writer for item in held}
        case = replace(self, items=held, writers=tuple(w for w in self.writers if w.id in owners))
        return case.observing(case.observations) if case.observations else case

    # Other changes

    def observing(self, observations: Iterable[Observation]) -> Self:
        """With those of these observations that are on its pages, and no others in its charts."""
        held = {each.id: each for each in observations if all(page in self._owners for page in each.pages)}
        charts = []
        for chart in self.charts:
            rows = (structs.replace(r, clips=tuple(c for c in r.clips if c in held)) for r in chart.rows)
            charts.append(structs.replace(chart, rows=tuple(rows)))
        return replace(self, observations=tuple(held.values()), charts=tuple(charts))

    def with_settings(self, **changes: Any) -> Self:
        return replace(self, settings=structs.replace(self.settings, **changes))

    def with_calibration(self, calibration: CalibrationFile | None) -> Self:
        return replace(self, calibration=calibration)

    def with_details(self, **changes: str) -> Self:
        return replace(self, details=structs.replace(self.details, **changes))

    def with_picks(self, picks: Iterable[str], question: Question | None = None) -> Self:
        return replace(self, picks={**self.picks, question or self.question(): tuple(picks)})

    def with_blind(self, blind: bool) -> Self:
        """Whatever is in the log has been, or is about to be, on show if this changes anything."""
        if blind == self.blind:
            return self
        since = len(self.opinions) * blind
        return replace(self, blind=blind, blind_since=since, revealed=self.revealed or bool(self.log))

    def back_to(self, earlier: "Case") -> Self:
        """Undo or redo: the items, marks, charts, settings and merged reviews of `earlier`.

        The log, the notes, the reports and the opinions that were recorded in this case stay.
        """
        return replace(
            self if self.reviews == earlier.reviews else self._with_reviews_of(earlier),
            items=earlier.items,
            writers=earlier.writers,
            settings=earlier.settings,
            calibration=earlier.calibration,
            picks=earlier.picks,
            observations=earlier.observations,
            charts=earlier.charts,
        )

    def _with_reviews_of(self, other: "Case") -> Self:
        now, then = ({key for review in case.reviews for key in review.opinions} for case in (self, other))
        kept = ({each.id for each in self.opinions} - now) | then
        opinions = tuple({o.id: o for o in (*other.opinions, *self.opinions) if o.id in kept}.values())
        before_blind = self.opinions[: self.blind_since]
        since = max((n for n, each in enumerate(opinions, 1) if each in before_blind), default=0)
        return replace(self, reviews=other.reviews, opinions=opinions, blind_since=since)


def _writing_of(item: CaseItem) -> object:
    """A writer's page counts once under any name. A questioned file under another name is another item."""
    return tuple((p.image, p.edits.region, "" if item.writer else p.scan.name) for p in item.pages)
