"""The exercise: the trainee judges pairs at shrinking amounts, then sees the truth and the tool's answer."""

from collections.abc import Sequence
from dataclasses import astuple
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from samehand.classroom.exercise import (
    AMOUNTS,
    CONFIDENCES,
    PAIRS,
    Answer,
    Deck,
    Result,
    Task,
    deal,
    folder_deck,
    results,
    synthetic_deck,
)
from samehand.progress import Progress
from samehand_app.presentation import wording
from samehand_app.presentation.colours import Colours
from samehand_app.window import dialogs
from samehand_app.window.classroom.board import Board, Pictures, Stage, TwoPages, pictures_of
from samehand_app.window.classroom.figure import Figure, Key
from samehand_app.window.classroom.plots import Numbers, Projected
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import columns, row

_BAR = 0.36
_STUB = 1.5
"""Per cent: an amount with no errors still shows that it was answered."""


class ResultsPlot(Projected):
    results: Sequence[Result] = ()

    def draw(self, colours: Colours) -> None:
        for result in self.results:
            place, tool_wrong = AMOUNTS.index(result.amount), 100 * result.tool_wrong
            self.bar(place - _BAR / 2, 0, max(100 * result.wrong, _STUB), _BAR, colours.questioned)
            self.bar(
                place + _BAR / 2, tool_wrong, max(100 * result.tool_undecided, _STUB), _BAR, colours.border
            )
            self.bar(place + _BAR / 2, 0, tool_wrong, _BAR, colours.known)
            self.dots([place - _BAR / 2], [100 * result.expected_wrong], colours.text, 8)
        self.name_ticks("bottom", AMOUNTS)
        self.getAxis("left").setTicks([[(tick, f"{tick}%") for tick in (0, 50, 100)]])
        self.setRange(xRange=(-0.5, len(AMOUNTS) - 0.5), yRange=(-3, 110), padding=0)

    def numbers(self) -> Numbers:
        header = "characters", "pairs", "wrong", "expected_wrong", "tool_wrong", "tool_undecided"
        return Numbers(header, [astuple(result) for result in self.results])


