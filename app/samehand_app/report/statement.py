"""The statement that opens a report: what was asked, and the examiner's answer, for a lawyer to read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from samehand.cases.bench_records import BEARINGS
from samehand.cases.case import UNNAMED_WRITER, Case
from samehand.cases.records import Question
from samehand.cases.report import Report, ReportedOpinion
from samehand.cases.reviews import opinion_pairs, standing_reviews
from samehand.cases.summary import ItemSummary
from samehand.evidence.finding import Finding
from samehand_app.presentation import case_words, wording
from samehand_app.presentation.observation_words import review_in_words
from samehand_app.report import report_words as words
from samehand_app.report.document import (
    ACCENT,
    BODY,
    CAPTION,
    HEADING,
    INTRODUCTION,
    LABEL,
    LEAD,
    SMALL,
    STRONG,
    SUBHEADING,
    TITLE,
    Cell,
    Content,
    Part,
    Points,
    Table,
    Text,
    Together,
    panel,
    terms,
)
from samehand_app.report.lab import Lab
from samehand_app.report.letterhead import letterhead

NAME = "Handwriting examination report"
_NOT_BLIND = "Formed with the program's finding available."
_TO_WRITE_IN = replace(SMALL, leading=140)


def statement(report: Report, case: Case, lab: Lab) -> list[Part]:
    opinions = [opinion for opinion in report.opinions if not opinion.revised]
    reviewers = {review.reviewer for review in report.reviews}
    own = [opinion for opinion in opinions if opinion.examiner not in reviewers]
    examiners = {opinion.examiner: opinion.qualifications for opinion in sorted(own, key=lambda o: o.time)}
    examiners = examiners or {report.details.examiner: ""}
    sections = {
        "Request": _request(report),
        "Opinion" if opinions else "Result": _answers(report, case, opinions, reviewers),
        "Items received": _items(report, case),
        "What was done": _work(report),
        "Scale of conclusions": _scales(opinions),
        "Limitations": _limitations(report),
    }
    parts = [
        *letterhead(lab),
        Text(NAME, TITLE),
        terms(
            ("Case", report.details.title),
            ("Client", report.details.client.strip()),
            ("Examiner", ", ".join(filter(None, examiners))),
            ("Date", words.day(report.written)),
        ),
    ]
    filled = [(name, content) for name, section in sections.items() if (content := list(section))]
    for number, (name, content) in enumerate(filled, 1):
        parts += [Text(f"{number}. {name}", HEADING), *content]
    signing = Text(f"{len(filled) + 1}. Signature and review", HEADING)
    return [*parts, Together([signing, *_signatures(report, case, examiners)])]


def _request(report: Report) -> Iterator[Part]:
    questioned = words.listed([item.label for item in report.case_items if item.used and not item.writer])
    writers = words.listed([_called(writer.name) for writer in report.writers if writer.hands])
    usual = f"To compare {questioned} with " + (f"the writing of {writers}." if writers else "each other.")
    yield Text(report.details.request.strip() or usual)
    if information := report.details.information.strip():
        yield Text(f"Information given to the examiner: {information}")


def _called(writer: str) -> str:
    return "the known writer" if writer == UNNAMED_WRITER else writer


def _answers(
    report: Report, case: Case, opinions: Sequence[ReportedOpinion], reviewers: set[str]
) -> Iterator[Part]:
    findings = {each.question: each.finding for each in report.comparisons}
    asked = dict.fromkeys([*(each.question for each in report.matrix), *(each.question for each in opinions)])
    answered = {opinion.question for opinion in opinions}
    several = len({opinion.examiner for opinion in opinions}) > 1
    if not opinions:
        yield Text(
            "No examiner has recorded an opinion. What follows is a computer program's measurement, which "
            "is no substitute for one.",
            replace(STRONG, leads=True),
        )
    for question in sorted(
        (q for q in asked if q in answered or q in findings), key=lambda q: q not in answered
    ):
        given = sorted((o for o in opinions if o.question == question), key=lambda o: o.examiner in reviewers)
        yield Text(_question(case, question, given), SUBHEADING)
        for opinion in given:
            revises = any(
                o.revised and (o.question, o.examiner) == (question, opinion.examiner)
                for o in report.opinions
            )
            yield from _opinion(case, opinion, opinion.examiner in reviewers, several, revises)
        if opinions and not given:
            yield Text("The examiner gives no opinion on this question.", replace(BODY, leads=True))
        if question in findings:
            support = _support(findings[question], case.comparison(question).is_circular)
            yield Text(support, SMALL if opinions else BODY)
    if others := [cell for cell in report.matrix if cell.question not in answered | findings.keys()]:
        none = " No opinion is given on them." * bool(opinions)
        yield Text(
            f"The program made {wording.counted(len(others), 'further comparison')}, which the annex lists: "
            f"{words.tally([wording.decision_of(cell, cell.kind) for cell in others])}.{none}",
            replace(SMALL, above=24),
        )


def _question(case: Case, question: Question, opinions: Sequence[ReportedOpinion]) -> str:
    comparison = case.comparison(question)
    questioned, known = comparison.questioned, comparison.known
    if not (questioned.name and known.name):
        return case_words.against(*opinions[0].names)
    if known.is_writer:
        return f"Did {_called(known.name)} write {questioned.name}?"
    return f"Did one person write both {questioned.name} and {known.name}?"


def _opinion(
    case: Case, opinion: ReportedOpinion, reviewer: bool, named: bool, revises: bool
) -> Iterator[Part]:
    whose = "THE REVIEWER'S OPINION" if reviewer else "THE EXAMINER'S OPINION"
    steps = opinion.scale.steps if opinion.scale else ()
    off_scale = bool(steps) and opinion.conclusion not in (step.conclusion for step in steps)
    remarks = [
        f"{opinion.examiner or 'An unnamed examiner'}, {words.day(opinion.time)}." if named else "",
        "Formed before the program's finding was shown." if opinion.blind else _NOT_BLIND,
        "It is in the examiner's own words, and is no step of the scale." * off_scale,
        "No scale is on record for it." * (not steps),
        "It revises an earlier opinion, which the annex gives." * revises,
        words.renamed(case, opinion),
    ]
    contents: list[Content] = [
        Text(whose, replace(LABEL, size=22, colour=ACCENT)),
        Text(opinion.conclusion, LEAD),
    ]
    if opinion.changes:
        contents.append(Text(f"Out of date. {case_words.staleness(opinion.changes)}", STRONG))
    grounds = f"Grounds: {opinion.grounds.strip()}" if opinion.grounds.strip() else "No grounds are recorded."
    first, *rest = filter(str.strip, grounds.splitlines())
    yield Together([panel(*contents, Text(" ".join(filter(None, remarks)), CAPTION)), Text(first)])
    yield from map(Text, rest)


def _support(finding: Finding, circular: bool) -> str:
    """The error rates were not measured on pairs that the program had chosen for differing."""
    sentences = [f"The program's finding: {finding.statement}", *finding.reasons]
    if circular:
        sentences.append(case_words.CIRCULAR)
    elif finding.log10_lr is not None and finding.reliability and finding.decision in ("same", "different"):
        same = finding.decision == "same"
        rate = finding.reliability.false_same if same else finding.reliability.false_different
        called = wording.terms_for(finding.kind)
        amount = wording.amounts_in_words(finding) if finding.specimens else "this much writing"
        sentences.append(
            f"In tests with {amount}, it wrongly said “{wording.decision_of(finding, finding.kind)}” of "
            f"{wording.percent(rate.rate)} of the {called.different_pairs if same else called.same_pairs} "
            f"(the true rate may be up to {wording.percent(rate.high)})."
        )
    return " ".join(sentences)


def _items(report: Report, case: Case) -> Iterator[Part]:
    def described(item: ItemSummary) -> str:
        lines = case_words.details_in_words(item.details), item.details.receipt
        whole = (page for page in case.item(item.id).pages if not page.edits.region)
        parted = any(page.image in parts for page in whole)
        unused = "Compared in parts, as listed" if parted else "Not compared by the program"
        return "\n".join(filter(None, (*lines, unused * (not item.used))))

    compared = (page for item in case.items if item.used for page in item.pages)
    parts = {page.image for page in compared if page.edits.region or page.grouping}
    if receipt := report.details.receipt.strip():
        yield Text(receipt)
    rows = [
        (
            item.label,
            f"By {_called(item.writer)}" if item.writer else "Questioned",
            ", ".join(item.files),
            described(item),
        )
        for item in words.in_order(report.case_items)
    ]
    count = 4 if any(row[3] for row in rows) else 3
    header, widths = ("Item", "Submitted as", "Scan", "Description"), (420, 320, 400, 560)
    yield Table(header[:count], [row[:count] for row in rows], widths[:count])


def _work(report: Report) -> Iterator[Part]:
    if work := report.details.work.strip():
        yield Text(work)
    if report.observations:
        bearings = Counter(each.bearing for each in report.observations)
        noted = [
            f"{count} {bearing if count == 1 else bearing.replace('ty', 'tie') + 's'}"
            for bearing in BEARINGS
            if (count := bearings[bearing])
        ]
        among = f", among them {words.listed(noted)}" * bool(noted)
        charts = f", and {wording.counted(len(report.charts), 'chart')}" * bool(report.charts)
        yield Text(f"The annex holds {wording.counted(bearings.total(), 'observation')}{among}{charts}.")
    with_ratio = sum(cell.log10_lr is not None for cell in report.matrix)
    ratios = "" if with_ratio == len(report.matrix) else f" It gave a ratio for {with_ratio or 'none'}."
    yield Text(
        f"Scans of the items were measured with the program SameHand {report.versions['samehand']}, in "
        f"{wording.counted(len(report.matrix), 'comparison')}. It sets the likeness of two writings against "
        f"that found among writers whose identity is known.{ratios} The annex reproduces the items, "
        "and gives the figures, the method and the record of the work."
    )
    rated = (each.finding for each in report.comparisons if each.finding.log10_lr is not None)
    for proposition, alternative in dict.fromkeys(finding.propositions for finding in rated):
        yield terms(("Proposition", proposition), ("Weighed against", alternative))
    if report.earlier_reports:
        last = report.earlier_reports[-1]
        yield Text(
            f"This case has {wording.counted(len(report.earlier_reports), 'earlier export')} of its report, "
            f"the last on {words.day(last.time)}. The annex lists each.",
        )


def _scales(opinions: Sequence[ReportedOpinion]) -> Iterator[Part]:
    for scale in dict.fromkeys(opinion.scale for opinion in opinions if opinion.scale):
        used = {opinion.conclusion for opinion in opinions if opinion.scale == scale}
        rows = [
            (Text(step.conclusion, replace(SMALL, bold=step.conclusion in used)), step.meaning)
            for step in scale.steps
        ]
        name = f"{scale.name}. " * bool(scale.name)
        yield Together(
            [
                Text(f"{name}The conclusions of this report are in bold.", INTRODUCTION),
                Table((), rows, (760, 940)),
            ]
        )


def _limitations(report: Report) -> Iterator[Part]:
    if own := report.details.limitations.strip():
        yield Text(own)
    yield Points(report.limitations, SMALL)


def _signatures(report: Report, case: Case, examiners: dict[str, str]) -> Iterator[Part]:
    def block(role: str, people: dict[str, str]) -> Table:
        rows: list[Sequence[Cell]] = [
            ([Text(name, BODY), Text(about, CAPTION)], Text("", _TO_WRITE_IN), "")
            for name, about in people.items()
        ]
        return Table((role, "Signature", "Date"), rows, (700, 650, 350))

    yield block("Examiner", examiners)
    reviews = standing_reviews(case)
    qualifications = {opinion.examiner: opinion.qualifications for opinion in report.opinions}
    yield block(
        "Reviewer", {each.reviewer: qualifications.get(each.reviewer, "") for each in reviews} or {"": ""}
    )
    for review in reviews:
        comment = (
            f" Comment: {review.sign_off.comment}" if review.sign_off and review.sign_off.comment else ""
        )
        left = sum(second is None for _, second in opinion_pairs(case, review))
        unreviewed = f" The review does not cover {wording.counted(left, 'opinion')}." * bool(left)
        yield Text(review_in_words(case, review) + unreviewed + comment, SMALL)
    for merge in report.undone_merges:
        undone = f"A review by {merge.reviewer} was merged on {words.day(merge.time)}, and taken out again."
        yield Text(undone, SMALL)
    if not (reviews or report.undone_merges):
        yield Text("No second examiner's review is recorded in the case.", CAPTION)
