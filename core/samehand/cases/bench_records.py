"""What examiners record at the bench, as it is stored: observations, court charts and reviews."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from samehand.cases.records import Id, Question
from samehand.ink.values import Polygon

Shape = Literal["clip", "arrow", "number", "label", "ruler", "angle"]
POINTS: dict[Shape, int] = {"clip": 4, "arrow": 2, "number": 1, "label": 1, "ruler": 2, "angle": 3}
Bearing = Literal["similarity", "difference", "limitation"]
BEARINGS: tuple[Bearing, ...] = ("similarity", "difference", "limitation")
Channel = Literal["all", "grey", "red", "green", "blue"]
Level = Annotated[int, Meta(ge=0, le=255)]
Columns = Literal["writers", "items"]


class Adjustments(Struct, frozen=True, omit_defaults=True):
    """For viewing only, in this order: channel, levels, gamma, inversion. The defaults change nothing."""

    channel: Channel = "all"
    black: Level = 0
    white: Level = 255
    gamma: Annotated[float, Meta(ge=0.1, le=10)] = 1.0
    """Above 1 lightens the middle tones."""
    inverted: bool = False


class Geometry(Struct, frozen=True):
    """How the sheet lay in its scan when an observation was made, so that no later reading moves it."""

    upright: Annotated[tuple[float, ...], Meta(min_length=9, max_length=9)]
    """The homography, row by row, from the scan's pixels to the upright sheet's, which are as large."""
    dpi: Annotated[float, Meta(ge=1, le=100_000)]
    """As the file stated it or as it was inferred. A resolution that is set for the page takes its place."""
    inferred: bool = False


class Layer(Struct, frozen=True):
    """The part of another page that is laid over a clip."""

    page: Id
    points: Polygon
    """In its own scan's pixels: those that lie on the clip's corners."""
    geometry: Geometry
    adjustments: Adjustments = Adjustments()


class Observation(Struct, frozen=True, kw_only=True):
    """A clip, mark or measure on one page."""

    id: Id
    time: datetime
    author: str
    page: Id
    shape: Shape
    points: Polygon
    """In the scan's own pixels. A clip: its corners, clockwise from the top left. An arrow: tail, head.
    A ruler: its ends. An angle: a point on the baseline, the vertex, a point on the stroke."""
    geometry: Geometry
    text: str = ""
    """What a number or a label reads, or what a clip shows, such as "th"."""
    bearing: Bearing | None = None
    """None until the examiner has said."""
    note: str = ""
    adjustments: Adjustments = Adjustments()
    """Those of the view that a clip was taken from."""
    upper: Layer | None = None
    """Set in a superimposition, which is a clip with another page laid over it."""

    @property
    def pages(self) -> tuple[Id, ...]:
        return (self.page, self.upper.page) if self.upper else (self.page,)


class ChartRow(Struct, frozen=True, kw_only=True):
    """One feature. Each clip stands in the column of its own item or writer."""

    id: Id
    feature: str
    clips: tuple[Id, ...] = ()
    note: str = ""


class Chart(Struct, frozen=True, kw_only=True):
    """A court chart: a row for each feature, and all clips at one scale."""

    id: Id
    title: str
    author: str
    rows: tuple[ChartRow, ...] = ()
    columns: Columns = "writers"
    """Whether known clips stand under their writer or their item. A questioned item always has its own."""
    magnification: Annotated[float, Meta(ge=0.25, le=20)] = 2.0


class ReviewCopy(Struct, frozen=True, kw_only=True):
    """Marks a case as a copy for a second examiner."""

    id: Id
    time: datetime
    first_examiner: str


class Concurrence(Struct, frozen=True, kw_only=True):
    """Whether the reviewer agrees with one opinion of another examiner."""

    question: Question
    first: Id
    """The opinion that was reviewed."""
    second: Id
    """The reviewer's own."""
    agrees: bool


class SignOff(Struct, frozen=True, kw_only=True):
    time: datetime
    concurrences: tuple[Concurrence, ...]
    comment: str = ""


class Review(Struct, frozen=True, kw_only=True):
    """A second examiner's work, merged from a review copy. Its opinions and observations are the case's."""

    id: Id
    copy: Id
    reviewer: str
    merged: datetime
    opinions: tuple[Id, ...]
    notes: str = ""
    log: str = ""
    """The SHA-256 of the last line of the copy's own log."""
    sign_off: SignOff | None = None
