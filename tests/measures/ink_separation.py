"""Measures how well handwriting is told from the rest of a page.

python -m tests.measures.ink_separation CORPUS headers|papers|plain [--tuning]
"""

import argparse
from pathlib import Path

import cv2
import numpy as np

from samehand.calibration.metrics import Pairs, equal_error_figure, writer_weights
from samehand.ink.reading import ink_from_pixels, read_page
from samehand.ink.strokes import find_strokes
from samehand.ink.strokes.separation import PRINT
from samehand.methods import method_named
from samehand.scans.read import decode, read_scan
from samehand.simulation.papers import PAPERS, with_paper
from tests.ink.strokes.sheets import page_of
from tests.measures.pages import judged_pages

HEADER_MODEL = "copiste/c0024/c0024_1.webp", np.s_[166:256, 150:2400]
"""A sheet, and where its printed header stands clear of any writing."""
HEADER_PIECES = 9
TOLERATED = 0.01
"""The share of a header that may be in the ink: the letters that handwriting touches."""


def pixels_of(path):
    return decode(read_scan(path), 1).pixels


def grey_of(pixels):
    return pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def header_places(grey, model):
    """The pixels of the printed header, found by matching pieces of another sheet's; None if it has none."""
    top = grey[:600]
    small, found, pieces = cv2.pyrDown(top), np.zeros(grey.shape, bool), 0
    for piece in np.array_split(model, HEADER_PIECES, axis=1):
        _, likeness, _, (x, y) = cv2.minMaxLoc(
            cv2.matchTemplate(small, cv2.pyrDown(piece), cv2.TM_CCOEFF_NORMED)
        )
        if likeness > 0.55:
            pieces += 1
            box = np.s_[2 * y : 2 * y + piece.shape[0], 2 * x : 2 * x + piece.shape[1]]
            found[box] |= (piece < 128)[: found[box].shape[0], : found[box].shape[1]]
    return found & (grey < 160) if pieces >= 3 else None


def measure_headers(corpus, tuning):
    model = grey_of(pixels_of(corpus / HEADER_MODEL[0]))[HEADER_MODEL[1]]
    pages, shares = judged_pages(corpus, "copiste", tuning), {}
    for page in pages:
        reading = read_page(read_scan(page.path))
        header = header_places(grey_of(reading.page.pixels), model)
        if header is not None:
            shares[page.name] = reading.strokes.mask[header].mean()
    failed = {name: f"{share:.1%}" for name, share in shares.items() if share > TOLERATED}
    print(f"{len(pages)} sheets, {len(shares)} with a header, {len(failed)} with some in the ink: {failed}")
    print(f"the most that stays of a header: {max(shares.values()):.2%}")


def measure_papers(corpus, tuning):
    """Hinge on whole grey pages. Each page gets its own spacing, slope and darkness."""
    pages = [page for page in judged_pages(corpus, "iam", tuning) if page.path.suffix == ".jpg"]
    writers = np.unique([page.writer for page in pages], return_inverse=True)[1]
    weights, hinge = writer_weights(writers.max() + 1), method_named("hinge")
    profiles = {kind: [] for kind in ("plain", *PAPERS)}
    for seed, page in enumerate(pages):
        pixels = pixels_of(page.path)
        for kind, rows in profiles.items():
            on_paper = pixels if kind == "plain" else with_paper(pixels, kind, seed)
            rows.append(hinge.profile([ink_from_pixels(on_paper, page.name)]))

    def error(questioned, known):
        distances = hinge.distances(np.array(profiles[questioned]), np.array(profiles[known]))
        return equal_error_figure(
            Pairs.of(distances, writers, writers, ~np.eye(len(pages), dtype=bool)), weights
        )

    plain = error("plain", "plain")
    print(f"{len(pages)} pages, {writers.max() + 1} writers; plain {plain.value:.2%}")
    for kind in PAPERS:
        rises = [(error(kind, known) - plain).rate for known in (kind, "plain")]
        both, one = (
            f"{100 * rise.rate:+.2f} ({100 * rise.low:+.2f} to {100 * rise.high:+.2f})" for rise in rises
        )
        print(f"{kind}: both sides {both}, one side {one}")


def measure_plain(corpus, tuning):
    """On pages of handwriting: doubts, and writing taken for type (`copiste` has real type)."""
    for name in ("csafe", "iam", "icdar2013", "arabic", "copiste"):
        pages, doubted, typed = judged_pages(corpus, name, tuning), [], []
        for page in pages:
            strokes = find_strokes(page_of(pixels_of(page.path)))
            doubted += [page.name] * bool(strokes.doubts)
            typed += [page.name] * (name != "copiste" and PRINT in strokes.warnings)
        print(f"{name}: {len(pages)} pages, doubts {doubted}, type {typed}")


if __name__ == "__main__":
    measures = {"headers": measure_headers, "papers": measure_papers, "plain": measure_plain}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--tuning", action="store_true", help="use the other writers")
    given = parser.parse_args()
    measures[given.measure](given.corpus, given.tuning)
