"""Measuring each page whole, wiped, with other pens and as on another day. Results are kept on disk."""

import hashlib
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from samehand.batch import in_parallel
from samehand.corpus import CorpusPage, digest_of, read_ink
from samehand.corpus.page_table import Authorship
from samehand.errors import InputError
from samehand.evidence.sides import LEAST_CHARACTERS
from samehand.files import caching
from samehand.ink.packing import packed, unpacked
from samehand.ink.values import Ink
from samehand.ink.wipe import wipe
from samehand.measurement.fingerprint import fingerprint
from samehand.measurement.measuring import measure
from samehand.measurement.values import Measurement
from samehand.progress import Progress, silent
from samehand.simulation.days import on_another_day
from samehand.simulation.pens import CHANGES, Family, with_pen

AMOUNTS = (6, 9, 16, 25, 49, 100)
"""The characters that wipes keep. The whole page follows as one more amount."""
WHOLE = len(AMOUNTS)


class Plan(NamedTuple):
    """How much is measured of each page."""

    seeds: int = 2
    """Wipes of the unchanged page at each amount. A changed page gets one."""
    changes: int = 2
    """How many other pens, copies or cameras. All pages of a writer get the same kinds."""
    family: Family = "calibrating"
    """For calibrating, a changed page is also written as on another day."""


class Source(Struct, frozen=True):
    """One page of a known writer, with no name of a person or a file."""

    corpus: str
    writer: int
    sitting: int
    """0 where it is not known."""
    authorship: Authorship
    characters: int | None
    digest: str
    ink: bytes = b""
    """As `samehand.ink.packing` gives it, where it is to be kept."""


class PageVariant(Struct, frozen=True):
    """A page with one pen: its wipes, seed by seed, and last the whole. A signature has only the whole."""

    change: str
    measurements: tuple[Measurement, ...]

    def at(self, amount: int, seed: int) -> Measurement:
        """At this place in `AMOUNTS`. Seeds start again where they run out."""
        wipes = self.measurements[:-1]
        return (
            wipes[(seed * WHOLE + amount) % len(wipes)] if wipes and amount < WHOLE else self.measurements[-1]
        )


class MeasuredPage(NamedTuple):
    source: Source
    variants: tuple[PageVariant, ...]
    """The unchanged page comes first."""

    @property
    def whole(self) -> Measurement:
        return self.variants[0].measurements[-1]


class Job(NamedTuple):
    source: Source
    page: CorpusPage | None
    """None where the source holds its ink."""
    signed: bool
    """Whether its corpus is one of signatures."""


def jobs_for(pages: Sequence[CorpusPage]) -> list[Job]:
    writers, sittings = (
        _numbers([(p.corpus, p.writer) for p in pages]),
        _numbers(["", *(p.sitting for p in pages)])[1:],
    )
    signed = {page.corpus for page in pages if page.authorship != "genuine"}
    return [
        Job(
            Source(page.corpus, writer, sitting, page.authorship, page.characters, ""),
            page,
            page.corpus in signed,
        )
        for page, writer, sitting in zip(pages, writers, sittings, strict=True)
    ]


def measure_pages(
    jobs: Sequence[Job],
    methods: Sequence[str],
    plan: Plan,
    cache: Path | None = None,
    progress: Progress = silent,
    keep_ink: bool = False,
) -> list[list[MeasuredPage] | InputError]:
    """For each job, the page by each method, or why it cannot be measured."""
    return list(
        in_parallel(partial(_measure, methods, plan, cache, keep_ink), jobs, "Measuring pages", progress)
    )


def _measure(
    methods: Sequence[str], plan: Plan, folder: Path | None, keep_ink: bool, job: Job
) -> list[MeasuredPage]:
    source, page, signed = job
    ink = cache(lambda: read_ink(page, folder, true_count=False) if page else unpacked(source.ink))
    if page:
        source = msgspec.structs.replace(
            source, digest=digest_of(page), ink=packed(ink()) if keep_ink else b""
        )
    first = zlib.crc32(page.writer.encode(errors="replace")) if page else source.writer
    changes = ["", *(CHANGES[(first + 4 * n) % len(CHANGES)] for n in range(plan.changes * (not signed)))]

    @cache
    def writings(change: str) -> list[Ink]:
        if not ink().lines or (ink().characters.count < LEAST_CHARACTERS and not signed):
            raise InputError(f"{page.path if page else 'A page'}: holds no handwriting")
        return [ink()] if signed else _wipes(source, ink(), change, changes.index(change), plan)

    def variants(method: str) -> tuple[PageVariant, ...]:
        key = repr(
            (fingerprint(method), page and page.dpi, source.characters, AMOUNTS, plan, changes, signed)
        )
        path = (
            folder
            and folder / "measurements" / f"{source.digest}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"
        )
        with suppress(OSError, msgspec.DecodeError):  # One that is missing or was cut short is made again.
            return msgspec.msgpack.decode(path.read_bytes() if path else b"", type=tuple[PageVariant, ...])
        made = tuple(
            PageVariant(each, tuple(measure([own], method) for own in writings(each))) for each in changes
        )
        if path:
            with caching(path) as file:
                file.write(msgspec.msgpack.encode(made))
        return made

    return [MeasuredPage(source, variants(method)) for method in methods]


def _wipes(source: Source, ink: Ink, change: str, number: int, plan: Plan) -> list[Ink]:
    seed = int(source.digest[:8], 16) + 1000 * number
    if change:
        changed = with_pen(ink, change, seed, plan.family)
        if plan.family == "calibrating":
            changed = on_another_day(changed, seed, rescaled=number % 2 == 0)
        ink = replace(changed, lines=changed.lines or ink.lines)
    # Wipes keep the true amount where it is known, and are then counted as a comparison would count them.
    estimated = ink.characters.count / (source.characters or ink.characters.count)
    seeds = range(seed, seed + (1 if change else plan.seeds))
    return [*(wipe(ink, max(amount * estimated, 1), each) for each in seeds for amount in AMOUNTS), ink]


def _numbers(keys: Sequence[object]) -> list[int]:
    """Equal keys get equal numbers, counted from 0 in order of appearance."""
    numbers: dict[object, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]
