"""The answers that the exercise, its review and its results share."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from samehand.classroom.answers import AnswerSheet, gathered
from samehand.classroom.deck import Deck


class AnswerBook(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.own: AnswerSheet | None = None
        self.deck: Deck | None = None
        """That of the own sheet. It holds for a whole exercise, whatever the other views are set to."""
        self.collected: tuple[AnswerSheet, ...] = ()
        self.saved = 0
        """How many of the own answers are in a file."""

    @property
    def sheets(self) -> tuple[AnswerSheet, ...]:
        """The class's once any are collected, and until then the trainee's own."""
        return self.collected or ((self.own,) if self.own and self.own.answers else ())

    @property
    def unsaved(self) -> int:
        return len(self.own.answers) - self.saved if self.own else 0

    def start(self, sheet: AnswerSheet, deck: Deck) -> None:
        self.deck, self.saved = deck, 0
        self.write(sheet)

    def write(self, sheet: AnswerSheet) -> None:
        self.own = sheet
        self.changed.emit()

    def collect(self, sheets: Sequence[AnswerSheet]) -> None:
        self.collected = gathered([*self.collected, *sheets])
        self.changed.emit()

    def forget_the_class(self) -> None:
        self.collected = ()
        self.changed.emit()
