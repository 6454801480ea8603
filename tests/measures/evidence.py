"""The decisions' figures in docs/figures.md: python -m tests.measures.evidence CORPUS CACHE PART..."""

from collections import defaultdict

import numpy as np

from samehand.calibration.calibrate import measured_pages
from samehand.calibration.metrics import equal_error_rate
from samehand.calibration.shipped import PLAN, RECIPES, pages_of
from samehand.calibration.tables import kinds
from samehand.calibration.variants import WHOLE, jobs_for
from samehand.corpus import read_ink
from samehand.evidence.calibration import shipped_calibration
from samehand.evidence.compare import compare
from samehand.evidence.reliability import between, reliability_at
from samehand.evidence.verdicts import judge_all
from samehand.evidence.writing import Writing, line_up
from samehand.ink.reading import ink_from_pixels
from samehand.ink.wipe import wipe
from samehand.measurement.measuring import measure
from samehand.measurement.values import Item
from samehand.methods import NAMES
from samehand.simulation.pens import CHANGES, with_pen
from tests.evidence.inks import rescanned
from tests.measures.judging import (
    decisions,
    grey_pairs,
    kept,
    left_out,
    pixels_of,
    rates,
    rates_of,
    row,
    run,
    through_a_file,
    without,
)


def _cells(judged):
    trials, scored = judged.trials, ~np.isnan(judged.scores)
    both = len(np.unique(trials.same[scored])) == 2
    error = f"{100 * equal_error_rate(*kinds(judged, -judged.scores)):.1f}" if both else ""
    return *rates_of(judged.decisions, trials.questioned, trials.known, trials.same), error


def _sets(given, signatures):
    for population in left_out(given):
        trials = population.judged.trials
        if ("imitations" in population.name) == signatures:
            print(population.name)
            for number in np.unique(trials.sets):
                chosen = (trials.sets == number) & (signatures or trials.samples == 1)
                yield population.sets[number], population.judged.take(chosen)


def sets(given):
    """Whole pages as they were written, and the most false "same" at any two amounts."""
    for name, judged in _sets(given, signatures=False):
        judged = judged.take(judged.trials.changed == 0)
        cells, others = judged.trials.cells, judged.take(~judged.trials.same)
        worst = [
            np.mean(others.decisions[(others.trials.cells == cell).all(axis=1)] > 0)
            for cell in np.unique(others.trials.cells, axis=0)
        ]
        whole = judged.take((cells == cells.max()).all(axis=1))
        writers = len(np.unique(judged.trials.known))
        row(name, writers, *_cells(whole), f"{100 * max(worst):.2f}" if worst else "")


def amounts(given):
    """Of `iam`, against a page."""
    judged = dict(reversed(list(_sets(given, signatures=False))))["iam"]
    cells, grid = judged.trials.cells, shipped_calibration().fitted.populations[0].tables.questioned
    for place, amount in enumerate(grid):
        chosen = (cells == (place, cells.max())).all(axis=1) & (judged.trials.changed == 0)
        row(f"{amount:.0f}", *_cells(judged.take(chosen)))


def signatures(given):
    for name, judged in _sets(given, signatures=True):
        for count in 1, 2, 3, 6, 12:
            if (chosen := judged.trials.samples == count).any():
                row(name, count, *_cells(judged.take(chosen)))


def _measured(given, name):
    return measured_pages(jobs_for(pages_of(given.corpus, [name])), ["default"], PLAN, given.cache)[0]


def strangers(given):
    """A signature against six specimens of each of ten others in its set. No such pair was fitted on."""
    for name in RECIPES[-1].sets:
        writers = defaultdict(list)
        for page in _measured(given, name):
            writers[page.source.writer] += [Item(page.whole)] * (page.source.authorship == "genuine")
        questioned, known = (
            line_up([Writing(tuple(own[part])) for own in writers.values()])
            for part in (np.s_[-1:], np.s_[:6])
        )
        places = np.arange(len(writers))
        wanted = np.isin((places[:, None] - places) % len(places), range(1, 11))
        found = judge_all(questioned, known, shipped_calibration()).outcomes(wanted)[3]
        row(name, f"{np.sum(found > 0)} of {len(found)}")


