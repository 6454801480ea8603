"""The names of a study's conditions, the same in its summary and its plots."""

from samehand.experiments.values import PenRow, Row, SizeRow
from samehand_app.presentation.wording import counted

SPLITS = {"brink": "Brink's split", "all": "all pairs"}
_KINDS = {"grey": "Grey pages", "bitonal": "Bitonal pages", "both": "Both kinds pooled"}


def scope(row: Row) -> str:
    folds = f", folds {', '.join(map(str, row.folds))}" if row.folds else ""
    return f"{_KINDS[row.kind]}{folds} ({counted(row.writers, 'writer')} with a pair)"


def pen_label(row: PenRow | SizeRow) -> str:
    """A star marks a simulation, and wherever it is shown a note says so."""
    return row.pen + "*" * row.simulated
