"""The speed of the commands, of saving and of a gallery search: `python tests/benchmarks/cases.py Q K`."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import numpy as np

from samehand.cases.calibrations import calibration_of
from samehand.cases.case import Case
from samehand.cases.examine import examine
from samehand.cases.gallery import profiles, store
from samehand.cases.gallery.search import search
from samehand.cases.log import logged
from samehand.cases.reader import Reader
from samehand.cases.store import open_case, save_case
from samehand.evidence.writing import describe_known, describe_questioned
from samehand.scans.read import read_scan

WRITERS = 100_000


def clocks():
    children = os.times()
    return np.array(
        [time.perf_counter(), time.process_time() + children.children_user + children.children_system]
    )


def show(name, job, repeats=5):
    seconds = []
    for _ in range(repeats):
        start = clocks()
        result = job()
        seconds.append(clocks() - start)
    print("{:44}{:8.3f} s elapsed{:8.3f} s of processor".format(name, *np.median(seconds, axis=0)))
    return result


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
    def command(*options):
        arguments = [sys.executable, "-m", "samehand_app", "compare", questioned, known, *options]
        return lambda: subprocess.run(arguments, check=True, capture_output=True)

    show("compare, from a cold start", command("--json"))
    show("compare --report, from a cold start", command("--report", folder / "r.pdf"), 3)
    case = Case().with_scan(read_scan(questioned), "questioned").with_scan(read_scan(known), "known")
    reader, counts = Reader(), iter(range(40, 50))
    examination = examine(case, reader)
    show("a new finding after a wipe", lambda: examine(case.with_wipe("questioned", next(counts)), reader))
    show("saving the case", lambda: save_case(logged(case, examination), folder / "a.samehand"))
    show("opening it", lambda: open_case(folder / "a.samehand"))

    calibration = calibration_of(case)
    gallery = large_gallery(
        folder / "a.gallery", describe_known(examination.inks("known"), calibration), case
    )
    index = show(
        f"loading a gallery of {WRITERS:,} writers", lambda: profiles.index_of(gallery, case, print), 1
    )
    writing = describe_questioned(examination.inks("questioned"), calibration)
    show("searching it for the best 20", lambda: search(writing, index, 20))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(sys.argv[2]), Path(scratch))
