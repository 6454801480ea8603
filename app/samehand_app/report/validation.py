"""A validation as a PDF of three pages, with its figures beside it as JSON."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from statistics import NormalDist
from textwrap import fill

import msgspec
from matplotlib import colormaps, rc_context
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from samehand.calibration.validation import Row, Validation
from samehand.evidence.finding import Rate
from samehand.evidence.wording import UNTESTED
from samehand.outputs import Output
from samehand_app.presentation.wording import counted, percent
from samehand_app.report import validation_words as words
from samehand_app.report.kinds import VALIDATION, VALIDATION_MAKER
from samehand_app.report.plot_style import AMBER, BLUE, GREY, GRID, open_frame

_A4 = 8.27, 11.69
_LEFT, _RIGHT, _TOP, _LINE = 0.08, 0.92, 0.94, 0.0148
"""As shares of the page."""
_DET_TICKS = (0.001, 0.005, 0.02, 0.05, 0.2, 0.5)
_TERMS = (
    "Cllr is the cost of the likelihood ratios: 0 is perfect and 1 is as good as saying nothing. Least is "
    "what would remain after the best recalibration. Right is the share of pairs that got a decision and "
    "the true one. Both kinds of pair weigh the same, and each writer counts once. Pairs that were turned "
    "away count as a ratio of 1.",
    "Text is shortened by wiping. Other pens and copies are simulated, on the questioned page, otherwise "
    "than in calibrating. Pages of one writer that share a pen and a sitting are easier than casework. "
    + UNTESTED,
)


def validation_outputs(path: Path, overwrite: bool = False) -> tuple[Output, Output]:
    """The PDF and the JSON that `write_validation` writes when given either. Both are checked."""
    pdf, json = (
        Output(path if path.suffix.lower() == end else path.with_suffix(end), VALIDATION, overwrite)
        for end in (".pdf", ".json")
    )
    pdf.check()
    json.check()
    return pdf, json


def write_validation(validation: Validation, path: Path, overwrite: bool = False) -> None:
    report, figures = validation_outputs(path, overwrite)
    figures.write(msgspec.json.format(msgspec.json.encode(validation)))
    metadata = {"Title": "SameHand validation", "Creator": VALIDATION_MAKER, "CreationDate": None}
    with (
        rc_context({"pdf.fonttype": 42, "text.parse_math": False, "font.size": 8.5}),
        warnings.catch_warnings(action="ignore", category=UserWarning),  # A name in a script the font lacks.
        report.open() as file,
        PdfPages(file, metadata=metadata) as pdf,
    ):
        for number, page in enumerate((_summary, _plots, _rates), 1):
            figure = page(validation)
            footer = f"SameHand {validation.samehand} · calibration {validation.calibration[:16]}"
            figure.text(_LEFT, 0.03, footer, color=GREY, size=7)
            figure.text(_RIGHT, 0.03, f"{number} of 3", color=GREY, size=7, ha="right")
            pdf.savefig(figure)


class _Page:
    """Text set from the top down."""

    def __init__(self, title: str) -> None:
        self.figure, self.y = Figure(_A4), _TOP - 2.2 * _LINE
        self.figure.text(_LEFT, _TOP, title, size=15, weight="bold")

    def heading(self, text: str) -> None:
        self.figure.text(_LEFT, self.y - 0.8 * _LINE, text, size=10.5, weight="bold", va="top")
        self.y -= 2.4 * _LINE

    def paragraph(self, text: str, colour: str = "black") -> None:
        for line in fill(text, 108, max_lines=6).splitlines():
            self.figure.text(_LEFT, self.y, line, color=colour, va="top")
            self.y -= _LINE
        self.y -= 0.35 * _LINE

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]], ends: Sequence[float]) -> None:
        """The first column is set left, and each other against its end."""
        for number, cells in enumerate([header, *rows]):
            weight = "normal" if number else "bold"
            self.figure.text(_LEFT, self.y, cells[0], size=7.5, va="top", weight=weight)
            for cell, end in zip(cells[1:], ends, strict=True):
                self.figure.text(end, self.y, cell, size=7.5, va="top", ha="right", weight=weight)
            self.y -= 1.15 * _LINE
            rule = [self.y + 0.3 * _LINE] * 2
            self.figure.add_artist(Line2D([_LEFT, _RIGHT], rule, color=GRID if number else GREY, lw=0.6))
        self.y -= 0.6 * _LINE


def _summary(validation: Validation) -> Figure:
    page, limits = _Page("Validation"), validation.limits
    for line in words.scope(validation):
        page.paragraph(line)
    page.paragraph(
        f"The decision is “same” from a likelihood ratio of {limits.same:,g}, and “different” up to "
        f"{limits.different:g}. Method version {validation.method_version}."
    )
    page.paragraph(f"Calibration file, SHA-256: {validation.calibration}", GREY)
    if validation.skipped:
        page.paragraph(f"{counted(len(validation.skipped), 'page')} could not be used; the JSON lists them.")
    for warning in words.warnings(validation):
        page.paragraph(warning, AMBER)
    page.heading("Results by amount of text")
    rows = [words.summary_row(row) for row in validation.rows]
    page.table(words.SUMMARY, rows, (0.36, 0.43, 0.5, 0.635, 0.8, _RIGHT))
    page.heading("Terms and limits")
    for text in _TERMS:
        page.paragraph(text)
    return page.figure


def _with_interval(rate: Rate) -> str:
    return f"{percent(rate.rate)} ({percent(rate.low)[:-1]}–{percent(rate.high)[:-1]})"


def _rates(validation: Validation) -> Figure:
    page = _Page("Rates, with 95% intervals over writers")
    page.heading("False decisions, observed and as findings state them")
    rows = []
    for row in validation.rows:
        rates = row.false_same, row.stated.false_same, row.false_different, row.stated.false_different
        rows.append((words.condition(row), *map(_with_interval, rates)))
    ends = 0.44, 0.6, 0.765, _RIGHT
    page.table(("Characters", "False “same”", "Stated", "False “different”", "Stated"), rows, ends)
    page.heading("Misleading evidence: ratios on the wrong side of 1")
    rows = [
        (
            words.condition(row),
            _with_interval(row.misleading_same),
            _with_interval(row.misleading_different),
            f"{row.cllr.rate:.3f} ({row.cllr.low:.3f}–{row.cllr.high:.3f})",
            f"{row.same_pairs:,} / {row.different_pairs:,}",
        )
        for row in validation.rows
    ]
    page.table(("Characters", "Towards “same”", "Towards “different”", "Cllr", "Pairs"), rows, ends)
    return page.figure


def _plots(validation: Validation) -> Figure:
    figure = _Page("Plots, against a whole known page").figure
    grid = figure.add_gridspec(2, 2, left=0.11, right=_RIGHT, top=0.83, bottom=0.2, wspace=0.3, hspace=0.36)
    tippett, det, calibration, cost = (figure.add_subplot(grid[place]) for place in range(4))
    rows = [row for row in validation.rows if row.known is None and not row.another_pen]
    answered = [row for row in rows if row.turned_away < 0.5] or rows
    for number, row in enumerate(answered):
        colour, curves = colormaps["viridis"](0.85 * number / max(len(answered) - 1, 1)), row.curves
        label = f"{row.questioned} characters" if row.questioned else "Whole page"
        tippett.plot(curves.levels, [100 * each for each in curves.same_above], color=colour, label=label)
        tippett.plot(curves.levels, [100 * each for each in curves.different_above], "--", color=colour)
        det.plot(_deviates(curves.false_accepts), _deviates(curves.false_rejects), color=colour)
        calibration.plot(curves.stated, curves.observed, color=colour, marker=".", markersize=3)
    figure.legend(loc="upper left", bbox_to_anchor=(_LEFT - 0.01, 0.92), ncols=4, frameon=False)

    tippett.axvline(0, color=GREY, linewidth=0.6)
    _label(
        tippett,
        "Tippett",
        "log10 likelihood ratio\n(solid: same writer; dashed: different)",
        "% of pairs above",
    )
    ticks, names = _deviates(_DET_TICKS), [f"{100 * tick:g}" for tick in _DET_TICKS]
    det.set_xticks(ticks, names)
    det.set_yticks(ticks, names)
    det.set(xlim=(ticks[0], ticks[-1]), ylim=(ticks[0], ticks[-1]))
    _label(det, "DET", "False accepts, %", "False rejects, %")
    calibration.axline((0, 0), slope=1, color=GREY, linewidth=0.6)
    calibration.set(xlim=(-3, 4), ylim=(-3, 4))
    _label(
        calibration,
        "Calibration",
        "Reported log10 ratio\n(on the diagonal it is right)",
        "Observed log10 ratio",
    )
    _cost(cost, validation.rows)
    return figure


def _cost(axes: Axes, rows: Sequence[Row]) -> None:
    for label, colour, equal in ("Against a page", BLUE, False), ("Equal amounts", AMBER, True):
        chosen = [r for r in rows if r.questioned and not r.another_pen and bool(r.known) == equal]
        amounts = [row.questioned or 0 for row in chosen]
        axes.plot(amounts, [row.cllr.rate for row in chosen], color=colour, marker=".", label=label)
        axes.plot(amounts, [row.least_cllr for row in chosen], ":", color=colour)
        lows, highs = [row.cllr.low for row in chosen], [row.cllr.high for row in chosen]
        axes.fill_between(amounts, lows, highs, color=colour, alpha=0.13, linewidth=0)
    axes.axhline(1, color=GREY, linewidth=0.6)
    axes.set(xlim=(0, None), ylim=(0, None))
    axes.legend(frameon=False, loc="upper right", bbox_to_anchor=(1, 0.93))
    _label(axes, "Cost", "Questioned characters\n(dotted: the least Cllr)", "Cllr")


def _deviates(shares: Sequence[float]) -> list[float]:
    return [NormalDist().inv_cdf(min(max(share, 1e-5), 1 - 1e-5)) for share in shares]


def _label(axes: Axes, title: str, x: str, y: str) -> None:
    axes.set_title(title, loc="left", size=10.5, weight="bold")
    axes.set_xlabel(x, color=GREY)
    axes.set_ylabel(y, color=GREY)
    open_frame(axes)
