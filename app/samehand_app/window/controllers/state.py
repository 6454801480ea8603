"""The open case. Views read it and ask it for changes; undo is a swap of one frozen value for another."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from samehand.cases.bench_records import Observation
from samehand.cases.case import UNNAMED_WRITER, Case
from samehand.cases.items import CaseItem, CasePage, one_line
from samehand.cases.log import erased
from samehand.cases.observations import on_show
from samehand.cases.records import ROLES, Id, Question, Role

Slot = Role | int
"""A view of a page: one side's, or one of those beside them, which are numbered."""
MOST_BESIDE = 4


class CaseState(QObject):
    changed = Signal()
    """The case, the open question, the page that a side shows, or where the case is saved."""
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
        self._shown: dict[Role, Id] = {}
        self.beside: dict[int, Id] = {}
        """The pages that are looked at beside the open question's, by slot."""
        self._named = False
        self.comparison = self.case.comparison()
        """Of the open question, whose sides the two page views show."""
        self.as_opened: Case | None = None
        """The case as it came from its file, if it did."""

    @property
    def question(self) -> Question:
        return self.comparison.question

    @property
    def writer_name(self) -> str:
        """The writer to whom known samples are added: the one on show, or else the first."""
        writer = self.case.writer(self.question.against) or next(iter(self.case.writers), None)
        return writer.name if writer else UNNAMED_WRITER

    @property
    def knows_examiner(self) -> bool:
        """Not while the case only bears the name of whoever saved it, who may be someone else."""
        name, opened = one_line(self.case.details.examiner), self.as_opened
        return bool(name) and (self._named or opened is None or name != one_line(opened.details.examiner))

    @property
    def observations(self) -> list[Observation]:
        """Those on show. To work blind on somebody's file is to see none of their marks."""
        return on_show(self.case, self.examiner)

    @property
    def examiner(self) -> str:
        """Empty where the findings were hidden on a case that only bears the name of whoever saved it."""
        saved_blind = self.as_opened is not None and self.as_opened.hidden
        return one_line(self.case.details.examiner) if self.knows_examiner or saved_blind else ""

    def is_at_work(self, name: str) -> bool:
        return name == one_line(self.case.details.examiner)

    def name_examiner(self, name: str) -> None:
        self._named = True
        self.record(self.case.with_details(examiner=one_line(name)))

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
        self._shown, self.as_opened = {}, case if path else None
        self.beside, self._named = {}, False
        last = case.runs[-1].question if case.runs else Question()
        self.comparison = case.comparison(case.question(last.questioned, last.against))
        self.history.clear()
        self.opened.emit()
        self.changed.emit()

    def change(self, text: str, case: Case, *, continues: bool = False) -> None:
        """Make a step that can be undone. With `continues`, it joins a last step of the same text."""
        if case != self.case:
            self.history.push(_Swap(self, text, case, continues))

    def record(self, case: Case) -> None:
        """Take on what undo leaves alone: the log, opinions, reports, notes and the hiding of findings."""
        if case is not self.case:
            self.case = case
            self._resolve(self.question)
            self.changed.emit()

    def erase(self, sha256: str, reason: str) -> None:
        """No step before it can be undone afterwards, since that could bring the scan back."""
        self.seal(erased(self.case, sha256, reason))

    def seal(self, case: Case) -> None:
        """`record` what no earlier step may take back, such as a review's sign-off."""
        self.history.clear()
        self.record(case)

    def mark_saved(self, case: Case, path: Path) -> None:
        self._saved, self.path, self.example = case, path, False
        self.changed.emit()

    def ask(self, question: Question) -> None:
        """Open another question."""
        if question != self.question:
            self._resolve(question)
            self.changed.emit()

    def items_on(self, role: Role) -> Sequence[CaseItem]:
        """The items of one side of the open question, with those that are switched out."""
        side = self.comparison.side(role)
        return self.case.items_by(side.id) if side.is_writer else [self.case.item(side.id)] if side.id else []

    def pages_on(self, role: Role) -> list[CasePage]:
        """What a side's view can turn to. Against a writer, the questioned view turns to any item."""
        against_item = self.comparison.known.id and not self.comparison.known.is_writer
        items = self.items_on(role) if role == "known" or against_item else self.case.items_by(0)
        return [page for item in items for page in item.pages]

    def shown(self, role: Slot) -> CasePage | None:
        """The page on this side's view: the one last asked for, else the first in use, else the first."""
        if isinstance(role, int):
            return next((page for page in self.case.pages if page.id == self.beside.get(role)), None)
        pages = [page for item in self.items_on(role) for page in item.pages]
        asked = [page for page in pages if page.id == self._shown.get(role)]
        return next(iter((*asked, *self.comparison.side(role).pages, *pages)), None)

    def role_of(self, page_id: Id) -> Role | None:
        """The side of the open question that a page is on."""
        item = self.case.item_of(page_id)
        return next((role for role in ROLES if self.question.side(role) == (item.writer or item.id)), None)

    def show(self, page_id: Id) -> None:
        """Turn to a page, and to a question that it is part of."""
        before = self.question, dict(self._shown)
        self._turn_to(page_id)
        if before != (self.question, self._shown):
            self.changed.emit()

    def show_beside(self, page_id: Id, slot: int | None = None) -> None:
        """Look at a page in this slot, or in the first free one. The page 0 frees the slot."""
        slot = (
            next((each for each in range(MOST_BESIDE) if not self.shown(each)), None)
            if slot is None
            else slot
        )
        if slot is None:
            self.told.emit(
                f"{MOST_BESIDE + len(ROLES)} pages are on show, which is the most. Close one first."
            )
        else:
            self.beside[slot] = page_id
            self.changed.emit()

    def swap(self, other: Case) -> None:
        """Go to the items and settings of `other`, turning to pages that this changes."""
        unchanged = {(page, item.writer) for item in self.case.items if item.used for page in item.pages}
        firsts: dict[Role, Id] = {}
        self.case = self.case.back_to(other)
        self._resolve(self.question)
        on_show = {page.id for role in ROLES if (page := self.shown(role))}
        for item in other.items:
            for page in item.pages if item.used else ():
                if (page, item.writer) not in unchanged and (page.id in on_show or item.role not in firsts):
                    firsts[item.role] = page.id
        for page_id in firsts.values():
            self._turn_to(page_id)
        self.changed.emit()

    def _turn_to(self, page_id: Id) -> None:
        item, question = self.case.item_of(page_id), self.question
        if item.writer:
            self._resolve(Question(question.questioned, item.writer))
        elif self.role_of(page_id) is None:
            self._resolve(Question(item.id, question.against))
        if role := self.role_of(page_id):
            self._shown[role] = page_id

    def _resolve(self, wanted: Question) -> None:
        self.comparison = self.case.comparison(self.case.question(wanted.questioned, wanted.against))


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