def recognition(given):
    """The share of a set's pages that get its kind, at 9 and 16 characters and whole; and its script."""
    for name, kind, script in (
        ("iam", "text", "latin"),
        ("wills", "text", "latin"),
        ("greek", "text", "greek"),
        ("khatt", "text", "arabic"),
        ("capitals", "capitals", ""),
        ("digits", "digits", ""),
        ("numerals", "digits", ""),
        *((name, "signature", "") for name in RECIPES[-1].sets),
    ):
        pages = [page.variants[0] for page in _measured(given, name)]
        shares = [np.mean([each.at(amount, 0).kind == kind for each in pages]) for amount in (1, 2, WHOLE)]
        shares += [np.mean([each.at(WHOLE, 0).script == script for each in pages])] * bool(script)
        row(name, *(f"{100 * share:.0f}" for share in shares))


def methods(given):
    """What findings state for a page and for 25 characters."""
    for method in NAMES:
        calibration, cells = shipped_calibration(method), []
        tables = calibration.fitted.populations[0].tables
        for amount in tables.known[-1], 25:
            stated = reliability_at(calibration, amount, tables.known[-1])
            cells += [
                f"{100 * between(tables.equal_error, tables, amount, tables.known[-1]):.1f}",
                f"{100 * stated.false_same.rate:.2f}",
                f"{100 * stated.inconclusive.rate:.0f}",
            ]
        row(f"`{method}`", *cells)


def _with_pen(page, cache, pen, seed):
    ink = read_ink(page, cache, true_count=False)
    return measure([through_a_file(with_pen(ink, pen, seed).picture()) if pen else ink])


def pens(given):
    """By other simulations than those that were trained and calibrated on."""
    pages, calibration = grey_pairs(given), without(given, "iam")
    plain = kept(given, _with_pen, [(page, given.cache, "", 0) for page in pages])
    usual = rates(decisions(plain, plain, pages, calibration), pages)
    row("as written", *usual[:2], usual[0], usual[3])
    for pen in CHANGES:
        changed = kept(given, _with_pen, [(page, given.cache, pen, n) for n, page in enumerate(pages)])
        one, both = (
            rates(decisions(changed, other, pages, calibration), pages) for other in (plain, changed)
        )
        row(pen, *one[:2], both[0], both[3])


def _at_scale(page, dpi):
    return measure([through_a_file(pixels_of(page), dpi)])


def scales(given):
    """The file states a false resolution, or none that can be believed."""
    pages, calibration = grey_pairs(given), without(given, "iam")
    plain = kept(given, _at_scale, [(page, 300) for page in pages])
    usual = decisions(plain, plain, pages, calibration)
    for dpi in 750, 450, 200, 120, 72:
        changed = kept(given, _at_scale, [(page, dpi) for page in pages])
        one, both = (decisions(changed, other, pages, calibration) for other in (plain, changed))
        alike = np.mean((one == usual)[~np.isnan(usual)])
        row(dpi, f"{100 * alike:.0f}", *rates(one, pages)[:2], rates(both, pages)[3])


def checks(given):
    """Copies, and a stranger's page among the samples."""
    calibration, caught = without(given, "iam"), defaultdict(list)
    inks = [read_ink(page, given.cache, true_count=False) for page in grey_pairs(given)]
    for n in range(0, len(inks), 2):
        page, again, other = inks[n], inks[n + 1], inks[n - 1]
        crop = rescanned(page.picture()[:, : page.shape[1] // 2], degrees=n % 9 - 4, scale=0.8 + n / 300)
        for name, copy in {
            "a copy wiped to 8 characters": wipe(page, 8, n),
            "a copy wiped to 16 characters": wipe(page, 16, n),
            "a copy cropped, turned, rescaled and rescanned": ink_from_pixels(crop, "copy"),
            "another page taken for a copy": again,
        }.items():
            caught[name].append(bool(compare([copy], [page], calibration=calibration).copy))
        samples = compare([inks[n - 3]], [page, other, again], calibration=calibration).known.samples
        caught["a stranger among three samples"].append([each.stray for each in samples] == [0, 1, 0])
    for name, found in caught.items():
        row(name, f"{sum(found)} of {len(found)}")


if __name__ == "__main__":
    run(__doc__, sets, amounts, signatures, strangers, recognition, methods, pens, scales, checks)
