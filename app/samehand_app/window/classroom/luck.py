"""Luck: a hundred wipes of one pair at each amount, their spread, and how often the decision flips."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox

from samehand.classroom.amounts import DRAWS, Draws, luck, luck_amounts
from samehand_app.presentation.colours import Colours, tinted
from samehand_app.presentation.wording import HEADLINES
from samehand_app.window.classroom.board import Board, Stage
from samehand_app.window.classroom.figure import Figure, Key
from samehand_app.window.classroom.plots import DECISIONS, Numbers, Projected, decision_colour, decisions_key
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.widgets.layouts import columns, row

_LEAST_REACH = 1.5
_WIDTH = 0.66
"""Of a bar or a swarm of dots, where amounts stand 1 apart."""


def _spread_key(colours: Colours) -> Key:
    return [("■", colours.border, "too weak, or more than this little text supports")]


class _ByAmount(Projected):
    amounts: Sequence[int] = ()
    draws: Sequence[Draws] = ()

    def draw(self, colours: Colours) -> None:
        self.name_ticks("bottom", self.amounts)
        self.setXRange(-0.5, max(len(self.amounts), 1) - 0.5, padding=0)


class SpreadPlot(_ByAmount):
    titles = ("Questioned characters", "Score: unlike below 0, alike above")

    def draw(self, colours: Colours) -> None:
        super().draw(colours)
        scores = [
            each.score or 0.0 for draws in self.draws for each in draws.verdicts if each.log10_lr is not None
        ]
        low, high = min([*scores, -_LEAST_REACH]) - 0.3, max([*scores, _LEAST_REACH]) + 0.3
        self.dashes((-0.5, len(self.amounts) - 0.5), (0, 0), colours.muted)
        for place, draws in enumerate(self.draws):
            bottom, top = max(draws.undecided[0], low), min(draws.undecided[1], high)
            self.bar(place, bottom, top - bottom, 1, tinted(colours.undecided, 0.15))
            for decision in draws.decisions:
                points = [
                    (place + _WIDTH * (number / len(draws.verdicts) - 0.5), verdict.score)
                    for number, verdict in enumerate(draws.verdicts)
                    if verdict.decision == decision
                    and verdict.log10_lr is not None
                    and verdict.score is not None
                ]
                self.dots(
                    [x for x, _ in points],
                    [y for _, y in points],
                    decision_colour(decision, colours),
                    6,
                    0.75,
                )
        self.setYRange(low, high, padding=0)

    def numbers(self) -> Numbers:
        rows = [
            (
                draws.characters,
                seed,
                verdict.distance,
                verdict.threshold,
                verdict.score,
                verdict.log10_lr,
                verdict.decision,
            )
            for draws in self.draws
            for seed, verdict in zip(draws.seeds, draws.verdicts, strict=True)
        ]
        return Numbers(("characters", "seed", "distance", "threshold", "score", "log10_lr", "decision"), rows)


class FlipsPlot(_ByAmount):
    titles = ("Questioned characters", "")

    def draw(self, colours: Colours) -> None:
        super().draw(colours)
        for place, draws in enumerate(self.draws):
            self.stack(place, [each.decision for each in draws.verdicts], _WIDTH)
            self.caption(f"{draws.flipped:.0%} flip", place, 100, colours.text, (0.5, 1))
        self.per_cent_ticks(100)
        self.setYRange(-2, 110, padding=0)

    def numbers(self) -> Numbers:
        rows = [
            (draws.characters, *(draws.decisions[each] for each in DECISIONS), draws.flipped)
            for draws in self.draws
        ]
        return Numbers(("characters", *DECISIONS, "flipped"), rows)


class LuckBoard(Board):
    def __init__(self, worker: Worker) -> None:
        super().__init__(worker, "Luck")
        self.draws: list[Draws] = []
        self.spread = SpreadPlot(f"The scores of {DRAWS} wipes at each amount")
        self.flips = FlipsPlot("The decisions on those wipes")
        self.equal = QCheckBox("Wipe the known page too")
        self.body.addLayout(row(self.words, self.equal, grow=self.words))
        self.body.addLayout(
            columns(Figure(self, self.spread, _spread_key), Figure(self, self.flips, decisions_key)), 1
        )
        self.equal.toggled.connect(self._start)

    def begin(self, stage: Stage) -> None:
        self._start()

    def _start(self) -> None:
        self.draws = []
        self._go_on()

    def _add(self, draws: Draws) -> None:
        self.draws.append(draws)
        self._go_on()

    def _go_on(self) -> None:
        if not self.stage:
            return
        lesson, amounts = self.stage.lesson, luck_amounts(self.stage.lesson)
        for plot in self.spread, self.flips:
            plot.amounts, plot.draws = amounts, self.draws
            plot.redraw()
        if self.draws:
            whole = HEADLINES[self.draws[0].whole].lower()
            self.words.setText(f"Whole pages: {whole}. A wipe with any other decision is a flip.")
        else:
            self.words.setText(
                "Drawing wipes…" if amounts else "The questioned page holds too little text to wipe."
            )
        if len(self.draws) < len(amounts):
            self.run(partial(luck, lesson, amounts[len(self.draws)], self.equal.isChecked()), self._add)
