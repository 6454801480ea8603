"""Searching a very large gallery: `python -m tests.benchmarks.gallery QUESTIONED KNOWN`."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from samehand.cases.calibrations import calibration_of
from samehand.cases.case import Case
from samehand.cases.examine import examine
from samehand.galleries import indexing, store
from samehand.galleries.search import search
from samehand.scans.read import read_scan
from tests.benchmarks.figures import show

WRITERS, BEST = 100_000, 20


def large_gallery(path, measurement, method):
    """One measurement under every name, and no scans. All tie, so only the first need it whole."""
    gallery = store.Gallery.create(path)
    brief = measurement.brief()
    with closing(sqlite3.connect(path)) as database, database:
        for key in range(WRITERS):
            row = store.Row(key, f"{key:06}", "", "", 1, b"{}", None, None)
            database.execute("INSERT INTO samples VALUES (?, ?, ?, ?, ?, ?, 0, x'')", row[:6])
            store._keep(database, row, method, measurement if key < BEST else brief)
    return gallery


def main(questioned, known, folder):
    case = Case().with_scan(read_scan(questioned), "questioned").with_scan(read_scan(known), "known")
    mine, theirs = (side.writing for side in examine(case).measured.values())
    gallery = large_gallery(
        folder / "a.gallery", theirs.items[0].measurement, calibration_of(case).measured_by
    )
    index = show(f"Loading {WRITERS:,} writers", lambda: indexing.index_of(gallery, case, print), 1)
    show(f"Searching them for the best {BEST}", lambda: search(mine, index, BEST))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(sys.argv[2]), Path(scratch))
