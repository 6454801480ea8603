"""A case's items, writers, matrix and opinions in words."""

from collections.abc import Iterable, Iterator, Sequence

from samehand.cases.case import Case
from samehand.cases.entries import SampleResult
from samehand.cases.items import Side
from samehand.cases.matrix import FalseSameRisk
from samehand.cases.records import ItemDetails, Opinion, Question
from samehand.cases.summary import Cell, ItemSummary, WriterSummary
from samehand.evidence.reasons import numbered_lines
from samehand.measurement.values import Item, Kind
from samehand_app.presentation.wording import NONE, counted, percent

NAMED = 4
"""A longer list of comparisons is cut."""
CIRCULAR = (
    "The program itself sorted this writing into hands, by the likeness that it measures here. The finding "
    "rests on that sorting, and is no further evidence that the hands differ."
)


def kind_in_words(recognised: Kind | None, script: str | None, chosen: Kind | None) -> str:
    """Such as "text, Latin script", or "digits (set; recognised as text), Latin script"."""
    if recognised is None or script is None:
        return f"{chosen} (set)" if chosen else NONE
    kind = recognised if chosen in (None, recognised) else f"{chosen} (set; recognised as {recognised})"
    return f"{kind}, {script if script == 'unknown' else script.capitalize()} script"


def kind_of(item: Item | ItemSummary) -> str:
    if isinstance(item, Item):
        measured = item.measurement
        pages = measured.detail.line_kinds if measured.detail and not item.kind else ()
        others = dict.fromkeys(kind for page in pages for kind in page if kind != measured.kind)
        mixed = f"mixed: {', '.join([measured.kind, *others])}"
        return mixed if others else kind_in_words(measured.kind, measured.script, item.kind)
    return kind_in_words(item.recognised_kind, item.script, item.chosen_kind)


def line_kinds_in_words(kinds: Sequence[Kind]) -> str:
    """Such as "text in lines 1 to 4; digits in line 5". Nothing for a page of one kind."""
    lines: dict[Kind, list[int]] = {}
    for number, kind in enumerate(kinds, 1):
        lines.setdefault(kind, []).append(number)
    return "; ".join(f"{kind} in {numbered_lines(own)}" for kind, own in lines.items()) * (len(lines) > 1)


def details_in_words(details: ItemDetails) -> str:
    written = f"written {details.date_written}" if details.date_written else ""
    return "; ".join(filter(None, (details.description, written, details.source, details.form)))


def page_names(side: Side) -> list[str]:
    """For each page of a side, the label of its item, and its place there if the item has several."""
    return [
        item.label + f" ({number})" * (len(item.pages) > 1)
        for item in side.items
        for number, _ in enumerate(item.pages, 1)
    ]


def against(questioned: str, other: str) -> str:
    return f"{questioned} against {other}"


def cautions_on(case: Case, question: Question) -> list[str]:
    """How the two sides came into the case, where that weakens their finding."""
    writer = case.writer(question.against)
    origin = [writer.origin] if writer and writer.origin else []
    return origin + [CIRCULAR] * case.comparison(question).is_circular


def risk_in_words(risk: FalseSameRisk) -> str:
    rate = f"up to about {percent(risk.any)}, against {percent(risk.each)} for one" if risk.any else ""
    high = f"up to {percent(risk.any_high)} at the upper end of the rates' 95% intervals"
    chance = "; ".join(filter(None, (rate, high)))
    return (
        f"Each of these {counted(risk.comparisons, 'comparison')} is another chance of a false “same”. "
        f"If every pair were by different people, the chance of at least one would be {chance}. "
        "The best of many is weaker evidence than one comparison."
    )


def agreement_in_words(name: str, hands: Sequence[Sequence[str]]) -> str:
    """`hands` holds the labels of the items for each hand that they seem to be by."""
    if len(hands) > 1:
        groups = " | ".join(", ".join(labels) for labels in hands)
        return f"The samples of {name} do not look like one person's. They fall into these groups: {groups}."
    if not hands or len(hands[0]) < 2:
        return f"{name} has one sample, so there is no other to check it against."
    return f"No sample of {name} stands out from the others as another person's."


def disagreements(writers: Iterable[WriterSummary]) -> Iterator[str]:
    return (agreement_in_words(writer.name, writer.hands) for writer in writers if len(writer.hands) > 1)


def fit_in_words(sample: SampleResult) -> str:
    if sample.hand:
        return "unlike the others"
    return "not checked" if sample.with_others is None else "fits"


def turned_away(cells: Iterable[Cell]) -> Iterator[str]:
    """Each reason for which comparisons have no figure, once, with the comparisons that it stopped."""
    stopped: dict[str, list[str]] = {}
    for cell in cells:
        for reason in cell.reasons if cell.log10_lr is None else ():
            stopped.setdefault(reason, []).append(against(cell.questioned, cell.writer))
    for reason, names in stopped.items():
        more = f" and {len(names) - NAMED} more" if len(names) > NAMED else ""
        yield f"{'; '.join(names[:NAMED])}{more}: {reason}"


def signed(opinion: Opinion, time: str) -> str:
    """Who gave an opinion, when, and whether blind."""
    blind = "blind: before its finding was shown" if opinion.blind else "not blind"
    return f"{opinion.examiner or 'An unnamed examiner'}, {time}, {blind}"


def staleness(changes: Sequence[str]) -> str:
    return f"Since this opinion was given, {' and '.join(changes)}." if changes else ""
