"""The choice of method and calibration. A calibration is for one method, so the two change together."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from samehand.cases.calibrations import CalibrationFile, calibration_in, read_calibration
from samehand.cases.case import Case
from samehand.errors import InputError
from samehand.progress import Progress
from samehand_app.window.controllers.new_case import synthetic_calibration
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.controllers.worker import Worker

_TOPIC = "method"


class MethodChoice(QObject):
    def __init__(self, state: CaseState, worker: Worker) -> None:
        super().__init__(state)
        self._state, self._worker = state, worker
        self._own: dict[str, CalibrationFile] = {}
        """The lab's calibrations that this case has used, by method, for when it returns to one."""
        state.opened.connect(self._forget)

    def switcher(self) -> Callable[[str], Case]:
        """For the worker: gives the case as it stands, under any method."""
        case = self._state.case
        if case.calibration:
            self._own[case.settings.method] = case.calibration
        return partial(_under, case, dict(self._own))

    def use_method(self, method: str) -> None:
        switch = self.switcher()
        self._worker.submit(_TOPIC, lambda _: switch(method), self._method_chosen)

    def use_shipped_calibration(self) -> None:
        self._own.clear()
        self._state.change("Use the shipped calibration", self._state.case.with_calibration(None))

    def use_calibration(self, path: Path) -> None:
        def read(progress: Progress) -> tuple[str, CalibrationFile]:
            file = read_calibration(path, progress)
            return calibration_in(file).method, file

        self._worker.submit(_TOPIC, read, lambda found: self._adopt(f"Use {path.name}", *found))

    def _method_chosen(self, switched: Case) -> None:
        method = switched.settings.method
        if self._state.case.calibration and not switched.calibration:
            self._state.told.emit(
                f"The lab's calibration is for another method: {method} uses its shipped one."
            )
        self._adopt(f"Use method {method}", method, switched.calibration)

    def _adopt(self, text: str, method: str, calibration: CalibrationFile | None) -> None:
        self._state.change(text, self._state.case.with_settings(method=method).with_calibration(calibration))

    def _forget(self) -> None:
        self._own.clear()


def _under(case: Case, own: Mapping[str, CalibrationFile], method: str) -> Case:
    calibration = own.get(method)
    if calibration is None and is_synthetic(case.calibration):
        calibration = synthetic_calibration(method)
    return case.with_settings(method=method).with_calibration(calibration)


def is_synthetic(file: CalibrationFile | None) -> bool:
    try:
        return file is not None and calibration_in(file).synthetic
    except InputError:
        return False  # One from an earlier model must not bar the way to another method.
