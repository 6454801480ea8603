"""A validation as a PDF that opens with its verdict, with its figures beside it as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import NormalDist

import msgspec

from samehand.calibration.validation import Row, Validation
from samehand.cases.records import now
from samehand.evidence.finding import Rate
from samehand.outputs import Output
from samehand_app.presentation import validation_words as words
from samehand_app.presentation.wording import counted, percent
from samehand_app.report.document import (
    ACCENT,
    CAPTION,
    CODE,
    HEADING,
    INTRODUCTION,
    LABEL,
    LEAD,
    MUTED,
    SMALL,
    STRONG,
    TITLE,
    WIDTH,
    Cell,
    Document,
    Part,
    Points,
    Table,
    Text,
    Together,
    abreast,
    panel,
    room_abreast,
    terms,
)
from samehand_app.report.fonts import start_qt
from samehand_app.report.kinds import VALIDATION, VALIDATION_MAKER
from samehand_app.report.lab import read_lab
from samehand_app.report.letterhead import letterhead
from samehand_app.report.pdf import pdf_of
from samehand_app.report.plots import AMBER, BLUE, DASHED, DOTTED, Axis, Line, Plot, key, upright
from samehand_app.report.report_words import day

_NAME = "Validation of SameHand"
_DET_TICKS = (0.001, 0.005, 0.02, 0.05, 0.2, 0.5)
_AMOUNTS = ("#440154", "#46327e", "#365c8d", "#277f8e", "#1fa187", "#4ac16d", "#a0c020", "#d9a400")
"""From dark to light, so that their order shows in grey too."""
_PLOT_HEIGHT = 640
_TERMS = (
    "Cllr is the cost of the likelihood ratios: 0 is perfect and 1 is as good as saying nothing. Least is "
    "what would remain after the best recalibration. Right is the share of pairs that got a decision and "
    "the true one. Both kinds of pair weigh the same, and each writer counts once. Pairs that were turned "
    "away count as a ratio of 1."
)
_LIMITS = (
    "The verdict holds only for writing like that which was judged here. It says nothing of disguise or "
    "imitation unless these pages held some.",
    "Pages of one writer that share a pen and a sitting are easier than casework.",
    "Shorter texts were made by removing ink. Other pens and copies are simulated, on the questioned page, "
    "otherwise than in calibrating.",
)


def validation_outputs(path: Path, overwrite: bool = False) -> tuple[Output, Output]:
    """The PDF and the JSON that `write_validation` writes when given either. All that it needs is checked."""
    pdf, json = (
        Output(path if path.suffix.lower() == end else path.with_suffix(end), VALIDATION, overwrite)
        for end in (".pdf", ".json")
    )
    pdf.check()
    json.check()
    read_lab()
    start_qt()
    return pdf, json


def write_validation(validation: Validation, path: Path, overwrite: bool = False) -> None:
    (report, figures), lab = validation_outputs(path, overwrite), read_lab()
    parts = [*letterhead(lab), *_summary(validation), *_rates(validation)]
    for row in words.leading_rows(validation):
        own = [r for r in validation.rows if r.kind == row.kind and not r.another_pen]
        parts.append(Together(list(_plots(own or [row]))))
    title = f"{_NAME} {validation.samehand} · calibration {validation.calibration[:16]}"
    report.write(pdf_of(Document(title, VALIDATION_MAKER, lab.paper, parts)))
    figures.write(msgspec.json.format(msgspec.json.encode(validation)))


def _summary(validation: Validation) -> Iterator[Part]:
    limits, skipped = validation.limits, len(validation.skipped)
    yield Text(_NAME, TITLE)
    yield panel(
        Text("VERDICT", replace(LABEL, size=22, colour=ACCENT)), Text(words.verdict(validation), LEAD)
    )
    yield Points(list(words.main_figures(validation)))
    yield Points(words.warnings(validation), STRONG)
    yield Text("What was tested", HEADING)
    yield Text(" ".join(words.scope(validation)), SMALL)
    yield terms(
        (
            "Decision limits",
            f"“same” from a likelihood ratio of {limits.same:,g}, and “different” up to {limits.different:g}",
        ),
        ("Not usable", f"{counted(skipped, 'page')}, which the JSON file lists" * bool(skipped)),
        ("Versions", f"SameHand {validation.samehand}, method {validation.method_version}"),
        ("Calibration", Text(validation.calibration, CODE)),
        ("Date", day(now())),
    )
    yield from (Text("Limits of this trial", HEADING), Points(_LIMITS, SMALL))
    yield Text("Results by amount of writing", replace(HEADING, new_sheet=True, above=0))
    yield Text(_TERMS, INTRODUCTION)
    rows = [words.summary_row(row) for row in validation.rows]
    yield Table(words.SUMMARY, rows, (490, 130, 130, 140, 250, 300, 220), range(1, len(words.SUMMARY)))


def _with_interval(rate: Rate) -> str:
    return f"{percent(rate.rate)} ({percent(rate.low)[:-1]}–{percent(rate.high)[:-1]})"


def _rates(validation: Validation) -> Iterator[Part]:
    widths, figures = (420, 320, 320, 340, 300), range(1, 5)
    rows: list[Sequence[Cell]] = []
    for row in validation.rows:
        rates = row.false_same, row.stated.false_same, row.false_different, row.stated.false_different
        cells = words.condition(row), *map(_with_interval, rates)
        rows.append([Text(cell, replace(SMALL, size=26, bold=not row.agrees)) for cell in cells])
    yield Text("False decisions, observed and as findings state them", HEADING)
    yield Text("With 95% intervals over writers. Any row in bold has more errors than stated.", INTRODUCTION)
    yield Table(
        ("Characters", "False “same”", "Stated", "False “different”", "Stated"), rows, widths, figures
    )
    rows = [
        [
            Text(cell, replace(SMALL, size=26))
            for cell in (
                words.condition(row),
                _with_interval(row.misleading_same),
                _with_interval(row.misleading_different),
                f"{row.cllr.rate:.3f} ({row.cllr.low:.3f}–{row.cllr.high:.3f})",
                f"{row.same_pairs:,} / {row.different_pairs:,}",
            )
        ]
        for row in validation.rows
    ]
    yield Text("Misleading evidence: ratios on the wrong side of 1", HEADING)
    yield Text("Pairs are counted as those by one person, then those by different people.", INTRODUCTION)
    yield Table(
        ("Characters", "Towards “same”", "Towards “different”", "Cllr", "Pairs"), rows, widths, figures
    )


def _plots(rows: Sequence[Row]) -> Iterator[Part]:
    """Of one kind of writing. Text is shown against one known page."""
    kind, half = rows[0].kind, room_abreast(2)
    rows = [row for row in rows if kind == "signature" or row.samples == rows[0].samples]
    whole = [row for row in rows if row.known is None]
    answered = [row for row in whole if row.turned_away < words.MOSTLY] or whole
    tippett, det, calibration, entries = [], [], [], []
    for number, row in enumerate(answered):
        colour, curves = _AMOUNTS[number * (len(_AMOUNTS) - 1) // max(len(answered) - 1, 1)], row.curves
        tippett.append(Line(curves.levels, [100 * each for each in curves.same_above], colour))
        tippett.append(
            Line(curves.levels, [100 * each for each in curves.different_above], colour, dash=DASHED)
        )
        det.append(Line(_deviates(curves.false_accepts), _deviates(curves.false_rejects), colour))
        calibration.append(Line(curves.stated, curves.observed, colour, mark="dot"))
        entries.append((Line(colour=colour), words.condition(row)))
    share, ticks = Axis.linear("% of pairs above", 0, 100), _deviates(_DET_TICKS)
    errors = Axis(
        "False accepts, %",
        ticks[0],
        ticks[-1],
        [(at, f"{100 * tick:g}") for at, tick in zip(ticks, _DET_TICKS, strict=True)],
    )
    ratio, levels = Axis.linear("Reported log10 ratio", -3, 4), rows[0].curves.levels
    plots = [
        (
            Plot(
                Axis.linear("log10 likelihood ratio", levels[0], levels[-1]),
                share,
                [upright(0, share), *tippett],
                "Tippett",
            ),
            "Solid: one person. Dashed: different people. The further apart, the better.",
        ),
        (
            Plot(errors, replace(errors, name="False rejects, %"), det, "DET"),
            "How one error trades against the other. Lower left is better.",
        ),
        (
            Plot(
                ratio,
                replace(ratio, name="Observed log10 ratio"),
                [Line((-3, 4), (-3, 4), MUTED, 2), *calibration],
                "Calibration",
            ),
            "On the diagonal, a ratio is worth what it says.",
        ),
    ]
    if any(row.questioned for row in rows):
        plots.append(
            (_cost(rows), "Blue: against whole known items. Amber: equal amounts. Dotted: the least Cllr.")
        )
    yield Text(f"Plots: {kind}", HEADING)
    yield key(entries, WIDTH)
    yield from abreast([[plot.picture(half, _PLOT_HEIGHT), Text(about, CAPTION)] for plot, about in plots], 2)


def _cost(rows: Sequence[Row]) -> Plot:
    most = max(row.questioned or 0 for row in rows)
    lines = [Line((0, most), (1, 1), MUTED, 2)]
    for colour, equal in (BLUE, False), (AMBER, True):
        chosen = [row for row in rows if row.questioned and bool(row.known) == equal]
        amounts = [row.questioned or 0 for row in chosen]
        band = [row.cllr.low for row in chosen], [row.cllr.high for row in chosen]
        lines.append(Line(amounts, [row.cllr.rate for row in chosen], colour, mark="dot", band=band))
        lines.append(Line(amounts, [row.least_cllr for row in chosen], colour, dash=DOTTED))
    highest = 1.05 * max(1, *(row.cllr.rate for row in rows))
    return Plot(
        Axis.linear("Questioned characters", 0, 1.03 * most), Axis.linear("Cllr", 0, highest), lines, "Cost"
    )


def _deviates(shares: Sequence[float]) -> list[float]:
    return [NormalDist().inv_cdf(min(max(share, 1e-5), 1 - 1e-5)) for share in shares]
