"""The writing in a case: pages, the items that they make up, and the sides of a comparison."""

import hashlib
import unicodedata
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from pathlib import PurePath

import msgspec

from samehand.cases.calibrations import CalibrationFile
from samehand.cases.records import Id, ItemDetails, Question, Role, RunSettings, Wipe, new_id
from samehand.errors import InputError
from samehand.ink.anchoring import AnchoredEdits
from samehand.measurement.values import Kind
from samehand.scans.values import Scan

UNEDITED = AnchoredEdits()


@dataclass(frozen=True)
class CasePage:
    """One page of a scan, as it stands in one item. Items on one page each have their own."""

    id: Id
    scan: Scan
    number: int
    edits: AnchoredEdits = UNEDITED
    """With the item's region, if it has one."""
    grouping: Id = 0
    """Shared by the pages that one grouping by hand sorted into items; 0 for any other."""

    @property
    def label(self) -> str:
        return self.scan.name if self.scan.pages == 1 else f"{self.scan.name}, page {self.number}"

    @property
    def image(self) -> tuple[str, int]:
        """Equal for the same page of the same scan, under any name and in any item."""
        return self.scan.sha256, self.number

    @property
    def frame(self) -> tuple[object, ...]:
        """Equal for the same image at the same turn and resolution, whose places are the same."""
        return self.image, self.edits.rotation, self.edits.dpi


@dataclass(frozen=True)
class ComparedItem:
    """As much of an item as a finding depends on."""

    id: Id
    label: str
    pages: tuple[CasePage, ...]
    kind: Kind | None = None


@dataclass(frozen=True, kw_only=True)
class CaseItem:
    """A piece of writing with the examiner's own label: some pages, or a region of one."""

    id: Id = field(default_factory=new_id)
    label: str
    pages: tuple[CasePage, ...]
    writer: Id = 0
    """0 for a questioned item."""
    kind: Kind | None = None
    """The examiner's, in place of the recognised one."""
    used: bool = True
    wipe: Wipe = field(default_factory=Wipe)
    """Of a questioned item. A writer's items are wiped together, by the writer's."""
    details: ItemDetails = field(default_factory=ItemDetails)
    author: str = ""

    @property
    def role(self) -> Role:
        return "known" if self.writer else "questioned"

    @cached_property
    def compared(self) -> ComparedItem:
        return ComparedItem(self.id, self.label, self.pages, self.kind)


@dataclass(frozen=True)
class Side:
    """A questioned item, or a writer's known items, as far as they are switched in."""

    id: Id = 0
    name: str = ""
    items: tuple[ComparedItem, ...] = ()
    wipe: Wipe = field(default_factory=Wipe)
    is_writer: bool = False

    @property
    def pages(self) -> tuple[CasePage, ...]:
        return tuple(page for item in self.items for page in item.pages)

    @cached_property
    def digest(self) -> str:
        """A hash of the writing that is compared. Names and order play no part."""
        items = sorted(digest(item.kind, [(p.image, p.edits) for p in item.pages]) for item in self.items)
        return digest(items, self.wipe if self.wipe.characters else None)


@dataclass(frozen=True)
class Comparison:
    """All that one finding depends on. It is equal for two cases exactly when the finding is."""

    questioned: Side
    known: Side
    settings: RunSettings
    calibration: CalibrationFile | None

    @property
    def question(self) -> Question:
        return Question(self.questioned.id, self.known.id)

    @property
    def complete(self) -> bool:
        return bool(self.questioned.items and self.known.items)

    @property
    def is_circular(self) -> bool:
        """Whether one grouping by hand put writing on both sides, by the likeness that a finding measures."""
        mine, theirs = ({page.grouping for page in side.pages} for side in (self.questioned, self.known))
        return any(mine & theirs)

    def side(self, role: Role) -> Side:
        return self.questioned if role == "questioned" else self.known


def items_of(scan: Scan, role: Role, numbers: Iterable[int] | None = None) -> list[CaseItem]:
    """A scan's pages, or those numbered: one questioned item, or a known item each. The file names them."""
    wanted = range(1, scan.pages + 1) if numbers is None else list(dict.fromkeys(numbers))
    for number in wanted:
        if not 1 <= number <= scan.pages:
            raise InputError(f"{scan.name}: there is no page {number}; its last is page {scan.pages}")
    pages = [CasePage(new_id(), scan, number) for number in wanted]
    groups = [pages] if role == "questioned" and pages else [[page] for page in pages]
    return [CaseItem(label=label_for(group), pages=tuple(group)) for group in groups]


def label_for(pages: list[CasePage]) -> str:
    """What an item is called until the examiner says otherwise."""
    first = pages[0]
    stem = one_line(PurePath(first.scan.name).stem) or "Item"
    return f"{stem}, page {first.number}" if len(pages) == 1 < first.scan.pages else stem


def one_line(typed: str) -> str:
    """A name as it is stored: one spelling, however the keyboard or the file system composed its accents."""
    return unicodedata.normalize("NFC", " ".join(typed.encode(errors="replace").decode().split()))


def same_name(one: str, other: str) -> bool:
    return one_line(one).casefold() == one_line(other).casefold()


def writer_name(typed: str) -> str:
    if not (name := one_line(typed)):
        raise InputError("A writer needs a name")
    return name


def unused_name(name: str, taken: Container[str]) -> str:
    return name if name not in taken else next(n for i in count(2) if (n := f"{name} ({i})") not in taken)


def digest(*values: object) -> str:
    """A hash of plain values that is the same before they are stored and after: 1 and 1.0 are equal."""
    plain = _plain.decode(msgspec.json.encode(values))
    return hashlib.sha256(msgspec.json.encode(plain)).hexdigest()


def _number(text: str) -> float:
    return int(value) if (value := float(text)).is_integer() else value


_plain = msgspec.json.Decoder(float_hook=_number)
