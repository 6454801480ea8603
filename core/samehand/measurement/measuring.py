"""From ink to a measurement."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np
from msgspec import structs

from samehand.arrays import Floats
from samehand.format1.model import PREFIX, measurer
from samehand.ink.characters import shared_out
from samehand.ink.description import KINDS, SCRIPTS, described, evidence
from samehand.ink.layout.orientation import flip_chances
from samehand.ink.values import Ink, Line
from samehand.measurement import copies, words
from samehand.measurement.conditions import USUAL_SIZE, path_length
from samehand.measurement.hands import group_by_hand
from samehand.measurement.kinds import NAME_CHARACTERS, SIGNATURE, kind_chances, line_kinds, stands_alone
from samehand.measurement.signatures import signatures_on
from samehand.measurement.values import Detail, Hand, ItemPage, Measurement, Part
from samehand.methods import method_named
from samehand.methods.base import Method
from samehand.remembered import remembered

PLAUSIBLE_FLIP = 0.004
"""The chance from which an orientation is measured too."""
NEAR_PAGES = 8
"""A page's copy is sought among so many that follow it in length, so time does not grow with their square."""


class _Entry(NamedTuple):
    """A line of an item, or a piece of one."""

    line: Line
    scan: tuple[float, bool]
    """Its page's resolution, and whether that is bitonal."""
    place: tuple[int, int]
    characters: float


@dataclass(frozen=True, eq=False)
class _Survey:
    """All of a measurement that is the same for every method."""

    measurement: Measurement
    kinds: list[list[_Entry]]
    """The one with the most text first."""
    hands: list[list[_Entry]]


def measure(inks: Sequence[Ink], method: str = "default") -> Measurement:
    """One item's pages, measured together. `method` is a calibration's `measured_by`."""
    measuring, survey = measurer(method), _survey_of_page(inks[0]) if len(inks) == 1 else _survey(inks)
    found = structs.replace(survey.measurement, method=method)
    obstacles = tuple(
        (n, why) for n, ink in enumerate(inks) if ink.lines and (why := measuring.obstacle(ink))
    )
    if obstacles or not found.detail:
        return Measurement(method=method, characters=found.characters, pages=found.pages, faults=obstacles)

    def part(entries: Sequence[_Entry]) -> Part:
        kinds = kind_chances([entry.line for entry in entries], found.characters <= NAME_CHARACTERS)
        return _part(entries, measuring, [flip for flip, _ in found.flips], kinds)

    hands = tuple(Hand(part(own), tuple(dict.fromkeys(entry.place for entry in own))) for own in survey.hands)
    return structs.replace(
        found,
        whole=part([entry for own in survey.kinds for entry in own]),
        parts=tuple(map(part, survey.kinds)) if len(survey.kinds) > 1 else (),
        detail=structs.replace(found.detail, hands=hands),
        present=measure(inks) if method.startswith(PREFIX) else None,
    )


@remembered
def _survey_of_page(ink: Ink) -> _Survey:
    return _survey([ink])


def _survey(inks: Sequence[Ink]) -> _Survey:
    flips = _plausible_flips([line for ink in inks for line in ink.lines])
    flip = flips[0][0] if flips else 0
    forms = [words.forms_of([line.flipped(flip) for line in ink.lines]) if ink.lines else b"" for ink in inks]
    sketches = [copies.sketch(ink, flip) if ink.lines else b"" for ink in inks]
    repeats = _repeats(inks, forms, sketches)
    counted = {n: ink for n, ink in enumerate(inks) if n not in repeats}
    pages = tuple(
        ItemPage(ink.file, ink.page, ink.characters, ink.warnings, not ink.lines, repeats.get(n))
        for n, ink in enumerate(inks)
    )
    found = Measurement(
        method="", characters=float(sum(ink.characters.count for ink in counted.values())), pages=pages
    )
    if not (entries := [entry for n, ink in counted.items() for entry in _entries(ink, n)]):
        return _Survey(found, [], [])

    lines = [entry.line for entry in entries]
    kinds = dict(zip((entry.place for entry in entries), line_kinds(lines).tolist(), strict=True))
    amounts = np.bincount(list(kinds.values()), [entry.characters for entry in entries])
    main, *others = (kind for kind in np.argsort(-amounts).tolist() if amounts[kind])
    by_kind = [[entry for entry in entries if kinds[entry.place] == kind] for kind in (main, *others)]
    alone, scripts = stands_alone(lines), evidence(lines).scripts
    signed = [
        [e.line for e in entries if e.place[0] == n and (alone or kinds[e.place] == SIGNATURE)]
        for n in range(len(inks))
    ]
    detail = Detail(
        sketches=tuple(each * (n in counted) for n, each in enumerate(sketches)),
        forms=tuple(each * (n in counted) for n, each in enumerate(forms)),
        line_kinds=tuple(
            tuple(KINDS[kinds.get((n, k), main)] for k in range(len(ink.lines))) for n, ink in enumerate(inks)
        ),
        signatures=tuple(each for n, own in enumerate(signed) for each in signatures_on(own, n, alone)),
    )
    found = structs.replace(
        found,
        kind=KINDS[main],
        script=SCRIPTS[scripts.argmax()],
        faults=tuple((n, doubt) for n, ink in counted.items() for doubt in ink.doubts),
        scripts=tuple((scripts - scripts.max()).tolist()),
        flips=flips,
        may_be_signed=bool(detail.signatures),
        detail=detail,
    )
    return _Survey(found, by_kind, _hands(by_kind[0], flip) if main != SIGNATURE else [])


