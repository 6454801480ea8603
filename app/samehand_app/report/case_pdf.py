"""A case's report as a PDF: the finding first, then all that it rests on."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from samehand.cases.examine import Examination
from samehand.cases.reader import Reader
from samehand.cases.report import Report
from samehand.evidence.finding import Finding
from samehand.evidence.wording import SYNTHETIC
from samehand.progress import Progress
from samehand_app.presentation import history, wording
from samehand_app.presentation.colours import ON_PAPER
from samehand_app.report import drawings, exhibits
from samehand_app.report.exhibits import HALF, SECOND
from samehand_app.report.sheets import pdf_of, start_qt
from samehand_app.report.typeset import (
    ACCENT,
    CAPTION,
    CODE,
    FIGURE,
    LABEL,
    LEAD,
    SMALL,
    TINT,
    TITLE,
    WIDTH,
    Block,
    Cell,
    beside,
    gap,
    heading,
    points,
    stack,
    stuck,
    subheading,
    table,
    text,
    together,
)

NAME = "Handwriting comparison report"
FEW_ITEMS = 6
"""A list no longer than this is not split between sheets."""
TERMS = 300, WIDTH - 330
"""The widths of a table of names and values."""


def case_pdf(report: Report, examination: Examination, reader: Reader, progress: Progress) -> bytes:
    start_qt()
    blocks = [
        *_title(report),
        *_finding(report),
        *_examiner(report),
        *_items(report, exhibits.tags(examination)),
        *exhibits.pages(examination, reader),
        *(exhibits.evidence(report.evidence, examination) if report.evidence else ()),
        *_history(report),
        *together(list(_method(report))),
    ]
    return pdf_of(blocks, " · ".join(filter(None, (NAME, report.details.title))), progress)


def _time(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M:%S} UTC"


def _terms(*terms: tuple[str, Cell]) -> list[Block]:
    return table((), [((name, CAPTION), value) for name, value in terms if value], TERMS)


def _title(report: Report) -> Iterator[Block]:
    def side(role: str) -> str:
        names = list(dict.fromkeys(page.file for page in report.pages if page.used and page.role == role))
        return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")

    yield from (*text(NAME, TITLE), gap(20))
    yield from _terms(
        ("Case", report.details.title),
        ("Examiner", report.details.examiner),
        ("Questioned", side("questioned")),
        ("Known", ": ".join(filter(None, (report.details.writer, side("known"))))),
        ("Written", f"{_time(report.written)}, with SameHand {report.versions['samehand']}"),
    )


def _finding(report: Report) -> Iterator[Block]:
    finding = report.finding
    yield from (gap(50), _panel(finding), gap(26))
    yield from points([*([SYNTHETIC] if report.synthetic else ()), *finding.reasons])
    yield from subheading("Propositions")
    yield from _terms(
        ("Same writer", finding.propositions[0]), ("Different writers", finding.propositions[1])
    )
    if finding.log10_lr is not None:
        yield from _reliability(finding)
    if notes := [note for note in finding.notes if note != SYNTHETIC]:
        yield from (*subheading("To bear in mind"), *points(notes, SMALL))


def _panel(finding: Finding) -> Block:
    inset, room = 46, WIDTH - 92
    lines = [gap(32), *text("FINDING", replace(LABEL, colour=ACCENT)), gap(4)]
    statement = text(finding.statement, LEAD, room)
    lines += statement if len(statement) == 1 else text(finding.statement.replace(" (", "\n("), LEAD, room)
    if figures := wording.figures(finding):
        cells = [stack([*text(value, FIGURE), *text(name, CAPTION)]) for name, value in figures]
        lines += [gap(22), beside([(index * room / len(cells), cell) for index, cell in enumerate(cells)])]
    content = stack([*lines, gap(32)])

    def paint(painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 0, WIDTH, content.height), QColor(TINT))
        content.draw(painter, inset, 0)

    return Block(content.height, paint)


def _reliability(finding: Finding) -> Iterator[Block]:
    if reliability := finding.reliability:
        counts = f"{finding.questioned.characters:,.0f} questioned and {finding.known.characters:,.0f} known"
        yield from subheading(f"Reliability with {counts} characters")
        among = "different-writer pairs", "same-writer pairs", "both kinds, weighed alike"
        rows = [
            (name, wording.percent(rate.rate), wording.interval(rate), pairs)
            for (name, rate), pairs in zip(wording.rates(reliability), among, strict=True)
        ]
        yield from stuck(table(("Outcome", "Rate", "95% interval", "Among"), rows, (300, 300, 505, 505)))
        population = f"Measured on {reliability.writers:,} writers: {reliability.population}"
        yield from (gap(10, sticky=True), *text(population, CAPTION))
    plots = []
    if finding.gauge and finding.distance is not None and finding.threshold is not None:
        key = drawings.legend([(ON_PAPER.same, "same writer"), (ON_PAPER.different, "different writers")])
        words = "The dashed line is the threshold; grey is inconclusive."
        plot = drawings.gauge(finding.gauge, finding.distance, finding.threshold, HALF)
        plots.append(stack([plot, key, *text(words, CAPTION, HALF)]))
    if finding.curve:
        words = (
            "The equal error rate that other amounts of questioned text would have against this known text."
        )
        plot = drawings.curve(finding.curve, finding.questioned.characters, HALF)
        plots.append(stack([plot, *text(words, CAPTION, HALF)]))
    if plots:
        yield from (gap(36), beside(list(zip((0, SECOND), plots, strict=False))))


def _examiner(report: Report) -> Iterator[Block]:
    if report.opinions:
        yield from heading("The examiner's opinion")
    for index, opinion in enumerate(report.opinions):
        when = "blind: before any finding was shown" if opinion.blind else "not blind"
        yield from stuck(text(f"{'Revised' if index else 'Recorded'} {_time(opinion.time)}, {when}", CAPTION))
        yield from (
            *text(opinion.conclusion, LEAD),
            *(text(opinion.grounds) if opinion.grounds else ()),
            gap(20),
        )
    if report.details.notes.strip():
        yield from (*heading("The examiner's notes"), *text(report.details.notes.strip()))


def _items(report: Report, tags: dict[int, str]) -> Iterator[Block]:
    blocks = heading("Items")
    for item in report.items:
        pages = [page for page in report.pages if (page.file, page.sha256) == (item.file, item.sha256)]
        use = ", ".join(tags[page.id] for page in pages if page.id in tags)
        unused = "Switched out" if pages else "Since removed"
        rows = table(
            (),
            [(use or (unused, CAPTION), item.file, (f"{item.bytes:,} bytes", CAPTION))],
            (300, 1040, 300),
            [2],
        )
        blocks += [*rows[:-1], *_terms(("SHA-256", (item.sha256, CODE)))]
    yield from together(blocks) if len(report.items) <= FEW_ITEMS else blocks
    warnings = [f"{tags[page.id]}: {' '.join(page.warnings)}" for page in report.measured if page.warnings]
    if warnings:
        yield from (*subheading("Noted in reading the pages"), *points(warnings, SMALL))


def _history(report: Report) -> Iterator[Block]:
    yield from heading("Edits")
    edited = [
        (f"{page.role.title()}: {history.page_name(page)}", "\n".join(words))
        for page in report.pages
        if (words := history.edits_in_words(page.edits) + ([] if page.used else ["switched out"]))
    ]
    if edited:
        yield from table(("Page", "Edits in force"), edited, (560, WIDTH - 590))
        units = "Places are (x, y, width × height) in pixels at 300 dpi, from the upright page's top left."
        yield from (gap(10), *text(units, CAPTION))
    else:
        yield from text("No page stands edited.", SMALL)
    yield from heading("Runs")
    rows = [
        (
            str(number),
            run.time.strftime("%Y-%m-%d\n%H:%M:%S"),
            given,
            f"{run.finding.questioned.characters:,.0f} / {run.finding.known.characters:,.0f}",
            run.finding.decision,
            wording.ratio_of(run.finding),
        )
        for number, (run, given) in enumerate(
            zip(report.runs, history.changes_in_words(report.runs), strict=True), 1
        )
    ]
    header = "Run", "Time (UTC)", "What it was given, or what changed", "Characters", "Decision", "Ratio"
    yield from table(header, rows, (60, 170, 830, 180, 180, 130), [3, 5])
    yield from _terms(("Log's SHA-256", (report.log_sha256, CODE)))


def _method(report: Report) -> Iterator[Block]:
    yield from heading("Method, limits and versions")
    steps = (
        "The handwriting on each page is separated from paper, rules and print, and measured line by line. "
        "The distance between the questioned and the known profile becomes a likelihood ratio through a "
        "calibration on writers of known identity, which allows for the amount of text on each side. "
        "The command “samehand replay” computes a saved case again."
    )
    yield from (*text(steps, SMALL), gap(14))
    yield from _terms(
        ("Method", f"{report.settings.method}: {report.method}"),
        ("Settings", "; ".join(history.settings_in_words(report.settings)[1:])),
        ("Calibration", f"{report.calibration.name}: {report.population}"),
        ("Its SHA-256", (report.calibration.sha256, CODE)),
        ("Versions", ", ".join(f"{name} {version}" for name, version in report.versions.items())),
    )
    yield from (*subheading("Limits of the method"), *points(report.limitations, SMALL))
