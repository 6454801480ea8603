"""How many letters and digits some lines hold."""

from collections.abc import Sequence

from samehand.ink.values import Characters, Line


def estimate_characters(lines: Sequence[Line]) -> Characters:
    """The estimated count of `lines` together, with its 90% interval."""
    count = sum(line.area for line in lines) / 450
    return Characters(count, count * 0.6, count * 1.6)