def _plausible_flips(lines: Sequence[Line]) -> tuple[tuple[int, float], ...]:
    chances = flip_chances(lines) if lines else np.zeros(0)
    return tuple(
        (flip, float(chances[flip]))
        for flip in np.argsort(-chances).tolist()
        if chances[flip] >= PLAUSIBLE_FLIP
    )


def _entries(ink: Ink, page: int) -> list[_Entry]:
    counts = shared_out(ink).tolist()
    return [_Entry(line, (ink.dpi, ink.bitonal), (page, n), counts[n]) for n, line in enumerate(ink.lines)]


def _part(entries: Sequence[_Entry], method: Method, flips: Sequence[int], kinds: Floats) -> Part:
    counts = np.array([entry.characters for entry in entries])
    rows = [(described(e.line).course.size, *e.scan) for e in entries]
    size, dpi, bitonal = (counts @ np.array(rows) / counts.sum()).tolist()
    width = sum(entry.line.area for entry in entries) / sum(path_length(entry.line) for entry in entries)
    unit = 1.0 if method.in_pixels else size / USUAL_SIZE
    tallies = (
        np.sum([method.tally(e.line.flipped(flip)) for e in entries], axis=0, dtype="<f4") for flip in flips
    )
    packed = tuple(each.tobytes() for each in tallies)
    return Part(
        float(counts.sum()), tuple(kinds.tolist()), packed, size, float(width / unit), dpi * unit, bitonal
    )


def _hands(entries: Sequence[_Entry], flip: int) -> list[list[_Entry]]:
    """The entries of each hand, with a line cut where it holds two; nothing if there is one hand."""
    grouping = group_by_hand([entry.line.flipped(flip) for entry in entries])
    hands: list[list[_Entry]] = [[] for _ in range(grouping.hands.max() + 1)]
    for number, entry in enumerate(entries if len(hands) > 1 else ()):
        own, line = grouping.hands[grouping.lines == number], entry.line.flipped(flip)
        columns = np.repeat(own, np.diff(method_named("default").pieces(line).cuts))
        for hand in np.unique(own).tolist():
            if cut := line.keeping(np.broadcast_to(columns == hand, line.mask.shape)):
                kept = entry.line if cut is line else cut.flipped(flip)
                hands[hand].append(
                    entry._replace(line=kept, characters=entry.characters * cut.area / line.area)
                )
    return [own for own in hands if own] if len(hands) > 1 else []


def _repeats(inks: Sequence[Ink], forms: Sequence[bytes], sketches: Sequence[bytes]) -> dict[int, int]:
    """For each page that repeats another's writing, that other page: the one with the most text."""
    repeats: dict[int, int] = {}
    order = sorted((n for n, ink in enumerate(inks) if ink.lines), key=lambda n: -inks[n].characters.count)
    for (rank, first), (later, second) in combinations(enumerate(order), 2):
        open_ = later - rank <= NEAR_PAGES and first not in repeats and second not in repeats
        if open_ and copies.is_copy((forms[first], sketches[first]), (forms[second], sketches[second])):
            repeats[second] = first
    return repeats
