"""Searching a very large gallery: `python -m tests.benchmarks.gallery QUESTIONED KNOWN`."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import numpy as np

from samehand.cases.calibrations import calibration_of
from samehand.cases.case import Case
from samehand.cases.examine import examine
from samehand.evidence.described import describe_known, describe_questioned
from samehand.galleries import profiles, store
from samehand.galleries.search import search
from samehand.scans.read import read_scan
from tests.benchmarks.figures import show

WRITERS = 100_000


def large_gallery(path, writing, case):
    """A gallery with the real writing's measurement under every name, each shuffled, and no scans."""
    gallery, stamp, random = store.Gallery.create(path), profiles._stamp(case), np.random.default_rng(0)
    values = np.frombuffer(writing.profile.values, "<f4")
    with closing(sqlite3.connect(path)) as database, database:
        for name in map(str, range(WRITERS)):
            profile = msgspec.structs.replace(writing.profile, values=random.permutation(values).tobytes())
            brief = msgspec.msgpack.encode(profiles._brief(msgspec.structs.replace(writing, profile=profile)))
            sealed = store._seal(stamp, name, brief) + brief
            database.execute("INSERT INTO samples VALUES (NULL, ?, '', '', 1, '', 0, '')", (name,))
            database.execute("INSERT INTO profiles VALUES (?, 'default', ?, ?)", (name, sealed, sealed))
    return gallery


def main(questioned, known, folder):
    case = Case().with_scan(read_scan(questioned), "questioned").with_scan(read_scan(known), "known")
    examination, calibration = examine(case), calibration_of(case)
    writer = describe_known(examination.inks("known"), calibration)
    gallery = large_gallery(folder / "a.gallery", writer, case)
    index = show(f"Loading {WRITERS:,} writers", lambda: profiles.index_of(gallery, case, print), 1)
    writing = describe_questioned(examination.inks("questioned"), calibration)
    show("Searching them for the best 20", lambda: search(writing, index, 20))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(sys.argv[2]), Path(scratch))
