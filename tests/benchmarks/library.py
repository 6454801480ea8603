"""Steps on some scans, and features on the first two: `python -m tests.benchmarks.library SCAN...`."""

import statistics
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from samehand.cases.case import Case
from samehand.cases.examine import examine
from samehand.cases.log import logged
from samehand.cases.reader import Reader
from samehand.cases.store import open_case, save_case
from samehand.evidence.compare import compare
from samehand.evidence.explain.explanation import explain
from samehand.ink.characters import estimate_characters
from samehand.ink.lines import find_lines
from samehand.ink.page import find_frame, make_page
from samehand.ink.reading import read_page
from samehand.ink.strokes import find_strokes
from samehand.measurement.measuring import measure
from samehand.methods import method_named
from samehand.scans.read import decode, read_scan
from samehand_resources import FOLDER
from tests.benchmarks.figures import Figure, clocked, peak_megabytes, show


def steps(paths):
    """The mean time a page of each step, and of all of them as a batch calls them."""
    method, times, peaks = method_named("default"), defaultdict(list), {}

    def step(name, job, *arguments):
        result, seconds = clocked(job, *arguments)
        times[name].append(seconds)
        peaks[name] = peak_megabytes()
        return result

    def one_by_one(path):
        raster = step("Decoding", lambda: decode(read_scan(path)))
        strokes = step("Strokes", find_strokes, step("Page", lambda: make_page(raster, find_frame(raster))))
        lines = step("Lines", find_lines, strokes.mask, strokes.grey, strokes.direction)
        step("Line network", estimate_characters, lines)
        step("Writer network", lambda: [method.tally(line) for line in lines])

    def profile(path):
        return measure([read_page(read_scan(path)).ink])

    profile(FOLDER / "self_test" / "synthetic.png")  # Loads the model.
    for path in paths:
        one_by_one(path)
        step("File to measurement", profile, path)
    for name, seconds in times.items():
        Figure(name, *map(statistics.mean, zip(*seconds, strict=True)), peaks[name]).show()


def features(questioned, known, folder):
    case = Case().with_scan(read_scan(questioned), "questioned").with_scan(read_scan(known), "known")
    reader, seeds = Reader(), iter(range(100))
    examination = examine(case, reader)
    inks = examination.inks("questioned"), examination.inks("known")
    show("A finding from measured lines", lambda: compare(*inks))
    show("A wipe and its finding", lambda: examine(case.with_wipe("questioned", 25, next(seeds)), reader))
    show("The explanation", lambda: explain(*inks), 1)
    show("Saving the case", lambda: save_case(logged(case, examination), folder / "a.samehand"), 1)
    show("Opening the case", lambda: open_case(folder / "a.samehand"), 1)


if __name__ == "__main__":
    scans = [Path(argument) for argument in sys.argv[1:]]
    steps(scans)
    with TemporaryDirectory() as scratch:
        features(*scans[:2], Path(scratch))
