"""One side of a comparison, described once: its profile, its standing, and what speaks against using it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from msgspec import Struct

from samehand.arrays import Floats, Integers, Mask
from samehand.errors import InputError
from samehand.evidence import reasons
from samehand.evidence.calibration import Calibration
from samehand.evidence.checks import copies, familiarity, hands, kinds, size
from samehand.evidence.finding import Sample, Side
from samehand.evidence.fitted import Bearings, Scale, Screen
from samehand.evidence.ratio import Facts
from samehand.evidence.sums import Placed, Sums, place, place_writer, split
from samehand.ink.values import Ink
from samehand.methods import method_named

LEAST_CHARACTERS = 5
"""On a side. Fewer are a letter or two, whose likeness is that of the letters rather than of the hands."""
NEAREST_PAGES = 3
"""A page's copy is sought among this many of its side, so that time does not grow with their square."""
STRAY_SCORE = -1.0
"""A known sample is a stray if comparing it with the rest would give `different`."""


class Profile(Struct, frozen=True, array_like=True):
    """One row of `Placed`, as it is stored."""

    values: bytes
    facts: tuple[float, float, float, float, float, float, float]


class Halves(Struct, frozen=True):
    """Two parts of a questioned writing that differ, though too little to prove two hands by themselves."""

    profiles: tuple[Profile, ...]
    """By the default model."""
    reason: str


class Writing(Struct, frozen=True, kw_only=True):
    """All that is needed of one side to judge it against any other."""

    calibration: str
    """The SHA-256 of the calibration for which it was described."""
    side: Side
    faults: tuple[str, ...] = ()
    """Why any comparison with it is turned away."""
    notes: tuple[str, ...] = ()
    profile: Profile | None = None
    """By the calibration's method; None where there is nothing that it can measure."""
    model_profile: Profile | None = None
    """By the default model, for the checks; None also where that is the method."""
    kind: int = 0
    """The flags of `kinds.Kind`."""
    strangeness: tuple[float, float] = (0.0, 0.0)
    between_samples: float | None = None
    """The mean distance between its samples, which is Kore and Apte's threshold."""
    sketches: tuple[tuple[int, bytes], ...] = ()
    """For the check on copies, each with the number of its sample."""
    cores: tuple[Profile, ...] = ()
    """By the default model: where some samples stray, those that may be the known writer's after all."""
    halves: Halves | None = None
    usual_size: Profile | None = None
    """By the default model: where the writing is very large or small, some of it at the usual size."""
    guessed_sizes: tuple[Profile, ...] = ()
    """By the default model: where the resolution is a guess, some of the writing smaller and larger."""


@dataclass(frozen=True, eq=False)
class Lineup:
    """Writings side by side, so that one can be judged against them all at once."""

    writings: Sequence[Writing]
    calibrations: frozenset[str]
    measured: Mask
    """Which writings have a profile. `placed` has a row for each of these alone."""
    placed: Placed


def line_up(writings: Sequence[Writing]) -> Lineup:
    return Lineup(
        writings,
        frozenset(writing.calibration for writing in writings),
        np.array([writing.profile is not None for writing in writings], np.bool_),
        unpacked([writing.profile for writing in writings if writing.profile]),
    )


def unpacked(profiles: Sequence[Profile]) -> Placed:
    values = np.frombuffer(b"".join(profile.values for profile in profiles), "<f4")
    facts = np.array([profile.facts for profile in profiles]).reshape(-1, len(Facts._fields))
    return Placed(values.reshape(len(profiles), -1 if profiles else 0), Facts(*facts.T.copy()))


def _packed(placed: Placed) -> Profile:
    return Profile(placed.profiles.astype("<f4").tobytes(), tuple(np.concatenate(placed.facts).tolist()))


def describe_questioned(inks: Sequence[Ink], calibration: Calibration, thorough: bool = True) -> Writing:
    """The pages of a questioned writing. Unless `thorough`, no copies or second hands are looked for."""
    return _describe(inks, calibration, "questioned", thorough)


