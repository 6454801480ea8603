"""A study from start to end: measure every page, then work out each method's figures."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

import msgspec
import numpy as np
from msgspec.structs import replace

from samehand import __version__
from samehand.batch import in_parallel
from samehand.calibration.metrics import Figure, writer_weights
from samehand.corpus import CorpusPage, read_corpus
from samehand.errors import InputError, or_raise
from samehand.experiments.amounts import amount_rows, minima
from samehand.experiments.groups import BRINK_SHORTEST, groups_of, matches
from samehand.experiments.measuring import Measured, cache_key, measure_page
from samehand.experiments.pen_changes import pen_rows
from samehand.experiments.values import (
    BASELINE,
    AmountRow,
    Experiment,
    PenRow,
    Plan,
    SizeRow,
    Skipped,
    Study,
)
from samehand.files import caching, make_folder
from samehand.methods import method_named
from samehand.progress import Progress, silent

MOST_COMPARISONS = 50_000_000
"""Pages x pages x repeats behind one figure. That many take about 2 GB on each core."""

Scored = TypeVar("Scored", AmountRow, PenRow)


class _Task(NamedTuple):
    """Half of one method's experiment: small enough to keep the cores busy and to lose little to a stop."""

    method: str
    experiment: Experiment
    second: bool
    """Unequal amounts rather than equal ones, or half the text rather than all."""


class _Part(msgspec.Struct, frozen=True):
    """A task's rows, each with the draws of its equal error rate."""

    amounts: list[tuple[AmountRow, bytes]]
    pens: list[tuple[PenRow, bytes]]
    sizes: list[SizeRow]


def run_study(
    folder: Path,
    plan: Plan,
    cache: Path | None = None,
    progress: Progress = silent,
    workers: int | None = None,
) -> Study:
    """The experiments of `plan` on a corpus. With the same `cache` folder, no finished work is done again."""
    if cache is None:
        with TemporaryDirectory() as scratch:
            return run_study(folder, plan, Path(scratch), progress, workers)
    if "amounts" in plan.experiments:  # It ends with the whole pages.
        plan = replace(plan, experiments=tuple(each for each in plan.experiments if each != "pages"))
    chosen = _chosen(folder, plan)
    make_folder(cache, private=True)

    job = partial(measure_page, plan=plan, cache=cache)
    # The job reports a bad page itself, so an error here is the cache's and concerns them all.
    measured = list(or_raise(in_parallel(job, chosen, "Measuring pages", progress, workers)))
    pages, skipped = _usable(chosen, measured)
    if not pages or not any(groups_of(pages, plan, ["all"])):
        unreadable = f" ({len(skipped)} skipped, such as {skipped[0].reason})" if skipped else ""
        raise InputError(
            f"{folder}: a study needs two writers, one of them with a questioned and a known page,"
            f" all grey or all bitonal{unreadable}"
        )

    tasks = [
        _Task(m, each, second) for each in plan.experiments for m in plan.methods for second in (False, True)
    ]
    figures = partial(_part, pages=pages, plan=plan, cache=cache)
    parts = list(or_raise(in_parallel(figures, tasks, "Comparing pages", progress, workers)))
    amounts = _against_baseline([row for part in parts for row in part.amounts])
    pens = _against_baseline([row for part in parts for row in part.pens])
    return Study(
        corpus=chosen[0].corpus,
        plan=plan,
        versions={"samehand": __version__} | {name: method_named(name).version for name in plan.methods},
        pages=len(pages),
        writers=len({each.page.writer for each in pages}),
        true_counts=sum(bool(each.page.characters) for each in pages),
        skipped=tuple(skipped),
        notes=tuple(_notes(pages, plan, pens)),
        amounts=amounts,
        minima=tuple(minima(amounts)),
        pens=pens,
        sizes=tuple(row for part in parts for row in part.sizes),
    )


