"""The exercise: the trainee judges pairs, and then sees the truth and SameHand's answer."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy

from samehand.classroom.answers import CONFIDENCES, Confidence, Said, new_sheet
from samehand.classroom.deck import Deck
from samehand.classroom.exercise import PAIRS, deal
from samehand.classroom.pairs import Pair, pair_of
from samehand.progress import Progress
from samehand_app.presentation.wording import counted
from samehand_app.window import dialogs
from samehand_app.window.classroom import words
from samehand_app.window.classroom.answer_book import AnswerBook
from samehand_app.window.classroom.board import Board, Stage
from samehand_app.window.classroom.pages import Pictures, TwoPages, pictures_of
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import row

_SCALE: tuple[tuple[Said, Confidence | None], ...] = (
    *(("same", each) for each in reversed(CONFIDENCES)),
    ("inconclusive", None),
    *(("different", each) for each in CONFIDENCES),
)
"""From left to right, and on the keys 1 to 7."""


class ExerciseBoard(Board):
    uses = ("writers", "seed")

    def __init__(self, worker: Worker, book: AnswerBook) -> None:
        super().__init__(worker, "Exercise")
        self.book = book
        self.pair: Pair | None = None
        self._answered = False
        self.pages, self.outcome = TwoPages(Qt.Orientation.Horizontal), theme.label(wrap=False)
        self.outcome.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.choices: dict[tuple[Said, Confidence | None], QPushButton] = {}
        scale = QGridLayout()
        for place, (said, confidence) in enumerate(_SCALE):
            button = dialogs.button((confidence or said).capitalize(), partial(self.answer, said, confidence))
            button.setAccessibleName(": ".join(filter(None, (words.ANSWERS[said].capitalize(), confidence))))
            expected = (
                f"You expect to be right {CONFIDENCES[confidence]:.0%} of the time. " if confidence else ""
            )
            button.setToolTip(f"{expected}Key {place + 1}")
            button.setShortcut(str(place + 1))
            self.choices[said, confidence] = button
            scale.addWidget(button, 1, place)
            scale.setColumnStretch(place, 1)
        for place, text in (0, "One writer"), (len(CONFIDENCES) + 1, "Two writers"):
            scale.addWidget(
                theme.label(text, "heading"), 0, place, 1, len(CONFIDENCES), Qt.AlignmentFlag.AlignHCenter
            )
        self.next = dialogs.button("Next pair", self._deal, primary=True)
        scale.addWidget(self.next, 1, len(_SCALE))
        self.again = dialogs.button("Start again", self._ask_to_start)
        self.body.addLayout(row(self.words, self.again, grow=self.words))
        self.body.addWidget(self.outcome)
        self.body.addWidget(self.pages, 1)
        self.body.addLayout(scale)
        self._enable()

    @property
    def source(self) -> str:
        return f"{sheet.source} Seed {sheet.seed}." if (sheet := self.book.own) else ""

    def begin(self, stage: Stage) -> None:
        if not (sheet := self.book.own) or not sheet.answers:
            self._start()
        elif self.pair is None:
            self._deal()
        elif (self.book.deck, sheet.seed) != (stage.deck, stage.lesson.seed):
            self.told.emit("This exercise keeps its writers and its seed. Start again to use the new ones.")

    def answer(self, said: Said, confidence: Confidence | None) -> None:
        if not (pair := self.pair) or self._answered or not self.book.own:
            return
        self._answered, sheet = True, self.book.own.answered(pair, said, confidence)
        self.book.write(sheet)
        verdict = (
            "Undecided"
            if said == "inconclusive"
            else "Wrong"
            if sheet.answers[-1].is_wrong(said)
            else "Right"
        )
        truth = words.truth(pair.draw.same_writer) + " of one school" * pair.look_alikes
        last = " That was the last pair: see Review and Results." * (len(sheet.answers) == PAIRS)
        self.words.setText(f"{verdict}: it was {truth}.{last}")
        self.outcome.setText(f"SameHand: {words.found(pair.finding)}.")
        self.pages.set_amounts(pair.questioned, pair.known, pair.writers)
        self._enable()
        self.next.setFocus()

    def _ask_to_start(self) -> None:
        if unsaved := self.book.unsaved:
            detail = f"{counted(unsaved, 'answer')} would be lost. Results can save them."
            dialogs.ask(
                self, "Start the exercise again?", detail, {"Start again": self._start, "Go on": None}
            )
        else:
            self._start()

    def _start(self) -> None:
        if self.stage:
            self.book.start(new_sheet(self.stage.deck.source, self.stage.lesson.seed), self.stage.deck)
            self.source_changed.emit()
            self._deal()

    def _deal(self) -> None:
        if (sheet := self.book.own) and self.book.deck:
            self.pair, self._answered = None, False
            self.pages.set_pictures((None, None))
            self.pages.views[0].setFocus()  # Or the keys that answer might reach the seed.
            self.words.setText(
                f"Pair {len(sheet.answers) + 1} of {PAIRS}: one writer or two, and how sure are you?"
            )
            self.outcome.setText("“Inconclusive” is never counted as wrong.")
            self._enable()
            self.run(partial(_dealt, self.book.deck, len(sheet.answers), sheet.seed), self._show)

    def _show(self, dealt: tuple[Pair, Pictures]) -> None:
        self.pair, pictures = dealt
        self.pages.set_pictures(pictures)
        self.pages.set_amounts(self.pair.questioned, self.pair.known)
        self._enable()

    def _enable(self) -> None:
        """With no pair in view, as after a cancelled deal, Next deals it again."""
        asking = self.pair is not None and not self._answered
        for button in self.choices.values():
            button.setEnabled(asking)
        self.next.setEnabled(not asking and bool(self.book.own and len(self.book.own.answers) < PAIRS))


def _dealt(deck: Deck, number: int, seed: int, progress: Progress) -> tuple[Pair, Pictures]:
    pair = pair_of(deck, deal(deck, number, seed, progress))
    return pair, pictures_of(pair.questioned, pair.known)
