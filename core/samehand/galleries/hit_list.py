"""A case's questioned item against a saved gallery, with the pictures that a hit list shows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from samehand.arrays import Pixels
from samehand.cases.calibrations import calibration_of
from samehand.cases.case import Case
from samehand.cases.items import CaseItem, unused_name
from samehand.cases.page_images import thumbnail
from samehand.cases.reader import Reader
from samehand.cases.records import Id, Question
from samehand.errors import InputError
from samehand.galleries.indexing import Trouble, index_of
from samehand.galleries.search import Hit, Index, caution, search
from samehand.galleries.store import Gallery
from samehand.measurement.values import Item
from samehand.progress import Progress, silent

LENGTH = 20
"""Brink's hit lists hold ten; twice that shows how fast the likeness falls away."""


@dataclass(frozen=True, eq=False)
class FoundWriter:
    """A hit with its samples, ready to join a case."""

    questioned: CaseItem
    name: str
    items: Sequence[CaseItem]
    origin: str

    def added_to(self, case: Case) -> tuple[Case, Question]:
        """The case with this writer, and with the item that was searched for; and the question on the two.

        A writer of the same name and other samples may be another person, so the two are never pooled.
        """
        images = {page.image for item in self.items for page in item.pages}
        held = (w for w in case.writers if {p.image for i in case.items_by(w.id) for p in i.pages} == images)
        writer = next(held, None)
        name = writer.name if writer else unused_name(self.name, {each.name for each in case.writers})
        case = case if writer else case.with_items(self.items, name)
        writer_id = (writer or case.writers[-1]).id
        if not writer:
            case = case.with_writer(writer_id, origin=self.origin)
        if all(item.id != self.questioned.id for item in case.items):
            case = case.with_items([self.questioned])
        images = {page.image for page in self.questioned.pages}
        alike = (item.id for item in case.items_by(0) if {page.image for page in item.pages} == images)
        return case, case.question(
            self.questioned.id if self.questioned.id in case.sides else next(alike, 0), writer_id
        )


@dataclass(frozen=True, eq=False)
class HitList:
    gallery: Gallery
    questioned: CaseItem
    measured: Item = field(repr=False)
    picture: Pixels = field(repr=False)
    hits: Sequence[Hit]
    thumbnails: Sequence[bytes] = field(repr=False)
    """A PNG for each hit."""
    caution: str
    index: Index
    state: object
    """Equal for as long as `index` holds for the gallery."""

    def writer_of(self, hit: Hit) -> FoundWriter:
        """Reads the hit's scans from the gallery."""
        origin = (
            f"Found by searching the {len(self.index.writers):,} writers of {self.gallery.path.name} for "
            f"“{self.questioned.label}”{f', and ranked {hit.rank}' if hit.rank else ''}. "
            "The best of many is weaker evidence than one comparison."
        )
        if not (rows := self.gallery.rows(hit.writer)):
            raise InputError(f"{self.gallery.path}: has no writer '{hit.writer}' any more")
        return FoundWriter(self.questioned, hit.writer, self.gallery.items(rows), origin)


def hit_list(
    gallery: Gallery,
    case: Case,
    reader: Reader,
    trouble: Trouble,
    earlier: HitList | None = None,
    progress: Progress = silent,
    item: Id = 0,
) -> HitList:
    """Search for a questioned item, by default the first, with its edits and wipe and the case's settings.

    An earlier list saves loading the gallery again.
    """
    if case.hidden:
        raise InputError(
            "This case hides its findings until an opinion is recorded, and a search would show them"
        )
    setup = Case(settings=case.settings, calibration=case.calibration)
    side = case.sides[item] if item in case.sides else case.comparison().questioned
    inks = reader.inks(side, progress).kept
    if not any(ink.lines for ink in inks):
        raise InputError("No handwriting was found in the questioned scan, so there is nothing to search for")
    method = calibration_of(setup).measured_by
    state: object = gallery.path, gallery.digest(), method
    if earlier and earlier.state == state:
        index = replace(earlier.index, setup=setup)
    else:
        index = index_of(gallery, setup, trouble, progress)
        state = state if len(index.writers) == len(gallery.writers()) else None
    (measured,) = reader.sides([side], method, progress)
    hits = search(measured.writing, index, LENGTH)
    return HitList(
        gallery=gallery,
        questioned=case.item(side.id),
        measured=measured.writing.items[0],
        picture=thumbnail(max(inks, key=lambda ink: ink.area)),
        hits=hits,
        thumbnails=[next((each.thumbnail for each in gallery.samples(hit.writer)), b"") for hit in hits],
        caution=caution(index, measured.writing),
        index=index,
        state=state,
    )
