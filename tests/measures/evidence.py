"""The figures of docs/validation.md: python -m tests.measures.evidence CORPUS CACHE [PART...]"""

import sys
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, permutations
from pathlib import Path

import cv2
import numpy as np
from samehand.calibration.judging import Judge
from samehand.calibration.measuring import AMOUNTS, WHOLE, Plan
from samehand.calibration.pool import Pool
from samehand.evidence.described import describe_known, describe_questioned, line_up

from samehand.calibration import shipped
from samehand.calibration.calibrate import PLAN, at_most, fit_calibrations, measured_pool
from samehand.calibration.validate import CONDITIONS, judge_condition, row_of
from samehand.corpus import read_corpus, read_ink
from samehand.evidence.calibration import shipped_calibration
from samehand.evidence.compare import compare
from samehand.evidence.limits import Limits
from samehand.evidence.reliability import reliability_at
from samehand.evidence.ruling import judge
from samehand.ink.reading import ink_from_pixels, read_page
from samehand.ink.wipe import wipe
from samehand.methods import NAMES
from samehand.scans.folders import scans_below
from samehand.scans.read import decode, read_scan, scan_from_bytes
from samehand.scans.write import png_bytes
from samehand.simulation.papers import PAPERS, with_paper
from samehand_app.report.validation_words import condition
from tests.evidence.inks import rescanned, spliced
from tests.scans.savings import SAVINGS

CORPUS, CACHE = map(Path, sys.argv[1:3])
PAGE = WHOLE, WHOLE, False
SOME = PAGE, (AMOUNTS.index(49), WHOLE, False), (AMOUNTS.index(16), WHOLE, False), (3, 3, False)


def pool_of(pages, plan=PLAN, methods=()):
    return measured_pool(pages, methods, plan, CACHE)


@cache
def without(corpus, method="default"):
    """The shipped fit, but for one set."""
    pool = pool_of([page for page in shipped.latin_pages(CORPUS) if page.corpus != corpus], methods=[method])
    further = pool_of(shipped.training_pages(CORPUS), shipped.FURTHER_PLAN)
    return next(
        fit_calibrations(pool, [method], f"all but {corpus}", background=shipped.OPEN_SETS, further=further)
    )


def table(title, pool, calibration, conditions, seeds):
    print(f"\n{title}: {pool.writer_count} writers, {pool.repeat_writers} with several pages")
    judging = Judge(pool, calibration)
    for each in conditions:
        judged = judge_condition(judging, *each, seeds)
        row = row_of(judging, judged, *each, Limits())
        rates = row.false_same, row.stated.false_same, row.false_different, row.stated.false_different
        print(
            f"{condition(row):30} Cllr {row.cllr.rate:.3f} ({row.cllr.low:.3f}-{row.cllr.high:.3f})",
            f"least {row.least_cllr:.3f} EER {row.equal_error:.2%}",
            f"right {row.right:.1%} away {row.turned_away:.2%}",
            "false same, stated; false different, stated:",
            *(f"{r.rate * 100:.2f} ({r.low * 100:.2f}-{r.high * 100:.2f})" for r in rates),
            f"undecided {row.inconclusive.rate:.1%}, stated {row.stated.inconclusive.rate:.1%}",
            f"({row.stated.inconclusive.low:.1%}-{row.stated.inconclusive.high:.1%})",
        )
        if each == PAGE:
            print(f"{'':30} away for", causes(judging, judged.trials))


def causes(judging, trials):
    sides = {"doubts": judging.pool.doubtful, "unfamiliar": judging.unfamiliar}
    found = {name: rows[trials.questioned] | rows[trials.known] for name, rows in sides.items()}
    found |= judging.clashes(trials)._asdict() | {
        "both unusual": judging.both_unusual(trials),
        "two hands": judging.two_hands(trials.questioned),
    }
    return {name: f"{np.average(pairs, weights=trials.weights):.2%}" for name, pairs in found.items()}


def latin(corpus):
    return [page for page in shipped.latin_pages(CORPUS) if page.corpus == corpus]


def iam():
    pool = pool_of(latin("iam"), Plan(10, 1, "judging"))
    table("iam, calibrated without it", pool, without("iam"), CONDITIONS, 10)
    later = Pool([each for each in pool.pages if each.page.fold > 1])
    table("its folds 2 to 4", later, without("iam"), SOME, 10)
    table("iam, shipped, which was fitted on it", pool, shipped_calibration(), SOME, 10)


def icdar():
    pool = pool_of(latin("icdar2013"), Plan(3, 1, "judging"))
    conditions = (*SOME, (WHOLE, WHOLE, True))
    table("icdar2013 in English, calibrated without it", pool, without("icdar2013"), conditions, 3)


