"""Parts of an item as items of their own: its signatures, or its lines of one kind."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import cv2
import numpy as np
from msgspec import structs

from samehand.arrays import Mask
from samehand.cases.case import Case
from samehand.cases.examine import Examination
from samehand.cases.items import CaseItem, CasePage, unused_name
from samehand.cases.reader import MeasuredSide, Reader
from samehand.cases.records import Id, new_id
from samehand.errors import InputError
from samehand.evidence.reasons import KIND_NAMES
from samehand.evidence.signatures import signatures_in
from samehand.ink.anchoring import in_scan
from samehand.ink.values import Box, Line, Polygon, Reading, mask_of
from samehand.measurement.signature_search import signatures_among
from samehand.measurement.values import Kind, Signature
from samehand.methods.signatures import find_signatures
from samehand.progress import Progress, silent

MARGIN = 18
"""Pixels of paper around a part."""
CLEARANCE = 5
"""The width of the band by which a neighbour's stroke is taken out of a signature's region."""


def may_be_signed(examination: Examination) -> bool:
    """Whether `is_better_parted` is worth asking."""
    (item,) = examination.measured["questioned"].writing.items
    return item.kind == "signature" or bool(signatures_in(item))


def is_better_parted(examination: Examination, progress: Progress = silent) -> bool:
    """Whether the questioned item holds a signature that the finding does not judge by itself.

    A short item is measured as one signature, even where two parties signed side by side.
    """
    finding, (item,) = examination.finding, examination.measured["questioned"].writing.items
    if finding is None or finding.copy:
        return False
    if not (own := signatures_in(item)):  # Said to be signatures, and too much writing to be one.
        whole_pages = not any(page.edits.region for page in examination.comparison.questioned.pages)
        return item.kind == "signature" and item.measurement.whole is not None and whole_pages
    if finding.log10_lr is None and (len(own) > 1 or item.measurement.parts):
        return True
    if finding.kind != "signature" or item.kind:
        return False
    return sum(len(find_signatures(ink.lines)) for ink in examination.inks("questioned", progress)) > len(own)


def signature_pages(
    item: CaseItem, reader: Reader, models: Sequence[Signature] = (), progress: Progress = silent
) -> list[CasePage]:
    """For each signature of an item, its page with a region that holds that signature alone.

    If the examiner says that the item is of the kind `signature`, all its ink is. `models` are signatures
    from elsewhere in the case, whose like is taken for one whatever kind it was recognised as.
    """
    pages = []
    for done, page in enumerate(item.pages):
        progress(f"Finding the signatures on {page.label}", done, len(item.pages))
        reading = reader.reading(page)
        ink = reading.ink.lines
        for lines in find_signatures(ink) if item.kind == "signature" else signatures_among(ink, models):
            region, *strays = (in_scan(each, reading.page) for each in _outlines(lines, reading))
            exclusions = (*page.edits.exclusions, *strays)
            edits = structs.replace(
                page.edits, region=region, exclusions=exclusions, line_boxes=None, characters=None
            )
            pages.append(replace(page, id=new_id(), edits=edits))
    if not pages:
        raise InputError(
            f"No signature was recognised in “{item.label}”. If it holds only signatures, set its kind to "
            "signature and try again. Otherwise make an item from a region around each."
        )
    return pages


def with_signatures(case: Case, item_id: Id, pages: Sequence[CasePage]) -> Case:
    """Each of `signature_pages` as a new item. Their item is switched out, so that none counts twice.

    One that is an item already is only switched in.
    """
    parent = case.item(item_id)
    names = (f"signature {number}" if len(pages) > 1 else "signature" for number in range(1, len(pages) + 1))
    parts = [_part(parent, name, page, "signature") for name, page in zip(names, pages, strict=True)]
    writer = case.writer(parent.writer)
    return case.with_item(item_id, used=False).with_items(parts, writer.name if writer else None)


def line_kinds_of(side: MeasuredSide) -> dict[Id, tuple[Kind, ...]]:
    """By page, the recognised kind of each of its lines. A wiped side has other lines, and gives none."""
    return {
        page.id: kinds
        for held, item in zip(side.side.items, side.writing.items, strict=True)
        if item.measurement.detail and not side.side.wipe.characters
        for page, kinds in zip(held.pages, item.measurement.detail.line_kinds, strict=True)
    }


def recognised_kinds(
    item: CaseItem, page: CasePage, reader: Reader, progress: Progress = silent
) -> tuple[Reading, list[Kind]]:
    """One page of an item, whether that is in use or not, and the kind of each of its lines."""
    detail, reading = (
        reader.measured(item.pages, "default", progress).measurement.detail,
        reader.reading(page),
    )
    if not (detail and reading.ink.lines):
        raise InputError(f"No handwriting was found on {page.label}")
    return reading, list(detail.line_kinds[item.pages.index(page)])


def with_line_kinds(case: Case, page_id: Id, reading: Reading, kinds: Mapping[int, Kind]) -> Case:
    """The lines at these places of a page's `reading` leave their item, for a new one of each kind.

    If they are all of an item and of one kind, the item itself gets that kind.
    """
    page, parent, lines = case.page(page_id), case.item_of(page_id), reading.ink.lines
    if parent.pages == (page,) and len(kinds) == len(lines) and len(set(kinds.values())) == 1:
        return case.with_item(parent.id, kind=kinds[0])

    def holding(own: Sequence[Line]) -> CasePage:
        boxes = tuple(in_scan(line.box.corners, reading.page) for line in own)
        return replace(page, edits=structs.replace(page.edits, line_boxes=boxes, characters=None))

    parts, labels = [], {item.label for item in case.items_by(parent.writer)}
    for kind in dict.fromkeys(kinds.values()):
        own = [lines[place] for place in sorted(kinds) if kinds[place] == kind]
        around = Box.around([line.box for line in own]).padded(MARGIN).corners
        edits = structs.replace(holding(own).edits, region=page.edits.region or in_scan(around, reading.page))
        name = "signature" if kind == "signature" else KIND_NAMES[kind]
        part = _part(parent, name, replace(page, id=new_id(), edits=edits), kind)
        parts.append(replace(part, label=unused_name(part.label, labels), author=case.details.examiner))
    rest = [line for place, line in enumerate(lines) if place not in kinds]
    if rest or len(parent.pages) > 1:
        case = case.with_edits(page_id, holding(rest).edits)
    else:
        case = case.with_item(parent.id, used=False)
    return replace(case, items=(*case.items, *parts))


def _part(parent: CaseItem, name: str, page: CasePage, kind: Kind) -> CaseItem:
    details = structs.replace(parent.details, description="")
    return CaseItem(
        label=f"{parent.label}, {name}", pages=(page,), writer=parent.writer, kind=kind, details=details
    )


def _outlines(lines: Sequence[Line], reading: Reading) -> list[Polygon]:
    """A rectangle around these lines. If other ink lies in it: their hull, then each piece left in that."""
    box = Box.around([line.box for line in lines]).padded(MARGIN + 1)
    own, room = mask_of(lines, box), np.zeros((box.height, box.width), np.uint8)
    if not (others := mask_of(reading.found_lines, box) & ~own).any():
        return [box.corners]
    hull = cv2.approxPolyDP(cv2.convexHull(cv2.findNonZero(_grown(own, 2 * MARGIN + 1))), 2, True)
    cv2.fillPoly(room, [hull], 1)
    others &= room.view(np.bool_)
    apart = _grown(others, CLEARANCE) & ~_grown(own, 2)
    outlines = [hull]
    for outline in cv2.findContours(apart, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        inside = cv2.fillPoly(np.zeros_like(room), [outline], 1) > 0
        # A loop of other ink may hold some of the signature, which must not go with it.
        if np.count_nonzero(inside & own) < np.count_nonzero(inside & others):
            outlines.append(cv2.approxPolyDP(outline, 0.8, True))
    return [tuple((x + box.x, y + box.y) for x, y in each.reshape(-1, 2).tolist()) for each in outlines]


def _grown(mask: Mask, width: int) -> np.ndarray:
    return cv2.dilate(mask.view(np.uint8), np.ones((width, width), np.uint8))
