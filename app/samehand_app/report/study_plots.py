"""A study's plots: Brink's Figure 4, and Kore and Apte's tables as pictures."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil
from pathlib import Path
from typing import Literal

from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.lines import Line2D

from samehand.evidence.finding import Rate
from samehand.experiments.values import AmountRow, PenRow, SizeRow, Study
from samehand.methods import method_named
from samehand.outputs import Output
from samehand.progress import Progress, silent
from samehand_app.report.kinds import STUDY_MAKER, STUDY_PLOT
from samehand_app.report.plot_style import AMBER, BLUE, GREY, GRID, PURPLE, TEAL, open_frame
from samehand_app.report.study_words import SPLITS, pen_label, scope

_Style = Literal["-", "--"]
_CURVES: dict[str, tuple[str, str, _Style]] = {
    "top_10": ("Top-10", TEAL, "--"),
    "top_1": ("Top-1", BLUE, "-"),
    "equal_error": ("Equal error rate", AMBER, "-"),
}
_RULES = {
    "common": ("Common threshold", BLUE, "o"),
    "unchanged": ("Threshold set on pages as written", AMBER, "s"),
    "two_sample": ("Kore and Apte's threshold", PURPLE, "D"),
}
_THICK, _THIN = 2.2, 0.9
_STAR = "* simulated, on the questioned page"
_PANEL = 3.3, 2.7
"""Inches."""


def write_plots(study: Study, out: Path, progress: Progress = silent, overwrite: bool = False) -> None:
    """Each plot as a PNG and all in one PDF."""
    plots = dict(_plots(study))
    if not plots:
        return
    with (
        Output(out / "plots.pdf", STUDY_PLOT, overwrite).open() as book,
        PdfPages(book, metadata={"Creator": STUDY_MAKER, "CreationDate": None}) as pdf,
    ):
        for done, (name, draw) in enumerate(plots.items()):
            progress("Drawing plots", done, len(plots))
            figure = draw()
            with Output(out / f"{name}.png", STUDY_PLOT, overwrite).open() as file:
                figure.savefig(file, format="png", dpi=130, metadata={"Software": STUDY_MAKER})
            figure.set_layout_engine("none")
            figure.savefig(pdf, format="pdf")


def _plots(study: Study) -> Iterator[tuple[str, Callable[[], Figure]]]:
    for kind in ("grey", "bitonal"):
        for split in study.plan.splits:
            rows = [row for row in study.amounts if (row.kind, row.split, row.folds) == (kind, split, ())]
            if any(row.characters for row in rows):
                yield f"amounts-{kind}-{split}", partial(amounts_plot, study, rows)
        if pens := [row for row in study.pens if row.kind == kind and not row.folds and not row.both_sides]:
            yield f"pens-{kind}", partial(pens_plot, study, pens)
        if sizes := [row for row in study.sizes if row.kind == kind and row.common]:
            yield f"sizes-{kind}", partial(sizes_plot, study, sizes)


def _of(study: Study) -> str:
    """The corpus's name for a title, unless the font would draw it as boxes."""
    font = get_font(findfont(FontProperties()))
    return f": {study.corpus}" if all(font.get_char_index(ord(each)) for each in study.corpus) else ""


def _panels(methods: Sequence[str], title: str, legend: Sequence[Line2D]) -> tuple[Figure, dict[str, Axes]]:
    """One panel a method, all on the same scales."""
    names = list(dict.fromkeys(methods))
    rows = ceil(len(names) / (3 if len(names) == 9 else 4))
    columns = ceil(len(names) / rows)
    figure = Figure((max(columns, 2.6) * _PANEL[0], rows * _PANEL[1] + 1.3), layout="constrained")
    figure.suptitle(title, fontsize=11, parse_math=False)
    figure.legend(handles=legend, loc="outside lower center", ncols=3, frameon=False, fontsize=9)
    panels: dict[str, Axes] = {}
    for number, name in enumerate(names, 1):
        first = panels.get(names[0])
        axes = panels[name] = figure.add_subplot(rows, columns, number, sharex=first, sharey=first)
        axes.set_title(method_named(name).title, fontsize=10, fontweight="bold", loc="left")
        open_frame(axes)
        axes.tick_params(labelsize=8, labelleft=(number - 1) % columns == 0)
    return figure, panels


def _label(panels: dict[str, Axes], x: str, y: str) -> None:
    for axes in panels.values():
        axes.set_xlabel(x, fontsize=8, color=GREY)
        if (place := axes.get_subplotspec()) and place.is_first_col():
            axes.set_ylabel(y, fontsize=8, color=GREY)


