"""SameHand's own mistakes, found by a search in front of the class."""

from functools import partial

from samehand.classroom.mistakes import Search, search_on
from samehand.progress import Progress
from samehand_app.presentation import wording
from samehand_app.window import dialogs
from samehand_app.window.classroom.account import AccountPanel, Told, told
from samehand_app.window.classroom.board import Board, Stage, radio_buttons
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import row

_KINDS = "false “same”", "false “different”"
_WHERE = "of classmates, the hardest pairs", "of the least steady hands"
"""Both go by whether the pair is by one writer."""


class MistakesBoard(Board):
    uses = ("writers", "seed")

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker, "SameHand is wrong")
        self.searches, self._shown = [Search(False), Search(True)], [0, 0]
        self.kind = radio_buttons(self, (f"A {name}" for name in _KINDS))
        self.panel, self.tally = AccountPanel(self), theme.label(style="muted")
        self.another = dialogs.button("Find another", self._find_another, primary=True)
        self.body.addWidget(self.words)
        self.body.addWidget(self.panel, 1)
        self.body.addStretch()
        self.body.addLayout(row(*self.kind.buttons(), self.another, self.tally, grow=self.tally))
        self.kind.idClicked.connect(self._find)

    def begin(self, stage: Stage) -> None:
        self.searches, self._shown = [Search(False), Search(True)], [0, 0]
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
            job = partial(_found, self.stage, self.searches[same_writer], self._shown[same_writer])
            self.run(job, self._show)

    def _show(self, result: tuple[Search, Told | None]) -> None:
        search, pair = result
        self.searches[search.same_writer] = search
        self.panel.tell(pair)
        none = f"The search found no {_KINDS[search.same_writer]}. Among more writers it may."
        self.words.setText(pair.headline if pair else none)
        where = f" {_WHERE[search.same_writer]}" if self.stage and self.stage.deck.synthetic else ""
        self.tally.setText(
            f"  {search.wrong:,} wrong in {wording.counted(search.compared, 'comparison')}{where}"
        )


def _found(stage: Stage, search: Search, number: int, progress: Progress) -> tuple[Search, Told | None]:
    """After the last example comes the first again."""
    search = search_on(stage.deck, stage.lesson.seed, search, number + 1, progress)
    examples = search.examples
    return search, told(stage.deck, examples[number % len(examples)]) if examples else None
