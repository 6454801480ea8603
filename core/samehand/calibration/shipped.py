"""The shipped calibrations: `python -m samehand.calibration.shipped CORPUS [--cache FOLDER]`."""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from samehand.calibration.calibrate import MOST_PAGES, at_most, fit_calibrations, measured_pool
from samehand.calibration.measuring import Plan
from samehand.calibration.pool import Pool
from samehand.corpus import CorpusPage, read_corpus
from samehand.evidence.calibration import Calibration, save_calibration, shipped_calibration_path
from samehand.methods import NAMES
from samehand.simulation.synthetic import synthetic_scan

POPULATION = "English and French in Latin script (IAM, ICDAR 2013, CSAFE, Copiste)"
OPEN_SETS = ("csafe", "copiste")
"""Those whose terms allow profiles to be shipped. The model was trained on all but their fold 0."""
SYNTHETIC_WRITERS = range(1000, 1040)
"""Clear of the low numbers that examples and tests use."""
FURTHER_PLAN = Plan(seeds=1, pens=1)


def latin_pages(corpus: Path) -> list[CorpusPage]:
    """Every Latin-script page by a writer outside training. ICDAR's texts 3 and 4 are Greek."""
    pages = [page for name in OPEN_SETS for page in read_corpus(corpus / name) if page.fold == 0]
    pages += read_corpus(corpus / "iam")
    pages += [page for page in read_corpus(corpus / "icdar2013") if page.path.stem[-1] in "12"]
    return at_most(pages, MOST_PAGES)


def training_pages(corpus: Path) -> list[CorpusPage]:
    return at_most([page for name in OPEN_SETS for page in read_corpus(corpus / name) if page.fold], 1)


def synthetic_pool(methods: Sequence[str], plan: Plan, cache: Path | None) -> Pool:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary) / "synthetic"
        for writer in SYNTHETIC_WRITERS:
            (folder / str(writer)).mkdir(parents=True)
            for seed in range(2 + writer % 2):
                scan = synthetic_scan(writer, 3 * writer + seed, 200)
                (folder / str(writer) / scan.name).write_bytes(scan.data)
        return measured_pool(read_corpus(folder), methods, plan, cache)


def _ship(calibrations: Iterable[Calibration]) -> None:
    for calibration in calibrations:
        path = shipped_calibration_path(calibration.method, calibration.synthetic)
        path.parent.mkdir(exist_ok=True)
        save_calibration(calibration, path)
        print(f"{path.name}: {calibration.writers} writers", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the shipped calibrations again.")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--cache", type=Path, help="keeps ink and tallies, so that a second run is quick")
    parser.add_argument("--quick", action="store_true", help="a rough fit on few pages, to try out a model")
    parser.add_argument("--only", choices=["real", "synthetic"])
    arguments = parser.parse_args()
    corpus, cache = arguments.corpus, arguments.cache

    plan = Plan(seeds=1, pens=1) if arguments.quick else Plan()
    if arguments.only != "synthetic":
        pages, further = latin_pages(corpus), None
        if arguments.quick:
            counts = Counter((page.corpus, page.writer) for page in pages)
            pages = at_most(
                [p for p in pages if p.fold == 0 or (p.fold == 1 and counts[p.corpus, p.writer] > 1)], 3
            )
        else:
            further = measured_pool(training_pages(corpus), [], FURTHER_PLAN, cache, skipped=print)
        pool = measured_pool(pages, NAMES, plan, cache, skipped=print)
        _ship(fit_calibrations(pool, NAMES, POPULATION, background=OPEN_SETS, further=further))
    if arguments.only != "real":
        pool = synthetic_pool(NAMES, Plan(seeds=1, pens=1), cache)
        _ship(fit_calibrations(pool, NAMES, "synthetic writers", synthetic=True))


if __name__ == "__main__":
    main()