def hinge():
    pool = pool_of(latin("iam"), methods=["hinge"])
    table("Hinge on iam, calibrated without it", pool, without("iam", "hinge"), SOME, 3)


def methods():
    print("\nThe shipped calibrations, cross-validated, with changed pens: a page, then 25 characters")
    for method in NAMES:
        calibration = shipped_calibration(method)
        tables = calibration.fitted.tables
        print(f"{method:11} ratios {10 ** tables.bounds[-1, -1]}", end=" ")
        for amount in WHOLE, AMOUNTS.index(25):
            stated = reliability_at(calibration, tables.amounts[amount], tables.amounts[-1])
            rates = stated.false_same, stated.false_different, stated.inconclusive
            print(f"| EER {tables.equal_error[amount, -1]:.1%}", *(f"{r.rate:.2%}" for r in rates), end=" ")
        grid = [reliability_at(calibration, a, b) for a in tables.amounts for b in tables.amounts]
        print(f"| most false same {max(each.false_same.rate for each in grid):.2%}")


def scripts():
    greek = [page for page in read_corpus(CORPUS / "icdar2013") if page.path.stem[-1] in "34"]
    table(
        "Greek, calibrated without icdar2013",
        pool_of(greek, Plan(1, 0, "judging")),
        without("icdar2013"),
        SOME,
        1,
    )
    table("Greek, shipped", pool_of(greek, Plan(1, 0, "judging")), shipped_calibration(), SOME, 1)
    pool = pool_of(at_most(read_corpus(CORPUS / "arabic"), 3), methods=["hinge"])
    for method in "default", "hinge":
        table(f"arabic, shipped {method}", pool, shipped_calibration(method), SOME, 3)
    later = Pool([each for each in pool.pages if each.page.fold > 1])
    table("its folds 2 to 4", later, shipped_calibration(), SOME, 3)
    halves = (Pool([p for p, w in zip(pool.pages, pool.writers, strict=True) if w % 2 == n]) for n in (0, 1))
    calibration = next(fit_calibrations(next(halves), ["default"], "half of arabic"))
    table("arabic, calibrated on the other half", next(halves), calibration, SOME, 3)


@cache
def iam_pairs(count=40):
    pages = defaultdict(list)
    for page in latin("iam"):
        if page.path.suffix == ".jpg":
            pages[page.writer].append(page)
    return [own[:2] for own in pages.values() if len(own) > 1][:count]


@cache
def ink(page):
    return read_ink(page, CACHE, true_count=False)


def decisions(title, questioned, known, calibration):
    """Each questioned writing against each known one; those of one number share a writer."""
    lineup = line_up([describe_known([each], calibration) for each in known])
    counts = Counter(), Counter()
    for mine, each in enumerate(questioned):
        verdicts = judge(describe_questioned([each], calibration), lineup, calibration)
        for theirs in range(len(known)):
            row = verdicts.row(theirs)
            counts[mine != theirs]["away" if row.log10_lr is None else row.decision] += 1
    right = (counts[0]["same"] / counts[0].total() + counts[1]["different"] / counts[1].total()) / 2
    print(f"{title}: right {right:.1%}; one writer {dict(counts[0])}; two {dict(counts[1])}")


def through_a_file(pixels):
    return read_page(scan_from_bytes("page.png", png_bytes(pixels, 300))).ink


