"""The processor time of the nine published methods: `python tests/benchmarks/methods.py CORPUS`."""

import sys
import time
from pathlib import Path

import numpy as np

from samehand.methods import NAMES, method_named
from samehand.studies.corpus import read_corpus, read_ink

PAGES = 40
PROFILES = 2000
"""Each against each, they make 4 million distances."""


def timed(job, *arguments):
    start = time.process_time()
    return job(*arguments), time.process_time() - start


def main(folder):
    pages = read_corpus(folder)
    inks = (read_ink(page) for page in pages[:: max(1, len(pages) // PAGES)])
    inks = [ink for ink in inks if ink.lines]
    print(f"{len(inks)} pages; contours are traced once, in Hinge's time")
    print(f"{'Method':12}{'ms a page':>10}{'s for 4 million distances':>28}")
    total = 0
    for method in (method_named(name) for name in NAMES if name != "default"):
        profiles, seconds = zip(*(timed(method.profile, [ink]) for ink in inks), strict=True)
        many = np.array(profiles)[np.arange(PROFILES) % len(inks)]
        method.distances(many[:1], many[:1])  # Loads what it imports.
        print(
            f"{method.name:12}{1000 * np.mean(seconds):10.1f}{timed(method.distances, many, many)[1]:28.2f}"
        )
        total += np.mean(seconds)
    print(f"{'All nine':12}{1000 * total:10.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
