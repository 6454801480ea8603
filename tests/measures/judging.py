"""What the measures share: their command line, pages through files, and rates with intervals over writers."""

import argparse
import pickle
from pathlib import Path

import numpy as np
from joblib import Memory
from msgspec.structs import replace

from samehand.batch import in_parallel
from samehand.calibration.metrics import mean_figures
from samehand.calibration.shipped import OPEN_SETS, PLAN, RECIPES, fit_shipped
from samehand.corpus import by_writer, read_corpus
from samehand.evidence.calibration import calibration_from_fitted, shipped_calibration
from samehand.evidence.verdicts import judge_all
from samehand.evidence.writing import Writing, line_up
from samehand.ink.reading import read_page
from samehand.measurement.fingerprint import fingerprint
from samehand.measurement.values import Item
from samehand.scans.read import decode, read_scan, scan_from_bytes
from samehand.scans.write import png_bytes


def run(description, *parts):
    """Runs the parts that the command line names. Each takes its arguments."""
    named = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("cache", type=Path)
    parser.add_argument("parts", nargs="+", choices=named)
    parser.add_argument("--folds", type=int, nargs="+", default=range(5), help="of the research sets")
    parser.add_argument("--pages", type=int, help="of each set, for a trial run of the measures that heed it")
    given = parser.parse_args()
    for name in given.parts:
        named[name](given)


def unseen(given, name):
    """The pages of a set whose writers no network was trained on."""
    folds = [0] if name in OPEN_SETS else given.folds
    return [page for page in read_corpus(given.corpus / name) if page.fold in folds]


def grey_pairs(given):
    """Two grey pages by each writer of `iam` who has them."""
    writers = by_writer(page for page in unseen(given, "iam") if page.path.suffix == ".jpg")
    return [page for own in writers.values() if len(own) > 1 for page in own[:2]]


def trials_path(given):
    return given.cache / f"left-out-{shipped_calibration().sha256[:12]}.pickle"


def left_out(given):
    """What the shipped fit found of each population's writers when it left them out."""
    if not trials_path(given).exists():
        found = []
        next(fit_shipped(given.corpus, ["default"], given.cache, RECIPES, PLAN, told=found.append))
        trials_path(given).write_bytes(pickle.dumps(found))
    return pickle.loads(trials_path(given).read_bytes())


def without(given, name):
    """The shipped calibration, with the Latin-script ratio that was fitted without this set."""
    fitted = shipped_calibration().fitted
    latin, *others = fitted.populations
    ratio = next(each.ratios[name] for each in left_out(given) if each.name == latin.name)
    return calibration_from_fitted(replace(fitted, populations=(replace(latin, ratio=ratio), *others)))


def pixels_of(page):
    return decode(read_scan(page.path), 1).pixels


def through_a_file(pixels, dpi=300):
    return read_page(scan_from_bytes("page.png", png_bytes(pixels, dpi))).ink


def kept(given, job, items):
    """`job` for each tuple of arguments, on all cores. The cache keeps its results for this model."""
    remembered = Memory(given.cache / "measures", verbose=0).cache(_result, ignore=["job"])
    key = fingerprint("default"), job.__name__
    return list(in_parallel(lambda item: remembered(key, job, item), items, ""))


def _result(key, job, item):
    return job(*item)


def decisions(questioned, known, pages, calibration):
    """Each measurement against each, as 1, 0 or -1, and NaN for a page against itself."""
    sides = (line_up([Writing((Item(each),)) for each in side]) for side in (questioned, known))
    wanted, found = ~np.eye(len(pages), dtype=bool), np.full((len(pages),) * 2, np.nan)
    found[wanted] = judge_all(*sides, calibration).outcomes(wanted)[3]
    return found


def rates(found, pages):
    rows, columns = np.nonzero(~np.isnan(found))
    writers = np.unique([page.writer for page in pages], return_inverse=True)[1]
    return rates_of(found[rows, columns], writers[rows], writers[columns], writers[rows] == writers[columns])


def rates_of(found, questioned, known, same):
    """As cells of a table: true pairs "same", false "different", others "different", false "same"."""
    cells = []
    for kind, right in (same, 1), (~same, -1):
        if not kind.any():
            cells += "", ""
            continue
        outcomes = np.column_stack([found[kind] == right, found[kind] == -right]).astype(np.float32)
        good, bad = mean_figures(outcomes, questioned[kind], known[kind])
        digits, rate = 1 + (right < 0), bad.rate
        interval = f" ({100 * rate.low:.{digits}f}–{100 * rate.high:.{digits}f})" * (rate.rate > 0)
        cells += f"{100 * good.value:.0f}", f"{100 * rate.rate:.{digits * (rate.rate > 0)}f}{interval}"
    return cells


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
