"""The nine published methods, from ink: `python -m tests.benchmarks.methods CORPUS/iam`.

Contours are traced once, in Hinge's time.
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np

from samehand.corpus import read_corpus, read_ink
from samehand.methods import NAMES, method_named
from tests.benchmarks.figures import Figure, clocked, peak_megabytes, show

PAGES = 40
PROFILES = 2000
"""Each against each, they make 4 million distances."""


def main(folder):
    pages = read_corpus(folder)
    inks = (read_ink(page) for page in pages[:: max(1, len(pages) // PAGES)])
    inks = [ink for ink in inks if ink.lines]
    for method in (method_named(name) for name in NAMES if name != "default"):
        profiles, times = zip(*(clocked(method.profile, [ink]) for ink in inks), strict=True)
        Figure(f"{method.title}, a page", *np.mean(times, axis=0), peak_megabytes()).show()
        many = np.array(profiles)[np.arange(PROFILES) % len(inks)]
        method.distances(many[:1], many[:1])  # Loads what it imports.
        show(f"{method.title}, 4 million distances", partial(method.distances, many, many), 1)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
