"""The cases that work starts from: an empty one with the lab's habits, and the example."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from samehand.cases.calibrations import CalibrationFile
from samehand.cases.case import Case
from samehand.cases.records import Role
from samehand.errors import InputError
from samehand.evidence.calibration import example_calibration
from samehand.evidence.limits import Limits
from samehand.files import cause, make_folder, write_file
from samehand.methods import NAMES
from samehand.progress import Progress
from samehand_app.window import dialogs, settings

EXAMPLE_WRITER = 3
_EXAMPLE_PAGES: tuple[tuple[Role, int, int], ...] = (
    ("questioned", 1, 240),
    ("known", 2, 420),
    ("known", 3, 300),
)
"""Role, seed and characters."""


def with_new_case(
    parent: QWidget, then: Callable[[Case], object], give_up: dialogs.Answers | None = None
) -> None:
    """Give `then` an empty case with the lab's habits, or stop and ask if one of them cannot be read."""
    case, troubles = Case(blind=settings.flag("blind")), []
    for apply in _with_settings, _with_limits, _with_calibration:
        try:
            case = apply(case)
        except InputError as error:
            troubles.append(f"{error}.")
    if not troubles:
        then(case)
        return
    advice = (
        "With the shipped ones in their place, the findings can differ from the lab's. To mend this, choose "
        "the limits or the calibration for new cases again, in the Compare menu."
    )
    answers: dialogs.Answers = {
        "&Try again": partial(with_new_case, parent, then, give_up),
        "Use the &shipped ones": partial(then, case),
        **(give_up or {"Cancel": None}),
    }
    question, detail = "The lab's settings for new cases cannot be read.", "\n\n".join([*troubles, advice])
    QTimer.singleShot(0, parent, lambda: dialogs.ask(parent, question, detail, answers))  # Once it is shown.


def _with_settings(case: Case) -> Case:
    settings.check()
    return case


def _with_limits(case: Case) -> Case:
    if not settings.settings().contains("limits"):
        return case
    try:
        return case.with_settings(limits=msgspec.json.decode(settings.text("limits"), type=Limits))
    except (msgspec.DecodeError, InputError) as error:
        raise InputError(f"The limits in {settings.path()} are damaged") from error


def _with_calibration(case: Case) -> Case:
    """What is wrong inside the file shows in place of the first finding."""
    if not remembers_calibration():
        return case
    name, method = settings.text("calibration/name"), settings.text("calibration/method")
    if method not in NAMES:
        raise InputError(f"The calibration {name} is for the method '{method}', which this SameHand lacks")
    try:
        own = CalibrationFile(name, _calibration_copy().read_bytes())
    except OSError as error:
        where = f"{_calibration_copy()}: {cause(error)}"
        raise InputError(f"The copy of the calibration {name} cannot be read ({where})") from error
    return case.with_settings(method=method).with_calibration(own)


def remembers_calibration() -> bool:
    return "calibration" in settings.settings().childGroups()


def remember_calibration(case: Case | None) -> None:
    """Start new cases with this case's calibration and its method, or with the shipped one."""
    stored = settings.settings()
    if case and case.calibration:
        make_folder(_calibration_copy().parent)
        write_file(_calibration_copy(), case.calibration.data)
        stored.setValue("calibration/name", case.calibration.name)
        stored.setValue("calibration/method", case.settings.method)
    else:
        stored.remove("calibration")
    settings.store(stored)


def _calibration_copy() -> Path:
    return settings.path().with_name("new-cases.calibration")


def remember_limits(limits: Limits) -> None:
    stored = settings.settings()
    stored.setValue("limits", msgspec.json.encode(limits).decode())
    settings.store(stored)


def example_case(progress: Progress) -> Case:
    """For the worker. Synthetic pages are judged against synthetic writers, never against real ones."""
    from samehand.simulation.synthetic import synthetic_scan

    progress("Writing the example", 0, 1)
    case = Case().with_details(title="Synthetic example")
    for role, seed, characters in _EXAMPLE_PAGES:
        scan = synthetic_scan(EXAMPLE_WRITER, seed, characters)
        case = case.with_scan(
            replace(scan, name=f"synthetic-{seed}.png"), role, writer=f"Synthetic writer {EXAMPLE_WRITER}"
        )
    return case.with_calibration(synthetic_calibration(case.settings.method))


def synthetic_calibration(method: str) -> CalibrationFile:
    return CalibrationFile(f"synthetic writers ({method})", example_calibration(method).data)
