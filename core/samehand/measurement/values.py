"""A measurement, and the item that carries it to the judge. Both can be stored with `msgspec`."""

from typing import Self

from msgspec import Struct, structs

from samehand.ink.description import KINDS, Kind
from samehand.ink.values import Box, Characters

__all__ = ["KINDS", "Detail", "Hand", "Item", "ItemPage", "Kind", "Measurement", "Part", "Signature"]


class ItemPage(Struct, frozen=True, array_like=True):
    file: str
    page: int
    characters: Characters
    warnings: tuple[str, ...]
    blank: bool
    repeats: int | None
    """The place of an earlier page of the item that shows the same writing, and is counted in its stead."""


class Part(Struct, frozen=True, array_like=True):
    """Some of an item's writing, summed."""

    characters: float
    kinds: tuple[float, ...]
    """The chance of each of `KINDS`."""
    tallies: tuple[bytes, ...]
    """In single precision, one for each of `Measurement.flips`."""
    size: float
    """Of the writing, in the page's pixels."""
    stroke_width: float
    """In pixels, as if the writing were of the usual size. So is `dpi`."""
    dpi: float
    bitonal: float
    """The share that is on bitonal pages."""


class Hand(Struct, frozen=True, array_like=True):
    """The writing that seems to be by one of an item's several hands."""

    part: Part
    lines: tuple[tuple[int, int], ...]
    """The place of each line's page in the item, and its own on that page."""


class Signature(Struct, frozen=True, array_like=True):
    """A signature, or a writing that is short enough to be one."""

    page: int
    """Its page's place in the item."""
    box: Box
    picture: bytes
    """Its ink, as PNG."""


class Detail(Struct, frozen=True, kw_only=True):
    """What only the checks on a pair need."""

    sketches: tuple[bytes, ...]
    """Of each page, for the check on copies; empty for a page that is not counted."""
    forms: tuple[bytes, ...]
    """Of each page, for the check on shared words."""
    line_kinds: tuple[tuple[Kind, ...], ...]
    """Of each line of each page."""
    hands: tuple[Hand, ...] = ()
    """The one with the most text first; none where there seems to be one."""
    signatures: tuple[Signature, ...] = ()


class Measurement(Struct, frozen=True, kw_only=True):
    """All that the judge needs of some pages, or of a region of one."""

    method: str
    characters: float
    pages: tuple[ItemPage, ...]
    kind: Kind = "text"
    """As recognised: that of most of the writing."""
    script: str = "unknown"
    """As recognised; "unknown" for a script that has no name here."""
    faults: tuple[tuple[int, str], ...] = ()
    """Why no comparison can use it, each with its page's place."""
    whole: Part | None = None
    """None where there is nothing that the method can measure."""
    parts: tuple[Part, ...] = ()
    """Of a mixed item, one for each kind."""
    scripts: tuple[float, ...] = ()
    """The log likelihood of each of `SCRIPTS`."""
    flips: tuple[tuple[int, float], ...] = ()
    """The plausible orientations among `FLIPS` with their chances, the likeliest first."""
    may_be_signed: bool = False
    """Whether `detail` holds a signature."""
    detail: Detail | None = None
    present: "Measurement | None" = None
    """Beside a measurement for a format 1 calibration, the one by the present default method."""

    def brief(self) -> Self:
        """Enough to rank by, and many times smaller. A verdict needs the whole."""
        return structs.replace(self, detail=None, present=None)


class Item(Struct, frozen=True):
    """A measured piece of writing."""

    measurement: Measurement
    label: str = ""
    """The examiner's own. Without one, findings name the item by its file."""
    kind: Kind | None = None
    """Overrides the recognised kind."""
