"""Making, changing and measuring observations. `Case.observations` holds them, oldest first."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import cv2
import numpy as np
from msgspec import structs

from samehand.arrays import Floats
from samehand.cases.bench_records import POINTS, Adjustments, Geometry, Layer, Observation, Shape
from samehand.cases.case import Case
from samehand.cases.items import one_line
from samehand.cases.records import Id, new_id, now
from samehand.errors import InputError
from samehand.ink.anchoring import from_scan, in_scan
from samehand.ink.geometry import moved
from samehand.ink.values import DPI, Page, Polygon

MM_PER_INCH = 25.4
UNADJUSTED = Adjustments()
FARTHEST = 1e6
"""In pixels: far outside any scan."""


def observation_on(
    case: Case,
    page_id: Id,
    page: Page,
    shape: Shape,
    points: Polygon,
    text: str = "",
    adjustments: Adjustments = UNADJUSTED,
) -> Observation:
    """A new observation by the examiner at work, from `points` in the pixels of `page` as it was read.

    A clip of a box is `observation_on(case, page_id, page, "clip", box.corners, "th")`.
    """
    if not (author := one_line(case.details.examiner)):
        raise InputError("An observation needs the examiner's name")
    upright = np.diag([page.dpi / DPI, page.dpi / DPI, 1]) @ from_scan(page)
    dpi = page.frame.dpi if page.frame else page.dpi
    inferred = page.dpi_inferred or case.page(page_id).edits.dpi is not None
    observation = Observation(
        id=new_id(),
        time=now(),
        author=author,
        page=page_id,
        shape=shape,
        points=in_scan(points, page),
        geometry=Geometry(tuple(upright.ravel().tolist()), float(dpi), inferred),
        text=one_line(text),
        adjustments=adjustments if shape == "clip" else UNADJUSTED,
    )
    check_observation(observation)
    return observation


def superimposition_of(lower: Observation, upper: Observation) -> Observation:
    """One clip laid over another, corner on corner."""
    laid = structs.replace(lower, upper=Layer(upper.page, upper.points, upper.geometry, upper.adjustments))
    check_observation(laid)
    return laid


def upper_clip(clip: Observation) -> Observation | None:
    """What is laid over a clip, as a clip of its own page."""
    return structs.replace(clip, **structs.asdict(clip.upper), upper=None) if clip.upper else None


def turn_and_size(case: Case, lower: Observation, upper: Observation) -> tuple[float, float]:
    """The degrees clockwise and the factor by which `upper` was changed to lie on `lower`."""
    first, second = (complex(*np.diff(in_millimetres(case, each)[:2], axis=0)[0]) for each in (lower, upper))
    size, turn = cmath.polar(first / second)
    return math.degrees(turn), size


def check_observation(observation: Observation) -> None:
    points, matrix = observation.points, np.reshape(observation.geometry.upright, (3, 3))
    if len(points) != POINTS[observation.shape] or np.abs(points).max() > FARTHEST:
        raise InputError(f"the points of an observation do not make a {observation.shape}")
    if not np.linalg.cond(matrix) < FARTHEST**2 or np.abs(moved(np.array(points), matrix)).max() > FARTHEST:
        raise InputError("an observation does not lie on its page")
    if upper := upper_clip(observation):
        check_observation(upper)
        corners = (np.array(each.points, np.float32) for each in (observation, upper))
        if observation.shape != "clip" or not all(cv2.isContourConvex(each) for each in corners):
            raise InputError("the points of an observation do not make a superimposition")


def with_observations(case: Case, *observations: Observation) -> Case:
    return replace(case, observations=(*case.observations, *observations))


def with_changed(case: Case, observation_id: Id, **changes: Any) -> Case:
    """Change an observation's `text`, `bearing`, `note` or `points`. Only its author may."""
    check_own(case, case.observation(observation_id).author)
    changed = structs.replace(case.observation(observation_id), **changes)
    return replace(case, observations=tuple(changed if o.id == changed.id else o for o in case.observations))


def without_observations(case: Case, *ids: Id) -> Case:
    """Clips leave the charts too."""
    for each in ids:
        check_own(case, case.observation(each).author)
    return case.observing(each for each in case.observations if each.id not in ids)


def check_own(case: Case, author: str) -> None:
    if author != one_line(case.details.examiner):
        raise InputError(f"This is {author}'s work, which nobody else can change")


def on_show(case: Case, own: str) -> list[Observation]:
    """All observations, or only those by `own` while the examiner works blind."""
    hidden = case.hidden
    return [each for each in case.observations if not hidden or each.author == own]


def next_number(case: Case, page_id: Id) -> int:
    """Numbers count from 1 in each item, so that one feature can bear the same number in all."""
    pages, own = {page.id for page in case.item_of(page_id).pages}, one_line(case.details.examiner)
    texts = (o.text for o in case.observations if (o.shape, o.author) == ("number", own) and o.page in pages)
    return 1 + max((int(text) for text in texts if text.isdecimal() and len(text) < 9), default=0)


def dpi_of(case: Case, observation: Observation) -> float:
    """The resolution of its scan. It follows a scale that is set after the observation was made."""
    return case.page(observation.page).edits.dpi or observation.geometry.dpi


def scale_is_inferred(case: Case, observation: Observation) -> bool:
    return observation.geometry.inferred and case.page(observation.page).edits.dpi is None


def to_millimetres(case: Case, observation: Observation) -> Floats:
    """The 3 x 3 homography from the scan's pixels to millimetres on the upright sheet."""
    size = MM_PER_INCH / dpi_of(case, observation)
    return np.asarray(np.diag([size, size, 1]) @ np.reshape(observation.geometry.upright, (3, 3)))


def in_millimetres(case: Case, observation: Observation) -> Floats:
    """Its N x 2 points on the upright sheet."""
    return moved(np.array(observation.points), to_millimetres(case, observation))


def clip_size(case: Case, clip: Observation) -> tuple[float, float]:
    """Width and height on the paper, in millimetres."""
    width, height = np.maximum(np.ptp(in_millimetres(case, clip), axis=0), 0.1)
    return float(width), float(height)


def measure_of(case: Case, observation: Observation) -> float | None:
    """A ruler's millimetres, or an angle's degrees anticlockwise from its baseline (0 to 180)."""
    if observation.shape not in ("ruler", "angle"):
        return None
    points = in_millimetres(case, observation)
    if observation.shape == "ruler":
        return math.dist(*points)
    base, stroke = (math.atan2(-y, x) for x, y in points[[0, 2]] - points[1])
    return math.degrees(stroke - base) % 180


def marks_in(case: Case, clip: Observation) -> list[tuple[Observation, Floats]]:
    """Its author's marks that point into a clip, each with its points in millimetres from the top left."""
    matrix, image = to_millimetres(case, clip), case.page(clip.page).image
    corner, size = in_millimetres(case, clip).min(axis=0), clip_size(case, clip)
    marks = (o for o in case.observations if o.shape != "clip" and o.author == clip.author)
    placed = (
        (o, moved(np.array(o.points), matrix) - corner) for o in marks if case.page(o.page).image == image
    )
    return [(mark, at) for mark, at in placed if _inside(at[-1:] if mark.shape == "arrow" else at[-2:], size)]


def _inside(points: Iterable[Floats], size: tuple[float, float]) -> bool:
    return all(0 <= x <= size[0] and 0 <= y <= size[1] for x, y in points)
