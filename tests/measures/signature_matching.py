"""Measures the signature matcher. Its constants were chosen on folds 0 and 1.

python -m tests.measures.signature_matching CORPUS PART... [--folds 2 3 4] [--writers N]
"""

import argparse
import csv
import time
from collections import defaultdict
from functools import cache
from itertools import combinations
from pathlib import Path

import cv2
import numpy as np
from scipy.stats import spearmanr

from samehand.corpus import by_writer, read_corpus
from samehand.ink.lines import find_lines
from samehand.ink.strokes.paper import darkness_of, marked_pixels
from samehand.methods.signatures import (
    Specimens,
    complexity,
    find_signatures,
    is_tracing,
    same_name,
    shape_of,
)
from samehand.methods.signatures.tracing import departure
from samehand.scans.read import decode, read_scan
from tests.methods.signatures.drawing import cropped, owners, rescanned, sheet_of, traced, with_pen

SETS = ("dutch", "cedar", "hindi")
COUNTS = (1, 2, 3, 6, 12)
DRAWS, STRANGERS, SPECK = 6, 6, 12
COPY = 0.025
"""The departure under which two files of a set are one signature. Only the first is used."""


def mask_of(path):
    raster = decode(read_scan(path))
    grey = raster.pixels if raster.pixels.ndim == 2 else cv2.cvtColor(raster.pixels, cv2.COLOR_RGB2GRAY)
    marked = marked_pixels(darkness_of(grey), raster.bitonal)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(marked.view(np.uint8))
    return marked & (stats[:, cv2.CC_STAT_AREA] >= SPECK)[labels]


class Writer:
    def __init__(self, name, pages):
        self.set, self.masks, self.shapes = name, defaultdict(list), defaultdict(list)
        self.copies = 0
        for page in pages:
            shape = shape_of(mask := cropped(mask_of(page.path)))
            if page.authorship == "genuine" and any(
                departure(shape, s) < COPY for s in self.shapes["genuine"]
            ):
                self.copies += 1
                continue
            self.masks[page.authorship].append(mask)
            self.shapes[page.authorship].append(shape)
        self.genuine, self.forged = self.shapes["genuine"], self.shapes["forged"]


@cache
def writers_of(corpus, name, folds, most=None):
    pages = [page for page in read_corpus(corpus / f"signatures-{name}") if page.fold in folds]
    return [Writer(name, own) for own in list(by_writer(pages).values())[:most]]


def draws(genuine, count):
    """Specimens, and the genuine signatures left. With only 12 in all, 11 stand in for 12."""
    random = np.random.default_rng(count)
    count = min(count, len(genuine) - 1)
    for _ in range(DRAWS if len(genuine) - count > 2 else 2 * DRAWS):
        order = [genuine[index] for index in random.permutation(len(genuine))]
        yield Specimens(order[:count]), order[count:]


def equal_error(genuine, others):
    """Per cent, from a list of distances for each writer. Writers weigh alike, under one threshold."""
    limits = np.sort(np.concatenate(genuine))
    return 100 * np.maximum(1 - accepted(genuine, limits), accepted(others, limits)).min()


def accepted(distances, limits):
    return np.mean([np.searchsorted(np.sort(own), limits, "right") / len(own) for own in distances], axis=0)


