"""The review: each pair of the exercise that a trainee or SameHand got wrong, and why."""

from functools import partial

from PySide6.QtWidgets import QComboBox

from samehand.classroom.deck import Deck
from samehand.classroom.exercise import deal
from samehand.classroom.results import Missed, missed
from samehand.errors import InputError
from samehand.progress import Progress
from samehand_app.window import dialogs
from samehand_app.window.classroom import words
from samehand_app.window.classroom.account import AccountPanel, Told, told
from samehand_app.window.classroom.answer_book import AnswerBook
from samehand_app.window.classroom.board import Board, Stage
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.widgets.layouts import row


class ReviewBoard(Board):
    uses = ("writers",)

    def __init__(self, worker: Worker, book: AnswerBook) -> None:
        super().__init__(worker, "Review")
        self.book = book
        self.missed: list[tuple[Deck, int, Missed]] = []
        """Each with the deck and the seed that deal it again."""
        self.panel, self.choice = AccountPanel(self), QComboBox()
        self.choice.setAccessibleName("Mistake")
        self.next = dialogs.button("Next mistake", self._go_on, primary=True)
        self.body.addWidget(self.words)
        self.body.addWidget(self.panel, 1)
        self.body.addStretch()
        self.body.addLayout(row(self.choice, self.next, grow=self.choice))
        self.choice.activated.connect(self._review)
        book.changed.connect(self.begin_again)

    @property
    def source(self) -> str:
        if not self.missed:
            return ""
        deck, seed, _ = self.missed[self.choice.currentIndex()]
        return f"{deck.source} Seed {seed}."

    def begin(self, stage: Stage) -> None:
        decks, sheets = {deck.source: deck for deck in (stage.deck, self.book.deck) if deck}, self.book.sheets
        self.missed = [
            (decks[source], seed, each)
            for source, seed in dict.fromkeys((sheet.source, sheet.seed) for sheet in sheets)
            if source in decks
            for each in missed(sheet for sheet in sheets if (sheet.source, sheet.seed) == (source, seed))
        ]
        self.choice.clear()
        self.choice.addItems([self._named(each) for _, _, each in self.missed])
        for control in self.choice, self.next:
            control.setVisible(bool(self.missed))
        self.panel.tell(None)
        if self.missed:
            self._review()
        elif any(sheet.source not in decks for sheet in sheets):
            self.words.setText("These answers are about other writers. Choose their folder under Writers.")
        else:
            self.words.setText(
                "No mistake so far." if sheets else "The mistakes of the exercise will show here."
            )
        self.source_changed.emit()

    def _named(self, each: Missed) -> str:
        answer = each.answer
        said = f"you said {words.ANSWERS[answer.said]}" + f" ({answer.confidence})" * bool(answer.confidence)
        who = f"{each.wrong} of {each.answers} trainees wrong" if self.book.collected else said
        return (
            f"Pair {answer.number + 1}, {answer.characters} characters: {who}"
            + "; SameHand wrong" * answer.is_wrong(answer.samehand)
        )

    def _go_on(self) -> None:
        self.choice.setCurrentIndex((self.choice.currentIndex() + 1) % self.choice.count())
        self._review()

    def _review(self) -> None:
        self.run(partial(_again, *self.missed[self.choice.currentIndex()]), self._show)

    def _show(self, pair: Told) -> None:
        self.panel.tell(pair)
        self.words.setText(pair.headline)
        self.source_changed.emit()


def _again(deck: Deck, seed: int, each: Missed, progress: Progress) -> Told:
    draw = deal(deck, each.answer.number, seed, progress)
    if draw.same_writer != each.answer.same_writer:
        raise InputError("This answer is not about the pair that its seed deals here")
    return told(deck, draw)
