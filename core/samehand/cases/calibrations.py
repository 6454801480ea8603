"""The calibration that a case is judged by."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Protocol

from samehand.calibration.migration import open_calibration
from samehand.cases.records import CalibrationRecord, Settings
from samehand.evidence.calibration import (
    Calibration,
    calibration_from_bytes,
    shipped_calibration,
)
from samehand.progress import Progress, silent

SHIPPED = "shipped"
"""What a run calls the calibration that comes with its method."""


@dataclass(frozen=True)
class CalibrationFile:
    """A calibration as it was read, so that a case can keep it."""

    name: str
    data: bytes = field(repr=False)

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def record(self) -> CalibrationRecord:
        return CalibrationRecord(self.name, self.sha256)


class Judged(Protocol):
    """A case, or one of its comparisons."""

    @property
    def settings(self) -> Settings: ...
    @property
    def calibration(self) -> CalibrationFile | None: ...


def read_calibration(path: Path, progress: Progress = silent) -> CalibrationFile:
    """A lab's calibration for the installed model, without the ink of the lab's writers."""
    return CalibrationFile(path.name, open_calibration(path, progress).data)


@lru_cache(maxsize=4)
def calibration_in(file: CalibrationFile) -> Calibration:
    return calibration_from_bytes(file.name, file.data)


def calibration_of(case: Judged) -> Calibration:
    return calibration_in(case.calibration) if case.calibration else shipped_calibration(case.settings.method)


def calibration_file_of(case: Judged) -> CalibrationFile:
    return case.calibration or _as_file(calibration_of(case))


@lru_cache(maxsize=16)
def _as_file(shipped: Calibration) -> CalibrationFile:
    return CalibrationFile(SHIPPED, shipped.data)
