"""Sending a case for blind review, and taking the review back in."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from samehand.cases.case import Case
from samehand.cases.reviews import merged, review_copy, standing_reviews
from samehand.cases.store import SUFFIX, open_case, save_case
from samehand.errors import InputError
from samehand_app.window import dialogs
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.dialogs.examiner import with_examiner
from samehand_app.window.dialogs.sign_off import SignOffForm


class Reviews:
    def __init__(self, window: QWidget, state: CaseState, disk: Worker) -> None:
        self._window, self._state, self._disk = window, state, disk

    def export(self) -> None:
        name = f"{self._state.file_stem} for review{SUFFIX}"
        choose = partial(
            dialogs.choose_new_file, self._window, "Export a review copy", "Cases", name, self._write
        )
        if self._state.case.details.examiner.strip():
            choose()
        else:
            with_examiner(self._window, self._state, choose)

    def merge(self) -> None:
        dialogs.choose_file(self._window, "Merge a review", f"Cases (*{SUFFIX});;All files (*)", self._read)

    def sign_off(self) -> None:
        dialogs.show(SignOffForm(self._window, self._state, standing_reviews(self._state.case)))

    def _write(self, path: Path) -> None:
        case, words = self._state.case, f"Wrote {path}. It holds the items, and none of your work."
        self._disk.submit(
            f"review copy {path}",
            lambda _: save_case(review_copy(case), path),
            lambda _: self._state.told.emit(words),
            vital=True,
        )

    def _read(self, path: Path) -> None:
        self._disk.submit("review", lambda _: open_case(path), partial(self._take, path))

    def _take(self, path: Path, copy: Case) -> None:
        try:
            case = merged(self._state.case, copy)
        except InputError as error:
            self._state.refused.emit(f"{path.name}: {error}")
            return
        self._state.record(case.back_to(self._state.case))  # The log's line, which undo leaves.
        self._state.change("Merge the review", case)
        self._state.told.emit(f"Merged the review by {case.reviews[-1].reviewer}.")
        if not case.hidden:
            self.sign_off()
