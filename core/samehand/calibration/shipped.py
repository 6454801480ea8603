"""The shipped calibrations: `python -m samehand.calibration.shipped CORPUS --cache FOLDER`."""

import argparse
import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from samehand.calibration.calibrate import at_most, fit_calibration, measured_pages, unseen_pages
from samehand.calibration.populations import Judging, fit_population
from samehand.calibration.variants import Job, MeasuredPage, Plan, Source, jobs_for
from samehand.corpus import CorpusPage, read_corpus
from samehand.evidence.calibration import (
    Calibration,
    calibration_from_fitted,
    save_calibration,
    shipped_calibration_path,
)
from samehand.evidence.fitted import Fitted, Population
from samehand.ink.packing import packed
from samehand.measurement.fingerprint import fingerprint
from samehand.measurement.values import Kind
from samehand.methods import NAMES
from samehand.progress import silent
from samehand.simulation.synthetic.schools import pupil_page

NAME = "SameHand's public writers"
OPEN_SETS = "csafe", "copiste", "wills", "chinese", "numerals"
"""Those whose terms allow profiles to be shipped. The networks were trained on all but their fold 0."""
MOST_PAGES, DAYS_PAGES = 3, 14
"""Of a writer; and of one whose pages come from different days, of whom there are few."""
PLAN = Plan(seeds=1)
SYNTHETIC_WRITERS = range(1000, 1096)
"""Whole schools, clear of those that the classroom shows."""
SYNTHETIC_CHARACTERS = 260
_SIMULATED = "Changes of pen, copy and camera were simulated."
_ONE_SITTING = (
    "Its writers each wrote at one sitting. The allowance for another day is that of the Latin-script "
    f"writers, so false 'different' may be more frequent than stated. {_SIMULATED}"
)


class Recipe(NamedTuple):
    name: str
    kind: Kind
    scripts: tuple[str, ...]
    sets: tuple[str, ...]
    weaknesses: str


_LATIN = "iam", "icdar2013", "csafe", "copiste", "wills", "letters"
RECIPES = (
    Recipe(
        "English and French in Latin script (IAM, ICDAR 2013, CSAFE, Copiste, wills and letters)",
        "text",
        ("latin",),
        _LATIN,
        "Few of the writers behind these rates wrote on different days, and only one over decades. "
        f"{_SIMULATED}",
    ),
    Recipe(
        "Greek script (ICDAR 2013)",
        "text",
        ("greek",),
        ("greek",),
        f"They are one set of copied texts. {_ONE_SITTING}",
    ),
    Recipe("Arabic script (KHATT and ICFHR 2012)", "text", ("arabic",), ("khatt", "arabic"), _ONE_SITTING),
    Recipe(
        "writers of any script (Latin, Greek and Arabic sets together)",
        "text",
        (),
        ("iam", "greek", "khatt", "arabic", "wills", "letters"),
        "This script has no calibration of its own. The rates are the worst that any script gave when it "
        f"was left out of the fit, and may not hold for this one. {_SIMULATED}",
    ),
    Recipe(
        "Latin block capitals (UNIPEN)",
        "capitals",
        (),
        ("capitals",),
        "Its pages are pen traces of single letters, drawn at one size and width, with no natural spacing. "
        f"Their pairs were made harder by simulated pens and days. {_ONE_SITTING}",
    ),
    Recipe(
        "digits (UNIPEN and scanned numerals)",
        "digits",
        (),
        ("digits", "numerals"),
        "Most of its pages are pen traces of single digits, drawn at one size and width, with no natural "
        f"spacing. Their pairs were made harder by simulated pens and days. {_ONE_SITTING}",
    ),
    Recipe(
        "Dutch, American and Hindi signatures against practised imitations (SigComp 2011, CEDAR and "
        "BHSig260)",
        "signature",
        (),
        ("signatures-dutch", "signatures-cedar", "signatures-hindi"),
        "Each writer signed at one sitting, and the imitators were lay people who had practised. A "
        "signature from another year differs more, and a professional's imitation may differ less.",
    ),
)
PAPERS_RECIPES = RECIPES[:1]
"""The papers' methods are for text, and were published for Latin script."""


