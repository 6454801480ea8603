"""A validation's figures in words, the same on the command line and in its report."""

from samehand.calibration.validation import Row, Validation
from samehand_app.presentation.wording import counted, percent

SUMMARY = ("Characters", "Cllr", "Least", "Right", "False “same”", "False “different”", "Turned away")


def condition(row: Row) -> str:
    questioned, known = (amount or "page" for amount in (row.questioned, row.known))
    return f"{questioned} against {known}{', other pen' * row.another_pen}"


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


def warnings(validation: Validation) -> list[str]:
    """What a lab must not overlook."""
    rows = validation.rows
    found = {
        "Errors were more frequent than findings state": [row for row in rows if not row.agrees],
        "The ratios were worse than saying nothing": [row for row in rows if row.cllr.rate > 1],
    }
    lines = [f"{what} at: {'; '.join(map(condition, where))}." for what, where in found.items() if where]
    if rows and rows[0].turned_away > 0.1:
        lines.append(
            f"{percent(rows[0].turned_away)} of whole-page pairs were turned away: these pages may need a "
            "calibration of their own."
        )
    return lines
