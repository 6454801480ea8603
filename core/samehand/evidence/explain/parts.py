"""The judge's scores for parts of a questioned writing."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from samehand.arrays import Floats
from samehand.evidence.calibration import Calibration
from samehand.evidence.samples import sorted_samples
from samehand.evidence.sides import PLAUSIBLE_KIND
from samehand.evidence.verdicts import judge_all
from samehand.evidence.writing import Lineup, Writing, line_up
from samehand.format1.model import measurer
from samehand.ink.description import KINDS
from samehand.ink.values import Line
from samehand.measurement.values import Item, Kind, Measurement, Part
from samehand.methods.base import Method


@dataclass(frozen=True, eq=False)
class PartJudge:
    """The parts are taken to share the whole's kind, pen and scan."""

    measurement: Measurement
    kind: Kind
    writer: Lineup
    calibration: Calibration

    @property
    def method(self) -> Method:
        return measurer(self.measurement.method)

    @property
    def flip(self) -> int:
        return self.measurement.flips[0][0]

    @property
    def characters(self) -> float:
        return sum(part.characters for part in self._parts)

    def compared(self, page: int, line: int) -> bool:
        detail, kinds = self.measurement.detail, {KINDS[np.argmax(part.kinds)] for part in self._parts}
        return not (detail and self.measurement.parts) or detail.line_kinds[page][line] in {self.kind, *kinds}

    def tally(self, line: Line) -> Floats:
        return self.method.tally(line.flipped(self.flip))

    def scores(self, tallies: Floats, characters: Floats) -> Floats:
        whole = replace(self.measurement, parts=(), flips=self.measurement.flips[:1], detail=None)
        parts = (
            replace(self._parts[0], characters=count, tallies=(tally.astype("<f4").tobytes(),))
            for tally, count in zip(tallies, characters.tolist(), strict=True)
        )
        questioned = line_up([Writing((Item(replace(whole, whole=part)),)) for part in parts])
        known = sorted_samples(self.writer, 0, self.calibration).hands or self.writer
        return judge_all(questioned, known, self.calibration).scores.score[:, 0]

    @property
    def _parts(self) -> list[Part]:
        parts = [part for part in self.measurement.parts or [self.measurement.whole] if part]
        return [part for part in parts if part.kinds[KINDS.index(self.kind)] >= PLAUSIBLE_KIND] or parts
