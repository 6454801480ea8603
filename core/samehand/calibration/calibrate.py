"""Fitting a calibration from folders of known writers."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np

from samehand.arrays import Floats
from samehand.calibration.populations import fit_population
from samehand.calibration.trials import TrialSet
from samehand.calibration.variants import Job, MeasuredPage, Plan, jobs_for, measure_pages
from samehand.corpus import CorpusPage, by_writer, digest_of, read_corpora
from samehand.corpus.seen import training_pages
from samehand.errors import InputError
from samehand.evidence.calibration import Calibration, calibration_from_fitted, shipped_calibration
from samehand.evidence.fitted import Fitted
from samehand.evidence.reasons import KIND_NAMES
from samehand.evidence.samples import copied_pages
from samehand.format1.model import measurer
from samehand.measurement.fingerprint import fingerprint
from samehand.measurement.values import Item, Kind
from samehand.methods import method_named
from samehand.progress import Progress, silent

LEAST_WRITERS = 20
"""With two pages each. Their 190 couples are about the fewest that can support a ratio of 100."""
MOST_PAGES, MOST_SIGNATURES = 6, 15
"""Of one writer, and of their genuine or their forged signatures. More add time, and little that is new."""
MOST_IN_ALL = 4000
"""Pages. No ratio beyond 10,000 is reported however many there are."""
USUAL_SHARE = 0.05
"""Of the pages, from which a script counts as the population's."""
MAIN_SHARE = 0.8
"""Of a corpus's pages, from which the others are taken to be of their kind too, and misrecognised."""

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
    pages, seen = unseen_pages(pages_in(folders, folds), (), progress)
    refuse_few_writers(repeat_writers(pages), seen)
    measured = measured_pages(jobs_for(pages), [method], Plan(), cache, progress, skipped, keep_ink=True)[0]
    return fit_calibration(
        measured,
        " ".join(population.split()) or " and ".join(dict.fromkeys(page.corpus for page in pages)),
        progress,
    )


def fit_calibration(
    pages: Sequence[MeasuredPage], name: str, progress: Progress, synthetic: bool = False
) -> Calibration:
    """A population for each kind of writing that has the writers for one."""
    method, kinds = pages[0].whole.method, by_kind([each for each in pages if not each.whole.faults])
    counts = {kind: TrialSet(own).repeat_writers for kind, own in kinds.items()}
    refuse_few_writers(max(counts.values(), default=0), 0, f" of one kind that '{method}' can measure")
    if method != "default" and counts.pop("signature", 0) >= LEAST_WRITERS:
        raise InputError(f"Signatures are calibrated with the default method alone, not with '{method}'")
    days = None if synthetic else shipped_calibration(method).fitted.populations[0].ratio.shrinkage[1]
    enough = sorted(
        (kind for kind in counts if counts[kind] >= LEAST_WRITERS),
        key=lambda kind: (kind == "signature", -counts[kind]),
    )
    populations = []
    for kind in enough:
        scripts = Counter(each.whole.script for each in kinds[kind])
        usual = tuple(script for script, count in scripts.items() if count >= USUAL_SHARE * len(kinds[kind]))
        title = f"{name} ({KIND_NAMES[kind]})" if len(enough) > 1 else name
        populations.append(
            fit_population(
                kinds[kind],
                title,
                kind,
                usual * (kind == "text" and not synthetic),
                kinds[kind],
                progress,
                days,
            )
        )
    fitted = Fitted(
        method=method,
        fingerprint=fingerprint(method),
        name=name,
        synthetic=synthetic,
        writers=len({each.source.writer for kind in enough for each in kinds[kind]}),
        pages=tuple(sorted(each.source.digest for each in pages)),
        populations=tuple(populations),
    )
    return calibration_from_fitted(
        fitted, msgspec.msgpack.encode([each.source for each in pages]) if pages[0].source.ink else b""
    )


