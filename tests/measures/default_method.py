"""What `samehand study` does not show of the default method. docs/model-card.md holds the figures.

python -m tests.measures.default_method CORPUS files|parts|sittings [--cache FOLDER]
"""

import argparse
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from samehand.evidence.described import describe_known, describe_questioned, line_up

from samehand.batch import in_parallel
from samehand.calibration.metrics import Pairs, equal_error_figure, writer_weights
from samehand.cases.page_images import ink_image
from samehand.corpus import read_corpus, read_ink
from samehand.evidence.calibration import shipped_calibration
from samehand.evidence.ruling import judge
from samehand.ink.reading import read_page
from samehand.ink.values import DPI, Box, Line
from samehand.ink.wipe import wipe
from samehand.methods import method_named
from samehand.scans.read import scan_from_bytes
from samehand.scans.write import png_bytes

SEEDS = 10
AMOUNTS = 16, 25
PARTS = {"network": [0], "outlines": [1], "path": [2], "both fragments": [1, 2], "all": [0, 1, 2]}


def iam_pages(corpus):
    """The grey pages of the writers who have several."""
    pages = [page for page in read_corpus(corpus / "iam") if page.path.suffix == ".jpg"]
    counts = Counter(page.writer for page in pages)
    return [page for page in pages if counts[page.writer] > 1]


def error(distances, pages):
    """The equal error rate over all pairs of two pages."""
    writers = np.unique([page.writer for page in pages], return_inverse=True)[1]
    pairs = Pairs.of(np.asarray(distances), writers, writers, ~np.eye(len(pages), dtype=bool))
    return equal_error_figure(pairs, writer_weights(writers.max() + 1))


def percent(figure):
    rate = figure.rate
    return f"{100 * rate.rate:.2f} ({100 * rate.low:.2f} to {100 * rate.high:.2f})"


def seed_for(page, repeat):
    return int.from_bytes(page.name.encode()) % 99_991 * SEEDS + repeat


def snippets(cache, page):
    """The page as known, and each wipe as questioned: in memory, and as the file that `wipe` writes."""
    calibration, ink = shipped_calibration("default"), read_ink(page, cache)
    described = {}
    for n in AMOUNTS:
        for repeat in range(SEEDS):
            wiped = wipe(ink, n, seed_for(page, repeat))
            read = read_page(scan_from_bytes("wiped.png", png_bytes(ink_image([wiped]), DPI))).ink
            described[n, "memory", repeat] = describe_questioned([wiped], calibration, thorough=False)
            described[n, "file", repeat] = describe_questioned([read], calibration, thorough=False)
    return describe_known([read_ink(page, cache, true_count=False)], calibration, thorough=False), described


def files(corpus, cache):
    pages, calibration = iam_pages(corpus), shipped_calibration("default")
    known, questioned = zip(*in_parallel(partial(snippets, cache), pages, ""), strict=True)
    lineup = line_up(known)
    for n in AMOUNTS:
        for way in ("memory", "file"):
            writings = [[each[n, way, repeat] for each in questioned] for repeat in range(SEEDS)]
            verdicts = [[judge(writing, lineup, calibration) for writing in row] for row in writings]
            # A snippet in which no ink is found counts as unlike every page.
            distances = np.nan_to_num([[each.distance for each in row] for row in verdicts], nan=2)
            scores = np.nan_to_num([[each.score for each in row] for row in verdicts], nan=-99)
            refused = np.mean([bool(writing.faults) for row in writings for writing in row])
            figures = percent(error(distances, pages)), percent(error(-scores, pages))
            print(
                f"{n} characters, {way}: distance {figures[0]}, score {figures[1]}, unsuitable {refused:.1%}"
            )


def widened(ink):
    """Four pixels wider, by a dilation: a change of pen that does not pass through the centre line."""
    tip = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
    masks = [cv2.dilate(np.pad(line.mask, 2).astype(np.uint8), tip) for line in ink.lines]
    return replace(ink, lines=tuple(Line(Box(0, 0, *m.shape[::-1]), m > 0, 255 - 255 * m) for m in masks))


def forms(cache, page):
    ink, method = read_ink(page, cache), method_named("default")
    inks = [ink, widened(ink), *(wipe(ink, 16, seed_for(page, repeat)) for repeat in range(SEEDS))]
    return [method.profile([each]) for each in inks]


def parts(corpus, cache):
    pages = iam_pages(corpus)
    profiles = np.array(list(in_parallel(partial(forms, cache), pages, ""))).swapaxes(0, 1)
    split = np.split(profiles, 3, axis=-1)
    for title, rows in {
        "page": slice(0, 1),
        "dilated page": slice(1, 2),
        "16 characters": slice(2, None),
    }.items():
        figures = {
            name: error(-sum(split[part][rows] @ split[part][0].T for part in chosen), pages)
            for name, chosen in PARTS.items()
        }
        for name, figure in figures.items():
            print(f"{title}, {name}: {percent(figure)}; over all parts {percent(figure - figures['all'])}")


def as_known(cache, pages):
    return describe_known([read_ink(page, cache) for page in pages], shipped_calibration("default"), False)


def sittings(corpus, cache):
    """Each page against every writer of the corpus, its own writer being known from another sitting alone."""
    sets = "csafe", "copiste", "peraire", "iam", "icdar2013", "arabic"
    by_writer = {}
    for page in (page for name in sets for page in read_corpus(corpus / name)):
        by_writer.setdefault((page.corpus, page.writer), []).append(page)
    calibration = shipped_calibration("default")
    everyone = dict(
        zip(by_writer, in_parallel(partial(as_known, cache), [*by_writer.values()], ""), strict=True)
    )
    for writer in (("csafe", "w0001"), ("csafe", "w0002"), ("peraire", "peraire")):
        others = [writing for name, writing in everyone.items() if name != writer]
        own, ranks, decisions = by_writer[writer], Counter(), Counter()
        for sitting in sorted({page.sitting for page in own}):
            lineup = line_up([as_known(cache, [page for page in own if page.sitting == sitting]), *others])
            for page in (page for page in own if page.sitting != sitting):
                verdicts = judge(
                    describe_questioned([read_ink(page, cache)], calibration), lineup, calibration
                )
                ranks[1 + int(np.sum(verdicts.score[1:] >= verdicts.score[0]))] += 1
                decisions[verdicts.row(0).decision] += 1
        print(f"{writer[1]} among {len(everyone)} writers: ranks {dict(ranks)}, decisions {dict(decisions)}")


if __name__ == "__main__":
    measures = {"files": files, "parts": parts, "sittings": sittings}
    parser = argparse.ArgumentParser()
    parser.add_argument("corpus", type=Path)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--cache", type=Path)
    arguments = parser.parse_args()
    measures[arguments.measure](arguments.corpus, arguments.cache)
