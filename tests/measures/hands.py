"""The figures on hands in docs/figures.md: python -m tests.measures.hands CORPUS CACHE PART...

Every page goes through a file. The added ink keeps its own size and pen, unless a row says "matched": then it
is scaled to the page's size of writing, and all is made bitonal.
"""

from itertools import combinations

import cv2
import numpy as np

from samehand.calibration.metrics import mean_figures
from samehand.corpus import read_ink
from samehand.ink.anchoring import from_scan
from samehand.ink.description import described
from samehand.ink.reading import read_page
from samehand.measurement.page_hands import across_pages, hands_on, lines_by_hand
from samehand.scans.read import scan_from_bytes
from samehand.scans.write import png_bytes
from tests.measures.judging import grey_pairs, kept, pixels_of, row, run, through_a_file, unseen

LINE, WORDS = 30, 13
"""Characters. Three words of `iam` have about 13."""
SPACE = 40
OTHER_SETS = "csafe", "copiste", "icdar2013", "khatt"


def _share(outcomes, pages):
    """In percent, with its interval over writers."""
    writers = np.unique([page.writer for page in pages], return_inverse=True)[1]
    (figure,) = mean_figures(np.array(outcomes, np.float32)[:, None], writers, writers)
    rate = figure.rate
    return f"{100 * rate.rate:.0f} ({100 * rate.low:.0f}–{100 * rate.high:.0f})"


def _gaps(line):
    """The middle and the width of each."""
    edges = np.flatnonzero(np.diff(~line.mask.any(axis=0), prepend=False, append=False)).reshape(-1, 2)
    return edges.sum(axis=1) // 2, edges[:, 1] - edges[:, 0]


def _between_words(line, column):
    """The gap between two words that is nearest to a column, or the line's end."""
    middles, widths = _gaps(line)
    cuts = np.append(middles[widths >= np.quantile(np.append(widths, 0), 0.7)], line.box.width)
    return int(cuts[np.abs(cuts - column).argmin()])


def _fuller(ink, random):
    counts = np.array([described(line).characters for line in ink.lines])
    return ink.lines[
        random.choice(np.flatnonzero(counts >= min(np.median(counts[counts > 0]), counts.max())))
    ]


def _words(ink, characters, size, random):
    """A picture of about so many characters from the start of a line, continued from others if need be."""
    parts = []
    while characters > 3:
        line = _fuller(ink, random)
        width = _between_words(line, line.box.width * characters / described(line).characters)
        characters -= described(line).characters * width / line.box.width
        parts.append((line.grey[:, :width], round(np.nonzero(line.mask[:, :width])[0].mean())))
    reach = max(max(middle, len(grey) - middle) for grey, middle in parts)
    picture = np.hstack(
        [
            np.pad(grey, ((reach - middle, reach + middle - len(grey)), (0, SPACE)), constant_values=255)
            for grey, middle in parts
        ]
    )
    scale = size / described(line).course.size if size else 1
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR)


def with_added(host, donor, characters, inside, matched, seed):
    """The host's ink with the donor's put in, as a line or inside one. Also the added pixels."""
    random = np.random.default_rng(seed)
    line, page = _fuller(host, random), host.picture()
    words = _words(donor, characters, described(line).course.size * matched, random)
    (x, y, _, height), (tall, wide) = line.box, words.shape
    page = np.pad(page, ((tall, 2 * tall), (0, wide + SPACE)), constant_values=255)
    y += tall
    own = page[y : y + height, x:]
    if inside:
        cut = _between_words(line, line.box.width * random.uniform(0.2, 0.8))
        moving = line.grey[:, cut:]
        own[:, cut : line.box.width][moving < 255] = 255
        place = own[:, cut + wide + SPACE // 2 :][:, : moving.shape[1]]
        np.minimum(place, moving, out=place)
        x, y = x + cut + SPACE // 2, y + round(described(line).course.middle[cut - 1]) - tall // 2
    else:
        page[:] = 255
        for other in host.lines:
            place = page[other.box.moved(0, tall * (1 + (other.box.y > line.box.y))).slices]
            np.minimum(place, other.grey, out=place)
        y += height
    added = np.full_like(page, 255)
    added[y : y + tall, x : x + wide] = words
    page = np.minimum(page, added)
    if matched:
        page = cv2.threshold(page, 180, 255, cv2.THRESH_BINARY)[1]
    return page, added < 128


def _found(host, donor, cache, *how):
    """Whether a hand other than the main one has most of the added ink, and whether there are just two."""
    pixels, added = with_added(*(read_ink(page, cache, true_count=False) for page in (host, donor)), *how)
    reading = read_page(scan_from_bytes("page.png", png_bytes(pixels, 300)))
    size = reading.ink.shape[::-1]
    added = (
        cv2.warpPerspective(added.view(np.uint8), from_scan(reading.page), size, flags=cv2.INTER_NEAREST) > 0
    )
    hands = lines_by_hand(reading.ink)
    held = np.array([sum(np.count_nonzero(added[e.box.slices] & e.mask) for e in lines) for lines in hands])
    return bool(held.argmax() and held.max() > held.sum() / 2), len(hands) == 2


def added(given):
    """Found: a hand other than the main one holds most of the added ink. Exactly: there is no third hand."""
    pages = grey_pairs(given)[: given.pages]
    donors = pages[2:] + pages[:2]
    row("Added", "Pages", "Found, %", "Exactly, %")
    for name, *how in (
        ("a line of 30 characters", LINE, False, False),
        ("the same, matched", LINE, False, True),
        ("three words as a line", WORDS, False, False),
        ("three words inside a line", WORDS, True, False),
    ):
        jobs = [(*pair, given.cache, *how, n) for n, pair in enumerate(zip(pages, donors, strict=True))]
        found, two = np.array(kept(given, _found, jobs)).T
        row(name, len(pages), _share(found, pages), _share(found & two, pages))


def _hands(page):
    return hands_on(through_a_file(pixels_of(page), page.dpi or 300))


def whole(given):
    """Pages by one hand on which one hand is found."""
    row("Set", "Pages", "Whole, %")
    sets = {"iam": grey_pairs(given)} | {name: unseen(given, name) for name in OTHER_SETS}
    for name, pages in sets.items():
        pages = pages[: given.pages]
        found = kept(given, _hands, [(page,) for page in pages])
        row(f"`{name}`", len(pages), _share([len(each.hands) == 1 for each in found], pages))


def pages(given):
    """Two pages whose main hands get one number."""
    scans = grey_pairs(given)[: given.pages]
    found = kept(given, _hands, [(page,) for page in scans])
    row("Two pages by", "Pairs", "One hand, %")
    for name, same in ("one writer", True), ("two writers", False):
        pairs = [
            (a, b)
            for a, b in combinations(range(len(scans)), 2)
            if (scans[a].writer == scans[b].writer) == same
        ]
        pairs = pairs[:: 1 + len(pairs) // 2000]
        numbers = [across_pages([found[a], found[b]]) for a, b in pairs]
        row(name, len(pairs), _share([a[0] == b[0] for a, b in numbers], [scans[a] for a, _ in pairs]))


if __name__ == "__main__":
    run(__doc__, added, whole, pages)