def by_kind(pages: Sequence[MeasuredPage]) -> dict[Kind, list[MeasuredPage]]:
    """A corpus with forged pages is one of signatures. Signatures cannot be calibrated without them."""
    kinds: dict[Kind, list[MeasuredPage]] = {}
    for corpus in dict.fromkeys(each.source.corpus for each in pages):
        own = [each for each in pages if each.source.corpus == corpus]
        main, count = Counter(each.whole.kind for each in own).most_common(1)[0]
        signed = any(each.source.authorship == "forged" for each in own)
        for each in own:
            kind = "signature" if signed else main if count >= MAIN_SHARE * len(own) else each.whole.kind
            if signed or kind != "signature":
                kinds.setdefault(kind, []).append(each)
    if pages and not kinds:
        raise InputError(
            "Signatures are calibrated against imitations: mark those as 'forged' in a column 'kind' of "
            "pages.tsv"
        )
    return kinds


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


def unseen_pages(
    pages: Sequence[CorpusPage], fitted: Collection[str], progress: Progress
) -> tuple[list[CorpusPage], int]:
    """Without the writers of any training page or page among `fitted`; and how many those are."""
    digests, seen = training_pages().union(fitted), set()
    for done, page in enumerate(pages):
        progress("Checking pages", done, len(pages))
        with suppress(InputError):  # It is named when it is measured.
            if digest_of(page) in digests:
                seen.add((page.corpus, page.writer))
    return [page for page in pages if (page.corpus, page.writer) not in seen], len(seen)


def repeat_writers(pages: Sequence[CorpusPage]) -> int:
    return sum(len(own) > 1 for own in by_writer(pages).values())


def refuse_few_writers(
    count: int, seen: int, which: str = "", least: int = LEAST_WRITERS, job: str = "calibration"
) -> None:
    if count < least:
        cause = (
            f" ({seen} more are left out, because the model or the calibration was fitted on them)"
            * bool(seen)
        )
        raise InputError(
            f"Too few writers: {count} {'has' if count == 1 else 'have'} two or more usable "
            f"pages{which}{cause}, and a {job} needs at least {least} such writers (50 or more are "
            "advisable)"
        )


def at_most(pages: Sequence[CorpusPage], most: int) -> list[CorpusPage]:
    """So many pages of each writer, spread evenly over their list and so over their sittings."""
    signed = {page.corpus for page in pages if page.authorship != "genuine"}
    lists = [
        [page for page in own if page.authorship == each]
        for own in by_writer(pages).values()
        for each in ("genuine", "forged")
    ]
    return [
        own[index]
        for own in filter(None, lists)
        for index in np.linspace(
            0, len(own) - 1, min(MOST_SIGNATURES if own[0].corpus in signed else most, len(own))
        )
        .round()
        .astype(int)
    ]


def measured_pages(
    jobs: Sequence[Job],
    methods: Sequence[str],
    plan: Plan,
    cache: Path | None = None,
    progress: Progress = silent,
    skipped: Skipped | None = None,
    keep_ink: bool = False,
) -> list[list[MeasuredPage]]:
    """For each method, the pages that can be measured. A page that is there twice counts once."""
    kept, troubles, profiles = list[tuple[Job, list[MeasuredPage]]](), [], list[tuple[Floats, int]]()
    method = measurer(methods[0])
    for job, result in zip(jobs, measure_pages(jobs, methods, plan, cache, progress, keep_ink), strict=True):
        if isinstance(result, InputError):
            troubles.append(str(result))
            continue
        part = result[0].whole.whole
        if part and job.page and not job.signed:
            profile = method.finish(np.frombuffer(part.tallies[0], "<f4"))
            nearest = (
                profiles[method.distances(profile[None], np.array([p for p, _ in profiles]))[0].argmin()][1]
                if profiles
                else None
            )
            if nearest is not None and copied_pages(Item(result[0].whole), Item(kept[nearest][1][0].whole)):
                troubles.append(
                    f"{job.page.path}: shows the same writing as {(kept[nearest][0].page or job.page).path}"
                )
                continue
            profiles.append((profile, len(kept)))
        kept.append((job, result))
    if skipped:
        for trouble in troubles:
            skipped(trouble)
    if not kept:
        raise InputError(troubles[0] if troubles else "There are no pages in these folds")
    return [
        [result[n] for _, result in kept if result[n].whole.whole] or [kept[0][1][n]]
        for n in range(len(methods))
    ]