def errors(writers, _):
    found = defaultdict(list)
    for writer in writers:
        others = [other for other in writers if other.set == writer.set and other is not writer]
        chosen = np.random.default_rng(len(found[1, "genuine"])).permutation(len(others))[:STRANGERS]
        strangers = [others[index].genuine[0] for index in chosen]
        for count in COUNTS:
            trials = list(draws(writer.genuine, count))
            found[count, "genuine"].append([s.distance(q) for s, rest in trials for q in rest])
            for kind, shapes in (("forged", writer.forged), ("strangers", strangers)):
                found[count, kind].append([s.distance(q) for s, _ in trials for q in shapes])

    def among(count, chosen):
        return [[found[count, kind][n] for n in chosen] for kind in ("genuine", "forged", "strangers")]

    print("Per cent. The limit lets 0.5% of the other two sets' forgeries through.")
    print("set, n: EER forged [90%], strangers; limit: genuine, forged, strangers under it")
    random = np.random.default_rng(0)
    for name in SETS:
        own = [n for n, writer in enumerate(writers) if writer.set == name]
        for count in COUNTS:
            genuine, forged, strangers = among(count, own)
            again = [equal_error(*among(count, random.choice(own, len(own)))[:2]) for _ in range(60)]
            rest = among(count, [n for n in range(len(writers)) if n not in own])[1]
            limit = np.quantile(np.concatenate(rest), 0.005)
            print(
                f"{name} ({len(own)}), {count}: {equal_error(genuine, forged):.1f}",
                f"{np.quantile(again, (0.05, 0.95)).round(1)}, {equal_error(genuine, strangers):.2f};",
                f"{limit:.2f}:",
                *(f"{100 * accepted(each, limit):.2f}" for each in (genuine, forged, strangers)),
            )
    for count in COUNTS:
        genuine, forged, strangers = among(count, range(len(writers)))
        half = np.median(np.concatenate(genuine))
        passed = (f"{100 * accepted(each, half):.2f}" for each in (forged, strangers))
        print(
            f"all, {count}: EER {equal_error(genuine, forged):.1f}; under the genuine median {half:.2f}:",
            *passed,
        )
    level = np.array([np.median([complexity(shape) for shape in writer.genuine]) for writer in writers])
    own_errors = [equal_error(*among(6, [n])[:2]) for n in range(len(writers))]
    print(f"complexity against a writer's EER with 6: Spearman {spearmanr(level, own_errors).statistic:.2f}")
    for third in np.array_split(np.argsort(level), 3):
        print(
            f"  {level[third].min():.0f} to {level[third].max():.0f}: {equal_error(*among(6, third)[:2]):.1f}"
        )


def changes(writers, _):
    print("6 specimens: EER in each set, and the median distance of genuine and forged signatures")
    for name, change, both in (
        ("as scanned", lambda mask: mask, False),
        ("centre lines, both sides", lambda mask: with_pen(mask, 1), True),
        ("questioned in a 0.75 mm pen", lambda mask: with_pen(mask, 9), False),
        ("questioned at 0.4", lambda mask: rescanned(mask, scale=0.4), False),
        ("questioned at 2.5", lambda mask: rescanned(mask, scale=2.5), False),
        ("questioned turned 8 degrees", lambda mask: rescanned(mask, 8), False),
    ):
        genuine, forged = defaultdict(list), defaultdict(list)
        for writer in writers:
            masks = writer.masks["genuine"]
            known = Specimens(shape_of(change(mask) if both else mask) for mask in masks[::2][:6])
            for found, questioned in ((genuine, masks[1::2]), (forged, writer.masks["forged"])):
                found[writer.set].append([known.distance(shape_of(change(mask))) for mask in questioned])
        medians = (
            np.median([d for own in each.values() for row in own for d in row]) for each in (genuine, forged)
        )
        print(
            name, *(f"{equal_error(genuine[s], forged[s]):.1f}" for s in SETS), *(f"{m:.2f}" for m in medians)
        )


def phrases(corpus, folds, length):
    """Pairs of pieces, so many pixels long, of different lines of one page."""
    boxes = defaultdict(list)
    with (corpus / "iam" / "lines.tsv").open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            boxes[row["file"]].append([int(row[key]) for key in ("x", "y", "width", "height")])
    for page in [page for page in read_corpus(corpus / "iam") if page.fold in folds and boxes[page.name]][
        ::3
    ][:30]:
        mask = mask_of(page.path)
        pieces = [
            mask[y : y + tall, x : x + length] for x, y, wide, tall in boxes[page.name][:6] if wide > 600
        ]
        yield from combinations(map(shape_of, pieces), 2)


def names(writers, options):
    for name, pairs in {
        "genuine": [pair for w in writers for pair in combinations(w.genuine[:6], 2)],
        "imitations": [pair for w in writers for pair in zip(w.genuine, w.forged, strict=False)],
        "strangers": [(a.genuine[0], b.genuine[0]) for a, b in combinations(writers, 2) if a.set == b.set],
        "5 cm phrases by one hand": list(phrases(options.corpus, options.folds, 600)),
        "2 cm words by one hand": list(phrases(options.corpus, options.folds, 240)),
    }.items():
        print(f"same name, {name}: {np.mean([same_name(*pair) for pair in pairs]):.1%} of {len(pairs)}")


def tracings(writers, _):
    for kind, pairs in {
        "genuine": [pair for w in writers for pair in combinations(w.genuine, 2)],
        "forged": [(a, b) for w in writers for a in w.genuine[:4] for b in w.forged],
    }.items():
        print(f"{kind} pairs called tracings: {sum(is_tracing(*pair) for pair in pairs)} of {len(pairs)}")
    print(
        "files left out as copies:", {name: sum(w.copies for w in writers if w.set == name) for name in SETS}
    )
    random = np.random.default_rng(0)
    for wobble in (0, 0.15, 0.3, 0.5):
        found = []
        for writer in writers:
            mask = writer.masks["genuine"][0]
            copy = traced(mask, wobble, random) if wobble else mask
            copy = rescanned(copy, random.uniform(-180, 180), np.exp(random.uniform(-0.9, 0.9)))
            found.append(is_tracing(writer.genuine[0], shape_of(copy)))
        print(f"found at any size and turn, with a wobble of {wobble} mm: {np.mean(found):.0%}")


