"""The commands that reach beyond one panel: the example, the report, other windows, and the blind."""

from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from samehand.cases.log import logged
from samehand.cases.records import ROLES
from samehand_app.report import write_report
from samehand_app.window import dialogs, settings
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
        before, current = self._state.case, self._results.current
        case = before.with_blind(blind)
        self._state.record(logged(case, current) if current and before.hidden else case)

    def export_report(self, suffix: str) -> None:
        name = f"{self._state.file_stem} report{suffix}"
        dialogs.choose_new_file(
            self._window, "Export the report", suffix[1:].upper(), name, self.write_report
        )

    def search_gallery(self) -> None:
        from samehand_app.window.gallery import open_gallery

        open_gallery(self._window, lambda: self._state.case, partial(self._case_files.replace, saved=False))

    def open_classroom(self) -> None:
        """Its many modules load in the worker first, so that the window does not wait for them."""
        module = "samehand_app.window.classroom.window"
        self._worker.submit("classroom", lambda _: import_module(module), lambda _: self._show_classroom())

    def _show_classroom(self) -> None:
        from samehand_app.window.classroom.window import ClassroomWindow

        current, case = self._results.current, self._state.case
        if current and case.comparable and not case.hidden:
            questioned, known = ([current.whole[page.id] for page in case.used(role)] for role in ROLES)
            classroom = ClassroomWindow(questioned, known, is_synthetic(case.calibration), self._window)
        else:
            classroom = ClassroomWindow(parent=self._window)
        classroom.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def write_report(self, path: Path) -> None:
        self._results.log(self._results.current)  # So the log that the report names is the case's own.
        case, current, reader = self._state.case, self._results.current, self._results.reader
        if current is None:
            self._state.refused.emit(
                "The case has changed since its finding; export once the new one is there."
            )
            return
        job = partial(write_report, path, case, current, reader)
        self._worker.submit(
            f"report {path}", job, lambda _: self._state.told.emit(f"Wrote {path}"), vital=True
        )
