"""The ink's figures in docs/figures.md: python -m tests.measures.ink_separation CORPUS CACHE PART..."""

import cv2
import numpy as np

from samehand.corpus import read_ink
from samehand.ink.reading import read_page
from samehand.measurement.measuring import measure
from samehand.scans.raster import grey_of
from samehand.scans.read import decode, read_scan
from samehand.simulation.papers import PAPERS, with_paper
from tests.measures.judging import (
    decisions,
    grey_pairs,
    kept,
    pixels_of,
    rates,
    row,
    run,
    through_a_file,
    unseen,
    without,
)

HEADER_MODEL = "copiste/c0024/c0024_1.webp", np.s_[166:256, 150:2400]
"""A sheet, and where its printed header stands clear of any writing."""
HEADER_PIECES = 9
TOLERATED = 0.01
"""The share of a header that may be in the ink: the letters that handwriting touches."""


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


def headers(given):
    model = grey_of(decode(read_scan(given.corpus / HEADER_MODEL[0]), 1).pixels)[HEADER_MODEL[1]]
    pages, shares = unseen(given, "copiste"), {}
    for page in pages:
        reading = read_page(read_scan(page.path))
        header = header_places(grey_of(reading.page.pixels), model)
        if header is not None:
            shares[page.name] = reading.strokes.mask[header].mean()
    failed = {name: f"{share:.1%}" for name, share in shares.items() if share > TOLERATED}
    print(f"{len(pages)} sheets, {len(shares)} with a header, {len(failed)} with some in the ink: {failed}")
    print(f"the most that stays of a header: {max(shares.values()):.2%}")


def _on_paper(page, kind, seed):
    pixels = pixels_of(page)
    return measure([through_a_file(with_paper(pixels, kind, seed) if kind else pixels)])


def papers(given):
    """Each page gets its own paper of the kind."""
    pages, calibration = grey_pairs(given), without(given, "iam")
    plain = kept(given, _on_paper, [(page, "", 0) for page in pages])
    usual = rates(decisions(plain, plain, pages, calibration), pages)
    row("plain", *usual[:2], usual[0], usual[3])
    for kind in PAPERS:
        changed = kept(given, _on_paper, [(page, kind, n) for n, page in enumerate(pages)])
        one, both = (
            rates(decisions(changed, other, pages, calibration), pages) for other in (plain, changed)
        )
        row(kind, *one[:2], both[0], both[3])


def doubts(given):
    """On pages that are handwriting."""
    for name in sorted(path.parent.name for path in given.corpus.glob("*/pages.tsv")):
        pages = unseen(given, name)
        row(name, len(pages), sum(bool(read_ink(page, given.cache).doubts) for page in pages))


if __name__ == "__main__":
    run(__doc__, headers, papers, doubts)
