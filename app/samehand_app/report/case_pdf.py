"""A case's report as a PDF: the findings and opinions first, then all that they rest on."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from samehand.cases.case import Case
from samehand.cases.reader import Reader
from samehand.cases.records import Question
from samehand.cases.report import Report, ReportedComparison
from samehand.evidence.finding import Finding
from samehand.evidence.wording import SYNTHETIC
from samehand.progress import Progress
from samehand_app.presentation import case_words, history, wording
from samehand_app.presentation.case_words import against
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
    STRONG,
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


def case_pdf(report: Report, case: Case, reader: Reader, progress: Progress) -> bytes:
    start_qt()
    findings = [block for each in report.comparisons for block in _finding(report, each, case)]
    front = [*_matrix(report), *_examiner(report, case), *findings]
    blocks = [
        *_title(report),
        *(front if len(report.matrix) > 1 else [*findings, *_examiner(report, case)]),
        *_items(report),
        *_scans(report),
        *exhibits.pages(report, case, reader),
    ]
    for done, each in enumerate(report.comparisons):
        progress("Laying out the report", done, len(report.comparisons))
        if each.evidence:
            blocks += heading(f"Evidence: {_name(each.finding)}")
            blocks += exhibits.evidence(each.evidence, case.comparison(each.question), reader)
    blocks += [*_history(report), *together(list(_method(report)))]
    return pdf_of(blocks, " · ".join(filter(None, (NAME, report.details.title))), progress)


def _name(finding: Finding) -> str:
    return against(finding.questioned.name, finding.known.name)


def _time(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M:%S} UTC"


def _terms(*terms: tuple[str, Cell]) -> list[Block]:
    return table((), [((name, CAPTION), value) for name, value in terms if value], TERMS)


def _title(report: Report) -> Iterator[Block]:
    def listed(names: list[str]) -> str:
        return ", ".join(names[:FEW_ITEMS]) + (
            f" and {len(names) - FEW_ITEMS} more" if names[FEW_ITEMS:] else ""
        )

    yield from (*text(NAME, TITLE), gap(20))
    yield from _terms(
        ("Case", report.details.title),
        ("Examiner", report.details.examiner),
        ("Questioned", listed([item.label for item in report.case_items if item.used and not item.writer])),
        ("Known", listed([writer.name for writer in report.writers if writer.hands])),
        ("Written", f"{_time(report.written)}, with SameHand {report.versions['samehand']}"),
    )


def _matrix(report: Report) -> Iterator[Block]:
    yield from heading("All comparisons")
    yield from points([SYNTHETIC] * report.synthetic)
    in_full = {each.question for each in report.comparisons}
    for against_writer, column in (True, "Writer"), (False, "Other questioned item"):
        rows = [
            (
                cell.questioned,
                cell.writer,
                cell.decision,
                wording.ratio_of(cell),
                "below" * (cell.question in in_full),
            )
            for cell in report.matrix
            if cell.against_writer == against_writer
        ]
        if rows:
            header = "Questioned item", column, "Decision", "Likelihood ratio", "In full"
            yield from (*table(header, rows, (460, 460, 230, 300, 130), [3]), gap(26))
    risk = [case_words.risk_in_words(report.false_same_risk)] if report.false_same_risk else []
    notes = [*case_words.disagreements(report.writers), *case_words.turned_away(report.matrix)]
    origins = [f"{writer.name}: {writer.origin}" for writer in report.writers if writer.origin]
    yield from points([*risk, *origins, *notes], SMALL)


def _finding(report: Report, comparison: ReportedComparison, case: Case) -> Iterator[Block]:
    finding, writer = comparison.finding, case.writer(comparison.question.against)
    yield from (*heading(_name(finding)), _panel(finding), gap(26))
    origin = [writer.origin] if writer and writer.origin else []
    wipes = [f"The {words}." for words in history.wipes_in_words(comparison.settings)]
    yield from points([*[SYNTHETIC] * report.synthetic, *finding.reasons, *origin, *wipes])
    yield from subheading("Propositions")
    yield from _terms(
        ("Same writer", finding.propositions[0]), ("Different writers", finding.propositions[1])
    )
    if finding.log10_lr is not None:
        yield from _reliability(finding)
    if comparison.samples:
        rows = [
            (
                each.label,
                f"{each.characters:,.0f}",
                each.decision,
                wording.ratio_of(each),
                case_words.fit_in_words(each),
            )
            for each in comparison.samples
        ]
        yield from subheading("Each sample by itself")
        header = "Item", "Characters", "Decision", "Likelihood ratio", "With the others"
        yield from table(header, rows, (560, 190, 230, 300, 300), [1, 3])
    if notes := [note for note in finding.notes if note != SYNTHETIC]:
        yield from (*subheading("To bear in mind"), *points(notes, SMALL))


def _panel(finding: Finding) -> Block:
    inset, room = 46, WIDTH - 92
    lines = [
        gap(32),
        *text(f"FINDING, JUDGED AS {finding.kind.upper()}", replace(LABEL, colour=ACCENT)),
        gap(4),
    ]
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


def _examiner(report: Report, case: Case) -> Iterator[Block]:
    if report.opinions:
        yield from heading(
            "The examiners' opinions" if len(report.opinions) > 1 else "The examiner's opinion"
        )
    for opinion in report.opinions:
        yield from stuck(text(_asked(opinion.names, opinion.question, case), STRONG))
        revised = "; since revised" * opinion.revised
        yield from stuck(text(case_words.signed(opinion, _time(opinion.time)) + revised, CAPTION))
        yield from (
            *text(opinion.conclusion, LEAD),
            *(text(opinion.grounds) if opinion.grounds else ()),
            *(
                text(f"Out of date. {case_words.staleness(opinion.changes)}", STRONG)
                if opinion.changes
                else ()
            ),
            gap(20),
        )
    if report.details.notes.strip():
        yield from (*heading("The examiner's notes"), *text(report.details.notes.strip()))


def _asked(names: tuple[str, str], question: Question, case: Case) -> str:
    """An opinion's question under the names of its time, and under today's if they differ."""
    comparison = case.comparison(question)
    today = comparison.questioned.name, comparison.known.name
    return against(*names) + (f" (now {against(*today)})" if all(today) and today != names else "")


def _items(report: Report) -> Iterator[Block]:
    rows = [
        (
            item.writer or "Questioned",
            item.label,
            "\n".join(filter(None, (", ".join(item.files), case_words.details_in_words(item.details)))),
            case_words.kind_of(item) if item.used else "Switched out",
            wording.NONE if item.characters is None else f"{item.characters:,.0f}",
        )
        for item in sorted(report.case_items, key=lambda item: (item.writer is not None, item.writer or ""))
    ]
    yield from heading("Items")
    yield from table(
        ("Writer", "Item", "Scan and details", "Kind", "Characters"), rows, (260, 300, 520, 320, 180), [4]
    )
    agreements = [
        case_words.agreement_in_words(each.name, each.hands) for each in report.writers if each.hands
    ]
    yield from (gap(20), *points(agreements, SMALL))
    labels = {item.id: item.label for item in report.case_items}
    names = {page.id: f"{labels[page.item]} ({page.file}, page {page.number})" for page in report.pages}
    warnings = [f"{names[page.id]}: {' '.join(page.warnings)}" for page in report.measured if page.warnings]
    if warnings:
        yield from (*subheading("Noted in reading the pages"), *points(warnings, SMALL))


def _scans(report: Report) -> Iterator[Block]:
    blocks, held = heading("Scans"), {page.sha256 for page in report.pages}
    for item in report.items:
        rows = table(
            (),
            [
                (
                    ("File" if item.sha256 in held else "Since removed", CAPTION),
                    item.file,
                    (f"{item.bytes:,} bytes", CAPTION),
                )
            ],
            (300, 1040, 300),
            [2],
        )
        blocks += [*rows[:-1], *_terms(("SHA-256", (item.sha256, CODE)))]
    yield from together(blocks) if len(report.items) <= FEW_ITEMS else blocks
    for erasure in report.erasures:
        yield from _terms(("Erased", f"{erasure.file}, {_time(erasure.time)}: {erasure.reason}"))
        yield from _terms(("SHA-256", (erasure.sha256, CODE)))


def _history(report: Report) -> Iterator[Block]:
    yield from heading("Edits")
    labels = {item.id: item.label for item in report.case_items}
    edited = [
        (f"{labels[page.item]}: {page.file}, page {page.number}", "\n".join(words))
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
    relied = sum(run.use != "exploring" for run in report.runs)
    exploring = sum(run.use == "exploring" for run in report.runs)
    about = (
        f"The log keeps every comparison that was opened: {relied} relied on, and {exploring} made in "
        "exploring. Places are in the scan's own pixels, or for a run by SameHand 0.1.0 in the page's."
    )
    yield from (*text(about, SMALL), gap(10))
    rows = [
        (
            str(number),
            run.time.strftime("%Y-%m-%d\n%H:%M:%S"),
            f"{history.run_name(run)}\n{given}",
            f"{run.finding.questioned.characters:,.0f} / {run.finding.known.characters:,.0f}",
            f"{run.finding.decision}\n{run.use}",
            wording.ratio_of(run.finding),
        )
        for number, (run, given) in enumerate(
            zip(report.runs, history.changes_in_words(report.runs), strict=True), 1
        )
    ]
    header = "Run", "Time (UTC)", "What it was given, or what changed", "Characters", "Decision", "Ratio"
    yield from table(header, rows, (60, 170, 730, 180, 220, 190), [3, 5])
    yield from _terms(*((_time(each.time), history.event_in_words(each)) for each in report.overviews))
    for kept in report.earlier_reports:
        yield from _terms(
            ("Earlier report", f"{kept.file}, {_time(kept.time)}"), ("Its SHA-256", (kept.sha256, CODE))
        )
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
