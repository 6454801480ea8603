"""What a shared school, pen or form does to a naive score, beside what it does to SameHand's."""

from collections.abc import Mapping
from functools import partial
from statistics import median

from PySide6.QtCore import Qt

from samehand.classroom.confounds import SHARED, Shared, Trial, confounds
from samehand.progress import Progress
from samehand_app.presentation.colours import Colours
from samehand_app.window.classroom.board import Board, Stage, radio_buttons
from samehand_app.window.classroom.figure import Figure, Key
from samehand_app.window.classroom.pages import Pictures, TwoPages
from samehand_app.window.classroom.plots import Numbers, Projected, decision_colour, decisions_key
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.picture import picture_of
from samehand_app.window.widgets.layouts import columns, row

_ROWS: dict[Shared, str] = {
    "nothing": "Nothing",
    "school": "A school",
    "pen": "A pen",
    "form": "A form",
    "writer": "The writer",
}
_WRITING_STARTS = 110
"""Pixels down a synthetic page."""
_Trials = Mapping[Shared, Trial]


class _ByShared(Projected):
    trials: Mapping[Shared, Trial] = {}
    widest_tick = _ROWS["writer"]

    def values(self, trial: Trial) -> list[float]:
        raise NotImplementedError

    def tints(self, shared: Shared, colours: Colours) -> list[str]:
        raise NotImplementedError

    def draw(self, colours: Colours) -> None:
        self.name_ticks("left", list(_ROWS.values())[::-1])
        for place, (shared, trial) in enumerate(reversed(list(self.trials.items()))):
            values = self.values(trial)
            self.swarm(values, place, 0.45, self.tints(shared, colours))
            self.trace([median(values)] * 2, (place - 0.36, place + 0.36), colours.text)
        if values := [each for trial in self.trials.values() for each in self.values(trial)]:
            self.setXRange(min(*values, 0), max(values), padding=0.05)
        self.setYRange(-0.6, len(_ROWS) - 0.4, padding=0)

    def numbers(self) -> Numbers:
        rows = [
            (shared, naive, verdict.score, verdict.decision)
            for shared, trial in self.trials.items()
            for naive, verdict in zip(trial.naive, trial.verdicts, strict=True)
        ]
        return Numbers(("shared", "naive_distance", "samehand_score", "decision"), rows)


class NaivePlot(_ByShared):
    titles = ("Distance: more alike to the right", "")

    def draw(self, colours: Colours) -> None:
        self.invertX(True)
        super().draw(colours)

    def values(self, trial: Trial) -> list[float]:
        return list(trial.naive)

    def tints(self, shared: Shared, colours: Colours) -> list[str]:
        return [colours.muted] * len(self.trials[shared].naive)


class JudgedPlot(_ByShared):
    titles = ("Score: unlike below 0, alike above", "")

    def draw(self, colours: Colours) -> None:
        super().draw(colours)
        if self.trials:
            self.dashes((0, 0), (-0.6, len(_ROWS)), colours.muted)

    def values(self, trial: Trial) -> list[float]:
        return [each.score or 0.0 for each in trial.verdicts]

    def tints(self, shared: Shared, colours: Colours) -> list[str]:
        return [decision_colour(each.decision, colours) for each in self.trials[shared].verdicts]


class ConfoundsBoard(Board):
    uses = ("seed",)

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker, "School, pen, form")
        self.trials: _Trials = {}
        self._pictures: list[Pictures] = []
        self.pages, self.shown = TwoPages(Qt.Orientation.Horizontal), radio_buttons(self, _ROWS.values())
        self.plots = NaivePlot("A naive score, by what is shared"), JudgedPlot("SameHand on the same pairs")
        self.body.addWidget(self.words)
        self.body.addLayout(row("Show two pages that share", *self.shown.buttons(), None))
        self.body.addWidget(self.pages, 2)
        self.body.addLayout(
            columns(Figure(self, self.plots[0], _naive_key), Figure(self, self.plots[1], decisions_key)), 3
        )
        self.shown.idClicked.connect(self._show_example)

    @property
    def source(self) -> str:
        return f"Synthetic writers, judged against other synthetic writers. {super().source}"

    def begin(self, stage: Stage) -> None:
        self.words.setText("Two pages can look alike for other reasons than their writer.")
        self.run(partial(_tried, stage.lesson.seed), self._show)

    def _show(self, result: tuple[_Trials, list[Pictures]]) -> None:
        self.trials, self._pictures = result
        for plot in self.plots:
            plot.trials = self.trials
            plot.redraw()
        self._show_example()

    def _show_example(self) -> None:
        if self._pictures:
            self.pages.set_pictures(self._pictures[self.shown.checkedId()])
            for view in self.pages.views:
                view.top = _WRITING_STARTS
                view.fit()


def _tried(seed: int, progress: Progress) -> tuple[_Trials, list[Pictures]]:
    trials = confounds(seed, progress)
    examples = (trials[shared].example for shared in SHARED)
    return trials, [(picture_of(first), picture_of(second)) for first, second in examples]


def _naive_key(colours: Colours) -> Key:
    return ("●", colours.muted, "a pair, by all its dark pixels"), ("│", colours.text, "median")