def _chosen(folder: Path, plan: Plan) -> list[CorpusPage]:
    pages = read_corpus(folder)
    for fold in plan.folds:
        if not any(page.fold == fold for page in pages):
            raise InputError(f"{folder}: no writer is in fold {fold}")
    pages = [page for page in pages if not plan.folds or page.fold in plan.folds]
    for fold in plan.beside_folds:
        if not any(page.fold == fold for page in pages):
            raise InputError(f"{folder}: no writer of the study is in fold {fold}")
    for pattern in (*plan.questioned, *plan.known):
        if not any(matches(page, [pattern]) for page in pages):
            raise InputError(f"{folder}: no page's name fits '{pattern}'")
    pages = [page for page in pages if matches(page, plan.questioned) or matches(page, plan.known)]
    repeats = {"pages": 1, "amounts": plan.repeats, "pens": plan.pen_repeats}
    most = max(repeats[experiment] for experiment in plan.experiments)
    if len(pages) ** 2 * most > MOST_COMPARISONS:
        raise InputError(
            f"{folder}: {len(pages):,} pages with {most} repeats make more than {MOST_COMPARISONS:,}"
            " comparisons a figure; choose fewer repeats or folds"
        )
    return pages


def _usable(
    chosen: Sequence[CorpusPage], measured: Sequence[Measured | str]
) -> tuple[list[Measured], list[Skipped]]:
    """A scan counts once: its copy would be a same-writer pair that no method can miss."""
    first: dict[str, Measured] = {}
    skipped = []
    for page, result in zip(chosen, measured, strict=True):
        if isinstance(result, str):
            skipped.append(Skipped(page.name, result))
        elif (original := first.setdefault(result.sha256, result)) is not result:
            skipped.append(Skipped(page.name, f"{page.path.name}: is a copy of {original.page.name}"))
    return list(first.values()), skipped


def _part(task: _Task, pages: Sequence[Measured], plan: Plan, cache: Path) -> _Part:
    name, experiment, second = task
    inputs = [
        (p.files[name, experiment].name, p.page.name, p.page.writer, p.page.fold, p.page.pen) for p in pages
    ]
    settings = replace(plan, methods=(name,), experiments=(experiment,))
    kept = cache / "figures" / f"{cache_key(settings, second, inputs)}.msgpack"
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.msgpack.decode(kept.read_bytes(), type=_Part)

    method, part = method_named(name), _Part([], [], [])
    weights = writer_weights(len({each.page.writer for each in pages}), plan.seed)
    if experiment == "pens":
        for found in pen_rows(method, pages, plan, weights, half=second):
            if isinstance(found, SizeRow):
                part.sizes.append(found)
            else:
                part.pens.append((found[0], found[1].draws.tobytes()))
    else:
        rows = amount_rows(method, experiment, pages, plan, weights, equal=not second)
        part.amounts.extend((row, figure.draws.tobytes()) for row, figure in rows)
    with caching(kept) as file:
        file.write(msgspec.msgpack.encode(part))
    return part


def _against_baseline(rows: Sequence[tuple[Scored, bytes]]) -> tuple[Scored, ...]:
    def condition(row: Scored) -> tuple[object, ...]:
        pairs = row.kind, row.folds, row.same_pairs, row.different_pairs
        if isinstance(row, AmountRow):
            return pairs, row.split, row.characters, row.equal_amounts
        return pairs, row.pen, row.both_sides, row.half_text

    figures = [(row, Figure(row.equal_error.rate, np.frombuffer(draws))) for row, draws in rows]
    baseline = {condition(row): figure for row, figure in figures if row.method == BASELINE}
    return tuple(
        replace(row, against_hinge=(figure - baseline[condition(row)]).rate)
        if row.method != BASELINE and condition(row) in baseline
        else row
        for row, figure in figures
    )


def _notes(pages: Sequence[Measured], plan: Plan, pens: Sequence[PenRow]) -> Iterator[str]:
    def share(count: int) -> str:
        return f"{count} of the {len(pages)} pages"

    for obstacle, count in Counter(obstacle for each in pages for obstacle in each.obstacles).items():
        yield f"{obstacle}: no figures for {share(count)}."
    if len({each.bitonal for each in pages}) > 1:
        yield "Grey and bitonal pages are compared each within their own kind."
    splitting = plan.experiments != ("pens",) and "brink" in plan.splits
    if splitting and not any(groups_of(pages, plan, ["brink"])):
        yield f"Brink's split is empty: it needs two writers with two pages of {BRINK_SHORTEST} characters."
    if "amounts" in plan.experiments and (short := sum(p.characters < max(plan.amounts) for p in pages)):
        yield f"Shorter than {max(plan.amounts)} characters, and so whole at that amount: {share(short)}."
    if pens and not any(row.two_sample for row in pens):
        yield "Kore and Apte's threshold is not tested: it needs writers with three pages."
    if doubted := sum(each.doubted for each in pages):
        yield f"Used although they may hold more than handwriting: {share(doubted)}."
