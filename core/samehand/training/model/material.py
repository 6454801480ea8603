"""The training writers' lines, ready to be redrawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from samehand.arrays import Floats
from samehand.corpus import CorpusPage, read_ink
from samehand.errors import InputError
from samehand.training.model.redrawing import Field

NARROWEST = 200
"""Pixels. Narrower lines are mostly page numbers and stray marks."""
TALLEST = 450
"""Pixels. Taller lines are several run together, or a drawing."""


@dataclass(frozen=True, eq=False)
class TrainingPage:
    fields: tuple[Field, ...]
    characters: Floats
    """Of each field, by its share of the page's ink."""


@dataclass(frozen=True, eq=False)
class Writer:
    pages: tuple[TrainingPage, ...]

    @cached_property
    def _fields(self) -> tuple[list[Field], Floats]:
        fields = [field for page in self.pages for field in page.fields]
        return fields, np.cumsum([len(field.anchors) for field in fields], dtype=np.float64)

    def any_field(self, random: np.random.Generator) -> Field:
        """A line, with a chance that follows its length."""
        fields, ends = self._fields
        return fields[int(np.searchsorted(ends, random.random() * ends[-1]))]


def read_writer(pages: Sequence[CorpusPage], cache: Path | None) -> Writer:
    """One writer's usable lines."""
    read = []
    for page in pages:
        ink = read_ink(page, cache)
        lines = [line for line in ink.lines if line.box.width > NARROWEST and line.box.height < TALLEST]
        if lines:
            characters = np.array([line.area for line in lines]) * ink.characters.count / ink.area
            read.append(TrainingPage(tuple(Field.of(line.mask) for line in lines), characters))
    if not read:
        raise InputError(f"{pages[0].path.parent}: no lines of handwriting to train on")
    return Writer(tuple(read))
