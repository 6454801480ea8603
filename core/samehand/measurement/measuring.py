"""From ink to a measurement."""

from collections.abc import Sequence

from samehand.ink import packing
from samehand.ink.values import Ink
from samehand.measurement.values import Measurement


def measure(inks: Sequence[Ink], method: str = "default") -> Measurement:
    """One item's pages, measured together."""
    return Measurement(
        method=method,
        characters=sum(ink.characters.count for ink in inks),
        pages=tuple((ink.file, ink.page, packing.packed(ink)) for ink in inks),
    )
