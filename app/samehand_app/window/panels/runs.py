"""The case's log: every comparison that was made, as it was found then."""

from collections.abc import Sequence

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QTreeWidgetItem, QVBoxLayout, QWidget

from samehand.cases.entries import Entry, Reliance, Run
from samehand.cases.log import uses
from samehand.cases.replay import Replay, replay
from samehand_app.presentation import wording
from samehand_app.presentation.history import event_in_words, run_name
from samehand_app.window import dialogs
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.dialogs.stored import StoredFinding
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.table import Table

_COLUMNS = (
    "Run",
    "Time",
    "Comparison",
    "Method",
    "Questioned",
    "Known",
    "Decision",
    "Likelihood ratio",
    "Use",
    "Replay",
)
_USE, _REPLAY = len(_COLUMNS) - 2, len(_COLUMNS) - 1
_ABOUT = "Every comparison of the case stays here, even if it is undone. Open a row to read its finding."


class RunLog(QWidget):
    def __init__(self, state: CaseState, worker: Worker) -> None:
        super().__init__()
        self._state, self._worker = state, worker
        self._hiding: tuple[object, ...] = ()
        self._listed = 0
        """How many of the log's lines."""
        self._rows: list[QTreeWidgetItem] = []
        """One for each run."""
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
        self._listed, self._rows = 0, []
        self.verdict.setText(_ABOUT)

    def _hides(self, run: Run) -> bool:
        return self._state.case.hidden and self._state.case.hides(run.question)

    def _refresh(self) -> None:
        case = self._state.case
        self.replay_button.setEnabled(bool(case.runs) and not case.hidden)
        if (hiding := (case.opinions, case.details.examiner) * case.hidden) != self._hiding:
            self._hiding = hiding
            self._clear()
        if self._listed < len(case.log) and self.isVisible():
            for line in case.log[self._listed :]:
                self._add(line.entry)
            self._listed = len(case.log)
            for row, use in zip(self._rows, uses(case), strict=True):
                row.setText(_USE, use)
            self.table.fit_columns()
            self.table.scrollToBottom()

    def _add(self, entry: Entry) -> None:
        row, time = self.table.topLevelItemCount(), f"{entry.time.astimezone():%Y-%m-%d %H:%M:%S}"
        if isinstance(entry, Run):
            cells = [str(len(self._rows) + 1), time, *_cells(entry, self._hides(entry))]
            self._rows.append(self.table.set_row(row, cells))
        elif not isinstance(entry, Reliance):
            event = self.table.set_row(row, [f"{time}  {event_in_words(entry)}"])
            event.setFirstColumnSpanned(True)

    def _replayed(self, replays: Sequence[Replay]) -> None:
        if self._state.case.hidden:
            return
        for row, each in zip(self._rows, replays, strict=False):
            why = "; ".join(each.differences + each.changes)
            row.setText(_REPLAY, {True: "agrees", False: f"differs: {why}", None: why}[each.agrees])
        agreeing = sum(bool(each.agrees) for each in replays)
        self.verdict.setText(f"Replayed from the stored scans: {agreeing} of {len(replays)} runs agree.")

    def _open(self, row: QTreeWidgetItem) -> None:
        if row in self._rows and not self._hides(run := self._state.case.runs[self._rows.index(row)]):
            dialogs.show(StoredFinding(self, run))


def _cells(run: Run, hidden: bool) -> list[str]:
    finding, settings = run.finding, run.settings
    sides = [
        wording.counted(side.characters, "character")
        + (f" of {len(side.samples)} pages" if len(side.samples) > 1 else "")
        + (f", wipe seed {wipe.seed}" if wipe.characters else "")
        for side, wipe in ((finding.questioned, settings.questioned), (finding.known, settings.known))
    ]
    outcome = (
        ["hidden", "hidden"]
        if hidden
        else [wording.decision_of(finding, finding.kind), wording.ratio_of(finding)]
    )
    return [run_name(run), settings.method, *sides, *outcome]
