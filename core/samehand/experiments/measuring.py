"""The profiles of every wiped and redrawn form of a page, kept on disk so that a study can resume."""

import hashlib
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from samehand import __version__
from samehand.arrays import Floats
from samehand.corpus import CorpusPage, read_ink
from samehand.errors import InputError
from samehand.experiments.values import AS_WRITTEN, Experiment, Plan
from samehand.files import caching
from samehand.ink.values import Ink
from samehand.ink.wipe import wipe
from samehand.methods import method_named
from samehand.methods.base import Method
from samehand.scans.read import read_scan
from samehand.simulation.pens import with_pen


class Form(NamedTuple):
    """What is done to a page before it is measured."""

    pen: str = AS_WRITTEN
    characters: int | None = None
    half: bool = False
    repeat: int = 0


@dataclass(frozen=True)
class Measured:
    """A page whose profiles are on disk."""

    page: CorpusPage
    sha256: str
    characters: float
    bitonal: bool
    doubted: bool
    obstacles: tuple[str, ...]
    files: dict[tuple[str, Experiment], Path]
    """By method and experiment: a row for each of `forms_for`, NaN where the method does not apply."""


def forms_for(experiment: Experiment, plan: Plan) -> list[Form]:
    if experiment == "pens":
        return [
            Form(pen, half=half, repeat=repeat)
            for pen in (AS_WRITTEN, *plan.pens)
            for repeat in range(plan.pen_repeats)
            for half in (False, True)
        ]
    amounts = plan.amounts if experiment == "amounts" else ()
    return [Form(), *(Form(characters=n, repeat=repeat) for n in amounts for repeat in range(plan.repeats))]


def cache_key(*causes: object) -> str:
    """A name for a result, from all that it depends on."""
    return hashlib.sha256(msgspec.msgpack.encode([__version__, causes])).hexdigest()[:32]


def _digest(ink: Ink) -> str:
    """Of the ink itself, so that a new way of reading scans redoes only the pages that it reads otherwise."""
    digest = hashlib.sha256(f"{ink.shape} {ink.characters.count} {ink.bitonal}".encode())
    for line in ink.lines:
        digest.update(np.array(line.box).tobytes() + np.packbits(line.mask).tobytes() + line.grey.tobytes())
    return digest.hexdigest()


def measure_page(page: CorpusPage, plan: Plan, cache: Path) -> Measured | str:
    """Measures what is not on disk yet, making each form once for all methods; or says why it cannot."""
    try:
        sha256, ink = read_scan(page.path).sha256, read_ink(page, cache)
    except InputError as error:
        return str(error)
    if not ink.lines:
        return f"{page.path.name}: no handwriting was found"

    methods = [method_named(name) for name in plan.methods]
    seed = zlib.crc32(f"{plan.seed} {sha256}".encode())
    read = _digest(ink)
    folder, files = cache / "profiles" / sha256[:32], {}
    for experiment in plan.experiments:
        forms = forms_for(experiment, plan)
        for method in methods:
            name = cache_key(read, seed, forms, method.name, method.version)
            files[method.name, experiment] = folder / f"{name}.npy"
        missing = [method for method in methods if not _is_complete(files[method.name, experiment])]
        for method, profiles in zip(missing, _profiles(ink, forms, seed, missing), strict=True):
            with caching(files[method.name, experiment]) as file:
                np.save(file, profiles.astype(np.float32))
    obstacles = tuple(filter(None, (method.obstacle(ink) for method in methods)))
    return Measured(page, sha256, ink.characters.count, ink.bitonal, bool(ink.doubts), obstacles, files)


def _is_complete(path: Path) -> bool:
    try:
        np.load(path)
    except (OSError, ValueError, EOFError):
        return False
    return True


def _profiles(ink: Ink, forms: Sequence[Form], seed: int, methods: Sequence[Method]) -> list[Floats]:
    if not methods:
        return []
    tallies: list[list[Floats]] = [[] for _ in methods]
    applies = np.ones((len(methods), len(forms)), np.bool_)
    redrawn, drawn_as = ink, None
    for row, form in enumerate(forms):
        if (form.pen, form.repeat) != drawn_as:
            drawn_as = form.pen, form.repeat
            redrawn = ink if form.pen == AS_WRITTEN else with_pen(ink, form.pen, seed + form.repeat)
            applies[:, row:] = [[method.obstacle(redrawn) is None] for method in methods]
        amount = ink.characters.count / 2 if form.half else form.characters
        left = redrawn if amount is None else wipe(redrawn, amount, seed + form.repeat)
        for method, totals in zip(methods, tallies, strict=True):
            # What has lost all its ink still takes part, so that it counts as the failure it is.
            totals.append(method.total([left]) if left.lines else 0 * method.total([ink]))
    return [
        np.where(rows[:, None], method.finish(np.array(totals)), np.nan)
        for method, totals, rows in zip(methods, tallies, applies, strict=True)
    ]
