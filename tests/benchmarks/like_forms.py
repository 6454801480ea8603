"""Like forms and hands in a case of 50 pages: `python -m tests.benchmarks.like_forms CORPUS/iam`.

Each page is another writer's, which is the slowest. All are read first, as they are for the matrix.
"""

import sys
from pathlib import Path

from samehand.cases.case import Case
from samehand.cases.hands import hands_in
from samehand.cases.like_forms import example_on, form_pixels, ranges_of
from samehand.cases.reader import Reader
from samehand.corpus import read_corpus
from samehand.scans.read import read_scan
from tests.benchmarks.figures import show

PAGES = 50
WORD = 300
"""Pixels."""
DIARY = 10
"""Pages."""


def main(folder):
    first, *known = [page for page in read_corpus(folder) if page.path.suffix == ".jpg"][:PAGES]
    case, reader = Case().with_scan(read_scan(first.path), "questioned"), Reader()
    for page in known:
        case = case.with_scan(read_scan(page.path), "known", writer=page.name)
    page = case.pages[0]
    line = reader.ink(page).lines[1].box
    reader.indexed(case.pages)
    for name, width in ("letter", WORD // 6), ("word", WORD):
        box = line._replace(width=width)
        ranges = show(
            f"Like forms of a {name}", lambda box=box: ranges_of(case, example_on(page, box, reader), reader)
        )
    show("Their pictures", lambda: [form_pixels(form, 0.5) for each in ranges for form in each.forms], 1)
    show(f"The hands of {DIARY} pages", lambda: hands_in(case.pages[-DIARY:], reader), 1)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