def describe_known(inks: Sequence[Ink], calibration: Calibration, thorough: bool = True) -> Writing:
    """A writer's samples, one a page. Unless `thorough`, no copies are looked for."""
    return _describe(inks, calibration, "known", thorough)


def _describe(inks: Sequence[Ink], calibration: Calibration, role: reasons.Role, thorough: bool) -> Writing:
    fitted = calibration.fitted
    method, screen = method_named(fitted.method), fitted.screen
    written = [index for index, ink in enumerate(inks) if ink.lines]
    obstacles = tuple(
        reasons.about(inks[index], obstacle)
        for index in written
        if (obstacle := method.obstacle(inks[index]))
    )
    if not written or obstacles:
        faults = obstacles or (reasons.no_ink(role),)
        return Writing(calibration=calibration.sha256, side=_side(inks, {}, []), faults=faults)

    model = Sums.of([inks[index] for index in written], method_named("default"))
    _refuse_misfit(model, screen.scale, screen.familiarity.bearings)
    sketches = [copies.sketch(inks[index]) for index in written] if thorough else []
    originals = _originals(model, sketches)
    repeats = {written[copy]: inks[written[original]] for copy, original in originals.items()}
    counted = [index for index in written if index not in repeats]
    pages = [inks[index] for index in counted]
    model = model.take(np.searchsorted(written, counted))
    sums = Sums.of(pages, method)
    _refuse_misfit(sums, fitted.scale)

    known = role == "known"
    strays = _strays(model, screen.scale) if known else np.zeros(len(pages), np.bool_)
    notes = [reasons.repeat(inks[index], original) for index, original in repeats.items()]
    notes += [reasons.blank(ink) for ink in inks if not ink.lines]
    if strays.any():
        notes.append(reasons.strays([page for page, stray in zip(pages, strays, strict=True) if stray]))
    placed = place_writer(sums, fitted.scale) if known else _place_whole(sums, fitted.scale)
    if strays.any():  # Another writer's sample must not pass for this writer's variation.
        placed = Placed(placed.profiles, placed.facts._replace(spread=np.zeros(1)))
    faults, halves = _faults(pages, model, calibration, role), None
    if thorough and not known and not faults:
        faults, halves = _second_hand(pages, model, screen)
    usual = size.at_usual_size(pages, model) if thorough else None
    guessed = size.at_guessed_sizes(pages, model) if thorough else []
    return Writing(
        calibration=calibration.sha256,
        side=_side(inks, repeats, [counted[row] for row in np.flatnonzero(strays)]),
        faults=faults,
        notes=tuple(notes),
        profile=_packed(placed),
        model_profile=None if method is model.method else _packed(_place_whole(model, screen.scale)),
        kind=int(kinds.kinds(model.pooled())[0]),
        strangeness=tuple(familiarity.strangeness(model.pooled(), screen.familiarity)[0].tolist()),
        between_samples=between_samples(sums) if known else None,
        sketches=tuple(zip(written, sketches, strict=False)),
        cores=tuple(_packed(_place_whole(model.take(rows), screen.scale)) for rows in _cores(strays)),
        halves=halves,
        usual_size=None if usual is None else _packed(_place_whole(usual, screen.scale)),
        guessed_sizes=tuple(_packed(_place_whole(each, screen.scale)) for each in guessed),
    )


def _refuse_misfit(sums: Sums, scale: Scale, bearings: Bearings | None = None) -> None:
    found, fitted = [sums.method.finish(sums.tallies[0])], [scale.background[0]]
    if bearings:
        found += familiarity.traits(sums.tallies[0])
        fitted += bearings.network.centre, bearings.contours.centre
    if [each.shape for each in found] != [each.shape for each in fitted]:
        raise InputError(f"The calibration is damaged: its profiles are not those of '{sums.method.name}'")


