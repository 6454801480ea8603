"""Handing in a report, and getting back one that the case has kept."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from samehand.cases.case import Case
from samehand.cases.log import with_report
from samehand.cases.records import KeptReport
from samehand.cases.report import Findings, findings_of, on_record
from samehand.errors import InputError
from samehand.progress import Progress
from samehand_app.report import report_output, write_report
from samehand_app.window import dialogs
from samehand_app.window.controllers.results import Results

_TOPIC = "report "


class Reports:
    def __init__(self, window: QWidget, results: Results) -> None:
        self._window, self._results = window, results
        self._state, self._worker = results.state, results.worker

    def busy(self) -> bool:
        return any(topic.startswith(_TOPIC) for topic in self._worker.topics)

    def export(self, suffix: str) -> None:
        name = f"{self._state.file_stem} report{suffix}"
        dialogs.choose_new_file(self._window, "Export the report", suffix[1:].upper(), name, self.write)

    def write(self, path: Path) -> None:
        """The findings enter the log between the two jobs, so the report prints the case's own log."""
        case, reader, matrix = self._state.case, self._results.reader, self._results.matrix

        def gather(progress: Progress) -> Findings:
            report_output(path, case)
            return findings_of(case, reader, progress, matrix)

        self._worker.submit(f"{_TOPIC}{path}", gather, partial(self._lay_out, path))

    def export_kept(self, report: KeptReport) -> None:
        case = self._state.case

        def copy(path: Path) -> None:
            self._worker.submit(
                f"copy {path}",
                lambda _: report_output(path, case).write(case.evidence[report.sha256]),
                lambda _: self._state.told.emit(f"Wrote {path}"),
                vital=True,
            )

        name = Path(report.file).name
        dialogs.choose_new_file(self._window, "Save a copy", Path(name).suffix[1:].upper(), name, copy)

    def _lay_out(self, path: Path, findings: Findings) -> None:
        try:
            self._state.record(on_record(self._state.case, findings))
        except InputError as error:
            self._state.refused.emit(str(error))
            return
        job = partial(write_report, path, self._state.case, findings)
        self._worker.submit(f"{_TOPIC}{path}", job, partial(self._keep, path), vital=True)

    def _keep(self, path: Path, reported: Case) -> None:
        report = reported.reports[-1]
        if reported.id == self._state.case.id:
            data = reported.evidence[report.sha256]
            self._state.record(with_report(self._state.case, report.file, data, report.scans))
        self._state.told.emit(f"Wrote {path}. The case keeps a copy.")
