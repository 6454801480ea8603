"""The figures on like forms in docs/figures.md: python -m tests.measures.like_forms CORPUS CACHE PART...

A character is clicked in its middle, and sought in 50 pages by several writers. The clicked one is no hit.
Only characters that occur more than 20 times in those pages are clicked.
"""

import csv
from collections import Counter

import numpy as np

from samehand.calibration.metrics import mean_figures
from samehand.ink.anchoring import from_scan
from samehand.ink.geometry import moved
from samehand.ink.reading import read_page
from samehand.measurement.like_forms import form_at, index_of, like_forms, same_place
from samehand.scans.read import scan_from_bytes
from samehand.scans.write import png_bytes
from tests.lettering import spaced_letters, synthetic_letters
from tests.measures.judging import kept, pixels_of, row, run, through_a_file, unseen

PAGES, HITS, CLICKS_A_PAGE, OFTEN = 50, 10, 4, 20
SYNTHETIC_WRITERS = range(200, 225)


def _of_corpus(page, text):
    ink = through_a_file(pixels_of(page))
    return index_of(ink), spaced_letters(ink, text), page.writer


def _of_synthetic(writer, seed):
    pixels, letters = synthetic_letters(writer, seed, 200)
    reading = read_page(scan_from_bytes("page.png", png_bytes(pixels, 300)))
    middles = moved(letters.middles, from_scan(reading.page))
    return index_of(reading.ink), letters._replace(middles=middles), str(writer)


def _clicks(pages, random):
    """Each click's writer, and its right hits: among all pages, and among those of the other writers."""
    indexes, letters, writers = zip(*pages, strict=True)
    counts = Counter("".join(each.text for each in letters))
    for number, (text, middles) in enumerate(letters):
        common = [n for n, each in enumerate(text) if each.isalnum() and counts[each] > OFTEN]
        others = [index * (writer != writers[number]) for index, writer in zip(indexes, writers, strict=True)]
        for n in random.permutation(common)[:CLICKS_A_PAGE]:
            example, right = form_at(indexes[number], *middles[n]), []
            for searched in indexes, others:
                hits = like_forms(example, searched, HITS + 1) if example else []
                hits = [hit for hit in hits if hit.page != number or not same_place(hit.box, example.box)]
                right.append(sum(letters[hit.page].nearest(hit.box) == text[n] for hit in hits[:HITS]))
            yield writers[number], *right


def _report(name, read):
    pages, random = [page for page in read if page[1]], np.random.default_rng(0)
    cases = np.array_split(np.arange(len(pages)), max(round(len(pages) / PAGES), 1))
    writers, among_all, among_others = zip(
        *(click for case in cases for click in _clicks([pages[n] for n in case], random)), strict=True
    )
    places = np.unique(writers, return_inverse=True)[1]
    shares = np.column_stack([among_all, among_others]).astype(np.float32) / HITS
    rates = [figure.rate for figure in mean_figures(shares, places, places)]
    cells = (f"{HITS * each.rate:.1f} ({HITS * each.low:.1f}–{HITS * each.high:.1f})" for each in rates)
    row(
        name,
        f"{len(pages)} of {len(read)}",
        len(writers),
        *cells,
        f"{100 * np.mean(shares[:, 0] >= 0.8):.0f}",
    )


def characters(given):
    """A page is left out if its gaps do not part it into its text's characters, in lines of equal length."""
    row(
        "Set",
        "Pages",
        "Clicks",
        "Right of the first 10",
        "In other writers' pages",
        "Clicks with 8 or more, %",
    )
    for name in "capitals", "numerals":
        with (given.corpus / name / "pages.tsv").open(encoding="utf-8") as table:
            texts = {each["file"]: each["text"] for each in csv.DictReader(table, delimiter="\t")}
        pages = unseen(given, name)[: given.pages]
        _report(f"`{name}`", kept(given, _of_corpus, [(page, texts[page.name]) for page in pages]))
    pages = [(writer, 2 * writer + n) for writer in SYNTHETIC_WRITERS for n in (0, 1)]
    _report("synthetic prose", kept(given, _of_synthetic, pages[: given.pages]))


if __name__ == "__main__":
    run(__doc__, characters)
