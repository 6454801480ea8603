"""The parts of a report's annex that keep the record: corrections, files, opinions and the log."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from samehand.cases.records import Question
from samehand.cases.report import Report, ReportedRun
from samehand_app.presentation import case_words, history, wording
from samehand_app.report import report_words as words
from samehand_app.report.document import (
    CAPTION,
    CODE,
    INTRODUCTION,
    SMALL,
    SUBHEADING,
    Cell,
    Content,
    Part,
    Points,
    Table,
    Text,
    terms,
)

_LINE, _REMARK = replace(SMALL, below=0), replace(CAPTION, below=0)


def reading(report: Report) -> Iterator[Part]:
    rows = [
        (words.item_name(item), case_words.kind_of(item), f"{item.characters or 0:,.0f}")
        for item in words.in_order(report.case_items)
        if item.used
    ]
    yield Table(("Item", "Kind of writing", "Characters"), rows, (760, 700, 240), [2])
    yield Points([case_words.agreement_in_words(w.name, w.hands) for w in report.writers if w.hands], SMALL)
    items = {item.id: words.item_name(item) for item in report.case_items}
    names = {page.id: f"{items[page.item]} ({page.file}, page {page.number})" for page in report.pages}
    kinds = ((page.id, case_words.line_kinds_in_words(page.line_kinds)) for page in report.measured)
    if mixed := [f"{names[page_id]}: {lines}." for page_id, lines in kinds if lines]:
        yield from (Text("Pages with several kinds of writing", SUBHEADING), Points(mixed, SMALL))
    if warnings := [
        f"{names[page.id]}: {' '.join(page.warnings)}" for page in report.measured if page.warnings
    ]:
        yield from (Text("Warnings", SUBHEADING), Points(warnings, SMALL))
    edited = [
        (names[page.id], "\n".join(changes))
        for page in report.pages
        if (changes := history.edits_in_words(page.edits) + ["not compared"] * (not page.used))
    ]
    if edited:
        units = "Places are (x, y, width × height) in pixels at 300 dpi, from the upright page's top left."
        yield from (Text("The examiner's corrections", SUBHEADING), Text(units, INTRODUCTION))
        yield Table(("Page", "Corrections in force"), edited, (600, 1100))
    else:
        yield Text("The examiner made no correction to what the program read.", SMALL)


def files(report: Report) -> Iterator[Part]:
    def entry(name: str, about: str, sha256: str) -> tuple[Cell, Cell]:
        return [Text(name, _LINE), Text(sha256, CODE)], Text(about, CAPTION)

    held = {page.sha256 for page in report.pages}
    rows = [
        *(
            entry(s.file, f"{s.bytes:,} bytes" + "\nSince removed" * (s.sha256 not in held), s.sha256)
            for s in report.items
        ),
        *(
            entry(f"{e.file}: {e.reason}", f"Erased\n{words.moment(e.time)}", e.sha256)
            for e in report.erasures
        ),
        *(entry(r.file, f"Earlier report\n{words.moment(r.time)}", r.sha256) for r in report.earlier_reports),
        *(entry(f"The log of {r.reviewer}'s review", "Last line", r.log) for r in report.reviews if r.log),
        entry("The case's log", "Last line", report.log_sha256),
    ]
    yield Text("Under each name stands its SHA-256, which any change to the file would alter.", INTRODUCTION)
    yield Table((), rows, (1250, 450), [1])


def work(report: Report) -> Iterator[Part]:
    if report.opinions:
        yield Text("Opinions, in the order given", SUBHEADING)
        yield Table((), list(_opinions(report)), (600, 1100))
    for name, notes in (
        ("The examiner", report.details.notes),
        *((r.reviewer, r.notes) for r in report.reviews),
    ):
        if notes.strip():
            yield from (Text(f"{name}'s notes", SUBHEADING), Text(notes.strip(), SMALL))
    relied = [run for run in report.runs if run.use != "exploring"]
    rows = [
        (
            run.time.strftime("%Y-%m-%d\n%H:%M:%S"),
            [Text(history.run_name(run), _LINE), Text(given, _REMARK)],
            wording.decision_of(run.finding, run.finding.kind) + "\nsuperseded" * (run.use != "relied on"),
            wording.ratio_of(run.finding),
        )
        for run, given in zip(relied, history.changes_in_words(relied), strict=True)
    ]
    older = ", or for a comparison stored in the first format in the page's" * any(
        map(history.is_format1, relied)
    )
    places = f"Places are in the scan's own pixels{older}."
    yield Text("Comparisons relied on", SUBHEADING)
    yield Text(f"Each with what it was given, or what had changed. {places}", INTRODUCTION)
    yield Table(("Time (UTC)", "Comparison", "Decision", "Ratio"), rows, (210, 1010, 240, 240), [3])
    yield from _exploring(report)
    if report.overviews:
        first, last = (words.moment(report.overviews[index].time) for index in (0, -1))
        yield terms(
            (
                "All comparisons",
                f"First shown {first}" + f", and last brought up to date {last}" * (first != last),
            )
        )


def _opinions(report: Report) -> Iterator[tuple[Cell, Cell]]:
    for opinion in report.opinions:
        said: list[Content] = [Text(opinion.conclusion, _LINE)]
        said += [Text(opinion.grounds, _LINE)] * bool(opinion.revised and opinion.grounds)
        signed = case_words.signed(opinion, words.moment(opinion.time)) + "; since revised" * opinion.revised
        yield case_words.against(*opinion.names), [*said, Text(signed, CAPTION)]


def _exploring(report: Report) -> Iterator[Part]:
    """A row for each question, which hides no outcome and numbers no attempt."""
    by_question: dict[Question, list[ReportedRun]] = {}
    for run in report.runs:
        by_question.setdefault(run.question, []).append(run)
    rows = []
    for runs in by_question.values():
        if seen := [run.finding for run in runs if run.use == "exploring"]:
            ratios = sorted(
                (each for each in seen if each.log10_lr is not None), key=lambda each: each.log10_lr or 0
            )
            span = " to ".join(dict.fromkeys(map(wording.ratio_of, ratios[:1] + ratios[-1:])))
            decisions = ", ".join(dict.fromkeys(wording.decision_of(each, each.kind) for each in seen))
            rows.append((history.run_name(runs[-1]), _varied(runs), decisions, span or wording.NONE))
    if rows:
        about = (
            "The program compares anew whenever a page is added or corrected, or another view is opened, and "
            "logs each result. Those below were not relied on. "
            "The case file and the JSON report hold each one."
        )
        yield from (Text("Seen in the course of the work", SUBHEADING), Text(about, INTRODUCTION))
        yield Table(
            ("Comparison", "What varied", "Decisions seen", "Ratios seen"), rows, (520, 420, 380, 380), [3]
        )


def _varied(runs: Sequence[ReportedRun]) -> str:
    pages = [page for run in runs for page in run.pages]
    corrections = {(page.id, page.edits, page.format1_edits, page.kind) for page in pages}
    varied = {
        "pages": len({tuple(page.id for page in run.pages) for run in runs}) > 1,
        "corrections": len(corrections) > len({page.id for page in pages}),
        "method": len({run.settings.method for run in runs}) > 1,
        "limits": len({run.settings.limits for run in runs}) > 1,
        "calibration": len({(run.settings.method, run.calibration) for run in runs})
        > len({run.settings.method for run in runs}),
        "amount of text (wiped)": any(history.wipes_in_words(run.settings) for run in runs),
    }
    return ", ".join(name for name, differs in varied.items() if differs) or "nothing"
