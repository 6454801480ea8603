"""The case's log: every comparison that was made, as it was found then."""

from collections.abc import Sequence

from msgspec import json
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from samehand.cases.records import Run
from samehand.cases.replay import Replay, replay
from samehand_app.presentation import wording
from samehand_app.presentation.history import page_name
from samehand_app.window import dialogs
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.panels.finding import FindingView
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import column, scrolling
from samehand_app.window.widgets.table import Table

_COLUMNS = ("Run", "Time", "Method", "Questioned", "Known", "Decision", "Likelihood ratio", "Replay")
_ABOUT = "Every comparison of the case stays here, even if it is undone. Open a row to read its finding."


class RunLog(QWidget):
    def __init__(self, state: CaseState, worker: Worker) -> None:
        super().__init__()
        self._state, self._worker = state, worker
        self._hidden = False
        self.table = Table("Log of runs", _COLUMNS)
        self.verdict = theme.label(_ABOUT, "muted")
        self.replay_button = dialogs.button("Replay all runs", self.replay)
        footer = QHBoxLayout()
        footer.setContentsMargins(10, 0, 10, 6)
        footer.addWidget(self.verdict, 1)
        footer.addWidget(self.replay_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.table)
        layout.addLayout(footer)
        self.table.itemActivated.connect(self._open)
        state.opened.connect(self._clear)
        state.changed.connect(self._refresh)

    def replay(self) -> None:
        case = self._state.case
        self._worker.submit("replay", lambda progress: list(replay(case, progress)), self._replayed)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _clear(self) -> None:
        self.table.clear()
        self.verdict.setText(_ABOUT)

    def _run(self, row: int) -> Run:
        return json.decode(self._state.case.log[row], type=Run)

    def _refresh(self) -> None:
        case = self._state.case
        self.replay_button.setEnabled(bool(case.log) and not case.hidden)
        if case.hidden != self._hidden:
            self._hidden = case.hidden
            self._clear()
        rows = range(self.table.topLevelItemCount(), len(case.log))
        if rows and self.isVisible():
            for row in rows:
                self.table.set_row(row, _cells(row + 1, self._run(row), case.hidden))
            self.table.fit_columns()
            self.table.scrollToBottom()

    def _replayed(self, replays: Sequence[Replay]) -> None:
        if self._state.case.hidden:
            return
        for each in replays:
            if item := self.table.topLevelItem(each.run - 1):
                outcome = (
                    "agrees" if each.agrees else "differs: " + "; ".join(each.differences + each.changes)
                )
                item.setText(len(_COLUMNS) - 1, outcome)
        agreeing = sum(each.agrees for each in replays)
        self.verdict.setText(f"Replayed from the stored scans: {agreeing} of {len(replays)} runs agree.")

    def _open(self) -> None:
        if self._state.case.hidden:
            return
        run, view = self._run(self.table.row), FindingView()
        view.set_finding(run.finding)
        pages = "\n".join(f"{page.role.capitalize()}: {page_name(page)}" for page in run.pages)
        versions = ", ".join(f"{name} {version}" for name, version in run.versions.items())
        made = theme.label(f"{pages}\nCalibration: {run.calibration.name}\nVersions: {versions}", "muted")
        dialog = QDialog(self)
        dialog.setWindowTitle(f"Run {self.table.row + 1}")
        layout = QVBoxLayout(dialog)
        layout.setContentsMargins(0, 8, 0, 0)
        layout.addWidget(scrolling(column(view, made, spacing=12), "Stored finding"))
        dialog.resize(440, 620)
        dialogs.show(dialog)


def _cells(number: int, run: Run, hidden: bool) -> list[str]:
    finding, settings = run.finding, run.settings
    sides = [
        wording.counted(side.characters, "character")
        + (f" of {len(side.samples)} pages" if len(side.samples) > 1 else "")
        + (f", wipe seed {wipe.seed}" if wipe.characters else "")
        for side, wipe in ((finding.questioned, settings.questioned), (finding.known, settings.known))
    ]
    outcome = ["hidden", "hidden"] if hidden else [finding.decision, wording.ratio_of(finding)]
    return [str(number), f"{run.time.astimezone():%Y-%m-%d %H:%M:%S}", settings.method, *sides, *outcome]
