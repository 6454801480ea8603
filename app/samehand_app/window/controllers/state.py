"""The open case. Views read it and ask it for changes; undo is a swap of one frozen value for another."""

import re
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from samehand.cases.case import Case, CasePage
from samehand.cases.records import Role


class CaseState(QObject):
    changed = Signal()
    """The case, the page that a side shows, or where the case is saved."""
    opened = Signal()
    """Another case took this one's place; `changed` follows."""
    told = Signal(str)
    """Something that the examiner may like to know."""
    refused = Signal(str)
    """Something that could not be done."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.case = Case()
        self.path: Path | None = None
        self.example = False
        """Whether this is the built-in example, which nobody is asked to save."""
        self.history = QUndoStack(self)
        self._saved: Case | None = self.case
        self._shown: dict[Role, int] = {}

    @property
    def unsaved(self) -> bool:
        worth_keeping = bool(self.case.pages or self.case.log or self.case.details.notes or self.path)
        return worth_keeping and not self.example and self.case != self._saved

    @property
    def title(self) -> str:
        return self.case.details.title or (self.path.stem if self.path else "New case")

    @property
    def file_stem(self) -> str:
        """A name for the case's files. Case numbers often hold signs that no file's name may."""
        return self.path.stem if self.path else re.sub(r'[\\/:*?"<>|]', "-", self.title)

    def open(
        self, case: Case, path: Path | None = None, *, saved: bool = True, example: bool = False
    ) -> None:
        self.case, self.path, self.example = case, path, example
        self._saved = case if saved else None
        self._shown = {}
        self.history.clear()
        self.opened.emit()
        self.changed.emit()

    def change(self, text: str, case: Case, *, continues: bool = False) -> None:
        """Make a step that can be undone. With `continues`, it joins a last step of the same text."""
        if case != self.case:
            self.history.push(_Swap(self, text, case, continues))

    def move_page(self, page: CasePage) -> None:
        role: Role = "known" if page.role == "questioned" else "questioned"
        self.change(f"Move page to {role}", self.case.with_role(page.id, role))

    def remove_page(self, page: CasePage) -> None:
        self.change("Remove page", self.case.without(page.id))

    def record(self, case: Case) -> None:
        """Take on what undo leaves alone: runs, opinions, notes and whether the finding is hidden."""
        if case is not self.case:
            self.case = case
            self.changed.emit()

    def mark_saved(self, case: Case, path: Path) -> None:
        self._saved, self.path, self.example = case, path, False
        self.changed.emit()

    def shown(self, role: Role) -> CasePage | None:
        """The page on this side's view: the one last asked for, else the first in use, else the first."""
        side = self.case.side(role)
        asked = [page for page in side if page.id == self._shown.get(role)]
        return next(iter((*asked, *self.case.used(role), *side)), None)

    def show(self, page_id: int) -> None:
        role = self.case.page(page_id).role
        if self._shown.get(role) != page_id:
            self._shown[role] = page_id
            self.changed.emit()

    def swap(self, other: Case) -> None:
        """Go to the pages and settings of `other`, turning to a page that this changes."""
        present, unchanged = self.case, set(self.case.pages)
        for page in reversed(other.pages):
            if page.used and page not in unchanged:
                self._shown[page.role] = page.id
        self.record(replace(present.back_to(other), details=present.details, blind=present.blind))


class _Swap(QUndoCommand):
    def __init__(self, state: CaseState, text: str, after: Case, continues: bool) -> None:
        super().__init__(text)
        self.state, self.before, self.after, self.continues = state, state.case, after, continues

    def undo(self) -> None:
        self.state.swap(self.before)

    def redo(self) -> None:
        self.state.swap(self.after)

    def id(self) -> int:
        return 0

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not (isinstance(other, _Swap) and other.continues and other.text() == self.text()):
            return False
        self.after = other.after
        return True