def sheets(writers, _):
    random = np.random.default_rng(0)
    for name, count, columns, across, down, mixed in (
        ("one signature", 1, 1, 0, 0, False),
        ("grid", 9, 3, 2, 0.8, False),
        ("tight grid", 9, 3, 0.8, 0.2, False),
        ("column", 6, 1, 0, 0.3, False),
        ("contract, side by side", 2, 2, 2.5, 0, True),
        ("contract, one above another", 3, 1, 0, 0.8, True),
    ):
        right, start = [], time.process_time()
        for number in range(len(writers)):
            signers = [writers[number - n * mixed] for n in range(count)]
            for take in range(4 if count == 1 else 1):
                scale = np.exp(random.uniform(-0.7, 0.4))
                masks = [rescanned(w.masks["genuine"][n + take], 0, scale) for n, w in enumerate(signers)]
                sheet = sheet_of(masks, columns, across, down)
                lines = find_lines(sheet > 0, np.where(sheet, np.uint8(0), np.uint8(255)))
                given = np.zeros_like(sheet)
                for line in lines:
                    given[line.box.slices][line.mask] = sheet[line.box.slices][line.mask]
                right.append(owners(find_signatures(lines), given) == list(range(count)))
        each = (time.process_time() - start) / len(right)
        print(f"{name}: {np.mean(right):.0%} of {len(right)} pages wholly right, {each:.2f} s each")


def places(writers, _):
    counts = defaultdict(list)
    for writer in writers:
        known, rest = next(draws(writer.genuine, 6))
        for kind, shapes in (("genuine", rest[:4]), ("forged", writer.forged[:4])):
            counts[kind] += [len(known.outside_range(shape)) for shape in shapes]
    for kind, found in counts.items():
        print(f"places, {kind}: median {np.median(found)}, none in {np.mean(np.equal(found, 0)):.0%}")


def disguise(_, options):
    for writer in writers_of(options.corpus, "latrobe", (0, 1, 2, 3, 4)):
        trials = list(draws(writer.genuine, 6))
        genuine = [s.distance(q) for s, rest in trials for q in rest]
        print(f"{len(writer.genuine)} genuine: quartiles {np.quantile(genuine, (0.25, 0.5, 0.75)).round(2)}")
        for kind in ("forged", "disguised"):
            found = [s.distance(q) for s, _ in trials for q in writer.shapes[kind]]
            print(
                f"  {len(writer.shapes[kind])} {kind}: {np.quantile(found, (0.25, 0.5, 0.75)).round(2)},",
                f"under 1: {np.mean(np.less(found, 1)):.1%}, EER {equal_error([genuine], [found]):.1f}",
            )


def speed(writers, _):
    spent = defaultdict(list)

    def timed(name, work, *given):
        start = time.process_time()
        result = work(*given)
        spent[name].append(1000 * (time.process_time() - start))
        return result

    last = writers[-1].genuine[0]
    for writer in writers[::4]:
        # One pixel more makes shapes that no cache has seen.
        masks = [np.pad(mask, 1) for mask in [*writer.masks["genuine"][:12], writer.masks["forged"][0]]]
        *known, questioned = (timed("shape_of", shape_of, mask) for mask in masks)
        timed("the first distance from 12", Specimens(known).distance, questioned)
        timed("outside_range", Specimens(known).outside_range, questioned)
        for shape in known:
            timed("is_tracing", is_tracing, shape, questioned)
            timed("same_name, strangers", same_name, shape, last)
        last = questioned
    for name, times in spent.items():
        print(f"{name}: median {np.median(times):.2f} ms, at most {max(times):.1f}")


PARTS = {part.__name__: part for part in (errors, changes, names, tracings, sheets, places, disguise, speed)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    parser.add_argument("--folds", nargs="+", type=int, default=(0, 1))
    parser.add_argument("--writers", type=int, help="at most so many of each set")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    writers = [
        w for name in SETS for w in writers_of(options.corpus, name, tuple(options.folds), options.writers)
    ]
    for part in options.parts:
        PARTS[part](writers, options)


if __name__ == "__main__":
    main()
