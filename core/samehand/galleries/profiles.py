"""A saved gallery's measurements: taken as stored, or made again when samples, model or calibration change.

Ranking needs a writer's profile alone. The sketches for the check on copies are twenty times its size, so
they stay in the file until that writer's verdict is asked for.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import msgspec

from samehand import __version__, ink
from samehand.batch import in_parallel
from samehand.cases.calibrations import calibration_of
from samehand.cases.case import Case, CasePage
from samehand.errors import InputError
from samehand.evidence.described import Writing, describe_known
from samehand.galleries.search import Index
from samehand.galleries.store import Gallery
from samehand.ink.reading import read_page
from samehand.progress import Progress, silent

Trouble = Callable[[str], object]
"""Called with the one-line message for each file or writer that is passed over."""
REMEMBERED = 4096
"""Whole measurements kept in memory, for a batch that asks for every verdict again and again."""

_decoder = msgspec.msgpack.Decoder(Writing)


class _Whole(Sequence[Writing]):
    def __init__(self, writers: Sequence[str], fetch: Callable[[str], Writing]) -> None:
        self._writers, self._fetch = writers, lru_cache(REMEMBERED)(fetch)

    def __len__(self) -> int:
        return len(self._writers)

    def __getitem__(self, index: Any) -> Any:
        return self._fetch(self._writers[index])


def index_of(gallery: Gallery, setup: Case, trouble: Trouble, progress: Progress = silent) -> Index:
    """The gallery, ready to be searched by the method and calibration of `setup`."""
    method, stamp = setup.settings.method, _stamp(setup)
    briefs, unstored = {}, {}
    for writer, brief in gallery.briefs(method, stamp):
        with suppress(msgspec.DecodeError):
            briefs[writer] = _decoder.decode(brief)
    writers = gallery.writers()
    if stale := [writer for writer in writers if writer not in briefs]:
        job = partial(_measure, gallery=gallery, setup=setup)
        for writer, result in zip(
            stale, in_parallel(job, stale, "Measuring the gallery", progress), strict=True
        ):
            if isinstance(result, InputError):
                trouble(str(result))
                continue
            writing, stored = result
            briefs[writer] = _brief(writing)
            if not stored:
                unstored[writer] = writing

    def fetch(writer: str) -> Writing:
        with suppress(msgspec.DecodeError):
            return unstored.get(writer) or _decoder.decode(gallery.whole(writer, method, stamp) or b"")
        return _measure(writer, gallery, setup)[0]

    index = Index.of({writer: briefs[writer] for writer in writers if writer in briefs}, setup, gallery.path)
    return replace(index, lineup=replace(index.lineup, writings=_Whole(index.writers, fetch)))


def keep(gallery: Gallery, writer: str, writing: Writing, pages: Sequence[CasePage], setup: Case) -> None:
    forms = msgspec.msgpack.encode(_brief(writing)), msgspec.msgpack.encode(writing)
    gallery.keep_profile(writer, setup.settings.method, _stamp(setup), forms, pages)


def _measure(writer: str, gallery: Gallery, setup: Case) -> tuple[Writing, bool]:
    """A writer's measurement, and whether it was stored: a read-only gallery can still be searched."""
    pages = gallery.pages(writer)
    writing = describe_known([read_page(p.scan, p.number, p.edits).ink for p in pages], calibration_of(setup))
    try:
        keep(gallery, writer, writing, pages, setup)
    except InputError:
        return writing, False
    return writing, True


def _brief(writing: Writing) -> Writing:
    side = msgspec.structs.replace(writing.side, samples=())
    return Writing(calibration=writing.calibration, side=side, profile=writing.profile)


def _stamp(setup: Case) -> str:
    """Names all that a measurement depends on. A calibration names its model."""
    return f"{__version__} {ink.VERSION} {calibration_of(setup).sha256}"
