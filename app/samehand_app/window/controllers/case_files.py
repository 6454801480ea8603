"""New, open and save, with unsaved work put aside as it is done and offered back after a crash."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from samehand.cases.case import Case
from samehand.cases.recovery import Recovery, Unsaved, abandoned
from samehand.cases.store import SUFFIX, open_case, save_case
from samehand.errors import OccupiedError
from samehand_app.window import dialogs, settings
from samehand_app.window.controllers.new_case import with_new_case
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.controllers.worker import Worker

ASIDE_MS = 1000
"""The most work that a crash can cost."""
_ASIDE, _OPEN = "aside", "open"
Then = Callable[[], object]


class CaseFiles(QObject):
    def __init__(self, window: QWidget, state: CaseState, reporting: Callable[[], bool]) -> None:
        """`reporting` says whether a report is being written, which the case has yet to keep."""
        super().__init__(window)
        self._window, self._state, self._reporting = window, state, reporting
        self.disk = Worker(self)
        """Apart from the computing, so that a save neither waits for it nor is cancelled with it."""
        self._recovery = Recovery()
        self._timer = QTimer(self, singleShot=True, interval=ASIDE_MS)
        self._timer.timeout.connect(self._put_aside)
        self._openings = 0
        self.disk.failed.connect(state.refused)
        state.changed.connect(self._start_timer)
        state.opened.connect(self._count_opening)

    def new(self) -> None:
        with_new_case(self._window, self.replace)

    def replace(
        self, case: Case, path: Path | None = None, *, saved: bool = True, example: bool = False
    ) -> None:
        """Open a case in place of this one, once this one is saved or given up."""
        self.leave(partial(self._state.open, case, path, saved=saved, example=example))

    def choose_case(self) -> None:
        dialogs.choose_file(self._window, "Open a case", f"Cases (*{SUFFIX});;All files (*)", self.open)

    def open(self, path: Path) -> None:
        def read(case: Case) -> None:
            settings.remember_file(path)
            self.replace(case, path)

        self.disk.submit(_OPEN, lambda _: open_case(path), read)

    def save(self, then: Then | None = None) -> None:
        if self._state.path:
            self._write(then, self._state.path)
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None, name: str = "") -> None:
        name = name or f"{self._state.file_stem}{SUFFIX}"
        dialogs.choose_new_file(self._window, "Save the case", "Cases", name, partial(self._write, then))

    def leave(self, then: Then) -> None:
        if self._reporting():
            self._state.refused.emit("A report is being written for this case. Wait for it, or cancel it.")
        elif self._state.unsaved:
            answers: dialogs.Answers = {
                "&Save": partial(self.save, then),
                "&Don't save": then,
                "Cancel": None,
            }
            detail = (
                "Its scans, corrections, notes and log of runs since the last save will otherwise be lost."
            )
            dialogs.ask(self._window, "Save this case first?", detail, answers)
        else:
            then()

    def offer_recovery(self) -> None:
        self.disk.submit("abandoned", lambda _: abandoned(), self._offer)

    def close(self) -> None:
        self._timer.stop()
        self.disk.close()
        self._recovery.discard()

    def _count_opening(self) -> None:
        self._openings += 1

    def _write(self, then: Then | None, path: Path) -> None:
        case, opening = self._state.case, self._openings

        def write(_: object) -> Path | None:
            """A free name for a copy, if the file had to be kept."""
            try:
                save_case(case, path)
            except OccupiedError:
                names = (path.with_name(f"{path.stem} ({number}){SUFFIX}") for number in count(2))
                return next(name for name in names if not name.exists())
            return None

        def written(copy: Path | None) -> None:
            if copy:
                self._state.told.emit(f"Did not save {path}")
                if opening == self._openings:
                    self._offer_copy(path, copy, then)
                return
            settings.remember_file(path)
            self._state.told.emit(f"Saved {path}")
            if opening == self._openings:
                self._state.mark_saved(case, path)
                self._put_aside()
                if then:
                    then()

        self.disk.submit(f"save {opening} {path}", write, written, vital=True)

    def _offer_copy(self, path: Path, copy: Path, then: Then | None) -> None:
        if path == self._state.path:
            problem = f"“{path.name}” has been changed from another window or computer."
        else:
            problem = f"“{path.name}” already holds other work."
        detail = "Saving over it would erase that work, so nothing was saved. A copy keeps both."
        answers: dialogs.Answers = {"Save a &copy…": partial(self.save_as, then, str(copy)), "Cancel": None}
        dialogs.ask(self._window, problem, detail, answers)

    def _start_timer(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _put_aside(self) -> None:
        state, recovery = self._state, self._recovery
        step = partial(recovery.keep, state.case, state.path) if state.unsaved else recovery.discard
        self.disk.submit(_ASIDE, lambda _: step(), lambda _: None)

    def _offer(self, found: list[Unsaved]) -> None:
        if not found:
            return
        work, rest = found[0], found[1:]

        def discard() -> None:
            self.disk.submit("discard", lambda _: work.discard(), lambda _: self._offer(rest))

        when = f"{work.time.astimezone():%Y-%m-%d %H:%M}"
        dialogs.ask(
            self._window,
            f"Recover the unsaved work on “{work.title}”?",
            f"SameHand did not close in good order. This is the case as it stood on {when}.",
            {"&Recover": partial(self._recover, work), "&Discard": discard, "&Later": None},
        )

    def _recover(self, work: Unsaved) -> None:
        recovery = self._recovery

        def take_over(case: Case) -> None:
            def move(_: object) -> None:
                recovery.keep(case, work.path)
                work.discard()

            self._state.open(case, work.path, saved=False)
            self.disk.submit("take over", move, lambda _: None, vital=True)

        self.disk.submit(_OPEN, lambda _: work.open(), lambda case: self.leave(partial(take_over, case)))
