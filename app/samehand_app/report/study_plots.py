"""A study's plots: Brink's Figure 4, and Kore and Apte's tables as pictures."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from samehand.evidence.finding import Rate
from samehand.experiments.values import AmountRow, PenRow, SizeRow, Study
from samehand.methods import method_named
from samehand.outputs import Output
from samehand.progress import Progress, silent
from samehand_app.report.document import CAPTION, LEAD, WIDTH, Document, Picture, Together
from samehand_app.report.drawings import png_of
from samehand_app.report.fonts import start_qt, write
from samehand_app.report.kinds import STUDY_MAKER, STUDY_PLOT
from samehand_app.report.lab import read_lab
from samehand_app.report.pdf import pdf_of
from samehand_app.report.plots import (
    AMBER,
    BLUE,
    DASHED,
    DOTTED,
    PURPLE,
    SOLID,
    TEAL,
    UNJOINED,
    Axis,
    Line,
    Mark,
    Plot,
    key,
    upright,
)
from samehand_app.report.study_words import SPLITS, pen_label, scope

_CURVES = {
    "top_10": ("Top-10", TEAL, DASHED),
    "top_1": ("Top-1", BLUE, SOLID),
    "equal_error": ("Equal error rate", AMBER, SOLID),
}
_RULES: dict[str, tuple[str, str, Mark]] = {
    "common": ("Common threshold", BLUE, "dot"),
    "unchanged": ("Threshold set on pages as written", AMBER, "square"),
    "two_sample": ("Kore and Apte's threshold", PURPLE, "diamond"),
}
_THICK, _THIN = 5.0, 2.0
_STAR = "* simulated, on the questioned page"
_HEAD, _PANELS_HEIGHT = 120, 2080
"""The panels fit a sheet of any paper."""


class _Figure(NamedTuple):
    title: str
    scope: str
    panels: Mapping[str, Sequence[Line]]
    """By method, all on the same axes."""
    x: Axis
    y: Axis
    key: Sequence[tuple[Line, str]]


def write_plots(study: Study, out: Path, progress: Progress = silent, overwrite: bool = False) -> None:
    """Each plot as a PNG and all in one PDF."""
    if not (figures := dict(_figures(study))):
        return
    start_qt()
    pictures = {name: _picture(figure, study.corpus) for name, figure in figures.items()}
    for done, (name, picture) in enumerate(pictures.items()):
        progress("Drawing plots", done, len(pictures))
        Output(out / f"{name}.png", STUDY_PLOT, overwrite).write(png_of(picture, 1, STUDY_MAKER, margin=40))
    parts = [Together([picture]) for picture in pictures.values()]
    book = Document(f"Study of {study.corpus}", STUDY_MAKER, read_lab().paper, parts)
    Output(out / "plots.pdf", STUDY_PLOT, overwrite).write(pdf_of(book))


def _figures(study: Study) -> Iterator[tuple[str, _Figure]]:
    for kind in ("grey", "bitonal"):
        for split in study.plan.splits:
            rows = [row for row in study.amounts if (row.kind, row.split, row.folds) == (kind, split, ())]
            if any(row.characters for row in rows):
                yield f"amounts-{kind}-{split}", _amounts(study, rows)
        if pens := [row for row in study.pens if row.kind == kind and not row.folds and not row.both_sides]:
            yield f"pens-{kind}", _pens(pens)
        if sizes := [row for row in study.sizes if row.kind == kind and row.common]:
            yield f"sizes-{kind}", _sizes(sizes)


def _picture(figure: _Figure, corpus: str) -> Picture:
    across = min(len(figure.panels), 3 if len(figure.panels) > 4 else 2)
    down, legend = ceil(len(figure.panels) / across), key(figure.key, WIDTH)
    width, height = WIDTH / across, min(_PANELS_HEIGHT / down, 900 if across == 1 else 640)

    def paint(painter: QPainter) -> None:
        write(painter, f"{figure.title}: {corpus}", LEAD, 0, 30, room=WIDTH)
        write(painter, figure.scope, CAPTION, 0, 84, room=WIDTH)
        for index, (method, lines) in enumerate(figure.panels.items()):
            painter.save()
            painter.translate(index % across * width, _HEAD + index // across * height)
            Plot(figure.x, figure.y, lines, method_named(method).title).picture(width - 16, height).paint(
                painter
            )
            painter.restore()
        painter.translate(0, _HEAD + down * height)
        legend.paint(painter)

    return Picture(WIDTH, _HEAD + down * height + legend.height + 30, paint)


def _curve(rates: Mapping[int, Rate], colour: str, dash: Qt.PenStyle, thick: bool) -> Line:
    """In per cent. A thick curve carries its interval."""
    values, lows, highs = (
        [100 * getattr(rate, end) for rate in rates.values()] for end in ("rate", "low", "high")
    )
    return Line(
        list(rates), values, colour, _THICK if thick else _THIN, dash, band=(lows, highs) if thick else None
    )


def _accuracy(rows: Sequence[PenRow | SizeRow]) -> Axis:
    lows = (errors.accuracy.low for row in rows for rule in _RULES if (errors := getattr(row, rule, None)))
    return Axis.linear("Accuracy, per cent", max(0, 100 * min(lows, default=0) - 2), 101)


def _amounts(study: Study, rows: Sequence[AmountRow]) -> _Figure:
    y, panels = Axis.linear("Per cent", 0, 101), {row.method: list[Line]() for row in rows}
    for method, lines in panels.items():
        for equal in (True, False):
            own = {
                r.characters: r
                for r in rows
                if r.characters and (r.method, r.equal_amounts) == (method, equal)
            }
            for field, (_, colour, dash) in _CURVES.items():
                lines.append(
                    _curve({amount: getattr(row, field) for amount, row in own.items()}, colour, dash, equal)
                )
        wanted = method, rows[0].kind, rows[0].split, (), True
        for least in study.minima:
            if (least.method, least.kind, least.split, least.folds, least.equal_amounts) == wanted:
                lines.append(upright(least.characters, y, dash=DOTTED))
    entries = [
        *((Line(colour=colour, weight=_THICK, dash=dash), name) for name, colour, dash in _CURVES.values()),
        (Line(weight=_THICK), "Equal amounts, with 95% interval"),
        (Line(weight=_THIN), "Against a whole page"),
        (Line(weight=_THIN, dash=DOTTED), "Minimum amount"),
    ]
    x = Axis.linear("Characters", 0, 1.03 * max(study.plan.amounts))
    return _Figure(
        "Performance by amount of text", f"{scope(rows[0])}, {SPLITS[rows[0].split]}", panels, x, y, entries
    )


def _pens(rows: Sequence[PenRow]) -> _Figure:
    labels, panels = list(dict.fromkeys(map(pen_label, rows))), {row.method: list[Line]() for row in rows}
    for row in rows:
        for shift, (rule, (_, colour, mark)) in zip((-0.24, 0, 0.24), _RULES.items(), strict=True):
            if errors := getattr(row, rule):
                rate, y = errors.accuracy, labels.index(pen_label(row)) + shift
                panels[row.method].append(
                    Line([100 * rate.rate], [y], colour, mark="bar" if row.half_text else mark)
                )
                if not row.half_text:
                    panels[row.method].append(Line((100 * rate.low, 100 * rate.high), (y, y), colour, _THIN))
    entries = [(Line(colour=colour, weight=_THIN, mark=mark), name) for name, colour, mark in _RULES.values()]
    entries.append((Line(dash=UNJOINED, mark="bar"), "Half the text"))
    pens = Axis("", len(labels) - 0.5, -0.5, list(enumerate(labels)))
    return _Figure(
        "Accuracy with another pen",
        f"{scope(rows[0])}; {_STAR}",
        panels,
        _accuracy(rows),
        pens,
        entries,
    )


def _sizes(rows: Sequence[SizeRow]) -> _Figure:
    colours = dict(zip(dict.fromkeys(map(pen_label, rows)), (BLUE, AMBER, TEAL, PURPLE), strict=False))
    panels, largest = {row.method: list[Line]() for row in rows}, max(rows, key=lambda row: row.writers)
    for method, lines in panels.items():
        for label, colour in colours.items():
            own = [row for row in rows if (row.method, pen_label(row)) == (method, label)]
            for rule in ("common", "two_sample"):
                rates = {row.writers: errors.accuracy for row in own if (errors := getattr(row, rule))}
                lines.append(_curve(rates, colour, SOLID, rule == "common"))
    thick = Line(weight=_THICK)
    entries = [
        *((replace(thick, colour=colour), label) for label, colour in colours.items()),
        (thick, "Common threshold, with 95% interval"),
        (Line(weight=_THIN), "Kore and Apte's threshold"),
    ]
    x = Axis.linear("Writers", 0, 1.03 * largest.writers)
    return _Figure(
        "Accuracy by number of writers",
        f"{scope(largest)}; {_STAR}",
        panels,
        x,
        _accuracy(rows),
        entries,
    )