def _place_whole(sums: Sums, scale: Scale) -> Placed:
    """Some pages as one writing, which counts as one sample."""
    profiles, facts = place(sums.pooled(), scale)
    return Placed(profiles, facts._replace(samples=np.ones(1)))


def between_samples(samples: Sums) -> float | None:
    if len(samples) < 2:
        return None
    profiles: Floats = samples.method.finish(samples.tallies)
    return float(samples.method.distances(profiles, profiles)[np.triu_indices(len(samples), 1)].mean())


def _side(inks: Sequence[Ink], repeats: dict[int, Ink], strays: Sequence[int]) -> Side:
    samples = tuple(
        Sample(ink.file, ink.page, ink.characters, ink.warnings, index in strays, index in repeats)
        for index, ink in enumerate(inks)
    )
    return Side(float(sum(sample.characters.count for sample in samples if not sample.repeat)), samples)


def _originals(model: Sums, sketches: Sequence[bytes]) -> dict[int, int]:
    """For each page that repeats another's writing, that other page: the one with the most text."""
    originals: dict[int, int] = {}
    if len(model) < 2:
        return originals
    profiles = model.method.finish(model.tallies)
    near = model.method.distances(profiles, profiles).argsort().argsort() <= NEAREST_PAGES
    for first, second in combinations(np.argsort(-model.characters, kind="stable").tolist(), 2):
        if first in originals or second in originals or not (near[first, second] or near[second, first]):
            continue
        identical = np.array_equal(model.tallies[first], model.tallies[second])
        if identical or (sketches and copies.same_writing(sketches[first], sketches[second])):
            originals[second] = first
    return originals


def _strays(model: Sums, scale: Scale) -> Mask:
    """The samples that do not fit the rest, taken out one by one. Of a last two that differ, both."""
    strays = np.zeros(len(model), np.bool_)
    while len(rows := np.flatnonzero(~strays)) > 1:
        scores = split(model.take(rows), np.eye(len(rows), dtype=np.bool_), scale).scores(scale)
        if scores.min() > STRAY_SCORE:
            break
        strays[rows if len(rows) == 2 else rows[np.argmin(scores)]] = True
    return strays


def _cores(strays: Mask) -> list[Integers]:
    if strays.all():
        return list(np.arange(len(strays))[:, None])
    return [np.flatnonzero(~strays)] if strays.any() else []


def _faults(
    pages: Sequence[Ink], model: Sums, calibration: Calibration, role: reasons.Role
) -> tuple[str, ...]:
    screen = calibration.fitted.screen
    faults = [reasons.about(page, doubt) for page in pages for doubt in page.doubts]
    characters = float(model.characters.sum())
    if characters < LEAST_CHARACTERS:
        return (*faults, reasons.too_little(role, characters, LEAST_CHARACTERS))
    strange = familiarity.unfamiliar(familiarity.strangeness(model, screen.familiarity), screen.familiarity)
    faults += [
        reasons.unfamiliar(pages[row], calibration.population) for row in np.flatnonzero(strange).tolist()
    ]
    return tuple(faults)


def _second_hand(pages: Sequence[Ink], model: Sums, screen: Screen) -> tuple[tuple[str, ...], Halves | None]:
    """The fault of a writing that is surely by two hands, or the halves of one that may be."""
    numbers = np.repeat(np.arange(len(pages)), [len(page.lines) for page in pages])
    lines = hands.line_sums(pages, model.method)
    division = hands.weakest_division(lines, numbers, screen.scale)
    if not division or division.score > max(hands.SUSPECT_SCORE, screen.two_hands):
        return (), None
    reason = reasons.two_hands(pages, [division.lines[numbers == n] for n in range(len(pages))])
    if division.score < screen.two_hands:
        return (reason,), None
    if lines.characters[division.lines].sum() < hands.SUSPECT_CHARACTERS:
        return (), None
    parts = (lines.take(np.flatnonzero(part)) for part in (division.lines, ~division.lines))
    return (), Halves(tuple(_packed(_place_whole(part, screen.scale)) for part in parts), reason)
