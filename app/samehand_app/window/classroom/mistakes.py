"""SameHand's own mistakes, found by a search in front of the class."""

from functools import partial

from PySide6.QtWidgets import QButtonGroup, QRadioButton

from samehand.classroom.deck import Deck
from samehand.classroom.mistakes import Search, search_on
from samehand.progress import Progress
from samehand_app.presentation import wording
from samehand_app.window import dialogs
from samehand_app.window.classroom import words
from samehand_app.window.classroom.account import AccountPanel, Told, told
from samehand_app.window.classroom.board import Board, Stage
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import row

_KINDS = "false “same”", "false “different”"
"""By whether the pair is by one writer."""


class MistakesBoard(Board):
    uses = ("writers", "seed")

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker, "SameHand is wrong")
        self.search, self._shown = Search(), [0, 0]
        self.kind, self.panel, self.tally = QButtonGroup(self), AccountPanel(self), theme.label(style="muted")
        for number, name in enumerate(_KINDS):
            self.kind.addButton(QRadioButton(f"A {name}", checked=not number), number)
        self.another = dialogs.button("Find another", self._find_another, primary=True)
        self.body.addWidget(self.words)
        self.body.addWidget(self.panel, 1)
        self.body.addStretch()
        self.body.addLayout(row(*self.kind.buttons(), self.another, self.tally, grow=self.tally))
        self.kind.idClicked.connect(self._find)

    def begin(self, stage: Stage) -> None:
        self.search, self._shown = Search(), [0, 0]
        self._find()

    def _find_another(self) -> None:
        """After a search that was cancelled, it takes that one up again."""
        self._shown[self.kind.checkedId()] += self.panel.told is not None
        self._find()

    def _find(self) -> None:
        if self.stage:
            same_writer = bool(self.kind.checkedId())
            self.words.setText(f"Searching for a {_KINDS[same_writer]}…")
            self.tally.clear()
            self.panel.tell(None)
            job = partial(
                _found,
                self.stage.deck,
                self.stage.lesson.seed,
                self.search,
                same_writer,
                self._shown[same_writer],
            )
            self.run(job, partial(self._show, same_writer))

    def _show(self, same_writer: bool, result: tuple[Search, Told | None]) -> None:
        self.search, pair = result
        haul = self.search.hauls[same_writer]
        self.panel.tell(pair)
        if pair:
            self.words.setText(
                f"Truth: {words.truth(same_writer)}. SameHand: {words.found(pair.account.pair.finding)}."
            )
        else:
            self.words.setText(
                f"SameHand made no {_KINDS[same_writer]} among these writers. Among others it may."
            )
        schools = bool(self.stage and self.stage.deck.synthetic) and not same_writer
        who = "classmates, the hardest kind" if schools else words.truth(same_writer)
        self.tally.setText(
            f"  {haul.wrong:,} wrong in {wording.counted(haul.compared, 'comparison')} of {who}"
        )


def _found(
    deck: Deck, seed: int, search: Search, same_writer: bool, number: int, progress: Progress
) -> tuple[Search, Told | None]:
    """After the last example comes the first again."""
    search = search_on(deck, seed, search, same_writer, number + 1, progress)
    examples = search.hauls[same_writer].examples
    return search, told(deck, examples[number % len(examples)]) if examples else None
