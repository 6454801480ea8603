"""Measuring each page whole, wiped and with other pens: once for all methods, and kept on disk."""

import hashlib
import zipfile
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from samehand import ink as ink_step
from samehand.arrays import Floats, Mask
from samehand.batch import in_parallel
from samehand.corpus import CorpusPage, read_ink
from samehand.errors import InputError
from samehand.evidence.checks.copies import same_writing, sketch
from samehand.evidence.shape import SHAPE
from samehand.files import caching
from samehand.ink.values import Ink, Line
from samehand.ink.wipe import wipe
from samehand.methods import method_named
from samehand.methods.base import Method
from samehand.progress import Progress, silent
from samehand.scans.read import read_scan
from samehand.simulation.pens import PENS, Family, with_pen

AMOUNTS = (4, 9, 16, 25, 49, 100)
"""The characters that wipes keep. The whole page follows as one more amount."""
WHOLE = len(AMOUNTS)
DIGEST_LENGTH = 16
REVERSED_LINES = 3
COPY_DISTANCE = 0.05
"""By the default model. Pages as close as this are rare, and are checked for being one page saved twice."""
_UNCHANGED = ""


class Plan(NamedTuple):
    """How much is measured of each page."""

    seeds: int = 3
    """Wipes of the unchanged page at each amount. A page with another pen gets one."""
    pens: int = 2
    """How many other pens or copies. All pages of a writer get the same kinds."""
    family: Family = "calibrating"


@dataclass(frozen=True, eq=False)
class Take:
    """A page with one pen, as one method measures it: its wipes, seed by seed, and last the whole."""

    tallies: Floats
    """One row for each line, whole or cut, that occurs."""
    members: Mask
    """Wipes x lines."""
    characters: Floats
    """Of each wipe, by the estimate, which is all that a comparison usually has."""
    bitonal: bool
    dpi: float
    doubtful: bool
    applies: bool


@dataclass(frozen=True, eq=False)
class MeasuredPage:
    page: CorpusPage
    digest: str
    pens: tuple[str, ...]
    """The unchanged page comes first."""
    takes: dict[str, list[Take]]
    """By method, one for each pen."""
    reversals: Floats | None
    """For calibrating: the default model's tallies of a few lines as written, upside down and mirrored."""


def measurer(name: str) -> Method:
    return SHAPE if name == SHAPE.name else method_named(name)


def digest_of(page: CorpusPage) -> str:
    return read_scan(page.path).sha256[:DIGEST_LENGTH]


def measure_pages(
    pages: Sequence[CorpusPage],
    methods: Sequence[str],
    plan: Plan,
    cache: Path | None = None,
    progress: Progress = silent,
) -> tuple[list[MeasuredPage], list[str]]:
    """The pages that can be measured, and a line on each that cannot. A page given twice counts once."""
    names = tuple(dict.fromkeys([SHAPE.name, "default", *methods]))
    model, measured, skipped = measurer("default"), list[MeasuredPage](), []
    profiles: list[Floats] = []
    for result in in_parallel(partial(_measure, names, plan, cache), pages, "Measuring pages", progress):
        if isinstance(result, InputError):
            skipped.append(str(result))
            continue
        take = result.takes[model.name][0]
        profile = model.finish(take.tallies[take.members[-1]].sum(axis=0))
        distances = model.distances(profile[None], np.array(profiles))[0] if profiles else np.ones(1)
        nearest = measured[distances.argmin()].page if distances.min() < COPY_DISTANCE else None
        if nearest and same_writing(*(sketch(read_ink(page, cache)) for page in (nearest, result.page))):
            skipped.append(f"{result.page.path}: shows the same writing as {nearest.path}")
        else:
            measured.append(result)
            profiles.append(profile)
    return measured, skipped


def _measure(names: Sequence[str], plan: Plan, folder: Path | None, page: CorpusPage) -> MeasuredPage:
    digest = digest_of(page)
    first = zlib.crc32(page.writer.encode(errors="replace"))
    pens = (_UNCHANGED, *(PENS[(first + 3 * n + n // 2) % len(PENS)] for n in range(plan.pens)))
    unchanged = cache(partial(read_ink, page, folder, true_count=False))

    def kept(method: Method, key: object, make: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        """Arrays from the cache, under a name that holds all that they depend on; or else made and kept."""
        everything = ink_step.VERSION, page.dpi, page.characters, method.version, key
        stamp = hashlib.sha256(repr(everything).encode()).hexdigest()[:DIGEST_LENGTH]
        return _kept(folder / "tallies" / method.name / f"{digest}-{stamp}.npz", make) if folder else make()

    def takes_with(pen: str) -> list[Take]:
        seeds, family = (1, plan.family) if pen else (plan.seeds, None)
        wipes = cache(lambda: wipes_of(page, unchanged(), seeds, pen, plan.family))

        def take(method: Method) -> Take:
            return Take(**kept(method, (AMOUNTS, seeds, pen, family), lambda: vars(_take(wipes(), method))))

        return [take(measurer(name)) for name in names]

    takes = dict(zip(names, map(list, zip(*map(takes_with, pens), strict=True)), strict=True))
    model, reversals = measurer("default"), None
    if plan.family == "calibrating":
        reversals = kept(model, "reversals", lambda: {"tallies": _reversals(unchanged(), model)})["tallies"]
    return MeasuredPage(page, digest, pens, takes, reversals)


def _reversals(ink: Ink, model: Method) -> Floats:
    lines = sorted(ink.lines, key=lambda line: -line.area)[:REVERSED_LINES]
    turned = [
        [Line(line.box, line.mask[way].copy(), line.grey[way].copy()) for line in lines]
        for way in (np.s_[::-1, ::-1], np.s_[:, ::-1])
    ]
    return np.array(
        [np.sum([model.tally(line) for line in each], axis=0) for each in (lines, *turned)], np.float32
    )


def wipes_of(
    page: CorpusPage, ink: Ink, seeds: int, pen: str = _UNCHANGED, family: Family = "calibrating"
) -> list[Ink]:
    """The writings of a `Take`."""
    seed = int(digest_of(page)[:8], 16)
    ink = with_pen(ink, pen, seed, family) if pen else ink
    if not ink.lines or ink.characters.count < AMOUNTS[0]:
        raise InputError(f"{page.path}: holds no handwriting")
    # Wipes keep the true amount where it is known, and are then counted as a comparison would count them.
    estimated = ink.characters.count / (page.characters or ink.characters.count)
    first = seed + 1000 * (PENS.index(pen) + 1 if pen else 0)
    wiped = [wipe(ink, max(amount * estimated, 1), first + n) for n in range(seeds) for amount in AMOUNTS]
    return [*wiped, ink]


def _take(wipes: Sequence[Ink], method: Method) -> Take:
    whole = wipes[-1]
    lines = list(dict.fromkeys(line for ink in (whole, *wipes) for line in ink.lines))
    lines.sort(key=lambda line: line.box.y + line.box.height / 2)
    return Take(
        np.array([method.tally(line) for line in lines], np.float32),
        np.array([[line in ink.lines for line in lines] for ink in wipes]),
        np.array([ink.characters.count for ink in wipes]),
        whole.bitonal,
        whole.dpi,
        bool(whole.doubts),
        method.obstacle(whole) is None,
    )


def _kept(path: Path, make: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """A file that is missing or was cut short is made again."""
    with suppress(OSError, ValueError, EOFError, zipfile.BadZipFile), path.open("rb") as file:
        return {name: array if array.ndim else array.item() for name, array in np.load(file).items()}
    made = make()
    with caching(path) as file:
        np.savez(file, **made)
    return made
