"""A study's main figures, as tables for the terminal."""

from collections.abc import Iterator, Sequence

from samehand.evidence.finding import Rate
from samehand.experiments.values import AmountRow, PenRow, Study
from samehand_app.cli.output import table
from samehand_app.presentation.wording import NONE, counted
from samehand_app.report.study_words import SPLITS, pen_label, scope

_SHOWN_AMOUNTS = (9, 16, 25, 49, 100, 200)
"""A longer list of amounts is cut to these, to fit a terminal."""


def summary(study: Study) -> Iterator[str]:
    yield f"{study.corpus}: {counted(study.pages, 'page')} of {counted(study.writers, 'writer')}."
    yield "Figures are per cent, with 95% intervals over writers."
    yield from study.notes
    for group in dict.fromkeys((row.split, row.kind, row.folds) for row in study.amounts):
        rows = [row for row in study.amounts if (row.split, row.kind, row.folds) == group]
        yield from ("", f"{scope(rows[0])}, {SPLITS[group[0]]}", *_amounts(study, rows))
    for kind, folds in dict.fromkeys((row.kind, row.folds) for row in study.pens):
        changes = [row for row in study.pens if (row.kind, row.folds) == (kind, folds)]
        yield from ("", f"{scope(changes[0])}: equal error rate / accuracy at a common threshold")
        yield from _pens([row for row in changes if not row.half_text and not row.both_sides])


def _with_interval(rate: Rate) -> str:
    return f"{100 * rate.rate:.1f} ({100 * rate.low:.1f}–{100 * rate.high:.1f})"


def _amounts(study: Study, rows: Sequence[AmountRow]) -> Iterator[str]:
    shown = sorted({row.characters for row in rows if row.characters})
    if len(shown) > len(_SHOWN_AMOUNTS) and set(shown) >= set(_SHOWN_AMOUNTS):
        shown = list(_SHOWN_AMOUNTS)
    errors = {(row.method, row.characters, row.equal_amounts): 100 * row.equal_error.rate for row in rows}
    group = rows[0].split, rows[0].kind, rows[0].folds
    minima = {
        m.method: m.characters
        for m in study.minima
        if (m.split, m.kind, m.folds) == group and m.equal_amounts
    }
    header = ["Method", "Page: equal error", "Top-1", "Top-10", *map(str, shown), *["Minimum"] * bool(minima)]
    cells = [
        [
            row.method,
            _with_interval(row.equal_error),
            f"{100 * row.top_1.rate:.1f}",
            f"{100 * row.top_10.rate:.1f}",
            *(f"{errors[row.method, n, False]:.1f}/{errors[row.method, n, True]:.1f}" for n in shown),
            *[str(minima.get(row.method, NONE))] * bool(minima),
        ]
        for row in rows
        if row.characters is None
    ]
    yield from table(header, cells, range(1, len(header)))
    if shown:
        yield "Under a number of characters: the equal error rate against a whole page / against as many."


def _pens(rows: Sequence[PenRow]) -> Iterator[str]:
    figures = {
        (row.method, pen_label(row)): f"{100 * row.equal_error.rate:.1f}/"
        + (f"{100 * row.common.accuracy.rate:.1f}" if row.common else NONE)
        for row in rows
    }
    labels = list(dict.fromkeys(label for _, label in figures))
    methods = dict.fromkeys(row.method for row in rows)
    cells = [[method, *(figures.get((method, label), NONE) for label in labels)] for method in methods]
    yield from table(["Method", *labels], cells, range(1, len(labels) + 1))
    yield "* Simulated, on the questioned page."
