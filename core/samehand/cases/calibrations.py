"""The calibration that a case is judged by."""

from functools import lru_cache
from pathlib import Path

from samehand.cases.case import CalibrationFile, Case
from samehand.evidence.calibration import (
    Calibration,
    calibration_from_bytes,
    load_calibration,
    shipped_calibration,
)

SHIPPED = "shipped"
"""What a run calls the calibration that comes with its method."""


def read_calibration(path: Path) -> CalibrationFile:
    """A lab's calibration, checked against the model."""
    return CalibrationFile(path.name, load_calibration(path).data)


@lru_cache(maxsize=4)
def calibration_in(file: CalibrationFile) -> Calibration:
    return calibration_from_bytes(file.name, file.data)


def calibration_of(case: Case) -> Calibration:
    return calibration_in(case.calibration) if case.calibration else shipped_calibration(case.settings.method)
