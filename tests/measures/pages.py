"""Measures lines, characters and layout on writers that nothing was fitted or tuned on.

python -m tests.measures.pages CORPUS lines|layout|decisions [--every N] [--tuning]
"""

import argparse
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from samehand.training.reading.labels import matched, read_labels

from samehand.corpus import read_corpus
from samehand.evidence.compare import compare
from samehand.ink.characters import estimate_characters
from samehand.ink.geometry import moved
from samehand.ink.page import make_page
from samehand.ink.reading import ink_from_pixels, read_page
from samehand.scans.read import decode, read_scan
from samehand.simulation.pens import PENS, with_pen
from tests.ink.drawn import crooked, on_letter_sheet, photographed, raster_of, rescanned, turn_of


def judged_pages(corpus, name, tuning):
    held_out = {0} if name in ("csafe", "copiste") else {2, 3, 4}
    return [page for page in read_corpus(corpus / name) if (page.fold in held_out) != tuning]


def count_errors(pairs):
    errors = np.array([estimate.count / true - 1 for estimate, true in pairs])
    covered = np.mean([estimate.low <= true <= estimate.high for estimate, true in pairs])
    return (
        f"n={len(pairs)}, median error {np.median(abs(errors)):.1%}, 90th percentile "
        f"{np.quantile(abs(errors), 0.9):.1%}, bias {np.median(errors):+.1%}, interval covers {covered:.0%}"
    )


def measure_lines(corpus, pages_of):
    for name in ("iam", "copiste", "csafe"):
        labels = read_labels(corpus / name)
        counts, shifts, tally = defaultdict(list), defaultdict(list), np.zeros(3, int)
        for number, page in enumerate(page for page in pages_of(name) if page.name in labels or not labels):
            ink = read_page(read_scan(page.path)).ink
            pairs = matched(labels.get(page.name, []), ink.lines, 0.5)
            tally += len(pairs), len(labels.get(page.name, [])), len(ink.lines)
            counts["pages"].append((ink.characters, page.characters))
            for label, line in pairs:
                for kind, fits in (
                    ("lines", label.characters > 0),
                    ("lines of 4 to 25", 4 <= label.characters <= 25),
                ):
                    if fits:
                        counts[kind].append((estimate_characters([line]), label.characters))
            for pen in PENS if number % 5 == 0 else ():
                shifts[pen].append(
                    estimate_characters(with_pen(ink, pen, number).lines).count / ink.characters.count - 1
                )
        if labels:
            print(f"{name}: {tally[0]} of {tally[1]} matched ({tally[0] / tally[1]:.1%}); {tally[2]} found")
        for kind, pairs in counts.items():
            print(f"{name} {kind}: {count_errors(pairs)}")
        print(
            f"{name} median shift:",
            ", ".join(f"{pen} {np.median(shift):+.1%}" for pen, shift in shifts.items()),
        )


def within(degrees, tolerance):
    return abs((degrees + 180) % 360 - 180) <= tolerance


def photo_error(pixels, seed):
    """The worst relative error of the sheet's sides and diagonals on the page."""
    photo, matrix = photographed(pixels, seed)
    corners = np.array([(0, 0), (2550, 0), (2550, 3300), (0, 3300)])
    found = moved(corners, make_page(raster_of(photo, 72)).from_raster @ matrix)
    pairs = np.triu_indices(4, 1)
    true, seen = (points[pairs[0]] - points[pairs[1]] for points in (corners, found))
    return (np.hypot(*(seen - true).T) / np.hypot(*true.T)).max()


def layout_checks(pixels, number):
    clean = make_page(raster_of(pixels))
    yield "upright: not turned over or sideways", within(turn_of(clean), 20)
    yield "upright: pixels unchanged", np.array_equal(clean.pixels, pixels)
    sideways = make_page(raster_of(np.rot90(pixels, 1 + 2 * (number % 2))))
    yield "sideways: set upright", within(turn_of(sideways) - 90 - 180 * (number % 2), 20)
    yield "upside down: set upright", within(turn_of(make_page(raster_of(pixels[::-1, ::-1]))) - 180, 20)
    degrees = (3, -4, 5, -3, 4, -5)[number % 6]
    left = turn_of(make_page(raster_of(crooked(pixels, degrees)))) + degrees - turn_of(clean)
    yield "3 to 5° crooked: within 1° of the clean page", within(left, 1)
    yield "3 to 5° crooked: within 3°", within(left, 2.99)
    yield "white on black: inverted", np.array_equal(make_page(raster_of(~pixels)).pixels, clean.pixels)
    for dpi in (300, 150, 600):
        yield f"no resolution: {dpi} dpi found", make_page(raster_of(rescanned(pixels, dpi), None)).dpi == dpi
    if number % 3 == 0:
        yield "photo: size and shape within 3%", photo_error(on_letter_sheet(pixels), number // 3) < 0.03


def measure_layout(corpus, pages_of):
    for name in ("iam", "copiste", "csafe", "icdar2013", "arabic"):
        results = defaultdict(list)
        for number, page in enumerate(pages_of(name)):
            pixels = decode(read_scan(page.path), 1).pixels
            grey = pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
            for check, passed in layout_checks(grey, number):
                results[check].append(bool(passed))
        for check, passes in results.items():
            print(f"{name} {check}: {sum(passes)} of {len(passes)}")


def measure_decisions(corpus, pages_of):
    """Whether a spoiled questioned page is decided as the clean one is, against its writer and the next."""
    writers = defaultdict(list)
    for page in pages_of("iam"):
        if page.path.suffix == ".jpg":
            writers[page.writer].append(page.path)
    pairs = [paths[:2] for paths in writers.values() if len(paths) > 1]
    known = [read_page(read_scan(paths[1])).ink for paths in pairs]
    outcomes = defaultdict(Counter)
    for number, (path, _) in enumerate(pairs):
        pixels = decode(read_scan(path), 1).pixels
        rasters = {
            "clean": raster_of(pixels),
            "crooked": raster_of(crooked(pixels, (3, -4, 5, -3, 4, -5)[number % 6])),
            "photo": raster_of(photographed(on_letter_sheet(pixels), number)[0], 72),
        }
        decisions = {}
        for kind, raster in rasters.items():
            ink = ink_from_pixels(make_page(raster).pixels, path.name)
            decisions[kind] = [compare([ink], [known[other]]).decision for other in (number, number - 1)]
            outcomes[kind].update(
                f"{clean} to {now}" for clean, now in zip(decisions["clean"], decisions[kind], strict=True)
            )
    for kind, outcome in outcomes.items():
        print(kind, dict(outcome))


MEASURES = {
    "lines": measure_lines,
    "layout": measure_layout,
    "decisions": measure_decisions,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("what", choices=MEASURES)
    parser.add_argument("--every", type=int, default=1, help="take only every nth page")
    parser.add_argument("--tuning", action="store_true", help="take the writers who were fitted or tuned on")
    arguments = parser.parse_args()
    pages = partial(judged_pages, arguments.corpus, tuning=arguments.tuning)
    MEASURES[arguments.what](arguments.corpus, lambda name: pages(name)[:: arguments.every])