def snippets():
    """Cut out and read as files, so that count, scale and lines come from the snippet alone."""
    print()
    known = [ink(pair[1]) for pair in iam_pairs()]
    for characters in 49, 16, 8:
        cut = []
        for seed, (page, _) in enumerate(iam_pairs()):
            kept = wipe(read_ink(page, CACHE), characters, seed)
            rows, columns = np.nonzero(kept.mask())
            box = kept.picture()[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
            cut.append(through_a_file(np.pad(box, 40, constant_values=255)))
        decisions(f"Snippets of {characters}", cut, known, without("iam"))


def ruled():
    print()
    decisions(
        "Plain paper", *zip(*(map(ink, pair) for pair in iam_pairs()), strict=True), shipped_calibration()
    )
    papers = [kind for kind in PAPERS if "ruled" in kind or "squared" in kind]
    sides = [
        [
            through_a_file(
                with_paper(decode(read_scan(page.path), 1).pixels, papers[n % len(papers)], 2 * n + side)
            )
            for side, page in enumerate(pair)
        ]
        for n, pair in enumerate(iam_pairs())
    ]
    decisions("Ruled and squared paper", *zip(*sides, strict=True), shipped_calibration())


def spoiled():
    """Kinds of page that took no part in the design of the checks."""
    print()

    def struck_through(page, random):
        picture = ink(page).picture()
        for x, y, width, height in (line.box for line in ink(page).lines):
            steps = np.arange(x, x + width, 25)
            zigzag = y + height / 2 + 20 * (-1) ** np.arange(len(steps)) + random.normal(0, 6, len(steps))
            cv2.polylines(picture, [np.column_stack([steps, zigzag]).astype(np.int32)], False, 60, 4)
        return through_a_file(picture)

    def overwritten(page, random):
        picture = ink(page).picture()
        return through_a_file(np.minimum(picture, np.roll(picture, random.integers(15, 30, 2), (0, 1))))

    random = np.random.default_rng(0)
    for spoil in struck_through, overwritten:
        sides = zip(*([spoil(page, random) for page in pair] for pair in iam_pairs()[:20]), strict=True)
        decisions(spoil.__name__, *sides, shipped_calibration())
    faxes = [
        read_page(scan_from_bytes("fax.tif", SAVINGS["fax"](ink(page).picture()))).ink
        for page, _ in iam_pairs()[:20]
    ]
    decisions(
        "A fax against a scan", faxes, [ink(pair[1]) for pair in iam_pairs()[:20]], shipped_calibration()
    )


def messy():
    print()
    inks = [read_page(read_scan(path)).ink for path in scans_below(CORPUS / "messy")]
    for method in NAMES:
        calibration = shipped_calibration(method)
        sides = [
            [describe([each], calibration) for each in inks]
            for describe in (describe_questioned, describe_known)
        ]
        rows = {
            (inks[a].file, inks[b].file): judge(sides[0][a], line_up([sides[1][b]]), calibration)
            .row(0)
            .decision
            for a, b in permutations(range(len(inks)), 2)
        }
        print("messy", method, dict(Counter(rows.values())), [pair for pair in rows if rows[pair] == "same"])
        if method == "default":
            for each, side in zip(inks, sides[0], strict=True):
                print(
                    "  ", each.file, round(each.characters.count), side.kind, [f[-60:] for f in side.faults]
                )


def sittings():
    """Real changes of sitting and pen, which the calibration mostly lacks."""
    print()
    calibration = without("icdar2013")
    pages = [page for page in read_corpus(CORPUS / "csafe") if page.writer in ("w0001", "w0002")]
    for title, chosen in ("csafe", pages), ("peraire", read_corpus(CORPUS / "peraire")):
        sides = {page: describe_known([ink(page)], calibration) for page in chosen}
        counts = defaultdict(Counter)
        for first, second in combinations(chosen, 2):
            row = judge(sides[first], line_up([sides[second]]), calibration).row(0)
            kind = "one sitting" if first.sitting == second.sitting else "two sittings"
            counts[kind if first.writer == second.writer else "two writers"][row.decision] += 1
        print(title, {kind: dict(count) for kind, count in counts.items()})


def checks():
    print()
    calibration, pairs, caught = without("iam"), iam_pairs(), defaultdict(list)

    def says(questioned, known, words):
        found = compare(questioned, known, calibration=calibration)
        return any(words in reason for reason in found.reasons)

    for n, pair in enumerate(pairs):
        (page, again), other = map(ink, pair), ink(pairs[n - 1][0])
        lines = min(len(page.lines), len(other.lines))
        for name, chosen in {
            "half": range(lines // 2),
            "alternate": range(0, lines, 2),
            "one line": [1],
        }.items():
            caught[f"two hands, {name}"].append(says([spliced(page, other, chosen)], [again], "two hands"))
        caught["two hands, pages"].append(says([page, other], [again], "two hands"))
        caught["two pages of one hand taken for two"].append(says([page, again], [other], "two hands"))
        samples = describe_known([page, other, again], calibration).side.samples
        caught["stray found"].append([sample.stray for sample in samples] == [False, True, False])
        caught["own sample called stray"].append(
            describe_known([page, again], calibration).side.samples[0].stray
        )
        for characters in 8, 16:
            caught[f"copy, wiped to {characters}"].append(
                says([wipe(page, characters, n)], [page], "same writing")
            )
        if n % 2:
            crop = rescanned(page.picture()[:, : page.shape[1] // 2], degrees=n % 9 - 4, scale=0.8 + n / 100)
            caught["copy, cropped, turned, rescaled"].append(
                says([ink_from_pixels(crop, "copy")], [page], "same writing")
            )
    for name, found in caught.items():
        print(f"{name}: {sum(found)} of {len(found)}")


if __name__ == "__main__":
    PARTS = iam, icdar, hinge, methods, scripts, snippets, ruled, spoiled, messy, sittings, checks
    for part in PARTS:
        if part.__name__ in sys.argv[3:] or not sys.argv[3:]:
            part()
            sys.stdout.flush()