def pages_of(corpus: Path, sets: Sequence[str]) -> list[CorpusPage]:
    """Those by writers outside training. ICDAR's texts 3 and 4 are Greek, and Peraire is in two folders."""
    pages = []
    for name in sets:
        found = read_corpus(corpus / {"greek": "icdar2013"}.get(name, name))
        if name in ("icdar2013", "greek"):
            found = [
                replace(page, corpus=name)
                for page in found
                if (page.path.stem[-1] in "34") == (name == "greek")
            ]
        if name == "letters":
            found += [replace(page, corpus=name) for page in read_corpus(corpus / "peraire")]
        found = [page for page in found if page.fold == 0 or name not in OPEN_SETS]
        pages += at_most(
            found, {"letters": DAYS_PAGES, "csafe": DAYS_PAGES, "chinese": 1}.get(name, MOST_PAGES)
        )
    return unseen_pages(pages, (), silent)[0]


def for_papers(page: CorpusPage) -> bool:
    """Their parameters were chosen on folds 0 and 1 of the research sets, which therefore state no rates."""
    return page.fold > 1 or page.corpus not in ("iam", "icdar2013")


def fit_shipped(
    corpus: Path,
    methods: Sequence[str],
    cache: Path | None,
    recipes: Sequence[Recipe],
    plan: Plan,
    chosen: Callable[[CorpusPage], bool] = lambda page: True,
    told: Judging | None = None,
) -> Iterator[Calibration]:
    sets = dict.fromkeys([*OPEN_SETS, *(name for recipe in recipes for name in recipe.sets)])
    jobs = jobs_for([page for page in pages_of(corpus, list(sets)) if chosen(page)])
    if cache and len(methods) > 1:  # Each page is changed once for all methods.
        measured_pages(jobs, methods, plan, cache)
    for method in methods:
        pages = [
            each
            for each in measured_pages(jobs, [method], plan, cache, skipped=print)[0]
            if not each.whole.faults or method == "default"
        ]
        populations: dict[Recipe, Population] = {}
        for recipe in sorted(recipes, key=lambda recipe: recipe.kind != "signature"):
            days = (
                populations[RECIPES[0]].ratio.shrinkage[1]
                if RECIPES[0] in populations and "letters" not in recipe.sets
                else None
            )
            own = [each for each in pages if each.source.corpus in recipe.sets]
            signed = [each for each in populations.values() if each.kind == "signature"]
            fitted = fit_population(own, *recipe[:3], _background(pages), silent, days, told, signed)
            populations[recipe] = msgspec.structs.replace(fitted, weaknesses=recipe.weaknesses)
        yield calibration_from_fitted(
            Fitted(
                method=method,
                fingerprint=fingerprint(method),
                name=NAME,
                synthetic=False,
                writers=len({each.source.writer for each in pages if each.source.corpus != "greek"}),
                pages=tuple(sorted(each.source.digest for each in pages)),
                populations=tuple(populations[recipe] for recipe in recipes),
            )
        )


def fit_synthetic(methods: Sequence[str], cache: Path | None) -> Iterator[Calibration]:
    """On pupils, so that its ratios allow for look-alikes and for a hand that changes from day to day."""
    jobs = []
    for writer, pupil in enumerate(SYNTHETIC_WRITERS):
        for day in range(2 + writer % 2):
            ink = packed(pupil_page(pupil, day, SYNTHETIC_CHARACTERS).ink(""))
            digest = hashlib.sha256(ink).hexdigest()[:16]
            source = Source("synthetic", writer, 0, "genuine", SYNTHETIC_CHARACTERS, digest, ink)
            jobs.append(Job(source, None, signed=False))
    for pages in measured_pages(jobs, methods, Plan(seeds=1, changes=1), cache):
        yield replace(fit_calibration(pages, "synthetic writers", silent, synthetic=True), ink=b"")


def _background(pages: Sequence[MeasuredPage]) -> list[MeasuredPage]:
    return [each for each in pages if each.source.corpus in OPEN_SETS]


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the shipped calibrations again.")
    parser.add_argument("corpus", type=Path)
    parser.add_argument(
        "--cache", type=Path, help="keeps ink and measurements, so that a second run is quick"
    )
    parser.add_argument("--only", choices=["default", "papers", "synthetic"])
    arguments = parser.parse_args()
    corpus, cache = arguments.corpus, arguments.cache
    fits = {
        "default": lambda: fit_shipped(corpus, NAMES[:1], cache, RECIPES, PLAN),
        "papers": lambda: fit_shipped(corpus, NAMES[1:], cache, PAPERS_RECIPES, PLAN, for_papers),
        "synthetic": lambda: fit_synthetic(NAMES, cache),
    }
    for part in [arguments.only] if arguments.only else fits:
        for calibration in fits[part]():
            path = shipped_calibration_path(calibration.method, calibration.synthetic)
            save_calibration(calibration, path)
            print(f"{path.name}: {calibration.writers} writers", flush=True)


if __name__ == "__main__":
    main()
