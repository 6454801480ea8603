"""The line boxes that a corpus's makers labelled, and their match with the lines found."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from samehand.ink.values import Box, Line


class Label(NamedTuple):
    box: Box
    characters: int


def read_labels(corpus: Path) -> dict[str, list[Label]]:
    """The lines of each page in the corpus's `lines.tsv`, if it has one."""
    table = corpus / "lines.tsv"
    labels: dict[str, list[Label]] = {}
    if table.is_file():
        for row in csv.DictReader(table.read_text("utf-8").splitlines(), delimiter="\t"):
            box = Box(*(int(row[field]) for field in Box._fields))
            labels.setdefault(row["file"], []).append(Label(box, int(row["characters"])))
    return labels


def matched(labels: Sequence[Label], lines: Sequence[Line], least: float) -> list[tuple[Label, Line]]:
    """Pairs, one to one and the best first, whose boxes' intersection is at least `least` of their union."""
    pairs = [(_likeness(label.box, line.box), label, line) for label in labels for line in lines]
    chosen: dict[Label, Line] = {}
    for likeness, label, line in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= least and label not in chosen and line not in chosen.values():
            chosen[label] = line
    return list(chosen.items())


def _likeness(one: Box, other: Box) -> float:
    shared = part.area if (part := one.overlap(other)) else 0
    return shared / (one.area + other.area - shared)
