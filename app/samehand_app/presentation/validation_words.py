"""A validation in words, the same on the command line, in the window and in its report."""

from collections.abc import Iterator, Sequence

from samehand.calibration.validation import Row, Validation
from samehand.evidence.finding import Rate
from samehand_app.presentation.wording import counted, percent

SUMMARY = ("Characters", "Cllr", "Least", "Right", "False “same”", "False “different”", "Turned away")
OFTEN_TURNED_AWAY, MOSTLY = 0.1, 0.5
_NAMED = 4
_USELESS = 1.0005
"""A Cllr above 1 as it is printed. Turning every pair away costs just 1."""


def condition(row: Row) -> str:
    pen = ", other pen" * row.another_pen
    if row.kind == "signature":
        return f"signature against {counted(row.samples, 'specimen')}{pen}"
    pages = "page" if row.samples == 1 else "2–4 pages"
    known = f"{row.known}{f' from {pages}' * (row.samples > 1)}" if row.known else pages
    return f"{row.kind}: " * (row.kind != "text") + f"{row.questioned or 'page'} against {known}{pen}"


def summary_row(row: Row) -> tuple[str, ...]:
    shares = row.right, row.false_same.rate, row.false_different.rate, row.turned_away
    return condition(row), f"{row.cllr.rate:.3f}", f"{row.least_cllr:.3f}", *map(percent, shares)


def scope(validation: Validation) -> list[str]:
    lines = [
        f"Method '{validation.method}', calibrated for {validation.population}.",
        f"Judged on {', '.join(validation.corpora)}: {counted(validation.pages, 'page')} by "
        f"{counted(validation.writers, 'writer')}, {validation.repeat_writers} of them with several.",
    ]
    if validation.seen_writers:
        lines.append(f"Left out: {counted(validation.seen_writers, 'writer')} on whom it was fitted.")
    return lines


def leading_rows(validation: Validation) -> list[Row]:
    """For each kind of writing, its first row, which is of whole items."""
    return list({row.kind: row for row in reversed(validation.rows)}.values())[::-1]


def verdict(validation: Validation) -> str:
    """A trial confirms the rates only if it could have shown false "same" to be too frequent.

    That is above both the stated interval and one in the limit for "same", which true ratios never exceed.
    """
    rows, leading = validation.rows, leading_rows(validation)
    if not rows:
        return "No verdict: these pages gave no pairs to judge."
    if not all(row.agrees for row in rows):
        return "Not confirmed: on these pages, SameHand was wrong more often than its findings state."
    if any(row.cllr.low > _USELESS for row in rows) or any(row.cllr.rate > _USELESS for row in leading):
        return "Not confirmed: on these pages, SameHand's ratios could be worse than saying nothing."
    if any(row.turned_away > MOSTLY for row in leading):
        return "Not confirmed: SameHand gave no answer for most pairs of these pages."
    if any(
        row.false_same.high > max(row.stated.false_same.high, 1 / validation.limits.same) for row in leading
    ):
        return "Not yet confirmed: no clear excess of errors was found, but it takes more writers to be sure."
    return "Confirmed for pages like these: errors were within the margins that findings state."


def main_figures(validation: Validation) -> Iterator[str]:
    def rate(value: Rate) -> str:
        return f"{percent(value.rate)} (the true rate may be up to {percent(value.high)})"

    leading = leading_rows(validation)
    for row in leading[:1]:
        yield (
            f"With whole items ({condition(row)}), {percent(row.right)} of pairs got the right decision and "
            f"{percent(row.inconclusive.rate)} got none."
        )
        yield (
            f"Of pairs by different people, it wrongly said “same” for {rate(row.false_same)}. "
            f"Findings state {percent(row.stated.false_same.rate)}."
        )
        yield (
            f"Of pairs by one person, it wrongly said “different” for {rate(row.false_different)}. "
            f"Findings state {percent(row.stated.false_different.rate)}."
        )
    for row in leading[1:]:
        yield (
            f"At {condition(row)}: {percent(row.right)} right, {percent(row.false_same.rate)} wrongly “same” "
            f"(up to {percent(row.false_same.high)}), "
            f"{percent(row.false_different.rate)} wrongly “different”."
        )
    worst = max(validation.rows, key=lambda row: row.false_same.rate, default=None)
    if worst and worst.false_same.rate and worst not in leading:
        yield f"A false “same” was most frequent at {condition(worst)}: {rate(worst.false_same)}."


def warnings(validation: Validation) -> list[str]:
    """What a lab must not overlook."""
    rows = validation.rows
    found = {
        "Errors were more frequent than findings state": [row for row in rows if not row.agrees],
        "The ratios were worse than saying nothing": [row for row in rows if row.cllr.rate > _USELESS],
    }
    lines = [f"{what} at: {_conditions(where)}." for what, where in found.items() if where]
    return lines + [
        f"At {condition(row)}, {percent(row.turned_away)} of pairs were turned away: these pages may need a "
        "calibration of their own."
        for row in leading_rows(validation)
        if row.turned_away > OFTEN_TURNED_AWAY
    ]


def _conditions(rows: Sequence[Row]) -> str:
    return "; ".join(map(condition, rows[:_NAMED])) + f"; and {len(rows) - _NAMED} more" * (
        len(rows) > _NAMED
    )
