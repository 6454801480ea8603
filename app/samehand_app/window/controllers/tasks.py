"""The commands that reach beyond one panel: the example, other windows, and the blind."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from samehand.cases.records import ROLES
from samehand.ink.values import Ink
from samehand.progress import Progress
from samehand_app.window import settings
from samehand_app.window.controllers.case_files import CaseFiles
from samehand_app.window.controllers.method_choice import is_synthetic
from samehand_app.window.controllers.new_case import example_case
from samehand_app.window.controllers.results import Results


class Tasks:
    def __init__(self, window: QWidget, results: Results, case_files: CaseFiles) -> None:
        self._window, self._results, self._case_files = window, results, case_files
        self._state, self._worker = results.state, results.worker

    def open_example(self) -> None:
        self._worker.submit("example", example_case, partial(self._case_files.replace, example=True))

    def hide_finding(self, blind: bool) -> None:
        """Showing a finding without an opinion is allowed, and leaves a run in the log that says so."""
        settings.settings().setValue("blind", blind)
        self._results.log(self._results.current)
        self._state.record(self._state.case.with_blind(blind))
        self._results.log(self._results.current)

    def search_gallery(self) -> None:
        from samehand_app.window.gallery import open_gallery

        open_gallery(self._window, self._state)

    def open_classroom(self) -> None:
        """Its many modules load in the worker first, so that the window does not wait for them."""
        current, case = self._results.current, self._state.case
        shown = current if current and current.finding and not case.hides(self._state.question) else None

        def load(progress: Progress) -> list[list[Ink]]:
            import_module("samehand_app.window.classroom.window")
            return [shown.side_inks(role, progress).whole for role in ROLES] if shown else []

        self._worker.submit(
            "classroom", load, lambda sides: self._show_classroom(is_synthetic(case.calibration), sides)
        )

    def _show_classroom(self, synthetic: bool, sides: list[list[Ink]]) -> None:
        from samehand_app.window.classroom.window import ClassroomWindow

        if sides:
            classroom = ClassroomWindow(sides[0], sides[1], synthetic, self._window)
        else:
            classroom = ClassroomWindow(parent=self._window)
        classroom.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
