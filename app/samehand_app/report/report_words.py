"""Words that a report's statement and annex share, and what limits the findings of one case."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from samehand.cases.case import Case
from samehand.cases.items import UNEDITED
from samehand.cases.records import Opinion
from samehand.cases.report import Report
from samehand.cases.summary import ItemSummary
from samehand.evidence.limits import Limits
from samehand.evidence.wording import SYNTHETIC
from samehand_app.presentation import case_words, history
from samehand_app.presentation.wording import counted

NAMED = 6
"""A longer list is cut."""


def day(time: datetime) -> str:
    local = time.astimezone()
    return f"{local.day} {_MONTHS[local.month - 1]} {local.year}"


def moment(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M:%S} UTC"


def listed(names: Sequence[str]) -> str:
    shown = [*names[:NAMED], *[f"{len(names) - NAMED} more"] * (len(names) > NAMED)]
    comma = "; " if any("," in name for name in names) else ", "
    return " and ".join(filter(None, (comma.join(shown[:-1]), *shown[-1:])))


def tally(values: Iterable[str]) -> str:
    return ", ".join(f"{count} “{value}”" for value, count in Counter(values).most_common())


def in_order(items: Iterable[ItemSummary]) -> list[ItemSummary]:
    return sorted(items, key=lambda item: (item.writer is not None, item.writer or ""))


def item_name(item: ItemSummary) -> str:
    return f"{item.writer}: {item.label}" if item.writer else item.label


def renamed(case: Case, opinion: Opinion) -> str:
    """What an opinion's question was called at its time, if it is called otherwise today."""
    comparison = case.comparison(opinion.question)
    today = comparison.questioned.name, comparison.known.name
    differs = all(today) and today != opinion.names
    return f"It was given on “{case_words.against(*opinion.names)}”, since renamed." * differs


def limits_of_the_case(report: Report, case: Case) -> Iterator[str]:
    """All that is particular to this case and could change a decision."""
    items = {item.id: item for item in report.case_items}
    owners = {page.id: page.item for page in report.pages}

    def of(sentence: str, ids: Iterable[int]) -> list[str]:
        names = [item_name(items[each]) for each in dict.fromkeys(ids) if items[each].used]
        return [sentence.format(listed(names))] * bool(names)

    yield from [SYNTHETIC] * report.synthetic
    yield from of(
        "Only a copy was available of {}. A copy loses detail, and can hide that writing was transferred.",
        (item.id for item in items.values() if item.details.form == "copy"),
    )
    yield from case_words.disagreements(report.writers)
    yield from (f"{writer.name}: {writer.origin}" for writer in report.writers if writer.origin)
    if report.false_same_risk:
        yield case_words.risk_in_words(report.false_same_risk)
    for side in case.sides.values():
        if side.items and side.wipe.characters:
            kept = counted(side.wipe.characters, "character")
            yield f"The program was given only part of the writing: {side.name} was wiped to {kept}."
    yield from of(
        "The program itself sorted the writing of {} into hands. Findings on these rest on that sorting, "
        "and one between them is no further evidence that the hands differ.",
        (item.id for item in case.items if any(page.grouping for page in item.pages)),
    )
    yield from of(
        "The examiner chose or corrected what the program read on {}; the annex says how.",
        (item.id for item in case.items if any(page.edits != UNEDITED for page in item.pages)),
    )
    yield from of(
        "The examiner overruled the kind of writing that the program recognised in {}.",
        (item.id for item in items.values() if item.chosen_kind not in (None, item.recognised_kind)),
    )
    yield from of(
        "There are several kinds of writing in {}, and each finding covers one; the annex says which.",
        (
            owners[page.id]
            for page in report.measured
            if len(set(page.line_kinds)) > 1 and not items[owners[page.id]].chosen_kind
        ),
    )
    yield from of(
        "The scale of {} was estimated, since the scan does not state a usable one.",
        (owners[page.id] for page in report.measured if page.dpi_inferred),
    )
    yield from of(
        "The program gave warnings on reading {}; the annex has them.",
        (owners[page.id] for page in report.measured if page.warnings),
    )
    if case.settings.limits != Limits():
        _, rule, decisions = history.settings_in_words(case.settings)
        yield f"The program's decisions follow limits that were set for this case: {decisions}, with {rule}."


_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
"""The report is in English whatever the computer's language."""