class ExerciseBoard(Board):
    uses_pages = False
    folder_used = Signal(Path)

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker, "Exercise")
        self.deck = synthetic_deck()
        self.task: Task | None = None
        self.answers: list[Answer] = []
        self._dealt_with = "default", 0
        """The method and the seed. They hold for a whole exercise, whatever the other views are set to."""
        self.pages, self.plot = TwoPages(), ResultsPlot("Errors by questioned characters")
        self.headline, self.outcome = theme.label(style="title"), theme.label()
        self.choices: dict[tuple[bool, str], QPushButton] = {}
        for same in True, False:
            for confidence in CONFIDENCES:
                button = self.choices[same, confidence] = dialogs.button(
                    confidence.capitalize(), partial(self.answer, same, confidence)
                )
                button.setAccessibleName(f"{'One writer' if same else 'Two writers'}: {confidence}")
                button.setToolTip(f"You expect to be right {CONFIDENCES[confidence]:.0%} of the time")
        self.next = dialogs.button("Next pair", self._deal, primary=True)
        self.synthetic = dialogs.button("Deal synthetic", lambda: self.start(synthetic_deck()))
        self.own = dialogs.button("Deal my folder…", self._choose_folder)
        self.outcome.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.outcome.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        answers = QGridLayout()
        for line, (same, words) in enumerate(((True, "One writer"), (False, "Two writers"))):
            answers.addWidget(theme.label(words, "figure", wrap=False), line, 0)
            for place, confidence in enumerate(CONFIDENCES, 1):
                answers.addWidget(self.choices[same, confidence], line, place)
        answers.setColumnStretch(len(CONFIDENCES) + 1, 1)
        answers.addWidget(self.next, 1, len(CONFIDENCES) + 2)
        side = QWidget()
        layout = QVBoxLayout(side)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(row(self.headline, self.synthetic, self.own, grow=self.headline))
        layout.addWidget(self.outcome, 1)
        layout.addLayout(answers)
        self.pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.body.addWidget(self.pages, 3)
        self.body.addLayout(columns(side, Figure(self, self.plot, _key)), 2)
        self._enable()

    @property
    def source(self) -> str:
        return f"{self.deck.source} Method {self._dealt_with[0]}. Seed {self._dealt_with[1]}."

    def begin(self, stage: Stage) -> None:
        if not self.answers:
            self.start(self.deck)
        elif self.task is None:
            self._deal()

    def start(self, deck: Deck) -> None:
        if self.stage:
            self._dealt_with = self.stage.lesson.method, self.stage.lesson.seed
        self.deck, self.answers = deck, []
        self._show_results()
        self.source_changed.emit()
        self._deal()

    def use_folder(self, folder: Path) -> None:
        self.folder_used.emit(folder)
        self.worker.submit("deck", lambda _: folder_deck(folder), self.start)

    def answer(self, same_writer: bool, confidence: str) -> None:
        if not (task := self.task) or self._answered:
            return
        self.answers.append(Answer(task, same_writer, CONFIDENCES[confidence]))
        truth = "one writer" if task.same_writer else "two writers"
        self.headline.setText(f"{'Right' if self.answers[-1].right else 'Wrong'}: {truth}")
        ratio = (
            "" if task.finding.log10_lr is None else f", likelihood ratio {wording.ratio_of(task.finding)}"
        )
        wrong = sum(not answer.right for answer in self.answers)
        self.outcome.setText(
            f"Written by {' and '.join(dict.fromkeys(task.writers))}.\n"
            f"SameHand: {wording.headline(task.finding).lower()}{ratio}.\n"
            f"{'So far' if len(self.answers) < PAIRS else 'Finished'}: {wrong} wrong of {len(self.answers)}."
        )
        self._show_results()
        self._enable()
        self.next.setFocus()

    @property
    def _answered(self) -> bool:
        return bool(self.answers) and self.answers[-1].task is self.task

    def _choose_folder(self) -> None:
        dialogs.choose_folder(
            self, "Choose a folder that holds a folder of scans for each writer", self.use_folder
        )

    def _deal(self) -> None:
        self.task = None
        self.pages.set_pictures((None, None))
        self.headline.setText(f"Pair {len(self.answers) + 1} of {PAIRS}")
        self.outcome.setText("")
        self._enable()
        self.run(partial(_dealt, self.deck, len(self.answers), *self._dealt_with), self._show_task)

    def _show_task(self, dealt: tuple[Task, Pictures]) -> None:
        self.task, pictures = dealt
        self.pages.set_pictures(pictures)
        self.pages.set_amounts(self.task.questioned, self.task.known)
        self.outcome.setText("One writer or two, and how sure are you?")
        for reason in self.task.skipped:
            self.worker.failed.emit(f"Skipped {reason}")
        self._enable()

    def _show_results(self) -> None:
        self.plot.results = list(results(self.answers))
        self.plot.redraw()

    def _enable(self) -> None:
        """With no pair in view, as after a cancelled deal, Next deals it again."""
        asking = self.task is not None and not self._answered
        for button in self.choices.values():
            button.setEnabled(asking)
        self.next.setEnabled(not asking and len(self.answers) < PAIRS)


def _dealt(deck: Deck, number: int, method: str, seed: int, progress: Progress) -> tuple[Task, Pictures]:
    task = deal(deck, number, seed, method, progress)
    return task, pictures_of(task.questioned, task.known)


def _key(colours: Colours) -> Key:
    return (
        ("■", colours.questioned, "you, wrong"),
        ("●", colours.text, "you foretold"),
        ("■", colours.known, "SameHand, wrong"),
        ("■", colours.border, "undecided"),
    )
