"""A report's annex: all that the statement rests on, for another expert to check."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase

from samehand.cases.case import Case
from samehand.cases.reader import Reader
from samehand.cases.records import Question
from samehand.cases.report import Report, ReportedComparison
from samehand.evidence.finding import Finding
from samehand.evidence.wording import SYNTHETIC
from samehand.progress import Progress
from samehand_app.presentation import case_words, history, wording
from samehand_app.presentation.colours import ON_PAPER
from samehand_app.report import drawings, exhibits, observations, record
from samehand_app.report import report_words as words
from samehand_app.report.document import (
    ACCENT,
    CAPTION,
    CODE,
    FIGURE,
    HEADING,
    INTRODUCTION,
    LABEL,
    LEAD,
    SMALL,
    SUBHEADING,
    TITLE,
    Cell,
    PageOf,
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
from samehand_app.report.page_pictures import PagePictures
from samehand_app.report.plots import key, swatch

MATRIX_ACROSS, FEW_ROWS = 5, 10


def annex(report: Report, case: Case, reader: Reader, progress: Progress) -> list[Part]:
    pages = PagePictures(report, case, reader)
    sections: list[tuple[str, Iterable[Part]]] = [
        ("Reproductions of the items", pages.reproductions()),
        ("The examiner's charts", observations.charts(case)),
        ("The examiner's observations", observations.observations(case)),
        ("All comparisons", _matrix(report)),
        *(
            (f"Finding: {_name(each.finding)}", _in_full(report, each, case, reader))
            for each in report.comparisons
        ),
        ("What the program read", (*pages.as_read(), *record.reading(report))),
        ("Method and settings", _method(report)),
        ("Files and their checksums", record.files(report)),
        ("Record of the work", record.work(report)),
    ]
    parts, headings = list[Part](), list[str]()
    for done, (name, section) in enumerate(sections):
        progress("Gathering the annex", done, len(sections))
        if content := list(section):
            rounds, letter = divmod(len(headings), len(ascii_uppercase))
            headings.append(f"{ascii_uppercase[letter] * (rounds + 1)}. {name}")
            parts += [Text(headings[-1], HEADING), *content]
    contents = Table((), [(heading, PageOf(heading)) for heading in headings], (1500, 200), look="open")
    return [Text("Annex", replace(TITLE, new_sheet=True, above=0)), contents, *parts]


def _name(finding: Finding) -> str:
    return case_words.against(finding.questioned.name, finding.known.name)


def _matrix(report: Report) -> Iterator[Part]:
    if len(report.matrix) < 2:
        return
    about = "The program's decision and likelihood ratio for each pair. Those in bold follow in full."
    in_full = {each.question for each in report.comparisons}
    yield Text(f"{SYNTHETIC} " * report.synthetic + about, INTRODUCTION)
    others = {w.id: w.name for w in report.writers} | {item.id: item.label for item in report.case_items}
    for against_writer, corner in (True, "Writer"), (False, "Questioned item"):
        own = [cell for cell in report.matrix if cell.against_writer == against_writer]
        cells = {
            cell.question: Text(
                f"{wording.decision_of(cell, cell.kind)}\n{wording.ratio_of(cell)}",
                replace(SMALL, bold=cell.question in in_full),
            )
            for cell in own
        }
        questioned = list({cell.question.questioned: cell.questioned for cell in own}.items())
        for start in range(0, len(questioned), MATRIX_ACROSS):
            ids, labels = zip(*questioned[start : start + MATRIX_ACROSS], strict=True)
            rows: list[Sequence[Cell]] = [
                [name, *(cells.get(Question(each, other), "") for each in ids)]
                for other, name in others.items()
                if any(Question(each, other) in cells for each in ids)
            ]
            table = Table((corner, *labels), rows, [1] * (1 + len(ids)))
            yield Together([table]) if len(rows) <= FEW_ROWS else table
    yield Points(list(case_words.turned_away(report.matrix)), SMALL)


def _in_full(report: Report, comparison: ReportedComparison, case: Case, reader: Reader) -> Iterator[Part]:
    finding, cautions = comparison.finding, case_words.cautions_on(case, comparison.question)
    label = Text(
        f"THE PROGRAM'S FINDING, JUDGED AS {finding.kind.upper()}", replace(LABEL, size=22, colour=ACCENT)
    )
    figures = [[Text(value, FIGURE), Text(name, CAPTION)] for name, value in wording.figures(finding)]
    said = panel(label, Text(finding.statement, replace(LEAD, size=34, leading=50)))
    yield Together([said, *abreast(figures, len(figures) or 1)])
    wipes = [f"The {each}." for each in history.wipes_in_words(comparison.settings)]
    yield Points([*[SYNTHETIC] * report.synthetic, *finding.reasons, *cautions, *wipes], SMALL)
    if not finding.copy:
        yield terms(("Proposition", finding.propositions[0]), ("Alternative", finding.propositions[1]))
    if finding.log10_lr is not None:
        yield from _reliability(finding)
    if comparison.samples:
        rows = [
            (
                each.label,
                case_words.fit_in_words(each),
                wording.decision_of(each, finding.kind),
                f"{each.characters:,.0f}",
                wording.ratio_of(each),
            )
            for each in comparison.samples
        ]
        yield Text("Each sample by itself", SUBHEADING)
        header = "Item", "With the others", "Decision", "Characters", "Likelihood ratio"
        yield Table(header, rows, (590, 320, 260, 220, 310), [3, 4])
    if notes := [note for note in finding.notes if note != SYNTHETIC]:
        yield from (Text("To bear in mind", SUBHEADING), Points(notes, SMALL))
    if comparison.evidence:
        yield from exhibits.evidence(comparison.evidence, case.comparison(comparison.question), reader)


def _reliability(finding: Finding) -> Iterator[Part]:
    called, half = wording.terms_for(finding.kind), room_abreast(2)
    if reliability := finding.reliability:
        among = called.different_pairs, called.same_pairs, "both kinds, weighed alike"
        rows = [
            (name, wording.percent(rate.rate), wording.interval(rate), pairs)
            for (name, rate), pairs in zip(wording.rates(reliability, finding.kind), among, strict=True)
        ]
        yield Together(
            [
                Text(f"Reliability with {wording.amounts_in_words(finding)}", SUBHEADING),
                Table(("Outcome", "Rate", "95% interval", "Among"), rows, (400, 300, 450, 550)),
                Text(f"Measured on {reliability.writers:,} writers: {reliability.population}", CAPTION),
            ]
        )
    plots: list[Cell] = []
    if finding.gauge and finding.distance is not None and finding.threshold is not None:
        plot = drawings.gauge(finding.gauge, finding.distance, finding.threshold, half)
        sides = (swatch(ON_PAPER.same), called.same), (swatch(ON_PAPER.different), called.different)
        plots.append(
            [plot, key(sides, half), Text("The dashed line is the threshold; grey is inconclusive.", CAPTION)]
        )
    if finding.curve:
        amount, name = wording.amount_of(finding), wording.capitalised(called.amount)
        about = "How often a plain yes or no would be wrong with other amounts (the equal error rate)."
        plots.append([drawings.curve(finding.curve, amount, name, half), Text(about, CAPTION)])
    yield from abreast(plots, 2)


def _method(report: Report) -> Iterator[Part]:
    steps = (
        "The handwriting on each page is separated from paper, rules and print, and measured. The distance "
        "between the questioned and the known writing becomes a likelihood ratio through a calibration on "
        "writers of known identity, which allows for the amount of writing on each side. A signature is "
        "matched place by place with the specimens, and calibrated against imitations. "
        "The command “samehand replay” computes a saved case again."
    )
    _, rule, decisions = history.settings_in_words(report.settings)
    bounds = (
        "The ratio is capped where the calibration's evidence ends, and then reads “at least” or “at most”. "
        "A comparison that fails one of the program's checks gets the reason in place of a decision."
    )
    table = terms(
        ("Method", f"{report.settings.method}: {report.method}"),
        ("Decision limits", f"{decisions}; between them, inconclusive. {bounds}"),
        ("Threshold", rule),
        ("Calibration", [Text(report.calibration.name, SMALL), Text(report.calibration.sha256, CODE)]),
        ("Versions", ", ".join(f"{name} {version}" for name, version in report.versions.items())),
        ("Written", words.moment(report.written)),
    )
    yield Together([Text(steps, SMALL), table])