def _curve(
    axes: Axes, x: Sequence[float], rates: Sequence[Rate], colour: str, style: _Style, thick: bool
) -> None:
    """In per cent. A thick curve carries its interval."""
    y = [100 * rate.rate for rate in rates]
    marker = "o" if len(x) == 1 else None
    axes.plot(x, y, color=colour, linestyle=style, linewidth=_THICK if thick else _THIN, marker=marker)
    if thick:
        low, high = [100 * rate.low for rate in rates], [100 * rate.high for rate in rates]
        axes.fill_between(x, low, high, color=colour, alpha=0.13, linewidth=0)


def amounts_plot(study: Study, rows: Sequence[AmountRow]) -> Figure:
    legend = [
        Line2D([], [], color=c, linestyle=s, linewidth=_THICK, label=name) for name, c, s in _CURVES.values()
    ]
    legend += [
        Line2D([], [], color=GREY, linewidth=_THICK, label="Equal amounts, with 95% interval"),
        Line2D([], [], color=GREY, linewidth=_THIN, label="Against a whole page"),
        Line2D([], [], color=GREY, linestyle=":", label="Minimum amount"),
    ]
    title = f"Performance by amount of text{_of(study)}\n{scope(rows[0])}, {SPLITS[rows[0].split]}"
    figure, panels = _panels([row.method for row in rows], title, legend)
    for method, axes in panels.items():
        for equal in (True, False):
            curve = {
                r.characters: r
                for r in rows
                if r.characters and (r.method, r.equal_amounts) == (method, equal)
            }
            for field, (_, colour, style) in _CURVES.items():
                _curve(
                    axes, list(curve), [getattr(row, field) for row in curve.values()], colour, style, equal
                )
        wanted = method, rows[0].kind, rows[0].split, (), True
        for least in study.minima:
            if (least.method, least.kind, least.split, least.folds, least.equal_amounts) == wanted:
                axes.axvline(least.characters, color=GREY, linestyle=":")
        axes.set(xlim=(0, 1.03 * max(study.plan.amounts)), ylim=(0, 101))
    _label(panels, "Characters", "Per cent")
    return figure


def pens_plot(study: Study, rows: Sequence[PenRow]) -> Figure:
    legend = [Line2D([], [], color=c, marker=m, linewidth=1, label=name) for name, c, m in _RULES.values()]
    legend += [Line2D([], [], color=GREY, marker="|", linewidth=0, label="Half the text")]
    title = f"Accuracy with another pen{_of(study)}\n{scope(rows[0])}; {_STAR}"
    figure, panels = _panels([row.method for row in rows], title, legend)
    labels = list(dict.fromkeys(map(pen_label, rows)))
    for row in rows:
        for shift, (rule, (_, colour, marker)) in zip((-0.24, 0, 0.24), _RULES.items(), strict=True):
            if errors := getattr(row, rule):
                axes, rate, y = panels[row.method], errors.accuracy, labels.index(pen_label(row)) + shift
                axes.plot(
                    100 * rate.rate,
                    y,
                    color=colour,
                    marker="|" if row.half_text else marker,
                    markersize=6 if row.half_text else 3.5,
                )
                if not row.half_text:
                    axes.plot([100 * rate.low, 100 * rate.high], [y, y], color=colour, linewidth=1)
    for axes in panels.values():
        axes.set_yticks([index + 0.5 for index in range(len(labels))], minor=True)
        axes.set_yticks(range(len(labels)), labels)
        axes.set_ylim(len(labels) - 0.5, -0.5)
        axes.grid(False, axis="y")
        axes.grid(axis="y", which="minor", color=GRID, linewidth=0.6)
        axes.tick_params(axis="y", which="both", length=0)
    _label(panels, "Accuracy, per cent", "")
    return figure


def sizes_plot(study: Study, rows: Sequence[SizeRow]) -> Figure:
    colours = dict(zip(dict.fromkeys(map(pen_label, rows)), (BLUE, AMBER, TEAL, PURPLE), strict=False))
    legend = [
        Line2D([], [], color=colour, linewidth=_THICK, label=label) for label, colour in colours.items()
    ]
    legend += [
        Line2D([], [], color=GREY, linewidth=_THICK, label="Common threshold, with 95% interval"),
        Line2D([], [], color=GREY, linewidth=_THIN, label="Kore and Apte's threshold"),
    ]
    largest = max(rows, key=lambda row: row.writers)
    title = f"Accuracy by number of writers{_of(study)}\n{scope(largest)}; {_STAR}"
    figure, panels = _panels([row.method for row in rows], title, legend)
    for method, axes in panels.items():
        for label, colour in colours.items():
            own = [row for row in rows if (row.method, pen_label(row)) == (method, label)]
            for rule in ("common", "two_sample"):
                curve = {row.writers: errors.accuracy for row in own if (errors := getattr(row, rule))}
                _curve(axes, list(curve), list(curve.values()), colour, "-", rule == "common")
    _label(panels, "Writers", "Accuracy, per cent")
    return figure
