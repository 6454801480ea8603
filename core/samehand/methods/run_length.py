"""Run length: the distribution of the lengths of horizontal black runs (Kore and Apte 2016, III.B).

Most runs cross one stroke, so it says as much about the pen as about the writer.
"""

from samehand.arrays import Floats
from samehand.ink.values import Line
from samehand.methods.histogram import CityBlockHistogram, counts
from samehand.methods.runs import horizontal_runs

LONGEST = 100


class RunLength(CityBlockHistogram):
    name = "run-length"
    title = "Run length"

    def measure(self, line: Line) -> Floats:
        black, _ = horizontal_runs(line.mask)
        return counts(black - 1, LONGEST)
