"""A letter's like forms in every item of a case, and clips of those that the examiner picks."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from samehand.arrays import Pixels
from samehand.cases.bench_records import Adjustments, Observation
from samehand.cases.case import Case
from samehand.cases.charts import Column
from samehand.cases.items import CasePage, one_line
from samehand.cases.native_pixels import native_pixels
from samehand.cases.observations import observation_on
from samehand.cases.reader import Reader
from samehand.cases.records import Id
from samehand.errors import InputError
from samehand.ink.anchoring import from_scan, in_scan
from samehand.ink.geometry import scaling
from samehand.ink.values import Box, Page, Polygon
from samehand.measurement.like_forms import Span, form_at, form_in, like_forms, same_place
from samehand.progress import Progress, silent

SHOWN = 20
"""Forms of each questioned item and writer, unless more are asked for."""


@dataclass(frozen=True)
class Form:
    """Equal to another that lies in the same place of the same page, however else that has been edited."""

    page: CasePage = field(compare=False)
    box: Box = field(compare=False)
    """In the page's pixels."""
    sheet: Page = field(compare=False, repr=False)
    place: tuple[Id, Polygon] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "place", (self.page.id, in_scan(self.box.corners, self.sheet)))


class Example(NamedTuple):
    form: Form
    span: Span


class Range(NamedTuple):
    """The like forms of one questioned item or one writer, the most alike first."""

    column: Column
    forms: tuple[Form, ...]


def example_on(page: CasePage, place: Box | tuple[float, float], reader: Reader) -> Example:
    """The letter at a point of the page, or the letters in a box."""
    ((sheet, lines),) = reader.indexed([page])
    span = form_in(lines, place) if isinstance(place, Box) else form_at(lines, *place)
    if span is None:
        raise InputError("There is no handwriting in use there: click a letter, or drag over a few")
    return Example(Form(page, span.box, sheet), span)


def searched(case: Case, example: CasePage) -> dict[Column, tuple[CasePage, ...]]:
    """The pages of each questioned item and writer: those that are switched in, and the example's item."""
    own, columns = case.item_of(example.id), {}
    for side in case.sides.values():
        items = case.items_by(side.id) if side.is_writer else [case.item(side.id)]
        if pages := tuple(page for item in items if item.used or item is own for page in item.pages):
            columns[Column(side.id, side.name, "known" if side.is_writer else "questioned")] = pages
    return columns


def ranges_of(
    case: Case, example: Example, reader: Reader, most: int = SHOWN, progress: Progress = silent
) -> list[Range]:
    """The example itself leads its own range."""
    columns, ranges = searched(case, example.form.page), []
    everything = [page for pages in columns.values() for page in pages]
    indexed = dict(zip(everything, reader.indexed(everything, progress), strict=True))
    for done, (column, pages) in enumerate(columns.items()):
        progress("Searching for like forms", done, len(columns))
        hits = like_forms(example.span, [indexed[page].lines for page in pages], most)
        forms = [Form(pages[hit.page], hit.box, indexed[pages[hit.page]].sheet) for hit in hits]
        if (own := case.page(example.form.page.id)) in pages:
            first = example.form
            forms = [first, *(f for f in forms if f.page != own or not same_place(f.box, first.box))]
        ranges.append(Range(column, tuple(forms[:most])))
    return ranges


def form_pixels(form: Form, scale: float) -> Pixels:
    """From the scan's own pixels, at so many to one of the page's."""
    x, y, width, height = form.box
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    to_form = scaling(scale, scale) @ np.array([[1, 0, -x], [0, 1, -y], [0, 0, 1]]) @ from_scan(form.sheet)
    return native_pixels(form.page).seen_through(to_form, size)


def clips_of(case: Case, forms: Iterable[tuple[Form, Adjustments]], feature: str) -> list[Observation]:
    """A clip of each form. One that the examiner has made of it for this feature before is given again."""
    made = {(o.page, o.points, o.text, o.author): o for o in case.observations if o.shape == "clip"}
    clips = (
        observation_on(case, form.page.id, form.sheet, "clip", form.box.corners, feature, adjustments)
        for form, adjustments in forms
    )
    return [made.get((clip.page, clip.points, one_line(feature), clip.author), clip) for clip in clips]
