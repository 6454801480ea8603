"""The cases that work starts from: an empty one with the lab's habits, and the example."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from samehand.cases.case import CalibrationFile, Case
from samehand.cases.records import Role
from samehand.errors import InputError
from samehand.evidence.calibration import example_calibration
from samehand.evidence.limits import Limits
from samehand.files import make_folder, write_file
from samehand.progress import Progress
from samehand_app.window import settings

EXAMPLE_WRITER = 3
_EXAMPLE_PAGES: tuple[tuple[Role, int, int], ...] = (
    ("questioned", 1, 240),
    ("known", 2, 420),
    ("known", 3, 300),
)
"""Role, seed and characters."""


def new_case() -> Case:
    case = Case(blind=settings.flag("blind"))
    with suppress(msgspec.DecodeError, InputError):
        case = case.with_settings(limits=msgspec.json.decode(settings.text("limits"), type=Limits))
    if method := settings.text("calibration/method"):
        with suppress(OSError):
            own = CalibrationFile(settings.text("calibration/name"), _calibration_copy().read_bytes())
            case = case.with_settings(method=method).with_calibration(own)
    return case


def remembers_calibration() -> bool:
    return bool(settings.text("calibration/method"))


def remember_calibration(case: Case | None) -> None:
    """Start new cases with this case's calibration and its method, or with the shipped one."""
    stored = settings.settings()
    stored.remove("calibration")
    if case and case.calibration:
        make_folder(_calibration_copy().parent)
        write_file(_calibration_copy(), case.calibration.data)
        stored.setValue("calibration/name", case.calibration.name)
        stored.setValue("calibration/method", case.settings.method)


def _calibration_copy() -> Path:
    return Path(settings.settings().fileName()).with_name("new-cases.calibration")


def remember_limits(limits: Limits) -> None:
    settings.settings().setValue("limits", msgspec.json.encode(limits).decode())


def example_case(progress: Progress) -> Case:
    """For the worker. Synthetic pages are judged against synthetic writers, never against real ones."""
    from samehand.studies.synthetic import synthetic_scan

    progress("Writing the example", 0, 1)
    case = Case().with_details(title="Synthetic example", writer=f"Synthetic writer {EXAMPLE_WRITER}")
    for role, seed, characters in _EXAMPLE_PAGES:
        scan = synthetic_scan(EXAMPLE_WRITER, seed, characters)
        case = case.with_scan(replace(scan, name=f"synthetic-{seed}.png"), role)
    return case.with_calibration(synthetic_calibration(case.settings.method))


def synthetic_calibration(method: str) -> CalibrationFile:
    return CalibrationFile(f"synthetic writers ({method})", example_calibration(method).data)
