"""A saved gallery made ready to search. A sample is measured again only when its model has changed.

Ranking needs a brief measurement alone. The whole one is twenty times its size, so it stays in the file
until that writer's verdict is asked for.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import groupby

from samehand.batch import in_parallel
from samehand.cases.calibrations import calibration_of
from samehand.cases.case import Case
from samehand.errors import InputError
from samehand.evidence.writing import Writing
from samehand.galleries.search import Index
from samehand.galleries.store import Gallery, Row
from samehand.ink.reading import read_page
from samehand.measurement.measuring import measure
from samehand.measurement.values import Item, Kind, Measurement
from samehand.progress import Progress, silent

Trouble = Callable[[str], object]
"""Called with the one-line message for each file or writer that is passed over."""
REMEMBERED = 2048
"""Writers whose whole measurements stay in memory, for a batch that asks for them again and again."""
MEASURING = "Measuring the gallery with this model"


def index_of(
    gallery: Gallery, setup: Case, trouble: Trouble, progress: Progress = silent, kind: Kind | None = None
) -> Index:
    """The gallery, ready to be searched by the calibration of `setup`. `kind` overrides every sample's."""
    method, rows = calibration_of(setup).measured_by, gallery.rows()
    briefs, unstored = gallery.briefs(rows, method), dict[int, Measurement]()
    if stale := _by_writer([row for row in rows if row.id not in briefs]):
        for result in in_parallel(
            partial(_measure, gallery=gallery, method=method), stale, MEASURING, progress
        ):
            if isinstance(result, InputError):
                trouble(str(result))
                continue
            measurements, stored = result
            briefs |= {key: measurement.brief() for key, measurement in measurements.items()}
            unstored |= {} if stored else measurements
    writers = [own for own in _by_writer(rows) if all(row.id in briefs for row in own)]

    @lru_cache(REMEMBERED)
    def whole(index: int) -> Writing:
        own = writers[index]
        found = {row.id: unstored[row.id] for row in own if row.id in unstored} | gallery.wholes(own, method)
        if damaged := [row for row in own if row.id not in found]:
            found |= _measure(damaged, gallery, method)[0]
        return _writing(own, found, kind)

    return Index.of([_writing(own, briefs, kind) for own in writers], setup, gallery.path, whole)


def _by_writer(rows: Sequence[Row]) -> list[list[Row]]:
    return [list(own) for _, own in groupby(rows, lambda row: row.writer)]


def _writing(rows: Sequence[Row], measurements: Mapping[int, Measurement], kind: Kind | None) -> Writing:
    items = tuple(Item(measurements[row.id], row.label or "", kind or row.kind) for row in rows)
    return Writing(items, rows[0].writer)


def _measure(rows: Sequence[Row], gallery: Gallery, method: str) -> tuple[dict[int, Measurement], bool]:
    """By sample, and whether they were stored: a read-only gallery can still be searched."""
    measurements = {
        row: measure([read_page(page.scan, page.number, page.edits).ink for page in item.pages], method)
        for row, item in zip(rows, gallery.items(rows), strict=True)
    }
    try:
        gallery.keep(measurements, method)
        stored = True
    except InputError:
        stored = False
    return {row.id: measurement for row, measurement in measurements.items()}, stored
