"""Fitting a calibration from folders of known writers."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from samehand import ink
from samehand.calibration.measuring import Plan, measure_pages
from samehand.calibration.pool import Pool, numbered
from samehand.calibration.scales import fit_scale, refuse_few_writers
from samehand.calibration.screens import fit_screen
from samehand.corpus import FOLDS, CorpusPage, by_writer, read_corpora
from samehand.errors import InputError
from samehand.evidence.calibration import Calibration, calibration_from_fitted
from samehand.evidence.fitted import Fitted
from samehand.methods import method_named
from samehand.progress import Progress, silent

PLAN = Plan()
MOST_PAGES = 6
"""Of one writer. More add time, and little that is new."""
MOST_IN_ALL = 2000
"""Pages. Each takes about 2 MB of memory, and no ratio beyond 10,000 is reported however many there are."""

Skipped = Callable[[str], None]
"""Told of each page that is left out, in one line that names it and the cause."""


def calibrate(
    folders: Sequence[Path],
    method: str = "default",
    population: str = "",
    progress: Progress = silent,
    skipped: Skipped | None = None,
    cache: Path | None = None,
    folds: Collection[int] | None = None,
) -> Calibration:
    """The calibration for the writers in some folders of `<writer>/<page>`, who are also its background."""
    method_named(method)
    pages = pages_in(folders, folds)
    refuse_few_writers(repeat_writers(pages))
    # The fit checks itself on five folds of its own, however few of the folders' were chosen.
    writers = numbered((page.corpus, page.writer) for page in pages).tolist()
    pages = [replace(page, fold=writer % FOLDS) for page, writer in zip(pages, writers, strict=True)]
    pool = measured_pool(pages, [method], PLAN, cache, progress, skipped)
    name = " ".join(population.split()) or " and ".join(dict.fromkeys(page.corpus for page in pages))
    return next(fit_calibrations(pool, [method], name, progress))


def pages_in(folders: Sequence[Path], folds: Collection[int] | None = None) -> list[CorpusPage]:
    """The pages of these folds of some corpora, as far as they are used."""
    if not folders:
        raise InputError("No folder of writers was given")
    pages = at_most(
        [page for page in read_corpora(folders) if folds is None or page.fold in folds], MOST_PAGES
    )
    if len(pages) > MOST_IN_ALL:
        raise InputError(f"Too many pages: {len(pages):,}, and the limit is {MOST_IN_ALL:,}; use fewer")
    return pages


def repeat_writers(pages: Sequence[CorpusPage]) -> int:
    return sum(len(own) > 1 for own in by_writer(pages).values())


def at_most(pages: Sequence[CorpusPage], most: int) -> list[CorpusPage]:
    """So many pages of each writer, spread evenly over their list and so over their sittings."""
    return [
        each[index]
        for each in by_writer(pages).values()
        for index in np.linspace(0, len(each) - 1, min(most, len(each))).round().astype(int)
    ]


def measured_pool(
    pages: Sequence[CorpusPage],
    methods: Sequence[str],
    plan: Plan,
    cache: Path | None = None,
    progress: Progress = silent,
    skipped: Skipped | None = None,
) -> Pool:
    measured, troubles = measure_pages(pages, methods, plan, cache, progress)
    if skipped:
        for trouble in troubles:
            skipped(trouble)
    if not measured:
        raise InputError(troubles[0] if troubles else "There are no pages in these folds")
    return Pool(measured)


def fit_calibrations(
    pool: Pool,
    methods: Sequence[str],
    population: str,
    progress: Progress = silent,
    *,
    background: Collection[str] | None = None,
    further: Pool | None = None,
    synthetic: bool = False,
) -> Iterator[Calibration]:
    """A calibration for each method.

    `background` names the corpora whose profiles the file may hold; by default it is all of them. `further`
    pages show what is familiar, and take no other part.
    """
    offered = np.array([background is None or each.page.corpus in background for each in pool.pages])
    model = fit_scale(pool, "default", offered, progress)
    progress("Fitting the checks", 0, 1)
    screen = fit_screen(pool, model, offered, further)
    for method in methods:
        scale, tables, _, used = model if method == "default" else fit_scale(pool, method, offered, progress)
        pages = [each.page for each, chosen in zip(pool.pages, used, strict=True) if chosen]
        sittings = {(page.corpus, page.writer, page.sitting) for page in pages if page.sitting}
        yield calibration_from_fitted(
            Fitted(
                method=method,
                method_version=method_named(method).version,
                model_version=method_named("default").version,
                ink_version=ink.VERSION,
                population=population,
                synthetic=synthetic,
                writers=len(np.unique(pool.writers[used])),
                repeat_writers=int(np.count_nonzero(np.bincount(pool.writers[used]) > 1)),
                sitting_writers=sum(n > 1 for n in Counter(sitting[:2] for sitting in sittings).values()),
                pages=tuple(sorted(each.digest for each in pool.pages)),
                scale=scale,
                screen=screen,
                tables=tables,
            )
        )
