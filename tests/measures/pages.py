"""The figures on lines and layout in docs/figures.md: python -m tests.measures.pages CORPUS CACHE PART..."""

from collections import defaultdict

import numpy as np

from samehand.corpus import read_ink
from samehand.ink.characters import estimate_characters
from samehand.ink.geometry import moved
from samehand.scans.raster import grey_of
from samehand.simulation.pens import PENS, with_pen
from tests.ink.drawn import crooked, on_letter_sheet, photographed, rescanned, turn_of, upright
from tests.measures.judging import pixels_of, run, unseen
from tests.measures.labels import matched, read_labels

EVERY = 5
"""The layout is tried on every so many pages."""


def count_errors(pairs):
    errors = np.array([estimate.count / true - 1 for estimate, true in pairs])
    covered = np.mean([estimate.low <= true <= estimate.high for estimate, true in pairs])
    return (
        f"n={len(pairs)}, median error {np.median(abs(errors)):.1%}, 90th percentile "
        f"{np.quantile(abs(errors), 0.9):.1%}, bias {np.median(errors):+.1%}, interval covers {covered:.0%}"
    )


def lines(given):
    for name in ("iam", "copiste", "csafe"):
        labels = read_labels(given.corpus / name)
        counts, shifts, tally = defaultdict(list), defaultdict(list), np.zeros(3, int)
        for number, page in enumerate(
            page for page in unseen(given, name) if page.name in labels or not labels
        ):
            ink = read_ink(page, given.cache, true_count=False)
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
            for pen in PENS if number % 20 == 0 else ():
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
    found = moved(corners, upright(photo, 72).from_raster @ matrix)
    pairs = np.triu_indices(4, 1)
    true, seen = (points[pairs[0]] - points[pairs[1]] for points in (corners, found))
    return (np.hypot(*(seen - true).T) / np.hypot(*true.T)).max()


def layout_checks(pixels, number):
    clean = upright(pixels)
    yield "upright: not turned over or sideways", within(turn_of(clean), 20)
    yield "upright: pixels unchanged", np.array_equal(clean.pixels, pixels)
    sideways = upright(np.rot90(pixels, 1 + 2 * (number % 2)))
    yield "sideways: set upright", within(turn_of(sideways) - 90 - 180 * (number % 2), 20)
    yield "upside down: set upright", within(turn_of(upright(pixels[::-1, ::-1])) - 180, 20)
    degrees = (3, -4, 5, -3, 4, -5)[number % 6]
    left = turn_of(upright(crooked(pixels, degrees))) + degrees - turn_of(clean)
    yield "3 to 5° crooked: within 1° of the clean page", within(left, 1)
    yield "3 to 5° crooked: within 3°", within(left, 2.99)
    yield "white on black: inverted", np.array_equal(upright(~pixels).pixels, clean.pixels)
    for dpi in (300, 150, 600):
        yield f"no resolution: {dpi} dpi found", upright(rescanned(pixels, dpi), None).dpi == dpi
    if number % 3 == 0:
        yield "photo: size and shape within 3%", photo_error(on_letter_sheet(pixels), number // 3) < 0.03


def layout(given):
    for name in ("iam", "copiste", "csafe", "icdar2013", "arabic"):
        results = defaultdict(list)
        for number, page in enumerate(unseen(given, name)[::EVERY]):
            for check, passed in layout_checks(grey_of(pixels_of(page)), number):
                results[check].append(bool(passed))
        for check, passes in results.items():
            print(f"{name} {check}: {sum(passes)} of {len(passes)}")


if __name__ == "__main__":
    run(__doc__, lines, layout)
